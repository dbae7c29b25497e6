"""Counting how English words are used: complements, collocations, fixed phrases and register."""

from collections import Counter
from pathlib import Path

import numpy as np

from motjuste.datasets.semcor import read_semcor
from motjuste.datasets.wordnet import WordNet
from motjuste.languages.english import closed
from motjuste.languages.english.complements import (
    PREPOSITIONS,
    Follower,
    Kind,
    kind_of,
)
from motjuste.languages.english.lexicon import Lexicon, Mark
from motjuste.languages.english.tags import Tag
from motjuste.languages.english.usage import TELLING, Usage, packed_counts
from motjuste.maths.arrays import Array
from motjuste.maths.ragged import Ragged
from motjuste.training.english.classes import closed_classes, informal_entries
from motjuste.training.english.counts import Counts
from motjuste.training.english.frames import corpus_frames, wordnet_frames

_STEMS = 8000


def count_usage(
    lexicon: Lexicon,
    wordnet: WordNet,
    counts: Counts,
    semcor: Path,
    difficulty: Array,
    levels: Array,
) -> Usage:
    """Everything in `Usage`, for one lexicon."""
    words = list(counts.numbers)
    frequent = counts.totals[:-1] >= 3
    kinds = np.array(
        [
            kind_of(lexicon, w) if known else Kind.NOUN
            for w, known in zip(words, frequent, strict=True)
        ],
        np.int8,
    )
    stems = _stems(lexicon)
    frames = corpus_frames(lexicon, counts, kinds) + wordnet_frames(lexicon, wordnet)
    return Usage(
        packed_counts(frames),
        _fixedness(lexicon, semcor, frames[:, 0]),
        closed_classes(lexicon, wordnet),
        informal_entries(lexicon, counts),
        _graded(lexicon, counts),
        difficulty,
        levels,
        stems,
        *_pairs(counts, np.append(stems, -1)[[lexicon.number(word) for word in words]]),
    )


def _fixedness(lexicon: Lexicon, semcor: Path, frames: Array) -> Array:
    """SemCor joins a phrase that is used as one unit, and leaves its words apart otherwise."""
    joined: Counter[str] = Counter()
    apart: Counter[str] = Counter()
    for sentence in read_semcor(semcor):
        words = [sentence.text[slice(*token.span)].lower() for token in sentence.tokens]
        if any("lexsn" in t.attributes and t.attributes["pos"] == "NN" for t in sentence.tokens):
            joined.update(
                token.attributes.get("lemma", "").replace("_", " ") for token in sentence.tokens
            )
            apart.update(
                word
                for word, t in zip(words, sentence.tokens, strict=True)
                if "_" not in t.attributes.get("lemma", "")
            )
            apart.update(
                " ".join(words[i : i + n]) for n in (2, 3) for i in range(len(words) - n + 1)
            )
    shares = np.zeros(len(lexicon.lemmas), np.uint8)
    for entry in np.flatnonzero(lexicon.has(np.arange(len(shares)), Mark.PHRASE)).tolist():
        forms = {lexicon.strings[form] for form in lexicon.forms[entry] if form >= 0}
        words = lexicon.lemma(entry).split()
        loose = len(words) == 2 and not (closed.PREPOSITIONS - {"off", "over"}).isdisjoint(words)
        prior = 0.4 if loose else 0.75
        if lexicon.pos(entry) == "noun" and _is_a_kind_of_its_head(lexicon, entry):
            continue
        unit, other = joined[lexicon.lemma(entry)], sum(apart[form] for form in forms)
        shares[entry] = round(100 * (unit + 2 * prior) / (unit + other + 2))
        if words[0] == "be":
            shares[entry] = 0
        elif _is_its_verbs_own_preposition(lexicon, words, frames):
            shares[entry] = min(shares[entry], 50)
    return shares


def _is_its_verbs_own_preposition(lexicon: Lexicon, words: list[str], frames: Array) -> bool:
    """Whether the verb alone means the same, since it seldom goes without: "depend on"."""
    verbs = [entry for entry, tag in lexicon.readings(words[0]) if tag == Tag.VERB]
    if (
        len(words) != 2
        or not verbs
        or words[1] not in closed.PREPOSITIONS.intersection(PREPOSITIONS)
    ):
        return False
    counts = frames[verbs[0]]
    return bool(counts[Follower.PREPOSITION + PREPOSITIONS.index(words[1])] > 0.4 * counts.sum())


def _is_a_kind_of_its_head(lexicon: Lexicon, entry: int) -> bool:
    """Whether a compound means what its words say, as "old man" does and "red tape" does not."""
    synsets, words = lexicon.senses[entry], set(lexicon.lemma(entry).split())
    for _ in range(3):
        synsets = np.append(synsets, lexicon.broader.union(synsets))
    return any(lexicon.lemma(member) in words for member in lexicon.members.union(synsets))


def _graded(lexicon: Lexicon, counts: Counts) -> Array:
    """See `Usage.graded`. A word that the corpus lacks gets twenty."""
    entries = range(len(lexicon.lemmas))
    numbers = [counts.number(lexicon.lemma(entry)) for entry in entries]
    uses = counts.between(["more", "most", "less", "least"], None)[numbers]
    shares = 1000 * (uses + 0.5) / (counts.totals[numbers] + 25)
    gradable = [lexicon.pos(entry) in ("adj", "adv") for entry in entries]
    return np.where(gradable, np.ceil(shares).clip(max=255), 1).astype(np.uint8)


def _stems(lexicon: Lexicon) -> Array:
    """Each single word's commonest lemma, if that is among the language's commonest."""
    lemmas = [
        lexicon.root(readings[0][0]) if (readings := lexicon.readings(s)) and s.isalpha() else ""
        for s in lexicon.strings
    ]
    uses: Counter[str] = Counter()
    for string, lemma, zipf in zip(
        lexicon.strings, lemmas, lexicon.string_zipf.tolist(), strict=True
    ):
        if lemma and closed.FUNCTION_WORDS.isdisjoint((string, lemma)):
            uses[lemma] += round(10 ** (zipf / 20))
    numbers = {lemma: number for number, (lemma, _) in enumerate(uses.most_common(_STEMS))}
    return np.array([numbers.get(lemma, -1) for lemma in lemmas], np.int16)


def _pairs(counts: Counts, stem_of: Array) -> tuple[Ragged, Array]:
    """Stems that stand side by side, with nothing but determiners between."""
    stems = stem_of[counts.tokens[~counts.among(closed.DETERMINERS)]].astype(np.int32)
    both = (stems[:-1] >= 0) & (stems[1:] >= 0)
    firsts, seconds = stems[:-1][both], stems[1:][both]
    totals = np.stack([np.bincount(side, minlength=_STEMS) for side in (firsts, seconds)], axis=1)
    firsts, seconds = np.divmod(np.unique(firsts * _STEMS + seconds), _STEMS)
    kept = totals[firsts, 0] * totals[seconds, 1] >= TELLING * both.sum()
    bounds = np.searchsorted(firsts[kept], np.arange(_STEMS + 1))
    return Ragged(bounds, seconds[kept]).as_steps(), totals.astype(np.int32)
