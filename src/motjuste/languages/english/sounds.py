"""Whether a word starts with a vowel sound, where no dictionary says."""

import re
import unicodedata

_SILENT_H = re.compile(r"h(?:onest|ono|our|eir|ors d)")
_CONSONANT_SOUND = re.compile(
    r"e[uw]|one\b|once|oneself|oneness|oui|u-|uk|unanim|unary|uni(?![mn]|d[ei]|r)|u[bfgrstv][aeiou]"
)
_NAMED_WITH_A_VOWEL = "aefhilmnorsx"


def starts_with_vowel(word: str) -> bool:
    """A guess from the spelling. Initials are read as letters, and digits as a number."""
    letters = unicodedata.normalize("NFD", word)
    first = re.search(r"\d+|[A-Za-z]+", letters)
    if first is None:
        return False
    part = first[0]
    if part.isdecimal():
        return part[0] == "8" or (part[:2] in ("11", "18") and len(part) % 3 == 2)
    if len(part) == 1 or (part.isupper() and len(part) <= 3):
        return part[0].lower() in _NAMED_WITH_A_VOWEL
    rest = letters[first.start() :].lower()
    if _SILENT_H.match(rest):
        return True
    return rest[0] in "aeiou" and not _CONSONANT_SOUND.match(rest)
