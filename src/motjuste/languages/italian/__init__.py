"""Italian: forms, agreement and elision."""
