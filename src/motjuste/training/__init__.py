"""What makes the shipped lexicon, probe and ranker."""
