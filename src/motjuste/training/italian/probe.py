"""Fitting the probe for part of speech and form on Italian treebanks."""

import re
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from sklearn.linear_model import LogisticRegression

from motjuste.datasets.treebank import TreebankWord, read_treebank
from motjuste.encoders.loading import encoder_identity
from motjuste.encoders.protocol import Encoder
from motjuste.encoders.reading import word_vectors
from motjuste.languages.italian.cells import Cell
from motjuste.languages.italian.closed import FUNCTION_WORDS
from motjuste.maths.arrays import Array
from motjuste.senses.vectors import ShardCache
from motjuste.substitute.fluent.probe import Probe
from motjuste.substitute.paper import contextual_embedding

_POS = {"NOUN": "noun", "VERB": "verb", "AUX": "verb", "ADJ": "adj", "ADV": "adv", "PROPN": "name"}
_FORMS = {"Inf": "infinitive", "Ger": "gerund", "Part": "participle", "Cnd": "conditional"}
_FORMS |= {"Ind Pres": "present", "Ind Imp": "imperfect", "Ind Past": "past", "Ind Fut": "future"}
_FORMS |= {"Sub Pres": "subjunctive", "Sub Imp": "past subjunctive", "Imp Pres": "imperative"}
_SCALE, _STRENGTH = 20.0, 0.05  # unit vectors have tiny coordinates


def labelled_cell(token: TreebankWord) -> Cell:
    """A treebank's labels. What it leaves unsaid is empty."""
    given, pos = token.features, _POS.get(token.pos, "")
    mood = given.get("Mood", "")
    keys = (given.get("VerbForm"), mood, f"{mood} {given.get('Tense')}")
    form = next((_FORMS[key] for key in keys if key in _FORMS), "") if pos == "verb" else ""
    # PUD gives an imperfect the tense Past, and a participle that tense and no mood.
    if form == "past" and re.search(r"v(a|o|ano|amo)$", token.target.word):
        form = "imperfect"
    elif pos == "verb" and not form and given.get("Tense") == "Past":
        form = "participle"
    gender, number = (given.get(name, "")[:1].lower() for name in ("Gender", "Number"))
    return Cell(pos, form, gender, number, given.get("Person", ""))


def content_tokens(treebanks: Sequence[Path]) -> list[TreebankWord]:
    """The words that the probe is asked about."""
    tokens = (token for path in treebanks for token in read_treebank(path))
    return [t for t in tokens if t.pos in _POS and t.target.word.lower() not in FUNCTION_WORDS]


def directions_of(
    encoder: Encoder, layers: Sequence[int], tokens: Sequence[TreebankWord], cache: ShardCache
) -> Array:
    """The direction of each token's f(x, c): (tokens, width)."""
    shards = cache.shards(
        f"layers {list(layers)}",
        [token.target for token in tokens],
        lambda run: contextual_embedding(word_vectors(encoder, run, layers), encoder.info.parts),
    )
    return np.concatenate(shards)


def fit_probe(
    encoder: Encoder, layers: Sequence[int], tokens: Sequence[TreebankWord], directions: Array
) -> Probe:
    """A softmax regression for each of a cell's fields, on the tokens that have it."""
    cells, mean = [labelled_cell(token) for token in tokens], directions.mean(axis=0)
    features, weights, biases = list[str](), [], []
    for name, column in zip(Cell._fields, np.array(cells).T, strict=True):
        rows = np.flatnonzero(column != "")
        fitted = LogisticRegression(C=_STRENGTH, max_iter=300)
        fitted.fit((directions[rows] - mean) * _SCALE, column[rows])
        matrix, bias = fitted.coef_ * _SCALE, fitted.intercept_
        if len(matrix) == 1:  # two classes come as one row
            matrix, bias = np.concatenate([-matrix, matrix]) / 2, np.concatenate([-bias, bias]) / 2
        features += [f"{name}={value}" for value in fitted.classes_]
        weights.append(matrix)
        biases.append(bias - matrix @ mean)
    return Probe(
        [encoder_identity(encoder.info.fingerprint, layers)],
        features,
        np.concatenate(weights).T.astype(np.float32),
        np.concatenate(biases).astype(np.float32),
    )
