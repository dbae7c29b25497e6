"""An English target, read as one form of one lemma."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property

import numpy as np

from motjuste.languages.english.barring import unbarred, usual
from motjuste.languages.english.dictionary import Dictionary
from motjuste.languages.english.evidence import lexical_features
from motjuste.languages.english.finishing import Finisher
from motjuste.languages.english.kin import MISSING, Kin
from motjuste.languages.english.relatives import CLOSE
from motjuste.languages.english.slot import Inflected, Slot
from motjuste.languages.english.tags import Tag
from motjuste.languages.protocol import Candidate, Clues, Features, Lemma
from motjuste.maths.arrays import Array, top
from motjuste.text.spans import Span, Target
from motjuste.text.windows import lookup_form

_DISTANT_INDEXED, _DISTANT_UNINDEXED = 120, 40
# A use this far from all of a word's clusters may be jargon or slang, whose synonyms are unknown.
_USUAL_COSINE, _UNUSUAL_COST = 0.78, 4.0


class EnglishSite:
    """A `Site`. `shift` is how much longer the user's text is, where a slip has been corrected."""

    def __init__(
        self,
        dictionary: Dictionary,
        target: Target,
        word: str,
        tag: Tag,
        clues: Clues,
        spelling: str,
        inside: str,
        shift: int,
    ) -> None:
        self._dictionary, self._lexicon, self._clues = dictionary, dictionary.lexicon, clues
        self._spelling, self._inside, self._shift = spelling, inside, shift
        self._kin, self._finishers = Kin(dictionary, word, tag, clues), dict[Span, Finisher]()
        self.target, self.tag, self.pos, self.doubt = target, tag, tag.pos, 0.0
        self.spellings, self.traits = [word], [tag.trait]
        entries = self._kin.entries.tolist()
        self.lemma = dictionary.lemma(entries[0]) if entries else Lemma(word)

    def nearest(self) -> Iterator[Lemma]:
        """See `Site`."""
        return map(self._dictionary.lemma, usual(self._kin, self._kin.nearest).tolist())

    def relatives(self, synonyms_only: bool = False) -> list[Lemma]:
        """See `Site`. Of the distant ones, those that fit best, and the commonest of the rest."""
        kin, lexicon, related = self._kin, self._lexicon, self._kin.relatives.entries
        if synonyms_only:
            return [*map(self._dictionary.lemma, related("synonym").tolist())]
        distant = np.union1d(
            related("narrower", "sibling", "similar twice", "defined by"),
            lexicon.thesaurus.union(kin.entries),
        )
        scores = kin.scores[distant]
        unindexed = distant[scores == MISSING]
        fitting = distant[top(scores, min(_DISTANT_INDEXED, len(distant) - len(unindexed)))]
        common = unindexed[top(lexicon.zipf[unindexed].astype(int), _DISTANT_UNINDEXED)]
        entries = np.concatenate([related(*CLOSE), fitting, common])
        return [*map(self._dictionary.lemma, entries.tolist())]

    def look_up(self, words: str) -> Lemma:
        """See `Site`. A phrase that the lexicon lacks is stood in for by one of its words."""
        text = lookup_form(words)
        if (entry := self._lexicon.entry(text, self.pos)) >= 0:
            return self._dictionary.lemma(entry)
        parts = (self._lexicon.entry(word, self.pos) for word in text.split())
        known = [part for part in parts if part >= 0]
        return Lemma(text, max(known, key=lambda part: self._kin.scores[part], default=-1))

    def admitted(self, lemmas: Sequence[Lemma], excluded: frozenset[str]) -> list[Lemma]:
        """See `Site`."""
        entries = unbarred(self._kin, _entries([x for x in lemmas if x.exact]), excluded)
        return [*map(self._dictionary.lemma, entries[self._slot.admits(entries)].tolist())]

    def rows(self, lemmas: Sequence[Lemma]) -> tuple[Array, Array]:
        """See `Site`."""
        return self._kin.rows(_entries(lemmas), [lemma.text for lemma in lemmas])

    def evidence(self, lemmas: Sequence[Lemma]) -> Features:
        """See `Site`."""
        return lexical_features(self._kin, lemmas)

    def doubts(self, lemmas: Sequence[Lemma]) -> Features:
        """See `Site`."""
        typical = 1 if self._clues.alone else self._clues.typicality(self.spellings)
        unusual = np.full(len(lemmas), _UNUSUAL_COST * max(_USUAL_COSINE - typical, 0))
        return self._slot.doubts(_entries(lemmas)) | {"unusual use": unusual}

    def realise(self, lemma: Lemma) -> Candidate | None:
        """See `Site`."""
        return self._finished(self._slot.fit(lemma.entry), lemma, self._spelling)

    def realise_any(self, words: str) -> Candidate:
        """See `Site`."""
        return self._finished(self._slot.fit_any(words), self.look_up(words), "us")

    @cached_property
    def _slot(self) -> Slot:
        entry = self.lemma.entry if self.lemma.exact else None
        usage = self._dictionary.usage
        return Slot(self._lexicon, usage, self.target, self.tag, entry, self._inside)

    def _finished(self, inflected: Inflected, lemma: Lemma, spelling: str) -> Candidate:
        if (span := inflected.span) not in self._finishers:
            place = Target(self.target.text, *span)
            self._finishers[span] = Finisher(self._dictionary, place, self.tag)
        root = self._lexicon.root(lemma.entry) if lemma.exact else lemma.text
        texts = (inflected.word, inflected.text, root)
        word, text, root = (self._dictionary.respell(words, spelling) for words in texts)
        made = self._finishers[span].candidate(word, text, root, inflected.word, lemma.informal)
        return replace(made, edit=replace(made.edit, end=made.edit.end + self._shift))


def _entries(lemmas: Sequence[Lemma]) -> Array:
    return np.array([lemma.entry for lemma in lemmas], np.int64)
