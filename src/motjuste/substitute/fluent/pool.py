"""The candidates for a target, by lemma."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np
from rapidfuzz.distance import Levenshtein

from motjuste.languages.language import Fitted
from motjuste.languages.lexicon import ZIPF_STEP, Mark
from motjuste.languages.usage import EXACT_CLASSES
from motjuste.maths.arrays import Array, top
from motjuste.substitute.fluent.memory import Memory
from motjuste.substitute.fluent.relatives import CLOSE
from motjuste.substitute.fluent.situation import MISSING, Situation
from motjuste.substitute.method import Request
from motjuste.text.windows import lookup_form

_FROM_THE_INDEX = 100
_DISTANT_INDEXED = 120
_DISTANT_UNINDEXED = 40
_LIKELY_SENSE = 0.4
_NOT_A_NAME = 8  # the least percentage of lower-case uses
_SIMPLER_BY = 0.1 / ZIPF_STEP


@dataclass(frozen=True)
class Candidates:
    """Entries, and how each is spelled. A user's own may have only a stand-in entry, or -1."""

    entries: Array
    spellings: list[str]
    exact: Array  # whether the entry is the candidate's own


def gather(situation: Situation, memory: Memory | None, request: Request) -> Array:
    """The entries worth scoring: the index's nearest, and relatives. All fit the target's place."""
    lexicon, relatives, own = situation.lexicon, situation.relatives, situation.own
    nearest = _allowed(situation, situation.nearest[: 4 * (_FROM_THE_INDEX + request.n)], request)
    close = [nearest[: _FROM_THE_INDEX + request.n], relatives.entries(*CLOSE)]
    if memory is not None:
        close.append(memory.substitutes.union(own))
    distant = np.union1d(
        relatives.entries("narrower", "sibling", "similar twice", "defined by"),
        lexicon.thesaurus.union(own),
    )
    scores = situation.scores[distant]
    unindexed = distant[scores == MISSING]
    close.append(distant[top(scores, min(_DISTANT_INDEXED, len(distant) - len(unindexed)))])
    close.append(unindexed[top(lexicon.zipf[unindexed].astype(int), _DISTANT_UNINDEXED)])
    entries = np.setdiff1d(np.concatenate(close), relatives.opposites())
    entries = _allowed(situation, entries[~_kin_of_a_twin(situation, entries)], request)
    entries = entries[_keep_the_fact(situation, entries)]
    entries = entries[situation.slot.admits(entries)]
    return np.asarray(entries[np.array(_are_new(situation, entries, request.exclude), bool)])


def of_entries(situation: Situation, entries: Array) -> Candidates:
    """Candidates from the lexicon."""
    lemmas = [situation.lexicon.lemma(entry) for entry in entries.tolist()]
    return Candidates(entries, lemmas, np.ones(len(entries), bool))


def of_words(situation: Situation, words: Sequence[str]) -> Candidates:
    """A user's candidates. A phrase that the lexicon lacks is stood in for by one of its words."""
    lexicon, pos = situation.lexicon, situation.tag.pos

    def entry_of(word: str) -> int:
        readings = [(tag.slot > 0, e) for e, tag in lexicon.readings(word) if tag.pos == pos]
        entry = min(readings, key=lambda reading: reading[0], default=(0, -1))[1]
        return (
            int(lexicon.standard[entry]) if entry >= 0 and lexicon.standard[entry] >= 0 else entry
        )

    spellings = [lookup_form(word) for word in words]
    entries = np.array([entry_of(spelling) for spelling in spellings], np.int64)
    exact = entries >= 0
    for place in np.flatnonzero(~exact):
        parts = [entry for entry in map(entry_of, spellings[place].split()) if entry >= 0]
        entries[place] = max(parts, key=lambda entry: situation.scores[entry], default=-1)
    return Candidates(entries, spellings, exact)


def distinct(situation: Situation, entries: Iterable[int], count: int) -> dict[int, Fitted]:
    """The first `count` entries that repeat no earlier one's lemma or spelling."""
    kept: dict[int, Fitted] = {}
    seen = {situation.slot.gist(situation.word)}
    for entry in entries:
        fitted = situation.slot.fit(entry)
        names = {fitted.word, situation.slot.gist(fitted.text), situation.lexicon.root(entry)}
        if seen.isdisjoint(names):
            kept[entry] = fitted
            seen |= names
        if len(kept) == count:
            break
    return kept


def _allowed(situation: Situation, entries: Array, request: Request) -> Array:
    lexicon = situation.lexicon
    keep = lexicon.standard[entries] < 0
    keep &= lexicon.lower_case[lexicon.lemmas[entries]] >= _NOT_A_NAME
    if not request.offensive:
        keep &= ~lexicon.has(entries, Mark.OFFENSIVE)
    if request.formal:
        keep &= ~situation.vocabulary.grammar.usage.informal[entries]
    if request.simpler:
        keep &= lexicon.zipf[entries] >= lexicon.zipf[situation.own[:1]].sum() + _SIMPLER_BY
    return entries[keep]


def _kin_of_a_twin(situation: Situation, entries: Array) -> Array:
    """For an adverb, the forms and opposites of the adjective that is spelled like it.

    WordNet lists "better", "worse" and "earlier" as adverbs of their own, with no antonyms.
    """
    lexicon = situation.lexicon
    readings = lexicon.readings(situation.word) if situation.tag.pos == "adv" else []
    twins = np.array([entry for entry, tag in readings if tag.pos == "adj"], int)
    kin = np.append(twins, lexicon.antonyms.union(twins))
    return np.isin(lexicon.lemmas[entries], lexicon.forms[kin])


def _keep_the_fact(situation: Situation, entries: Array) -> Array:
    """Which entries are not the target's siblings in a closed class, such as days or colours."""
    classes = situation.vocabulary.grammar.usage.classes
    own = int(classes[situation.own[:1], 0].sum())
    if own & EXACT_CLASSES and situation.relatives.weights[:1].sum() > _LIKELY_SENSE:
        return np.isin(entries, situation.relatives.entries("synonym"))
    kept: Array = classes[entries, 1] & own == 0
    links = (situation.relatives.links[kind] for kind in ("synonym", "broader", "narrower"))
    return kept | np.isin(entries, np.concatenate([own[senses == 0] for senses, own in links]))


def _are_new(situation: Situation, entries: Array, excluded: frozenset[str]) -> list[bool]:
    """Whether each entry is free of the target, and of the words to exclude, in any form."""
    lexicon = situation.lexicon

    def forms(words: Iterable[str]) -> set[str]:
        found = set(words)
        readings = [own for word in found for own in lexicon.readings(word)]
        own = [entry for entry, tag in readings if tag.pos == situation.tag.pos]
        for entry in (*own, *(usual for usual in lexicon.standard[own].tolist() if usual >= 0)):
            found.add(lexicon.root(entry))
            found.update(lexicon.strings[form] for form in lexicon.forms[entry] if form >= 0)
        return found

    barred = forms({situation.word, *excluded})
    # "give in" may stand for "give up", but "give" may not.
    parts = forms(situation.word.replace("-", " ").split())
    own = lexicon.lemma(situation.own[0]) if len(situation.own) else situation.word

    def is_new(lemma: str) -> bool:
        respelled = len(own) > 5 and lemma[:4] == own[:4] and Levenshtein.distance(lemma, own) < 2
        words = (lemma, *lemma.replace("-", " ").split())
        return not respelled and lemma not in parts and barred.isdisjoint(words)

    return [is_new(lexicon.lemma(entry)) for entry in entries.tolist()]
