"""Tokens, spaced as they would be typed."""

import re
from collections.abc import Iterable

from motjuste.text.spans import Span

_JOINS_LEFT = re.compile(r"[.,;:!?)\]%]|''|n't|'\w*")
_JOINS_RIGHT = ("``", "(", "[", "$")


def detokenise(tokens: Iterable[str]) -> tuple[str, list[Span]]:
    """The text, and each token's place in it. A phrase's underscores become spaces."""
    text, spans, opened = "", [], True
    for token in tokens:
        text += "" if opened or _JOINS_LEFT.fullmatch(token) else " "
        opened = token in _JOINS_RIGHT
        typed = '"' if token in ("``", "''") else token.replace("_", " ")
        spans.append((len(text), len(text) + len(typed)))
        text += typed
    return text, spans
