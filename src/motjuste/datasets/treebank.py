"""Universal Dependencies treebanks, in CoNLL-U."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain
from pathlib import Path

from motjuste.errors import MotjusteError
from motjuste.text.files import read_lines
from motjuste.text.spans import Target

_COLUMNS = 10


@dataclass(frozen=True)
class Token:
    """A written word. One that joins several, as "comprarlo" does, has the labels of the first."""

    target: Target
    lemma: str
    pos: str
    features: dict[str, str]


def read_treebank(path: Path) -> Iterator[Token]:
    """Every word, in its sentence."""
    rows: list[list[str]] = []
    for count, line in enumerate(chain(read_lines(path), [""]), 1):
        if not line.strip():
            yield from _tokens(rows)
            rows = []
        elif not line.startswith("#"):
            rows.append(line.rstrip("\n").split("\t"))
            if len(rows[-1]) != _COLUMNS:
                raise MotjusteError(f"{path}, line {count}: expected CoNLL-U's ten columns.")


def _tokens(rows: list[list[str]]) -> Iterator[Token]:
    text, found, inside = "", [], 0
    for place, row in enumerate(rows):
        first, _, last = row[0].partition("-")
        if not first.isdecimal() or int(first) <= inside:
            continue
        inside = int(last or first)
        found.append((len(text), len(text) + len(row[1]), rows[place + bool(last)]))
        text += row[1] + " " * ("SpaceAfter=No" not in row[9])
    for start, end, row in found:
        features = dict(pair.split("=", 1) for pair in row[5].split("|") if "=" in pair)
        yield Token(Target(text.rstrip(), start, end), row[2], row[3], features)
