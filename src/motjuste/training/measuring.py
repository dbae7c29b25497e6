"""How good the ranker is on targets that it was not fitted on."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

import numpy as np

from motjuste.datasets.items import Item
from motjuste.evaluation.benchmarks import Benchmark
from motjuste.evaluation.metrics import TOP, Ranked
from motjuste.evaluation.predictions import Predictions
from motjuste.evaluation.report import Plot
from motjuste.evaluation.statistics import totals
from motjuste.maths.arrays import Array
from motjuste.substitute.fluent.ranker import RANK, SUGGEST
from motjuste.training.examples import Example
from motjuste.training.listing import Listing

_BENCHMARKS = {"swords": "swords", "ranked": "swords", "coinco": "coinco", "trial": "semeval07"}
_BINS, _BANDS = 10, 20


def measure(rows: Sequence[tuple[Example, Listing, Array]]) -> dict[str, Any]:
    """Each source's figures from held-out logits, and pairs of a score and its judged share."""
    runs = defaultdict[str, dict[str, Ranked]](dict)
    items = defaultdict[str, list[Item]](list)
    tops = defaultdict[str, list[Array]](list)
    bands = defaultdict[float, list[float]](list)
    judged: list[tuple[float, float]] = []
    calibrated = "swords" if any(example.source == "swords" for example, *_ in rows) else "edits"
    for example, listing, logits in rows:
        source, shares = listing.table.source, listing.table.shares
        chances = 1 / (1 + np.exp(-logits[:, RANK if source == "ranked" else SUGGEST]))
        order = np.argsort(-chances)[: None if source == "ranked" else TOP].tolist()
        words = example.item.candidates if source == "ranked" else listing.words
        runs[source][example.item.id] = [(words[i], chances[i]) for i in order]
        items[source].append(example.item)
        tops[source].append(shares[order])
        if source == "edits":
            for row in (row for row in order[:3] if not np.isnan(shares[row])):
                bands[int(_BANDS * chances[row]) / _BANDS].append(float(shares[row]))
        if source == calibrated:
            judged += [(chances[i], float(shares[i])) for i in order if not np.isnan(shares[i])]
    figures: dict[str, Any] = {"judged": judged}
    figures["from each score: edits, % that paste, % that are wrong"] = {
        band: [len(values), *(round(100 * values.count(x) / len(values)) for x in (1, 0))]
        for band, values in sorted(bands.items())
    }
    for source, lists in runs.items():
        if source not in _BENCHMARKS:
            figures[source] = _precision(tops[source], whole_edits=source == "edits")
            continue
        benchmark = Benchmark(_BENCHMARKS[source], "generate", items[source])
        if source != "ranked":
            lists = {item.id: benchmark.as_answers(item, lists[item.id]) for item in items[source]}
        figures[source] = totals(benchmark.score(Predictions(benchmark.layout, lists)))
    return figures


def _precision(tops: Sequence[Array], whole_edits: bool) -> dict[str, float]:
    """The percentage of first, and first three, that are right. Only labelled edits can count."""
    figures = {}
    for name, count in (("p@1", 1), ("p@3", 3)):
        shares = np.concatenate([top[:count] if len(top) else [np.nan] for top in tops])
        right = shares[~np.isnan(shares)] == 1 if whole_edits else shares > 0
        figures[name] = 100 * float(right.mean())
        if whole_edits:
            figures[f"labelled@{count}"] = 100 * len(right) / len(shares)
    return figures


def reliability(judged: Sequence[tuple[float, float]]) -> tuple[Plot, float]:
    """The share who accepted against the score, in bins of equal size, and their mean gap."""
    bins = np.array([part.mean(axis=0) for part in np.array_split(np.array(sorted(judged)), _BINS)])
    scores, shares = bins.T.tolist()
    lines = {"motjuste": shares, "perfect calibration": scores}
    plot = Plot("score", "share of judges who accepted the word", scores, lines, {})
    return plot, float(np.abs(bins[:, 0] - bins[:, 1]).mean())
