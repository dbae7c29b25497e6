"""Scoring by similarity, where no ranker was fitted for the index."""

import tomllib
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from motjuste.languages.protocol import Features
from motjuste.maths.arrays import Array
from motjuste.substitute.fluent.pool import Pool, Scores, joined
from motjuste.substitute.paper import PaperSettings, rerank_scores, too_alike
from motjuste.text.edits import match_case
from motjuste.text.spans import Target

_USUAL, _COMMON = 4.0, 5.5  # Zipf frequencies: of an unknown word, and beyond which none is better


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

    def describe(self, pool: Pool) -> Features:
        """See `Scorer`."""
        return _similarity(pool)

    def screen(self, pool: Pool) -> Array:
        """See `Scorer`."""
        return np.asarray(_order(pool) - 4 * pool.features["look-alike"])

    def score(self, targets: Sequence[Sequence[Pool]], explain: bool) -> list[Scores]:
        """See `Scorer`."""
        return [joined([self._score(pool, explain) for pool in pools]) for pools in targets]

    def _score(self, pool: Pool, explain: bool) -> Scores:
        reason, values = "index", pool.features["index"]
        if self.rerank:
            reading, parts = pool.sight.reading, pool.sight.reader.encoder.info.parts
            vectors = reading.swap([candidate.form for candidate in pool.candidates])
            reason, values = "context", rerank_scores(reading.vectors, vectors, parts)
        values = values - (0 if pool.usual else pool.features["look-alike"])
        return Scores(values, [{reason: value} for value in values.tolist()] if explain else None)


@dataclass(frozen=True)
class Weights:
    """A language's `*.weights.toml`, which describes them."""

    rerank_weight: float
    stretch: float
    per_zipf: float
    per_doubt: float
    look_alike: float

    @classmethod
    def load(cls, path: Path) -> "Weights":
        """Read a file."""
        return cls(**tomllib.loads(path.read_text("utf-8")))


@dataclass(frozen=True)
class WeightedScorer:
    """A `Scorer` whose score is 1 for the target itself, and about 0.5 for a fair synonym."""

    weights: Weights
    rerank: bool
    shortlist = 30
    references = 0
    is_calibrated = False

    def describe(self, pool: Pool) -> Features:
        """See `Scorer`."""
        return _similarity(pool)

    def screen(self, pool: Pool) -> Array:
        """See `Scorer`."""
        return _order(pool)

    def score(self, targets: Sequence[Sequence[Pool]], explain: bool) -> list[Scores]:
        """See `Scorer`. For a user's words the index has a say only without reranking."""
        return [joined([self._score(pool, explain) for pool in pools]) for pools in targets]

    def cosines(self, pool: Pool) -> Array:
        """Eq. 4. Candidates that leave the rest of the sentence the same share a pass over it."""
        sight, frames = pool.sight, defaultdict[tuple[str, str], list[int]](list)
        for row, candidate in enumerate(pool.candidates):
            edit, (start, end) = candidate.edit, candidate.span
            frames[edit.text[: start - edit.start], edit.text[end - edit.start :]].append(row)
        cosines, model = np.zeros(len(pool.candidates)), sight.reading.window.word
        for frame, rows in frames.items():
            first = pool.candidates[rows[0]]
            edited = Target(first.edit.apply(pool.site.target.text), *first.span)
            reading = sight.reader.look(edited).reading if any(frame) else sight.reading
            vectors = reading.swap([match_case(pool.candidates[row].form, model) for row in rows])
            parts = sight.reader.encoder.info.parts
            cosines[rows] = rerank_scores(sight.reading.vectors, vectors, parts)
        return cosines

    def _score(self, pool: Pool, explain: bool) -> Scores:
        weights, fits = self.weights, pool.sight.fits(pool.site.spellings)
        floor = 1 - (1 - float(fits.sum()) / max(len(fits), 1)) / weights.stretch
        share = self.rerank * (1.0 if pool.usual else weights.rerank_weight)
        cosines = self.cosines(pool) if self.rerank else np.zeros(len(pool.lemmas))
        zipfs = np.array([min(lemma.zipf or _USUAL, _COMMON) for lemma in pool.lemmas])
        terms = {
            "context": share * (cosines - floor) / (1 - floor),
            "index": (1 - share) * (pool.features["index"] - floor) / (1 - floor),
            "frequency": weights.per_zipf * (zipfs - _COMMON),
        }
        doubts = pool.site.doubts(pool.lemmas)
        doubts["look-alike"] = weights.look_alike * pool.features["look-alike"]
        terms |= {reason: -weights.per_doubt * doubt for reason, doubt in doubts.items()}
        reasons = [
            {
                name: float(term[row])
                for name, term in terms.items()
                if name not in doubts or term[row]
            }
            for row in range(len(pool.lemmas) * explain)
        ]
        return Scores(np.sum(list(terms.values()), axis=0), reasons or None)
