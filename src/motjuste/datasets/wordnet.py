"""WordNet 3.0's database files, and its lemmatiser."""

import os
import re
import sys
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from motjuste.errors import MotjusteError
from motjuste.languages.protocol import PARTS_OF_SPEECH

SynsetId = tuple[str, int]  # part of speech, offset
_LETTERS = {"n": "noun", "v": "verb", "a": "adj", "s": "adj", "r": "adv"}
_ENDINGS = {
    "noun": "s: ses:s ves:f xes:x zes:z ches:ch shes:sh men:man ies:y",
    "verb": "s: ies:y es:e es: ed:e ed: ing:e ing:",
    "adj": "er: est: er:e est:e",
    "adv": "",
}
_RULES = {pos: [rule.split(":") for rule in rules.split()] for pos, rules in _ENDINGS.items()}


@dataclass(frozen=True)
class Pointer:
    """A relation. `source` and `goal` number a word in each synset from 1, or are 0 for all."""

    symbol: str
    synset: SynsetId
    source: int
    goal: int


@dataclass(frozen=True)
class Synset:
    """A sense, with its words as WordNet spells them but for spaces."""

    topic: int
    satellite: bool
    words: list[str]
    pointers: list[Pointer]
    frames: list[tuple[int, int]]  # frame, word from 1 or 0 for all
    definition: str


class WordNet:
    """The database in `WNSEARCHDIR`, NLTK's data or the system's folder."""

    def __init__(self) -> None:
        found = next((place for place in _places() if (place / "index.noun").exists()), None)
        if found is None:
            raise MotjusteError(
                "WordNet 3.0 was not found. Install it with `apt-get install wordnet-base` or "
                "`python -m nltk.downloader wordnet`, or set WNSEARCHDIR to its dict folder."
            )
        self._folder = found

    def lemmatize(self, word: str, pos: str) -> str:
        """The shortest lemma that WordNet's rules reach, or the word itself, as in NLTK 3.5."""
        known = self.senses[pos]
        if word in self.exceptions[pos]:
            found = [form for form in (word, *self.exceptions[pos][word]) if form in known]
        else:
            forms = _detached([word], pos)
            found = [form for form in (word, *forms) if form in known]
            while forms and not found:
                forms = _detached(forms, pos)
                found = [form for form in forms if form in known]
        return min(found, key=len, default=word)

    @cached_property
    def senses(self) -> dict[str, dict[str, list[int]]]:
        """By part of speech, each lemma's synset offsets, commonest first. Phrases have `_`."""
        return {
            pos: {
                fields[0]: [int(offset) for offset in fields[-int(fields[2]) :]]
                for fields in map(str.split, self._lines(f"index.{pos}"))
            }
            for pos in PARTS_OF_SPEECH
        }

    @cached_property
    def exceptions(self) -> dict[str, dict[str, list[str]]]:
        """By part of speech, each irregular form's lemmas."""
        return {
            pos: {form: lemmas for form, *lemmas in map(str.split, self._lines(f"{pos}.exc"))}
            for pos in PARTS_OF_SPEECH
        }

    @cached_property
    def synsets(self) -> dict[SynsetId, Synset]:
        """Every synset."""
        return {
            (pos, int(line[:8])): _parse_synset(line)
            for pos in PARTS_OF_SPEECH
            for line in self._lines(f"data.{pos}")
        }

    @cached_property
    def counts(self) -> dict[tuple[str, SynsetId], int]:
        """How often each word is tagged with each synset in SemCor."""
        return {
            (key.partition("%")[0].replace("_", " "), synset): count
            for key, synset, count in self._sense_index()
        }

    @cached_property
    def sense_keys(self) -> dict[str, SynsetId]:
        """The synset of each sense key, such as `bank%1:17:01::`."""
        return {key: synset for key, synset, _ in self._sense_index()}

    def _sense_index(self) -> Iterator[tuple[str, SynsetId, int]]:
        if not (self._folder / "index.sense").exists():
            raise MotjusteError("WordNet's index.sense is missing. Install wordnet-sense-index.")
        for key, offset, _, count in map(str.split, self._lines("index.sense")):
            pos = _LETTERS["nvars"[int(key.partition("%")[2][0]) - 1]]
            yield key, (pos, int(offset)), int(count)

    def _lines(self, name: str) -> list[str]:
        lines = (self._folder / name).read_text(encoding="utf-8").splitlines()
        return [line for line in lines if line and not line.startswith(" ")]


def _detached(forms: list[str], pos: str) -> list[str]:
    return [
        form.removesuffix(ending) + replacement
        for form in forms
        for ending, replacement in _RULES[pos]
        if form.endswith(ending)
    ]


def _parse_synset(line: str) -> Synset:
    head, _, gloss = line.partition("|")
    fields = head.split()
    after_words = 4 + 2 * int(fields[3], 16)
    after_pointers = after_words + 1 + 4 * int(fields[after_words])
    links, frames = fields[after_words + 1 : after_pointers], fields[after_pointers + 1 :]
    return Synset(
        topic=int(fields[1]),
        satellite=fields[2] == "s",
        words=[re.sub(r"\(\w+\)$", "", w).replace("_", " ") for w in fields[4:after_words:2]],
        pointers=[
            Pointer(symbol, (_LETTERS[pos], int(offset)), int(ends[:2], 16), int(ends[2:], 16))
            for symbol, offset, pos, ends in zip(*[iter(links)] * 4, strict=True)
        ],
        frames=[(int(n), int(word, 16)) for _, n, word in zip(*[iter(frames)] * 3, strict=True)],
        definition=gloss.split('"')[0].strip(" ;"),
    )


def _places() -> Iterator[Path | zipfile.Path]:
    if "WNSEARCHDIR" in os.environ:
        yield Path(os.environ["WNSEARCHDIR"])
        return
    roots = [Path(root) for root in os.environ.get("NLTK_DATA", "").split(os.pathsep) if root]
    homes = [Path.home(), os.environ.get("APPDATA", Path.home()), sys.prefix]
    homes += [Path(sys.prefix, "share"), "/usr/share", "/usr/local/share"]
    for root in roots + [Path(home, "nltk_data") for home in homes]:
        yield root / "corpora" / "wordnet"
        if zipfile.is_zipfile(archive := root / "corpora" / "wordnet.zip"):
            yield zipfile.Path(archive, "wordnet/")
    yield from map(Path, ("/usr/share/wordnet", "/usr/local/WordNet-3.0/dict"))
