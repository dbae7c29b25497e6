"""Learning which dimensions of the contextual vectors matter to people."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
import torch

from motjuste.maths.arrays import Array
from motjuste.substitute.fluent.context import Metric
from motjuste.training.networks import CROSS_FOLDS, Table, listwise_loss

_STEPS, _RATE, _DECAY, _SCALE = 250, 0.02, 2e-4, 10.0
_BATCH = {"swords": 8, "coinco": 32, "edits": 32}


@dataclass(frozen=True)
class Lesson:
    """A table with its `summary`, and the logits of what is known without the metric."""

    table: Table
    target: Array
    candidates: Array
    known: Array


def cross_fit_metric(lessons: Sequence[Lesson]) -> tuple[Metric, list[Metric]]:
    """A metric fitted on all lessons, and for each lesson one that was not fitted on it."""
    torch.set_num_threads(1)
    folds = [lesson.table.fold % CROSS_FOLDS for lesson in lessons]
    others = [
        _fit([lesson for lesson, fold in zip(lessons, folds, strict=True) if fold != held])
        for held in range(CROSS_FOLDS)
    ]
    return _fit(lessons), [others[fold] for fold in folds]


def _labelled(lesson: Lesson) -> Lesson:
    """An edit that nobody has seen may be good."""
    rows = ~np.isnan(lesson.table.shares)
    table = replace(lesson.table, shares=lesson.table.shares[rows])
    return Lesson(table, lesson.target, lesson.candidates[rows], lesson.known[rows])


def _fit(lessons: Sequence[Lesson]) -> Metric:
    rng = np.random.default_rng(0)
    groups = {source: [x for x in lessons if x.table.source == source] for source in _BATCH}
    groups["edits"] = [x for x in map(_labelled, groups["edits"]) if len(x.known)]
    centre = np.mean([lesson.target for group in groups.values() for lesson in group], axis=0)
    weights, bias = (torch.zeros(len(centre), requires_grad=True) for _ in range(2))
    optimiser = torch.optim.Adam([weights, bias], _RATE)
    for _ in range(_STEPS):
        batch = [
            groups[s][i]
            for s, size in _BATCH.items()
            if groups[s]
            for i in rng.integers(len(groups[s]), size=size)
        ]
        owners = torch.from_numpy(
            np.repeat(np.arange(len(batch)), [len(lesson.known) for lesson in batch])
        )
        queries = (
            torch.from_numpy(np.array([lesson.target for lesson in batch]) - centre)
            * weights
            * _SCALE
            + bias
        )
        candidates = torch.from_numpy(
            np.concatenate([lesson.candidates for lesson in batch])
        ).float()
        logits = torch.from_numpy(np.concatenate([lesson.known for lesson in batch]))
        logits = logits + (candidates * queries[owners]).sum(dim=1)
        shares = torch.from_numpy(
            np.concatenate([lesson.table.shares for lesson in batch])
        ).nan_to_num(0)
        loss = listwise_loss(logits, shares, owners) + _DECAY * (
            weights.square().sum() + bias.square().sum()
        )
        optimiser.zero_grad()
        torch.autograd.backward(loss)
        optimiser.step()
    return Metric(centre, weights.detach().numpy() * np.float32(_SCALE), bias.detach().numpy())
