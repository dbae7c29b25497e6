"""Scoring by similarity, where no ranker was fitted for the index."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from motjuste.languages.protocol import Features
from motjuste.maths.arrays import Array
from motjuste.substitute.fluent.pool import Pool, Scores, joined
from motjuste.substitute.paper import PaperSettings, rerank_scores, too_alike


def _similarity(pool: Pool) -> Features:
    """Eq. 2, or -1 for a word outside the index; and the paper's guard against look-alikes."""
    site, limit = pool.site, PaperSettings.min_distance
    fits = np.append(pool.sight.fits(site.spellings), -1)
    alike = [
        not lemma.listed and too_alike(lemma.text, site.lemma.text, limit) for lemma in pool.lemmas
    ]
    return {"index": fits[site.rows(pool.lemmas)[0]], "look-alike": np.array(alike)}


def _order(pool: Pool) -> Array:
    """What the thesaurus lists comes first, and then the index's best."""
    return np.asarray(pool.features["index"] + [2 * lemma.listed for lemma in pool.lemmas])


@dataclass(frozen=True)
class PaperScorer:
    """A `Scorer` that is Eq. 4, or without reranking Eq. 2. Look-alikes are tried last."""

    rerank: bool
    shortlist = PaperSettings.pool
    references = 0
    is_calibrated = False
    is_brief = False

    def describe(self, pool: Pool) -> Features:
        """See `Scorer`."""
        return _similarity(pool)

    def screen(self, pool: Pool) -> Array:
        """See `Scorer`."""
        return np.asarray(_order(pool) - 4 * pool.features["look-alike"])

    def score(self, pools: Sequence[Pool], explain: bool) -> Scores:
        """See `Scorer`."""
        return joined([self._score(pool, explain) for pool in pools])

    def cosines(self, pool: Pool) -> Array:
        """Eq. 4."""
        reading, parts = pool.sight.reading, pool.sight.reader.encoder.info.parts
        vectors = reading.swap([candidate.form for candidate in pool.candidates])
        return rerank_scores(reading.vectors, vectors, parts)

    def _score(self, pool: Pool, explain: bool) -> Scores:
        reason, values = "index", pool.features["index"]
        if self.rerank:
            reason, values = "context", self.cosines(pool)
        values = values - (0 if pool.usual else pool.features["look-alike"])
        return Scores(values, [{reason: value} for value in values.tolist()] if explain else None)
