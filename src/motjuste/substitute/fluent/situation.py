"""All that is known of a target before any candidate is tried in its sentence."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from motjuste.arrays import Array, top, unit
from motjuste.encoders.reading import Reading
from motjuste.index.format import Index
from motjuste.languages.language import Grammar, Slot
from motjuste.languages.lexicon import Lexicon
from motjuste.languages.tags import PARTS_OF_SPEECH, Tag
from motjuste.substitute.fluent.relatives import Relatives
from motjuste.substitute.fluent.tagging import Probe, choose_tag, neighbour_votes
from motjuste.substitute.paper import (
    PaperSettings,
    best_rows,
    contextual_embedding,
    nearest_sense,
    retrieval_scores,
)
from motjuste.text.spans import Target
from motjuste.text.windows import lookup_form

MISSING = -1.0
_LEADERS = 12
_VOTERS = 25


class Vocabulary:
    """An index and a lexicon, joined. `index` is None beside an encoder that has none."""

    def __init__(self, index: Index | None, lexicon: Lexicon) -> None:
        self.index, self.lexicon = index, lexicon
        rows = index.rows if index else {}
        self.string_rows = np.array([*(rows.get(s, -1) for s in lexicon.strings), -1], np.int32)
        self.rows = self.string_rows[lexicon.forms]  # (entries, SLOTS), -1 outside the index
        self.indexed = np.flatnonzero(self.rows.max(axis=1) >= 0)

    @cached_property
    def centre(self) -> Array:
        """The direction of the average word. Words near it are near everything."""
        assert self.index is not None
        sample = np.arange(0, len(self.index.words), max(len(self.index.words) // 200, 1))
        return unit(self.index.table.vectors(sample).mean(axis=(0, 1)))


@dataclass(frozen=True)
class Situation:
    """A target that has been encoded, looked up in the index, and tagged."""

    vocabulary: Vocabulary
    reading: Reading
    word: str  # as the lexicon would spell it
    tag: Tag
    slot: Slot
    contextual: Array  # (width,) the direction of f(x, c)
    sense: Array  # (width,) its nearest cluster, or `contextual` outside the index
    word_scores: Array  # (words + 1,) Eq. 2, then `MISSING` for row -1

    @property
    def lexicon(self) -> Lexicon:
        """The language's words."""
        return self.vocabulary.lexicon

    @cached_property
    def own(self) -> Array:
        """The entries that the target is a form of, the likeliest first."""
        lexicon = self.lexicon
        readings = lexicon.readings(self.word)
        found = [entry for entry, tag in readings if tag == self.tag]
        found = found or [entry for entry, tag in readings if tag.pos == self.tag.pos]
        found.sort(key=lambda entry: lexicon.root(entry) != lexicon.lemma(entry))
        usual = [int(lexicon.standard[entry]) for entry in found if lexicon.standard[entry] >= 0]
        # A variant such as "realise" has its usual spelling's senses, thesaurus and memory.
        return np.array(list(dict.fromkeys([*usual, *found])), np.int64)

    @cached_property
    def scores(self) -> Array:
        """Each entry's Eq. 2 score in its best form; `MISSING` if in another part of speech."""
        vocabulary = self.vocabulary
        part = PARTS_OF_SPEECH.index(self.tag.pos or "noun")
        entries = vocabulary.indexed[self.lexicon.parts[vocabulary.indexed] == part]
        scores = np.full(len(vocabulary.rows), MISSING, np.float32)
        scores[entries] = np.maximum.reduce(list(self.word_scores[vocabulary.rows[entries].T]))
        scores[self.own] = MISSING
        return scores

    @cached_property
    def nearest(self) -> Array:
        """The entries that the index puts first, in order."""
        found = np.flatnonzero(self.scores > MISSING)
        return found[top(self.scores[found], 2000)]

    @cached_property
    def leaders(self) -> tuple[Array, Array]:
        """The first few of `nearest`, and weights that sum to 1: the index's idea of the sense."""
        entries = self.nearest[:_LEADERS]
        weights = 1 / np.sqrt(np.arange(2, len(entries) + 2))
        return entries, weights / max(weights.sum(), 1e-9)

    @cached_property
    def relatives(self) -> Relatives:
        """The target's place in WordNet."""
        return Relatives(self.lexicon, self.own, self.scores)

    def best_rows(self, entries: Array) -> Array:
        """The index row of each entry's best form, or -1."""
        rows = self.vocabulary.rows[entries]
        best: Array = rows[np.arange(len(entries)), self.word_scores[rows].argmax(axis=1)]
        return best


def situate(
    vocabulary: Vocabulary,
    grammar: Grammar,
    probe: Probe | None,
    target: Target,
    reading: Reading,
    parts: int,
    pos: str | None,
) -> Situation:
    """Retrieve for a target as the paper does, and find its part of speech and form."""
    index, lexicon = vocabulary.index, vocabulary.lexicon
    word = lookup_form(target.word)
    contextual = sense = contextual_embedding(reading.vectors, parts)
    scores, evidence = np.zeros(0, np.float32), np.zeros(len(Tag))
    if index is not None:
        if word in index.rows:
            sense = nearest_sense(index.table.vectors(index.rows[word]), contextual)
        weight = PaperSettings.context_weight
        scores = retrieval_scores(index, weight * contextual + (1 - weight) * sense)
    if probe is not None:
        evidence = probe(contextual)
    elif index is not None:
        voters = best_rows(index.words, scores, word, _VOTERS, PaperSettings.min_distance)
        evidence = neighbour_votes(lexicon, [index.words[row] for row in voters])
    tag = choose_tag(lexicon, word, grammar.possible_tags(target), evidence, pos)
    slot, padded = grammar.slot(target, tag), np.append(scores, np.float32(MISSING))
    return Situation(vocabulary, reading, word, tag, slot, contextual, sense, padded)
