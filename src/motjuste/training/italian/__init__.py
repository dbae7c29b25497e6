"""What makes the shipped Italian lexicon, vocabulary and probe."""
