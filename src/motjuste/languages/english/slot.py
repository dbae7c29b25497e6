"""What can go in a target's place in English, and in what form."""

import numpy as np

from motjuste.arrays import Array
from motjuste.languages.english import closed
from motjuste.languages.english.neighbours import Neighbours
from motjuste.languages.language import Fitted
from motjuste.languages.lexicon import Lexicon, Mark
from motjuste.languages.tags import Tag
from motjuste.text.spans import Target

_DEGREE_WORDS = {1: "more", 2: "most"}
_COUNTING = frozenset({"a", "an", "another", "each", "every", "one"})


class EnglishSlot:
    """A `Slot`."""

    def __init__(self, lexicon: Lexicon, target: Target, tag: Tag) -> None:
        self._lexicon, self._target, self._tag = lexicon, target, tag
        self._near = Neighbours(target)
        self._graded = tag.pos in ("adj", "adv")

    def admits(self, entries: Array) -> Array:
        """See `Slot`."""
        lexicon, tag = self._lexicon, self._tag
        phrase = lexicon.has(entries, Mark.PHRASE)
        fits: Array = lexicon.forms[entries, tag.slot] >= 0
        if self._graded and tag.slot:
            fits |= ~phrase  # with "more" or "most"
        elif tag == Tag.SINGULAR and self._is_counted():
            fits &= ~lexicon.has(entries, Mark.MASS)
        elif tag.pos == "verb":
            if self._near.next in closed.OBJECTS - {"her"}:
                fits &= ~lexicon.has(entries, Mark.PARTICLE)  # not "picked up it"
            if tag == Tag.PAST or (tag == Tag.VERB and not self._is_infinitive()):
                # "be" alone has to agree with a subject that is not known here.
                fits &= ~self._starts_with("be", entries)
        if self._target.text[self._target.end : self._target.end + 1] in ("'", "’", "-"):
            fits &= ~phrase | (tag.pos == "noun")
        return fits

    def fit(self, entry: int) -> Fitted:
        """See `Slot`."""
        lexicon, span = self._lexicon, self._target.span
        forms = lexicon.forms[entry]
        if forms[self._tag.slot] < 0:
            return Fitted(f"{_DEGREE_WORDS[self._tag.slot]} {lexicon.lemma(entry)}", span)
        for slot, word in _DEGREE_WORDS.items():
            # "more substantial" becomes "bigger", not "more big".
            if self._graded and not self._tag.slot and forms[slot] >= 0 and self._grades(word):
                return Fitted(lexicon.strings[forms[slot]], (self._near.before[0].start, span[1]))
        return Fitted(lexicon.strings[forms[self._tag.slot]], span)

    def fit_any(self, words: str) -> Fitted:
        """See `Slot`."""
        whole = self._entry_of(words)
        if whole is not None:
            return self.fit(whole)
        parts = words.split(" ")
        head = 0 if self._tag.pos == "verb" else len(parts) - 1
        entry = None if self._graded else self._entry_of(parts[head])
        if entry is not None:
            parts[head] = self.fit(entry).word
        return Fitted(" ".join(parts), self._target.span)

    def _entry_of(self, word: str) -> int | None:
        """The entry that `word` is a form of, if it is not in the right form already."""
        lexicon, tag = self._lexicon, self._tag
        readings = [(entry, own) for entry, own in lexicon.readings(word) if own.pos == tag.pos]
        if not readings or (readings[0][1] == tag and not self._graded):
            return None
        entry, own = min(readings, key=lambda reading: reading[1].slot > 0)
        if self._graded and own.slot:
            return None
        return entry if self._graded or lexicon.forms[entry, tag.slot] >= 0 else None

    def _grades(self, word: str) -> bool:
        """Whether "more" or "most" grades the target, and does not count a noun after it."""
        near = self._near
        gap = self._target.text[near.before[0].end : self._target.start]
        before_noun = near.next.isalpha() and near.next not in closed.FUNCTION_WORDS
        determined = near.before[1].word in closed.DETERMINERS
        return near.previous == word and gap.isspace() and (determined or not before_noun)

    def _is_infinitive(self) -> bool:
        return self._near.governor == "to" or self._near.governor in closed.MODALS

    def _is_counted(self) -> bool:
        """Whether the target heads a phrase that "a", "each" or the like starts."""
        near = self._near
        if any(tag.pos == "noun" for _, tag in self._lexicon.readings(near.next)[:1]):
            return False
        for token in near.before[:3]:
            if token.word in _COUNTING:
                return True
            if not any(tag.pos != "verb" for _, tag in self._lexicon.readings(token.word)):
                break
        return False

    def _starts_with(self, word: str, entries: Array) -> Array:
        lemmas = (self._lexicon.lemma(entry).split()[0] for entry in entries.tolist())
        return np.array([lemma == word for lemma in lemmas], bool)
