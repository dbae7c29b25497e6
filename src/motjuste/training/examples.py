"""Benchmark targets as the ranker sees them: features, and labels."""

import zlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np

from motjuste.datasets.items import Item
from motjuste.datasets.semeval import read_semeval
from motjuste.datasets.swords import read_swords
from motjuste.evaluation.benchmarks import lemmatizer
from motjuste.evaluation.metrics import swords_gold, swords_lemma
from motjuste.languages.protocol import Candidate
from motjuste.maths.arrays import Array
from motjuste.substitute.fluent.memory import SOURCES, Memory

FOLDS = 10
_COINCO_PEOPLE = 6


@dataclass(frozen=True)
class Example:
    """A target from a benchmark."""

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

    def labels(self, lemmas: Sequence[str], candidates: Sequence[Candidate] | None) -> Array:
        """Each lemma's share, or NaN if nobody judged or gave it."""
        return np.array([self.shares.get(self.key(lemma), np.nan) for lemma in lemmas], np.float32)


def build_memory(examples: Iterable[Example]) -> Memory:
    """Sum up what people accepted for each lemma."""
    names = {source.lower(): source for source in SOURCES}
    return Memory.of(
        (names[example.source], example.item.lemma, example.item.pos, example.shares)
        for example in examples
        if example.source in names
    )


def read_examples(benchmarks: Path) -> list[Example]:
    """SWORDS dev and CoInCo to fit on, and SemEval's trial set to steer by."""
    sets = {
        "swords": read_swords(benchmarks / "swords", "dev"),
        "coinco": read_semeval(benchmarks / "coinco"),
        "trial": read_semeval(benchmarks / "semeval07", "trial"),
    }
    return [Example(source, item) for source, items in sets.items() for item in items]
