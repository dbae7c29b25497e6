"""What the rest of the package needs from a language."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Protocol

from motjuste.languages.lexicon import Lexicon
from motjuste.languages.tags import Tag
from motjuste.languages.usage import Usage
from motjuste.maths.arrays import Array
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

    code: str

    def lemma(self, word: str, pos: str | None = None) -> str:
        """A word's lemma as `pos`, if it can be that, and else its likeliest."""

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


Evidence = Mapping[str, float]
"""A probe's log-probability for each feature of a word, such as "gender=f"."""


@dataclass(frozen=True)
class Option:
    """A word in the form that a place calls for, with the edit that makes its neighbours agree.

    `span` is where the word is after the edit. `doubts` are log-odds against it, by reason, and
    `caution` tells the user what the edit could not repair.
    """

    word: str
    lemma: str
    edit: Edit
    span: Span
    zipf: float = 0.0
    doubts: Mapping[str, float] = field(default_factory=dict)
    caution: str | None = None
    informal: bool = False
    offensive: bool = False


class Place(Protocol):
    """A target, read as one form of one lemma."""

    @property
    def own(self) -> Option:
        """The target as it stands."""

    @property
    def forms(self) -> Sequence[str]:
        """Every form of its lemma."""

    @property
    def bare(self) -> Target:
        """The target in its text, without the words before it that agree with it."""

    def option(self, word: str, evidence: Callable[[], Evidence]) -> Option | None:
        """A form of some lemma as it would go there, unless it cannot."""

    def any_option(self, words: str, inflect: bool = True) -> Option:
        """A user's own word or phrase, inflected as far as the lexicon knows how."""


class Morphology(Language, Protocol):
    """A language with forms and rules of agreement, but no thesaurus and no ranker."""

    def place(self, target: Target, evidence: Evidence, pos: str | None) -> Place:
        """Read a target, as `pos` if that is given."""

    def why_none(self, target: Target, evidence: Evidence) -> str | None:
        """Why a target has no substitutes, if it is a name or a function word."""


@cache
def load_morphology(lang: str) -> Morphology | None:
    """A language's morphology, if the package has that and no `Grammar`."""
    if lang == "it":
        from motjuste.languages.italian.morphology import Italian

        return Italian()
    return None


@cache
def load_grammar(lang: str) -> Grammar | None:
    """A language's grammar, if the package has one."""
    if lang == "en":
        from motjuste.languages.english.grammar import English

        return English()
    return None
