"""Word-in-Context by a cosine and a threshold: Wang and Zhang (2022), section 6."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from motjuste.datasets.wic import Pair
from motjuste.encoders.prompting import with_prompt
from motjuste.encoders.protocol import Encoder
from motjuste.encoders.reading import word_vectors
from motjuste.evaluation import statistics
from motjuste.maths.arrays import Array, direction
from motjuste.senses.space import best_threshold
from motjuste.senses.vectors import ShardCache


@dataclass(frozen=True)
class Score:
    """A percentage, and its 95% interval from resampling the pairs."""

    score: float
    interval: tuple[float, float]


@dataclass(frozen=True)
class Prompted:
    """One prompt's results. The lists are by layer, from 1; the other scores are the last's.

    `first_words` is over the pairs in which both targets open their sentences, if there are any.
    """

    thresholds: list[float]
    by_layer: list[float]
    last_layer: Score
    first_words: Score | None
    others: Score | None
    chosen_layer: int
    at_chosen_layer: Score


def pair_cosines(encoder: Encoder, pairs: Sequence[Pair], prompt: str, cache: ShardCache) -> Array:
    """Between the targets' first subwords: (pairs, layers from 1)."""
    reader, layers = with_prompt(encoder, prompt), range(1, encoder.info.depth + 1)

    def compute(run: Sequence[Pair]) -> Array:
        targets = [target for pair in run for target in (pair.first, pair.second)]
        units = direction(word_vectors(reader, targets, layers, "first"), encoder.info.parts)
        return np.asarray(np.einsum("pld,pld->pl", units[::2], units[1::2]))

    return np.concatenate(cache.shards(f"pairs, prompt {prompt}", pairs, compute))


def golds(pairs: Sequence[Pair]) -> Array:
    """The labels or ratings."""
    return np.array([pair.gold for pair in pairs], float)


def both_first(pairs: Sequence[Pair]) -> Array:
    """Which pairs have both targets at the start of their sentences."""
    return np.array([not (pair.first.start or pair.second.start) for pair in pairs])


def tallied(right: Array) -> statistics.Tally:
    """Right and wrong answers, as the bootstrap takes them."""
    return {"accuracy": np.column_stack([right, np.ones(len(right))])}


def accuracy(right: Array, seed: int) -> Score:
    """The share of right answers."""
    run = tallied(right)
    return Score(statistics.totals(run)["accuracy"], statistics.intervals(run, seed)["accuracy"])


def threshold_results(
    tuning: Sequence[Pair], on_tuning: Array, pairs: Sequence[Pair], cosines: Array, seed: int
) -> Prompted:
    """Eq. 11, with each layer's threshold, and the best layer, chosen on the `tuning` pairs."""
    known = golds(tuning) == 1
    thresholds = np.array([best_threshold(column, known) for column in on_tuning.T])
    chosen = int(np.argmax(((on_tuning >= thresholds) == known[:, None]).sum(axis=0)))
    right, first = (cosines >= thresholds) == (golds(pairs) == 1)[:, None], both_first(pairs)
    apart = [accuracy(right[rows, -1], seed) if rows.any() else None for rows in (first, ~first)]
    return Prompted(
        thresholds=thresholds.tolist(),
        by_layer=(100 * right.mean(axis=0)).tolist(),
        last_layer=accuracy(right[:, -1], seed),
        first_words=apart[0],
        others=apart[1],
        chosen_layer=chosen + 1,
        at_chosen_layer=accuracy(right[:, chosen], seed),
    )


def spearman(a: Array, b: Array) -> float:
    """The rank correlation, from -100 to 100. Ties share their mean rank."""

    def centred_ranks(values: Array) -> Array:
        _, owners, sizes = np.unique(values, return_inverse=True, return_counts=True)
        return np.asarray((np.cumsum(sizes) - (sizes + len(values)) / 2)[owners])

    x, y = centred_ranks(a), centred_ranks(b)
    return float(100 * x @ y / max(np.linalg.norm(x) * np.linalg.norm(y), 1e-12))


def correlation(similarities: Array, ratings: Array, seed: int) -> Score:
    """Spearman's correlation with people's ratings, for WiC-ITA's graded task."""
    draws = np.random.default_rng(seed).integers(len(ratings), size=(1000, len(ratings)))
    low, high = np.percentile([spearman(similarities[r], ratings[r]) for r in draws], [2.5, 97.5])
    return Score(spearman(similarities, ratings), (float(low), float(high)))
