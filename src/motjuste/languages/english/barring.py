"""The entries that no score may bring back: opposites, siblings, and the target itself."""

from collections.abc import Iterable

import numpy as np
from rapidfuzz.distance import Levenshtein

from motjuste.languages.english.kin import Kin
from motjuste.languages.english.usage import EXACT_CLASSES
from motjuste.maths.arrays import Array

_LIKELY_SENSE = 0.4
_NOT_A_NAME = 8  # the least percentage of lower-case uses


def usual(kin: Kin, entries: Array) -> Array:
    """The entries that are neither variant spellings nor mostly names."""
    lexicon = kin.lexicon
    common = lexicon.lower_case[lexicon.lemmas[entries]] >= _NOT_A_NAME
    return np.asarray(entries[(lexicon.standard[entries] < 0) & common])


def unbarred(kin: Kin, entries: Array, excluded: frozenset[str]) -> Array:
    """The entries that may be offered."""
    entries = np.setdiff1d(entries[~_kin_of_a_twin(kin, entries)], kin.relatives.opposites())
    entries = usual(kin, entries)
    entries = entries[_keep_the_fact(kin, entries)]
    return np.asarray(entries[np.array(_are_new(kin, entries, excluded), bool)])


def _kin_of_a_twin(kin: Kin, entries: Array) -> Array:
    """For an adverb, the forms and opposites of the adjective that is spelled like it.

    WordNet lists "better", "worse" and "earlier" as adverbs of their own, with no antonyms.
    """
    lexicon = kin.lexicon
    readings = lexicon.readings(kin.word) if kin.tag.pos == "adv" else []
    twins = np.array([entry for entry, tag in readings if tag.pos == "adj"], int)
    barred = np.append(twins, lexicon.antonyms.union(twins))
    return np.isin(lexicon.lemmas[entries], lexicon.forms[barred])


def _keep_the_fact(kin: Kin, entries: Array) -> Array:
    """Which entries are not the target's siblings in a closed class, such as days or colours."""
    classes = kin.usage.classes
    own = int(classes[kin.entries[:1], 0].sum())
    if own & EXACT_CLASSES and kin.relatives.weights[:1].sum() > _LIKELY_SENSE:
        return np.isin(entries, kin.relatives.entries("synonym"))
    kept: Array = classes[entries, 1] & own == 0
    links = (kin.relatives.links[kind] for kind in ("synonym", "broader", "narrower"))
    return kept | np.isin(entries, np.concatenate([own[senses == 0] for senses, own in links]))


def _are_new(kin: Kin, entries: Array, excluded: frozenset[str]) -> list[bool]:
    """Whether each entry is free of the target, and of the words to exclude, in any form."""
    lexicon = kin.lexicon

    def forms(words: Iterable[str]) -> set[str]:
        found = set(words)
        readings = [own for word in found for own in lexicon.readings(word)]
        own = [entry for entry, tag in readings if tag.pos == kin.tag.pos]
        for entry in (*own, *(usual for usual in lexicon.standard[own].tolist() if usual >= 0)):
            found.add(lexicon.root(entry))
            found.update(lexicon.strings[form] for form in lexicon.forms[entry] if form >= 0)
        return found

    barred = forms({kin.word, *excluded})
    # "give in" may stand for "give up", but "give" may not.
    parts = forms(kin.word.replace("-", " ").split())
    own = lexicon.lemma(kin.entries[0]) if len(kin.entries) else kin.word

    def is_new(lemma: str) -> bool:
        respelled = len(own) > 5 and lemma[:4] == own[:4] and Levenshtein.distance(lemma, own) < 2
        words = (lemma, *lemma.replace("-", " ").split())
        return not respelled and lemma not in parts and barred.isdisjoint(words)

    return [is_new(lexicon.lemma(entry)) for entry in entries.tolist()]
