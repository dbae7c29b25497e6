"""Fitting the space of `compare`, and its thresholds, on SemCor.

The map is fitted on four fifths of the lemmas, and the thresholds on the rest.
"""

import random
import zlib
from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from dataclasses import replace

import numpy as np
import torch
from sklearn.metrics import adjusted_rand_score
from torch.nn import functional

from motjuste.datasets.tagged import Use
from motjuste.datasets.wic import Pair
from motjuste.encoders.protocol import Encoder
from motjuste.maths.arrays import Array, cosine
from motjuste.senses.grouping import group_uses
from motjuste.senses.space import SenseSpace, midway, plain_weights, unit_layers
from motjuste.senses.vectors import ShardCache

_SHORT, _LONGER_SENTENCES = 18, 2000
_TRAINING_PAIRS, _HELD_OUT_PAIRS = 100, 15  # of each kind, for one lemma
_RANK, _STEPS, _BATCH, _DECAY = 32, 600, 128, 1e-3
_RIVALS = 30
_FEWEST_USES, _MOST_USES = 12, 60
_OFFSETS = np.arange(-0.2, 0.11, 0.025)
Figures = dict[str, float]


def chosen_uses(uses: Sequence[Use]) -> list[Use]:
    """The single words of every short sentence, as users type, and of a sample of the others."""
    longer = sorted({use.target.text for use in uses if use.length > _SHORT})
    kept = set(random.Random(0).sample(longer, min(_LONGER_SENTENCES, len(longer))))
    return [u for u in uses if (u.length <= _SHORT or u.target.text in kept) and "_" not in u.lemma]


def fit_space(
    encoder: Encoder, tagged: Sequence[Use], cache: ShardCache
) -> tuple[SenseSpace, Figures]:
    """The space, and how it and some plainer choices do on the held-out lemmas."""
    uses, plain = chosen_uses(tagged), plain_weights(encoder.info)
    targets = [use.target for use in uses]
    shards = cache.shards(
        "unit layers", targets, lambda run: unit_layers(encoder, run).astype("<f2")
    )
    units = np.concatenate(shards)
    words = _grouped(uses, lambda use: (use.lemma, use.pos))
    held = [zlib.crc32(uses[rows[0]].lemma.encode()) % 5 == 0 for rows in words]
    training = [rows for rows, out in zip(words, held, strict=True) if not out]
    # Only nouns and verbs have topics, by which to tell a real difference from a fine one.
    testing = [
        rows
        for rows, out in zip(words, held, strict=True)
        if out and uses[rows[0]].pos in ("noun", "verb")
    ]
    space = _fit(units, _one_word_pairs(uses, training, _TRAINING_PAIRS), plain)
    pairs = _one_word_pairs(uses, testing, _HELD_OUT_PAIRS)
    both, centre = (
        units[pairs[:, :2]].astype(np.float32),
        plain @ units[::20].mean(axis=0, dtype="f"),
    )
    one_word, fitted = _judged(space.project(both), pairs[:, 2])
    synonyms = _two_word_pairs(uses, units, plain)
    two_words, across = _judged(plain @ units[synonyms[:, :2]].astype(np.float32), synonyms[:, 2])
    grouping, agreement = _grouping(space, units, uses, testing, one_word)
    figures = {
        "pairs": len(pairs),
        "plain": _judged(plain @ both, pairs[:, 2])[1],
        "centred": _judged(plain @ both - centre, pairs[:, 2])[1],
        "fitted": fitted,
        "two words": across,
    }
    thresholds = np.array([one_word, two_words, grouping])
    fingerprints = [encoder.info.fingerprint]
    return replace(space, fitted_for=fingerprints, thresholds=thresholds), figures | agreement


def retuned(
    space: SenseSpace, encoder: Encoder, pairs: Sequence[Pair]
) -> tuple[SenseSpace, Figures]:
    """The thresholds for one word, moved to suit another language's pairs."""
    units = unit_layers(encoder, [target for pair in pairs for target in (pair.first, pair.second)])
    both, same = units.reshape(len(pairs), 2, *units.shape[1:]), np.array([p.gold for p in pairs])
    threshold, fitted = _judged(space.project(both), same)
    shift = (threshold - space.threshold(same_word=True)) * np.array([1, 0, 1])
    plain = _judged(plain_weights(encoder.info) @ both, same)[1]
    figures = {"own pairs, plain": plain, "own pairs, fitted": fitted}
    return replace(space, thresholds=space.thresholds + shift), figures


def _grouped(uses: Sequence[Use], key: Callable[[Use], Hashable]) -> list[list[int]]:
    groups = defaultdict(list)
    for row, use in enumerate(uses):
        groups[key(use)].append(row)
    return list(groups.values())


def _judged(both: Array, same: Array) -> tuple[float, float]:
    """The threshold for pairs of vectors (pairs, 2, dim), and the percentage that it gets right."""
    cosines = cosine(both[:, 0], both[:, 1])
    threshold = midway(cosines[same == 1], cosines[same == 0])
    return threshold, 100 * float(((cosines >= threshold) == same).mean())


def _one_word_pairs(uses: Sequence[Use], words: Sequence[list[int]], most: int) -> Array:
    """Rows of (use, use, same sense), as many of each kind for a lemma, across documents."""
    rng, found = random.Random(0), []
    for rows in (rows for rows in words if len({uses[row].sense for row in rows}) > 1):
        same, other = set[tuple[int, ...]](), set[tuple[int, ...]]()
        for _ in range(min(len(rows) ** 2, 30 * most)):
            pair = tuple(sorted(rng.sample(rows, 2)))
            a, b = (uses[row] for row in pair)
            if a.document != b.document and a.sense == b.sense:
                same.add((*pair, 1))
            elif a.document != b.document and (a.topic != b.topic or a.pos in ("adj", "adv")):
                other.add((*pair, 0))
        count = min(len(same), len(other), most)
        found += rng.sample(sorted(same), count) + rng.sample(sorted(other), count)
    return np.array(found)


def _two_word_pairs(uses: Sequence[Use], units: Array, plain: Array) -> Array:
    """For each synset, two of its words; and one of them with a near miss from the same topic."""
    rng, found = random.Random(0), []
    topics = _grouped(uses, lambda use: (use.topic, use.pos))
    topic_of = {row: rows for rows in topics for row in rows}
    for rows in _grouped(uses, lambda use: use.sense):
        first = rng.choice(rows)
        anchors = uses[first]
        synonyms = [row for row in rows if uses[row].lemma != anchors.lemma]
        drawn = rng.choices(topic_of[first], k=_RIVALS)
        rivals = [
            r for r in drawn if uses[r].sense != anchors.sense and uses[r].lemma != anchors.lemma
        ]
        if synonyms and rivals:
            vectors = plain @ units[[first, *rivals]].astype(np.float32)
            nearest = rivals[int(cosine(vectors[0], vectors[1:]).argmax())]
            found += [(first, rng.choice(synonyms), 1), (first, nearest, 0)]
    return np.array(found)


def _fit(units: Array, pairs: Array, plain: Array) -> SenseSpace:
    """Logistic loss on the cosine. The map starts as the plain sum, and is held near it."""
    rng, width = np.random.default_rng(0), units.shape[-1]
    centre = units[::20].mean(axis=0, dtype=np.float32)
    starts = [plain / plain.sum(), np.zeros(width), np.zeros((width, _RANK))]
    starts += [0.1 * rng.normal(size=(_RANK, width)), np.array([6.0, -3.0])]
    weights, scales, down, up, line = (
        torch.tensor(start, dtype=torch.float32, requires_grad=True) for start in starts
    )
    rates = [([weights], 0.01), ([scales, down, up], 0.005), ([line], 0.05)]
    optimiser = torch.optim.Adam([{"params": group, "lr": rate} for group, rate in rates])
    schedule = torch.optim.lr_scheduler.LinearLR(optimiser, 1, 0.05, _STEPS)
    for _ in range(_STEPS):
        batch = pairs[rng.integers(len(pairs), size=_BATCH)]
        inputs = torch.from_numpy(units[batch[:, :2]]).float() - torch.from_numpy(centre)
        mixed = (weights[:, None] * inputs).sum(dim=2)
        placed = mixed * (1 + scales) + mixed @ down @ up
        logits = line[0] * functional.cosine_similarity(placed[:, 0], placed[:, 1]) + line[1]
        loss = functional.binary_cross_entropy_with_logits(
            logits, torch.tensor(batch[:, 2]).float()
        )
        change = ((down.T @ down) * (up @ up.T)).sum() + scales.square().sum()
        optimiser.zero_grad()
        torch.autograd.backward(loss + _DECAY * change)
        optimiser.step()
        schedule.step()
    mix, gains, first, second = (tensor.detach().numpy() for tensor in (weights, scales, down, up))
    return SenseSpace([], mix, mix @ centre, 1 + gains, first, second, np.zeros(3))


def _grouping(
    space: SenseSpace, units: Array, uses: Sequence[Use], words: Sequence[list[int]], start: float
) -> tuple[float, Figures]:
    """The threshold whose groups agree best with the topics, by the adjusted Rand index."""
    rng = random.Random(0)
    samples = [rng.sample(r, min(len(r), _MOST_USES)) for r in words if len(r) >= _FEWEST_USES]
    scores = np.zeros((len(samples), len(_OFFSETS) + 1))
    for number, rows in enumerate(samples):
        placed, truth = space.project(units[rows].astype(np.float32)), [uses[r].topic for r in rows]
        for column, threshold in enumerate([-1, *(start + _OFFSETS)]):
            labels = np.zeros(len(rows), int)
            for label, members in enumerate(group_uses(placed, threshold)):
                labels[members] = label
            scores[number, column] = 100 * adjusted_rand_score(truth, labels)
    ambiguous = scores[:, 0] < 100
    # Words with one topic and words with several count alike, or never splitting would win.
    means = (scores[ambiguous].mean(axis=0) + scores[~ambiguous].mean(axis=0)) / 2
    best = int(means[1:].argmax())
    return start + _OFFSETS[best], {
        "ambiguous words": int(ambiguous.sum()),
        "their adjusted Rand index": float(scores[ambiguous, best + 1].mean()),
        "other words": int((~ambiguous).sum()),
        "left whole": float(scores[~ambiguous, best + 1].mean()),
    }
