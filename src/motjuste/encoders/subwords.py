"""From characters to subwords, and from subwords to a word's vector."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from motjuste.encoders.protocol import Encoding
from motjuste.errors import UsageError
from motjuste.maths.arrays import Array
from motjuste.text.spans import Span, Target

if TYPE_CHECKING:
    from tokenizers import Tokenizer

POOLINGS = ("mean", "first", "last")
_POOLED = {"mean": slice(None), "first": slice(1), "last": slice(-1, None)}


@dataclass(frozen=True)
class Subwords:
    """A tokenised text."""

    ids: Array  # (tokens,)
    offsets: Array  # (tokens, 2)


def tokenize(tokenizer: "Tokenizer", text: str) -> Subwords:
    """Tokenise with special tokens, which get empty spans."""
    encoded = tokenizer.encode(text)
    offsets = np.array(encoded.offsets, np.int64).reshape(-1, 2)
    offsets[np.array(encoded.special_tokens_mask, bool)] = 0
    return Subwords(np.array(encoded.ids, np.int64), offsets)


def mask_id_of(tokenizer: "Tokenizer") -> int | None:
    """The number of the mask token, if the model has one."""
    added = tokenizer.get_added_tokens_decoder()
    return next((n for n, token in added.items() if token.content in ("[MASK]", "<mask>")), None)


def tokenize_masked(tokenizer: "Tokenizer", target: Target, mask_id: int | None) -> Subwords:
    """Tokenise, with one mask token in place of the target's subwords."""
    if mask_id is None:
        raise UsageError("The model has no mask token. Choose a masked language model.")
    whole = tokenize(tokenizer, target.text)
    covered = covering(whole.offsets, target.span)
    if (
        len(covered) and covered[0] > 0
    ):  # BPE leaves the space before a rare word as a subword of its own
        start, end = whole.offsets[covered[0] - 1]
        covered = (
            np.append(covered[0] - 1, covered)
            if end and not target.text[start:end].strip()
            else covered
        )
    whole.ids[covered[:1]], whole.offsets[covered[:1]] = mask_id, target.span
    return Subwords(
        np.delete(whole.ids, covered[1:]), np.delete(whole.offsets, covered[1:], axis=0)
    )


def prepare(tokenizer: "Tokenizer") -> "Tokenizer":
    """Make a tokenizer keep every character, add nothing, and read `[MASK]` in a text as text."""
    tokenizer.no_padding()
    tokenizer.no_truncation()
    tokenizer.encode_special_tokens = True
    return tokenizer


def covering(offsets: Array, span: Span) -> Array:
    """Positions of the subwords that share a character with `span`.

    Overlap, not containment: SentencePiece and some BPE offsets take in the space before a word.
    """
    starts, ends = offsets.T
    return np.flatnonzero((starts < span[1]) & (ends > span[0]) & (ends > starts))


def word_vector(encoding: Encoding, span: Span, pooling: str = "mean") -> Array:
    """f^l(x, c) at each layer: the mean of the word's subwords, or its first or last one.

    Returns (layers, width): zero for characters that the tokenizer drops.
    """
    states = encoding.states[covering(encoding.offsets, span)[_POOLED[pooling]]]
    vector: Array = states.sum(axis=0) / np.float32(max(len(states), 1))
    return vector


def check_length(tokens: int, limit: int) -> None:
    """Refuse a text that the model has no positions for."""
    if tokens > limit:
        raise UsageError(f"A text has {tokens} subwords, and the model takes {limit}. Shorten it.")


def equal_length_batches(lengths: Sequence[int], budget: int) -> Iterator[list[int]]:
    """Group positions by length, about `budget` tokens a group.

    Without padding, a text's vectors cannot depend on its neighbours.
    """
    groups: defaultdict[int, list[int]] = defaultdict(list)
    for position, length in enumerate(lengths):
        groups[length].append(position)
    for length, members in groups.items():
        size = max(1, budget // max(length, 1))
        for first in range(0, len(members), size):
            yield members[first : first + size]
