"""Edits, and the letter case of what they put in."""

from collections.abc import Iterable
from dataclasses import dataclass


@dataclass(frozen=True)
class Edit:
    """Put `text` in place of the code points from `start` up to `end`."""

    start: int
    end: int
    text: str

    def apply(self, text: str) -> str:
        """The text after the edit."""
        return text[: self.start] + self.text + text[self.end :]


def apply_all(text: str, edits: Iterable[Edit]) -> str:
    """The text after some edits, which are in order and do not overlap."""
    pieces, done = [], 0
    for edit in edits:
        pieces += [text[done : edit.start], edit.text]
        done = edit.end
    return "".join([*pieces, text[done:]])


def match_case(word: str, model: str) -> str:
    """`word` in the letter case of `model`: lower, Capitalised, Title Case or UPPER."""
    if model.isupper() and sum(map(str.isalpha, model)) > 1:
        return word.upper()
    parts = model.split()
    if len(parts) > 1 and all(part[0].isupper() for part in parts):
        return " ".join(part[:1].upper() + part[1:] for part in word.split(" "))
    first = next(filter(str.isalpha, model), "")
    return word[:1].upper() + word[1:] if first.isupper() else word
