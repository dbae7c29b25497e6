"""What passes from step to step, and what a source and a scorer have to do."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Protocol

from motjuste.languages.protocol import Candidate, Features, Lemma, Site
from motjuste.maths.arrays import Array
from motjuste.substitute.fluent.sight import Sight
from motjuste.substitute.method import Request


@dataclass(frozen=True)
class Pool:
    """The lemmas for one site. `features` and `candidates`, once there, are in step with them.

    Where the lemmas are a user's own, `usual` is what would have been suggested.
    """

    site: Site
    sight: Sight
    lemmas: list[Lemma] = field(default_factory=list)
    features: Features = field(default_factory=dict)
    candidates: list[Candidate] = field(default_factory=list)
    usual: "Pool | None" = None

    def take(self, rows: Sequence[int]) -> "Pool":
        """Some of the lemmas, in another order."""
        return replace(
            self,
            lemmas=[self.lemmas[row] for row in rows],
            features={name: column[list(rows)] for name, column in self.features.items()},
            candidates=[self.candidates[row] for row in rows] if self.candidates else [],
        )


@dataclass(frozen=True)
class Scores:
    """A number for each of a pool's candidates, and on request what went into each."""

    values: Array
    reasons: list[dict[str, float]] | None = None


class Source(Protocol):
    """Proposes lemmas."""

    def __call__(self, pool: Pool, request: Request) -> Iterable[Lemma]:
        """Lemmas for the pool's site. The pipeline removes repeats, and what is barred."""


class Scorer(Protocol):
    """Gives numbers, and never drops or rewrites."""

    @property
    def shortlist(self) -> int:
        """How many candidates it wants, however few the user does."""

    @property
    def references(self) -> int:
        """How many of the `usual` candidates it wants beside a user's own."""

    def describe(self, pool: Pool) -> Features:
        """The features that need no pass of an encoder."""

    def screen(self, pool: Pool) -> Array:
        """From those, a number by which to choose the lemmas to realise."""

    def score(self, pools: Sequence[Pool], explain: bool) -> list[Scores]:
        """The final scores of realised pools."""
