"""Articles, joined prepositions and the like, whose form depends on the next word."""

import re
import unicodedata

from motjuste.storage.lists import read_rows

_LISTED = read_rows(__file__, "paradigms")
_JOINED, _REGULAR = _LISTED["joined"], _LISTED["regular"]
_OPENING = [_LISTED["opening"][0], *_JOINED, *_LISTED["opening"][1:]]
_ADJECTIVES = {row[1]: row for row in _LISTED["adjectives"]}
_AGREEMENTS = ("ms", "ms", "ms", "mp", "mp", "fs", "fs", "fp")
_CONSONANT, _IMPURE, _VOWEL = range(3)
_COLUMNS = {"ms": (0, 1, 2), "mp": (3, 4, 4), "fs": (5, 5, 6), "fp": (7, 7, 7)}
_ELIDED = {row[0]: row[1] for row in _LISTED["elided"]}
_BEFORE_A_CONSONANT = {row[0]: row[1] for row in _LISTED["before_a_consonant"]}

Row = tuple[str, ...]


def _row(forms: list[str]) -> Row:
    whole = len(forms) == len(_AGREEMENTS)
    return tuple(forms if whole else (forms[i] for i in (0, 0, 0, 1, 1, 2, 2, 3)))


_ROWS = {
    form: row for row in map(_row, [*_OPENING, *_ADJECTIVES.values(), *_REGULAR]) for form in row
}
del _ROWS["-"]
OPENING = frozenset(form for forms in _OPENING for form in _row(forms)) - {"-"}
"""Words with which a noun phrase starts."""
JOINED = {form: row[0] for row in map(_row, _JOINED) for form in row}
"""Prepositions joined with an article, each with its masculine singular."""
DETERMINERS = frozenset({*_ROWS, *_ELIDED}) - {
    form for forms in _ADJECTIVES.values() for form in _row(forms)
}


_ARTICLES = _row(_LISTED["opening"][0])
_WITH = {"di": "del", "a": "al", "da": "dal", "in": "nel", "su": "sul"}
_SIMPLE = {joined: simple for simple, joined in _WITH.items()} | {"col": "con"}


def split(word: str) -> tuple[str, str]:
    """A word as a preposition and an article, of which one may be empty."""
    if word in JOINED:
        return _SIMPLE[JOINED[word]], _ARTICLES[_ROWS[word].index(word)]
    return ("", word) if word in _ARTICLES else ({"d'": "di", "ad": "a"}.get(word, word), "")


def join(preposition: str, article: str) -> str:
    """The inverse of `split`."""
    if preposition in _WITH and article:
        return _ROWS[_WITH[preposition]][_ARTICLES.index(article)]
    return f"{preposition} {article}".strip()


def first_sound(word: str) -> int:
    """Whether a word takes "il", "lo" or "l'"."""
    bare = unicodedata.normalize("NFD", word.lower())
    if re.match(r"s[^aeiouy\W]|z|gn|p[nst]|x|y|i[aeou]", bare):
        return _IMPURE
    return _VOWEL if bare.startswith(tuple("aeiouh")) else _CONSONANT


def agreements(word: str) -> set[str]:
    """The genders and numbers that a determiner can have. Empty for another word."""
    row = _ROWS.get(_ELIDED.get(word, word), ())
    found = {agreement for agreement, form in zip(_AGREEMENTS, row, strict=False) if form == word}
    return {"ms", "fs"} if row and (word in _ELIDED or word == "bell'") else found


def agreeing(word: str, agreement: str, following: str) -> str:
    """A determiner's form for a gender and number, before another word."""
    sound = first_sound(following)
    if word in _ELIDED and sound == _VOWEL and _ELIDED[word].endswith("o"):
        return word
    form = _ROWS[_ELIDED.get(word, word)][_COLUMNS[agreement][sound]]
    return word if form == "-" else form


def before_noun(lemma: str, form: str, agreement: str, noun: str) -> str:
    """An adjective's form before its noun: "bel", "buon"."""
    if lemma not in _ADJECTIVES or "issim" in form:
        return form
    return _row(_ADJECTIVES[lemma])[_COLUMNS[agreement][first_sound(noun)]]


def unelided(word: str, following: str) -> str:
    """A little word, in full if the next one no longer lets it be cut or joined."""
    if first_sound(following) == _VOWEL:
        return "grande" if word == "gran" else word
    return _BEFORE_A_CONSONANT.get(word, word)
