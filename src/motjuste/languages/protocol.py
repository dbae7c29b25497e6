"""What the rest of the package needs from a language. docs/architecture.md follows the steps."""

from collections.abc import Callable, Collection, Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, Protocol, runtime_checkable

from motjuste.maths.arrays import Array
from motjuste.text.edits import Edit
from motjuste.text.spans import Span, Target

PARTS_OF_SPEECH = ("noun", "verb", "adj", "adv")
LEVELS = ("A1", "A2", "B1", "B2", "C1", "C2")

Features = dict[str, Array]
"""One number for each of some lemmas, under names such as "frequency: lemma"."""

Traits = Mapping[str, float]
"""A probe's log-probability for each trait that a word may have, such as "gender=f"."""


@dataclass(frozen=True)
class Frame:
    """What follows a word: an `object`, one of some small words, and then a `form`.

    In `(sb from -ing)` these are yes, "from" and "-ing". `(-)` has the form "-".
    """

    object: bool = False
    markers: tuple[str, ...] = ()
    form: str = ""
    optional: bool = False


@dataclass(frozen=True)
class Term:
    """A headword or a replacement. An object may stand after `gap` of its words, unless 0."""

    words: str
    frame: Frame = Frame()
    gap: int = 0
    labels: frozenset[str] = frozenset()


class Lemma(NamedTuple):
    """A word that may be offered. `entry` is the language's number for it, or for a stand-in.

    Where a thesaurus says how it is used, that is `term`; and how the target is, `replaces`.
    """

    text: str
    entry: int = -1
    exact: bool = False  # whether the entry is its own
    zipf: float = 0.0
    informal: bool = False
    offensive: bool = False
    difficulty: float = 1.0  # for a reader, from 0 to 1
    term: Term | None = None
    replaces: Term | None = None
    listed: bool = False  # whether the thesaurus gives it for the target


class Word(NamedTuple):
    """A word's likeliest reading, by the lexicon alone. `level` counts from 0 in `LEVELS`."""

    lemma: str
    pos: str | None = None
    zipf: float = 0.0
    level: int | None = None


@dataclass(frozen=True)
class Candidate:
    """A lemma in the form that a site calls for, with its one finished edit.

    `form` is `word` as the lexicon spells it, and `span` is where the word is after the edit.
    `caution` tells the user what the edit could not repair.
    """

    word: str
    form: str
    lemma: str
    edit: Edit
    span: Span
    informal: bool = False
    caution: str | None = None
    facts: Mapping[str, float] = field(default_factory=dict)  # what realising had to do or assume


class Headwords(Protocol):
    """What a thesaurus has entries for."""

    def parts(self, words: str) -> Collection[str]:
        """The parts of speech in which a word or expression has any."""

    def expressions(self, word: str) -> Sequence[tuple[Term, str]]:
        """The headwords of several words that have this one, each with its part of speech."""


class Vocabulary(Hashable, Protocol):
    """The words of an index."""

    @property
    def words(self) -> Sequence[str]:
        """Each row's word."""

    @property
    def rows(self) -> Mapping[str, int]:
        """Each word's row."""


class Clues(Protocol):
    """What an encoder and its index make of a target."""

    @property
    def vocabulary(self) -> Vocabulary:
        """The index's words: none, beside an encoder that has no index."""

    @property
    def alone(self) -> bool:
        """Whether the target came with no sentence."""

    @property
    def traits(self) -> Traits:
        """What the probe says of the target: nothing, if none was fitted for the encoder."""

    def fits(self, spellings: Sequence[str]) -> Array:
        """Eq. 2 for each of the index's words, given how the index may spell the target."""

    def fits_of(self, spellings: Sequence[str], rows: Array) -> Array:
        """The same for some rows, at less cost; -1 for row -1."""

    def typicality(self, spellings: Sequence[str]) -> float:
        """The cosine between this use and the nearest of the word's clusters."""

    def neighbours(self, word: str) -> list[str]:
        """The index's words that fit best, but for those that are spelled like `word`."""

    def traits_of(self, row: int, spellings: Sequence[str]) -> Traits:
        """What the probe says of the cluster by which one of the index's words fits."""


Look = Callable[[Target], Clues]


@dataclass(frozen=True)
class Wishes:
    """What a user has said of a target. Their `candidates` show the part of speech they mean."""

    pos: str | None = None
    spelling: str = "auto"
    candidates: Sequence[str] = ()


class Site(Hashable, Protocol):
    """A stretch of a text, read as one form of one lemma."""

    @property
    def target(self) -> Target:
        """The stretch, in the text that the encoder is to read."""

    @property
    def lemma(self) -> Lemma:
        """What it is a form of."""

    @property
    def pos(self) -> str | None:
        """Its part of speech, as a thesaurus has it; none for a name or a function word."""

    @property
    def spellings(self) -> Sequence[str]:
        """How an index may spell it, its own form first."""

    @property
    def traits(self) -> Sequence[str]:
        """Its form, in a probe's terms."""

    @property
    def note(self) -> str | None:
        """What to tell the user if the text is read so."""

    def cues(self, head: Term | None) -> Mapping[str, float]:
        """Evidence for reading the text so, in a sense whose headword is `head`, or in none."""

    def nearest(self) -> Iterator[Lemma]:
        """The lemmas, in this part of speech, of the index's words, best fit first."""

    def relatives(self, synonyms_only: bool = False) -> list[Lemma]:
        """What the lexicon relates to the target."""

    def look_up(self, words: str) -> Lemma:
        """Any word or phrase, as a lemma in this part of speech."""

    def admitted(self, lemmas: Sequence[Lemma], excluded: frozenset[str]) -> list[Lemma]:
        """Without opposites, siblings, and forms of the target or of the `excluded` words."""

    def rows(self, lemmas: Sequence[Lemma]) -> tuple[Array, Array]:
        """Each one's row in the index, or -1: of its best form, and of the form that goes here."""

    def evidence(self, lemmas: Sequence[Lemma], brief: bool = False) -> Features:
        """What the lexicon knows of each; if `brief`, what it can say with no scan of the index."""

    def realise(self, lemma: Lemma) -> Candidate | None:
        """A lemma as it would go here, unless it cannot."""

    def realise_any(self, words: str, lemma: Lemma) -> Candidate:
        """A user's own words, which are `lemma`, inflected as far as the lexicon knows how."""


@dataclass(frozen=True)
class Analysis:
    """A target's readings, and what to tell the user.

    `spelled` is the target spelled out or corrected.
    """

    sites: list[Site] = field(default_factory=list)
    note: str | None = None
    spelled: Candidate | None = None


class Language(Hashable, Protocol):
    """Enough to turn a word into an edit."""

    @property
    def code(self) -> str:
        """Such as "en"."""

    def lemma(self, word: str, pos: str | None = None) -> str:
        """A word's lemma as `pos`, if it can be that, and else its likeliest."""

    def describe(self, word: str) -> Word:
        """What is known of a word."""

    def headwords(self, word: str) -> Sequence[str]:
        """Every way in which a headword may have it, for a word in its `lookup_form`."""

    def spelling(self, text: str) -> str:
        """The one that a text has: "us" or "uk", or "auto" where there is no choice."""

    def insert(self, target: Target, word: str) -> Candidate:
        """A word as it is in the target's place, with what has to agree with it repaired."""

    def content_words(self, text: str) -> Iterator[Span]:
        """The words that may have synonyms."""

    def is_free(self, target: Target) -> bool:
        """Whether a word can be swapped unseen: it is no name, number, or part of an idiom."""

    def negates(self, word: str) -> bool:
        """Whether a word or phrase has a negation in it."""

    def only_stresses(self, word: str) -> bool:
        """Whether a word adds nothing but emphasis to the adjective or adverb after it."""


@runtime_checkable
class Grammar(Language, Protocol):
    """A language with a lexicon and rules of agreement, which `fluent` needs."""

    def as_read(self, window: Target) -> Target:
        """A window, as the language's encoder is best given it."""

    def analyse(self, target: Target, look: Look, headwords: Headwords, wishes: Wishes) -> Analysis:
        """The ways in which a target may be read."""

    def site(self, target: Target, look: Look, wishes: Wishes) -> Site:
        """The likeliest reading of exactly this stretch, whatever it is."""

    def gist(self, text: str) -> str:
        """A key that texts share if they differ in nothing that matters."""
