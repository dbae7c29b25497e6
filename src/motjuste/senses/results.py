"""What `Senses` returns."""

from dataclasses import asdict, dataclass
from typing import Any


@dataclass(frozen=True)
class Comparison:
    """Two uses are in the `same` sense if their `similarity`, a cosine, reaches `threshold`."""

    similarity: float
    same: bool
    threshold: float

    def to_dict(self) -> dict[str, Any]:
        """As `compare --json` prints it."""
        return asdict(self)


@dataclass(frozen=True)
class Example:
    """A sentence, and where the word is in it."""

    text: str
    start: int
    end: int


@dataclass(frozen=True)
class SenseGroup:
    """Uses of a word in one sense, the most typical first, and lemmas that can stand for it."""

    substitutes: list[str]
    uses: list[Example]

    def to_dict(self) -> dict[str, Any]:
        """As `senses --json` prints it."""
        return {"count": len(self.uses)} | asdict(self)
