"""Counting what follows each word."""

import numpy as np

from motjuste.datasets.wordnet import WordNet
from motjuste.languages.english import closed
from motjuste.languages.english.complements import (
    FOLLOWERS,
    LOOK_AHEAD,
    Follower,
    Kind,
    followers_of,
)
from motjuste.languages.english.lexicon import Lexicon, Mark
from motjuste.languages.english.tags import Tag
from motjuste.languages.protocol import PARTS_OF_SPEECH
from motjuste.maths.arrays import Array
from motjuste.training.english.counts import Counts
from motjuste.training.english.relations import senses_of

# WordNet's verb frames, by number, as ours. Each counts as a few uses.
_WORDNET_FRAMES = {
    Follower.NOTHING: (1, 2),
    Follower.OBJECT: (8, 11, 15, 16, 19, 21, 31),
    Follower.PERSON: (9, 10, 17, 18, 20, 30),
    Follower.TWO_OBJECTS: (14,),
    Follower.OBJECT_TO_VERB: (24,),
    Follower.OBJECT_VERB: (25,),
    Follower.TO_VERB: (28,),
    Follower.GERUND: (33,),
    Follower.CLAUSE: (26, 34),
    Follower.QUESTION: (29,),
}
_FRAME_USES = 2


def corpus_frames(lexicon: Lexicon, counts: Counts, kinds: Array) -> Array:
    """Count frames after each use whose part of speech is clear from the word before it."""
    readings = _reading_table(lexicon, list(counts.numbers))
    verb_lead = counts.among(
        {"to", "not", "who", "which", "it", "you", *closed.SUBJECTS, *closed.MODALS}
    )
    noun_lead = counts.among(closed.DETERMINERS - {"this", "that"} | closed.PREPOSITIONS - {"to"})
    be, have = counts.among(closed.BE), counts.among(closed.HAVE)
    tokens, totals = counts.tokens, np.zeros((len(lexicon.lemmas), 2, FOLLOWERS))

    def add(entries: Array, ends: Array, passive: Array | bool = False) -> None:
        ahead = np.minimum(ends[:, None] + np.arange(1, LOOK_AHEAD + 1), len(tokens) - 1)
        cells = (2 * entries + passive) * FOLLOWERS + followers_of(kinds[tokens[ahead]])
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


def wordnet_frames(lexicon: Lexicon, wordnet: WordNet) -> Array:
    """A few uses in each frame that WordNet gives a verb's first senses."""
    totals = np.zeros((len(lexicon.lemmas), 2, FOLLOWERS))
    for entry in np.flatnonzero(lexicon.parts == PARTS_OF_SPEECH.index("verb")).tolist():
        lemma = lexicon.lemma(entry)
        synsets = [wordnet.synsets[sense] for sense in senses_of(wordnet, lemma, "verb")[:3]]
        stated = {
            n for s in synsets for n, word in s.frames if not word or s.words[word - 1] == lemma
        }
        for frame, numbers in _WORDNET_FRAMES.items():
            totals[entry, 0, frame] = _FRAME_USES * (not stated.isdisjoint(numbers))
    return totals
