"""What was accepted, or turned down, for each lemma in the ranker's training data."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from motjuste.languages.protocol import Features
from motjuste.maths.arrays import Array
from motjuste.maths.ragged import Ragged

SOURCES = ("SWORDS", "CoInCo", "edits that pasted", "edits that did not")
_WORDS = re.compile(r"[^\W\d_]+(?:[ '-][^\W\d_]+){0,4}")  # some of people's answers are lists
Lesson = tuple[str, str, str, Mapping[str, float]]
"""A source, a target's lemma and part of speech, and the share who accepted each substitute."""


@dataclass(frozen=True)
class Memory:
    """Sums over the training targets. Each last axis is `SOURCES`."""

    keys: list[str]  # a part of speech, a space, and a lemma
    accepted_for: Ragged  # a target's key: the keys accepted for it
    support: Array  # beside `accepted_for.items`: the summed share of people who accepted it
    targets: (
        Array  # (keys + 1, sources) how often each was the target; the last is for unknown keys
    )
    accepted: Array  # (keys + 1, sources) its summed share as anything's substitute

    @classmethod
    def of(cls, lessons: Iterable[Lesson]) -> "Memory":
        """Sum up some targets."""
        uses = defaultdict[str, Array](lambda: np.zeros(len(SOURCES), np.float32))
        pairs = defaultdict[tuple[str, str], Array](uses.default_factory)
        for source, lemma, pos, shares in lessons:
            uses[f"{pos} {lemma}"][SOURCES.index(source)] += 1
            for substitute in (word for word in shares if shares[word] and _WORDS.fullmatch(word)):
                pair = f"{pos} {lemma}", f"{pos} {substitute}"
                pairs[pair][SOURCES.index(source)] += shares[substitute]
        keys = sorted({*uses, *(substitute for _, substitute in pairs)})
        numbers = {key: number for number, key in enumerate(keys)}
        rows = np.array([[numbers[key] for key in pair] for pair in sorted(pairs)], np.int32)
        firsts, seconds = rows.reshape(-1, 2).T
        support = np.array([pairs[pair] for pair in sorted(pairs)]).reshape(-1, len(SOURCES))
        accepted = np.zeros((len(keys) + 1, len(SOURCES)), np.float32)
        np.add.at(accepted, seconds, support)
        ragged = Ragged(np.searchsorted(firsts, np.arange(len(keys) + 2)), seconds)
        return cls(keys, ragged, support, np.array([uses[key] for key in (*keys, "")]), accepted)

    def substitutes(self, lemma: str, pos: str | None) -> list[str]:
        """What was accepted for a lemma."""
        _, places = self.accepted_for.places(np.array([self._number(lemma, pos)]))
        numbers = self.accepted_for.items[places[self.support[places, :-1].any(axis=1)]].tolist()
        return [self.keys[number].partition(" ")[2] for number in numbers]

    def features(self, target: str, pos: str | None, lemmas: Sequence[str]) -> Features:
        """The mean support for each of `lemmas` in the target's place, and the other way."""
        key, keys = self._number(target, pos), np.array([self._number(x, pos) for x in lemmas])
        _, places = self.accepted_for.places(np.array([key]))
        forward = (keys[:, None] == self.accepted_for.items[places]) @ self.support[places]
        forward = np.sqrt(forward / (self.targets[key] + 0.5))
        owners, places = self.accepted_for.places(keys)
        support = self.support[places, :-1].sum(axis=1) * (self.accepted_for.items[places] == key)
        uses = self.targets[keys, :-1].sum(axis=1)
        features = {
            "accepted before: the other way": np.sqrt(
                np.bincount(owners, support, len(keys)) / (uses + 0.5)
            ),
            "accepted before: as a target": np.log1p(uses),
        }
        for column, source in enumerate(SOURCES):
            features |= {
                f"accepted before: for this lemma in {source}": forward[:, column],
                f"accepted before: for any in {source}": np.log1p(3 * self.accepted[keys, column]),
                f"target: seen in {source}": np.full(
                    len(keys), np.log1p(self.targets[key, column])
                ),
            }
        return features

    def _number(self, lemma: str, pos: str | None) -> int:
        return self._numbers.get(f"{pos} {lemma}", len(self.keys))

    @cached_property
    def _numbers(self) -> dict[str, int]:
        return {key: number for number, key in enumerate(self.keys)}
