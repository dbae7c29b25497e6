"""Counting Italian words in their company, and sharing each count out among its readings."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

import numpy as np

from motjuste.languages.italian import closed, determiners
from motjuste.languages.italian.cells import CELL_NUMBERS, CELLS, KINDS
from motjuste.languages.italian.lexicon import Paradigms
from motjuste.languages.italian.neighbours import AFTER, BEFORE, TOKEN, class_after, class_before
from motjuste.maths.arrays import Array
from motjuste.text.sentences import read_sentences

_PRONOUNS_TOO = ("lo", "la", "le", "gli", "uno", "quello", "quella", "quelle")
_ROUNDS = 15


@dataclass(frozen=True)
class Counts:
    """Lower-case words in a corpus. `bare` has those after what may be an object pronoun."""

    company: Counter[tuple[str, str, str]]  # word, class before, class after
    articles: defaultdict[str, Counter[str]]
    bare: defaultdict[str, Counter[str]]


@dataclass(frozen=True)
class Shares:
    """The fields of `ItalianLexicon` that are counted, and each entry's share of each word."""

    before: Array
    after: Array
    cell_shares: Array
    kind_before: Array
    kind_after: Array
    of_words: dict[str, Counter[int]]


def count_corpus(files: Sequence[Path]) -> Counts:
    """One pass over a corpus."""
    counts = Counts(Counter(), defaultdict(Counter), defaultdict(Counter))
    pairs = Counter[tuple[str, str]]()
    for sentence in (sentence for path in files for sentence in read_sentences(path, "it")):
        typed = TOKEN.findall(sentence.replace("’", "'"))
        words = [token.lower() for token in typed]
        pairs.update((a.lower(), b) for a, b in pairwise(typed) if a.lower() in determiners.OPENING)
        for place, (word, following) in enumerate(pairwise([*words, ""])):
            if word not in closed.FUNCTION_WORDS and (typed[place].islower() or not place):
                before = class_before(words[max(place - 3, 0) : place][::-1])
                counts.company[word, before, class_after(following)] += 1
    for (determiner, word), count in pairs.items():
        if len(agreements := determiners.agreements(determiner)) == 1:
            table = counts.bare if determiner in _PRONOUNS_TOO else counts.articles
            table[word][agreements.pop()] += count
    return counts


def share_out(paradigms: Paradigms, counts: Counts) -> Shares:
    """Expectation-maximisation of a model in which the entry, its cell and the company on either
    side are independent, given the kind of form. Words with one reading anchor it."""
    words = sorted({word for word, _, _ in counts.company})
    readings = {word: paradigms.readings(word) for word in words}
    seen = [(key, count) for key, count in counts.company.items() if readings[key[0]]]
    rows = [
        (
            number,
            entry,
            CELL_NUMBERS[cell],
            BEFORE.index("si" if enclitic == "si" else before),
            AFTER.index(after),
        )
        for number, ((word, before, after), _) in enumerate(seen)
        for entry, cell, enclitic in readings[word]
    ]
    event, entry, cell, before, after = np.array(rows).T
    totals, entries = np.array([count for _, count in seen])[event], len(paradigms.stems)
    kind = np.array([known.kind for known in CELLS])[cell]
    same_pos = np.array([[a.pos == b.pos for a in CELLS] for b in CELLS])

    def table(first: Array, rows: int, second: Array, columns: Sequence[str]) -> Array:
        return np.bincount(first * len(columns) + second, uses, rows * len(columns)).reshape(
            rows, -1
        )

    def shares(second: Array, columns: Sequence[str]) -> Array:
        smoothed = table(kind, len(KINDS), second, columns) + 1
        return np.asarray(smoothed / smoothed.sum(axis=1, keepdims=True))

    uses = totals / np.bincount(event)[event] ** 3.0
    for _ in range(_ROUNDS):
        by_cell = np.bincount(cell, uses, len(CELLS)) + 1
        cell_shares = by_cell / (same_pos @ by_cell)
        kind_before, kind_after = shares(before, BEFORE), shares(after, AFTER)
        weights = (np.bincount(entry, uses, entries) + 0.1)[entry] * cell_shares[cell]
        weights *= kind_before[kind, before] * kind_after[kind, after]
        uses = totals * weights / np.bincount(event, weights)[event]
    of_words: dict[str, Counter[int]] = defaultdict(Counter)
    for number, owner, count in zip(event.tolist(), entry.tolist(), uses.tolist(), strict=True):
        of_words[seen[number][0][0]][owner] += count
    by_entry = table(entry, entries, before, BEFORE), table(entry, entries, after, AFTER)
    return Shares(*by_entry, cell_shares, kind_before, kind_after, dict(of_words))
