"""The entries that no score may bring back: opposites, siblings, and the target itself."""

from collections.abc import Callable, Iterable, Sequence

import numpy as np
from rapidfuzz.distance import Levenshtein

from motjuste.languages.english.kin import Kin
from motjuste.languages.english.usage import EXACT_CLASSES
from motjuste.languages.protocol import Lemma
from motjuste.maths.arrays import Array

_LIKELY_SENSE = 0.4
_NOT_A_NAME = 8  # the least percentage of lower-case uses


def usual(kin: Kin, entries: Array) -> Array:
    """The entries that are neither variant spellings nor mostly names."""
    lexicon = kin.lexicon
    common = lexicon.lower_case[lexicon.lemmas[entries]] >= _NOT_A_NAME
    return np.asarray(entries[(lexicon.standard[entries] < 0) & common])


def unbarred(kin: Kin, lemmas: Sequence[Lemma], excluded: frozenset[str]) -> list[Lemma]:
    """The lemmas that may be offered. The thesaurus's word is taken for what it lists."""
    entries = np.array([x.entry for x in lemmas if x.exact and not x.listed], np.int64)
    if len(entries):
        entries = np.setdiff1d(entries[~_kin_of_a_twin(kin, entries)], kin.relatives.opposites())
        entries = usual(kin, entries)
        entries = entries[_keep_the_fact(kin, entries)]
    kept, is_new = set(entries.tolist()), _novelty(kin, excluded)
    return [x for x in lemmas if (x.listed or not x.exact or x.entry in kept) and is_new(x)]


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
    mask = int(classes[kin.entries[:1], 0].sum())
    if mask & EXACT_CLASSES and kin.relatives.weights[:1].sum() > _LIKELY_SENSE:
        return np.isin(entries, kin.relatives.entries("synonym"))
    kept: Array = classes[entries, 1] & mask == 0
    links = (kin.relatives.links[kind] for kind in ("synonym", "broader", "narrower"))
    return kept | np.isin(
        entries, np.concatenate([linked[senses == 0] for senses, linked in links])
    )


def _novelty(kin: Kin, excluded: frozenset[str]) -> Callable[[Lemma], bool]:
    """A test of whether a lemma is free of the target, and of the words to exclude, in any form."""
    lexicon = kin.lexicon

    def forms(words: Iterable[str]) -> set[str]:
        found = set(words)
        readings = [reading for word in found for reading in lexicon.readings(word)]
        entries = [entry for entry, tag in readings if tag.pos == kin.tag.pos]
        for entry in (
            *entries,
            *(usual for usual in lexicon.standard[entries].tolist() if usual >= 0),
        ):
            found.add(lexicon.root(entry))
            found.update(lexicon.strings[form] for form in lexicon.forms[entry] if form >= 0)
        return found

    barred = forms({*kin.spellings, *excluded})
    # "give in" may stand for "give up", but "give" may not.
    parts = forms(kin.word.replace("-", " ").split())
    target, unwanted = kin.spellings[-1], forms(excluded)

    def is_new(lemma: Lemma) -> bool:
        text = lemma.text
        words = (text, *text.replace("-", " ").split())
        if lemma.listed:
            return text not in barred and unwanted.isdisjoint(words)
        respelled = (
            len(target) > 5 and text[:4] == target[:4] and Levenshtein.distance(text, target) < 2
        )
        return not respelled and text not in parts and barred.isdisjoint(words)

    return is_new
