"""Variants of tokens with tags."""

from collections.abc import Callable, Iterable, Sequence, Sized
from itertools import accumulate
from typing import Any

from motjuste.errors import UsageError
from motjuste.substitute.results import TaggedVariant, Variant
from motjuste.substitute.style import overlaps
from motjuste.text.edits import Edit
from motjuste.text.spans import Span


def token_spans(tokens: Sequence[str]) -> list[Span]:
    """Where each token is once they are joined by spaces."""
    ends = accumulate(len(token) + 1 for token in tokens)
    return [(end - 1 - len(token), end - 1) for token, end in zip(tokens, ends, strict=True)]


def tagged_variants(
    tokens: list[str], tags: Sequence[Any], vary: Callable[[str, Iterable[Span]], list[Variant]]
) -> list[TaggedVariant]:
    """Variants that leave entities alone. As in Hugging Face's data sets, the tag 0 means "O"."""
    if isinstance(tags, str) or not isinstance(tags, Sized) or len(tags) != len(tokens):
        raise UsageError(f"There are {len(tokens)} tokens. Give a list with one tag for each.")
    pairs = zip(token_spans(tokens), tags, strict=True)
    entities = [span for span, tag in pairs if tag not in ("O", 0, "0") and span[0] < span[1]]
    tagged = []
    for variant in vary(" ".join(tokens), entities):
        new, origins = retokenised(tokens, variant.edits)
        tagged.append(TaggedVariant(variant.text, variant.edits, new, [tags[i] for i in origins]))
    return tagged


def retokenised(tokens: Sequence[str], edits: Sequence[Edit]) -> tuple[list[str], list[int]]:
    """The tokens after some edits of their joined text, and which old token each stands for."""
    spans = token_spans(tokens)
    new: list[str] = []
    origins: list[int] = []
    place = 0
    for edit in edits:
        while spans[place][1] <= edit.start:
            new.append(tokens[place])
            origins.append(place)
            place += 1
        first = place
        while place < len(spans) and overlaps(spans[place], [(edit.start, edit.end)]):
            place += 1
        left = tokens[first][: max(edit.start - spans[first][0], 0)]
        right = tokens[place - 1][edit.end - spans[place - 1][0] :]
        words = (left + edit.text + right).split()
        new += words
        origins += [min(first + step, place - 1) for step in range(len(words))]
    return [*new, *tokens[place:]], [*origins, *range(place, len(tokens))]
