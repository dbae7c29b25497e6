"""Italian siblings and negated words, which an encoder takes for near synonyms."""

from motjuste.storage.lists import read_rows

_ROWS = read_rows(__file__, "relations")
_IN_SETS = frozenset(word for row in _ROWS["siblings"] for word in row)
UNSWAPPED = _IN_SETS.union(*_ROWS["light_verbs"])
_PREFIXES = ("in", "im", "ir", "il", "dis", "s", "anti", "de", "mal", "a")


def differ_by_a_negation(a: str, b: str) -> bool:
    """Whether one lemma is the other with a prefix that often negates."""
    short, long = sorted((a, b), key=len)
    return long.endswith(short) and long[: -len(short)] in _PREFIXES


def siblings(lemma: str) -> frozenset[str]:
    """For a member of a closed set, such as the days of the week: the members of all such sets."""
    return _IN_SETS if lemma in _IN_SETS else frozenset()
