"""Fitting and calibrating the ranker's networks.

One hidden layer feeds a head for each thing that the labels say. The shipped network keeps two
blends of them, each fitted and calibrated on targets that the heads were not fitted on.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import torch
from sklearn.linear_model import LogisticRegression
from torch import nn
from torch.nn import functional

from motjuste.jobs.forking import forked_map
from motjuste.jobs.progress import silent
from motjuste.maths.arrays import Array
from motjuste.substitute.fluent.ranker import RANK, SUGGEST, Network

CROSS_FOLDS = 5
HEADS = ("conceivable", "accepted", "judged", "coinco", "twsi", "sws", "edits")
# Targets in a batch, and their share of the loss. Any other source is only scored.
_MIX = {"swords": (16, 1), "ranked": (16, 1), "coinco": (32, 1.3), "twsi": (16, 0.4)}
_MIX |= {"sws": (8, 0.3), "edits": (48, 2)}
_STEERED_BY = {"swords": 1, "coinco": 1, "sws": 0.5, "edits": 3}  # what the blend has to predict
_LISTWISE, _OWN_PART = 0.5, 0.2


@dataclass(frozen=True)
class Table:
    """One target's candidates. Those of the source "ranked" are the gold's own."""

    source: str
    fold: int
    matrix: Array  # (candidates, features)
    shares: Array  # (candidates,) NaN where there is no label


@dataclass(frozen=True)
class Schedule:
    """How to fit."""

    units: int = 48
    members: int = 1
    steps: int = 800
    rate: float = 4e-3
    decay: float = 1.0
    dropout: float = 0.3


class _Member(nn.Module):
    """Each head is a common one plus its own correction, so that they learn from each other."""

    def __init__(self, features: int, schedule: Schedule) -> None:
        super().__init__()
        self.hidden, self.dropout = (
            nn.Linear(features, schedule.units),
            nn.Dropout(schedule.dropout),
        )
        self.common = nn.Linear(features + schedule.units, 1, bias=False)
        self.heads = nn.Linear(features + schedule.units, len(HEADS))
        nn.init.normal_(self.hidden.weight, std=features**-0.5)
        for tensor in (self.common.weight, self.heads.weight):
            nn.init.zeros_(tensor)
        nn.init.constant_(self.heads.bias, -1.5)

    def weights(self) -> torch.Tensor:
        return self.common.weight + _OWN_PART * self.heads.weight

    def forward(self, inputs: torch.Tensor) -> torch.Tensor:
        both = torch.cat([inputs, self.dropout(self.hidden(inputs).relu())], dim=1)
        return functional.linear(both, self.weights(), self.heads.bias)


def cross_fit(
    tables: Sequence[Table], names: list[str], schedule: Schedule, jobs: int = 1
) -> tuple[Network, list[Array]]:
    """A calibrated network fitted on all tables, and each table's logits from one that was not."""
    torch.set_num_threads(1)  # the matrices are small, and a forked child has no other threads

    def fit_without(fold: int) -> Network:
        return fit([t for t in tables if t.fold % CROSS_FOLDS != fold], names, schedule)

    *networks, whole = forked_map(fit_without, range(CROSS_FOLDS + 1), jobs, "Fitting", silent)
    heads = [networks[table.fold % CROSS_FOLDS].logits(table.matrix) for table in tables]
    blend = _blend(tables, heads)
    slope, shift = _calibration(tables, [logits @ blend for logits in heads])
    blend = blend * slope
    outputs = whole.direct @ blend, whole.out @ blend, whole.out_bias @ blend + shift
    network = Network(names, whole.mean, whole.hidden, whole.hidden_bias, *outputs)
    return network, [logits @ blend + shift for logits in heads]


def fit(tables: Sequence[Table], names: list[str], schedule: Schedule) -> Network:
    """An ensemble, as one network on the features as they come, with an output for each head."""
    groups = {
        source: [t for t in tables if t.source == source and len(t.matrix)] for source in _MIX
    }
    rows = np.concatenate([t.matrix for group in groups.values() for t in group[:300]])
    mean, spread = rows.mean(axis=0), np.maximum(rows.std(axis=0), 1e-2)
    members = [_fit_one(groups, mean, spread, schedule, seed) for seed in range(schedule.members)]
    with torch.no_grad():
        outs = [member.weights().numpy().T / len(members) for member in members]
        return Network(
            names=names,
            mean=mean,
            hidden=np.hstack([member.hidden.weight.numpy().T for member in members])
            / spread[:, None],
            hidden_bias=np.hstack([member.hidden.bias.numpy() for member in members]),
            direct=np.sum([out[: len(mean)] for out in outs], axis=0) / spread[:, None],
            out=np.vstack([out[len(mean) :] for out in outs]),
            out_bias=np.mean([member.heads.bias.numpy() for member in members], axis=0),
        )


def _fit_one(
    groups: dict[str, list[Table]], mean: Array, spread: Array, schedule: Schedule, seed: int
) -> _Member:
    rng = np.random.default_rng(seed)
    torch.manual_seed(seed)
    member = _Member(len(mean), schedule)
    parameters = [
        {"params": [p for p in member.parameters() if p.ndim == ndim], "weight_decay": decay}
        for ndim, decay in ((2, schedule.decay), (1, 0))
    ]
    optimiser = torch.optim.AdamW(parameters)
    rates = torch.optim.lr_scheduler.OneCycleLR(optimiser, schedule.rate, schedule.steps)
    for _ in range(schedule.steps):
        loss = torch.zeros(())
        for source, (size, weight) in _MIX.items():
            if group := groups[source]:
                batch = [group[place] for place in rng.integers(len(group), size=size)]
                inputs = (np.concatenate([table.matrix for table in batch]) - mean) / spread
                loss = loss + weight * _loss(batch, member(torch.from_numpy(inputs)))
        optimiser.zero_grad()
        torch.autograd.backward(loss)
        optimiser.step()
        rates.step()
    return member


def listwise_loss(logits: torch.Tensor, shares: torch.Tensor, owners: torch.Tensor) -> torch.Tensor:
    """Cross-entropy between a softmax over each list and its shares. `owners` numbers the lists."""
    lists, logits = int(owners[-1]) + 1, logits.clamp(max=20)
    sums = torch.zeros(lists).index_add(0, owners, logits.exp())
    totals = torch.zeros(lists).index_add(0, owners, shares)
    return (shares / (totals[owners] + 0.5) * (sums[owners].log() - logits)).sum() / lists


def _loss(batch: list[Table], logits: torch.Tensor) -> torch.Tensor:
    labels = torch.from_numpy(np.concatenate([table.shares for table in batch]))
    judged, shares, source = ~labels.isnan(), labels.nan_to_num(0), batch[0].source
    owners = torch.from_numpy(np.repeat(np.arange(len(batch)), [len(t.shares) for t in batch]))
    heads = dict(zip(HEADS, logits.T, strict=True))
    pointwise = functional.binary_cross_entropy_with_logits

    def listwise(head: str, rows: torch.Tensor | slice = slice(None)) -> torch.Tensor:
        return _LISTWISE * listwise_loss(heads[head][rows], shares[rows], owners[rows])

    if source not in ("swords", "ranked", "edits"):  # what people did not think of may be good
        return pointwise(heads[source], (shares > 0).float()) + listwise(source)
    head = "edits" if source == "edits" else "judged"
    if not judged.any():
        return torch.zeros(())
    loss = pointwise(heads[head][judged], shares[judged])
    if source != "swords":
        return loss + listwise(head, judged)
    conceivable = pointwise(heads["conceivable"], (shares >= 0.1).float())
    return 0.5 * loss + conceivable + pointwise(heads["accepted"], shares) + listwise("accepted")


def _blend(tables: Sequence[Table], heads: Sequence[Array]) -> Array:
    """Each head's weight in each output: (heads, 2). One blend has to order every source well."""
    lists = {}
    for source in _STEERED_BY:
        if places := [i for i, table in enumerate(tables) if table.source == source]:
            shares = np.concatenate([tables[i].shares for i in places])
            rows = ~np.isnan(shares) | (source != "edits")
            owners = np.repeat(np.arange(len(places)), [len(tables[i].shares) for i in places])
            arrays = np.concatenate([heads[i] for i in places]), np.nan_to_num(shares), owners
            lists[source] = [torch.from_numpy(array[rows]) for array in arrays]
    sources = {table.source for table in tables}
    unfitted = torch.tensor([(head if head in _MIX else "swords") not in sources for head in HEADS])
    logs, lines = (
        torch.zeros(len(HEADS), requires_grad=True),
        torch.zeros(len(lists), 2, requires_grad=True),
    )
    optimiser = torch.optim.Adam([logs, lines], 0.1)
    for _ in range(150):
        weights, loss = logs.masked_fill(unfitted, -30).softmax(dim=0), torch.zeros(())
        for (source, (logits, labels, owner)), line in zip(lists.items(), lines, strict=True):
            blended = logits @ weights * line[0].exp() + line[1]
            pointwise = functional.binary_cross_entropy_with_logits(blended, labels)
            loss = loss + _STEERED_BY[source] * (pointwise + listwise_loss(blended, labels, owner))
        optimiser.zero_grad()
        torch.autograd.backward(loss)
        optimiser.step()
    blend = np.zeros((len(HEADS), 2), np.float32)
    blend[:, SUGGEST] = weights.detach().numpy()
    blend[:, RANK] = (
        [head == "judged" for head in HEADS] if "ranked" in sources else blend[:, SUGGEST]
    )
    return blend


def _calibration(tables: Sequence[Table], logits: Sequence[Array]) -> tuple[Array, Array]:
    """Platt scaling of each output to the share of SWORDS's judges who accepted a word.

    A language that has no such gold is scaled to the value of its labelled edits.
    """
    lines = np.zeros((2, 2), np.float32)
    for head, source in ((SUGGEST, "swords"), (RANK, "ranked")):
        source = source if any(table.source == source for table in tables) else "edits"
        places = [i for i, table in enumerate(tables) if table.source == source]
        shares = np.concatenate([tables[i].shares for i in places])
        judged = ~np.isnan(shares)
        inputs = np.concatenate([logits[i][:, head] for i in places])[judged]
        model = LogisticRegression(C=1e3).fit(
            np.tile(inputs, 2)[:, None],
            np.repeat([1, 0], len(inputs)),
            np.concatenate([shares[judged], 1 - shares[judged]]),
        )
        lines[:, head] = model.coef_[0, 0], model.intercept_[0]
    return lines[0], lines[1]
