"""`Suggester`, which puts substitution and review behind one face, and its records."""
