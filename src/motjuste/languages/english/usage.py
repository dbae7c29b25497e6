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
    levels: Array  # (entries,) the learners' level at which it is known: a place in LEVELS, or 6
    stems: Array  # (strings,) each string's stem, or -1
    pair_steps: Ragged  # stem: the stems seen just after it, as steps from one to the next
    pair_totals: Array  # (stems, 2) its pairs as the first word and as the second

    def frames(self, entries: Array) -> Array:
        """How often each frame follows each entry: (entries, 2, frames)."""
        return _counts(self.frame_counts[entries])

    def unseen_pairs(self, firsts: Array, seconds: Array) -> Array:
        """For pairs of stems that the corpus lacks, how many chance predicts; for the rest, 0."""
        known = (firsts >= 0) & (seconds >= 0)
        keys = firsts * len(self.pair_totals) + seconds
        places = np.searchsorted(self._pairs, keys.astype(self._pairs.dtype))
        seen = self._pairs[places.clip(max=len(self._pairs) - 1)] == keys
        expected: Array = self._shares[firsts] * self.pair_totals[seconds, 1]
        return np.asarray(expected * (known & ~seen & (expected >= TELLING)))

    @cached_property
    def _pairs(self) -> Array:
        """Each pair that was seen, as one number, in order."""
        size = len(self.pair_totals)
        firsts, seconds = self.pair_steps.accumulated().expand(np.arange(size))
        return np.asarray(firsts * size + seconds, np.min_scalar_type(size * size))

    @cached_property
    def _shares(self) -> Array:
        return np.asarray(self.pair_totals[:, 0] / self.pair_totals[:, 0].sum(dtype=float))

    def save(self, path: Path) -> None:
        """Write the counts atomically."""
        container.write(
            path, "usage", FORMAT_VERSION, {}, container.stored_fields(self), deflate=True
        )

    @classmethod
    def load(cls, path: Path) -> "Usage":
        """Open a usage file."""
        return container.loaded_fields(cls, container.read(path, "usage", FORMAT_VERSION)[1])
