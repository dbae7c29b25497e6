"""What can go in a target's place in English, in what form, and with what misgivings."""

from collections.abc import Container
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from motjuste.languages.english import closed
from motjuste.languages.english.complements import PREPOSITIONS
from motjuste.languages.english.government import DIRECT, KEEP, Government
from motjuste.languages.english.lexicon import Lexicon, Mark
from motjuste.languages.english.neighbours import Neighbours
from motjuste.languages.english.nouns import NounPlace
from motjuste.languages.english.tags import Tag
from motjuste.languages.english.usage import Usage
from motjuste.languages.words import Token
from motjuste.maths.arrays import Array
from motjuste.text.spans import Span, Target

_DEGREE_WORDS = {1: "more", 2: "most"}
_NEARBY, _INFORMAL, _UNSEEN_PAIR = 1.5, 0.8, 0.45  # in log-odds
_GRADABLE = 30  # of a thousand uses: "recent" has 170, "rapid" 40, and "previous" 2


@dataclass(frozen=True)
class Inflected:
    """A word in its form. `text` goes in place of `span`: the word, and whatever had to move."""

    word: str
    span: Span
    text: str


def is_a_degree(lexicon: Lexicon, word: str) -> bool:
    """Whether a word is plainly another's comparative or superlative.

    WordNet lists "bigger" and "best" as adjectives of their own. "further" really is one.
    """
    if not word.endswith(("er", "st", "worse")):
        return False
    degrees = (Tag.COMPARATIVE, Tag.SUPERLATIVE)
    bases = [lexicon.lemma(entry) for entry, tag in lexicon.readings(word) if tag in degrees]
    return any(word.startswith(base[:-1]) or base in ("good", "bad") for base in bases)


class Slot:
    """A target's place in its sentence, read in one form."""

    def __init__(
        self,
        lexicon: Lexicon,
        usage: Usage,
        target: Target,
        tag: Tag,
        entry: int | None,
        inside: str,
    ) -> None:
        self._lexicon, self._usage, self._target = lexicon, usage, target
        self._tag, self._entry, self._inside = tag, entry, inside
        self._near = Neighbours(target)
        self._graded = tag.pos in ("adj", "adv")
        self._government = Government(lexicon, usage, self._near, tag, entry, inside)
        self._noun = NounPlace(lexicon, self._near, entry) if tag == Tag.SINGULAR else None
        self._repairs: dict[int, int] = {}

    def admits(self, entries: Array) -> Array:
        """Which entries have a form that can go there."""
        lexicon, tag, near = self._lexicon, self._tag, self._near
        phrase = lexicon.has(entries, Mark.PHRASE)
        fits: Array = lexicon.forms[entries, tag.slot] >= 0
        if self._noun:
            fits = self._noun.slots(entries) >= 0
        elif self._graded and tag.slot:
            fits |= ~phrase  # with "more" or "most"
        elif tag == Tag.PAST or (tag == Tag.VERB and not near.is_infinitive()):
            # "be" alone has to agree with a subject that is not known here.
            fits &= ~self._start_with(entries, {"be"})
        if tag.pos == "adj":
            fits &= ~np.array(
                [is_a_degree(lexicon, lexicon.lemma(e)) for e in entries.tolist()], bool
            )
        if tag.pos == "adj" and (self._degree or near.previous in closed.DETERMINERS):
            # "of import" and "in demand" cannot stand before a noun.
            fits &= ~(phrase & self._start_with(entries, closed.PREPOSITIONS))
        if self._target.text[self._target.end : self._target.end + 1] in ("'", "’", "-"):
            fits &= ~phrase | (tag.pos == "noun")
        verdicts = self._government.verdicts(entries)
        self._repairs.update(zip(entries.tolist(), verdicts.repairs.tolist(), strict=True))
        return fits & verdicts.allowed

    def doubts(self, entries: Array) -> dict[str, Array]:
        """By reason, how much to take from each entry's log-odds."""
        lexicon, usage = self._lexicon, self._usage
        nearby = [
            entry for token in self._near.around() for entry, _ in lexicon.readings(token.word)
        ]
        return {
            "what follows": self._government.verdicts(entries).doubts,
            "collocation": _UNSEEN_PAIR * np.log1p(2 * self._unseen_pairs(entries)).clip(max=3),
            "not gradable": self._ungradable(entries),
            "used nearby": _NEARBY * np.isin(lexicon.lemmas[entries], lexicon.lemmas[nearby]),
            "informal": _INFORMAL * usage.informal[entries] * (not self._is_chatty()),
        }

    def fit(self, entry: int) -> Inflected:
        """An admitted entry as it goes there."""
        lexicon, (start, end) = self._lexicon, self._target.span
        forms, slot = lexicon.forms[entry], self._tag.slot
        if self._noun:
            slot = max(int(self._noun.slots(np.array([entry]))[0]), 0)
        if self._graded and not slot and self._degree and forms[self._degree] >= 0:
            # "more substantial" becomes "bigger", not "more big".
            slot, start = self._degree, self._near.before[0].start
        word = lexicon.strings[forms[slot]] if forms[slot] >= 0 else lexicon.lemma(entry)
        if self._graded and forms[slot] < 0:
            word = f"{_DEGREE_WORDS[slot]} {word}"
        text, end = self._with_complement(entry, word, end)
        return Inflected(word, (start, end), text)

    def fit_any(self, words: str) -> Inflected:
        """A user's own word or phrase, inflected as far as the lexicon knows how."""
        whole = self._entry_of(words)
        if whole is not None:
            return self.fit(whole)
        parts = words.split(" ")
        head = 0 if self._tag.pos == "verb" else len(parts) - 1
        entry = None if self._graded else self._entry_of(parts[head])
        if entry is not None:
            parts[head] = self.fit(entry).word
        return Inflected(" ".join(parts), self._target.span, " ".join(parts))

    def _with_complement(self, entry: int, word: str, end: int) -> tuple[str, int]:
        """The text to put in, and where the stretch that it replaces ends."""
        if entry not in self._repairs:
            self._repairs[entry] = int(self._government.verdicts(np.array([entry])).repairs[0])
        repair, following = self._repairs[entry], self._near.after[0]
        joined = self._is_joined(following)
        if repair != KEEP and self._government.before_preposition and not joined:
            repair = KEEP
        if repair != KEEP:
            word += "" if repair == DIRECT else f" {PREPOSITIONS[repair]}"
            end = following.end if self._government.before_preposition else end
        pronoun = self._inside
        if not pronoun and joined and following.word in closed.OBJECTS - {"her"}:
            pronoun = self._target.text[following.start : following.end]
        verb, _, particle = word.partition(" ")
        if pronoun and self._lexicon.has(entry, Mark.PARTICLE) and particle not in ("on", "in"):
            return f"{verb} {pronoun} {particle}", end if self._inside else following.end
        return f"{word} {self._inside}".rstrip(), end

    def _entry_of(self, word: str) -> int | None:
        """The entry that `word` is a form of, unless it is a comparative or has no form here."""
        lexicon, tag = self._lexicon, self._tag
        readings = [(entry, own) for entry, own in lexicon.readings(word) if own.pos == tag.pos]
        if not readings or (readings[0][1] == tag and tag.slot):
            return None
        entry, own = min(readings, key=lambda reading: reading[1].slot > 0)
        if self._graded:
            return None if own.slot else entry
        return entry if lexicon.forms[entry, tag.slot] >= 0 else None

    @cached_property
    def _degree(self) -> int:
        """The slot of a "more" or "most" that grades the target, and counts no noun after it."""
        near = self._near
        before_noun = near.next.isalpha() and near.next not in closed.FUNCTION_WORDS
        grades = near.before[1].word in closed.DETERMINERS or not before_noun
        slots = [slot for slot, word in _DEGREE_WORDS.items() if near.previous == word]
        return slots[0] if slots and grades and self._is_joined(near.before[0]) else 0

    def _start_with(self, entries: Array, words: Container[str]) -> Array:
        """Whether each entry's first word is one of `words`."""
        firsts = (self._lexicon.lemma(entry).split()[0] for entry in entries.tolist())
        return np.array([first in words for first in firsts], bool)

    def _ungradable(self, entries: Array) -> Array:
        """The doubt about each entry that would stand after "more" or "most", and seldom does."""
        slot = self._graded and (self._tag.slot or self._degree)
        if not slot:
            return np.zeros(len(entries))
        doubts = np.log(_GRADABLE / self._usage.graded[entries]).clip(min=0)
        return np.where(self._lexicon.forms[entries, slot] < 0, doubts, 0)

    def _is_joined(self, token: Token) -> bool:
        """Whether only spaces part a token from the target, so that one edit can cover both."""
        target = self._target
        gap = target.text[min(token.end, target.end) : max(token.start, target.start)]
        return bool(token.word) and not gap.strip(" \xa0")

    def _unseen_pairs(self, entries: Array) -> Array:
        """How often chance would have put each entry beside the neighbours that it never has."""
        lexicon, usage = self._lexicon, self._usage
        stems = usage.stems[lexicon.lemmas[entries]].astype(np.int64)
        total = np.zeros(len(entries))
        for side, step in ((self._near.before, -1), (self._near.after, 1)):
            word = next(token.word for token in side if token.word not in closed.DETERMINERS)
            if (number := lexicon.number(word)) >= 0:
                total += usage.unseen_pairs(
                    *(stems, usage.stems[[number]].astype(np.int64))[::step]
                )
        return total

    def _is_chatty(self) -> bool:
        """Whether the text is informal itself."""
        words = [token.word for token in self._near.around()]
        firsts = [entry for word in words for entry, _ in self._lexicon.readings(word)[:1]]
        firsts += [] if self._entry is None else [self._entry]
        contracted = any(word.endswith(("n't", "'m", "'re", "'ll", "!")) for word in words)
        return contracted or bool(self._usage.informal[firsts].any())
