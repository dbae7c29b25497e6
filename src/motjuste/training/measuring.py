"""How good the ranker is on targets that it was not fitted on."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from motjuste.evaluation.benchmarks import Benchmark
from motjuste.evaluation.metrics import TOP, Ranked
from motjuste.evaluation.predictions import Predictions
from motjuste.evaluation.report import Plot
from motjuste.evaluation.statistics import totals
from motjuste.maths.arrays import Array
from motjuste.substitute.fluent.ranker import RANK, SUGGEST
from motjuste.substitute.fluent.situation import Situation
from motjuste.training.examples import Example
from motjuste.training.networks import Table

_BINS = 10


@dataclass(frozen=True)
class Listing:
    """A table, and whose candidates its rows are."""

    example: Example
    situation: Situation
    table: Table
    entries: Array
    doubts: Array  # what prose takes from each row's log-odds
    words: list[str]  # empty until the candidates are inflected


def measure(
    examples: Sequence[Example], listings: Sequence[Listing], logits: Sequence[Array]
) -> dict[str, Any]:
    """Benchmark figures from held-out logits, and pairs of a score and its judged share."""
    runs: dict[tuple[str, bool], dict[str, Ranked]] = {}
    judged: list[tuple[float, float]] = []
    for listing, values in zip(listings, logits, strict=True):
        table, item = listing.table, listing.example.item
        chances = 1 / (1 + np.exp(listing.doubts - values[:, SUGGEST if table.pooled else RANK]))
        order = np.argsort(-chances)[: TOP if table.pooled else None].tolist()
        words = listing.words if table.pooled else item.candidates
        runs.setdefault((table.source, table.pooled), {})[item.id] = [
            (words[i], chances[i]) for i in order
        ]
        if table.source == "swords" and table.pooled:
            judged += [(chances[i], float(table.shares[i])) for i in order]
    figures: dict[str, Any] = {}
    for (source, pooled), lists in runs.items():
        items = [example.item for example in examples if example.source == source]
        benchmark = Benchmark("semeval07" if source == "trial" else source, "generate", items)
        if pooled:
            lists = {item.id: benchmark.as_answers(item, lists.get(item.id, [])) for item in items}
        else:  # a target that is not ranked here counts in the order given
            lists = {
                item.id: lists.get(item.id, [(w, 0) for w in item.candidates]) for item in items
            }
        scored = benchmark.score(Predictions(benchmark.layout, lists))
        figures[source if pooled else f"{source} rank"] = totals(scored)
    return figures | {"judged": [pair for pair in judged if not np.isnan(pair[1])]}


def reliability(judged: Sequence[tuple[float, float]]) -> tuple[Plot, float]:
    """The share who accepted against the score, in bins of equal size, and their mean gap."""
    bins = np.array([part.mean(axis=0) for part in np.array_split(np.array(sorted(judged)), _BINS)])
    scores, shares = bins.T.tolist()
    lines = {"motjuste": shares, "perfect calibration": scores}
    plot = Plot("score", "share of judges who accepted the word", scores, lines, {})
    return plot, float(np.abs(bins[:, 0] - bins[:, 1]).mean())
