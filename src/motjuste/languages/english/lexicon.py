"""Facts about words, compiled at build time: forms, frequencies, senses and relations.

A *string* is any spelling, and an *entry* a lemma in one part of speech. Strings, entries and
synsets are known by their numbers.
"""

from bisect import bisect_left
from collections.abc import Callable
from dataclasses import dataclass
from enum import IntFlag
from functools import cached_property, lru_cache
from pathlib import Path

import numpy as np

from motjuste.languages.english.tags import FORMS, SLOTS, Tag
from motjuste.languages.protocol import PARTS_OF_SPEECH
from motjuste.maths.arrays import Array
from motjuste.maths.ragged import Ragged
from motjuste.storage import container

FORMAT_VERSION = 1
ZIPF_STEP = 0.05
_REMEMBERED = 8192
_TAGS = np.array([[*tags, *[-1] * (SLOTS - len(tags))] for tags in FORMS.values()])


class Mark(IntFlag):
    """What may be true of an entry."""

    OFFENSIVE = 1
    INFORMAL = 2
    MASS = 4  # not used after "a"
    COUNT = 8  # not used bare in the singular
    PHRASE = 16
    PARTICLE = 32  # a verb that ends in an adverb, which goes after a pronoun object


@dataclass(frozen=True, eq=False)
class Lexicon:
    """One language's words. Frequencies are on the Zipf scale, in steps of `ZIPF_STEP`."""

    strings: list[str]  # sorted
    string_zipf: Array  # (strings,)
    vowel: Array  # (strings,) whether it starts with a vowel sound
    lower_case: Array  # (strings,) the percentage of mid-sentence uses without a capital
    british: Array  # (strings,) an American spelling's British one, or -1

    lemmas: Array  # (entries,) strings
    parts: Array  # (entries,) places in PARTS_OF_SPEECH
    form_steps: Array  # (entries, SLOTS) see `forms`
    other_forms: Array  # (n, 3) string, entry, tag: read, but never offered
    zipf: Array  # (entries,) of all its forms, in its part of speech
    pos_share: Array  # (entries,) the percentage of the lemma's uses in this part of speech
    marks: Array  # (entries,)
    standard: Array  # (entries,) for a variant spelling the usual American entry, else -1
    senses: Ragged  # entry: synsets, commonest first
    sense_counts: Array  # beside `senses.items`: uses in SemCor
    antonyms: Ragged  # entry: entries
    thesaurus_steps: Ragged  # entry: see `thesaurus`

    topics: Array  # (synsets,) WordNet's lexicographer files
    broader: Ragged  # synset: hypernyms
    similar: Ragged  # synset: similar-to, see-also and verb groups
    glosses: Ragged  # synset: the entries of its part of speech in its definition

    @cached_property
    def forms(self) -> Array:
        """Each entry's string in each form, or -1: (entries, SLOTS).

        A form sorts near its lemma, so it is stored as the step from there, which packs well.
        """
        missing = self.form_steps == np.iinfo(np.int32).min
        return np.where(missing, -1, self.lemmas[:, None] + self.form_steps * ~missing)

    @cached_property
    def members(self) -> Ragged:
        """Each synset's entries."""
        return self.senses.inverted(len(self.topics))

    @cached_property
    def narrower(self) -> Ragged:
        """Each synset's hyponyms."""
        return self.broader.inverted(len(self.topics))

    @cached_property
    def defined_by(self) -> Ragged:
        """For each entry, the synsets whose definition has it."""
        return self.glosses.inverted(len(self.lemmas))

    @cached_property
    def thesaurus(self) -> Ragged:
        """Each entry's neighbours in the Moby Thesaurus, stored as steps from one to the next."""
        return self.thesaurus_steps.accumulated()

    @cached_property
    def _readings(self) -> Array:
        """(string, entry, tag), ordered by string."""
        entries, slots = np.nonzero(self.forms >= 0)
        offered = [self.forms[entries, slots], entries, _TAGS[self.parts[entries], slots]]
        rows = np.concatenate([np.stack(offered), self.other_forms.T], axis=1).astype(np.int32)
        return np.ascontiguousarray(rows[:, np.argsort(rows[0], kind="stable")])

    def number(self, string: str) -> int:
        """A string's number, or -1."""
        place = bisect_left(self.strings, string)
        return place if self.strings[place : place + 1] == [string] else -1

    def readings(self, string: str) -> tuple[tuple[int, Tag], ...]:
        """Every entry and form that a spelling can be, commonest entry first."""
        return self._remembered(string)

    @cached_property
    def _remembered(self) -> Callable[[str], tuple[tuple[int, Tag], ...]]:
        return lru_cache(_REMEMBERED)(self._look_up)

    def _look_up(self, string: str) -> tuple[tuple[int, Tag], ...]:
        number = self.number(string)
        start, end = np.searchsorted(self._readings[0], np.array([number, number + 1], np.int32))
        found = [(entry, Tag(tag)) for entry, tag in self._readings[1:, start:end].T.tolist()]
        return tuple(sorted(found, key=lambda reading: -int(self.zipf[reading[0]])))

    def entry(self, string: str, pos: str | None) -> int:
        """The entry, in its usual spelling, that a string is the lemma or else a form of; or -1."""
        readings = [(tag.slot > 0, entry) for entry, tag in self.readings(string) if tag.pos == pos]
        if not readings:
            return -1
        entry = min(readings, key=lambda reading: reading[0])[1]
        return entry if self.standard[entry] < 0 else int(self.standard[entry])

    def lemma(self, entry: int) -> str:
        """An entry's lemma."""
        return self.strings[int(self.lemmas[entry])]

    def root(self, entry: int) -> str:
        """An entry's lemma, or for one such as "details" or "glasses" that of its singular."""
        lemma = self.lemma(entry)
        if self.pos(entry) == "noun" and self.forms[entry, 0] < 0:
            for other, tag in self.readings(lemma):
                if tag == Tag.PLURAL and other != entry:
                    return self.lemma(other)
        return lemma

    def pos(self, entry: int) -> str:
        """An entry's part of speech."""
        return PARTS_OF_SPEECH[int(self.parts[entry])]

    def has(self, entries: Array | int, mark: Mark) -> Array:
        """Whether entries bear a mark."""
        return np.asarray(self.marks[entries] & int(mark) > 0)

    def save(self, path: Path) -> None:
        """Write the lexicon atomically."""
        arrays = container.stored_fields(self)
        container.write(path, "lexicon", FORMAT_VERSION, {}, arrays, deflate=True)

    @classmethod
    def load(cls, path: Path) -> "Lexicon":
        """Open a lexicon file."""
        return container.loaded_fields(cls, container.read(path, "lexicon", FORMAT_VERSION)[1])
