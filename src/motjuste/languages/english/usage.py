"""How a lexicon's entries are used in running text, counted at build time."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np

from motjuste.maths.arrays import Array
from motjuste.maths.ragged import Ragged
from motjuste.storage import container

FORMAT_VERSION = 2
EXACT_CLASSES = 0b11  # dates and numbers, which nothing but a synonym can stand for
TELLING = 0.25  # a pair that chance predicts less often says nothing by its absence
COUNT_STEP = 8  # a count n is stored as 8 log2(1 + n), in one byte


def packed_counts(counts: Array) -> Array:
    """Counts in one byte each, to within 5%."""
    packed: Array = np.rint(COUNT_STEP * np.log2(1 + counts)).astype(np.uint8)
    return packed


def _counts(packed: Array) -> Array:
    counts: Array = np.exp2(packed / np.float32(COUNT_STEP)) - 1
    return counts


@dataclass(frozen=True)
class Usage:
    """Counts by entry. A *stem* is a common lemma in any part of speech, commonest first."""

    frame_counts: Array  # (entries, 2, frames) packed: what follows each, active and passive
    fixedness: Array  # (entries,) for a phrase, the percentage of its uses that are as one unit
    classes: Array  # (entries, 2) bits: the closed classes of its first sense, and of its first few
    informal: Array  # (entries,)
    graded: Array  # (entries,) how many of a thousand uses follow "more", "most" or the like
    difficulty: Array  # (entries,) for a reader, from 0 to 255
    stems: Array  # (strings,) each string's stem, or -1
    pair_steps: Ragged  # stem: the stems seen just after it, as steps from one to the next
    pair_totals: Array  # (stems, 2) its pairs as the first word and as the second

    def frames(self, entries: Array) -> Array:
        """How often each frame follows each entry: (entries, 2, frames)."""
        return _counts(self.frame_counts[entries])

    def unseen_pairs(self, firsts: Array, seconds: Array) -> Array:
        """For pairs of stems that the corpus lacks, how many chance predicts; for the rest, 0."""
        firsts, seconds = np.broadcast_arrays(firsts, seconds)
        known = (firsts >= 0) & (seconds >= 0)
        owners, followers = self._pairs.expand(unique := np.unique(firsts[known]))
        seen = np.isin(
            firsts * len(self.pair_totals) + seconds,
            unique[owners] * len(self.pair_totals) + followers,
        )
        totals = self.pair_totals.astype(float)
        expected: Array = totals[firsts, 0] * totals[seconds, 1] / totals[:, 0].sum()
        return expected * (known & ~seen & (expected >= TELLING))

    @cached_property
    def _pairs(self) -> Ragged:
        return self.pair_steps.accumulated()

    def save(self, path: Path) -> None:
        """Write the counts atomically."""
        container.write(
            path, "usage", FORMAT_VERSION, {}, container.stored_fields(self), deflate=True
        )

    @classmethod
    def load(cls, path: Path) -> "Usage":
        """Open a usage file."""
        return container.loaded_fields(cls, container.read(path, "usage", FORMAT_VERSION)[1])
