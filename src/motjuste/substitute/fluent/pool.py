"""What passes from step to step, and what a source and a scorer have to do."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Protocol

import numpy as np

from motjuste.languages.protocol import Candidate, Features, Lemma, Site
from motjuste.maths.arrays import Array
from motjuste.substitute.fluent.listed import Listed
from motjuste.substitute.fluent.sight import Sight
from motjuste.substitute.method import Request
from motjuste.text.spans import Target


@dataclass(frozen=True)
class Pool:
    """The lemmas for one site. `features` and `candidates`, once there, are in step with them.

    `typed` is the target as the user gave it, in the text that edits apply to.
    Where the lemmas are a user's own, `usual` is what would have been suggested.
    """

    typed: Target
    site: Site
    sight: Sight
    listed: Listed
    lemmas: list[Lemma] = field(default_factory=list)
    features: Features = field(default_factory=dict)
    candidates: list[Candidate] = field(default_factory=list)
    usual: "Pool | None" = None

    def take(self, rows: Sequence[int]) -> "Pool":
        """Some of the lemmas, in another order."""
        places = np.array(rows, int)
        return replace(
            self,
            lemmas=[self.lemmas[row] for row in rows],
            features={name: column[places] for name, column in self.features.items()},
            candidates=[self.candidates[row] for row in rows] if self.candidates else [],
        )


@dataclass(frozen=True)
class Scores:
    """A number for each of some candidates, and on request what went into each."""

    values: Array
    reasons: list[dict[str, float]] | None = None


def joined(parts: Sequence[Scores]) -> Scores:
    """Several pools' scores as one."""
    reasons = [reason for part in parts for reason in part.reasons or ()]
    return Scores(np.concatenate([np.zeros(0), *(part.values for part in parts)]), reasons or None)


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

    @property
    def is_calibrated(self) -> bool:
        """Whether its scores are probabilities."""

    @property
    def is_brief(self) -> bool:
        """Whether it does without the thesaurus's other entries that list the target."""

    def describe(self, pool: Pool) -> Features:
        """The features that need no pass of an encoder."""

    def screen(self, pool: Pool) -> Array:
        """From those, a number by which to choose the lemmas to realise."""

    def score(self, pools: Sequence[Pool], explain: bool) -> Scores:
        """The final scores of a target's realised pools' candidates, in order."""
