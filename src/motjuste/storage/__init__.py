"""Caches, atomic files, the container format, and resuming."""
