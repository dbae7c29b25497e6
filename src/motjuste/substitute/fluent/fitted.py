"""Scoring with a ranker that was fitted for the index."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from motjuste.languages.protocol import Features
from motjuste.maths.arrays import Array
from motjuste.substitute.fluent import context
from motjuste.substitute.fluent.features import pool_features
from motjuste.substitute.fluent.fluency import Fluency, with_rivals
from motjuste.substitute.fluent.pool import Pool, Scores, joined
from motjuste.substitute.fluent.ranker import RANK, SUGGEST, Network, Ranker, as_matrix

SHORTLIST, FINALISTS = 28, 8


def finalists(scores: Array, head: int) -> list[int]:
    """The best few; or all of a user's own candidates, so that none depends on the others."""
    return list(np.argsort(-scores, kind="stable")[: FINALISTS if head == SUGGEST else None])


@dataclass(frozen=True)
class FittedScorer:
    """A `Scorer` that screens the pool on cheap features, and tries the best in the sentence.

    With a `fluency` model, the `finalists` are scored again with its opinion.
    """

    ranker: Ranker
    rerank: bool
    fluency: Fluency | None = None
    shortlist = SHORTLIST
    is_calibrated = True
    is_brief = False

    @property
    def references(self) -> int:
        """See `Scorer`."""
        return context.REFERENCES * self.rerank

    def describe(self, pool: Pool) -> Features:
        """See `Scorer`."""
        return pool_features(pool, self.ranker.memory)

    def screen(self, pool: Pool) -> Array:
        """See `Scorer`."""
        network = self.ranker.screen
        return network.logits(as_matrix(pool.features, network.names))[:, SUGGEST]

    def score(self, pools: Sequence[Pool], explain: bool) -> Scores:
        """See `Scorer`."""
        ranker, head = self.ranker, RANK if pools[0].usual else SUGGEST
        network = ranker.judge if self.rerank else ranker.screen
        matrix = np.concatenate([as_matrix(self._features(pool), network.names) for pool in pools])
        scores = _scores(network, matrix, head, explain)
        if self.fluency is None or not self.rerank:
            return scores
        rows = finalists(scores.values, head)
        edits = [candidate.edit for pool in pools for candidate in pool.candidates]
        features = dict(zip(network.names, matrix[rows].T, strict=True))
        found = self.fluency.features(pools[0].typed, [edits[row] for row in rows])
        features |= with_rivals(found, compared=head == SUGGEST)
        final = _scores(ranker.final, as_matrix(features, ranker.final.names), head, explain)
        scores.values[rows] = final.values
        for row, reasons in zip(rows, final.reasons or (), strict=False):
            (scores.reasons or [])[row] = reasons
        return scores

    def _features(self, pool: Pool) -> Features:
        if not self.rerank:
            return pool.features
        vectors = context.swapped(pool)
        learned = self.ranker.metric.features(context.summary(pool, *vectors))
        return pool.features | context.context_features(pool, *vectors) | learned


@dataclass(frozen=True)
class QuickScorer:
    """The `Scorer` of `--fast`: one network, on what the sentence's own pass and the data say."""

    ranker: Ranker
    shortlist = FINALISTS
    references = 0
    is_calibrated = True
    is_brief = True

    def describe(self, pool: Pool) -> Features:
        """See `Scorer`."""
        return pool_features(pool, self.ranker.memory, brief=True)

    def screen(self, pool: Pool) -> Array:
        """See `Scorer`. What realising will find is taken to be as it usually is."""
        network = self.ranker.quick
        if not network.names:  # while it is being fitted, all are tried
            return np.zeros(len(pool.lemmas))
        matrix = np.tile(network.mean, (len(pool.lemmas), 1))
        known = [place for place, name in enumerate(network.names) if name in pool.features]
        matrix[:, known] = as_matrix(pool.features, [network.names[place] for place in known])
        return network.logits(matrix)[:, SUGGEST]

    def score(self, pools: Sequence[Pool], explain: bool) -> Scores:
        """See `Scorer`."""
        return joined([self._score(pool, explain) for pool in pools])

    def _score(self, pool: Pool, explain: bool) -> Scores:
        network, features = self.ranker.quick, pool.features | context.edit_features(pool)
        head = RANK if pool.usual else SUGGEST
        return _scores(network, as_matrix(features, network.names), head, explain)


def _scores(network: Network, matrix: Array, head: int, explain: bool) -> Scores:
    return Scores(network.chances(matrix, head), network.explain(matrix, head) if explain else None)
