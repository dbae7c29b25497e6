"""Grouping a word's uses by sense, without being told how many there are."""

import numpy as np

from motjuste.maths.arrays import Array, unit

_SMALLEST_SHARE, _SMALLEST = 0.04, 2
_FEW_USES = 8
_ROUNDS = 3


def average_linkage(vectors: Array) -> list[tuple[int, int, float]]:
    """Every join, closest first: the row kept, the row joined to it, and their mean cosine."""
    cosines, sizes = (vectors @ vectors.T).astype(np.float64), np.ones(len(vectors))
    np.fill_diagonal(cosines, -np.inf)
    joins = []
    for _ in range(len(vectors) - 1):
        kept, gone = divmod(int(cosines.argmax()), len(vectors))
        joins.append((kept, gone, float(cosines[kept, gone])))
        mean = (sizes[kept] * cosines[kept] + sizes[gone] * cosines[gone]) / sizes[
            [kept, gone]
        ].sum()
        cosines[kept], cosines[:, kept] = mean, mean
        cosines[gone], cosines[:, gone] = -np.inf, -np.inf
        sizes[kept] += sizes[gone]
    return joins


def group_uses(vectors: Array, threshold: float, count: int | None = None) -> list[Array]:
    """The rows of each group of unit vectors: the largest group and its most typical row first.

    Groups are joined down to `threshold`, or until `count` of some size are left. Stray uses then
    go to the nearest group.
    """
    smallest = 1 if len(vectors) < _FEW_USES else max(_SMALLEST, _SMALLEST_SHARE * len(vectors))
    labels = np.arange(len(vectors))
    cores = [np.array([row]) for row in range(min(count or len(vectors), len(vectors)))]
    for kept, gone, cosine in [(0, 0, np.inf), *average_linkage(vectors)]:
        if count is None and cosine < threshold:
            break
        labels[labels == gone] = kept
        sizes = np.bincount(labels)
        order = np.argsort(-sizes, kind="stable")
        # The next best to `count` groups of some size is the cut whose smallest group is largest.
        if count is None:
            cores = [np.flatnonzero(labels == k) for k in order if sizes[k] >= smallest]
        elif count <= len(order) and sizes[order[count - 1]] >= min(len(cores[-1]), smallest):
            cores = [np.flatnonzero(labels == k) for k in order[:count]]
    return _settled(vectors, cores or [np.arange(len(vectors))])


def _settled(vectors: Array, groups: list[Array]) -> list[Array]:
    for _ in range(_ROUNDS):
        products = vectors @ unit(np.array([vectors[rows].sum(axis=0) for rows in groups])).T
        nearest = products.argmax(axis=1)
        groups = [np.flatnonzero(nearest == k) for k in np.unique(nearest)]
    typical = [rows[np.argsort(-products[rows].max(axis=1), kind="stable")] for rows in groups]
    return sorted(typical, key=lambda rows: -len(rows))
