"""What the English lexicon knows of a lemma as a substitute for a target."""

from collections.abc import Iterator, Sequence

import numpy as np

from motjuste.languages.english.kin import MISSING, Kin
from motjuste.languages.english.lexicon import ZIPF_STEP, Mark
from motjuste.languages.english.relatives import CLOSE, RELATIONS, sense_priors
from motjuste.languages.protocol import Features, Lemma
from motjuste.maths.arrays import Array

_Columns = Iterator[tuple[str, Array | float]]


def lexical_features(kin: Kin, lemmas: Sequence[Lemma]) -> Features:
    """See `Site.evidence`."""
    entries = np.array([lemma.entry for lemma in lemmas], int)
    known, features = entries >= 0, Features()
    for source in (_wordnet, _moby, _frequency):
        features |= {name: column * known for name, column in source(kin, entries * known)}
    rows = kin.rows(entries, [lemma.text for lemma in lemmas])
    for name, column in (*_standing(kin, *rows), *_target(kin)):
        features[name] = np.broadcast_to(column, len(entries))
    return features


def _standing(kin: Kin, best: Array, in_form: Array) -> _Columns:
    """Where a lemma stands among those of its part of speech that the index has."""
    leaders, weights = kin.leaders
    level = float(kin.scores[leaders] @ weights)
    place = np.searchsorted(-kin.scores[kin.nearest], -kin.fits(best))
    yield "index: lead", (kin.fits(best) - level) * (best >= 0)
    yield "index: lead of its form", (kin.fits(in_form) - level) * (in_form >= 0)
    yield "index: place", np.log1p(place) * (best >= 0)
    yield "target: leaders' score", max(level, MISSING)


def _target(kin: Kin) -> _Columns:
    yield "target: inflected", kin.tag.slot > 0
    yield "target: senses", np.log1p(len(kin.relatives.synsets))
    yield "target: likeliest sense", kin.relatives.weights.max(initial=0)
    yield "target: Moby's list", np.log1p(kin.lexicon.thesaurus.sizes(kin.entries[:1]).sum())


def _spread(kin: Kin, entries: Array, weights: Array | float) -> Array:
    """A weight for every entry of the lexicon: 0 but for `entries`."""
    dense = np.zeros(len(kin.scores), np.float32)
    dense[entries] = weights
    return dense


def _wordnet(kin: Kin, entries: Array) -> _Columns:
    lexicon, relatives = kin.lexicon, kin.relatives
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
    close = _spread(kin, relatives.entries(*CLOSE), 1)
    yield "wordnet: shares synonyms", share(np.bincount(holders, close[synonyms], len(synsets)))
    holders, opposed = lexicon.antonyms.expand(entries)
    near = np.maximum(close, _spread(kin, kin.leaders[0], 1))
    yield "wordnet: opposes a relative", np.bincount(holders, near[opposed], len(entries)) > 0


def _moby(kin: Kin, entries: Array) -> _Columns:
    thesaurus, targets = kin.lexicon.thesaurus, kin.entries
    listed = _spread(kin, thesaurus.union(targets), 1)
    owners, neighbours = thesaurus.expand(entries)
    sizes = thesaurus.sizes(entries)

    def total(weights: Array) -> Array:
        return np.bincount(owners, weights[neighbours], len(entries))

    shared = total(listed)
    yield "moby: listed", listed[entries]
    yield "moby: lists the target", total(_spread(kin, targets, 1)) > 0
    yield "moby: size", np.log1p(sizes)
    yield "moby: share of its list", shared / (sizes + 5)
    yield "moby: share of the target's list", shared / (listed.sum() + 5)
    senses, synonyms = kin.relatives.links["synonym"]
    weights = np.bincount(synonyms, kin.relatives.weights[senses], len(listed))
    yield "moby: lists the synonyms", total(weights) / max(weights.sum(), 1e-9)


def _frequency(kin: Kin, entries: Array) -> _Columns:
    lexicon = kin.lexicon
    forms = lexicon.forms[entries, kin.tag.slot]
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
        differs = lexicon.has(entries, mark) * 1.0 - lexicon.has(kin.entries[:1], mark).sum()
        yield f"form: more {str(mark.name).lower()} than the target", differs
