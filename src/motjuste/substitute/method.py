"""What every way of finding substitutes has in common."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Protocol

from motjuste.languages.protocol import Candidate
from motjuste.substitute.results import Sense
from motjuste.text.spans import Target


@dataclass(frozen=True)
class Request:
    """The user's wishes for one list. `exclude` is in lower case.

    `in_bulk` says that only the few likeliest words will be used, so that fewer need be tried.
    """

    n: int = 10
    pos: str | None = None
    simpler: bool = False
    exclude: frozenset[str] = frozenset()
    offensive: bool = False
    explain: bool = False
    formal: bool = False
    spelling: str = "auto"
    min_score: float = -math.inf
    sense: str | None = None
    in_bulk: bool = False


@dataclass(frozen=True)
class Scored:
    """A word with its score. Without a `candidate`, the language puts the word in as it is."""

    word: str
    score: float
    explanation: Mapping[str, float] | None = None
    candidate: Candidate | None = None
    sense: str | None = None


@dataclass(frozen=True)
class Found:
    """Substitutes in any order, and anything that the user should know about the target."""

    scored: list[Scored]
    note: str | None = None
    senses: Sequence[Sense] = ()


class Method(Protocol):
    """A way of finding substitutes."""

    def suggest(self, target: Target, request: Request) -> Found:
        """`request.n` substitutes or more, if there are so many."""

    def rank(self, target: Target, candidates: Sequence[str], request: Request) -> list[Scored]:
        """One entry for each candidate, in the order given."""
