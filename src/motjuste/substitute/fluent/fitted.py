"""Scoring with a ranker that was fitted for the index."""

from collections.abc import Sequence

import numpy as np

from motjuste.languages.protocol import Features
from motjuste.maths.arrays import Array
from motjuste.substitute.fluent import context
from motjuste.substitute.fluent.features import pool_features
from motjuste.substitute.fluent.pool import Pool, Scores
from motjuste.substitute.fluent.ranker import RANK, SUGGEST, Ranker, as_matrix

SHORTLIST = 40


class FittedScorer:
    """A `Scorer` that screens the pool on cheap features, and tries the best in the sentence."""

    shortlist = SHORTLIST

    def __init__(self, ranker: Ranker, rerank: bool) -> None:
        self._ranker, self._rerank = ranker, rerank
        self.references = context.REFERENCES * rerank

    def describe(self, pool: Pool) -> Features:
        """See `Scorer`."""
        doubts = {} if pool.usual else pool.site.doubts(pool.lemmas)
        named = {f"doubt: {reason}": column for reason, column in doubts.items()}
        return pool_features(pool, self._ranker.memory) | named

    def screen(self, pool: Pool) -> Array:
        """See `Scorer`."""
        network = self._ranker.screen
        logits = network.logits(as_matrix(pool.features, network.names))[:, SUGGEST]
        return np.asarray(logits - sum(_doubts(pool).values()))

    def score(self, pools: Sequence[Pool], explain: bool) -> list[Scores]:
        """See `Scorer`."""
        return [self._score(pool, explain) for pool in pools]

    def _score(self, pool: Pool, explain: bool) -> Scores:
        features, network = pool.features, self._ranker.screen
        if self._rerank:
            vectors, network = context.swapped(pool), self._ranker.judge
            learned = context.metric_features(self._ranker.metric, *context.summary(pool, *vectors))
            features = features | context.context_features(pool, *vectors) | learned
        matrix, doubts = as_matrix(features, network.names), _doubts(pool)
        head = RANK if pool.usual else SUGGEST
        chances = network.chances(matrix, head, sum(doubts.values()))
        return Scores(chances, network.explain(matrix, head, doubts) if explain else None)


def _doubts(pool: Pool) -> Features:
    named = {n: column for n, column in pool.features.items() if n.startswith("doubt: ")}
    doubts = {name.removeprefix("doubt: "): column for name, column in named.items()}
    return doubts | {"fixed expression": np.full(len(pool.lemmas), pool.site.doubt)}
