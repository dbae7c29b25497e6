"""One target of a substitution benchmark."""

from collections.abc import Mapping
from dataclasses import dataclass

from motjuste.text.spans import Target


@dataclass(frozen=True)
class Item:
    """A target with its gold.

    `votes` counts the people who gave or accepted each word. `judges` counts those who were shown
    it, where a data set has that. `candidates` is what the ranking task orders.
    """

    id: str
    target: Target
    lemma: str
    pos: str
    votes: Mapping[str, float]
    judges: dict[str, int]
    candidates: list[str]
