"""What the rest of the package needs from a model."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol, runtime_checkable

from motjuste.maths.arrays import Array
from motjuste.text.spans import Span, Target


@dataclass(frozen=True)
class EncoderInfo:
    """Facts about a model.

    `fingerprint` is any string that changes when the weights do. `parts` is 2 when each vector
    is an encoder's followed by a decoder's, whose scores are to be averaged.
    """

    name: str
    fingerprint: str
    depth: int
    width: int
    max_tokens: int = 512
    parts: int = 1


@dataclass(frozen=True)
class Encoding:
    """One text's subwords: where each lies in the text, and its vectors."""

    offsets: Array  # (tokens, 2) code points; a special token has an empty span
    states: Array  # (tokens, layers, width)


class Encoder(Protocol):
    """A model that gives each subword a vector at each layer. Layer 0 is the embeddings."""

    @property
    def info(self) -> EncoderInfo:
        """Facts about the model."""

    def count_tokens(self, texts: Sequence[str]) -> list[int]:
        """Each text's length in subwords, special tokens included."""

    def encode(self, texts: Sequence[str], layers: Sequence[int]) -> list[Encoding]:
        """Encode texts of at most `info.max_tokens`, each as if it were alone."""


class FrozenContext(Protocol):
    """A text that was encoded once, and whose keys and values are kept."""

    @property
    def encoding(self) -> Encoding:
        """The text's own vectors."""

    def swap(self, span: Span, words: Sequence[str]) -> Array:
        """Each word's vectors in place of `span`: (words, layers, width)."""


@runtime_checkable
class FreezingEncoder(Encoder, Protocol):
    """An encoder that can try words in a text without encoding the text again."""

    def freeze(self, text: str, layers: Sequence[int]) -> FrozenContext:
        """Encode `text`, and keep what `swap` needs."""


@runtime_checkable
class MaskingEncoder(Encoder, Protocol):
    """An encoder that can put its mask token in a word's place, if `mask_id` is not None."""

    @property
    def mask_id(self) -> int | None:
        """The mask token's number."""

    def encode_masked(self, targets: Sequence[Target], layers: Sequence[int]) -> list[Encoding]:
        """Encode each target's text with one mask token, at the target's span, for its subwords."""
