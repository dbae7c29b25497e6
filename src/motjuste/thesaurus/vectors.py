"""Each sense's vector: the mean of its headword's vectors in its two examples."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from motjuste.index.tables import CompressedTable, compress
from motjuste.maths.arrays import Array, unit
from motjuste.storage import container
from motjuste.text.spans import Target
from motjuste.thesaurus.book import Sense

_KIND, _VERSION = "examples", 1
# Chosen by telling each example's sense from the other examples of its headword.
_MUTED, _SHRINKAGE = 64, 3.0

Encode = Callable[[Sequence[Target]], Array]
"""The direction of f(x, c) for each of some targets."""


@dataclass(frozen=True)
class StoredVectors:
    """The vectors for one encoder, in a space that mutes what varies within a sense.

    A sense is known by its examples, so that the rest of its line can change freely.
    """

    fitted_for: list[str]  # the `encoder_identity`
    keys: Array  # (senses,) sorted
    mean: Array  # (width,)
    muted: Array  # (directions, width)
    table: CompressedTable

    @classmethod
    def of(cls, senses: Sequence[Sense], encode: Encode, identity: str) -> "StoredVectors":
        """Encode every example."""
        senses = sorted({sense.key: sense for sense in senses}.values(), key=lambda s: s.key)
        pairs = _example_pairs(senses, encode)  # (senses, 2, width)
        changes = pairs[:, 0] - pairs[:, 1]
        variances, directions = np.linalg.eigh(changes.T @ changes)
        floor = _SHRINKAGE * variances.mean()
        kept = np.sqrt((variances[-_MUTED:][0] + floor) / (variances[-_MUTED:] + floor))
        muted = (directions[:, -_MUTED:] * np.sqrt(1 - kept)).T.astype(np.float32)
        mean, keys = pairs.mean(axis=(0, 1)), np.array([sense.key for sense in senses], np.uint32)
        vectors = unit(_placed(pairs, mean, muted).sum(axis=1))
        return cls([identity], keys, mean, muted, compress(vectors[:, None]))

    @classmethod
    def load(cls, path: Path) -> "StoredVectors":
        """Read a file."""
        return container.loaded_fields(cls, container.read(path, _KIND, _VERSION)[1])

    def save(self, path: Path) -> None:
        """Write it atomically."""
        container.write(path, _KIND, _VERSION, {}, container.stored_fields(self))

    def rows(self, senses: Sequence[Sense]) -> Array:
        """Each sense's row, or -1."""
        keys = np.array([sense.key for sense in senses], np.uint32)
        rows = np.searchsorted(self.keys, keys).clip(max=len(self.keys) - 1)
        return np.where(self.keys[rows] == keys, rows, -1)


class SenseVectors:
    """Those that are `stored`, if any are for this encoder, and others as they are wanted."""

    def __init__(self, stored: StoredVectors | None, encode: Encode) -> None:
        self.stored, self._encode, self._computed = stored, encode, dict[int, Array]()

    def cosines(self, senses: Sequence[Sense], direction: Array, compute: bool) -> Array:
        """Each sense's cosine to a use. Unless `compute`, one that is not stored has 0."""
        query, cosines = self._placed(direction), np.zeros(len(senses), np.float32)
        rows = self.stored.rows(senses) if self.stored else np.full(len(senses), -1)
        if self.stored and len(senses):
            cosines = self.stored.table.products_of(rows, query[None])[:, 0, 0] * (rows >= 0)
        missing = np.flatnonzero(rows < 0).tolist() if compute else []
        if new := [senses[place] for place in missing if senses[place].key not in self._computed]:
            vectors = unit(self._placed(_example_pairs(new, self._encode)).sum(axis=1))
            self._computed |= {s.key: vector for s, vector in zip(new, vectors, strict=True)}
        cosines[missing] = [self._computed[senses[place].key] @ query for place in missing]
        return cosines

    def _placed(self, directions: Array) -> Array:
        stored = self.stored
        return _placed(directions, stored.mean, stored.muted) if stored else directions


def _example_pairs(senses: Sequence[Sense], encode: Encode) -> Array:
    targets = [Target(*example) for sense in senses for example in sense.entry.examples]
    return encode(targets).reshape(len(senses), 2, -1)


def _placed(directions: Array, mean: Array, muted: Array) -> Array:
    centred = directions - mean
    return unit(centred - centred @ muted.T @ muted)
