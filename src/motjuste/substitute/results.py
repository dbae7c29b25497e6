"""What a `Suggester` returns."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from typing import Any

from motjuste.text.edits import Edit


@dataclass(frozen=True)
class Suggestion:
    """A word for the target's place, and the edit that puts it there.

    `explanation`, if asked for, maps each kind of evidence to what it added to the score.
    """

    word: str
    lemma: str
    score: float
    edit: Edit
    explanation: Mapping[str, float] | None = field(default=None, hash=False)


@dataclass(frozen=True)
class Result:
    """Suggestions, best first. `text` lacks the target's brackets, and offsets count in it."""

    text: str
    start: int
    end: int
    target: str
    suggestions: list[Suggestion]

    def to_dict(self) -> dict[str, Any]:
        """The result as JSON values, as `--json` prints it."""
        values = asdict(self)
        for suggestion in values["suggestions"]:
            if suggestion["explanation"] is None:
                del suggestion["explanation"]
        return values
