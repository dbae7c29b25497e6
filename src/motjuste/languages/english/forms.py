"""The forms of any word or phrase: by the lexicon, and where it has none, by rule."""

import re
from functools import lru_cache

from motjuste.languages.english.closed import PREPOSITIONS
from motjuste.languages.english.lexicon import Lexicon
from motjuste.languages.english.tags import Tag

DEGREE_WORDS = {1: "more", 2: "most"}
_SUFFIXES = {Tag.PAST: "ed", Tag.PARTICIPLE: "ed", Tag.GERUND: "ing"}


@lru_cache(8192)
def inflect(lexicon: Lexicon, words: str, tag: Tag) -> str | None:
    """A lemma in a form, unless it has none. A phrase inflects at its head."""
    if (whole := _entry(lexicon, words, tag)) is not None and lexicon.forms[whole, tag.slot] >= 0:
        return lexicon.strings[int(lexicon.forms[whole, tag.slot])]
    if tag.pos in ("adj", "adv"):
        ungraded = " " in words or is_a_degree(lexicon, words)
        return words if not tag.slot else None if ungraded else f"{DEGREE_WORDS[tag.slot]} {words}"
    parts = re.split("([ -])", words)
    head = head_of(parts, tag.pos or "")
    forms = {form for _, form in lexicon.readings(parts[head]) if form.pos == tag.pos}
    if len(parts) > 1 and whole is None:
        inner = inflect(lexicon, parts[head], tag)
        return inner and "".join([*parts[:head], inner, *parts[head + 1 :]])
    if whole is not None or (forms and tag not in forms):
        return None
    if forms or not tag.slot:
        return words
    return with_suffix(words, _SUFFIXES[tag])[0] if tag in _SUFFIXES else with_s(words)


@lru_cache(8192)
def lemmas_of(lexicon: Lexicon, word: str) -> list[str]:
    """What a word may be a form of, itself included. One that the lexicon lacks is regular."""
    if readings := lexicon.readings(word):
        entries = [entry for entry, _ in readings]
        usual = [int(lexicon.standard[entry]) for entry in entries if lexicon.standard[entry] >= 0]
        return list(dict.fromkeys([*map(lexicon.lemma, (*usual, *entries)), word]))
    stems = (
        stem for cut in range(1, 5) for stem in (word[:-cut], f"{word[:-cut]}e", f"{word[:-cut]}y")
    )
    forms = {
        stem: (with_s(stem), *with_suffix(stem, "ed"), *with_suffix(stem, "ing")) for stem in stems
    }
    return [word, *(stem for stem in forms if len(stem) > 2 and word in forms[stem])]


def _entry(lexicon: Lexicon, lemma: str, tag: Tag) -> int | None:
    entries = (entry for entry, form in lexicon.readings(lemma) if form.pos == tag.pos)
    return next((entry for entry in entries if lexicon.lemma(entry) == lemma), None)


def is_a_degree(lexicon: Lexicon, word: str) -> bool:
    """Whether a word is plainly another's comparative or superlative.

    WordNet lists "bigger" and "best" as adjectives of their own. "further" really is one.
    """
    if not word.endswith(("er", "st", "worse")):
        return False
    degrees = (Tag.COMPARATIVE, Tag.SUPERLATIVE)
    bases = [lexicon.lemma(entry) for entry, tag in lexicon.readings(word) if tag in degrees]
    return any(word.startswith(base[:-1]) or base in ("good", "bad") for base in bases)


def head_of(parts: list[str], pos: str) -> int:
    """Which of a phrase's words and separators inflects."""
    if pos == "verb":
        return parts.index(" ") - 1 if " " in parts else len(parts) - 1
    inner = range(2, len(parts) - 1, 2)
    return next((i - 2 for i in inner if parts[i] in PREPOSITIONS), len(parts) - 1)


def with_s(word: str) -> str:
    """The regular plural, or third person."""
    if re.search("(s|x|z|ch|sh)$", word):
        return f"{word}es"
    return re.sub("(?<=[^aeiou])y$", "ie", word) + "s"


def with_suffix(word: str, suffix: str) -> list[str]:
    """The regular form, and the one with its last consonant doubled."""
    if suffix == "ed":
        stem = re.sub("e$", "", re.sub("(?<=[^aeiou])y$", "i", word))
    else:
        stem = re.sub("(?<![eoy])e$", "", re.sub("ie$", "y", word))
    doubled = [word + word[-1] + suffix] if re.search("[aeiou][^aeiouwxy]$", word) else []
    return [stem + suffix, *doubled]
