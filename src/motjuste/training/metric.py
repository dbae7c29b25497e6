"""Learning which dimensions of the contextual vectors matter to people."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import torch
from torch import nn

from motjuste.maths.arrays import Array
from motjuste.substitute.fluent.metric import Metric, Summary
from motjuste.training.networks import CROSS_FOLDS, Table, listwise_loss

_STEPS, _RATE, _DECAY, _SCALE = 250, 0.02, 2e-4, 10.0
_BATCH = {"swords": 8, "coinco": 32, "edits": 32}
_UNITS, _EPOCHS, _LAYER_RATE, _LAYER_BATCH = 32, 3, 5e-4, 24


@dataclass(frozen=True)
class Lesson:
    """A table with its pools' summaries, and the logits of what is known without the metric."""

    table: Table
    summaries: Sequence[Summary]
    known: Array

    @property
    def rows(self) -> Array:
        """Those to learn from. An edit that nobody has seen may be good."""
        return np.asarray(~np.isnan(self.table.shares) | (self.table.source != "edits"))


def cross_fit_metric(lessons: Sequence[Lesson]) -> tuple[Metric, list[Metric]]:
    """A metric fitted on all lessons, and for each lesson one that was not fitted on it."""
    torch.set_num_threads(1)
    folds = [lesson.table.fold % CROSS_FOLDS for lesson in lessons]
    others = [
        _fit([lesson for lesson, fold in zip(lessons, folds, strict=True) if fold != held])
        for held in range(CROSS_FOLDS)
    ]
    return _fit(lessons), [others[fold] for fold in folds]


def _fit(lessons: Sequence[Lesson]) -> Metric:
    useful = [lesson for lesson in lessons if lesson.rows.any()]
    groups = {source: [x for x in useful if x.table.source == source] for source in _BATCH}
    return Metric(*_fit_weights(groups), *_fit_layer(groups["edits"]))


def _joined(batch: Sequence[Lesson]) -> tuple[torch.Tensor, torch.Tensor, torch.Tensor]:
    """What is known of each row, its share, and the number of its lesson."""
    known = np.concatenate([lesson.known[lesson.rows] for lesson in batch])
    shares = np.concatenate([lesson.table.shares[lesson.rows] for lesson in batch])
    owners = np.repeat(np.arange(len(batch)), [lesson.rows.sum() for lesson in batch])
    return torch.from_numpy(known), torch.from_numpy(shares).nan_to_num(0), torch.from_numpy(owners)


def _fit_weights(groups: dict[str, list[Lesson]]) -> tuple[Array, Array, Array]:
    def own(lesson: Lesson) -> Array:
        return np.concatenate([x.candidates - x.consensus for x in lesson.summaries])[lesson.rows]

    rng = np.random.default_rng(0)
    centre = np.mean([x.summaries[0].target for group in groups.values() for x in group], axis=0)
    weights, bias = (torch.zeros(len(centre), requires_grad=True) for _ in range(2))
    optimiser = torch.optim.Adam([weights, bias], _RATE)
    for _ in range(_STEPS):
        batch = [
            groups[s][i]
            for s, size in _BATCH.items()
            if groups[s]
            for i in rng.integers(len(groups[s]), size=size)
        ]
        known, shares, owners = _joined(batch)
        targets = torch.from_numpy(np.array([x.summaries[0].target for x in batch]) - centre)
        queries = targets * weights * _SCALE + bias
        candidates = torch.from_numpy(np.concatenate([*map(own, batch)]))
        loss = listwise_loss(known + (candidates * queries[owners]).sum(dim=1), shares, owners)
        optimiser.zero_grad()
        torch.autograd.backward(loss + _DECAY * (weights.square().sum() + bias.square().sum()))
        optimiser.step()
    return centre, weights.detach().numpy() * np.float32(_SCALE), bias.detach().numpy()


def _fit_layer(lessons: Sequence[Lesson]) -> tuple[Array, Array, Array]:
    """It learns whether an edit pastes, beyond what is known."""

    def pairs(batch: Sequence[Lesson]) -> Array:
        every = (np.concatenate([*map(Summary.pairs, x.summaries)])[x.rows] for x in batch)
        return np.concatenate([*every])

    rng, sample = np.random.default_rng(0), pairs(lessons[:: len(lessons) // 500 + 1])
    mean, spread = sample.mean(axis=0), np.maximum(sample.std(axis=0), 1e-5)
    torch.manual_seed(0)
    hidden, out, line = nn.Linear(len(mean), _UNITS), nn.Linear(_UNITS, 1), nn.Linear(1, 1)
    nn.init.zeros_(out.weight)
    nn.init.ones_(line.weight)
    layer = nn.Sequential(hidden, nn.ReLU(), nn.Dropout(0.3), out)
    optimiser = torch.optim.AdamW([{"params": part.parameters()} for part in (layer, line)])
    steps = _EPOCHS * -(-len(lessons) // _LAYER_BATCH)
    rates = torch.optim.lr_scheduler.OneCycleLR(optimiser, [_LAYER_RATE, _RATE], steps)
    order = np.concatenate([rng.permutation(len(lessons)) for _ in range(_EPOCHS)])
    for places in np.array_split(order, steps):
        batch = [lessons[place] for place in places]
        known, shares, _ = _joined(batch)
        logits = layer(torch.from_numpy((pairs(batch) - mean) / spread)) + line(known[:, None])
        optimiser.zero_grad()
        torch.autograd.backward(
            nn.functional.binary_cross_entropy_with_logits(logits[:, 0], shares)
        )
        optimiser.step()
        rates.step()
    matrix = hidden.weight.detach().numpy().T / spread[:, None]
    return matrix, hidden.bias.detach().numpy() - mean @ matrix, out.weight.detach().numpy()[0]
