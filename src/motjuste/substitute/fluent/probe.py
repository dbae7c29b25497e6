"""A probe for a word's traits: its part of speech, gender, number, form and person."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np

from motjuste.languages.protocol import Traits
from motjuste.maths.arrays import Array
from motjuste.storage import container

_KIND, _VERSION = "probe", 1


@dataclass(frozen=True)
class Probe:
    """One softmax for each name among `features`, such as "gender" in "gender=f"."""

    fitted_for: list[str]  # the `encoder_identity` that it reads
    features: list[str]
    weights: Array  # (width, features)
    bias: Array  # (features,)

    @classmethod
    def load(cls, path: Path) -> "Probe":
        """Read a probe file."""
        return container.loaded_fields(cls, container.read(path, _KIND, _VERSION)[1])

    def save(self, path: Path) -> None:
        """Write it atomically."""
        container.write(path, _KIND, _VERSION, {}, container.stored_fields(self))

    def __call__(self, directions: Array) -> Array:
        """Each trait's log-probability, from directions of f(x, c): (..., traits)."""
        logits = (directions @ self.weights + self.bias).astype(np.float64)
        return np.asarray(logits - np.log(np.exp(logits) @ self._rivals))

    def traits(self, direction: Array) -> Traits:
        """The same for one direction, by name."""
        return dict(zip(self.features, self(direction).tolist(), strict=True))

    @cached_property
    def _rivals(self) -> Array:
        names = np.array([feature.partition("=")[0] for feature in self.features])
        return np.asarray(names[:, None] == names)
