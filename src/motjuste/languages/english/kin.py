"""An English target among the lexicon's entries, and how well each of those fits its sentence."""

from functools import cached_property

import numpy as np

from motjuste.languages.english.dictionary import Dictionary
from motjuste.languages.english.relatives import Relatives
from motjuste.languages.english.tags import Tag
from motjuste.languages.protocol import PARTS_OF_SPEECH, Clues
from motjuste.maths.arrays import Array, top

MISSING = -1.0
_NEAREST, _LEADERS = 2000, 12


class Kin:
    """`entries` are those that the target is a form of, the likeliest first."""

    def __init__(
        self, dictionary: Dictionary, word: str, lemma: str, tag: Tag, clues: Clues
    ) -> None:
        lexicon = dictionary.lexicon
        self.lexicon, self.usage, self.word, self.tag = lexicon, dictionary.usage, word, tag
        self._dictionary, self._clues = dictionary, clues
        self.spellings = [word, lemma]
        readings = lexicon.readings(word) or lexicon.readings(lemma)
        found = [entry for entry, form in readings if form == tag]
        found = found or [entry for entry, form in readings if form.pos == tag.pos]
        found.sort(key=lambda entry: (lexicon.lemma(entry) != lemma, lexicon.root(entry) != lemma))
        # A variant such as "realise" has its usual spelling's senses and relations.
        usual = [int(lexicon.standard[entry]) for entry in found if lexicon.standard[entry] >= 0]
        self.entries = np.array(list(dict.fromkeys([*usual, *found])), np.int64)

    @cached_property
    def scores(self) -> Array:
        """Each entry's Eq. 2 score in its best form; `MISSING` if in another part of speech."""
        rows, indexed = self._dictionary.rows_in(self._clues.vocabulary)
        part = PARTS_OF_SPEECH.index(self.tag.pos or "noun")
        entries = indexed[self.lexicon.parts[indexed] == part]
        scores = np.full(len(rows), MISSING, np.float32)
        scores[entries] = np.maximum.reduce(list(self._fits[rows[entries].T]))
        scores[self.entries] = MISSING
        return scores

    @cached_property
    def nearest(self) -> Array:
        """The entries that the index puts first, in order."""
        found = np.flatnonzero(self.scores > MISSING)
        return found[top(self.scores[found], _NEAREST)]

    @cached_property
    def leaders(self) -> tuple[Array, Array]:
        """The first few of `nearest`, and weights that sum to 1: the index's idea of the sense."""
        entries = self.nearest[:_LEADERS]
        weights = 1 / np.sqrt(np.arange(2, len(entries) + 2))
        return entries, weights / max(weights.sum(), 1e-9)

    @cached_property
    def relatives(self) -> Relatives:
        """The target's place in WordNet."""
        return Relatives(self.lexicon, self.entries, self.scores)

    def rows(self, entries: Array, texts: list[str]) -> tuple[Array, Array]:
        """See `Site`. A text with no entry is looked for as it is."""
        vocabulary = self._clues.vocabulary
        rows = self._dictionary.rows_in(vocabulary)[0][entries]
        best = rows[np.arange(len(entries)), self.fits(rows).argmax(axis=1)]
        spelled = np.array([vocabulary.rows.get(text, -1) for text in texts], int)
        known = entries >= 0
        return np.where(known, best, spelled), np.where(known, rows[:, self.tag.slot], spelled)

    def fits(self, rows: Array) -> Array:
        """Eq. 2 for some of the index's rows, or `MISSING` for row -1."""
        return self._clues.fits_of(self.spellings, rows)

    @cached_property
    def _fits(self) -> Array:
        return np.append(self._clues.fits(self.spellings), np.float32(MISSING))
