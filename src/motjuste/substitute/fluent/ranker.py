"""What was learned for one index: a memory, a metric and four small networks."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from motjuste.errors import MotjusteError
from motjuste.languages.protocol import Features
from motjuste.maths.arrays import Array, sigmoid
from motjuste.storage import container
from motjuste.substitute.fluent.memory import Memory
from motjuste.substitute.fluent.metric import Metric

FORMAT_VERSION = 3
SUGGEST, RANK = 0, 1
_REFIT = "Install motjuste again, or fit it again as docs/training.md says."


def as_matrix(features: Features, names: Sequence[str]) -> Array:
    """(candidates, names)"""
    if missing := [name for name in names if name not in features]:
        raise MotjusteError(f"The ranker was fitted on {missing[0]!r}, which is gone. {_REFIT}")
    return np.array([features[name] for name in names], np.float32).T


@dataclass(frozen=True)
class Network:
    """One hidden layer, and two logits of acceptance: for `SUGGEST` and for `RANK`.

    They differ because a word that the pool finds is a priori less likely than one that a user,
    or a thesaurus, proposes. An ensemble is its members' hidden units side by side.
    """

    names: list[str]  # of the features
    mean: Array  # (features,)
    hidden: Array  # (features, units)
    hidden_bias: Array  # (units,)
    direct: Array  # (features, 2)
    out: Array  # (units, 2)
    out_bias: Array  # (2,)

    def logits(self, matrix: Array) -> Array:
        """(candidates, 2), from features (candidates, features)."""
        centred = matrix - self.mean
        units = np.maximum(centred @ self.hidden + self.hidden_bias, 0)
        logits: Array = centred @ self.direct + units @ self.out + self.out_bias
        return logits

    def chances(self, matrix: Array, head: int) -> Array:
        """Each candidate's probability of being accepted."""
        return sigmoid(self.logits(matrix)[:, head])

    def explain(self, matrix: Array, head: int) -> list[dict[str, float]]:
        """For each candidate and kind of evidence: its chance, less that with average evidence."""
        kinds = np.array([name.partition(":")[0] for name in self.names])
        without = {
            str(kind): self.chances(np.where(kinds == kind, self.mean, matrix), head)
            for kind in dict.fromkeys(kinds)
            if kind != "target"
        }
        return [
            {name: float(chance - lesser[row]) for name, lesser in without.items()}
            for row, chance in enumerate(self.chances(matrix, head))
        ]


@dataclass(frozen=True)
class Ranker:
    """`screen` orders the whole pool from `pool_features`; `judge` also has `context_features`.

    `final` also has those of the fluency model. `quick` is for `--fast`.
    """

    memory: Memory
    metric: Metric
    screen: Network
    judge: Network
    final: Network
    quick: Network
    fitted_for: list[str]  # the index's identity, and the fluency model if `final` has one

    def save(self, path: Path) -> None:
        """Write the ranker atomically."""
        arrays = container.stored_fields(self)
        container.write(path, "ranker", FORMAT_VERSION, {}, arrays, deflate=True)

    @classmethod
    def load(cls, path: Path) -> "Ranker":
        """Open a ranker file, and check that each network names all of its features."""
        header, arrays = container.read(path, "ranker", FORMAT_VERSION)
        if header["version"] < FORMAT_VERSION:
            raise MotjusteError(f"{path} was fitted by an earlier version. {_REFIT}")
        ranker = container.loaded_fields(cls, arrays)
        for network in (ranker.screen, ranker.judge, ranker.final, ranker.quick):
            if len(set(network.names)) != len(network.hidden):
                counts = f"{len(set(network.names))} features, and weighs {len(network.hidden)}"
                raise MotjusteError(f"{path} names {counts}. {_REFIT}")
        return ranker
