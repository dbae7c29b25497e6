"""The words around an Italian target, and the classes by which a word's company is counted."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import islice, takewhile
from typing import Any

import regex

from motjuste.languages.italian import closed
from motjuste.languages.italian.determiners import JOINED, OPENING
from motjuste.languages.words import Token
from motjuste.text.blocks import block_around
from motjuste.text.spans import Target
from motjuste.text.windows import lookup_form

BEFORE = (
    *("edge", "article", "avere", "essere", "si essere", "si", "preposition", "adverb", "other"),
)
AFTER = ("edge", "di", "a", "da", "in", "con", "su", "per", "che", "article", "other")
# Quotation marks and emphasis do not part an article from its noun.
TOKEN = regex.compile(r"[\p{L}\p{M}]+['’]?|\d+|\n\s*\n|[^\s\"“”«»*_‘’']")
_SIMPLE = {"del": "di", "al": "a", "dal": "da", "nel": "in", "sul": "su", "col": "con"}
_AFTER = dict.fromkeys(OPENING, "article") | {word: word for word in AFTER[1:-2]}
_AFTER |= {word: _SIMPLE[joined] for word, joined in JOINED.items()} | {"d'": "di", "ad": "a"}
_REACH, _MOST_WORDS = 200, 12


@dataclass(frozen=True)
class Neighbours:
    """The rest of a target's sentence, each side nearest first."""

    before: list[Token]
    after: list[Token]

    @classmethod
    def of(cls, target: Target) -> "Neighbours":
        """Read around a target."""
        text, start, end = target.text, target.start, target.end
        first, last = block_around(target, _REACH)
        left = reversed(list(TOKEN.finditer(text, first, start)))
        return cls(_in_sentence(left), _in_sentence(TOKEN.finditer(text, end, last)))

    def moved(self, steps: int, target: Token) -> "Neighbours":
        """The company of the word so many steps to the right of the target, or to its left."""
        line = [*self.before[::-1], target, *self.after]
        place = len(self.before) + steps
        return Neighbours(line[:place][::-1], line[place + 1 :])

    @property
    def previous(self) -> str:
        """The word before, if any."""
        return self.before[0].word if self.before else ""

    @property
    def next(self) -> str:
        """The word after, if any."""
        return self.after[0].word if self.after else ""

    @property
    def classes(self) -> tuple[str, str]:
        """The two sides, as one of `BEFORE` and one of `AFTER`."""
        return class_before([word.word for word in self.before[:3]]), class_after(self.next)


def _in_sentence(matches: Iterable[Any]) -> list[Token]:
    words = (Token(lookup_form(m[0]), *m.span()) for m in islice(matches, _MOST_WORDS))
    return list(takewhile(lambda word: word.word not in ("", *".!?;:…"), words))


def class_before(words: Sequence[str]) -> str:
    """The class of up to three words before another, nearest first."""
    if not words or not words[0][0].isalnum():
        return "edge"
    first, second, *_ = [*(word for word in words if word not in closed.LIGHT_ADVERBS), "", ""]
    if first in closed.AVERE:
        return "avere"
    if first in closed.ESSERE or (first in closed.BEEN and second in closed.ESSERE):
        return "si essere" if second in closed.REFLEXIVE else "essere"
    if words[0] in OPENING:
        return "article"
    if words[0] in closed.REFLEXIVE:
        return "si"
    if words[0] in closed.PREPOSITIONS:
        return "preposition"
    return "adverb" if words[0] in closed.LIGHT_ADVERBS else "other"


def class_after(word: str) -> str:
    """The class of the word after another."""
    return _AFTER.get(word, "other") if word[:1].isalnum() else "edge"
