"""The HTTP API and the writing page."""
