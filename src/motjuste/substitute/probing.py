"""A probe for a word's features: its part of speech, gender, number, form and person."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from motjuste.languages.language import Evidence
from motjuste.maths.arrays import Array
from motjuste.storage import container

_KIND, _VERSION = "probe", 1


@dataclass(frozen=True)
class FeatureProbe:
    """One softmax for each name among `features`, such as "gender" in "gender=f"."""

    fitted_for: list[str]  # what its input depends on
    features: list[str]
    weights: Array  # (width, features)
    bias: Array  # (features,)

    @classmethod
    def load(cls, path: Path) -> "FeatureProbe":
        """Read a probe file."""
        return container.loaded_fields(cls, container.read(path, _KIND, _VERSION)[1])

    def save(self, path: Path) -> None:
        """Write it atomically."""
        container.write(path, _KIND, _VERSION, {}, container.stored_fields(self))

    def __call__(self, direction: Array) -> Evidence:
        """Each feature's log-probability, from the direction of f(x, c)."""
        logits = (direction @ self.weights + self.bias).astype(np.float64)
        names = np.array([feature.partition("=")[0] for feature in self.features])
        totals = np.log((names[:, None] == names) @ np.exp(logits))
        return dict(zip(self.features, (logits - totals).tolist(), strict=True))
