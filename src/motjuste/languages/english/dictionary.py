"""English's data files, and the tables that are made from them."""

import re
from functools import cached_property, lru_cache
from itertools import repeat
from pathlib import Path

import numpy as np

from motjuste.languages.english.lexicon import ZIPF_STEP, Lexicon, Mark
from motjuste.languages.english.sounds import starts_with_vowel
from motjuste.languages.english.usage import Usage
from motjuste.languages.protocol import Lemma, Vocabulary
from motjuste.maths.arrays import Array
from motjuste.text.spans import Target

_SPELLING_REACH = 5000
_COMMON_ZIPF = 2.8
_LEMMAS_KEPT = 20_000


class Dictionary:
    """The lexicon and usage counts in a folder, each read when it is first wanted."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self.lemma = lru_cache(_LEMMAS_KEPT)(self._lemma)
        self.entry = lru_cache(_LEMMAS_KEPT)(lambda string, pos: self.lexicon.entry(string, pos))
        self.rows_in = lru_cache(2)(self._rows_in)

    @cached_property
    def lexicon(self) -> Lexicon:
        """The words."""
        return Lexicon.load(self._folder / "en.lexicon")

    @cached_property
    def usage(self) -> Usage:
        """How they are used."""
        return Usage.load(self._folder / "en.usage")

    @cached_property
    def common(self) -> list[str]:
        """What a misspelling may be of."""
        lexicon = self.lexicon
        common = np.flatnonzero(lexicon.string_zipf * ZIPF_STEP >= _COMMON_ZIPF).tolist()
        return [lexicon.strings[number] for number in common if lexicon.strings[number].isalpha()]

    def starts_with_vowel(self, word: str) -> bool:
        """Whether a word takes "an"."""
        for known in (word.lower(), word.lower().split()[0]):
            if (number := self.lexicon.number(known)) >= 0:
                return bool(self.lexicon.vowel[number])
        return starts_with_vowel(word)

    def spelling_of(self, target: Target) -> str:
        """It is "uk" if more of the words near the target are British than not, and else "us"."""
        nearby = target.text[max(target.start - _SPELLING_REACH, 0) : target.end + _SPELLING_REACH]
        words = set(re.findall("[a-z]+", nearby.lower()))
        american, british = (len(words & telling) for telling in self._spellings)
        return "uk" if british > american else "us"

    def respell(self, words: str, spelling: str) -> str:
        """Words from the lexicon, in a spelling."""
        if spelling != "uk":
            return words
        return re.sub("[a-z]+", lambda match: self._british.get(match[0], match[0]), words)

    def _lemma(self, entry: int) -> Lemma:
        lexicon = self.lexicon
        informal, offensive = (
            bool(self.usage.informal[entry]),
            bool(lexicon.has(entry, Mark.OFFENSIVE)),
        )
        marks = informal, offensive, int(self.usage.difficulty[entry]) / 255
        return Lemma(
            lexicon.lemma(entry), entry, True, int(lexicon.zipf[entry]) * ZIPF_STEP, *marks
        )

    def _rows_in(self, vocabulary: Vocabulary) -> tuple[Array, Array]:
        """Each entry's row in each form, or -1: (entries, SLOTS). And the entries that have any."""
        strings = map(vocabulary.rows.get, self.lexicon.strings, repeat(-1))
        rows = np.array([*strings, -1], np.int32)[self.lexicon.forms]
        return rows, np.flatnonzero(rows.max(axis=1) >= 0)

    @cached_property
    def _british(self) -> dict[str, str]:
        strings, british = self.lexicon.strings, self.lexicon.british
        return {strings[n]: strings[british[n]] for n in np.flatnonzero(british >= 0).tolist()}

    @cached_property
    def _spellings(self) -> tuple[set[str], set[str]]:
        """The words that show each spelling. Oxford writes -ize, so that shows nothing."""
        american = {word for word in self._british if not re.search("[iy]z(e|ing|ation)", word)}
        return american, set(self._british.values())
