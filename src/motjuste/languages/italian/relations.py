"""Italian siblings and negated words, which an encoder takes for near synonyms."""

from motjuste.storage.lists import read_rows

_ROWS = read_rows(__file__, "relations")
UNSWAPPED = frozenset(word for row in _ROWS["siblings"] + _ROWS["light_verbs"] for word in row)
_PREFIXES = ("in", "im", "ir", "il", "dis", "s", "anti", "de", "mal", "a")


def differ_by_a_negation(a: str, b: str) -> bool:
    """Whether one lemma is the other with a prefix that often negates."""
    short, long = sorted((a, b), key=len)
    return long.endswith(short) and long[: -len(short)] in _PREFIXES


def siblings(lemma: str) -> set[str]:
    """The members of the closed sets that a lemma is in, such as the days of the week."""
    return {word for row in _ROWS["siblings"] if lemma in row for word in row}
