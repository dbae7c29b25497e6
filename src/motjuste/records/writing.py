"""Answered records in the formats of `reading`."""

import json
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from motjuste.records import conll, tables

Answered = dict[str, Any]
_COLUMNS = {
    "suggestions": ("rank", "suggestion", "score", "edited"),
    "variants": ("edits", "variant"),
}


def set_aside(record: Mapping[str, Any], ours: Collection[str]) -> Answered:
    """A user's record, with `input_` before each key that an answer would overwrite."""

    def free(key: str) -> str:
        return key if key not in record and key not in ours else free(f"input_{key}")

    return {free(key) if key in ours else key: value for key, value in record.items()}


@dataclass(frozen=True)
class Layout:
    """How to write answers: a format, the text's `column`, and the `key` of a record's answers."""

    form: str
    column: str
    key: str

    def formatted(self, records: Iterable[Answered], names: list[str] | None) -> Iterator[str]:
        """Pieces of a file. A table has the columns `names`, or else those of its first row."""
        if self.form == "json":
            opening = "[\n"
            for record in records:
                yield opening + json.dumps(record)
                opening = ",\n"
            yield "[]\n" if opening == "[\n" else "\n]\n"
        elif self.form in ("csv", "tsv"):
            yield from self._table(records, names)
        else:
            write = {"text": self._lines, "conll": _conll}.get(self.form, _json_line)
            yield from map(write, records)

    def rows(self, record: Answered) -> list[Answered]:
        """A record as rows of a table: one for each suggestion or variant, or one with none."""
        given = {key: value for key, value in record.items() if key != self.key}
        if "suggestions" in record:
            given.pop("senses", None)
        given = set_aside(given, _COLUMNS[self.key])
        answers = enumerate(record.get(self.key, ()), 1)
        if self.key == "variants":
            return [
                given
                | {self.column if key == "text" else key: value for key, value in variant.items()}
                | {"variant": number}
                for number, variant in answers
            ] or [given | {"edits": [], "variant": 0}]
        return [
            given | {"rank": rank} | _suggestion_cells(record["text"], suggestion)
            for rank, suggestion in answers
        ] or [given]

    def _table(self, records: Iterable[Answered], names: list[str] | None) -> Iterator[str]:
        delimiter, started = "," if self.form == "csv" else "\t", False
        for record in records:
            for row in self.rows(record):
                if not started:
                    names = names or list(dict.fromkeys([*row, "error"]))
                    yield tables.format_row(names, delimiter)
                    started = True
                cells = (row.get(name, "") for name in names or ())
                yield tables.format_row(
                    (json.dumps(c) if isinstance(c, list | dict) else c for c in cells), delimiter
                )

    def _lines(self, record: Answered) -> str:
        """Each variant on a line; or the suggestions on one line, which may be empty."""
        answers = record.get(self.key, ())
        if self.key == "variants":
            return "".join(" ".join(variant["text"].splitlines()) + "\n" for variant in answers)
        return ", ".join(suggestion["word"] for suggestion in answers) + "\n"


def _suggestion_cells(text: str, suggestion: Answered) -> Answered:
    edit = suggestion["edit"]
    return {
        "suggestion": suggestion["word"],
        "score": round(suggestion["score"], 4),
        "edited": text[: edit["start"]] + edit["text"] + text[edit["end"] :],
    }


def _json_line(record: Answered) -> str:
    return json.dumps(record) + "\n"


def _conll(record: Answered) -> str:
    if record.get("tokens") == [conll.DOCUMENT_START]:
        return conll.format_sentence(record)
    return "".join(
        variant["conllu"] + "\n" if "conllu" in variant else conll.format_sentence(record | variant)
        for variant in record.get("variants", ())
        if "conllu" in variant or "ner_tags" in variant
    )
