"""What differs between languages: words, lexicons, inflection and agreement."""
