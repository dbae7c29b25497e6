"""Italian opposites and siblings, which an encoder takes for near synonyms."""

from collections import defaultdict
from functools import cache

from motjuste.languages.lists import read_rows

_ROWS = read_rows(__file__, "relations")
UNSWAPPED = frozenset(word for row in _ROWS["siblings"] + _ROWS["light_verbs"] for word in row)
_PREFIXES = ("in", "im", "ir", "il", "dis", "s", "anti", "de", "mal", "a")
# After these the rest is no opposite: "sbattere", "scambiare", "inviare".
_NEGATING_VERBS = ("dis", "de")


def are_opposites(a: str, b: str, pos: str) -> bool:
    """Whether two lemmas are listed as opposites, or one is the other with a negative prefix."""
    short, long = sorted((a, b), key=len)
    prefixes = _NEGATING_VERBS if pos == "verb" else _PREFIXES
    return b in _listed().get(a, ()) or (long.endswith(short) and long[: -len(short)] in prefixes)


def siblings(lemma: str) -> set[str]:
    """The members of the closed sets that a lemma is in, such as the days of the week."""
    return {word for row in _ROWS["siblings"] if lemma in row for word in row}


@cache
def _listed() -> dict[str, set[str]]:
    opposites = defaultdict(set)
    for row in _ROWS["opposites"]:
        one, other = row[: row.index("/")], row[row.index("/") + 1 :]
        for words, against in ((one, other), (other, one)):
            for word in words:
                opposites[word].update(against)
    return opposites
