"""The papers' analyses."""
