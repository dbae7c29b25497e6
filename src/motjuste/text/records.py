"""Records from a user's file."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from motjuste.text.files import read_lines


@dataclass(frozen=True)
class Record:
    """One record's values, or why it has none."""

    line: int
    values: dict[str, Any]
    error: str | None = None


def read_records(path: Path) -> Iterator[Record]:
    """Stream JSON Lines. A line that is no object becomes a record with an `error`."""
    for number, line in enumerate(read_lines(path), 1):
        if not line.strip():
            continue
        try:
            values = json.loads(line)
        except (ValueError, RecursionError) as error:
            reason = getattr(error, "msg", "it is too large or too deep")
            yield Record(number, {}, f"This is not JSON ({reason}). Give one object a line.")
            continue
        if isinstance(values, dict):
            yield Record(number, values)
        else:
            yield Record(number, {}, 'This is no JSON object. Give one such as {"text": "..."}.')
