"""One pass over a target's sentence, and what the index makes of it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from motjuste.encoders.loading import choose_layers
from motjuste.encoders.protocol import Encoder
from motjuste.encoders.reading import Reading, word_vectors
from motjuste.index.format import Index
from motjuste.languages.protocol import Grammar, Traits
from motjuste.maths.arrays import Array, unit
from motjuste.substitute import paper
from motjuste.substitute.fluent.probe import Probe
from motjuste.text.spans import Target
from motjuste.text.windows import sentence_around

_NEIGHBOURS = 25
_CENTRE_SAMPLE = 200


@dataclass(frozen=True, eq=False)
class _Vocabulary:
    words: Sequence[str]
    rows: Mapping[str, int]


class Reader:
    """An encoder, with its `index` and `probe` if they were made for it, and otherwise None."""

    def __init__(self, encoder: Encoder, index: Index, grammar: Grammar, frozen: bool) -> None:
        self.encoder, self.grammar = encoder, grammar
        self.index = index if index.fingerprint == encoder.info.fingerprint else None
        self.layers = index.layers if self.index else choose_layers(encoder.info)
        self.vocabulary = (
            _Vocabulary(index.words, index.rows) if self.index else _Vocabulary([], {})
        )
        self.probe: Probe | None = None
        self.read: Callable[[Target], Reading] = lambda window: Reading(
            encoder, window, self.layers, frozen
        )

    def look(self, target: Target) -> "Sight":
        """Encode a target's sentence."""
        window = self.grammar.as_read(sentence_around(target, self.grammar.code))
        return Sight(self, self.read(window))

    def directions(self, targets: Sequence[Target]) -> Array:
        """The direction of f(x, c) for each of some targets."""
        vectors = word_vectors(self.encoder, [*map(self.grammar.as_read, targets)], self.layers)
        return paper.contextual_embedding(vectors, self.encoder.info.parts)

    @cached_property
    def centre(self) -> Array:
        """The direction of the average word. Words near it are near everything."""
        assert self.index
        sample = np.arange(len(self.index.words))[
            :: max(len(self.index.words) // _CENTRE_SAMPLE, 1)
        ]
        return unit(self.index.table.vectors(sample).mean(axis=(0, 1)))


class Sight:
    """`Clues`. `contextual` is the direction of f(x, c)."""

    def __init__(self, reader: Reader, reading: Reading) -> None:
        self.reader, self.reading, self.vocabulary = reader, reading, reader.vocabulary
        self.contextual = paper.contextual_embedding(reading.vectors, reader.encoder.info.parts)
        self.alone = not any(map(str.isalnum, reading.window.replaced("").text))
        self.traits = self._probed(self.contextual)
        self._fits: dict[str, Array] = {}
        self._queries: dict[str, Array] = {}
        self._found: dict[str, Array | None] = {}

    def sense(self, spellings: Sequence[str]) -> Array:
        """The word's cluster that is nearest to this use, or outside the index the use itself."""
        senses = self._clusters(spellings)
        return self.contextual if senses is None else paper.nearest_sense(senses, self.contextual)

    def fits(self, spellings: Sequence[str]) -> Array:
        """See `Clues`."""
        if (index := self.reader.index) is None:
            return np.zeros(0, np.float32)
        if (key := self._key(spellings)) not in self._fits:
            self._fits[key] = paper.best_cluster(index.table.products(self._query(spellings)))
        return self._fits[key]

    def fits_of(self, spellings: Sequence[str], rows: Array) -> Array:
        """See `Clues`."""
        if (index := self.reader.index) is None or not rows.size:
            return np.full(rows.shape, -1, np.float32)
        if (known := self._fits.get(self._key(spellings))) is not None:
            return np.where(rows >= 0, known[rows], np.float32(-1))
        fits, query = np.full(rows.shape, -1, np.float32), self._query(spellings)[None]
        fits[rows >= 0] = paper.best_cluster(
            index.table.products_of(rows[rows >= 0], query)[..., 0]
        )
        return fits

    def typicality(self, spellings: Sequence[str]) -> float:
        """See `Clues`."""
        return float(self.contextual @ self.sense(spellings))

    def neighbours(self, word: str) -> list[str]:
        """See `Clues`."""
        words, limit = self.vocabulary.words, paper.PaperSettings.min_distance
        rows = paper.best_rows(words, self.fits([word]), word, _NEIGHBOURS, limit)
        return [words[row] for row in rows]

    def traits_of(self, row: int, spellings: Sequence[str]) -> Traits:
        """See `Clues`."""
        assert self.reader.index
        clusters = self.reader.index.table.vectors(row)
        return self._probed(paper.nearest_sense(clusters, self._query(spellings)))

    def _key(self, spellings: Sequence[str]) -> str:
        return next(filter(self.vocabulary.rows.__contains__, spellings), "")

    def _clusters(self, spellings: Sequence[str]) -> Array | None:
        if (key := self._key(spellings)) not in self._found:
            self._found[key] = self.reader.index.clusters([key]) if self.reader.index else None
        return self._found[key]

    def _query(self, spellings: Sequence[str]) -> Array:
        if (key := self._key(spellings)) not in self._queries:
            weight, clusters = paper.PaperSettings.context_weight, self._clusters(spellings)
            self._queries[key] = paper.blended_query(self.contextual, clusters, weight)
        return self._queries[key]

    def _probed(self, direction: Array) -> Traits:
        return self.reader.probe.traits(direction) if self.reader.probe else {}
