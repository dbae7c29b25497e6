"""Records from a user's file: plain text, JSON Lines, a JSON array, CSV, TSV or CoNLL."""

import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import Path
from typing import Any

from motjuste.errors import MotjusteError
from motjuste.records import conll, tables
from motjuste.text.files import read_lines

FORMATS = ("text", "jsonl", "json", "csv", "tsv", "conll")
_SUFFIXES = {".txt": "text", ".ndjson": "jsonl", ".tab": "tsv", ".iob": "conll", ".bio": "conll"}
_KNOWN_KEYS = ("word", "nth", "start", "end", "candidates", "protect", "tokens", "ner_tags")
_SNIFFED_LINES = 12
_MAX_RECORD = 16_000_000


@dataclass(frozen=True)
class Record:
    """One record's values, or why it cannot be used."""

    line: int
    values: dict[str, Any]
    error: str | None = None


def format_by_name(path: Path) -> str | None:
    """The format that a file's name promises, if any."""
    name = re.sub(r"\.(gz|xz|bz2)$", "", path.name.lower())
    suffix = Path(name).suffix
    return _SUFFIXES.get(suffix, suffix[1:] if suffix[1:] in FORMATS else None)


def read_records(
    path: Path, column: str = "text", form: str | None = None
) -> tuple[str, Iterator[Record]]:
    """A file's format, and its records as a stream. A plain line is a record with `column`."""
    lines = read_lines(path)
    head: list[str] = []
    if form not in ("text", "csv", "tsv", "conll"):
        form = _sniff(lines, head, column, form or format_by_name(path))
    numbered = enumerate(chain(head, lines), 1)
    found: Iterable[tuple[int, Any, str | None]]
    if form in ("csv", "tsv"):
        found = tables.read_rows(path, numbered, column, tabs=form == "tsv")
    elif form == "conll":
        found = conll.read_sentences(numbered)
    elif form == "json":
        found = _json_values(path, (line for _, line in numbered))
    elif form == "jsonl":
        found = (_json_line(number, line) for number, line in numbered if line.strip())
    else:
        found = ((number, line.rstrip("\n"), None) for number, line in numbered if line.strip())
    return form, (_record(line, values, error, column) for line, values, error in found)


def _sniff(lines: Iterator[str], head: list[str], column: str, named: str | None) -> str:
    """Read no more into `head` than it takes to tell, so that a pipe is answered line by line."""
    for line in lines:
        head.append(line)
        if line.strip():
            break
    first = head[-1].strip() if head else ""
    if named in ("csv", "tsv", "conll"):
        return str(named)
    if re.match(r'\[\s*(\{|"[^"]*"\s*[,\]]|\]$|$)|\{$', first):
        return "json"
    if re.match(r"""\{\s*["'}]""", first) or named in ("json", "jsonl"):
        return "jsonl"
    if not re.search(r"\[\w.*\]", first):
        head += islice(lines, _SNIFFED_LINES)
    if found := tables.find_header(head, column):
        return "tsv" if found[1] == "\t" else "csv"
    return "conll" if conll.looks_like(head) else "text"


def _record(line: int, values: Any, error: str | None, column: str) -> Record:
    if isinstance(values, str):
        values = {column: values}
    if not isinstance(values, dict):
        return Record(line, {}, 'This is no JSON object. Give one such as {"text": "..."}.')
    names = {name.casefold(): name for name in (*_KNOWN_KEYS, column) if name not in values}
    renamed = {names.pop(key.strip().casefold(), key): value for key, value in values.items()}
    return Record(line, renamed, error)


def _json_line(number: int, line: str) -> tuple[int, Any, str | None]:
    try:
        return number, json.loads(line.rstrip().removesuffix(",")), None
    except (ValueError, RecursionError) as error:
        reason = getattr(error, "msg", "it is too large or too deep")
        return number, {}, f"This is not JSON ({reason}). Give one object a line."


def _json_values(path: Path, lines: Iterator[str]) -> Iterator[tuple[int, Any, None]]:
    """The values of an array, or objects that span lines, without holding more than a few."""
    decoder, between = json.JSONDecoder(), re.compile(r"[\s,]*")
    buffer, at, number, depth, ended = "", 0, 1, 0, False
    while True:
        start = between.match(buffer, at).end()  # type: ignore[union-attr]
        number, at = number + buffer.count("\n", at, start), start
        if buffer[at : at + 1] == "[]"[depth]:
            depth, at = 1 - depth, at + 1
            continue
        try:
            value, end = decoder.raw_decode(buffer, at)
        except (ValueError, RecursionError) as error:
            if ended and at == len(buffer) and not depth:
                return
            if ended or len(buffer) - at > _MAX_RECORD:
                line = number + buffer.count("\n", at, getattr(error, "pos", at))
                reason = (
                    getattr(error, "msg", "it is too deep") if buffer[at:] else "it lacks its ]"
                )
                raise MotjusteError(f"{path}, line {line}: not JSON ({reason}). Mend it.") from None
            more = "".join(islice(lines, 200 + buffer.count("\n", at)))
            buffer, at, ended = buffer[at:] + more, 0, not more
        else:
            yield number, value, None
            number, at = number + buffer.count("\n", at, end), end
