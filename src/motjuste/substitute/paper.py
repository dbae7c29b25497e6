"""The method of Wada et al. (2022), sections 2.1 to 2.3."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from rapidfuzz.distance import Levenshtein

from motjuste.encoders.loading import choose_layers
from motjuste.encoders.protocol import Encoder
from motjuste.encoders.reading import Reading
from motjuste.index.format import Index
from motjuste.maths.arrays import Array, direction, top
from motjuste.substitute.method import Found, Request, Scored
from motjuste.text.edits import match_case
from motjuste.text.spans import Target


@dataclass(frozen=True)
class PaperSettings:
    """The paper's lambda, M, edit-distance threshold, and the layers of Eq. 4 if not Z."""

    context_weight: float = 0.7
    pool: int = 50
    min_distance: float = 0.5
    layers: tuple[int, ...] | None = None


def contextual_embedding(vectors: Array, parts: int) -> Array:
    """Eq. 1: the direction of f(x, c), the sum of a word's vectors (..., layers, width)."""
    return direction(vectors.sum(axis=-2), parts)


def nearest_sense(senses: Array, contextual: Array) -> Array:
    """Eq. 3: of the target's own clusters, the one closest to this use."""
    sense: Array = senses[np.argmax(senses @ contextual)]
    return sense


def blended_query(contextual: Array, senses: Array | None, context_weight: float) -> Array:
    """The vector whose product with f^k(y) is the sum of Eq. 2's two terms.

    `senses` are the target's own clusters. Without them the global term is dropped.
    """
    if senses is None:
        return contextual
    return context_weight * contextual + (1 - context_weight) * nearest_sense(senses, contextual)


def best_cluster(products: Array) -> Array:
    """Eq. 2: each word's score, from its clusters' products with the query (words, clusters)."""
    scores: Array = np.maximum.reduce(list(products.T))
    return scores


def too_alike(a: str, b: str, min_distance: float) -> bool:
    """The edit-distance heuristic of section 2.2. A word is always too like itself."""
    distance = Levenshtein.normalized_distance(a.lower(), b.lower())
    return distance < min_distance or distance == 0


def best_rows(
    words: Sequence[str], scores: Array, word: str, count: int, limit: float
) -> list[int]:
    """The rows of the `count` best words that the heuristic lets through."""
    reach = 4 * count
    while True:
        rows = [
            row for row in top(scores, reach).tolist() if not too_alike(words[row], word, limit)
        ]
        if len(rows) >= count or reach >= len(words):
            return rows[:count]
        reach *= 4


def layer_cosines(target: Array, candidates: Array, parts: int) -> Array:
    """cos(f^l(y, c), f^l(x, c)): (candidates, layers)."""
    products: Array = np.einsum(
        "cld,ld->cl", direction(candidates, parts), direction(target, parts)
    )
    return products


def rerank_scores(target: Array, candidates: Array, parts: int) -> Array:
    """Eq. 4: the mean over layers of the cosine between candidate and target, both in context."""
    scores: Array = layer_cosines(target, candidates, parts).mean(axis=1)
    return scores


class PaperMethod:
    """A `Method`: retrieve from the index, then rerank in the sentence.

    `index` may be another encoder's, in which case only ranking by Eq. 4 works.
    """

    def __init__(self, encoder: Encoder, index: Index, rerank: str, settings: PaperSettings):
        self._encoder, self._index, self._rerank, self._settings = encoder, index, rerank, settings
        is_its_encoder = index.fingerprint == encoder.info.fingerprint
        retrieval = index.layers if is_its_encoder else ()
        reranking = choose_layers(encoder.info, settings.layers or retrieval or None)
        self._layers = sorted({*retrieval, *reranking})
        self._retrieval = np.searchsorted(self._layers, retrieval)
        self._reranking = np.searchsorted(self._layers, reranking)

    def suggest(self, target: Target, request: Request) -> Found:
        """See `Method`."""
        reading = self.read(target)
        scores = self.retrieve(reading)
        count = max(self._settings.pool, request.n) + len(request.exclude)
        vocabulary, limit = self._index.words, self._settings.min_distance
        rows = best_rows(vocabulary, scores, reading.window.word, count, limit)
        words = [vocabulary[row] for row in rows]
        cased = [match_case(word, target.word) for word in words]
        final = scores[rows] if self._rerank == "none" else self.rerank(reading, cased)
        return Found(self._scored(words, final, request))

    def rank(self, target: Target, candidates: Sequence[str], request: Request) -> list[Scored]:
        """See `Method`. Without reranking, a word outside the index scores -1."""
        reading = self.read(target)
        if self._rerank != "none":
            return self._scored(candidates, self.rerank(reading, candidates), request)
        scores = np.append(self.retrieve(reading), -1)
        rows = [self._index.rows.get(word.lower(), -1) for word in candidates]
        return self._scored(candidates, scores[rows], request)

    def read(self, target: Target) -> Reading:
        """Encode the target's window."""
        return Reading(self._encoder, target, self._layers, self._rerank == "frozen")

    def retrieve(self, reading: Reading) -> Array:
        """Eq. 2 for every word of the index."""
        self._index.check_encoder(self._encoder.info)
        contextual = contextual_embedding(
            reading.vectors[self._retrieval], self._encoder.info.parts
        )
        word = reading.window.word
        senses = self._index.clusters([word, word.lower()])
        query = blended_query(contextual, senses, self._settings.context_weight)
        return best_cluster(self._index.table.products(query))

    def rerank(self, reading: Reading, words: Sequence[str]) -> Array:
        """Eq. 4 for some words."""
        original, swapped = (
            reading.vectors[self._reranking],
            reading.swap(words)[:, self._reranking],
        )
        return rerank_scores(original, swapped, self._encoder.info.parts)

    def _scored(self, words: Sequence[str], scores: Array, request: Request) -> list[Scored]:
        reason = "index" if self._rerank == "none" else "context"
        return [
            Scored(word, score, explanation={reason: score} if request.explain else None)
            for word, score in zip(words, scores.tolist(), strict=True)
        ]
