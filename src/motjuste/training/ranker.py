"""Fitting the English ranker, and measuring it on targets that it was not fitted on."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from motjuste.arrays import Array
from motjuste.datasets.semeval import read_semeval
from motjuste.datasets.swords import read_swords
from motjuste.encoders.protocol import Encoder
from motjuste.index.format import Index
from motjuste.languages.language import Grammar
from motjuste.progress import Progress
from motjuste.storage import atomic, digest
from motjuste.substitute.fluent import pool
from motjuste.substitute.fluent.context import REFERENCES, context_features
from motjuste.substitute.fluent.features import as_matrix, pool_features
from motjuste.substitute.fluent.method import SHORTLIST, encoder_identity
from motjuste.substitute.fluent.ranker import SUGGEST, Ranker
from motjuste.substitute.fluent.situation import Situation, Vocabulary, situate
from motjuste.substitute.fluent.tagging import Probe
from motjuste.substitute.method import Request
from motjuste.text.windows import sentence_around
from motjuste.training.examples import FOLDS, SOURCES, Example, KeptReading, build_memory
from motjuste.training.measuring import Listing, measure
from motjuste.training.networks import Recipe, Table, cross_fit
from motjuste.training.probe import fit_probe, probe_examples

SCREEN = Recipe(units=32, steps=600)
JUDGE = Recipe(members=4)


def read_examples(benchmarks: Path) -> list[Example]:
    """SWORDS dev and CoInCo to fit on, and SemEval's trial set to steer by."""
    sets = {
        "swords": read_swords(benchmarks / "swords", "dev"),
        "coinco": read_semeval(benchmarks / "coinco"),
        "trial": read_semeval(benchmarks / "semeval07", "trial"),
    }
    return [Example(source, item) for source, items in sets.items() for item in items]


class Trainer:
    """The steps of fitting. What the encoder computes is kept under `work`."""

    def __init__(
        self, encoder: Encoder, index: Index, grammar: Grammar, work: Path, progress: Progress
    ) -> None:
        self._encoder, self._index, self._grammar = encoder, index, grammar
        self._work, self._progress = work, progress
        self._vocabulary = Vocabulary(index, grammar.lexicon)
        self._identity = encoder_identity(encoder.info.fingerprint, index.layers)

    def fit(self, benchmarks: Path) -> tuple[Ranker, dict[str, Any]]:
        """The ranker, and its out-of-fold figures."""
        probe, examples = self.probe(benchmarks / "semcor3.0"), read_examples(benchmarks)
        pools = list(self.pools(examples, probe))
        screen, logits = cross_fit([listing.table for listing in pools], SCREEN)
        shortlists = list(self.shortlists(pools, logits, probe))
        judge, logits = cross_fit([listing.table for listing in shortlists], JUDGE)
        memory = build_memory(self._grammar.lexicon, [e for e in examples if e.source in SOURCES])
        ranker = Ranker(probe, memory, screen, judge, [self._index.identity, self._identity])
        return ranker, measure(examples, shortlists, logits)

    def probe(self, semcor: Path) -> Probe:
        """The probe for part of speech and form."""
        path = self._work / f"probe-{digest(self._identity)}.npz"
        if not path.exists():
            layers = self._index.layers
            found = probe_examples(self._encoder, layers, self._grammar, semcor, self._progress)
            with atomic(path) as stream:
                np.savez(stream, directions=found["directions"], allowed=found["allowed"])
        with np.load(path) as stored:
            return fit_probe(stored["directions"], stored["allowed"])

    def pools(self, examples: Sequence[Example], probe: Probe) -> Iterator[Listing]:
        """Each target's pool, and after a SWORDS target's, its judged candidates.

        A target's features come from a memory without its fold, as a user's target's will.
        """
        lexicon = self._grammar.lexicon
        fitting = [example for example in examples if example.source in SOURCES]
        memories = [
            build_memory(lexicon, [e for e in fitting if e.fold != k]) for k in range(FOLDS)
        ]
        for done, example in enumerate(examples):
            self._progress("Gathering pools", done, len(examples))
            situation, memory = self._situate(example, probe), memories[example.fold]
            if situation.tag.pos is None:
                continue
            entries = pool.gather(situation, memory, Request())
            found = [pool.of_entries(situation, entries)] if len(entries) else []
            if found and example.source == "swords":
                found.append(pool.of_words(situation, example.item.candidates))
            for pooled, candidates in zip((True, False), found, strict=False):
                matrix = as_matrix(pool_features(situation, candidates, memory))
                shares = example.labels(candidates.spellings)
                table = Table(example.source, example.fold, matrix, shares, pooled)
                # A copy drops the dense arrays that the situation has cached.
                yield Listing(example, replace(situation), table, candidates.entries, [])

    def shortlists(
        self, pools: Sequence[Listing], logits: Sequence[Array], probe: Probe
    ) -> Iterator[Listing]:
        """The pools cut to the screen's best, with the features from the sentence added."""
        references = np.zeros(0)
        for done, (listing, values) in enumerate(zip(pools, logits, strict=True)):
            self._progress("Trying candidates in their sentences", done, len(pools))
            situation, table = listing.situation, listing.table
            if table.pooled:
                order = listing.entries[np.argsort(-values[:, SUGGEST], kind="stable")]
                chosen = pool.distinct(situation, order.tolist(), SHORTLIST)
                rows, fitted = np.searchsorted(listing.entries, list(chosen)), list(chosen.values())
            else:
                rows = np.arange(len(listing.entries))
                fitted = [situation.slot.fit_any(word) for word in listing.example.item.candidates]
            words = [item.word for item in fitted]
            vectors = situation.reading.swap(words)
            references = vectors[:REFERENCES] if table.pooled else references
            added = as_matrix(context_features(situation, words, vectors, references, probe))
            matrix = np.hstack([table.matrix[rows], added])
            table = replace(table, matrix=matrix, shares=table.shares[rows])
            yield replace(listing, table=table, entries=listing.entries[rows], words=words)

    def _situate(self, example: Example, probe: Probe) -> Situation:
        target = example.item.target
        reading = KeptReading(
            self._encoder, sentence_around(target), self._index.layers, self._work
        )
        return situate(self._vocabulary, self._grammar, probe, target, reading, 1, None)
