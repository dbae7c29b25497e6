"""Finding the target in a text: by brackets, by word, or by offsets."""

import operator
import re
import unicodedata
from dataclasses import dataclass

from motjuste.errors import UsageError

Span = tuple[int, int]
MAX_TEXT = 1_000_000
MAX_TARGET = 100
_BRACKETS = re.compile(r"\[([^\[\]]+)\]")
_WORD_CHARACTER = r"[\w\u0300-\u036f]"


@dataclass(frozen=True)
class Target:
    """A stretch of a text, in code points, end exclusive."""

    text: str
    start: int
    end: int

    @property
    def span(self) -> Span:
        """(start, end)"""
        return self.start, self.end

    @property
    def word(self) -> str:
        """The characters of the stretch."""
        return self.text[self.start : self.end]

    def replaced(self, word: str) -> "Target":
        """The same place, with another word in it."""
        text = self.text[: self.start] + word + self.text[self.end :]
        return Target(text, self.start, self.start + len(word))


def find_target(
    text: str, span: Span | None = None, word: str | None = None, nth: int | None = None
) -> Target:
    """The target that a user means. With a span or a word, brackets are plain text."""
    check_text(text)
    if not text.strip():
        raise UsageError('The text is empty. Give a sentence, such as "He is a [great] artist."')
    if span is not None and word is not None:
        raise UsageError("Both a span and a word were given. Give one of them.")
    if nth is not None and word is None:
        raise UsageError("--nth chooses among the uses of a word. Give --word too.")
    if span is not None:
        target = Target(text, *checked_span(text, span))
    elif word is not None:
        target = Target(text, *_span_of(text, word, nth))
    else:
        target = _bracketed(text)
    return _trimmed(target)


def check_text(text: object) -> None:
    """Refuse what is not a text, or is too long."""
    if not isinstance(text, str):
        raise UsageError(f"The text must be a string, not {type(text).__name__}.")
    if len(text) > MAX_TEXT:
        raise UsageError(
            f"The text has {len(text):,} characters, and the limit is {MAX_TEXT:,}. Split it."
        )


def checked_span(text: str, span: Span) -> Span:
    """A span that is two whole numbers within the text."""
    try:
        start, end = map(operator.index, span)
    except (TypeError, ValueError):
        raise UsageError(f"A span is two whole numbers, start and end, not {span!r}.") from None
    if not 0 <= start < end <= len(text):
        raise UsageError(
            f"The span ({start}, {end}) is not within the text's {len(text)} characters. "
            "Count code points from 0, with the end exclusive and after the start."
        )
    return start, end


def spans_of(text: str, word: str) -> list[Span]:
    """A whole word's or phrase's uses, in any letter case, apostrophe and Unicode normal form."""
    spellings = (unicodedata.normalize(form, word).split() for form in ("NFC", "NFD"))
    either = "|".join(r"\s+".join(map(re.escape, parts)) for parts in spellings)
    either = re.sub("['’]", "['’]", either)
    pattern = rf"(?<!{_WORD_CHARACTER})(?:{either})(?!{_WORD_CHARACTER})"
    return [match.span() for match in re.finditer(pattern, text, re.IGNORECASE)]


def _span_of(text: str, word: str, nth: int | None) -> Span:
    if not isinstance(word, str) or not 0 < len(word.strip()) <= MAX_TARGET:
        raise UsageError(f"The word must be a string of 1 to {MAX_TARGET} characters.")
    spans = spans_of(text, word)
    if not spans:
        raise UsageError(f"The word {word!r} is not in the text. Spell it as the text does.")
    if nth is None and len(spans) == 1:
        return spans[0]
    if type(nth) is not int or not 1 <= nth <= len(spans):
        raise UsageError(
            f"The text has {word!r} {len(spans)} time{'s' * (len(spans) > 1)}. Choose with --nth "
            f"(nth in Python or a record) from 1 to {len(spans)}, or put the word in [brackets]."
        )
    return spans[nth - 1]


def _bracketed(text: str) -> Target:
    marked = [match for match in _BRACKETS.finditer(text) if match[1].strip()]
    # A note such as [3] stays as it is beside a bracketed word.
    marked = [match for match in marked if any(map(str.isalpha, match[1]))] or marked
    if not marked:
        raise UsageError(
            'The text has no target. Put one word in brackets, as in "a [great] artist", '
            "or name it with --word."
        )
    if len(marked) > 1:
        named = ", ".join(match[0][:40] for match in marked[:4]) + ", ..." * (len(marked) > 4)
        raise UsageError(
            f"The text has {len(marked)} targets in brackets: {named}. "
            "Keep one pair of brackets, or name the word with --word."
        )
    start, end = marked[0].span()
    return Target(text[:start] + marked[0][1] + text[end:], start, end - 2)


def _trimmed(target: Target) -> Target:
    word = target.word.strip()
    if not word:
        raise UsageError("The target is only white space. Choose a word.")
    if len(word) > MAX_TARGET:
        raise UsageError(
            f"The target has {len(word):,} characters, and the limit is {MAX_TARGET}. "
            "Choose a word or a short phrase."
        )
    start = target.start + target.word.index(word)
    return Target(target.text, start, start + len(word))
