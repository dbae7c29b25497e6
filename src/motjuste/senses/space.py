"""The space in which uses are compared, and the thresholds in it."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from motjuste.encoders.loading import choose_layers
from motjuste.encoders.protocol import Encoder, EncoderInfo
from motjuste.encoders.reading import word_vectors
from motjuste.maths.arrays import Array, cosine, direction, unit
from motjuste.storage import container
from motjuste.storage.files import SHIPPED
from motjuste.text.files import read_lines
from motjuste.text.spans import Target, find_target

_KIND, _VERSION = "senses", 1
_SAME_WORD, _OTHER_WORD, _GROUPING = range(3)


@dataclass(frozen=True)
class SenseSpace:
    """A linear map that keeps what tells one word's senses apart, and mutes the word itself.

    Its input is a word's unit vector at each layer from 0.
    """

    fitted_for: list[str]  # the encoder's fingerprint
    weights: Array  # (layers,)
    mean: Array  # (width,)
    scales: Array  # (width,)
    down: Array  # (width, rank)
    up: Array  # (rank, width)
    thresholds: Array  # for one word, for two words, and for joining groups of uses

    @classmethod
    def load(cls, path: Path) -> "SenseSpace":
        """Read a file."""
        return container.loaded_fields(cls, container.read(path, _KIND, _VERSION)[1])

    def save(self, path: Path) -> None:
        """Write it atomically."""
        container.write(path, _KIND, _VERSION, {}, container.stored_fields(self))

    def project(self, units: Array) -> Array:
        """Unit vectors in this space, from (..., layers, width)."""
        mixed = self.weights @ units - self.mean
        return unit(mixed * self.scales + mixed @ self.down @ self.up)

    def threshold(self, same_word: bool) -> float:
        """The cosine from which two uses are in one sense. Synonyms lie further apart."""
        return float(self.thresholds[_SAME_WORD if same_word else _OTHER_WORD])

    @property
    def grouping_threshold(self) -> float:
        """The mean cosine down to which two groups of a word's uses are joined."""
        return float(self.thresholds[_GROUPING])


def plain_weights(info: EncoderInfo) -> Array:
    """Weights that sum the layers Z. Two different words are compared so, as they are."""
    return np.isin(np.arange(info.depth + 1), choose_layers(info)).astype(np.float32)


def unit_layers(encoder: Encoder, targets: Sequence[Target]) -> Array:
    """A space's input: (targets, layers from 0, width)."""
    info = encoder.info
    return direction(word_vectors(encoder, targets, range(info.depth + 1)), info.parts)


def midway(same: Array, other: Array) -> float:
    """A threshold between the medians of two kinds of pair. It is steadier than the best one."""
    return float(np.median(same) + np.median(other)) / 2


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
    """The space that ships for an encoder, or else a rough one, made now."""
    for space in map(SenseSpace.load, sorted(SHIPPED.glob("*.senses"))):
        if encoder.info.fingerprint in space.fitted_for:
            return space
    return rough_space(encoder, lang)


def rough_space(encoder: Encoder, lang: str) -> SenseSpace:
    """Plain cosines, with thresholds from a few model-written sentences.

    Each line of their file has a word twice in one sense, a synonym, and the word in another sense.
    """
    path = SHIPPED / f"{lang}.pairs.tsv"
    lines = read_lines(path if path.exists() else SHIPPED / "en.pairs.tsv")
    targets = [find_target(text) for line in lines for text in line.strip().split("\t")]
    weights, width = plain_weights(encoder.info), encoder.info.width
    first, second, synonym, other = (
        unit(weights @ unit_layers(encoder, targets)).reshape(-1, 4, width).swapaxes(0, 1)
    )
    one_word = midway(cosine(first, second), cosine(first, other))
    two_words = midway(cosine(first, synonym), cosine(other, synonym))
    zero, nothing = np.zeros(width, np.float32), np.zeros((width, 0), np.float32)
    thresholds = np.array([one_word, two_words, one_word])
    return SenseSpace([], weights, zero, zero + 1, nothing, nothing.T, thresholds)
