"""Benchmark targets as the ranker sees them: features, and labels."""

import zlib
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np

from motjuste.datasets.items import Item
from motjuste.encoders.protocol import Encoder
from motjuste.encoders.reading import Reading
from motjuste.evaluation.benchmarks import lemmatizer
from motjuste.evaluation.metrics import swords_gold, swords_lemma
from motjuste.languages.lexicon import Lexicon
from motjuste.maths.arrays import Array
from motjuste.maths.ragged import Ragged
from motjuste.storage.files import atomic, digest
from motjuste.substitute.fluent.memory import Memory
from motjuste.text.spans import Target

SOURCES = ("swords", "coinco")
FOLDS = 10
_COINCO_PEOPLE = 6


@dataclass(frozen=True)
class Example:
    """A target from one of `SOURCES`, or from SemEval's trial set, which is only scored."""

    source: str
    item: Item

    @cached_property
    def fold(self) -> int:
        """Targets of one text share a fold."""
        return zlib.crc32(self.item.target.text.encode()) % FOLDS

    @cached_property
    def shares(self) -> dict[str, float]:
        """By lemma, the share of people who accepted it (SWORDS) or thought of it (the others)."""
        if self.source == "swords":
            return swords_gold(self.item, lemmatizer("en"))
        votes = self.item.votes.items()
        return {self.key(word.lower()): min(count / _COINCO_PEOPLE, 1) for word, count in votes}

    def key(self, lemma: str) -> str:
        """How `shares` spells a lemma."""
        return swords_lemma(lemma, self.item, lemmatizer("en"))

    def labels(self, lemmas: Sequence[str]) -> Array:
        """Each lemma's share, or NaN if nobody judged or gave it."""
        return np.array([self.shares.get(self.key(lemma), np.nan) for lemma in lemmas], np.float32)


def build_memory(lexicon: Lexicon, examples: Sequence[Example]) -> Memory:
    """Sum up what was accepted for each lemma."""
    count = len(lexicon.lemmas)
    targets, accepted = np.zeros((count, 2), np.float32), np.zeros((count, 2), np.float32)
    pairs: defaultdict[int, dict[int, list[float]]] = defaultdict(dict)
    for example in examples:
        column, item = SOURCES.index(example.source), example.item
        target = _entry(lexicon, item.lemma, item.pos)
        if target < 0:
            continue
        targets[target, column] += 1
        for lemma, share in example.shares.items():
            if share and (entry := _entry(lexicon, lemma, item.pos)) >= 0:
                pairs[target].setdefault(entry, [0, 0])[column] += share
                accepted[entry, column] += share
    support = [sums for target in sorted(pairs) for _, sums in sorted(pairs[target].items())]
    substitutes = Ragged.of(sorted(pairs.get(entry, ())) for entry in range(count))
    return Memory(substitutes, np.array(support, np.float32).reshape(-1, 2), targets, accepted)


def _entry(lexicon: Lexicon, lemma: str, pos: str) -> int:
    readings = [(tag.slot > 0, entry) for entry, tag in lexicon.readings(lemma) if tag.pos == pos]
    if not readings:
        return -1
    entry = min(readings, key=lambda reading: reading[0])[1]
    return entry if lexicon.standard[entry] < 0 else int(lexicon.standard[entry])


class KeptReading(Reading):
    """A `Reading` whose vectors are kept on disk, so that fitting again encodes little."""

    def __init__(self, encoder: Encoder, window: Target, layers: Sequence[int], work: Path) -> None:
        self._arguments = encoder, window, layers
        name = digest(encoder.info.fingerprint, list(layers), window.text, window.span)
        self._path = work / "readings" / f"{name}.npz"
        self.window = window
        self.vectors = self._kept([""])[0]

    def swap(self, words: Sequence[str]) -> Array:
        """See `Reading`."""
        return self._kept(words)

    def _kept(self, words: Sequence[str]) -> Array:
        """The empty word stands for the target itself."""
        known: dict[str, Array] = {}
        if self._path.exists():
            with np.load(self._path) as stored:
                known = dict(zip(stored["words"].tolist(), stored["vectors"], strict=True))
        if missing := sorted(set(words) - known.keys()):
            reading = Reading(*self._arguments, frozen=True)
            known |= zip(missing, reading.swap(missing).astype(np.float16), strict=True)
            known[""] = reading.vectors.astype(np.float16)
            with atomic(self._path) as stream:
                np.savez(stream, words=list(known), vectors=np.array(list(known.values())))
        vectors = np.array([known[word] for word in words], np.float32)
        return vectors.reshape(len(words), *known[""].shape)
