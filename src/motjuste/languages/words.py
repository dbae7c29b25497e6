"""Splitting text into words."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import regex

from motjuste.text.blocks import whole_word
from motjuste.text.markup import prose_only
from motjuste.text.spans import MAX_TARGET, Span, Target

# Contractions, compounds and addresses stay whole, so "don" is not found in "don't".
_JOINED = regex.compile(r"\w+(?:['’./@-]\w+)*")
# Where articles elide, the apostrophe ends a word: "l'", "acqua".
_ELIDED = regex.compile(r"\w+(?:[./@-]\w+)*['’]?")
_ELIDED_BEFORE = regex.compile(r"\p{L}+['’](?=[\p{L}\p{M}]+$)")
_TYPED = regex.compile(r"[^\W_]+(?:['’][^\W_]+)*")
_LETTERS = regex.compile(r"[\p{Ll}\p{Lo}\p{Lm}\p{M}]+")


class Token(NamedTuple):
    """A word or a mark near a target. `word` is as a lexicon would spell it."""

    word: str
    start: int
    end: int


def word_pattern(lang: str) -> Any:
    """The compiled pattern of one word in a language."""
    return _ELIDED if lang in ("it", "fr", "ca") else _JOINED


def word_meant(target: Target, lang: str) -> Target:
    """The word itself, where a selection has "l'" with "l'acqua", or part of a broken word."""
    target = whole_word(target)
    match = _ELIDED_BEFORE.match(target.word) if word_pattern(lang) is _ELIDED else None
    return Target(target.text, target.start + match.end(), target.end) if match else target


def is_plain_word(word: str) -> bool:
    """The paper's rule for its vocabulary: no digits, punctuation or capitals."""
    return _LETTERS.fullmatch(word) is not None


def words_touched(text: str, start: int, end: int) -> Span | None:
    """The word at a caret, or the whole words that a selection touches."""
    found = _TYPED.finditer(text, max(start - MAX_TARGET, 0), end + MAX_TARGET)
    slack = start == end
    spans = [m.span() for m in found if m.start() < end + slack and start - slack < m.end()]
    return (spans[0][0], spans[-1][1]) if spans else None


def prose_words(text: str, lang: str) -> Iterator[Span]:
    """The words of a text, but for those in code, addresses and tags, or joined to other things."""
    for match in word_pattern(lang).finditer(prose_only(text)):
        if whole_word(Target(text, *match.span())).span != match.span():
            continue
        if is_plain_word(match[0].lower()) and (
            match[0].isupper() or match[0][1:] == match[0][1:].lower()
        ):
            yield match.span()


def is_unbroken(words: str) -> bool:
    """Whether no bracket, quotation or emphasis opens or closes among them."""
    return set(words).isdisjoint('"“”«»()[]*_`')


def is_in_single_quotes(target: Target) -> bool:
    """Whether one may have opened before a target, so that an apostrophe after it closes that."""
    return bool(regex.search(r"(?<!\w)'|‘", target.text[max(target.start - 200, 0) : target.start]))
