"""What a `Suggester` returns."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from typing import Any

from motjuste.text.edits import Edit

WEAK = 0.45
"""Under this score, more edits are wrong than can be pasted."""
TRUSTED = 0.6
"""From this score on, an edit is good enough to offer unasked."""


@dataclass(frozen=True)
class Suggestion:
    """A word for the target's place, and the edit that puts it there.

    `explanation`, if asked for, maps each kind of evidence to what it added to the score.
    `caution` names what the edit may leave out of agreement. `sense` is the id of the sense
    that lists the word, if one does.
    """

    word: str
    lemma: str
    score: float
    edit: Edit
    explanation: Mapping[str, float] | None = field(default=None, hash=False)
    informal: bool = False
    caution: str | None = None
    sense: str | None = None


@dataclass(frozen=True)
class Sense:
    """One meaning of the target, and the probability that the text has it."""

    id: str
    pos: str
    gloss: str
    probability: float
    opposites: list[str]


@dataclass(frozen=True)
class Result:
    """Suggestions, best first. `text` lacks the target's brackets, and offsets count in it.

    `note` is for the user: why there are no suggestions, or what a misspelling may have meant.
    `senses` are the target's, likeliest first, if the thesaurus has it.
    """

    text: str
    start: int
    end: int
    target: str
    suggestions: list[Suggestion]
    note: str | None = None
    senses: list[Sense] = field(default_factory=list)

    def to_dict(self) -> dict[str, Any]:
        """The result as JSON values, as `--json` prints it. Unset optional keys are left out."""
        return asdict(self, dict_factory=without_unset)


@dataclass(frozen=True)
class Variant:
    """A changed text. Its `edits` are in order, with offsets in the original."""

    text: str
    edits: list[Edit]

    def to_dict(self) -> dict[str, Any]:
        """The variant as JSON values."""
        return asdict(self)


@dataclass(frozen=True)
class TaggedVariant(Variant):
    """A variant of tokens with tags. `text` and `edits` are of the tokens joined by spaces."""

    tokens: list[str]
    tags: list[Any]


def without_unset(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """A `dict_factory` that leaves out what is None or False."""
    return {key: value for key, value in pairs if value is not None and value is not False}
