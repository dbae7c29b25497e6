"""What a check has to do."""

import math
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Protocol

from motjuste.review.passages import Passage
from motjuste.substitute.results import Result, Suggestion
from motjuste.text.spans import Span

Weights = Mapping[str, float]


@dataclass(frozen=True)
class Lead:
    """Words of a passage that a check suspects.

    `choose` takes what the thesaurus says there, and gives what to offer, or None to drop the
    lead; or it is the one edit, if the check can make that itself. `preferred` is a term to offer
    first. The lead lapses if all that it `echoed` is to change. The thesaurus is asked about the
    span, or only its `head`, which leaves open whether the words are one expression there.
    """

    span: Span
    message: str
    choose: Callable[[Result], list[Suggestion] | None] | Suggestion
    preferred: str | None = None
    avoids_echoes: bool = True
    cues: Mapping[str, float] = field(default_factory=dict)
    echoed: tuple[Span, ...] = ()
    head: Span | None = None


class Check(Protocol):
    """Finds leads without running a model."""

    def leads(self, passage: Passage) -> Iterable[Lead]:
        """Those of one passage, in any order."""


def chance(weights: Weights, cues: Mapping[str, float]) -> float:
    """By a fitted logistic model, whose threshold is at one half."""
    odds = weights["bias"] + sum(weights.get(name, 0) * value for name, value in cues.items())
    return 0.5 + 0.5 * math.tanh(odds / 2)
