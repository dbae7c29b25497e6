"""What makes the English lexicon, usage counts and probe."""
