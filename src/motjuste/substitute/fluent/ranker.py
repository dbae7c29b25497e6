"""What was learned for one index: a probe, a memory, a metric and two small networks."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from motjuste.maths.arrays import Array
from motjuste.storage import container
from motjuste.substitute.fluent.context import Metric
from motjuste.substitute.fluent.features import Features, as_matrix
from motjuste.substitute.fluent.memory import Memory
from motjuste.substitute.fluent.tagging import Probe

FORMAT_VERSION = 1
SUGGEST, RANK = 0, 1


@dataclass(frozen=True)
class Network:
    """One hidden layer, and two logits of acceptance: for `SUGGEST` and for `RANK`.

    They differ because a word that the pool finds is a priori less likely than one that a user,
    or a thesaurus, proposes. An ensemble is its members' hidden units side by side.
    """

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

    def chances(self, matrix: Array, head: int, doubt: Array | float = 0) -> Array:
        """Each candidate's probability of being accepted, with `doubt` off its log-odds."""
        logits = self.logits(matrix)[:, head].astype(float) - doubt
        chances: Array = 0.5 + 0.5 * np.tanh(logits / 2)
        return chances

    def explain(self, features: Features, head: int, doubts: Features) -> list[dict[str, float]]:
        """For each candidate and kind of evidence: its chance, less that with average evidence.

        A doubt is listed only where it applies.
        """
        matrix, doubt = as_matrix(features), sum(doubts.values())
        kinds = np.array([name.partition(":")[0] for name in features])
        without = {
            str(kind): self.chances(np.where(kinds == kind, self.mean, matrix), head, doubt)
            for kind in dict.fromkeys(kinds)
            if kind != "target"
        } | {name: self.chances(matrix, head, doubt - own) for name, own in doubts.items()}
        return [
            {
                name: float(chance - own[row])
                for name, own in without.items()
                if name not in doubts or doubts[name][row]
            }
            for row, chance in enumerate(self.chances(matrix, head, doubt))
        ]


@dataclass(frozen=True)
class Ranker:
    """`screen` orders the whole pool from `pool_features`; `judge` also has `context_features`."""

    probe: Probe
    memory: Memory
    metric: Metric
    screen: Network
    judge: Network
    fitted_for: list[str]  # the index's identity, and the `encoder_identity` that the probe reads

    def save(self, path: Path) -> None:
        """Write the ranker atomically."""
        arrays = container.stored_fields(self)
        container.write(path, "ranker", FORMAT_VERSION, {}, arrays, deflate=True)

    @classmethod
    def load(cls, path: Path) -> "Ranker":
        """Open a ranker file."""
        return container.loaded_fields(cls, container.read(path, "ranker", FORMAT_VERSION)[1])
