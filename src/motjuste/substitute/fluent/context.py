"""The ranker's evidence from putting each candidate in the sentence."""

import numpy as np

from motjuste.languages.protocol import Features
from motjuste.maths.arrays import Array, cosine, unit
from motjuste.substitute.fluent.metric import Summary
from motjuste.substitute.fluent.pool import Pool
from motjuste.substitute.paper import contextual_embedding, layer_cosines
from motjuste.text.edits import Edit
from motjuste.text.spans import Target

REFERENCES = 12


def swapped(pool: Pool) -> tuple[Array, Array]:
    """The vectors of the candidates in the sentence, and of the references: (n, layers, width).

    The references are the pool's first few. Measuring against those, and not against the other
    candidates, makes a word's score the same whatever it is ranked with.
    """
    reading = pool.sight.reading
    vectors = references = reading.swap([candidate.form for candidate in pool.candidates])
    if pool.usual:
        references = reading.swap([candidate.form for candidate in pool.usual.candidates])
    return vectors, references[:REFERENCES] if len(references) else reading.vectors[None]


def summary(pool: Pool, vectors: Array, references: Array) -> Summary:
    """What a `Metric` reads."""
    consensus = contextual_embedding(references, 1).mean(axis=0)
    return Summary(pool.sight.contextual, consensus, contextual_embedding(vectors, 1))


def edit_features(pool: Pool) -> Features:
    """What realising had to do or assume."""
    facts = [
        {**candidate.facts, "leaves marked words": _left_over(pool.typed, candidate.edit)}
        for candidate in pool.candidates
    ]
    return {f"edit: {name}": np.array([fact[name] for fact in facts]) for name in facts[0]}


def _left_over(typed: Target, edit: Edit) -> int:
    """How many of the target's words an edit does not reach, up to two."""
    rest = f"{typed.text[typed.start : edit.start]} {typed.text[edit.end : typed.end]}"
    return min(len(rest.split()), 2)


def context_features(pool: Pool, vectors: Array, references: Array) -> Features:
    """Features of the candidates, from what `swapped` gives."""
    sight, words = pool.sight, [candidate.form for candidate in pool.candidates]
    index, probe, target = sight.reader.index, sight.reader.probe, sight.reading.vectors
    assert index and probe
    sense, traits = sight.sense(pool.site.spellings), np.isin(probe.features, pool.site.traits)
    cosines = layer_cosines(target, vectors, parts=1)
    usual = layer_cosines(target, references, parts=1).mean(axis=0)
    summed, others = contextual_embedding(vectors, 1), contextual_embedding(references, 1)
    consensus = others.mean(axis=0)
    rows = np.array([index.rows.get(word, -1) for word in words], int)
    typical = np.einsum("wkd,wd->wk", index.table.vectors(rows), summed).max(axis=1)
    chances = probe(summed)
    lengths = np.linalg.norm(vectors.sum(axis=1), axis=1) / np.linalg.norm(target.sum(axis=0))

    features = {
        f"context: layer {i}": column for i, column in zip(index.layers, cosines.T, strict=True)
    }
    return (
        features
        | edit_features(pool)
        | {
            "context: lead": (cosines - usual).mean(axis=1),
            "context: lead in the upper layers": (cosines - usual)[:, len(usual) // 2 :].mean(
                axis=1
            ),
            "context: cosine to the sense": summed @ sense,
            "context: cosine to the references": summed @ unit(consensus),
            "context: differs from them as the target does": cosine(
                summed - consensus, sight.contextual - consensus
            ),
            "context: shifts as the target does": summed @ unit(sight.contextual - sense),
            "context: a usual use of it": typical * (rows >= 0),
            "context: length of its vector": lengths,
            "form: read as the target's": np.maximum(chances @ traits, -8),
            "form: in the index": rows >= 0,
        }
    )
