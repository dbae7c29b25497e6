"""The paper's method over a whole benchmark at once, with every setting open to change."""

from collections.abc import Sequence
from functools import cached_property
from pathlib import Path

import numpy as np

from motjuste.encoders.protocol import Encoder
from motjuste.encoders.reading import Reading
from motjuste.evaluation.benchmarks import Benchmark
from motjuste.evaluation.metrics import Ranked
from motjuste.evaluation.predictions import Predictions
from motjuste.evaluation.statistics import totals
from motjuste.index.building import cluster_spill
from motjuste.index.spill import Spill
from motjuste.jobs.progress import Progress
from motjuste.jobs.workers import Workers, save_array
from motjuste.maths.arrays import Array, direction
from motjuste.storage.files import digest
from motjuste.substitute.paper import (
    PaperSettings,
    best_cluster,
    best_rows,
    blended_query,
    contextual_embedding,
    layer_cosines,
)
from motjuste.text.edits import match_case
from motjuste.text.windows import clean

Run = dict[str, Ranked]
_TARGETS_AT_ONCE = 128


class Bench:
    """Runs on SWORDS. What the encoder computes, and every clustering, is kept in the cache."""

    def __init__(
        self,
        encoder: Encoder,
        spill: Spill,
        benchmark: Benchmark,
        layers: tuple[int, ...],
        *,
        frozen: bool,
        seed: int,
        jobs: int,
        progress: Progress,
    ) -> None:
        self.benchmark, self.layers, self.depth = benchmark, layers, encoder.info.depth
        self.words = [word for word, count in zip(spill.words, spill.counts, strict=True) if count]
        self.counts = spill.counts[spill.counts > 0]
        self._encoder, self._spill, self._frozen = encoder, spill, frozen
        self._seed, self._workers, self._progress = seed, Workers(encoder, jobs), progress
        self._every = range(self.depth + 1)

    def table(self, layers: Sequence[int], clusters: int, words: int | None = None) -> Array:
        """Unit f^k(y) of the first `words`, from some layers: (words, clusters, width)."""
        stage = f"Clustering layers {layers[0]}-{layers[-1]}, K={clusters}"
        means = cluster_spill(
            self._spill.first(words),
            layers,
            clusters,
            self._seed,
            self._workers,
            lambda _, done, total: self._progress(stage, done, total),
        )
        return direction(means, self._encoder.info.parts)

    def retrieve(
        self,
        table: Array,
        layers: Sequence[int],
        settings: PaperSettings,
        offered: Array | None = None,
        random_cluster: bool = False,
    ) -> Run:
        """Eq. 2 and the heuristic. Only the rows `offered`, if given, can be substitutes."""
        rows = {word: row for row, word in enumerate(self.words[: len(table)])}
        words = self.words[: len(table)] if offered is None else [self.words[i] for i in offered]
        vectors = table if offered is None else table[offered]
        queries = contextual_embedding(self._targets[:, layers], self._encoder.info.parts)
        targets = [clean(item.target.word) for item in self.benchmark.items]
        for query, word in zip(queries, targets, strict=True):
            if (row := rows.get(word.lower())) is not None:
                query[:] = blended_query(query, table[row], settings.context_weight)
        rng, lists = np.random.default_rng(self._seed), []
        for first in range(0, len(queries), _TARGETS_AT_ONCE):
            products = (
                queries[first : first + _TARGETS_AT_ONCE] @ vectors.reshape(-1, table.shape[2]).T
            )
            for word, clusters in zip(
                targets[first:], products.reshape(-1, *vectors.shape[:2]), strict=False
            ):
                scores = best_cluster(clusters)
                if random_cluster:
                    scores = clusters[
                        np.arange(len(clusters)),
                        rng.integers(clusters.shape[1], size=len(clusters)),
                    ]
                best = best_rows(words, scores, word, settings.pool, settings.min_distance)
                lists.append([(words[i], float(scores[i])) for i in best])
        return {item.id: found for item, found in zip(self.benchmark.items, lists, strict=True)}

    def cosines(self, stage: str, words: Sequence[Sequence[str]]) -> list[Array]:
        """For each target, its `words`' cosines to it at every layer from 0: (words, layers)."""
        items, parts = self.benchmark.items, self._encoder.info.parts
        paths = [
            self._path(item.target.text, item.target.span, self._frozen, list(listed))
            for item, listed in zip(items, words, strict=True)
        ]

        def compute(number: int) -> None:
            reading = Reading(self._encoder, items[number].target, self._every, self._frozen)
            save_array(
                paths[number], layer_cosines(reading.vectors, reading.swap(words[number]), parts)
            )

        self._workers.make_missing(stage, compute, paths, self._progress)
        return [np.load(path) for path in paths]

    def rerank(self, run: Run) -> Run:
        """Eq. 4 on a run's words."""
        items = self.benchmark.items
        words = [[word for word, _ in run[item.id]] for item in items]
        cased = [
            [match_case(w, item.target.word) for w in listed]
            for item, listed in zip(items, words, strict=True)
        ]
        return self.ordered(words, self.cosines("Reranking", cased), self.layers)

    def ordered(
        self, words: Sequence[Sequence[str]], cosines: Sequence[Array], layers: Sequence[int]
    ) -> Run:
        """Each target's words by their mean cosine over some layers."""
        run: Run = {}
        for item, listed, values in zip(self.benchmark.items, words, cosines, strict=True):
            scores = values[:, list(layers)].mean(axis=1).tolist()
            run[item.id] = sorted(zip(listed, scores, strict=True), key=lambda pair: -pair[1])
        return run

    def score(self, run: Run) -> dict[str, float]:
        """SWORDS's figures for a run."""
        return totals(self.benchmark.score(Predictions("swords", run)))

    @cached_property
    def _targets(self) -> Array:
        """f^l(x, c): (targets, layers from 0, width)."""
        targets = [item.target for item in self.benchmark.items]
        paths = [self._path(target.text, target.span) for target in targets]

        def compute(number: int) -> None:
            save_array(paths[number], Reading(self._encoder, targets[number], self._every).vectors)

        self._workers.make_missing("Encoding targets", compute, paths, self._progress)
        return np.array([np.load(path) for path in paths])

    def _path(self, *key: object) -> Path:
        return self._spill.folder / "targets" / f"{digest(*key)}.npy"
