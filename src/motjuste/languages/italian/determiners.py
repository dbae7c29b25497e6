"""Articles, joined prepositions and the like, whose form depends on the next word."""

import re
import unicodedata

# Masculine singular before a consonant, an impure s, and a vowel; its plural before a consonant
# and before the others; feminine singular before a consonant and a vowel; its plural.
_DEFINITE = "il lo l' i gli la l' le"
_JOINED = [
    f"{p}l {p}llo {p}ll' {p}i {p}gli {p}lla {p}ll' {p}lle" for p in ("de", "a", "da", "ne", "su")
] + ["col con_lo con_l' coi con_gli con_la con_l' con_le"]
_OPENING = [
    *(_DEFINITE, *_JOINED, "un uno un - - una un' -"),
    "quel quello quell' quei quegli quella quell' quelle",
    "nessun nessuno nessun - - nessuna nessuna -",
    "ciascun ciascuno ciascun - - ciascuna ciascuna -",
    "alcun alcuno alcun alcuni alcuni alcuna alcuna alcune",
]
_ADJECTIVES = {
    "bello": "bel bello bell' bei begli bella bella belle",
    "buono": "buon buono buon buoni buoni buona buona buone",
}
_REGULAR = [
    *(f"{stem}o {stem}i {stem}a {stem}e" for stem in "quest nostr vostr altr stess tutt".split()),
    *(f"{stem}o {stem}i {stem}a {stem}e" for stem in "molt tant quant tropp mezz medesim".split()),
    *("mio miei mia mie", "tuo tuoi tua tue", "suo suoi sua sue", "poco pochi poca poche"),
    *("proprio propri propria proprie", "parecchio parecchi parecchia parecchie"),
    "entrambo entrambi entramba entrambe",
]
_AGREEMENTS = ("ms", "ms", "ms", "mp", "mp", "fs", "fs", "fp")
_CONSONANT, _IMPURE, _VOWEL = range(3)
_COLUMNS = {"ms": (0, 1, 2), "mp": (3, 4, 4), "fs": (5, 5, 6), "fp": (7, 7, 7)}
# Optional elisions, each with the word in full.
_ELIDED = {"quest'": "questo", "tutt'": "tutto", "mezz'": "mezzo", "buon'": "buona"}
_ELIDED |= {"nessun'": "nessuna", "ciascun'": "ciascuna", "alcun'": "alcuna"}
_BEFORE_A_CONSONANT = {"ed": "e", "ad": "a", "od": "o", "d'": "di", "s'": "si", "m'": "mi"}
_BEFORE_A_CONSONANT |= {"t'": "ti", "c'": "ci", "v'": "vi", "n'": "ne", "l'": "lo"}
_BEFORE_A_CONSONANT |= {"senz'": "senza", "anch'": "anche", "grand'": "grande", "com'": "come"}

Row = tuple[str, ...]


def _row(forms: str) -> Row:
    own = [form.replace("_", " ") for form in forms.split()]
    return tuple(
        own if len(own) == len(_AGREEMENTS) else (own[i] for i in (0, 0, 0, 1, 1, 2, 2, 3))
    )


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


def first_sound(word: str) -> int:
    """Whether a word takes "il", "lo" or "l'"."""
    bare = unicodedata.normalize("NFD", word.lower())
    if re.match(r"s[^aeiouy\W]|z|gn|p[nst]|x|y|i[aeou]", bare):
        return _IMPURE
    return _VOWEL if bare.startswith(tuple("aeiouh")) else _CONSONANT


def agreements(word: str) -> set[str]:
    """The genders and numbers that a determiner can have. Empty for another word."""
    row = _ROWS.get(_ELIDED.get(word, word), ())
    found = {own for own, form in zip(_AGREEMENTS, row, strict=False) if form == word}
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
