"""CoNLL's columns: a token on each line, its entity tag last, and a blank line after a sentence."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import Any

DOCUMENT_START = "-DOCSTART-"
_TAG = re.compile(r"O|[BIESLU]-\S+")


def looks_like(lines: Sequence[str]) -> bool:
    """Whether every line ends in an entity tag."""
    rows = [line.split() for line in lines if line.strip() and not _is_comment(line)]
    return bool(rows) and all(len(row) > 1 and _TAG.fullmatch(row[-1]) for row in rows)


def read_sentences(
    lines: Iterable[tuple[int, str]],
) -> Iterator[tuple[int, dict[str, Any], str | None]]:
    """Each sentence's line, its record and its fault.

    A record has `tokens`, `ner_tags`, the `columns` between those, and the `separator`.
    """
    kept = ((number, line) for number, line in lines if not _is_comment(line))
    for blank, group in groupby(kept, key=lambda entry: not entry[1].strip()):
        if blank:
            continue
        numbers, texts = zip(*group, strict=True)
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


def _is_comment(line: str) -> bool:
    return line.startswith("# ") and not _TAG.fullmatch(line.split()[-1])
