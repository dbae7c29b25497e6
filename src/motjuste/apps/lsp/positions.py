"""The protocol's positions, and offsets in code points.

pygls also ends lines at form feeds and the like, which editors do not, so this does its own.
"""

import re
from bisect import bisect_right

from lsprotocol.types import Position

_CODECS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}


class Positions:
    """Converts for one text, in the encoding agreed with the editor."""

    def __init__(self, text: str, encoding: str) -> None:
        self._text = text
        self._codec, self._unit = _CODECS[encoding]
        breaks = [match.span() for match in re.finditer(r"\r\n?|\n", text)]
        self._starts = [0, *(end for _, end in breaks)]
        self._ends = [*(start for start, _ in breaks), len(text)]

    def offset(self, position: Position) -> int:
        """A position past the end of its line, or of the text, means that end."""
        if position.line >= len(self._starts):
            return len(self._text)
        start, end = self._starts[position.line], self._ends[position.line]
        line = self._text[start : min(end, start + position.character)]
        return start + bisect_right(
            range(1, len(line) + 1), position.character, key=lambda n: self._units(line[:n])
        )

    def position(self, offset: int) -> Position:
        """The inverse of `offset`."""
        line = bisect_right(self._starts, offset) - 1
        return Position(line, self._units(self._text[self._starts[line] : offset]))

    def _units(self, text: str) -> int:
        return len(text.encode(self._codec, "surrogatepass")) // self._unit
