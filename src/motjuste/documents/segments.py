"""A paragraph, heading, list item or cell as plain prose, with a map back to its source."""

import re
from array import array
from bisect import bisect_left, bisect_right
from dataclasses import dataclass

from motjuste.text.markup import not_prose
from motjuste.text.spans import Span

FREE, QUOTED, LOCKED = range(3)
THING = "X"  # code or a formula in a sentence reads as a name
_QUOTED = re.compile(
    r"\A[^“„«\"”»]*+[”»]"  # a quotation that began in an earlier paragraph
    r"|“[^”]*”?|«[^»]*»?|„[^“”]*[“”]?|(?<![^\s(\[—–:,-])\"(?=\S)[^\"]*\"?"
    r"|(?<![^\s(\[—–])(?:‘|'(?=\w))(?:[^'’]|['’](?=\w)|(?<=s)’(?=[^‘’]{1,600}’\W)){1,600}+['’]"
)


@dataclass(frozen=True)
class Segment:
    """Each character of `text` comes from the source between one of `starts` and one of `ends`.

    Markup lies between one character's end and the next one's start. `guards` has `FREE`,
    `QUOTED` or `LOCKED` for each. `kind` is "paragraph", "heading" or "comment".
    """

    text: str
    starts: "array[int]"
    ends: "array[int]"
    guards: bytes
    kind: str

    def source_span(self, start: int, end: int) -> Span:
        """Where a stretch of the text is in the source."""
        return self.starts[start], self.ends[end - 1]

    def text_span(self, start: int, end: int) -> Span:
        """The inverse: the characters that a stretch of the source has any part of."""
        first = bisect_right(self.ends, start)
        return first, max(bisect_left(self.starts, end), first)

    def guard(self, start: int, end: int) -> int:
        """The strictest in a stretch."""
        return max(self.guards[start:end], default=FREE)


class Builder:
    """Gathers segments from the pieces that a parser finds in a `source`."""

    def __init__(self, source: str) -> None:
        self._source = source
        self._clear()

    def prose(self, start: int, end: int, guard: int = FREE) -> None:
        """Characters that stand for themselves. A line's end, with its indent, is a space."""
        for piece in re.compile(r"[^\r\n]+|(\s+)").finditer(self._source, start, end):
            first, last = piece.span()
            if piece[1]:
                self.space(first, last)
            else:
                self._add(piece[0], range(first, last), range(first + 1, last + 1), guard)

    def space(self, start: int, end: int) -> None:
        """Whatever parts two words."""
        if self._pieces:
            self._add(" ", [start], [end], FREE)

    def widen(self, end: int) -> None:
        """Have the last character take in the source up to `end`."""
        if self._ends:
            self._ends[-1] = end

    def lock_last_word(self) -> None:
        """If it has a capital."""
        if word := re.search(r"[A-Z]\w*\s?\Z", "".join(self._pieces[-2:])[-40:]):
            self._guards[-len(word[0]) :] = bytes([LOCKED]) * len(word[0])

    def atom(self, start: int, end: int, text: str = THING) -> None:
        """What reads as `text`, and cannot change."""
        self._add(text, [start] * len(text), [end] * len(text), LOCKED)

    def finish(self, kind: str = "paragraph") -> list[Segment]:
        """What has been gathered since the last time, if it has any letter."""
        text, guards = "".join(self._pieces), self._guards
        stretches = [(match.span(), QUOTED) for match in _QUOTED.finditer(text)]
        for (start, end), guard in (*stretches, *((span, LOCKED) for span in not_prose(text))):
            guards[start:end] = bytes(max(old, guard) for old in guards[start:end])
        segment = Segment(text, self._starts, self._ends, bytes(guards), kind)
        self._clear()
        return [segment] if any(map(str.isalpha, text)) else []

    def _add(
        self, text: str, starts: range | list[int], ends: range | list[int], guard: int
    ) -> None:
        self._pieces.append(text)
        self._starts.extend(starts)
        self._ends.extend(ends)
        self._guards += bytes([guard]) * len(text)

    def _clear(self) -> None:
        self._pieces: list[str] = []
        self._starts, self._ends, self._guards = array("i"), array("i"), bytearray()


def comment(text: str, start: int) -> Segment:
    """A comment that is at an offset of the source."""
    return Segment(text, array("i", [start]), array("i", [start]), b"", "comment")
