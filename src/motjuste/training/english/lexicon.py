"""Compiling the English lexicon."""

import math
import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from lemminflect import getAllLemmas
from wordfreq import top_n_list

from motjuste.datasets.wordnet import SynsetId, WordNet
from motjuste.languages.english import closed
from motjuste.languages.english.lexicon import ZIPF_STEP, Lexicon, Mark
from motjuste.languages.english.tags import FORMS, SLOTS
from motjuste.languages.protocol import PARTS_OF_SPEECH
from motjuste.maths.arrays import Array
from motjuste.maths.ragged import Ragged
from motjuste.training.english import register, relations
from motjuste.training.english.counts import BOUNDARY, Counts
from motjuste.training.english.inflection import Inflector, zipf
from motjuste.training.english.relations import Entry
from motjuste.training.english.spelling import Spellings, read_scowl, skeleton, vowel_sounds

_LEMMA = re.compile(r"[a-z]{2,}|[a-z]+(?:[ -][a-z]+){1,3}")
_THESAURUS_ZIPF = 2.6  # rarer words are seldom offered, and their links are most of the file


@dataclass(frozen=True)
class Sources:
    """Where the lexicon's facts lie, beside WordNet and the corpus."""

    moby: Path
    scowl: Path = Path("/usr/share/dict/scowl")
    cmudict: Path = Path("/usr/share/pocketsphinx/model/en-us/cmudict-en-us.dict")


def compile_lexicon(wordnet: WordNet, counts: Counts, sources: Sources) -> Lexicon:
    """Gather every fact that suggesting needs about English words."""
    spellings = read_scowl(sources.scowl)
    inflector = Inflector(wordnet, counts, spellings.every, spellings.british)
    senses = _senses(wordnet, spellings)
    slots = {entry: [[entry[0]], *inflector.spellings(*entry)] for entry in senses}
    heard = _frequencies(
        {form for paradigm in slots.values() for s in paradigm for form in s if form}, counts
    )
    entries = sorted(
        (entry for entry in senses if _is_used(entry, slots[entry], heard)),
        key=lambda entry: (PARTS_OF_SPEECH.index(entry[1]), entry[0]),
    )
    senses = {entry: senses[entry] for entry in entries}
    british = spellings.british_of()
    written = {form for entry in entries for forms in slots[entry] for form in forms if form}
    written |= {british[form] for form in written & british.keys()}
    strings = sorted(written | closed.FUNCTION_WORDS)
    numbers = {string: number for number, string in enumerate(strings)}
    shares = _pos_shares(wordnet, senses)
    frequency = np.array([_entry_zipf(slots[e], heard) + math.log10(shares[e]) for e in entries])

    lemmas = np.array([numbers[lemma] for lemma, _ in entries], np.int32)
    steps = np.full((len(entries), SLOTS), np.iinfo(np.int32).min, np.int32)
    others = []
    for number, entry in enumerate(entries):
        for tag, (first, *rest) in zip(FORMS[entry[1]], slots[entry], strict=True):
            if first and not (tag == 0 and inflector.is_plural(first)):
                steps[number, tag.slot] = numbers[first] - lemmas[number]
            others += [
                (numbers[form], number, tag) for form in dict.fromkeys(rest) if form != first
            ]
    return Lexicon(
        strings=strings,
        string_zipf=_in_steps(np.array([heard.get(string, zipf(string)) for string in strings])),
        vowel=np.array(vowel_sounds(strings, sources.cmudict)),
        lower_case=_lower_case(strings, counts),
        british=np.array(
            [numbers.get(british.get(string, ""), -1) for string in strings], np.int32
        ),
        lemmas=lemmas,
        parts=np.array([PARTS_OF_SPEECH.index(pos) for _, pos in entries], np.uint8),
        form_steps=steps,
        other_forms=np.array(others, np.int32),
        zipf=_in_steps(frequency),
        pos_share=np.array([round(100 * shares[entry]) for entry in entries], np.uint8),
        marks=_marks(wordnet, senses, counts),
        standard=_standard_spellings(senses, spellings, heard),
        thesaurus_steps=_thesaurus(entries, frequency, sources.moby),
        **_sense_tables(wordnet, senses),  # type: ignore[arg-type]
    )


def _senses(wordnet: WordNet, spellings: Spellings) -> dict[Entry, list[SynsetId]]:
    """WordNet's lower-case lemmas with their senses, and common words that it lacks."""
    senses: dict[Entry, list[SynsetId]] = {}
    for pos, offsets in wordnet.senses.items():
        for key, listed in offsets.items():
            lemma = key.replace("_", " ")
            kept = [
                (pos, offset) for offset in listed if lemma in wordnet.synsets[pos, offset].words
            ]
            if kept and _LEMMA.fullmatch(lemma):
                senses[lemma, pos] = kept
    for word in top_n_list("en", 50_000):
        if word in spellings.every and word not in closed.FUNCTION_WORDS and len(word) > 2:
            known = any((wordnet.lemmatize(word, pos), pos) in senses for pos in PARTS_OF_SPEECH)
            for universal, lemmas in ({} if known else getAllLemmas(word)).items():
                if universal.lower() in PARTS_OF_SPEECH and _LEMMA.fullmatch(lemmas[0]):
                    senses.setdefault((lemmas[0], universal.lower()), [])
    for word in "something anything everything anyone everyone anybody everybody".split():
        senses.setdefault((word, "noun"), [])
    barred = closed.FUNCTION_WORDS - closed.ALSO_CONTENT - {"be"}
    return {entry: synsets for entry, synsets in senses.items() if entry[0] not in barred}


def _frequencies(strings: set[str], counts: Counts) -> dict[str, float]:
    """Zipf frequencies in lower case: `wordfreq`'s for words, and the corpus's for phrases."""
    phrases = sorted(string for string in strings if not string.isalpha())
    uses = np.bincount(counts.find(phrases)[0], minlength=len(phrases))
    scaled = np.log10(np.maximum(uses * 1e9 / len(counts.tokens), 1))
    words = sorted(string for string in strings if string.isalpha())
    # "john" and "china" are common, but not as common nouns.
    discounts = np.log10(np.clip(_lower_case(words, counts) / 70, 0.01, 1)).tolist()
    heard = {word: max(zipf(word) + cut, 0) for word, cut in zip(words, discounts, strict=True)}
    return heard | dict(zip(phrases, scaled.tolist(), strict=True))


def _entry_zipf(slots: list[list[str]], heard: Mapping[str, float]) -> float:
    return math.log10(sum(10 ** heard[form] for form in sorted(set().union(*slots) - {""})))


def _is_used(entry: Entry, slots: list[list[str]], heard: Mapping[str, float]) -> bool:
    """Noun phrases are mostly terms of art, and need more evidence than the rest."""
    floor = 2.0 if entry[1] == "noun" and " " in entry[0] else 1.3
    return _entry_zipf(slots, heard) >= floor


def _in_steps(frequencies: Array) -> Array:
    return np.rint(np.maximum(frequencies, 0) / ZIPF_STEP).astype(np.uint8)


def _pos_shares(wordnet: WordNet, senses: Mapping[Entry, Sequence[SynsetId]]) -> dict[Entry, float]:
    """Each entry's share of its lemma's uses, from SemCor's counts and the number of senses."""
    weights = {
        entry: 0.5 + sum(0.5 + wordnet.counts.get((entry[0], sense), 0) for sense in listed)
        for entry, listed in senses.items()
    }
    totals: defaultdict[str, float] = defaultdict(float)
    for (lemma, _), weight in weights.items():
        totals[lemma] += weight
    return {entry: weight / totals[entry[0]] for entry, weight in weights.items()}


def _lower_case(strings: Sequence[str], counts: Counts) -> Array:
    inner = ~counts.among([BOUNDARY, '"', ":"])[:-1]
    uses = counts.tally(counts.tokens[1:][inner])
    capitals = counts.tally(counts.tokens[1:][inner & counts.capital[1:]])
    numbers = [counts.number(string) for string in strings]
    shares: Array = np.rint(100 - 100 * capitals[numbers] / (uses[numbers] + 2)).astype(np.uint8)
    return shares


def _marks(wordnet: WordNet, senses: Mapping[Entry, Sequence[SynsetId]], counts: Counts) -> Array:
    ends = [*closed.PREPOSITIONS, ".", ",", "that", "and", "is", "was"]
    after_a, after_the = counts.between(["a", "an"], ends), counts.between(["the"], ends)
    bare = counts.between(["of", "with", "for", "without", "much", "more", "in"], ends)
    marks = np.zeros(len(senses), np.uint8)
    for number, ((lemma, pos), listed) in enumerate(senses.items()):
        words = lemma.split()
        word = counts.number(lemma)
        uses = after_a[word] + after_the[word] + bare[word]
        measured = pos == "noun" and uses >= 12
        facts = {
            Mark.OFFENSIVE: register.is_offensive(wordnet, lemma, pos, listed),
            Mark.INFORMAL: register.is_informal(wordnet, lemma, listed),
            Mark.MASS: measured and after_a[word] < 0.015 * uses and bare[word] > 0.1 * uses,
            Mark.COUNT: measured and bare[word] < 0.08 * after_a[word],
            Mark.PHRASE: len(words) > 1,
            Mark.PARTICLE: pos == "verb" and len(words) == 2 and words[1] in closed.PARTICLES,
        }
        marks[number] = sum(mark for mark, true in facts.items() if true)
    return marks


def _standard_spellings(
    senses: Mapping[Entry, Sequence[SynsetId]], spellings: Spellings, heard: Mapping[str, float]
) -> Array:
    """Entries that share a sense and a skeleton are one word. Its commonest US spelling stands."""
    entries = list(senses)
    groups: defaultdict[tuple[str, str], list[int]] = defaultdict(list)
    for number, (lemma, pos) in enumerate(entries):
        groups[skeleton(lemma), pos].append(number)
    standard = np.full(len(entries), -1, np.int32)
    for group in groups.values():
        group.sort(key=lambda n: (entries[n][0] in spellings.british, -heard[entries[n][0]]))
        for place, number in enumerate(group):
            mine = set(senses[entries[number]])
            for usual in group[:place]:
                shared = mine & set(senses[entries[usual]])
                if standard[usual] < 0 and 2 * len(shared) >= len(mine):
                    standard[number] = usual
                    break
    return standard


def _sense_tables(
    wordnet: WordNet, senses: Mapping[Entry, Sequence[SynsetId]]
) -> dict[str, Array | Ragged]:
    entries = {entry: number for number, entry in enumerate(senses)}
    # A harmless word is not reached through its offensive senses.
    kept = {
        (lemma, pos): listed
        if register.is_offensive(wordnet, lemma, pos, listed)
        else [sense for sense in listed if not register.is_offensive_sense(wordnet, lemma, sense)]
        for (lemma, pos), listed in senses.items()
    }
    used = {sense for listed in kept.values() for sense in listed}
    used |= {parent for sense in used for parent in relations.linked(wordnet, sense, "@&")}
    synsets = {sense: number for number, sense in enumerate(sorted(used))}

    def links(symbols: str) -> Ragged:
        found = (relations.linked(wordnet, sense, list(symbols)) for sense in synsets)
        return Ragged.of(
            [synsets[other] for other in linked if other in synsets] for linked in found
        )

    opposed = relations.opposites(wordnet, senses)
    tagged = [
        wordnet.counts.get((lemma, s), 0) for (lemma, _), listed in kept.items() for s in listed
    ]
    return {
        "senses": Ragged.of([synsets[sense] for sense in listed] for listed in kept.values()),
        "sense_counts": np.array(tagged, np.uint16),
        "antonyms": Ragged.of(sorted(entries[other] for other in opposed[e]) for e in entries),
        "topics": np.array([wordnet.synsets[sense].topic for sense in synsets], np.uint8),
        "broader": links("@"),
        "similar": links("&^$"),
        "glosses": Ragged.of(relations.defining_entries(wordnet, s, entries) for s in synsets),
    }


def _thesaurus(entries: Sequence[Entry], frequency: Array, moby: Path) -> Ragged:
    """Moby names no parts of speech, so each entry gets the related words that share its own."""
    related = relations.read_moby(moby)
    common = {entry: n for n, entry in enumerate(entries) if frequency[n] >= _THESAURUS_ZIPF}
    rows = (
        sorted({common[word, pos] for word in related.get(lemma, ()) if (word, pos) in common})
        for lemma, pos in entries
    )
    return Ragged.of(rows).as_steps()
