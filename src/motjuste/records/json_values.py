"""JSON Lines, and JSON that spans lines, as a stream."""

import json
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from motjuste.errors import MotjusteError

_PIECE = 1 << 16
# Python and pandas write these, though JSON has no such numbers. They pass the parser as strings.
_NOT_FINITE = re.compile(r'"(?:[^"\\]|\\.)*+"?|(NaN|-?Infinity)')
_MARK = "\0number "


def read_line(number: int, line: str) -> tuple[int, Any, str | None]:
    """A line's number, its value and its fault."""
    try:
        return number, json.loads(line.rstrip().removesuffix(",")), None
    except (ValueError, RecursionError) as error:
        reason = getattr(error, "msg", "it is too large or too deep")
        return number, {}, f"This is not JSON ({reason}). Give one object a line."


def read_values(path: Path, lines: Iterable[tuple[int, str]]) -> Iterator[tuple[int, Any, None]]:
    """The values of an array, or objects one after another, each with its first line."""
    from ijson import ObjectBuilder

    builder, start, depth, in_array = ObjectBuilder(), 0, 0, False
    for number, event, value in _events(path, lines):
        if not depth:
            if event == ("end_array" if in_array else "start_array"):
                in_array = not in_array
                continue
            builder, start = ObjectBuilder(), number
        is_marked = event == "string" and value.startswith(_MARK)
        builder.event(event, float(value.removeprefix(_MARK)) if is_marked else value)
        depth += event.startswith("start_") - event.startswith("end_")
        if not depth:
            yield start, builder.value, None


def _events(path: Path, lines: Iterable[tuple[int, str]]) -> Iterator[tuple[int, str, Any]]:
    import ijson

    events, number, line = ijson.sendable_list(), 0, ""
    # The C parser would turn half of a surrogate pair into "?", and refuse a long integer.
    parser = ijson.get_backend("python").basic_parse_coro(
        events, multiple_values=True, use_float=True
    )
    try:
        for number, line in lines:
            data = _NOT_FINITE.sub(lambda m: json.dumps(_MARK + m[1]) if m[1] else m[0], line)
            for first in range(0, len(data), _PIECE):
                parser.send(data[first : first + _PIECE].encode())
                yield from ((number, event, value) for event, value in events)
                events.clear()
        line = ""
        parser.close()
    except (ijson.JSONError, ValueError) as error:
        yield from ((number, event, value) for event, value in events)
        if line.strip() != "]" or "']'" not in str(error):  # or only a comma before the last ]
            reason = re.sub(r" at \d+$", "", str(error)) if line else "it lacks its last ] or }"
            raise MotjusteError(f"{path}, line {number}: not JSON ({reason}). Mend it.") from None
