"""All that is known of a target before any candidate is tried in its sentence."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import repeat

import numpy as np

from motjuste.encoders.reading import Reading
from motjuste.index.format import Index
from motjuste.languages.language import Expression, Grammar, Slot
from motjuste.languages.lexicon import Lexicon
from motjuste.languages.tags import PARTS_OF_SPEECH, Tag
from motjuste.maths.arrays import Array, top, unit
from motjuste.substitute.fluent.relatives import Relatives
from motjuste.substitute.fluent.tagging import (
    Probe,
    candidate_votes,
    choose_tag,
    commonest_reading,
    neighbour_votes,
)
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
# A use this far from all of a word's clusters may be jargon or slang, whose synonyms are unknown.
_USUAL_COSINE, _UNUSUAL_COST = 0.78, 4.0


class Vocabulary:
    """An index and a language, joined. `index` is None beside an encoder that has none."""

    def __init__(self, index: Index | None, grammar: Grammar, parts: int) -> None:
        lexicon = grammar.lexicon
        self.index, self.grammar, self.lexicon, self.parts = index, grammar, lexicon, parts
        rows = index.rows if index else {}
        by_string = np.array([*map(rows.get, lexicon.strings, repeat(-1)), -1], np.int32)
        self.rows = by_string[lexicon.forms]  # (entries, SLOTS), -1 outside the index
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
    own: Array  # the entries that it is a form of, the likeliest first
    slot: Slot
    contextual: Array  # (width,) the direction of f(x, c)
    sense: Array  # (width,) its nearest cluster, or `contextual` outside the index
    word_scores: Array  # (words + 1,) Eq. 2, then `MISSING` for row -1
    alone: bool  # whether it came with no sentence

    @property
    def lexicon(self) -> Lexicon:
        """The language's words."""
        return self.vocabulary.lexicon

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

    def doubts(self, entries: Array) -> dict[str, Array]:
        """By reason, how much to take from each entry's log-odds."""
        typical = 1 if self.alone else float(self.contextual @ self.sense)
        unusual = _UNUSUAL_COST * max(_USUAL_COSINE - typical, 0)
        return self.slot.doubts(entries) | {"unusual use": np.full(len(entries), unusual)}

    def best_rows(self, entries: Array) -> Array:
        """The index row of each entry's best form, or -1."""
        rows = self.vocabulary.rows[entries]
        best: Array = rows[np.arange(len(entries)), self.word_scores[rows].argmax(axis=1)]
        return best


def situate(
    vocabulary: Vocabulary,
    probe: Probe | None,
    target: Target,
    reading: Reading,
    pos: str | None,
    candidates: Sequence[str] = (),
    expression: Expression | None = None,
) -> Situation:
    """Retrieve for a target as the paper does, and find its part of speech and form.

    A user's `candidates` are evidence of the part of speech that they mean.
    """
    index, lexicon = vocabulary.index, vocabulary.lexicon
    word = expression.phrase if expression else lookup_form(target.word)
    contextual = sense = contextual_embedding(reading.vectors, vocabulary.parts)
    scores, evidence = np.zeros(0, np.float32), np.zeros(len(Tag))
    alone = not any(map(str.isalnum, reading.window.replaced("").text))
    if index is not None:
        if word in index.rows:
            sense = nearest_sense(index.table.vectors(index.rows[word]), contextual)
        weight = PaperSettings.context_weight
        scores = retrieval_scores(index, weight * contextual + (1 - weight) * sense)
    if alone and lexicon.readings(word):
        evidence = commonest_reading(lexicon, word)
    elif probe is not None:
        evidence = probe(contextual)
    elif index is not None:
        voters = best_rows(index.words, scores, word, _VOTERS, PaperSettings.min_distance)
        evidence = neighbour_votes(lexicon, [index.words[row] for row in voters])
    evidence = evidence + candidate_votes(lexicon, [lookup_form(own) for own in candidates])
    possible = vocabulary.grammar.possible_tags(target.replaced(word) if expression else target)
    tag = choose_tag(lexicon, word, possible, evidence, pos)
    own = _own_entries(lexicon, word, tag)
    inside = expression.inside if expression else ""
    slot = vocabulary.grammar.slot(target, tag, int(own[0]) if len(own) else None, inside)
    padded = np.append(scores, np.float32(MISSING))
    return Situation(vocabulary, reading, word, tag, own, slot, contextual, sense, padded, alone)


def _own_entries(lexicon: Lexicon, word: str, tag: Tag) -> Array:
    readings = lexicon.readings(word)
    found = [entry for entry, own in readings if own == tag]
    found = found or [entry for entry, own in readings if own.pos == tag.pos]
    found.sort(key=lambda entry: lexicon.root(entry) != lexicon.lemma(entry))
    # A variant such as "realise" has its usual spelling's senses, thesaurus and memory.
    usual = [int(lexicon.standard[entry]) for entry in found if lexicon.standard[entry] >= 0]
    return np.array(list(dict.fromkeys([*usual, *found])), np.int64)
