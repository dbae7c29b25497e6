"""The forms of nouns, adjectives and adverbs. A noun's gender is counted from its articles."""

import re
from collections import Counter
from collections.abc import Mapping

from motjuste.languages.italian import cells
from motjuste.languages.italian.cells import Cell
from motjuste.languages.italian.lexicon import Mark
from motjuste.training.italian.sources import frequency, listed_forms

Articles = Mapping[str, Counter[str]]
"""For each word, how often a determiner of each gender and number stands before it."""
_FEMININE = re.compile(r"((?<!m)a|[^m]ima|[sz]ione|gione|t[àù]|trice|si|[dg]ine|ie|ite|ed)$")
_EITHER = re.compile(r"(ista|cida|iatra|nte|ese|ota|leta|llega|nipote|stode|erede|prete|spite)$")
_ALWAYS_EITHER = ("ista", "cida", "iatra")
_MINORITY = 0.1
_IRREGULAR = {"uomo": "uomini", "dio": "dei", "bue": "buoi", "ala": "ali", "arma": "armi"}
_IRREGULAR |= {"euro": "euro"}


def decline_noun(
    lemma: str, listed_as: set[str], articles: Articles
) -> tuple[dict[Cell, str], Mark]:
    """A noun's forms in each gender that it has, and a mark for the genders to offer it in."""
    plurals = {gender: _plural(lemma, gender, listed_as, articles) for gender in "mf"}
    seen = {g: articles[lemma][f"{g}s"] for g in "mf"}
    if sum(seen.values()) < 3:  # before a vowel, the singular article says nothing
        seen = {g: seen[g] + articles[plurals[g] or lemma][f"{g}p"] for g in "mf"}
    expected = "f" if _FEMININE.search(lemma) else "m"
    seen[expected] += 1
    main = max("mf", key=lambda gender: (seen[gender], gender == expected))
    other = "f" if main == "m" else "m"
    both = seen[other] >= max(_MINORITY * seen[main], 3) or lemma.endswith(_ALWAYS_EITHER)
    both &= not lemma.endswith("o") and lemma not in ("vista", "pista", "lista", "rivista")
    either = both and _EITHER.search(lemma) is not None
    only_plural = articles[lemma][f"{main}p"] > 20 * (1 + articles[lemma][f"{main}s"])
    forms = {}
    for gender in (main, other) if both or _EITHER.search(lemma) else main:
        forms[Cell("noun", "", gender, "s")] = None if only_plural else lemma
        forms[Cell("noun", "", gender, "p")] = lemma if only_plural else plurals[gender]
    changed = f"{lemma[:-1]}a"  # as "uovo", "uova"
    if lemma.endswith("o") and changed in listed_as and articles[changed]["fp"]:
        forms[Cell("noun", "", "f", "p")] = changed
        if frequency(changed) > frequency(plurals["m"] or ""):
            forms[Cell("noun", "", "m", "p")] = None
    marks = Mark.MASCULINE if main == "m" else Mark.FEMININE
    if either:
        marks = Mark.MASCULINE | Mark.FEMININE | Mark.PERSON
    return {cell: form for cell, form in forms.items() if form}, marks


def regular_plural(word: str, gender: str) -> str:
    """Of a word that the lists lack: the commoner spelling, where the rules allow two."""
    if not word.endswith(("a", "e", "o")) or word.endswith("ie"):
        return word
    vowel = "e" if word.endswith("a") and gender == "f" else "i"
    return max(_plural_spellings(word, vowel), key=frequency)


def _plural_spellings(singular: str, vowel: str) -> list[str]:
    stem = singular[:-1]
    if stem.endswith(("c", "g")) and singular[-1] != "e":
        return [f"{stem}h{vowel}", *([stem + vowel] if singular.endswith("o") else [])]
    if stem.endswith("i") and (vowel == "i" or stem.endswith(("ci", "gi"))):
        return [stem[:-1] + vowel, stem + vowel]
    return [stem + vowel]


def _plural(lemma: str, gender: str, listed_as: set[str], articles: Articles) -> str | None:
    if lemma.endswith("uomo") or lemma in _IRREGULAR:
        return _IRREGULAR.get(lemma, f"{lemma[:-1]}ini")
    if not lemma.endswith(("a", "e", "o")):
        return lemma
    spellings = _plural_spellings(lemma, "e" if lemma.endswith("a") and gender == "f" else "i")
    listed = [form for form in spellings if form in listed_as or articles[form][f"{gender}p"]]
    best = max(listed, key=frequency, default=None)
    unchanged = articles[lemma][f"{gender}p"]
    if unchanged and frequency(best or "") < frequency(lemma) / 100:
        return lemma
    if unchanged > max(articles[best or ""][f"{gender}p"], articles[lemma][f"{gender}s"] / 20, 1):
        return lemma
    return best


def decline_adjective(lemma: str, listed_as: set[str]) -> dict[Cell, str]:
    """An adjective's forms, and those of its superlative that are in use."""

    def plural(singular: str, vowel: str) -> str:
        spellings = _plural_spellings(singular, vowel)
        return max(spellings, key=lambda form: (form in listed_as, frequency(form)))

    feminine = f"{lemma[:-1]}a"
    if not any(form != lemma and "issim" not in form for form in listed_as):
        four = [lemma] * 4
    elif lemma.endswith(("o", "a")):
        four = [lemma, plural(lemma, "i"), feminine, plural(feminine, "e")]
    elif trice := min((form for form in listed_as if form.endswith("trice")), default=None):
        four = [lemma, plural(lemma, "i"), trice, plural(trice, "i")]
    else:
        four = [lemma, plural(lemma, "i")] * 2
    forms = dict(zip(cells.declined("adj"), four, strict=True))
    roots = sorted(form[:-1] for form in listed_as if form.endswith("issimo"))
    if roots and frequency(f"{roots[0]}o") + frequency(f"{roots[0]}a") > 0:
        superlatives = (roots[0] + vowel for vowel in "oiae")
        forms |= zip(cells.declined("adj", "superlative"), superlatives, strict=True)
    return {cell: form for cell, form in forms.items() if form in listed_forms()}


def adverb_of(adjective: Mapping[Cell, str]) -> str | None:
    """The adverb in "-mente", if it is in use."""
    feminine = adjective.get(Cell("adj", "", "f", "s"), "")
    adverb = f"{re.sub(r'(?<=[aeiou][lr])e$', '', feminine)}mente"
    return adverb if feminine and frequency(adverb) else None
