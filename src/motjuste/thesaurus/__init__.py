"""Senses with their drop-in replacements: the format, and choosing a sense."""
