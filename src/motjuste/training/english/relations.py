"""Relations between the lexicon's entries, from WordNet and the Moby Thesaurus."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from motjuste.datasets.wordnet import SynsetId, WordNet
from motjuste.languages.english.closed import FUNCTION_WORDS
from motjuste.text.files import read_lines

Entry = tuple[str, str]  # lemma, part of speech
_NEGATIVE_PREFIXES = ("un", "in", "im", "il", "ir", "dis", "non", "non-", "mis", "anti")
_FILLERS = frozenset({"especially", "usually", "often", "someone", "something", "person", "etc"})


def linked(wordnet: WordNet, sense: SynsetId, symbols: Sequence[str]) -> list[SynsetId]:
    """The synsets of the same part of speech that a synset points to."""
    pointers = wordnet.synsets[sense].pointers
    found = [p.synset for p in pointers if p.symbol in symbols and p.synset[0] == sense[0]]
    return list(dict.fromkeys(found))


def opposites(
    wordnet: WordNet, senses: Mapping[Entry, Sequence[SynsetId]]
) -> dict[Entry, set[Entry]]:
    """Each entry's direct antonyms: WordNet's, and negations by affix that are no synonyms."""
    found: defaultdict[Entry, set[Entry]] = defaultdict(set)
    for (lemma, pos), synsets in senses.items():
        others = [prefix + lemma for prefix in _NEGATIVE_PREFIXES if pos != "noun" or lemma[4:]]
        others += [re.sub(r"ful(?=(ly|ness)?$)", "less", lemma)]
        near = {*synsets, *(s for sense in synsets for s in linked(wordnet, sense, "&@~$"))}
        guessed = [
            other
            for other in others
            if (other, pos) in senses
            and near.isdisjoint(senses[other, pos])
            and (pos in ("adj", "adv") or other.startswith(("un", "non", "dis", "mis")))
        ]
        for other in (*guessed, *_stated_antonyms(wordnet, lemma, synsets)):
            if (other, pos) in senses and other != lemma:
                found[lemma, pos].add((other, pos))
                found[other, pos].add((lemma, pos))
    return found


def _stated_antonyms(wordnet: WordNet, lemma: str, senses: Sequence[SynsetId]) -> Iterator[str]:
    for sense in senses:
        synset = wordnet.synsets[sense]
        for pointer in synset.pointers:
            if pointer.symbol == "!" and synset.words[pointer.source - 1] == lemma:
                yield wordnet.synsets[pointer.synset].words[pointer.goal - 1]


def defining_entries(wordnet: WordNet, sense: SynsetId, entries: Mapping[Entry, int]) -> list[int]:
    """The entries of a synset's own part of speech in its definition, but for negated ones."""
    pos, definition = sense[0], re.sub(r"\(.*?\)", "", wordnet.synsets[sense].definition)
    definition = re.sub(
        r"\b(not|no|without|lacking|never|opposite|free from)\b[^;]*", "", definition
    )
    words = re.findall(r"[a-z]+(?:-[a-z]+)*|[;,]", definition)
    phrases = [" ".join(words[i : i + n]) for n in (1, 2, 3) for i in range(len(words))]
    if pos == "adv":  # "in a quick manner" defines "quickly"
        phrases += [re.sub("y$", "i", word) + "ly" for word in words]
    kept = (phrase for phrase in phrases if phrase not in FUNCTION_WORDS and phrase not in _FILLERS)
    return sorted({entries[phrase, pos] for phrase in kept if (phrase, pos) in entries})


def read_moby(path: Path) -> dict[str, list[str]]:
    """The Moby Thesaurus: a head word and its related words on each line, between commas."""
    rows = (line.strip().split(",") for line in read_lines(path))
    return {head: related for head, *related in rows}


def senses_of(wordnet: WordNet, lemma: str, pos: str) -> list[SynsetId]:
    """A lemma's synsets, commonest first."""
    return [(pos, offset) for offset in wordnet.senses[pos].get(lemma.replace(" ", "_"), [])]
