"""Retrieving, reranking and ranking substitutes."""
