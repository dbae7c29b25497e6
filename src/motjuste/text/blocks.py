"""Where a paragraph, list item or cell ends, and where a broken word does."""

import re
from collections.abc import Iterator

from motjuste.text.spans import Span, Target

_BREAK = re.compile(
    r"(?:\r\n?+|\n)(?:[ \t]*+[\r\n]|[ \t]*+(?:[-*+•]|\d{1,3}[.)]|#{1,6})[ \t])|[\t|\f\u2029]"
)
WORD_BREAK = r"\u00ad|\\-|(?<=[a-zà-ÿ])-[ \t]*+\r?\n[ \t]*+(?=[a-zà-ÿ])"
"""A soft hyphen, as Unicode or LaTeX writes it, or a hyphen at a line's end."""
_BEFORE = re.compile(rf"(?:[^\W\d_]++(?:{WORD_BREAK}))+(?=[^\W\d_])")
_AFTER = re.compile(rf"(?<=[^\W\d_])(?:(?:{WORD_BREAK})[^\W\d_]++)+")
_LONGEST_WORD = 50


def block_around(target: Target, reach: int) -> Span:
    """The target's paragraph, list item or cell, as far as `reach` characters on each side."""
    text, first = target.text, max(target.start - reach, 0)
    start = max(
        (found.end() for found in _BREAK.finditer(text, first, target.start)), default=first
    )
    after = _BREAK.search(text, target.end, target.end + reach)
    return start, after.start() if after else min(target.end + reach, len(text))


def blocks(text: str, start: int, end: int) -> Iterator[Span]:
    """The paragraphs, list items and cells in a stretch."""
    for found in _BREAK.finditer(text, start, end):
        yield start, found.start()
        start = found.end()
    yield start, end


def whole_word(target: Target) -> Target:
    """The target, with the rest of a word that hyphenation has broken."""
    text, start, end = target.text, target.start, target.end
    for found in _BEFORE.finditer(text, max(start - _LONGEST_WORD, 0), start + 1):
        start = found.start() if found.end() == target.start else start
    after = _AFTER.match(text, end, end + _LONGEST_WORD)
    return Target(text, start, after.end() if after else end)
