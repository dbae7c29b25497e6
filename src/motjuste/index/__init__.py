"""Sampling a corpus, building an index, and the index file."""
