"""The probes of Wang and Zhang (2022), section 3.3: are two vectors in the same sense?"""

import warnings
from collections.abc import Callable, Sequence

import numpy as np
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LogisticRegression
from sklearn.neural_network import MLPClassifier

from motjuste.evaluation.report import Cell, Section
from motjuste.evaluation.studies.observing import Observed, Tagged
from motjuste.jobs.progress import Progress
from motjuste.maths.arrays import Array
from motjuste.senses.variance import members, numbered

TRAINING_PAIRS, HELD_OUT_PAIRS = 20_000, 2_000
NEGATIVES = ("random pairs", "other senses of the word")
_HELD_OUT_SENTENCES = 0.25
_DRAWS = 20  # for each pair wanted
_HIDDEN_UNITS, _EPOCHS = 256, 12


def probe_pairs(tagged: Tagged, negatives: str) -> tuple[Array, Array]:
    """Training and held-out rows of (use, use, same sense), from different sentences."""
    rng = np.random.default_rng(tagged.seed)
    sentences = numbered(use.target.text for use in tagged.uses)
    held = (rng.random(sentences.max() + 1) < _HELD_OUT_SENTENCES)[sentences]
    return (
        _balanced(tagged, np.flatnonzero(~held), TRAINING_PAIRS, negatives, rng),
        _balanced(tagged, np.flatnonzero(held), HELD_OUT_PAIRS, negatives, rng),
    )


def _balanced(
    tagged: Tagged, rows: Array, count: int, negatives: str, rng: np.random.Generator
) -> Array:
    """Up to `count` distinct pairs among `rows`, half of them in the same sense."""
    if not len(rows):
        return np.zeros((0, 3), np.int64)
    senses = tagged.senses[rows]
    if negatives == NEGATIVES[0]:
        same = _drawn(numbered(senses), count, rng, lambda a, b: a != b)
        other = _drawn(np.zeros_like(senses), count, rng, lambda a, b: senses[a] != senses[b])
    else:
        lemmas = numbered((tagged.uses[row].lemma, tagged.uses[row].pos) for row in rows)
        other = _drawn(lemmas, count, rng, lambda a, b: senses[a] != senses[b])
        # Of the same lemmas, so that knowing the word gives little away.
        ambiguous = np.isin(lemmas, lemmas[other[:, 0]])
        groups = numbered(tagged.lemma_senses[rows])
        same = _drawn(groups, count, rng, lambda a, b: (a != b) & ambiguous[a])
    half = min(count // 2, len(same), len(other))
    pairs = rows[np.concatenate([same[:half], other[:half]])]
    return np.column_stack([pairs, np.arange(2 * half) < half])


def _drawn(
    groups: Array, count: int, rng: np.random.Generator, wanted: Callable[[Array, Array], Array]
) -> Array:
    """Distinct pairs of a random word and another of its group, in the order drawn."""
    sizes, order = np.bincount(groups), np.concatenate(members(groups))
    first = rng.integers(len(groups), size=_DRAWS * count)
    second = order[(np.cumsum(sizes) - sizes)[groups[first]] + rng.integers(sizes[groups[first]])]
    pairs = np.column_stack([first, second])[wanted(first, second)]
    return pairs[np.sort(np.unique(np.sort(pairs, axis=1), axis=0, return_index=True)[1])]


def probe_accuracies(vectors: Array, training: Array, held_out: Array, seed: int) -> list[Cell]:
    """Eq. 6: a linear layer and an MLP on the two vectors side by side, in per cent."""
    if not len(training) or not len(held_out):
        return [None, None]
    known = vectors[np.unique(training[:, :2])]
    scaled = (vectors - known.mean(axis=0)) / np.maximum(known.std(axis=0), 1e-6)
    inputs, tests = (scaled[pairs[:, :2]].reshape(len(pairs), -1) for pairs in (training, held_out))
    classifiers = (
        LogisticRegression(C=0.01, max_iter=100),
        MLPClassifier((_HIDDEN_UNITS,), max_iter=_EPOCHS, random_state=seed),
    )
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        fitted = [classifier.fit(inputs, training[:, 2]) for classifier in classifiers]
    return [100 * float(classifier.score(tests, held_out[:, 2])) for classifier in fitted]


def probes(tagged: Tagged, models: Sequence[Observed], progress: Progress) -> Section:
    """Table 4, with both kinds of negative."""
    pairs = {negatives: probe_pairs(tagged, negatives) for negatives in NEGATIVES}
    rows: list[list[Cell]] = []
    for model in models:
        for negatives, (training, held_out) in pairs.items():
            progress("Probes", len(rows), len(pairs) * len(models))
            scores = probe_accuracies(model.layer(), training, held_out, tagged.seed)
            rows.append([model.name, negatives, *scores, len(training), len(held_out)])
    progress("Probes", len(rows), len(rows))
    return Section(
        "probes",
        "Probes for sense equivalence (Table 4)",
        "Held-out accuracy on the last layer's two vectors, standardised and concatenated. Half of "
        "the pairs are in the same sense, and no sentence is in both sets. Against random pairs, "
        "spotting the same word is nearly enough; against other senses of the word, both halves "
        f"pair a lemma with itself. The MLP has {_HIDDEN_UNITS} hidden units and {_EPOCHS} epochs.",
        ["model", "negatives", "linear", "MLP", "training pairs", "held-out pairs"],
        rows,
    )
