"""A thesaurus in memory. A line is parsed only when it is wanted, so that starting costs little."""

import re
import zlib
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import accumulate
from pathlib import Path

from motjuste.errors import MotjusteError
from motjuste.languages.protocol import Term
from motjuste.text.files import read_lines
from motjuste.thesaurus.format import (
    MAX_LINE,
    Entry,
    FormatError,
    is_entry,
    parse_entry,
    parse_term,
)

MAX_USER_LINES = 50_000
_HEADWORD = re.compile(r"^[^|(:\n]*", re.MULTILINE)
_NOTATION = re.compile(r" ?\([^)]*\)|:\w+|\* ")
_HEADWORDS_KEPT = 4096


class Sense:
    """One line. `number` counts from 1 among its headword's lines in its part of speech."""

    def __init__(self, line: str, number: int, is_users: bool) -> None:
        self._line, self.number, self.is_users = line, number, is_users
        head, pos, self.gloss, first, second, *lists = (part.strip() for part in line.split("|"))
        self._head, self.pos, self.key = head, pos.lower(), zlib.crc32((first + second).encode())
        self.headword = _bare(head).lower()
        self.best, self.looser, self.opposites = (
            tuple(filter(None, map(str.strip, _bare(listed).split(",")))) for listed in lists
        )

    @property
    def id(self) -> str:
        """Such as `bank.noun.1` or `call_off.verb.1`."""
        return f"{self.headword.replace(' ', '_')}.{self.pos}.{self.number}"

    @property
    def head(self) -> Term:
        """The headword, with its frame and labels."""
        return parse_term(self._head)

    @cached_property
    def entry(self) -> Entry:
        """The whole line."""
        return parse_entry(self._line)


class Thesaurus:
    """`Headwords`, and their senses: those of our own text, and then a user's lines."""

    def __init__(self, text: str, users: Sequence[str] = ()) -> None:
        self._text = text + "".join(f"{line}\n" for line in users)
        self._first_users = text.count("\n")
        self._starts = [0, *accumulate(len(line) + 1 for line in self._text.split("\n"))]
        self._places = defaultdict[str, list[int]](list)
        heads = "\n".join(_HEADWORD.findall(self._text)).replace("* ", "").lower()
        for place, headword in enumerate(heads.split("\n")):
            self._places[headword.rstrip()].append(place)
        self._places.pop("", None)
        self.senses = lru_cache(_HEADWORDS_KEPT)(self._senses)

    @classmethod
    def load(cls, folder: Path, users: Path | None = None) -> "Thesaurus":
        """The files in a folder, if there is one, and a user's file."""
        text = "".join(path.read_text("utf-8") for path in sorted(folder.glob("*.txt")))
        return cls(text, read_users_lines(users) if users else ())

    def __iter__(self) -> Iterator[Sense]:
        return (sense for headword in list(self._places) for sense in self._senses(headword))

    def parts(self, words: str) -> Collection[str]:
        """See `Headwords`."""
        return {sense.pos for sense in self.senses(words)}

    def expressions(self, word: str) -> Sequence[tuple[Term, str]]:
        """See `Headwords`."""
        found: dict[tuple[str, str], Term] = {}
        for sense in (s for words in self._phrases.get(word, ()) for s in self.senses(words)):
            known = found.get((sense.headword, sense.pos))
            if known is None or sense.head.gap > known.gap:
                found[sense.headword, sense.pos] = Term(sense.headword, gap=sense.head.gap)
        return [(term, pos) for (_, pos), term in found.items()]

    def mentioning(self, words: str, pos: str) -> list[Sense]:
        """The senses that list some words, as a replacement or as an opposite."""
        pattern = re.compile(r" (?:\* )?".join(map(re.escape, words.split())) + r"(?=[,:\n]| [|(])")
        text, first, lines = self._text, " " + words.partition(" ")[0], set()
        start = text.find(first)
        while start >= 0:  # several times as fast as a search by the pattern
            if text[start - 1] in ",|" and pattern.match(text, start + 1):
                lines.add(self._line(bisect_right(self._starts, start) - 1))
            start = text.find(first, start + 1)
        headwords = {
            _bare(line.partition("|")[0]).strip().lower() for line in lines if f"| {pos} |" in line
        }
        return [
            sense
            for headword in sorted(headwords)
            for sense in self.senses(headword)
            if sense.pos == pos and words in (*sense.best, *sense.looser, *sense.opposites)
        ]

    def _senses(self, headword: str) -> tuple[Sense, ...]:
        senses: list[Sense] = []
        for place in self._places.get(headword, ()):
            senses.append(sense := Sense(self._line(place), 0, place >= self._first_users))
            sense.number = sum(other.pos == sense.pos for other in senses)
        return tuple(senses)

    def _line(self, place: int) -> str:
        return self._text[self._starts[place] : self._starts[place + 1] - 1]

    @cached_property
    def _phrases(self) -> dict[str, list[str]]:
        phrases = defaultdict(list)
        for headword in (headword for headword in self._places if " " in headword):
            for word in set(headword.split()):
                phrases[word].append(headword)
        return phrases


def read_users_lines(path: Path) -> list[str]:
    """A user's entries, checked, and spaced as ours are."""
    lines = []
    for number, line in enumerate(read_lines(path, MAX_LINE + 2), 1):
        if number > MAX_USER_LINES:
            raise MotjusteError(f"{path} has over {MAX_USER_LINES:,} lines. Use fewer.")
        try:
            if is_entry(line) and parse_entry(line):
                fields = (" ".join(field.split()) for field in line.replace("’", "'").split("|"))
                lines.append(" | ".join(fields))
        except FormatError as error:
            raise MotjusteError(f"{path}, line {number}: {error}.") from None
    return lines


def _bare(text: str) -> str:
    return _NOTATION.sub("", text)
