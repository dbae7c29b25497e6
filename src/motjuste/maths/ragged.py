"""Lists of lists of numbers, kept flat so that many rows are read in one step."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import chain

import numpy as np

from motjuste.maths.arrays import Array


@dataclass(frozen=True)
class Ragged:
    """Row `i` is `items[bounds[i]:bounds[i + 1]]`."""

    bounds: Array
    items: Array

    @classmethod
    def of(cls, rows: Iterable[Sequence[int]]) -> "Ragged":
        """From Python lists."""
        rows = list(rows)
        bounds = np.cumsum([0, *map(len, rows)])
        return cls(bounds, np.fromiter(chain.from_iterable(rows), np.int32))

    def as_steps(self) -> "Ragged":
        """Each item as the step from the one before it in its row. Sorted rows then pack well."""
        steps = np.diff(self.items, prepend=0).astype(np.int32)
        firsts = self.bounds[:-1][np.diff(self.bounds) > 0]
        steps[firsts] = self.items[firsts]
        return Ragged(self.bounds, steps)

    def accumulated(self) -> "Ragged":
        """The inverse of `as_steps`."""
        totals = np.cumsum(self.items, dtype=np.int32)  # wraps around, which the difference undoes
        before = np.append(np.int32(0), totals)[self.bounds[:-1]]
        return Ragged(self.bounds, totals - np.repeat(before, np.diff(self.bounds)))

    def __getitem__(self, row: int) -> Array:
        return self.items[self.bounds[row] : self.bounds[row + 1]]

    def sizes(self, rows: Array) -> Array:
        """The lengths of some rows."""
        sizes: Array = self.bounds[rows + 1] - self.bounds[rows]
        return sizes

    def places(self, rows: Array) -> tuple[Array, Array]:
        """For every item of `rows`: which of them it is in, and its place in `items`."""
        rows = np.asarray(rows, np.int64)
        sizes = self.sizes(rows)
        owners = np.repeat(np.arange(len(rows)), sizes)
        return owners, np.arange(len(owners)) + (self.bounds[rows + 1] - np.cumsum(sizes))[owners]

    def expand(self, rows: Array) -> tuple[Array, Array]:
        """For every item of `rows`: which of them it is in, and the item."""
        owners, places = self.places(rows)
        return owners, self.items[places]

    def union(self, rows: Array) -> Array:
        """The distinct items of some rows."""
        return np.unique(self.expand(rows)[1])

    def inverted(self, count: int) -> "Ragged":
        """For each of `count` values, the rows that hold it."""
        owners = np.repeat(np.arange(len(self.bounds) - 1, dtype=np.int32), np.diff(self.bounds))
        bounds = np.append(0, np.cumsum(np.bincount(self.items, minlength=count)))
        return Ragged(bounds, owners[np.argsort(self.items, kind="stable")])
