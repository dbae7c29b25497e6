"""What the rest of the package needs from a language."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import Protocol

from motjuste.arrays import Array
from motjuste.languages.lexicon import Lexicon
from motjuste.languages.tags import Tag
from motjuste.text.edits import Edit
from motjuste.text.spans import Span, Target


@dataclass(frozen=True)
class Fitted:
    """A word in the form that a place calls for, and the stretch that it replaces."""

    word: str
    span: Span


class Language(Protocol):
    """Enough to turn a word into an edit."""

    def lemma(self, word: str) -> str:
        """A word's likeliest lemma."""

    def edit(self, target: Target, word: str, tag: Tag | None) -> Edit:
        """Put `word` in the target's place, and repair what has to agree with it."""


class Slot(Protocol):
    """A target's place in its sentence, read in one form."""

    def admits(self, entries: Array) -> Array:
        """Which entries have a form that can go there."""

    def fit(self, entry: int) -> Fitted:
        """An admitted entry as it goes there."""

    def fit_any(self, words: str) -> Fitted:
        """A user's own word or phrase, inflected as far as the lexicon knows how."""


class Grammar(Language, Protocol):
    """A language with a lexicon and rules of agreement, which `fluent` needs."""

    @property
    def lexicon(self) -> Lexicon:
        """The language's words."""

    def possible_tags(self, target: Target) -> Sequence[Tag]:
        """The forms that the target can be in, by its spelling and the words beside it."""

    def slot(self, target: Target, tag: Tag) -> Slot:
        """The target's place."""


class Plain:
    """A `Language` of which nothing is known."""

    def lemma(self, word: str) -> str:
        """The word itself."""
        return word

    def edit(self, target: Target, word: str, tag: Tag | None) -> Edit:
        """Replace the target alone."""
        return Edit(target.start, target.end, word)


@cache
def load_grammar(lang: str) -> Grammar | None:
    """A language's grammar, if the package has one."""
    if lang == "en":
        from motjuste.languages.english.grammar import English

        return English()
    return None
