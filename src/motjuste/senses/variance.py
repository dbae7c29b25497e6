"""The measures of Wang and Zhang (2022), section 3.2, in time linear in the number of words.

The cosines of all pairs in a set of unit vectors add up to (|their sum|^2 - their number) / 2.
"""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass

import numpy as np

from motjuste.maths.arrays import Array

RANDOM_WORDS = 10_000


@dataclass(frozen=True)
class Pairs:
    """For each of some groups, the sum of its pairs' cosines and their number."""

    sums: Array  # (groups,)
    counts: Array  # (groups,)

    def pooled(self, among: Array | slice = slice(None)) -> float | None:
        """Eq. 2: the mean cosine over all pairs of some groups, if they have any."""
        count = self.counts[among].sum()
        return float(self.sums[among].sum() / count) if count else None

    def per_group(self) -> float | None:
        """The mean of the groups' own means, in which a common sense counts as a rare one does."""
        paired = self.counts > 0
        return float(np.mean(self.sums[paired] / self.counts[paired])) if paired.any() else None


def numbered(keys: Iterable[Hashable]) -> Array:
    """A number for each key, from 0, shared by equal keys."""
    numbers: dict[Hashable, int] = {}
    return np.array([numbers.setdefault(key, len(numbers)) for key in keys], np.int64)


def members(groups: Array) -> list[Array]:
    """The positions in each of some groups that are numbered from 0."""
    return np.split(np.argsort(groups, kind="stable"), np.cumsum(np.bincount(groups))[:-1])


def of_groups(values: Array, groups: Array) -> Array:
    """Each group's value, where its members all have the same."""
    result: Array = values[np.unique(groups, return_index=True)[1]]
    return result


def pairs_within(vectors: Array, groups: Array) -> Pairs:
    """The pairs inside each group. Grouped by word and sense, this gives Sim_ss."""
    sizes = np.bincount(groups)
    sums = np.zeros(len(sizes))
    for group, rows in enumerate(members(groups)):
        if len(rows) > 1:
            uses = vectors[rows].astype(np.float64)
            sums[group] = (np.square(uses.sum(axis=0)).sum() - np.square(uses).sum()) / 2
    return Pairs(sums, sizes * (sizes - 1) // 2)


def pairs_across(vectors: Array, senses: Array, word_senses: Array) -> Pairs:
    """Sim_ds of Eq. 3: each sense's pairs, less those in which it has the same word twice."""
    whole, same = pairs_within(vectors, senses), pairs_within(vectors, word_senses)
    owners = of_groups(senses, word_senses)
    return Pairs(
        whole.sums - np.bincount(owners, same.sums), whole.counts - np.bincount(owners, same.counts)
    )


def random_similarity(vectors: Array, seed: int) -> float:
    """Sim_rand of Eq. 5: the mean cosine among `RANDOM_WORDS` words."""
    rows = np.random.default_rng(seed).permutation(len(vectors))[:RANDOM_WORDS]
    return pairs_within(vectors[rows], np.zeros(len(rows), np.int64)).pooled() or 0.0


def pairs_by_distance(vectors: Array, groups: Array, positions: Array) -> Pairs:
    """Eq. 10: the pairs inside groups, by how far apart their positions are, from 0."""
    reach = int(positions.max()) + 1
    sums, counts = np.zeros(reach), np.zeros(reach)
    for rows in (rows for rows in members(groups) if len(rows) > 1):
        places, owners, sizes = np.unique(positions[rows], return_inverse=True, return_counts=True)
        uses = vectors[rows].astype(np.float64)
        totals = (owners == np.arange(len(places))[:, None]) @ uses
        distances = np.abs(places[:, None] - places).ravel()
        sums += np.bincount(distances, (totals @ totals.T).ravel(), reach) / 2
        counts += np.bincount(distances, np.outer(sizes, sizes).ravel(), reach) / 2
        sums[0] -= np.square(uses).sum() / 2  # no word pairs with itself
        counts[0] -= len(rows) / 2
    return Pairs(sums, counts)
