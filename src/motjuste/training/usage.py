"""Counting how English words are used: complements, collocations, fixed phrases and register."""

from collections import Counter
from pathlib import Path

import numpy as np

from motjuste.arrays import Array
from motjuste.datasets.semcor import read_semcor
from motjuste.datasets.wordnet import SynsetId, WordNet
from motjuste.languages.english import closed
from motjuste.languages.english.complements import (
    FRAMES,
    LOOK_AHEAD,
    PREPOSITIONS,
    Frame,
    Kind,
    frames_of,
    kind_of,
)
from motjuste.languages.lexicon import ZIPF_STEP, Lexicon, Mark
from motjuste.languages.tags import PARTS_OF_SPEECH, Tag
from motjuste.languages.usage import TELLING, Usage, packed_counts
from motjuste.ragged import Ragged
from motjuste.training.counts import Counts
from motjuste.training.relations import linked

_STEMS = 8000
# WordNet's verb frames, by number, as ours. Each counts as a few uses.
_WORDNET_FRAMES = {
    Frame.NOTHING: (1, 2),
    Frame.OBJECT: (8, 11, 15, 16, 19, 21, 31),
    Frame.PERSON: (9, 10, 17, 18, 20, 30),
    Frame.TWO_OBJECTS: (14,),
    Frame.OBJECT_TO_VERB: (24,),
    Frame.OBJECT_VERB: (25,),
    Frame.TO_VERB: (28,),
    Frame.GERUND: (33,),
    Frame.CLAUSE: (26, 34),
    Frame.QUESTION: (29,),
}
_FRAME_USES = 2
# Under each of these, one member in another's place changes the fact. Each root is a lemma and
# its sense from 1. The first two classes are `EXACT_CLASSES`.
_CLOSED_CLASSES = (
    [("day_of_the_week", 1), ("calendar_month", 1), ("season", 2)],
    [("integer", 1), ("common_fraction", 1)],
    [("color", 1)],
    [("unit_of_measurement", 1)],
    [("time_unit", 1), ("year", 1), ("week", 1), ("decade", 1), ("century", 1), ("month", 1)],
    [("drug", 1)],
    [("statistic", 1)],
    [("compass_point", 1), ("country", 2), ("city", 1)],
    [("chemical_element", 1), ("alloy", 1)],
    [("relative", 1)],
    [("vertebrate", 1), ("invertebrate", 1)],
    [("vascular_plant", 1), ("produce", 1)],
    [("organ", 1), ("external_body_part", 1)],
    [("disease", 1)],
    [("meal", 1)],
    [("musical_instrument", 1)],
)
_NUMBERS, _ADJECTIVAL = 1 << 1, 1 << 2 | 1 << 6 | 1 << 7  # colours, statistics and directions
_TALK = ("changelog", "crd3", "selfdialogue")
_EDITED = (("wikipedia",), ("openstax", "medquad"), ("speeches", "wikinews"), ("books",))


def count_usage(lexicon: Lexicon, wordnet: WordNet, counts: Counts, semcor: Path) -> Usage:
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
    frames = _corpus_frames(lexicon, counts, kinds) + _wordnet_frames(lexicon, wordnet)
    return Usage(
        packed_counts(frames),
        _fixedness(lexicon, semcor, frames[:, 0]),
        _classes(lexicon, wordnet),
        _informal(lexicon, counts),
        stems,
        *_pairs(counts, np.append(stems, -1)[[lexicon.number(word) for word in words]]),
    )


def _corpus_frames(lexicon: Lexicon, counts: Counts, kinds: Array) -> Array:
    """Count frames after each use whose part of speech is clear from the word before it."""
    readings = _reading_table(lexicon, list(counts.numbers))
    verb_lead = counts.among(
        {"to", "not", "who", "which", "it", "you", *closed.SUBJECTS, *closed.MODALS}
    )
    noun_lead = counts.among(closed.DETERMINERS - {"this", "that"} | closed.PREPOSITIONS - {"to"})
    be, have = counts.among(closed.BE), counts.among(closed.HAVE)
    tokens, totals = counts.tokens, np.zeros((len(lexicon.lemmas), 2, FRAMES))

    def add(entries: Array, ends: Array, passive: Array | bool = False) -> None:
        ahead = np.minimum(ends[:, None] + np.arange(1, LOOK_AHEAD + 1), len(tokens) - 1)
        cells = (2 * entries + passive) * FRAMES + frames_of(kinds[tokens[ahead]])
        totals.ravel()[:] += np.bincount(cells, minlength=totals.size)

    for first in range(2, len(tokens), 2_000_000):
        at = np.arange(first, min(first + 2_000_000, len(tokens)))
        at = at[(readings[:, :3].max(axis=1) >= 0)[tokens[at]] & ~counts.capital[at]]
        noun, verb, adjective, participle, main = readings[tokens[at]].T
        lead = at - 1 - (kinds[tokens[at - 1]] == Kind.ADVERB)
        led = verb_lead[lead] | have[lead]
        as_verb = (
            (verb >= 0) & ~noun_lead[at - 1] & (led | ((main == 1) & (noun < 0)) | (participle > 0))
        )
        # After a noun, "distributed to" may be a past tense or a passive, so it does not count.
        clear = as_verb & (led | be[lead] | (participle <= 0))
        add(verb[clear], at[clear], ((participle > 0) & be[lead])[clear])
        as_noun = (noun >= 0) & ~as_verb & (noun_lead[at - 1] | (main == 0))
        add(noun[as_noun], at[as_noun])
        as_adjective = (adjective >= 0) & be[lead]
        add(adjective[as_adjective], at[as_adjective])

    phrases = np.flatnonzero(lexicon.has(np.arange(len(totals)), Mark.PHRASE))
    spelled = {lexicon.strings[f]: e for e in phrases.tolist() for f in lexicon.forms[e] if f >= 0}
    which, ends = counts.find(list(spelled))
    entries = np.array(list(spelled.values()))[which]
    starts = ends - np.array([phrase.count(" ") for phrase in spelled])[which]
    add(entries, ends, be[starts - 1] & (readings[tokens[starts], 3] > 0))
    return totals


def _reading_table(lexicon: Lexicon, words: list[str]) -> Array:
    """By word: its noun, verb and adjective entries, if it is a participle, and its main part."""
    table = np.full((len(words), 5), -1, np.int64)
    for row, word in zip(table, words, strict=True):
        for entry, tag in reversed(lexicon.readings(word) if lexicon.number(word) >= 0 else []):
            row[4] = lexicon.parts[entry]
            row[3] = max(row[3], tag == Tag.PARTICIPLE and word != lexicon.lemma(entry))
            if tag.pos != "adv":
                row[lexicon.parts[entry]] = entry
    return table


def _synsets(wordnet: WordNet, lemma: str, pos: str) -> list[SynsetId]:
    return [(pos, offset) for offset in wordnet.senses[pos].get(lemma.replace(" ", "_"), [])]


def _wordnet_frames(lexicon: Lexicon, wordnet: WordNet) -> Array:
    totals = np.zeros((len(lexicon.lemmas), 2, FRAMES))
    for entry in np.flatnonzero(lexicon.parts == PARTS_OF_SPEECH.index("verb")).tolist():
        lemma = lexicon.lemma(entry)
        synsets = [wordnet.synsets[sense] for sense in _synsets(wordnet, lemma, "verb")[:3]]
        stated = {
            n for s in synsets for n, word in s.frames if not word or s.words[word - 1] == lemma
        }
        for frame, numbers in _WORDNET_FRAMES.items():
            totals[entry, 0, frame] = _FRAME_USES * (not stated.isdisjoint(numbers))
    return totals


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
    return bool(counts[Frame.PREPOSITION + PREPOSITIONS.index(words[1])] > 0.4 * counts.sum())


def _is_a_kind_of_its_head(lexicon: Lexicon, entry: int) -> bool:
    """Whether a compound means what its words say, as "old man" does and "red tape" does not."""
    synsets, words = lexicon.senses[entry], set(lexicon.lemma(entry).split())
    for _ in range(3):
        synsets = np.append(synsets, lexicon.broader.union(synsets))
    return any(lexicon.lemma(member) in words for member in lexicon.members.union(synsets))


def _classes(lexicon: Lexicon, wordnet: WordNet) -> Array:
    """An entry is in the classes of its commonest senses, and an adjective in those of its noun."""
    bits: dict[SynsetId, int] = {}
    for bit, roots in enumerate(_CLOSED_CLASSES):
        level = [_synsets(wordnet, lemma, "noun")[sense - 1] for lemma, sense in roots]
        while level:
            bits |= {sense: bits.get(sense, 0) | 1 << bit for sense in level}
            level = list(
                {child for sense in level for child in linked(wordnet, sense, ["~", "~i"])}
            )
    classes = np.zeros((len(lexicon.lemmas), 2), np.uint16)
    for entry in range(len(classes)):
        lemma, pos = lexicon.root(entry), lexicon.pos(entry)
        senses = [
            sense
            for sense in _synsets(wordnet, lemma, "noun")
            if lemma in wordnet.synsets[sense].words
        ]
        own = [bits.get(sense, 0) for sense in senses]
        if pos == "adj":
            heads = [
                head
                for sense in _synsets(wordnet, lemma, pos)[:1]
                for head in linked(wordnet, sense, "&")
            ]
            counts = any(
                wordnet.synsets[head].words[0] in ("cardinal", "ordinal") for head in heads
            )
            own = [_NUMBERS] if counts else [bit & _ADJECTIVAL for bit in own]
        if pos in ("noun", "adj"):
            classes[entry] = sum(own[:1]), np.bitwise_or.reduce([0, *own[:4]])
    return classes


def _informal(lexicon: Lexicon, counts: Counts) -> Array:
    """Words that edited prose avoids, beside both the web at large and talk or WordNet's labels."""
    numbers = np.array([counts.number(string) for string in lexicon.strings])[lexicon.forms]
    distinct = np.array(
        [[f >= 0 and f not in row[:i] for i, f in enumerate(row)] for row in lexicon.forms.tolist()]
    )

    def zipf_in(names: tuple[str, ...]) -> Array:
        own = [
            counts.tokens[slice(*s)] for file, s in counts.files.items() if file.startswith(names)
        ]
        uses = sum(map(counts.tally, own), np.zeros(len(counts.totals)))[numbers]
        return np.asarray(
            np.log10((uses * distinct).sum(axis=1) * 1e9 / max(sum(map(len, own)), 1) + 30)
        )

    edited = np.max([zipf_in(names) for names in _EDITED], axis=0)
    on_the_web = (
        np.log10(
            (10 ** (lexicon.string_zipf[lexicon.forms] * ZIPF_STEP) * distinct).sum(axis=1) + 1
        )
        - edited
    )
    in_talk = np.sort([zipf_in((name,)) - edited for name in _TALK], axis=0)
    labelled = lexicon.has(np.arange(len(edited)), Mark.INFORMAL)
    marked: Array = (
        (labelled & ((on_the_web > 0.3) | (edited < 3.3)))
        | ((on_the_web > 0.45) & (in_talk[-2] > 0.7))
        | ((on_the_web > 0.8) & (in_talk[-2] > 0.2))
    )
    return marked & (lexicon.pos_share >= 25)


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
