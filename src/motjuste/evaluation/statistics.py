"""Totals, bootstrap intervals and paired comparisons of per-item ratios."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from motjuste.evaluation.metrics import Ratio
from motjuste.maths.arrays import Array

RESAMPLES = 2000
Tally = dict[str, Array]  # each metric's (items, 2)


@dataclass(frozen=True)
class Difference:
    """One run's lead over another, its 95% interval, and a two-sided p-value."""

    difference: float
    low: float
    high: float
    p: float


def tally(rows: Sequence[Mapping[str, Ratio]]) -> Tally:
    """Gather each item's ratios by metric."""
    return {name: np.array([row[name] for row in rows], float) for name in rows[0]}


def part_of(run: Tally, rows: Sequence[int]) -> Tally:
    """Some of its items."""
    return {name: ratios[list(rows)] for name, ratios in run.items()}


def totals(run: Tally) -> dict[str, float]:
    """Each metric, from 0 to 100."""
    return {name: float(_percent(ratios.sum(axis=0))) for name, ratios in run.items()}


def intervals(run: Tally, seed: int = 0) -> dict[str, tuple[float, float]]:
    """Each metric's 95% interval, from resampling the items."""
    return {name: _middle(values) for name, values in _resampled(run, seed).items()}


def compare(run: Tally, other: Tally, seed: int = 0) -> dict[str, Difference]:
    """A paired bootstrap: both runs are resampled with the same items."""
    ours, theirs = _resampled(run, seed), _resampled(other, seed)
    differences = {}
    for name in (name for name in run if name in other):
        leads = ours[name] - theirs[name]
        tail = min((leads <= 0).sum(), (leads >= 0).sum())
        p = min(1.0, 2 * (int(tail) + 1) / (RESAMPLES + 1))
        differences[name] = Difference(totals(run)[name] - totals(other)[name], *_middle(leads), p)
    return differences


def _resampled(run: Tally, seed: int) -> dict[str, Array]:
    items = len(next(iter(run.values())))
    repeats = np.random.default_rng(seed).multinomial(items, np.full(items, 1 / items), RESAMPLES)
    weights = repeats.astype(float)
    return {name: _percent(weights @ ratios) for name, ratios in run.items()}


def _percent(sums: Array) -> Array:
    result: Array = 100 * sums[..., 0] / np.maximum(sums[..., 1], 1e-12)
    return result


def _middle(values: Array) -> tuple[float, float]:
    low, high = np.percentile(values, [2.5, 97.5])
    return float(low), float(high)
