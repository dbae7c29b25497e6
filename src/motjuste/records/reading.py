"""Records from a user's file: plain text, JSON Lines, a JSON array, CSV, TSV, CoNLL or Parquet."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, islice, starmap
from pathlib import Path
from typing import Any

from motjuste.records import conll, json_values, tables
from motjuste.text.files import COMPRESSED, raw_lines

FORMATS = ("text", "jsonl", "json", "csv", "tsv", "conll", "parquet")
_SUFFIXES = {".txt": "text", ".ndjson": "jsonl", ".tab": "tsv"}
_SUFFIXES |= dict.fromkeys((".iob", ".iob2", ".bio", ".conllu", ".conllx"), "conll")
_KNOWN_KEYS = ("word", "nth", "start", "end", "candidates", "protect", "tokens", "ner_tags")
_SNIFFED_LINES = 20


@dataclass(frozen=True)
class Record:
    """One record's values, or why it cannot be used."""

    line: int
    values: dict[str, Any]
    error: str | None = None


def format_by_name(path: Path) -> str | None:
    """The format that a file's name promises, if any."""
    suffix = Path(re.sub(f"{COMPRESSED}$", "", path.name.lower())).suffix
    return _SUFFIXES.get(suffix, suffix[1:] if suffix[1:] in FORMATS else None)


def read_records(
    path: Path, column: str = "text", form: str | None = None, encoding: str | None = None
) -> tuple[str, Iterator[Record]]:
    """A file's format, and its records as a stream. A plain line is a record with `column`."""
    if (form or format_by_name(path)) == "parquet":
        from motjuste.records.parquet import read_rows

        return "parquet", (_record(*row, column) for row in read_rows(path))
    lines = raw_lines(path, encoding=encoding)
    head: list[str] = []
    if form not in ("text", "csv", "tsv", "conll"):
        form = _sniff(lines, head, column, form or format_by_name(path))
    numbered = enumerate(chain(head, lines), 1)
    filled = ((number, line.rstrip("\r\n")) for number, line in numbered if line.strip())
    found: Iterable[tuple[int, Any, str | None]]
    if form in ("csv", "tsv"):
        found = tables.read_rows(path, numbered, column, tabs=form == "tsv")
    elif form == "conll":
        found = conll.read_sentences(numbered)
    elif form == "json":
        found = json_values.read_values(path, numbered)
    elif form == "jsonl":
        found = starmap(json_values.read_line, filled)
    else:
        found = ((number, line, None) for number, line in filled)
    return form, (_record(line, values, error, column) for line, values, error in found)


def _sniff(lines: Iterator[str], head: list[str], column: str, named: str | None) -> str:
    """Read no more into `head` than it takes to tell, so that a pipe is answered line by line.

    Spreadsheets and corpora use `.txt` too, so it gives way to what no prose looks like.
    """
    for line in lines:
        head.append(line)
        if line.strip():
            break
    first, top = head[-1].strip() if head else "", 1 - len(head)
    if named in ("csv", "tsv", "conll"):
        return named
    if re.match(r'\[\s*(\{|"[^"]*"\s*[,\]]|\]$|$)|\{$', first):
        return "json"
    if re.match(r"""\{\s*(["'].*["']\s*:|})""", first) or named in ("json", "jsonl"):
        return "jsonl"
    if not re.search(r"\[\w.*\]", first):
        head += islice(lines, _SNIFFED_LINES)
    if header := tables.find_header(head, column):
        tabs, on_top = header.delimiter == "\t", header.height == top
        plain = header.named and (header.cells > 1 or (on_top and not named))
        if (plain and (on_top or (header.regular and not named))) or (tabs and header.regular):
            return "tsv" if tabs else "csv"
    return "conll" if conll.looks_like(head) else "text"


def _record(line: int, values: Any, error: str | None, column: str) -> Record:
    if isinstance(values, str):
        values = {column: values}
    if not isinstance(values, dict):
        return Record(line, {}, 'This is no JSON object. Give one such as {"text": "..."}.')
    names = {name.casefold(): name for name in (*_KNOWN_KEYS, column) if name not in values}
    renamed = {names.pop(key.strip().casefold(), key): value for key, value in values.items()}
    return Record(line, renamed, error)
