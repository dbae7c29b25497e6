"""Word lists: Morph-it!'s forms, as `spacy-lookups-data` has them, and `simplemma`'s."""

import gzip
import json
from collections import defaultdict
from contextlib import suppress
from functools import cache
from importlib.resources import files

from simplemma.strategies.dictionaries import DefaultDictionaryFactory
from wordfreq import get_frequency_dict

from motjuste.languages.words import is_plain_word


@cache
def morph_it(pos: str) -> dict[str, set[str]]:
    """The lower-case lemmas of one table, each with its forms. A form has only one lemma there."""
    packed = (files("spacy_lookups_data") / "data" / f"it_lemma_lookup_{pos}.json.gz").read_bytes()
    lemmas = defaultdict(set)
    for pair in json.loads(gzip.decompress(packed)).items():
        form, lemma = map(_mended, pair)
        if is_plain_word(form) and is_plain_word(lemma):
            lemmas[lemma].add(form)
    return dict(lemmas)


def _mended(word: str) -> str:
    """The tables have UTF-8 that was once read as Latin-1."""
    with suppress(UnicodeError):
        return word.encode("latin-1").decode()
    return word


@cache
def simplemma_forms() -> dict[str, set[str]]:
    """Lemmas of any part of speech, each with its forms."""
    lemmas = defaultdict(set)
    for form, lemma in DefaultDictionaryFactory().get_dictionary("it").items():
        lemmas[lemma].add(form)
    return dict(lemmas)


@cache
def listed_forms() -> frozenset[str]:
    """Every form in either source."""
    tables = [simplemma_forms(), *map(morph_it, ("noun", "adj", "verb", "aux"))]
    return frozenset(form for table in tables for forms in table.values() for form in forms)


def frequency(word: str) -> float:
    """A word's uses in a billion, by `wordfreq`."""
    return 1e9 * _frequencies().get(word, 0.0)


@cache
def _frequencies() -> dict[str, float]:
    return get_frequency_dict("it")
