"""`fluent`: substitutes by lemma, in the right form, ordered by a learned ranker."""
