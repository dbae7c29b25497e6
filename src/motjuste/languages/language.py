"""What the rest of the package needs from a language."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Protocol

from motjuste.arrays import Array
from motjuste.languages.lexicon import Lexicon
from motjuste.languages.tags import Tag
from motjuste.languages.usage import Usage
from motjuste.text.edits import Edit
from motjuste.text.spans import Span, Target


@dataclass(frozen=True)
class Fitted:
    """A word in the form that a place calls for, and the stretch that it replaces.

    `text` is what goes there: the word, with any preposition or object that had to move.
    """

    word: str
    span: Span
    text: str


@dataclass(frozen=True)
class Expression:
    """A fixed expression around a target.

    `fixedness` is the share of such uses that mean the whole. `phrase` is how the lexicon spells
    it, and `inside` a pronoun that stands within it, as in "turned it down".
    """

    target: Target
    phrase: str
    fixedness: float
    inside: str = ""


@dataclass(frozen=True)
class Oddity:
    """A target that is not simply a word: what to replace, what to say, and how it is spelled out.

    `misspelt` says that `spelled` is a correction, whose synonyms are worth having too.
    """

    target: Target
    note: str | None = None
    spelled: str | None = None
    misspelt: bool = False


class Language(Protocol):
    """Enough to turn a word into an edit."""

    def lemma(self, word: str) -> str:
        """A word's likeliest lemma."""

    def edit(self, target: Target, word: str, tag: Tag | None) -> Edit:
        """Put `word` in the target's place, and repair what has to agree with it."""

    def content_words(self, text: str) -> Iterator[Span]:
        """The words that may have synonyms."""

    def is_free(self, target: Target) -> bool:
        """Whether a word can be swapped unseen: it is no name, number, or part of an idiom."""

    def negates(self, word: str) -> bool:
        """Whether a word or phrase has a negation in it."""


class Slot(Protocol):
    """A target's place in its sentence, read in one form."""

    def admits(self, entries: Array) -> Array:
        """Which entries have a form that can go there."""

    def doubts(self, entries: Array) -> dict[str, Array]:
        """By reason, how much to take from each entry's log-odds."""

    def fit(self, entry: int) -> Fitted:
        """An admitted entry as it goes there."""

    def gist(self, text: str) -> str:
        """A key that texts share if they differ in nothing that matters."""

    def fit_any(self, words: str) -> Fitted:
        """A user's own word or phrase, inflected as far as the lexicon knows how."""


class Grammar(Language, Protocol):
    """A language with a lexicon and rules of agreement, which `fluent` needs."""

    @property
    def lexicon(self) -> Lexicon:
        """The language's words."""

    @property
    def usage(self) -> Usage:
        """How they are used."""

    def inspect(self, target: Target) -> Oddity:
        """See whether a target is a contraction, a possessive or a misspelling."""

    def expression(self, target: Target, tag: Tag) -> Expression | None:
        """The longest fixed expression that the target is part of."""

    def possible_tags(self, target: Target) -> Sequence[Tag]:
        """The forms that the target can be in, by its spelling and the words beside it."""

    def slot(self, target: Target, tag: Tag, entry: int | None, inside: str) -> Slot:
        """The place of a target that is a form of `entry`. See `Expression` for `inside`."""

    def spelling_of(self, target: Target) -> str:
        """The spelling that the text around a target follows."""

    def respell(self, words: str, spelling: str) -> str:
        """Words from the lexicon, in a spelling."""


@cache
def load_grammar(lang: str) -> Grammar | None:
    """A language's grammar, if the package has one."""
    if lang == "en":
        from motjuste.languages.english.grammar import English

        return English()
    return None
