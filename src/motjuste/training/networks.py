"""Fitting and calibrating the ranker's networks.

One hidden layer feeds four heads, one for each thing that the labels say. The shipped network
keeps two blends of them, each calibrated on targets that it was not fitted on.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import torch
from sklearn.linear_model import LogisticRegression
from torch.nn import functional

from motjuste.maths.arrays import Array
from motjuste.substitute.fluent.ranker import RANK, SUGGEST, Network

CROSS_FOLDS = 5
_CONCEIVABLE, _ACCEPTED, _JUDGED, _RECALLED = range(4)
_TARGETS_A_BATCH = 16


@dataclass(frozen=True)
class Table:
    """One target's candidates."""

    source: str
    fold: int
    matrix: Array  # (candidates, features)
    shares: Array  # (candidates,) NaN where there is no label
    pooled: bool  # found by the pool, and not taken from the gold's own candidates


@dataclass(frozen=True)
class Recipe:
    """How to fit. Each blend weighs the heads: conceivable, accepted, judged, recalled."""

    units: int = 48
    members: int = 1
    steps: int = 800
    rate: float = 4e-3
    decay: float = 1.0
    dropout: float = 0.3
    coinco: float = 1.3
    listwise: float = 0.5
    suggest_blend: tuple[float, ...] = (0.3, 0.25, 0.1, 0.35)
    rank_blend: tuple[float, ...] = (0.0, 0.0, 1.0, 0.0)


def cross_fit(tables: Sequence[Table], recipe: Recipe) -> tuple[Network, list[Array]]:
    """A calibrated network fitted on all tables, and each table's logits from one that was not."""
    logits: list[Array] = [np.zeros(0)] * len(tables)
    for fold in range(CROSS_FOLDS):
        network = fit([table for table in tables if table.fold % CROSS_FOLDS != fold], recipe)
        for place, table in enumerate(tables):
            if table.fold % CROSS_FOLDS == fold:
                logits[place] = network.logits(table.matrix)
    slope, shift = _calibration(tables, logits)
    network = fit(tables, recipe)
    scaled = {"direct": network.direct * slope, "out": network.out * slope}
    calibrated = replace(network, **scaled, out_bias=network.out_bias * slope + shift)
    return calibrated, [values * slope + shift for values in logits]


def fit(tables: Sequence[Table], recipe: Recipe) -> Network:
    """An ensemble, as one network on the features as they come."""
    kinds = [("swords", True), ("swords", False), ("coinco", True)]
    groups = [
        [t for t in tables if (t.source, t.pooled) == kind and len(t.matrix)] for kind in kinds
    ]
    mean = np.concatenate([table.matrix for table in groups[0]]).mean(axis=0)
    rows = np.concatenate([table.matrix for table in groups[0] + groups[1]])
    spread = np.maximum(rows.std(axis=0), 1e-2)
    members = [_fit_one(groups, mean, spread, recipe, seed) for seed in range(recipe.members)]
    hidden, hidden_bias, direct, out, out_bias = zip(*members, strict=True)
    blend = np.array([recipe.suggest_blend, recipe.rank_blend], np.float32).T / recipe.members
    return Network(
        mean=mean,
        hidden=np.hstack(hidden) / spread[:, None],
        hidden_bias=np.hstack(hidden_bias),
        direct=sum(direct) @ blend / spread[:, None],
        out=np.vstack(out) @ blend,
        out_bias=sum(out_bias) @ blend,
    )


def _fit_one(
    groups: list[list[Table]], mean: Array, spread: Array, recipe: Recipe, seed: int
) -> list[Array]:
    rng, noise = np.random.default_rng(seed), torch.Generator().manual_seed(seed)
    features = len(mean)
    hidden = torch.randn(features, recipe.units, generator=noise) / features**0.5
    # Each head is a common one plus its own correction, so that they learn from each other.
    sizes = [(recipe.units,), (features, 1), (features, 4), (recipe.units, 1), (recipe.units, 4)]
    hidden_bias, direct, own_direct, out, own_out = (torch.zeros(size) for size in sizes)
    out_bias = torch.tensor([-1.0, -2.5, -1.5, -3.0])
    decayed = [hidden, direct, own_direct, out, own_out]
    parameters: list[dict[str, Any]] = [
        {"params": [tensor.requires_grad_() for tensor in decayed]},
        {"params": [hidden_bias.requires_grad_(), out_bias.requires_grad_()], "weight_decay": 0},
    ]
    optimiser = torch.optim.AdamW(parameters, weight_decay=recipe.decay)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, recipe.rate, recipe.steps)
    for _ in range(recipe.steps):
        loss = torch.zeros(())
        for group in filter(None, groups):
            size = _TARGETS_A_BATCH * (2 if group[0].source == "coinco" else 1)
            batch = [group[place] for place in rng.integers(len(group), size=size)]
            inputs = torch.from_numpy((np.concatenate([t.matrix for t in batch]) - mean) / spread)
            units = torch.relu(inputs @ hidden + hidden_bias)
            kept = torch.rand(units.shape, generator=noise) >= recipe.dropout
            units = units * kept / (1 - recipe.dropout)
            logits = inputs @ (direct + 0.2 * own_direct) + units @ (out + 0.2 * own_out) + out_bias
            loss = loss + _loss(batch, logits, recipe)
        optimiser.zero_grad()
        torch.autograd.backward(loss)
        optimiser.step()
        schedule.step()
    fitted = hidden, hidden_bias, direct + 0.2 * own_direct, out + 0.2 * own_out, out_bias
    return [tensor.detach().numpy() for tensor in fitted]


def listwise_loss(logits: torch.Tensor, shares: torch.Tensor, owners: torch.Tensor) -> torch.Tensor:
    """Cross-entropy between a softmax over each list and its shares. `owners` numbers the lists."""
    lists, logits = int(owners[-1]) + 1, logits.clamp(max=20)
    sums = torch.zeros(lists).index_add(0, owners, logits.exp())
    totals = torch.zeros(lists).index_add(0, owners, shares)
    return (shares / (totals[owners] + 0.5) * (sums.log()[owners] - logits)).sum() / lists


def _loss(batch: list[Table], logits: torch.Tensor, recipe: Recipe) -> torch.Tensor:
    labels = torch.from_numpy(np.concatenate([table.shares for table in batch]))
    judged, shares = ~labels.isnan(), labels.nan_to_num(0)
    owners = torch.from_numpy(np.repeat(np.arange(len(batch)), [len(t.shares) for t in batch]))
    pointwise = functional.binary_cross_entropy_with_logits

    def listwise(head: int) -> torch.Tensor:
        return recipe.listwise * listwise_loss(logits[:, head], shares, owners)

    if batch[0].source == "coinco":
        given = pointwise(logits[:, _RECALLED], (shares > 0).float())
        return recipe.coinco * (given + listwise(_RECALLED))
    loss = pointwise(logits[judged, _JUDGED], shares[judged])
    if not batch[0].pooled:
        return loss + listwise(_JUDGED)
    conceivable = pointwise(logits[:, _CONCEIVABLE], (shares >= 0.1).float())
    return 0.5 * loss + conceivable + pointwise(logits[:, _ACCEPTED], shares) + listwise(_ACCEPTED)


def _calibration(tables: Sequence[Table], logits: Sequence[Array]) -> tuple[Array, Array]:
    """Platt scaling of each output to the share of SWORDS's judges who accepted a word."""
    lines = np.zeros((2, 2), np.float32)
    for head in (SUGGEST, RANK):
        own = [
            i
            for i, t in enumerate(tables)
            if t.source == "swords" and t.pooled == (head == SUGGEST)
        ]
        shares = np.concatenate([tables[i].shares for i in own])
        judged = ~np.isnan(shares)
        inputs = np.concatenate([logits[i][:, head] for i in own])[judged]
        model = LogisticRegression(C=1e3).fit(
            np.tile(inputs, 2)[:, None],
            np.repeat([1, 0], len(inputs)),
            np.concatenate([shares[judged], 1 - shares[judged]]),
        )
        lines[:, head] = model.coef_[0, 0], model.intercept_[0]
    return lines[0], lines[1]
