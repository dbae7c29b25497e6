"""Vectors, and lists of lists of numbers."""
