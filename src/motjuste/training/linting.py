"""Checking a thesaurus's files."""

from collections.abc import Iterator
from pathlib import Path
from typing import Protocol

from motjuste.languages.protocol import Term
from motjuste.text.files import read_lines
from motjuste.thesaurus.format import Entry, FormatError, parse_entry


class Words(Protocol):
    """Knows which of a language's words are real, and which are forms of which."""

    def is_a_form(self, marked: str, head: Term) -> bool:
        """Whether some words are the headword in some form, or its part before the star."""

    def fault(self, term: Term, entry: Entry) -> str | None:
        """What is wrong with a replacement, if anything."""


def problems(folder: Path, words: Words) -> Iterator[str]:
    """What is wrong in a folder's files, each with its place."""
    seen: dict[object, str] = {}
    for path in sorted(folder.glob("*.txt")):
        for number, line in enumerate(read_lines(path), 1):
            place = f"{path.name}, line {number}"
            try:
                entry = parse_entry(line)
            except FormatError as error:
                yield f"{place}: {error}"
                continue
            if line != spaced(line):
                yield f"{place}: put one space on each side of a bar, and a line end after it"
            for key in ((entry.head, entry.pos, entry.gloss), entry.examples):
                if seen.setdefault(key, place) != place:
                    yield f"{place}: it repeats {seen[key]}"
            for text, start, end in entry.examples:
                if not words.is_a_form(text[start:end], entry.head):
                    yield f"{place}: [{text[start:end]}] is no form of the headword"
            for term in (*entry.best, *entry.looser):
                if fault := words.fault(term, entry):
                    yield f"{place}: {term.words!r} {fault}"


def spaced(line: str) -> str:
    """A line as the shipped files have it."""
    return " ".join(" | ".join(field.strip() for field in line.split("|")).split()) + "\n"
