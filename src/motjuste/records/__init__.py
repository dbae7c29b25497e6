"""Tables, JSON and CoNLL, in and out."""
