"""Answered records in the formats of `records`."""

import json
from collections.abc import Iterable, Iterator
from typing import Any

from motjuste.records import conll, tables

_ANSWER_KEYS = ("suggestions", "variants")
Answered = dict[str, Any]


def formatted(
    records: Iterable[Answered], form: str, column: str, names: list[str] | None
) -> Iterator[str]:
    """Pieces of a file. A table has the columns `names`, or else those of its first row."""
    if form == "json":
        opening = "[\n"
        for record in records:
            yield opening + json.dumps(record)
            opening = ",\n"
        yield "[]\n" if opening == "[\n" else "\n]\n"
    elif form in ("csv", "tsv"):
        yield from _table(records, "," if form == "csv" else "\t", column, names)
    else:
        write = {"jsonl": _json_line, "text": _lines, "conll": _conll}[form]
        yield from map(write, records)


def rows(record: Answered, column: str) -> list[Answered]:
    """A record as rows of a table: one for each suggestion or variant, or one with none."""
    own = {key: value for key, value in record.items() if key not in _ANSWER_KEYS}
    if "variants" in record:
        return [
            own
            | {column if key == "text" else key: value for key, value in variant.items()}
            | {"variant": number}
            for number, variant in enumerate(record["variants"], 1)
        ] or [own]
    return [
        own | {"rank": rank} | _suggestion_cells(record["text"], suggestion)
        for rank, suggestion in enumerate(record.get("suggestions", ()), 1)
    ] or [own]


def _suggestion_cells(text: str, suggestion: Answered) -> Answered:
    edit = suggestion["edit"]
    return {
        "suggestion": suggestion["word"],
        "score": round(suggestion["score"], 4),
        "edited": text[: edit["start"]] + edit["text"] + text[edit["end"] :],
    }


def _table(
    records: Iterable[Answered], delimiter: str, column: str, names: list[str] | None
) -> Iterator[str]:
    started = False
    for record in records:
        for row in rows(record, column):
            if not started:
                names = names or list(dict.fromkeys([*row, "edits", "variant", "error"]))
                yield tables.format_row(names, delimiter)
                started = True
            cells = (row.get(name, "") for name in names or ())
            yield tables.format_row(
                (json.dumps(c) if isinstance(c, list | dict) else c for c in cells), delimiter
            )


def _json_line(record: Answered) -> str:
    return json.dumps(record) + "\n"


def _lines(record: Answered) -> str:
    """Each variant on a line; or the suggestions on one line, which may be empty."""
    if "variants" in record:
        return "".join(variant["text"].replace("\n", " ") + "\n" for variant in record["variants"])
    return ", ".join(suggestion["word"] for suggestion in record.get("suggestions", ())) + "\n"


def _conll(record: Answered) -> str:
    if record.get("tokens") == [conll.DOCUMENT_START]:
        return conll.format_sentence(record)
    tagged = (variant for variant in record.get("variants", ()) if "ner_tags" in variant)
    return "".join(conll.format_sentence(record | variant) for variant in tagged)
