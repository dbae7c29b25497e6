"""Fitting the English ranker, and measuring it on targets that it was not fitted on."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from motjuste.datasets.semeval import read_semeval
from motjuste.datasets.swords import read_swords
from motjuste.encoders.loading import encoder_identity
from motjuste.encoders.protocol import Encoder
from motjuste.index.format import Index
from motjuste.jobs.progress import Progress
from motjuste.languages.language import Grammar
from motjuste.maths.arrays import Array
from motjuste.storage.files import atomic, digest
from motjuste.substitute.fluent import pool
from motjuste.substitute.fluent.context import (
    REFERENCES,
    Metric,
    context_features,
    metric_features,
    summary,
)
from motjuste.substitute.fluent.features import as_matrix, pool_features
from motjuste.substitute.fluent.memory import Memory
from motjuste.substitute.fluent.ranker import RANK, SUGGEST, Ranker
from motjuste.substitute.fluent.scorers import SHORTLIST
from motjuste.substitute.fluent.situation import Situation, Vocabulary, situate
from motjuste.substitute.fluent.tagging import Probe
from motjuste.substitute.method import Request
from motjuste.text.windows import sentence_around
from motjuste.training.examples import FOLDS, SOURCES, Example, KeptReading, build_memory
from motjuste.training.measuring import Listing, measure
from motjuste.training.metric import Lesson, cross_fit_metric
from motjuste.training.networks import Recipe, Table, cross_fit
from motjuste.training.probe import fit_probe, probe_examples

SCREEN = Recipe(units=32, steps=400, decay=0.5, dropout=0.1)
JUDGE = Recipe(members=3)
_COSINE_WEIGHT = 6.0  # the metric learns what the screen and the plain cosine leave over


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
        self._vocabulary = Vocabulary(index, grammar, encoder.info.parts)
        self._identity = encoder_identity(encoder.info.fingerprint, index.layers)

    def fit(self, benchmarks: Path) -> tuple[Ranker, dict[str, Any]]:
        """The ranker, and its out-of-fold figures."""
        probe, examples = self.probe(benchmarks / "semcor3.0"), read_examples(benchmarks)
        pools = list(self.pools(examples, probe))
        screen, logits = cross_fit([listing.table for listing in pools], SCREEN)
        cut, lessons = zip(*self.shortlists(pools, logits, probe), strict=True)
        metric, held_out = cross_fit_metric(lessons)
        shortlists = list(map(with_metric, cut, lessons, held_out))
        judge, logits = cross_fit([listing.table for listing in shortlists], JUDGE)
        memory = build_memory(self._grammar.lexicon, [e for e in examples if e.source in SOURCES])
        ranker = Ranker(
            probe, memory, metric, screen, judge, [self._index.identity, self._identity]
        )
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
        lexicon = self._vocabulary.lexicon
        fitting = [example for example in examples if example.source in SOURCES]
        memories = [
            build_memory(lexicon, [e for e in fitting if e.fold != k]) for k in range(FOLDS)
        ]
        for done, example in enumerate(examples):
            self._progress("Gathering pools", done, len(examples))
            target, memory = example.item.target, memories[example.fold]
            reading = KeptReading(
                self._encoder,
                sentence_around(target, self._index.lang),
                self._index.layers,
                self._work,
            )
            situation = situate(self._vocabulary, probe, target, reading, None)
            entries = (
                pool.gather(situation, memory, Request()) if situation.tag.pos else np.zeros(0)
            )
            if not len(entries):
                continue
            doubts = np.sum(list(situation.doubts(entries).values()), axis=0)
            yield _listing(example, situation, pool.of_entries(situation, entries), memory, doubts)
            if example.source == "swords":
                words = example.item.candidates
                situation = situate(self._vocabulary, probe, target, reading, None, words)
                yield _listing(example, situation, pool.of_words(situation, words), memory, None)

    def shortlists(
        self, pools: Sequence[Listing], logits: Sequence[Array], probe: Probe
    ) -> Iterator[tuple[Listing, Lesson]]:
        """The pools cut to the screen's best, with the features from the sentence added."""
        references = np.zeros(0)
        for done, (listing, values) in enumerate(zip(pools, logits, strict=True)):
            self._progress("Trying candidates in their sentences", done, len(pools))
            situation, table = listing.situation, listing.table
            if table.pooled:
                order = np.argsort(listing.doubts - values[:, SUGGEST], kind="stable")
                chosen = pool.distinct(situation, listing.entries[order].tolist(), SHORTLIST)
                rows, fitted = np.searchsorted(listing.entries, list(chosen)), list(chosen.values())
            else:
                rows = np.arange(len(listing.entries))
                fitted = [situation.slot.fit_any(word) for word in listing.example.item.candidates]
            words = [item.word for item in fitted]
            vectors = situation.reading.swap(words)
            references = vectors[:REFERENCES] if table.pooled else references
            added = context_features(situation, words, vectors, references, probe)
            matrix = np.hstack([table.matrix[rows], as_matrix(added)])
            table = replace(table, matrix=matrix, shares=table.shares[rows])
            cut = Listing(
                listing.example,
                situation,
                table,
                listing.entries[rows],
                listing.doubts[rows],
                words,
            )
            screened = values[rows, SUGGEST if table.pooled else RANK]
            known = (screened + _COSINE_WEIGHT * added["context: lead"]).astype(np.float32)
            target, candidates = summary(situation, vectors, references)
            yield cut, Lesson(table, target, candidates.astype(np.float16), known)


def _listing(
    example: Example,
    situation: Situation,
    candidates: pool.Candidates,
    memory: Memory,
    doubts: Array | None,
) -> Listing:
    """Only a pool has `doubts`: a user's own candidates are ranked without them."""
    matrix = as_matrix(pool_features(situation, candidates, memory))
    shares = example.labels(candidates.spellings)
    table = Table(example.source, example.fold, matrix, shares, pooled=doubts is not None)
    doubts = np.zeros(len(matrix)) if doubts is None else doubts
    # A copy drops the dense arrays that the situation has cached.
    return Listing(example, replace(situation), table, candidates.entries, doubts, [])


def with_metric(listing: Listing, lesson: Lesson, metric: Metric) -> Listing:
    """A shortlist with the metric's features added."""
    added = as_matrix(metric_features(metric, lesson.target, lesson.candidates))
    return replace(
        listing, table=replace(listing.table, matrix=np.hstack([listing.table.matrix, added]))
    )
