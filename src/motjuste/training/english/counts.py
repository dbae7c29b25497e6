"""A corpus as one array of word numbers, for counting words, neighbours and phrases."""

import re
from array import array
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import count, islice
from pathlib import Path

import numpy as np

from motjuste.maths.arrays import Array
from motjuste.storage import container
from motjuste.storage.files import digest
from motjuste.text.sentences import read_sentences

BOUNDARY = "\n"
_TOKEN = re.compile(r"\w+(?:['-]\w+)*|\n|[^\w\s]")


@dataclass(frozen=True)
class Counts:
    """Every token of a corpus, in lower case, with `BOUNDARY` (number 0) between sentences."""

    numbers: dict[str, int]
    tokens: Array  # (tokens,)
    capital: Array  # (tokens,) whether it had a capital
    files: dict[str, tuple[int, int]]  # each file's stretch of `tokens`

    @cached_property
    def totals(self) -> Array:
        """Each word's count."""
        return self.tally(self.tokens)

    def tally(self, tokens: Array) -> Array:
        """Each word's count among `tokens`. A last, empty cell answers for unknown words."""
        return np.bincount(tokens, minlength=len(self.numbers) + 1)

    def number(self, word: str) -> int:
        """A word's number, or -1."""
        return self.numbers.get(word, -1)

    def among(self, words: Iterable[str]) -> Array:
        """Which tokens are one of `words`."""
        wanted = np.zeros(len(self.numbers) + 1, bool)
        wanted[[self.number(word) for word in words]] = True
        found: Array = wanted[self.tokens]
        return found

    def between(self, before: Iterable[str] | None, after: Iterable[str] | None) -> Array:
        """Each word's count just after one of `before` and just before one of `after`."""
        keep = np.ones(len(self.tokens) - 2, bool)
        if before is not None:
            keep &= self.among(before)[:-2]
        if after is not None:
            keep &= self.among(after)[2:]
        return self.tally(self.tokens[1:-1][keep])

    def find(self, phrases: Sequence[str]) -> tuple[Array, Array]:
        """Every use of some distinct phrases: which phrase, and where its last token is."""
        coded = [[self.number(word) for word in phrase.split()] for phrase in phrases]
        which, ends = [], []
        for length in sorted(set(map(len, coded))):
            alike = np.array([i for i, code in enumerate(coded) if len(code) == length])
            table = np.array([coded[i] for i in alike])
            starts = np.arange(len(self.tokens) - length, dtype=np.int32)
            for place in range(length):
                allowed = np.zeros(len(self.numbers) + 1, bool)
                allowed[table[:, place]] = True
                starts = starts[allowed[self.tokens[starts + place]]]
            keys = _hashed(table.T)
            order = np.argsort(keys)
            seen = _hashed([self.tokens[starts + place] for place in range(length)])
            match = order[np.searchsorted(keys[order], seen).clip(max=len(keys) - 1)]
            hit = keys[match] == seen
            which.append(alike[match[hit]])
            ends.append(starts[hit] + length - 1)
        return np.concatenate(which), np.concatenate(ends)


def _hashed(columns: Iterable[Array]) -> Array:
    keys: Array = np.zeros(1, np.int64)
    for column in columns:
        keys = keys * np.int64(0x1E3779B97F4A7C15) + column
    return keys


def count_corpus(files: Sequence[Path], work: Path) -> Counts:
    """Tokenise a corpus, or take it from `work` if that was done before."""
    path = work / f"tokens-{digest([(file.name, file.stat().st_size) for file in files])}"
    if not path.exists():
        _tokenize(files, path)
    meta, arrays = container.read(path, "tokens", 1)
    words = [BOUNDARY, *container.unpack_strings(arrays["words"])]
    numbers = {word: number for number, word in enumerate(words)}
    return Counts(numbers, arrays["tokens"], arrays["capital"], meta["files"])


def _tokenize(files: Sequence[Path], out: Path) -> None:
    cased: defaultdict[str, int] = defaultdict(count().__next__)
    tokens, stretches = array("i", [cased[BOUNDARY]]), {}
    for path in files:
        start, sentences = len(tokens), read_sentences(path, "en")
        while chunk := list(islice(sentences, 10_000)):
            tokens.extend(map(cased.__getitem__, _TOKEN.findall("\n".join(chunk) + "\n")))
        stretches[path.name] = (start, len(tokens))
    lower: defaultdict[str, int] = defaultdict(count().__next__)
    lowered = np.array([lower[word.lower()] for word in cased], np.int32)
    capital = np.array([word != word.lower() for word in cased])
    arrays = {
        "words": container.pack_strings(list(lower)[1:]),
        "tokens": lowered[np.asarray(tokens)],
        "capital": capital[np.asarray(tokens)],
    }
    container.write(out, "tokens", 1, {"files": stretches}, arrays)
