"""The ranker's evidence from single dimensions of the contextual vectors."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from motjuste.languages.protocol import Features
from motjuste.maths.arrays import Array


class Summary(NamedTuple):
    """Directions in the sentence: the target's, the references' mean, and each candidate's."""

    target: Array  # (width,)
    consensus: Array  # (width,)
    candidates: Array  # (candidates, width)

    def pairs(self) -> Array:
        """Each candidate, with how it agrees with the target and how it differs."""
        parts = self.candidates, self.candidates * self.target, abs(self.candidates - self.target)
        return np.concatenate(parts, axis=1, dtype=np.float32)


@dataclass(frozen=True)
class Metric:
    """A weight on each dimension's agreement with the target, a bias, and a layer over `pairs`."""

    centre: Array  # (width,)
    weights: Array  # (width,)
    bias: Array  # (width,)
    hidden: Array  # (3 * width, units)
    hidden_bias: Array  # (units,)
    out: Array  # (units,)

    def features(self, summary: Summary) -> Features:
        """Each candidate's similarity to the target, its merit, and how such pairs have fared."""
        own, query = summary.candidates - summary.consensus, summary.target - self.centre
        units = np.maximum(summary.pairs() @ self.hidden + self.hidden_bias, 0)
        return {
            "context: learned similarity": own @ (query * self.weights),
            "context: learned merit": own @ self.bias,
            "context: learned from like pairs": units @ self.out,
        }
