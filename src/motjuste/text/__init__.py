"""Spans, edits, sentences, and reading text files."""
