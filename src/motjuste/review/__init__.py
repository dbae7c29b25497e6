"""Finding the words of a document that are worth changing."""
