"""What a word means in a sentence: vectors, a same-sense test, and groups of uses."""
