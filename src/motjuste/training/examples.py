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
from motjuste.substitute.fluent.memory import SOURCES, Lesson, Memory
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

    def lessons(self) -> list[Lesson]:
        """What a `Memory` keeps of it."""
        swords, coinco, pasted, failed = SOURCES
        if self.labelled:
            values = self.labelled.lemmas
            taught = {pasted: {word: value**2 for word, value in values.items()}}
            taught[failed] = {word: 1 - value for word, value in values.items()}
        else:
            taught = {name: self.shares for name in (swords, coinco) if name.lower() == self.source}
        return [(name, self.item.lemma, self.item.pos, shares) for name, shares in taught.items()]

    def key(self, lemma: str) -> str:
        """How `shares` spells a lemma."""
        return (
            swords_lemma(lemma, self.item, lemmatizer("en"))
            if self.source not in ("sws", "edits")
            else lemma
        )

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
    """Sum up what was accepted for each lemma."""
    return Memory.of(lesson for example in examples for lesson in example.lessons())


def read_examples(benchmarks: Path) -> list[Example]:
    """The English gold that is fitted on; and SemEval's trial set, which is only scored."""
    twsi = read_twsi(benchmarks / "twsi")
    sets = {
        "swords": read_swords(benchmarks / "swords", "dev"),
        "coinco": read_semeval(benchmarks / "coinco"),
        "twsi": twsi[:: len(twsi) // _TWSI_TARGETS],
        "sws": read_sws(benchmarks / "sws"),
        "trial": read_semeval(benchmarks / "semeval07", "trial"),
    }
    return [Example(source, item) for source, items in sets.items() for item in items]


def labelled_examples(labelled: Iterable[Labelled]) -> list[Example]:
    """Model-labelled targets, whose lemmas are not known yet."""
    return [
        Example("edits", Item(str(number), entry.target, "", "", {}, {}, []), entry)
        for number, entry in enumerate(labelled)
    ]
