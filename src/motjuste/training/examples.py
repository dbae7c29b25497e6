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
from motjuste.datasets.sws import read_sws
from motjuste.datasets.twsi import read_twsi
from motjuste.evaluation.benchmarks import lemmatizer
from motjuste.evaluation.metrics import swords_gold, swords_lemma
from motjuste.languages.protocol import Candidate
from motjuste.maths.arrays import Array
from motjuste.substitute.fluent.memory import SOURCES, Memory
from motjuste.training.labels import Labelled

FOLDS = 10
_COINCO_PEOPLE = 6


_TWSI_TARGETS = 1500  # its sentences share their sense's votes, so more would add little
_WITHOUT_ENTRY = 8  # one target in so many is fitted on as if the thesaurus lacked it


@dataclass(frozen=True)
class Example:
    """A target from a benchmark, or from the source "edits", whose edits are `labelled`."""

    source: str
    item: Item
    labelled: Labelled | None = None

    @property
    def hides_entry(self) -> bool:
        """Whether to hide the target's entry, so that the ranker learns to do without."""
        drawn = zlib.crc32(f"{self.item.target}".encode()) % _WITHOUT_ENTRY == 0
        return drawn and self.source in ("coinco", "edits")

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
        people = (
            max([_COINCO_PEOPLE, *self.item.votes.values()])
            if self.source == "twsi"
            else _COINCO_PEOPLE
        )
        return {self.key(word.lower()): min(count / people, 1) for word, count in votes}

    def key(self, lemma: str) -> str:
        """How `shares` spells a lemma."""
        return swords_lemma(lemma, self.item, lemmatizer("en")) if self.item.pos else lemma

    def labels(self, lemmas: Sequence[str], candidates: Sequence[Candidate] | None) -> Array:
        """Each lemma's share, or once realised its candidate's; NaN if nobody judged or gave it."""
        if self.labelled and candidates:
            found = [self.labelled.edits.get(candidate.edit) for candidate in candidates]
        elif self.labelled:
            found = [*map(self.labelled.lemmas.get, lemmas)]
        elif self.source == "sws" and candidates:
            found = [self.shares.get(candidate.form) for candidate in candidates]
        else:
            found = [self.shares.get(self.key(lemma)) for lemma in lemmas]
        return np.array([np.nan if share is None else share for share in found], np.float32)


def build_memory(examples: Iterable[Example]) -> Memory:
    """Sum up what people accepted for each lemma."""
    names = {source.lower(): source for source in SOURCES}
    return Memory.of(
        (names[example.source], example.item.lemma, example.item.pos, example.shares)
        for example in examples
        if example.source in names
    )


def read_examples(benchmarks: Path, labelled: Iterable[Labelled]) -> list[Example]:
    """What is fitted on; and SemEval's trial set, which is only scored, to steer by."""
    twsi = read_twsi(benchmarks / "twsi")
    sets = {
        "swords": read_swords(benchmarks / "swords", "dev"),
        "coinco": read_semeval(benchmarks / "coinco"),
        "twsi": twsi[:: len(twsi) // _TWSI_TARGETS],
        "sws": read_sws(benchmarks / "sws"),
        "trial": read_semeval(benchmarks / "semeval07", "trial"),
    }
    return [Example(source, item) for source, items in sets.items() for item in items] + [
        Example("edits", Item(str(number), entry.target, "", "", {}, {}, []), entry)
        for number, entry in enumerate(labelled)
    ]
