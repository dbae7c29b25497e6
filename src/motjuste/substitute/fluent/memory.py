"""What people accepted for each lemma in the ranker's training data."""

from dataclasses import dataclass

import numpy as np

from motjuste.maths.arrays import Array
from motjuste.maths.ragged import Ragged


@dataclass(frozen=True)
class Memory:
    """Sums over the training targets. Each last axis is (SWORDS, CoInCo)."""

    substitutes: Ragged  # a target's entry: the entries accepted for it
    support: Array  # beside `substitutes.items`: the summed share of people who accepted it
    targets: Array  # (entries, 2) how often each was the target
    accepted: Array  # (entries, 2) its summed share as anything's substitute

    def forward(self, target: int, entries: Array) -> Array:
        """The mean support for each of `entries` as a substitute of `target`: (entries, 2)."""
        _, places = self.substitutes.places(np.array([target]))
        matches = entries[:, None] == self.substitutes.items[places]
        support = matches @ self.support[places].astype(np.float32)
        result: Array = support / (self.targets[target] + 0.5)
        return result

    def backward(self, entries: Array, weights: Array) -> Array:
        """For each of `entries` as a target, its substitutes' support times their `weights`."""
        owners, places = self.substitutes.places(entries)
        support = self.support[places].sum(axis=1) * weights[self.substitutes.items[places]]
        totals: Array = np.bincount(owners, support, len(entries))
        return np.asarray(totals / (self.targets[entries].sum(axis=1) + 0.5))
