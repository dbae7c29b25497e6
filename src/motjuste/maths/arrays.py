"""Array types, and the vector maths that every layer shares."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]


def unit(vectors: Array) -> Array:
    """Scale to length 1 along the last axis. A zero vector stays zero."""
    lengths = np.sqrt(np.einsum("...d,...d->...", vectors, vectors))[..., None]
    result: Array = vectors / np.maximum(lengths, 1e-12)
    return result


def direction(vectors: Array, parts: int) -> Array:
    """Unit vectors whose inner product is the mean of the cosines of their `parts` equal parts."""
    split = unit(vectors.reshape(*vectors.shape[:-1], parts, vectors.shape[-1] // parts))
    result: Array = split.reshape(vectors.shape) / np.float32(np.sqrt(parts))
    return result


def cosine(a: Array, b: Array) -> Array:
    """Cosine along the last axis, with broadcasting."""
    result: Array = np.einsum("...d,...d->...", unit(a), unit(b))
    return result


def softmax(logits: Array) -> Array:
    """Softmax along the last axis."""
    weights = np.exp(logits - logits.max(axis=-1, keepdims=True))
    result: Array = weights / weights.sum(axis=-1, keepdims=True)
    return result


def top(scores: Array, count: int) -> Array:
    """Positions of the `count` highest scores, best first."""
    if count >= len(scores):
        return np.argsort(-scores, kind="stable")
    best = np.sort(np.argpartition(-scores, count)[:count])
    return best[np.argsort(-scores[best], kind="stable")]


def sigmoid(logits: Array) -> Array:
    """Probabilities, from log-odds."""
    chances: Array = 0.5 + 0.5 * np.tanh(logits.astype(float) / 2)
    return chances
