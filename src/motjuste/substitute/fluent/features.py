"""The ranker's evidence that needs no pass of the encoder for the candidate.

Each feature is named "kind: detail". Explanations add up the features of one kind.
"""

from collections.abc import Iterator

import numpy as np
from rapidfuzz.distance import Levenshtein

from motjuste.languages.lexicon import ZIPF_STEP, Mark
from motjuste.languages.tags import PARTS_OF_SPEECH
from motjuste.maths.arrays import Array
from motjuste.substitute.fluent.memory import Memory
from motjuste.substitute.fluent.pool import Candidates
from motjuste.substitute.fluent.relatives import CLOSE, RELATIONS, sense_priors
from motjuste.substitute.fluent.situation import MISSING, Situation

Features = dict[str, Array]
_Columns = Iterator[tuple[str, Array | float]]


def pool_features(situation: Situation, candidates: Candidates, memory: Memory) -> Features:
    """One value of each feature for each candidate."""
    known = candidates.entries >= 0
    entries = np.where(known, candidates.entries, 0)
    features: Features = {}
    for source in (_wordnet, _thesaurus, _frequency):
        features |= {name: column * known for name, column in source(situation, entries)}
    features |= {name: column * known for name, column in _memory(situation, entries, memory)}
    for name, column in (*_index(situation, candidates), *_spelling(situation, candidates)):
        features[name] = np.asarray(column)
    for name, value in _target(situation, memory):
        features[name] = np.full(len(entries), value)
    return features


def as_matrix(features: Features) -> Array:
    """(candidates, features)"""
    return np.array(list(features.values()), np.float32).T


def _spread(situation: Situation, entries: Array, weights: Array | float) -> Array:
    """A weight for every entry of the lexicon: 0 but for `entries`."""
    dense = np.zeros(len(situation.scores), np.float32)
    dense[entries] = weights
    return dense


def _index(situation: Situation, candidates: Candidates) -> _Columns:
    vocabulary, entries = situation.vocabulary, candidates.entries
    assert vocabulary.index is not None
    table, scores = vocabulary.index.table, situation.word_scores
    spelled = np.array([vocabulary.index.rows.get(w, -1) for w in candidates.spellings], int)
    rows = np.where(entries >= 0, situation.best_rows(entries), spelled)
    in_form = np.where(entries >= 0, vocabulary.rows[entries, situation.tag.slot], spelled)
    leaders, weights = situation.leaders
    level = float(situation.scores[leaders] @ weights)
    queries = [situation.contextual, situation.sense, vocabulary.centre]
    products = table.products_of(rows, np.array(queries, np.float32))
    place = np.searchsorted(-situation.scores[situation.nearest], -scores[rows])
    indexed = rows >= 0
    yield "index: has it", indexed
    yield "index: has its form", in_form >= 0
    yield "index: score", scores[rows] * indexed
    yield "index: lead", (scores[rows] - level) * indexed
    yield "index: lead of its form", (scores[in_form] - level) * (in_form >= 0)
    yield "index: place", np.log1p(place) * indexed
    for column, name in enumerate(("use", "sense", "average word")):
        yield f"index: best cosine to the {name}", products[:, :, column].max(axis=1) * indexed
        yield f"index: mean cosine to the {name}", products[:, :, column].mean(axis=1) * indexed


def _wordnet(situation: Situation, entries: Array) -> _Columns:
    lexicon, relatives = situation.lexicon, situation.relatives
    unique, back = np.unique(entries, return_inverse=True)
    position = np.full(len(lexicon.lemmas), -1, np.int32)
    position[unique] = np.arange(len(unique))
    for relation in RELATIONS:
        senses, related = relatives.links[relation]
        linked = np.zeros((len(unique) + 1, len(relatives.synsets)), np.float32)
        linked[position[related], senses] = 1
        linked = linked[back]
        yield f"wordnet: {relation}", np.log1p(linked.sum(axis=1))
        if relation != "defined by":
            yield f"wordnet: {relation} by prior", np.sqrt(linked @ relatives.priors)

    owners, synsets, priors = sense_priors(lexicon, entries)

    def share(per_synset: Array) -> Array:
        """The mean of a value over each candidate's own senses."""
        return np.sqrt(np.bincount(owners, priors * per_synset, len(entries)))

    for name, kinds in (("same", ["synonym"]), ("close", ["broader", "narrower", "similar"])):
        related = np.concatenate([relatives.related[kind][1] for kind in kinds])
        yield f"wordnet: its share of {name} senses", share(np.isin(synsets, related))
    yield (
        "wordnet: its share defined by the target",
        share(np.isin(synsets, relatives.related["defined by"][1])),
    )
    topics = np.bincount(lexicon.topics[relatives.synsets], relatives.weights, 64)
    yield "wordnet: same topic", share(topics[lexicon.topics[synsets]])

    holders, synonyms = lexicon.members.expand(synsets)
    close = _spread(situation, relatives.entries(*CLOSE), 1)
    yield "wordnet: shares synonyms", share(np.bincount(holders, close[synonyms], len(synsets)))
    holders, opposed = lexicon.antonyms.expand(entries)
    near = np.maximum(close, _spread(situation, situation.leaders[0], 1))
    yield "wordnet: opposes a relative", np.bincount(holders, near[opposed], len(entries)) > 0


def _thesaurus(situation: Situation, entries: Array) -> _Columns:
    thesaurus, own = situation.lexicon.thesaurus, situation.own
    listed = _spread(situation, thesaurus.union(own), 1)
    owners, neighbours = thesaurus.expand(entries)
    sizes = thesaurus.sizes(entries)

    def total(weights: Array) -> Array:
        return np.bincount(owners, weights[neighbours], len(entries))

    shared = total(listed)
    yield "thesaurus: listed", listed[entries]
    yield "thesaurus: lists the target", total(_spread(situation, own, 1)) > 0
    yield "thesaurus: size", np.log1p(sizes)
    yield "thesaurus: share of its list", shared / (sizes + 5)
    yield "thesaurus: share of the target's list", shared / (listed.sum() + 5)
    senses, synonyms = situation.relatives.links["synonym"]
    weights = np.bincount(synonyms, situation.relatives.weights[senses], len(listed))
    yield "thesaurus: lists the synonyms", total(weights) / max(weights.sum(), 1e-9)


def _frequency(situation: Situation, entries: Array) -> _Columns:
    lexicon = situation.lexicon
    forms = lexicon.forms[entries, situation.tag.slot]
    yield "frequency: lemma", lexicon.zipf[entries] * ZIPF_STEP
    yield "frequency: form", lexicon.string_zipf[forms] * ZIPF_STEP * (forms >= 0)
    yield "frequency: part of speech", lexicon.pos_share[entries] / 100
    yield "frequency: lower case", lexicon.lower_case[lexicon.lemmas[entries]] / 100
    yield "frequency: senses", np.log1p(lexicon.senses.sizes(entries))
    owners, places = lexicon.senses.places(entries)
    tagged = np.bincount(owners, lexicon.sense_counts[places], len(entries))
    yield "frequency: in SemCor", np.log1p(tagged)
    yield "frequency: informal", lexicon.has(entries, Mark.INFORMAL)
    for mark in (Mark.MASS, Mark.COUNT):
        differs = lexicon.has(entries, mark) * 1.0 - lexicon.has(situation.own[:1], mark).sum()
        yield f"form: more {str(mark.name).lower()} than the target", differs


def _memory(situation: Situation, entries: Array, memory: Memory) -> _Columns:
    own = situation.own[:1]
    support = memory.forward(int(own[0]), entries) if len(own) else np.zeros((len(entries), 2))
    for column, source in enumerate(("SWORDS", "CoInCo")):
        yield f"accepted before: for this lemma in {source}", np.sqrt(support[:, column])
        yield (
            f"accepted before: for any in {source}",
            np.log1p(3.0 * memory.accepted[entries, column]),
        )
    yield (
        "accepted before: the other way",
        np.sqrt(memory.backward(entries, _spread(situation, own, 1))),
    )
    yield "accepted before: as a target", np.log1p(memory.targets[entries].sum(axis=1))


def _spelling(situation: Situation, candidates: Candidates) -> _Columns:
    own, words = situation.own, candidates.spellings
    lemma = situation.lexicon.lemma(own[0]) if len(own) else situation.word
    distances = [Levenshtein.normalized_distance(lemma, word) for word in words]
    yield "spelling: alike", np.maximum(0.7 - np.array(distances), 0)
    yield "spelling: same start", np.array([len(w) > 3 and w[:4] == lemma[:4] for w in words])
    yield "spelling: holds the target", np.array([lemma in word for word in words])
    yield "spelling: within the target", np.array([word in lemma for word in words])
    yield "spelling: length", np.log([len(word) + 1 for word in words])
    yield "form: words", np.minimum([word.count(" ") for word in words], 3)
    yield "form: hyphen", np.array(["-" in word for word in words])
    yield "form: in the lexicon", candidates.exact
    yield "form: has a stand-in", candidates.entries >= 0


def _target(situation: Situation, memory: Memory) -> _Columns:
    lexicon, own = situation.lexicon, situation.own[:1]
    leaders, weights = situation.leaders
    for pos in PARTS_OF_SPEECH:
        yield f"target: {pos}", situation.tag.pos == pos
    yield "target: inflected", situation.tag.slot > 0
    yield "target: frequency", lexicon.zipf[own].sum() * ZIPF_STEP
    yield "target: senses", np.log1p(len(situation.relatives.synsets))
    yield "target: likeliest sense", situation.relatives.weights.max(initial=0)
    yield "target: thesaurus size", np.log1p(lexicon.thesaurus.sizes(own).sum())
    yield "target: leaders' score", max(float(situation.scores[leaders] @ weights), MISSING)
    yield "target: typical use", min(float(situation.contextual @ situation.sense), 0.95)
    for column, source in enumerate(("SWORDS", "CoInCo")):
        yield f"target: seen in {source}", np.log1p(float(memory.targets[own, column].sum()))
