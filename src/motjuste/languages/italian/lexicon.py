"""The Italian lexicon: each entry's forms, and how it is used."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from enum import IntFlag
from functools import cached_property, lru_cache
from pathlib import Path
from typing import NamedTuple

from motjuste.languages.italian.cells import CELL_NUMBERS, CELLS, Cell
from motjuste.languages.italian.closed import ENCLITICS
from motjuste.languages.italian.neighbours import AFTER, BEFORE
from motjuste.maths.arrays import Array
from motjuste.storage import container
from motjuste.storage.lists import read_rows

_KIND, _VERSION = "paradigm", 1
_LONGEST_ENCLITIC = max(map(len, ENCLITICS))
_CUT = {row[0]: row[1] for row in read_rows(__file__, "paradigms")["cut"]}


class Mark(IntFlag):
    """What else is known of an entry. A noun of either gender, as "artista", has both."""

    MASCULINE = 1
    FEMININE = 2
    PERSON = 4
    INFORMAL = 8
    OFFENSIVE = 16


class Reading(NamedTuple):
    """A word as a form of an entry, with any pronouns joined to its end."""

    entry: int
    cell: Cell
    enclitic: str = ""


@dataclass(frozen=True, eq=False)
class Paradigms:
    """Every form of every entry, as a stem and one of a few hundred sets of endings."""

    stems: list[str]
    patterns: Array  # (entries,)
    endings: list[str]  # each pattern's "cell number:ending ...", the lemma's first

    def form(self, entry: int, cell: Cell, enclitic: str = "") -> str | None:
        """An entry's form, if it has it."""
        ending = self._endings[int(self.patterns[entry])].get(cell)
        if ending is None:
            return None
        form = self.stems[entry] + ending
        if enclitic and cell.form == "infinitive":
            form = form[:-2] if form.endswith("rre") else form[:-1]
        return form + enclitic

    def forms(self, entry: int) -> dict[Cell, str]:
        """All of an entry's forms, the lemma first."""
        stem = self.stems[entry]
        return {cell: stem + end for cell, end in self._endings[int(self.patterns[entry])].items()}

    def lemma(self, entry: int) -> str:
        """The form that a dictionary lists."""
        return self.stems[entry] + next(iter(self._endings[int(self.patterns[entry])].values()))

    def readings(self, word: str) -> Sequence[Reading]:
        """Every way to read a word in lower case."""
        return self._remembered(word)

    @cached_property
    def _remembered(self) -> Callable[[str], Sequence[Reading]]:
        return lru_cache(8192)(self._look_up)

    def _look_up(self, word: str) -> Sequence[Reading]:
        found = list(self._plain(_CUT.get(word, word)))
        if not found and word.endswith("r"):
            found = [
                reading for reading in self._plain(f"{word}e") if reading.cell.form == "infinitive"
            ]
        for cut in range(max(len(word) - _LONGEST_ENCLITIC, 2), len(word) - 1):
            if (enclitic := word[cut:]) in ENCLITICS:
                hosts = (word[:cut], f"{word[:cut]}e", f"{word[:cut]}re")
                found += [
                    Reading(entry, cell, enclitic)
                    for host in hosts
                    for entry, cell, _ in self._plain(host)
                    if _takes_enclitics(cell, plain_too=bool(found))
                    and self.form(entry, cell, enclitic) == word
                ]
        return found

    def _plain(self, word: str) -> Iterator[Reading]:
        for cut in range(len(word) + 1):
            for entry in self._entries.get(word[:cut], ()):
                for cell in self._cells[int(self.patterns[entry])].get(word[cut:], ()):
                    yield Reading(entry, cell)

    @cached_property
    def _entries(self) -> dict[str, list[int]]:
        entries = defaultdict(list)
        for entry, stem in enumerate(self.stems):
            entries[stem].append(entry)
        return entries

    @cached_property
    def _endings(self) -> list[dict[Cell, str]]:
        return [
            {CELLS[int(cell)]: end for cell, end in (pair.split(":") for pair in pattern.split())}
            for pattern in self.endings
        ]

    @cached_property
    def _cells(self) -> list[dict[str, list[Cell]]]:
        patterns: list[dict[str, list[Cell]]] = [{} for _ in self._endings]
        for cells, endings in zip(patterns, self._endings, strict=True):
            for cell, ending in endings.items():
                cells.setdefault(ending, []).append(cell)
        return patterns


def _takes_enclitics(cell: Cell, plain_too: bool) -> bool:
    """Short forms are passed over where the word has a reading without, as "morale" has."""
    if cell.form in ("infinitive", "gerund"):
        return True
    command = cell.form == "present" and cell.number == "p" and cell.person != "3"
    return not plain_too and (command or cell.form in ("imperative", "participle"))


@dataclass(frozen=True)
class ItalianLexicon:
    """Paradigms, with what was counted in a corpus. Counts of ambiguous forms are shared out."""

    paradigms: Paradigms
    zipf: Array  # (entries,) log10 of the uses of all forms in a billion words
    marks: Array  # (entries,)
    before: Array  # (entries, BEFORE) uses
    after: Array  # (entries, AFTER) uses
    cell_shares: Array  # (CELLS,) of the uses of the cell's part of speech
    kind_before: Array  # (KINDS, BEFORE) shares
    kind_after: Array  # (KINDS, AFTER) shares

    @classmethod
    def load(cls, path: Path) -> "ItalianLexicon":
        """Read a lexicon file."""
        return container.loaded_fields(cls, container.read(path, _KIND, _VERSION)[1])

    def save(self, path: Path) -> None:
        """Write it atomically."""
        container.write(path, _KIND, _VERSION, {}, container.stored_fields(self), deflate=True)

    def has(self, entry: int, mark: Mark) -> bool:
        """Whether an entry has a mark."""
        return bool(int(self.marks[entry]) & mark)

    def weight(self, reading: Reading, classes: tuple[str, str] | None = None) -> float:
        """In proportion to how often a word is read so, anywhere or in some company."""
        entry, cell, _ = reading
        weight = 10 ** float(self.zipf[entry]) * self.cell_weight(cell, classes)
        usual = self.has(entry, Mark.MASCULINE if cell.gender == "m" else Mark.FEMININE)
        return weight if cell.pos != "noun" or usual else weight / 10

    def cell_weight(self, cell: Cell, classes: tuple[str, str] | None) -> float:
        """The same for a cell of an unknown word."""
        weight = float(self.cell_shares[CELL_NUMBERS[cell]])
        if classes:
            weight *= float(self.kind_before[cell.kind, BEFORE.index(classes[0])])
            weight *= float(self.kind_after[cell.kind, AFTER.index(classes[1])])
        return weight

    def likeliest(self, word: str, classes: tuple[str, str] | None = None) -> Reading | None:
        """A word's likeliest reading."""
        readings = self.paradigms.readings(word)
        return max(readings, key=lambda reading: self.weight(reading, classes), default=None)
