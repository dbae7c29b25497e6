"""CSV and TSV, as spreadsheets and people write them."""

import csv
import io
import re
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from pathlib import Path
from typing import Any, NamedTuple

from motjuste.errors import MotjusteError
from motjuste.text.spans import MAX_TEXT

_DELIMITERS = ",;\t|"
_HEADER_WITHIN = 30
_ROWS_CHECKED = 8
_LINES_AFTER_A_STRAY_QUOTE = 12
_NAME = re.compile(r"(?:[^\s:]+(?: [^\s:]+){0,4}(?<![.!]))?")
_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]|[\t\r]")
_HARMLESS = re.compile(r"\s*(?:[-+=]+|[+-]?(?:\d[\d.,]*|[.,]\d+)(?:[eE][+-]?\d+)?%?|-inf)\s*")

_Lines = Iterator[tuple[int, str]]
_Row = tuple[int, dict[str, str], str | None]


class Header(NamedTuple):
    """A line that may be a header. Of several, the greatest is.

    `regular` says that most rows under it have as many cells, and `named` that its own read as
    names.
    """

    regular: bool
    named: bool
    cells: int
    height: int  # its place, negated
    delimiter: str


def find_header(lines: Sequence[str], column: str) -> Header | None:
    """The line that has `column` as a cell and is most like a header: a title may have it too."""
    wanted, found = column.strip().casefold(), []
    for place, line in enumerate(lines):
        for mark in _DELIMITERS if len(line) < 50_000 else ():
            cells = _loose_cells(line, mark)
            if wanted in map(str.casefold, cells) and (mark in line or mark == ","):
                below = (row for _, row, _ in _split(iter(enumerate(lines[place + 1 :])), mark))
                rows = list(islice(filter(any, below), _ROWS_CHECKED))
                fitting = sum(len(row) >= len(cells) and not any(row[len(cells) :]) for row in rows)
                regular = len(cells) == 1 or 2 * fitting >= max(len(rows), 1)
                named = all(map(_NAME.fullmatch, cells))
                found.append(Header(regular, named, sum(map(bool, cells)), -place, mark))
    return max(found, default=None)


def _loose_cells(line: str, delimiter: str) -> list[str]:
    return [cell.strip().strip('"').strip() for cell in line.split(delimiter)]


def read_rows(path: Path, lines: _Lines, column: str, tabs: bool) -> Iterator[_Row]:
    """Each row's line, its cells by name, and its fault. What is above the header is skipped."""
    waiting = list(islice(lines, _HEADER_WITHIN))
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
    place, delimiter = -found.height, found.delimiter
    alone = delimiter not in head[place]
    delimiter = "\t" if alone and tabs else delimiter
    # A space after each delimiter of the header was typed for looks, and is in every row.
    rows = _split(chain(waiting[place:], lines), delimiter, f"{delimiter} " in head[place], alone)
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
    lines: _Lines, delimiter: str, spaced: bool = False, alone: bool = False
) -> Iterator[tuple[int, list[str], str | None]]:
    """Rows of cells. A stray quote spoils its own line, and not those after it."""
    csv.field_size_limit(max(csv.field_size_limit(), MAX_TEXT + 1))
    waiting: deque[tuple[int, str]] = deque()
    taken: list[tuple[int, str]] = []
    width = 0

    def feed() -> Iterator[str]:
        while entry := waiting.popleft() if waiting else next(lines, None):
            taken.append(entry)
            yield entry[1]

    while True:
        taken.clear()
        # Lines that a stray quote took are read again, but not each of them to the file's end.
        source = islice(feed(), _LINES_AFTER_A_STRAY_QUOTE if len(waiting) > 100 else None)
        try:
            reader = csv.reader(source, delimiter=delimiter, strict=True, skipinitialspace=spaced)
            cells = next(reader)
            if len(taken) > 1 and width > 1 and _are_rows(taken, cells, delimiter, width):
                raise csv.Error("one is closed only in a later row")
        except StopIteration:
            return
        except csv.Error as error:
            waiting.extendleft(reversed(taken[1:]))
            raw = taken[0][1].rstrip("\r\n")
            # In plain TSV, and in a file of one column, a quote is often just text.
            fault = f'Its quotes do not pair up ({error}). Double each " inside a quoted cell.'
            harmless = alone or delimiter == "\t"
            yield taken[0][0], [raw] if alone else raw.split(delimiter), None if harmless else fault
        else:
            width = width or (1 if alone else len(cells))
            yield taken[0][0], [delimiter.join(cells)] if alone else cells, None


def _are_rows(lines: list[tuple[int, str]], cells: list[str], delimiter: str, width: int) -> bool:
    """Whether lines that quotes would join into one row of `cells` are rows of their own."""
    tabs = (line.count("\t") for _, line in lines if line.strip())
    return any(cells[width:]) or (delimiter == "\t" and all(n >= width - 1 for n in tabs))


def format_row(cells: Iterable[Any], delimiter: str) -> str:
    """One row. Text that a spreadsheet would run as a formula gets an apostrophe before it."""
    safe = [
        f"'{cell}"
        if isinstance(cell, str) and _FORMULA.match(cell) and not _HARMLESS.fullmatch(cell)
        else cell
        for cell in cells
    ]
    row = io.StringIO()
    csv.writer(row, delimiter=delimiter).writerow(safe)
    return row.getvalue().removesuffix("\r\n") + "\n"
