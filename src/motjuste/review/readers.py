"""The checks for a kind of reader or writer: `hard` and `better`."""

import math
from collections.abc import Iterator, Mapping
from functools import partial

from motjuste.languages.protocol import LEVELS, PARTS_OF_SPEECH
from motjuste.review.leads import Lead, Weights, chance
from motjuste.review.passages import Passage
from motjuste.substitute.results import TRUSTED, WEAK, Result, Suggestion
from motjuste.text.spans import Target

_WEIGHED = 6  # suggestions among which `better` chooses


class Hard:
    """A `Check` for words above a reader's level, where one within it fits."""

    def __init__(self, level: str) -> None:
        self._level = LEVELS.index(level)

    def leads(self, passage: Passage) -> Iterator[Lead]:
        """See `Check`."""
        for place, word in passage.content.items():
            target = Target(passage.text, *passage.tokens[place][1:])
            if (word.level or 0) > self._level and passage.language.is_free(target):
                message = f"A reader at {LEVELS[self._level]} may not know this word."
                yield Lead(
                    target.span, message, partial(self._plainer, passage), avoids_echoes=False
                )

    def _plainer(self, passage: Passage, result: Result) -> list[Suggestion] | None:
        def is_plain(words: str) -> bool:
            known = (passage.describe(word) for word in words.split() if len(word) > 3)
            return all((word.level or 0) <= self._level for word in known)

        found = [suggestion for suggestion in result.suggestions if is_plain(suggestion.word)]
        return found if found and found[0].score >= TRUSTED else None


class Better:
    """A `Check` for what a fluent writer would change. One model finds, and one picks the word."""

    def __init__(self, finding: Weights, picking: Weights) -> None:
        self._finding, self._picking = finding, picking

    def leads(self, passage: Passage) -> Iterator[Lead]:
        """See `Check`."""
        for place in passage.content:
            choose = partial(self._choose, passage, place)
            yield Lead(
                passage.tokens[place][1:], "A fluent writer might choose another word.", choose
            )

    def _choose(self, passage: Passage, place: int, result: Result) -> list[Suggestion] | None:
        if (
            not result.suggestions
            or chance(self._finding, place_cues(passage, place, result)) < 0.5
        ):
            return None
        return picked(self._picking, passage, result) or None


def picked(weights: Weights, passage: Passage, result: Result) -> list[Suggestion]:
    """The likely suggestions, in the order in which a fluent writer would choose them."""
    found = [suggestion for suggestion in result.suggestions[:_WEIGHED] if suggestion.score >= WEAK]
    return sorted(found, key=lambda suggestion: -chance(weights, word_cues(passage, suggestion)))


def place_cues(passage: Passage, place: int, result: Result) -> Mapping[str, float]:
    """Evidence that a word is one to change."""
    word, scores = passage.content[place], [s.score for s in result.suggestions] + [0.0] * 5
    sense, before = next(iter(result.senses), None), passage.content.get(place - 1)
    after, best = passage.content.get(place + 1), passage.describe(result.suggestions[0].lemma)
    pos = sense.pos if sense else word.pos
    return {part: pos == part for part in PARTS_OF_SPEECH} | {
        "best score": scores[0],
        "next scores": sum(scores[1:5]) / 4,
        "frequency": word.zipf,
        "very common": max(word.zipf - 5.3, 0),
        "rare": max(4 - word.zipf, 0),
        "level": word.level or 0,
        "length": math.log(len(result.target)),
        "the best word's frequency": min(best.zipf, 5.5),
        "in an expression": bool(sense and "_" in sense.id),
        "has an entry": bool(sense),
        "listed": bool(result.suggestions[0].sense),
        "beside a noun": pos == "noun" and any(w and w.pos == "noun" for w in (before, after)),
        "capital": result.target[0].isupper(),
        "free": passage.language.is_free(Target(passage.text, result.start, result.end)),
        "used again": sum(
            other.lemma == word.lemma
            for n in range(place - 30, place + 30)
            if (other := passage.content.get(n))
        )
        > 1,
    }


def word_cues(passage: Passage, suggestion: Suggestion) -> Mapping[str, float]:
    """Evidence that a suggestion is the one that they would choose."""
    word = passage.describe(suggestion.lemma)
    return {
        "score": suggestion.score,
        "frequency": min(word.zipf, 4.5),
        "common": max(word.zipf - 4.5, 0),
        "level": word.level or 0,
        "length": math.log(len(suggestion.word)),
        "phrase": " " in suggestion.word,
        "informal": suggestion.informal,
        "listed": bool(suggestion.sense),
    }
