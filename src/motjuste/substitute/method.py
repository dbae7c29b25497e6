"""What every way of finding substitutes has in common."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Protocol

from motjuste.languages.tags import Tag
from motjuste.text.edits import Edit
from motjuste.text.spans import Span, Target


@dataclass(frozen=True)
class Request:
    """The user's wishes for one list. `exclude` is in lower case."""

    n: int = 10
    pos: str | None = None
    simpler: bool = False
    exclude: frozenset[str] = frozenset()
    offensive: bool = False
    explain: bool = False
    formal: bool = False
    spelling: str = "auto"


@dataclass(frozen=True)
class Scored:
    """A word in the form that goes in the sentence, before its letter case is set.

    Where the edit is more than the word for the target, `text` goes in place of `span`. `tag` is
    the form that the target was read in. A method may give the whole `edit` instead.
    """

    word: str
    score: float
    lemma: str | None = None
    explanation: Mapping[str, float] | None = None
    span: Span | None = None
    text: str | None = None
    tag: Tag | None = None
    informal: bool = False
    edit: Edit | None = None
    caution: str | None = None


@dataclass(frozen=True)
class Found:
    """Substitutes in any order, and anything that the user should know about the target."""

    scored: list[Scored]
    note: str | None = None


class Method(Protocol):
    """A way of finding substitutes."""

    def suggest(self, target: Target, request: Request) -> Found:
        """Substitutes: `request.n` or more, if there are so many."""

    def rank(self, target: Target, candidates: Sequence[str], request: Request) -> list[Scored]:
        """One entry for each candidate, in the order given."""
