"""Whether a candidate takes what follows the target, and how to mend it if not."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from motjuste.languages.english import closed
from motjuste.languages.english.complements import (
    FRAMES,
    LOOK_AHEAD,
    PREPOSITIONS,
    Frame,
    Kind,
    frames_of,
    kind_of,
)
from motjuste.languages.english.lexicon import Lexicon, Mark
from motjuste.languages.english.neighbours import Neighbours
from motjuste.languages.english.tags import Tag
from motjuste.languages.english.usage import Usage
from motjuste.maths.arrays import Array

KEEP, DIRECT = -1, -2  # repairs, beside a place in PREPOSITIONS
_GOVERNED = {
    "verb": 0.11,
    "adj": 0.08,
    "noun": 0.12,
}  # the rate from which a frame is the word's own
_ENOUGH = {"verb": 0.3, "adj": 0.25, "noun": 0.1}  # no candidate is asked for a higher rate
_DOMINANT = {
    "verb": 0.25,
    "adj": 0.15,
    "noun": 0.14,
}  # the rate of a preposition that a repair uses
_REQUIRED = 0.25  # from this rate on, a candidate must have been seen in the frame
_BENEFIT = 8  # uses added to each count, so that a rare word still needs some evidence
_TOLERATED, _RULED_OUT = 0.7, 2.2  # how far, in nats, a candidate's count falls short
_OBJECTS = [
    *(Frame.OBJECT, Frame.PERSON, Frame.TWO_OBJECTS),
    *(Frame.OBJECT_TO_VERB, Frame.OBJECT_VERB, Frame.PERSON_CLAUSE),
]
_NO_OBJECT = [Frame.NOTHING, Frame.TO_VERB, *range(Frame.PREPOSITION, FRAMES)]
_LINKING = [PREPOSITIONS.index(word) for word in "about at for from in of on to with".split()]
_NOMINAL = (Kind.DETERMINER, Kind.PRONOUN, Kind.NOUN, Kind.EITHER, Kind.VERB, Kind.GERUND)


@dataclass(frozen=True)
class Verdicts:
    """For each candidate: how far its use falls short of the target's, and the repair if any."""

    shortfalls: Array
    repairs: Array

    @property
    def allowed(self) -> Array:
        """Which candidates fit, or can be made to."""
        allowed: Array = (self.shortfalls < _RULED_OUT) | (self.repairs != KEEP)
        return allowed

    @property
    def doubts(self) -> Array:
        """What to take from each one's log-odds. A repair is a guess, and costs a little."""
        return np.where(self.repairs == KEEP, np.maximum(self.shortfalls - _TOLERATED, 0), 0.15)


class Government:
    """The frame that a target stands in, and how often the corpus has the target in it."""

    def __init__(
        self,
        lexicon: Lexicon,
        usage: Usage,
        near: Neighbours,
        tag: Tag,
        entry: int | None,
        inside: str,
    ) -> None:
        self._lexicon, self._usage, self._pos = lexicon, usage, tag.pos or ""
        words = [*([inside.lower()] if inside else []), *(token.word for token in near.after)]
        kinds = [kind_of(lexicon, word) for word in (*words, "", "")[:LOOK_AHEAD]]
        self._next, self._frame = words[0], int(frames_of(np.array([kinds]))[0])
        self._passive = tag == Tag.PARTICIPLE and not near.is_perfect()
        phrases = () if entry is None else lexicon.readings(f"{lexicon.lemma(entry)} {words[0]}")
        # "fill in" makes "in" the verb's own, however seldom it follows "fill".
        self._bound = bool(phrases) and self._frame >= Frame.PREPOSITION
        self._own = None
        if entry is not None and self._pos in _GOVERNED and near.is_in_a_sentence():
            counts = usage.frames(np.array([entry]))[0]
            self._own = counts / (counts.sum() + 1)
        self.before_preposition = self._frame >= Frame.PREPOSITION and kinds[1] in _NOMINAL

    def verdicts(self, entries: Array) -> Verdicts:
        """Compare each candidate's counts with the target's."""
        shortfalls, repairs = np.zeros(len(entries)), np.full(len(entries), KEEP)
        if self._own is not None:
            counts = self._usage.frames(entries)  # (entries, voices, frames)
            voice = int(self._passive)
            rates = self._own[voice] / max(self._own[voice].sum(), 1e-9)
            governed = self._governed_rate(rates)
            shortfalls = self._shortfalls(self._own, counts, rates, governed)
            repairs = self._repairs(counts[:, voice], shortfalls, bool(governed))
        if self._pos == "verb":
            self._mend_phrases(entries, shortfalls, repairs)
        return Verdicts(shortfalls, repairs)

    def _governed_rate(self, rates: Array) -> float:
        """The target's rate in this frame if the frame is its own choice, and otherwise 0."""
        frame, is_verb = self._frame, self._pos == "verb"
        rate, floor = float(rates[frame]), _GOVERNED[self._pos]
        if is_verb and (self._bound or frame == Frame.OBJECT_VERB):
            return max(rate, floor)
        if frame in (Frame.OTHER, Frame.NOTHING, Frame.OBJECT):
            return 0
        if frame in _OBJECTS:  # each kind of object is a small part of a verb's uses
            return rate if is_verb and rate >= 0.4 * floor else 0
        return rate if rate >= floor else 0

    def _shortfalls(self, own: Array, both: Array, rates: Array, governed: float) -> Array:
        frame, counts = self._frame, both[:, int(self._passive)]
        uses = counts.sum(axis=1)

        def shortfall(frames: Sequence[int], rate: float) -> Array:
            expected = (uses + _BENEFIT) * min(rate, _ENOUGH[self._pos])
            return np.asarray(np.log((expected + 1) / (counts[:, frames].sum(axis=1) + 1)))

        shortfalls = shortfall([frame], governed) if governed else np.zeros(len(counts))
        if governed >= _REQUIRED and frame < Frame.PREPOSITION:
            shortfalls[counts[:, frame] == 0] = np.inf
        if self._passive:
            expected = both.sum(axis=(1, 2)) * min(own[1].sum(), _ENOUGH["verb"] / 3)
            return np.asarray(np.maximum(shortfalls, np.log((expected + 1) / (uses + 1))))
        if self._pos == "verb" and frame in (*_OBJECTS, *_NO_OBJECT):
            alike = _OBJECTS if frame in _OBJECTS else _NO_OBJECT
            rate = rates[alike].sum() + max(governed - rates[frame], 0)
            shortfalls = np.maximum(shortfalls, shortfall(alike, rate))
        return shortfalls

    def _repairs(self, counts: Array, shortfalls: Array, governed: bool) -> Array:
        """Give a candidate its own usual preposition, or none if it mostly takes an object."""
        frame, repairs = self._frame, np.full(len(counts), KEEP)
        shares = counts / (counts.sum(axis=1, keepdims=True) + 2)
        objects, linking = (
            shares[:, _OBJECTS].sum(axis=1),
            shares[:, Frame.PREPOSITION :][:, _LINKING],
        )
        best, strongest = np.array(_LINKING)[linking.argmax(axis=1)], linking.max(axis=1)
        floor = np.where(best == PREPOSITIONS.index("of"), 0.3, _DOMINANT[self._pos])
        linked = (strongest >= floor) & (shortfalls > 2 * _TOLERATED)
        active = self._pos == "verb" and not self._passive
        if governed and self.before_preposition:
            if frame - Frame.PREPOSITION in _LINKING:
                repairs = np.where(linked & (best != frame - Frame.PREPOSITION), best, repairs)
            if active:
                repairs[(objects > 0.45) & (objects > 3 * shares[:, frame])] = DIRECT
        elif active and frame in (Frame.OBJECT, Frame.PERSON):
            repairs = np.where(linked | (strongest > np.maximum(2 * objects, floor)), best, repairs)
        return repairs

    def _mend_phrases(self, entries: Array, shortfalls: Array, repairs: Array) -> None:
        """A phrase that ends in a preposition needs an object next, however few its counts."""
        for place in np.flatnonzero(self._lexicon.has(entries, Mark.PHRASE)):
            last = self._lexicon.lemma(entries[place]).split()[-1]
            if last != self._next and last not in closed.PREPOSITIONS - closed.PARTICLES:
                continue
            repairs[place] = DIRECT if self.before_preposition and not self._passive else KEEP
            if last == self._next or not (
                self._passive or self._frame in (*_OBJECTS, Frame.GERUND)
            ):
                shortfalls[place] = np.inf
