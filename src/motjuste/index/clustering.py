"""Stage two of a build: a word's occurrences become K decontextualised embeddings."""

import zlib
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from motjuste.maths.arrays import Array

_MAX_ROUNDS = 50


@dataclass(frozen=True)
class Occurrences:
    """One unit of stage two."""

    words: Array  # (occurrences,)
    directions: Array  # (occurrences, layers, parts, dim)
    lengths: Array  # (occurrences, layers, parts)


def kmeans(gram: Array, k: int, rng: np.random.Generator) -> Array:
    """Lloyd's k-means from a k-means++ start, given the points' inner products.

    A word has far fewer occurrences than dimensions, so this is much quicker than working on the
    points. Returns each cluster's weight on each point, (clusters, points); with fewer than `k`
    distinct points there are fewer clusters.
    """
    norms = np.diagonal(gram)
    distances = np.maximum(norms[:, None] + norms[None, :] - 2 * gram, 0)
    seeds = [int(rng.integers(len(gram)))]
    nearest = distances[seeds[0]]
    while len(seeds) < k and nearest.max() > 1e-4 * norms.max():
        cumulative = np.cumsum(nearest, dtype=np.float64)
        # Of a few draws, take the one that leaves the least error.
        trials = np.searchsorted(cumulative, rng.random(3) * cumulative[-1], side="right")
        outcomes = np.minimum(nearest, distances[trials])
        best = outcomes.sum(axis=1).argmin()
        seeds.append(int(trials[best]))
        nearest = outcomes[best]
    labels = distances[seeds].argmin(axis=0)
    for _ in range(_MAX_ROUNDS):
        members = labels == np.unique(labels)[:, None]
        weights: Array = (members / members.sum(axis=1, keepdims=True)).astype(np.float32)
        products = weights @ gram
        moved = ((products * weights).sum(axis=1)[:, None] - 2 * products).argmin(axis=0)
        if (moved == labels).all():
            break
        labels = moved
    return weights


def sense_vectors(directions: Array, lengths: Array, k: int, rng: np.random.Generator) -> Array:
    """f^k(y) of section 2.2: cluster on the normalised layers, then average the layer sums.

    Returns (k, width). Clusters repeat where there are fewer than `k`, which changes no maximum.
    """
    points = directions.reshape(len(directions), -1)
    weights = kmeans(points @ points.T, k, rng)
    sums = np.einsum("olp,olpd->opd", lengths, directions).reshape(len(directions), -1)
    means: Array = weights @ sums
    return means[np.arange(k) % len(means)]


def cluster_words(found: Occurrences, vocabulary: Mapping[int, str], k: int, seed: int) -> Array:
    """Cluster each word that occurs, in the vocabulary's order: (words, k, width).

    Each word has its own random stream, so the result does not depend on how work is split.
    """
    present = np.unique(found.words).tolist()
    *_, parts, dim = found.directions.shape
    result = np.zeros((len(present), k, parts * dim), np.float32)
    for row, word in enumerate(present):
        rows_of_word = np.flatnonzero(found.words == word)
        rng = np.random.default_rng([seed, zlib.crc32(vocabulary[word].encode())])
        directions = found.directions[rows_of_word].astype(np.float32)
        result[row] = sense_vectors(directions, found.lengths[rows_of_word], k, rng)
    return result
