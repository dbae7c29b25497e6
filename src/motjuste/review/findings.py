"""What a review returns."""

from dataclasses import asdict, dataclass, field
from typing import Any

from motjuste.substitute.results import Suggestion, without_unset

CHECKS = ("repeated", "weak", "wordy", "avoid", "hard", "better")
DEFAULT_CHECKS = CHECKS[:4]


@dataclass(frozen=True)
class Finding:
    """Some words that are worth changing, why, and up to three suggestions, best first.

    Offsets, in the edits too, count in the document's `text`. No edit overlaps another finding's.
    `context` is the sentence as prose, in three parts: before the words, the words, and after.
    """

    file: str
    id: int
    line: int
    column: int
    start: int
    end: int
    target: str
    check: str
    message: str
    suggestions: list[Suggestion]
    context: tuple[str, str, str] = field(default=("", "", ""), repr=False)

    def to_dict(self) -> dict[str, Any]:
        """The finding as JSON values, as `--json` prints it."""
        values = asdict(self, dict_factory=without_unset)
        del values["context"]
        return values
