"""The ranker's evidence from putting each candidate in the sentence."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from motjuste.maths.arrays import Array, cosine, unit
from motjuste.substitute.fluent.features import Features
from motjuste.substitute.fluent.situation import Situation
from motjuste.substitute.fluent.tagging import Probe
from motjuste.substitute.paper import contextual_embedding, layer_cosines

REFERENCES = 12


@dataclass(frozen=True)
class Metric:
    """A learned weight on each dimension's agreement with the target, and a bias for each."""

    centre: Array  # (width,)
    weights: Array  # (width,)
    bias: Array  # (width,)


def summary(situation: Situation, vectors: Array, references: Array) -> tuple[Array, Array]:
    """What a `Metric` reads: the target's direction, and each word's less the references' mean."""
    references = references if len(references) else situation.reading.vectors[None]
    consensus = contextual_embedding(references, 1).mean(axis=0)
    return situation.contextual, contextual_embedding(vectors, 1) - consensus


def metric_features(metric: Metric, target: Array, candidates: Array) -> Features:
    """The learned similarity of each candidate to the target, and its learned merit."""
    return {
        "context: learned similarity": candidates @ ((target - metric.centre) * metric.weights),
        "context: learned merit": candidates @ metric.bias,
    }


def context_features(
    situation: Situation, words: Sequence[str], vectors: Array, references: Array, probe: Probe
) -> Features:
    """Features of `words` from their `vectors` in the sentence: (words, layers, width).

    `references` are the vectors of the pool's first few. Measuring against those, and not against
    the other `words`, makes a word's score the same whatever it is ranked with.
    """
    index, own = situation.vocabulary.index, situation.reading.vectors
    assert index is not None
    references = references if len(references) else own[None]
    cosines = layer_cosines(own, vectors, parts=1)
    usual = layer_cosines(own, references, parts=1).mean(axis=0)
    summed, others = contextual_embedding(vectors, 1), contextual_embedding(references, 1)
    consensus = others.mean(axis=0)
    rows = np.array([index.rows.get(word, -1) for word in words], int)
    typical = np.einsum("wkd,wd->wk", index.table.vectors(rows), summed).max(axis=1)
    chances = probe(summed)
    lengths = np.linalg.norm(vectors.sum(axis=1), axis=1) / np.linalg.norm(own.sum(axis=0))

    features = {
        f"context: layer {i}": column for i, column in zip(index.layers, cosines.T, strict=True)
    }
    return features | {
        "context: lead": (cosines - usual).mean(axis=1),
        "context: lead in the upper layers": (cosines - usual)[:, len(usual) // 2 :].mean(axis=1),
        "context: cosine to the sense": summed @ situation.sense,
        "context: cosine to the references": summed @ unit(consensus),
        "context: differs from them as the target does": cosine(
            summed - consensus, situation.contextual - consensus
        ),
        "context: shifts as the target does": summed @ unit(situation.contextual - situation.sense),
        "context: a usual use of it": typical * (rows >= 0),
        "context: length of its vector": lengths,
        "form: read as the target's": np.maximum(chances[:, situation.tag], -8),
        "form: in the index": rows >= 0,
    }
