"""The space in which uses are compared, and the thresholds in it."""

from dataclasses import dataclass
from itertools import combinations
from pathlib import Path

import numpy as np

from motjuste import container
from motjuste.arrays import Array, direction, unit
from motjuste.encoders.loading import choose_layers
from motjuste.encoders.protocol import Encoder
from motjuste.senses.vectors import word_vectors
from motjuste.storage import SHIPPED
from motjuste.text.files import read_lines
from motjuste.text.spans import find_target

_KIND, _VERSION = "senses", 1
_SAME_WORD, _OTHER_WORD, _GROUPING = range(3)


@dataclass(frozen=True)
class SenseSpace:
    """A linear map from a word's mean unit vector over some layers. An empty `basis` is none."""

    fitted_for: list[str]  # the encoder's fingerprint
    layers: Array
    mean: Array  # (width,)
    basis: Array  # (width, dim)
    thresholds: Array  # for one word, for two words, and for joining groups of uses

    @classmethod
    def load(cls, path: Path) -> "SenseSpace":
        """Read a file."""
        return container.loaded_fields(cls, container.read(path, _KIND, _VERSION)[1])

    def save(self, path: Path) -> None:
        """Write it atomically."""
        container.write(path, _KIND, _VERSION, {}, container.stored_fields(self))

    def project(self, pooled: Array) -> Array:
        """Unit vectors in this space, from those of `pooled_layers`."""
        centred = pooled - self.mean
        return unit(centred @ self.basis.astype(np.float32) if self.basis.size else centred)

    def threshold(self, same_word: bool) -> float:
        """The cosine from which two uses are in one sense. Synonyms lie further apart."""
        return float(self.thresholds[_SAME_WORD if same_word else _OTHER_WORD])

    @property
    def grouping_threshold(self) -> float:
        """The mean cosine down to which two groups of a word's uses are joined."""
        return float(self.thresholds[_GROUPING])


def pooled_layers(vectors: Array, parts: int) -> Array:
    """The mean of each word's unit vectors (..., layers, width)."""
    return np.asarray(direction(vectors, parts).mean(axis=-2))


def best_threshold(similarities: Array, same: Array) -> float:
    """The threshold that gets most pairs right; of several, the middle one."""
    order = np.argsort(similarities)
    ranked, labels = similarities[order].astype(np.float64), same[order]
    right = np.append(0, np.cumsum(np.where(labels, -1, 1)))
    edges = np.concatenate([[ranked[0] - 1e-3], ranked, [ranked[-1] + 1e-3]])
    cuts = np.flatnonzero(np.diff(edges) > 0)
    best = cuts[right[cuts] == right[cuts].max()]
    middle = best[len(best) // 2]
    return float(edges[middle : middle + 2].mean())


def space_for(encoder: Encoder, lang: str) -> SenseSpace:
    """The space that ships for a language and its encoder, or else a rough one, made now."""
    path = SHIPPED / f"{lang}.senses"
    if path.exists() and encoder.info.fingerprint in (space := SenseSpace.load(path)).fitted_for:
        return space
    return rough_space(encoder, lang)


def rough_space(encoder: Encoder, lang: str) -> SenseSpace:
    """Plain cosines, with thresholds from a few model-written sentences.

    Each line of their file has a word twice in one sense, a synonym, and the word in another sense.
    """
    path = SHIPPED / f"{lang}.pairs.tsv"
    lines = read_lines(path if path.exists() else SHIPPED / "en.pairs.tsv")
    targets = [find_target(text) for line in lines for text in line.strip().split("\t")]
    layers = choose_layers(encoder.info)
    units = unit(pooled_layers(word_vectors(encoder, targets, layers), encoder.info.parts))
    uses = units.reshape(-1, 4, units.shape[-1])
    cosines = {(a, b): (uses[:, a] * uses[:, b]).sum(axis=1) for a, b in combinations(range(4), 2)}

    def between(same: tuple[int, int], other: tuple[int, int]) -> float:
        return float(np.median(cosines[same]) + np.median(cosines[other])) / 2

    one_word, two_words = between((0, 1), (0, 3)), between((0, 2), (2, 3))
    thresholds = np.array([one_word, two_words, one_word])
    nothing = np.zeros(encoder.info.width, np.float32)
    return SenseSpace([], np.array(layers), nothing, np.zeros((0, 0)), thresholds)
