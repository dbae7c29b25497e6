"""CSV and TSV, as spreadsheets and people write them."""

import csv
import io
import re
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import Any

from motjuste.errors import MotjusteError
from motjuste.text.spans import MAX_TEXT

_DELIMITERS = ",;\t|"
_HEADER_WITHIN = 30
_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]|[\t\r]")
_NUMBER = re.compile(r"[+-]?\d+([.,]\d+)?")
_Lines = Iterator[tuple[int, str]]
_Row = tuple[int, dict[str, str], str | None]


def find_header(lines: Sequence[str], column: str) -> tuple[int, str] | None:
    """The first line that has `column` as a cell, and the delimiter that gives it most cells."""
    wanted = column.strip().casefold()
    for place, line in enumerate(lines):
        splits = (
            {mark: _loose_cells(line, mark) for mark in _DELIMITERS} if len(line) < 50_000 else {}
        )
        fitting = [mark for mark, cells in splits.items() if wanted in map(str.casefold, cells)]
        if fitting:
            return place, max(fitting, key=lambda mark: len(splits[mark]))
    return None


def _loose_cells(line: str, delimiter: str) -> list[str]:
    return [cell.strip().strip('"').strip() for cell in line.split(delimiter)]


def read_rows(path: Path, lines: _Lines, column: str, tabs: bool) -> Iterator[_Row]:
    """Each row's line, its cells by name, and its fault. What is above the header is skipped."""
    waiting = deque(islice(lines, _HEADER_WITHIN))
    head = [line for _, line in waiting]
    if not "".join(head).strip():
        return
    found = find_header(head, column)
    if found is None:
        first = next(line for line in head if line.strip()).strip()[:80]
        raise MotjusteError(
            f"{path} has no column called {column!r} in its first {_HEADER_WITHIN} lines, which "
            f"start: {first}. Add a header, or name the column with --column."
        )
    place, delimiter = found
    for _ in range(place):
        waiting.popleft()
    alone = delimiter not in head[place]
    delimiter = "\t" if alone and tabs else delimiter
    # A space after each delimiter of the header was typed for looks, and is in every row.
    rows = _split(waiting, lines, delimiter, spaced=f"{delimiter} " in head[place], alone=alone)
    line, header, _ = next(rows)
    names = _names(path, line, header, column)
    for line, cells, error in rows:
        if not "".join(cells).strip() or cells == header:
            continue
        if "".join(cells[len(names) :]).strip():
            error = (
                f"The row has {len(cells)} cells, and the header {len(names)}. "
                f"Put double quotes around a text that has {delimiter!r} in it."
            )
        padded = zip(names, [*cells, *[""] * len(names)], strict=False)
        yield (
            line,
            {
                name or f"column {i}": cell
                for i, (name, cell) in enumerate(padded, 1)
                if name or cell
            },
            error,
        )


def _names(path: Path, line: int, header: list[str], column: str) -> list[str]:
    names = [cell.strip() for cell in header]
    wanted = [name for name in names if name.casefold() == column.casefold()]
    if len(wanted) > 1 and wanted.count(column) != 1:
        raise MotjusteError(f"{path}, line {line}: two columns are called {column!r}. Rename one.")
    return [
        f"{name} {i}" if name and name in names[: i - 1] else name
        for i, name in enumerate(names, 1)
    ]


def _split(
    waiting: deque[tuple[int, str]], lines: _Lines, delimiter: str, spaced: bool, alone: bool
) -> Iterator[tuple[int, list[str], str | None]]:
    """Rows of cells. A stray quote spoils its own line, and not those after it."""
    csv.field_size_limit(max(csv.field_size_limit(), MAX_TEXT + 1))
    taken: list[tuple[int, str]] = []

    def feed() -> Iterator[str]:
        while entry := waiting.popleft() if waiting else next(lines, None):
            taken.append(entry)
            yield entry[1]

    while True:
        taken.clear()
        try:
            cells = next(
                csv.reader(feed(), delimiter=delimiter, strict=True, skipinitialspace=spaced)
            )
        except StopIteration:
            return
        except csv.Error as error:
            waiting.extendleft(reversed(taken[1:]))
            raw = taken[0][1].rstrip("\n")
            # In plain TSV, and in a file of one column, a quote is often just text.
            fault = f'Its quotes do not pair up ({error}). Double each " inside a quoted cell.'
            harmless = alone or delimiter == "\t"
            yield taken[0][0], [raw] if alone else raw.split(delimiter), None if harmless else fault
        else:
            yield taken[0][0], [delimiter.join(cells)] if alone else cells, None


def format_row(cells: Iterable[Any], delimiter: str) -> str:
    """One row. Text that a spreadsheet would run as a formula gets an apostrophe before it."""
    safe = [
        f"'{cell}"
        if isinstance(cell, str) and _FORMULA.match(cell) and not _NUMBER.fullmatch(cell)
        else cell
        for cell in cells
    ]
    row = io.StringIO()
    csv.writer(row, delimiter=delimiter).writerow(safe)
    return row.getvalue().removesuffix("\r\n") + "\n"
