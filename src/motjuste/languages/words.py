"""Splitting text into words."""

from typing import Any

import regex

# Contractions, compounds and addresses stay whole, so "don" is not found in "don't".
_JOINED = regex.compile(r"\w+(?:['’./@-]\w+)*")
# Where articles elide, the apostrophe ends a word: "l'", "acqua".
_ELIDED = regex.compile(r"\w+(?:[./@-]\w+)*['’]?")
_LETTERS = regex.compile(r"[\p{Ll}\p{Lo}\p{Lm}\p{M}]+")


def word_pattern(lang: str) -> Any:
    """The compiled pattern of one word in a language."""
    return _ELIDED if lang in ("it", "fr", "ca") else _JOINED


def is_plain_word(word: str) -> bool:
    """The paper's rule for its vocabulary: no digits, punctuation or capitals."""
    return _LETTERS.fullmatch(word) is not None
