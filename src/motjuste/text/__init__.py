"""Spans, windows, edits, and reading users' files."""
