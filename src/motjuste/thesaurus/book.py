"""A thesaurus in memory. A line is parsed only when it is wanted, so that starting costs little."""

import re
import zlib
from array import array
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from functools import cached_property, lru_cache, partial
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
_AFTER_HEADWORD = re.compile(r"[(:].*")
_NOTATION = re.compile(r" ?\([^)]*\)|:\w+|\* ")
_HEADWORDS_KEPT = 8192
_SEARCHES = 40  # take about as long as making an index of the lists


class Sense:
    """One line. `number` counts from 1 among its headword's lines in its part of speech."""

    def __init__(self, line: str, number: int, is_users: bool) -> None:
        self._line, self.number, self.is_users = line, number, is_users
        self._head, pos, self.gloss, first, second, self._lists = map(str.strip, line.split("|", 5))
        self.pos, self.key = pos.lower(), zlib.crc32((first + second).encode())
        self.headword = _bare(self._head).lower()

    @property
    def best(self) -> tuple[str, ...]:
        """Its replacements, without their notation; and so `looser` and `opposites`."""
        return self._words[0]

    @property
    def looser(self) -> tuple[str, ...]:
        """See `best`."""
        return self._words[1]

    @property
    def opposites(self) -> tuple[str, ...]:
        """See `best`."""
        return self._words[2]

    @cached_property
    def _words(self) -> list[tuple[str, ...]]:
        fields = _bare(self._lists).split("|")
        return [tuple(filter(None, map(str.strip, field.split(",")))) for field in fields]

    @property
    def id(self) -> str:
        """Such as `bank.noun.1` or `call_off.verb.1`."""
        return f"{self.headword.replace(' ', '_')}.{self.pos}.{self.number}"

    @property
    def is_padding(self) -> bool:
        """Whether it is wordy for one of its own words, as "end result" is."""
        own = {words.lower() for words in self.best} & {*self.headword.split()}
        return bool(own) and self.pos != "link" and "wordy" in self.head.labels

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
        self._searches = 0
        self._first_users = text.count("\n")
        lines = self._text.split("\n")
        self._starts = array("q", accumulate([len(line) + 1 for line in lines], initial=0))
        self._places = defaultdict[str, list[int]](list)
        heads = "\n".join([line.partition("|")[0] for line in lines])
        heads = _AFTER_HEADWORD.sub("", heads).replace("* ", "").lower()
        for place, headword in enumerate(heads.split("\n")):
            self._places[headword.rstrip()].append(place)
        self._places.pop("", None)
        self.senses = lru_cache(_HEADWORDS_KEPT)(self._senses)
        self.mentioning = lru_cache(_HEADWORDS_KEPT // 8)(self._mentioning)
        self._with_word = lru_cache(_HEADWORDS_KEPT)(self._expressions)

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
        return self._with_word(word)

    def _expressions(self, word: str) -> Sequence[tuple[Term, str]]:
        found: dict[tuple[str, str], Term] = {}
        for sense in (s for words in self._phrases.get(word, ()) for s in self.senses(words)):
            known = found.get((sense.headword, sense.pos))
            if known is None or sense.head.gap > known.gap:
                found[sense.headword, sense.pos] = Term(sense.headword, gap=sense.head.gap)
        return [(term, pos) for (_, pos), term in found.items()]

    def labelled(self, label: str) -> list[Sense]:
        """The senses whose headword has a label."""
        heads = re.findall(rf"^([^|\n]*:{label}\b[^|\n]*)\|", self._text, re.MULTILINE)
        headwords = dict.fromkeys(_bare(head).strip().lower() for head in heads)
        return [s for words in headwords for s in self.senses(words) if label in s.head.labels]

    def _mentioning(self, words: str, pos: str) -> list[Sense]:
        """The senses that list some words, as a replacement or as an opposite."""
        self._searches += 1
        places = self._listing.get(words, ()) if self._searches > _SEARCHES else self._search(words)
        lines = map(self._line, places)
        headwords = {
            _bare(line.partition("|")[0]).strip().lower() for line in lines if f"| {pos} |" in line
        }
        return [
            sense
            for headword in sorted(headwords)
            for sense in self.senses(headword)
            if sense.pos == pos and words in (*sense.best, *sense.looser, *sense.opposites)
        ]

    def _search(self, words: str) -> Iterator[int]:
        """The lines that may list some words."""
        pattern = re.compile(
            r" (?:\* )?".join(map(re.escape, words.split())) + r"(?=[,:\n]| ?[|(])"
        )
        text, first = self._text, " " + words.partition(" ")[0]
        start = text.find(first)
        while start >= 0:  # several times as fast as a search by the pattern
            if text[start - 1] in ",|" and pattern.match(text, start + 1):
                yield bisect_right(self._starts, start) - 1
            start = text.find(first, start + 1)

    @cached_property
    def _listing(self) -> dict[str, "array[int]"]:
        """The same for all words at once."""
        listing = defaultdict[str, "array[int]"](partial(array, "i"))
        for place in range(len(self._starts) - 1):
            lists = _bare(self._line(place).split("|", 5)[-1]).replace("|", ",")
            for words in filter(None, map(str.strip, lists.split(","))):
                listing[words].append(place)
        return listing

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
        for headword in (words for words in self._places if " " in words or "'" in words):
            elided = re.findall(r"\w+'?", headword) if "'" in headword else ()  # as "d'accordo"
            for word in {*headword.split(), *elided} - {headword}:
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
