"""CoNLL's columns: a token on each line, its entity tag last, and a blank line after a sentence."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import Any

DOCUMENT_START = "-DOCSTART-"
_TAG = re.compile(r"O|[BIESLU]-\S+")
_NUMBER = re.compile(r"\d+([-.]\d+)?")
_TREEBANK_ROW = re.compile(rf"{_NUMBER.pattern}(\t[^\t]+){{9}}")


def looks_like(lines: Sequence[str]) -> bool:
    """Whether every line ends in an entity tag, or is a treebank's."""
    rows = [line for line in lines if line.strip() and not _is_comment(line)]
    tagged = all(len(row) > 1 and is_tag(row[-1]) for row in map(str.split, rows))
    return bool(rows) and (tagged or all(map(_TREEBANK_ROW.match, rows)))


def is_tag(cell: str) -> bool:
    """Whether a cell is an entity tag, or the "O" of a token that is in no entity."""
    return _TAG.fullmatch(cell) is not None


def read_sentences(
    lines: Iterable[tuple[int, str]],
) -> Iterator[tuple[int, dict[str, Any], str | None]]:
    """Each sentence's line, its record and its fault.

    A record has `tokens`, `ner_tags`, the `columns` between those, and the `separator`. Where
    the rows are numbered, it has only the sentence's lines, as `conllu`.
    """
    for blank, group in groupby(lines, key=lambda entry: not entry[1].strip()):
        block = list(group)
        kept = [entry for entry in block if not _is_comment(entry[1])]
        if blank or not kept:
            continue
        numbers, texts = zip(*kept, strict=True)
        if _are_numbered([text.split() for text in texts]):
            yield numbers[0], {"conllu": "".join(f"{t.strip()}\n" for _, t in block)}, None
            continue
        separator = "\t" if "\t" in texts[0].strip() else " "
        rows = [text.strip().split("\t") if separator == "\t" else text.split() for text in texts]
        odd = [n for n, row in zip(numbers, rows, strict=True) if len(row) != max(len(rows[0]), 2)]
        record = {
            "tokens": [row[0] for row in rows],
            "ner_tags": [row[-1] for row in rows],
            "columns": [row[1:-1] for row in rows],
            "separator": separator,
        }
        fault = "Each line of a sentence needs the same columns, from a token to its tag."
        yield (odd or numbers)[0], record, fault if odd else None


def format_sentence(record: dict[str, Any]) -> str:
    """The inverse of `read_sentences`."""
    tokens, separator = record["tokens"], record.get("separator", "\t")
    rows = zip(tokens, record.get("columns") or [[]] * len(tokens), record["ner_tags"], strict=True)
    return (
        "".join(separator.join([t, *between, str(tag)]) + "\n" for t, between, tag in rows) + "\n"
    )


def _are_numbered(rows: Sequence[Sequence[str]]) -> bool:
    firsts = [row[0] for row in rows]
    plain = [first for first in firsts if first.isdecimal()]
    counted = any(plain == [str(n + start) for n in range(len(plain))] for start in (0, 1))
    return counted and all(map(_NUMBER.fullmatch, firsts)) and len(rows[0]) > 2


def _is_comment(line: str) -> bool:
    return line.startswith(("# ", "#\t")) and ("=" in line or not is_tag(line.split()[-1]))
