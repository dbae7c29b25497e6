"""An index's unit vectors, in full precision or in four bits a dimension."""

import zlib
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np

from motjuste.encoders.sessions import Session
from motjuste.errors import MotjusteError
from motjuste.maths.arrays import Array, direction
from motjuste.storage.files import atomic, cache_folder, digest

COMPRESSED_DIM = 384
_WORTH_KEEPING = 1_000_000
_BLOCK = 128  # ONNX Runtime reads 4-bit rows in blocks of this many values
_STEP = 0.335  # the best step of a 16-level quantiser, in standard deviations of a Gaussian
_ZERO = 7.5  # levels are symmetric about the middle of 0..15
_LEVELS = np.array([(byte & 15, byte >> 4) for byte in range(256)], np.float32) - np.float32(_ZERO)
_QUERIES_KEPT = 32


@dataclass(frozen=True)
class FullTable:
    """Vectors as they are."""

    values: Array  # (words, clusters, dim)

    @property
    def shape(self) -> tuple[int, ...]:
        """(words, clusters, dim)"""
        return self.values.shape

    def vectors(self, rows: Array | int) -> Array:
        """The unit vectors of some words: (..., clusters, dim)."""
        return np.asarray(self.values[rows])

    def products(self, query: Array) -> Array:
        """Every vector's inner product with `query`: (words, clusters)."""
        result: Array = self.values.reshape(-1, self.shape[2]) @ query
        return result.reshape(self.shape[:2])

    def products_of(self, rows: Array, queries: Array) -> Array:
        """Some words' products with `queries` (queries, dim): (rows, clusters, queries)."""
        return np.asarray(self.values[rows] @ queries.T)


@dataclass(frozen=True)
class CompressedTable:
    """Each vector is `gain * (mean + step * (code - 7.5) @ basis)`."""

    mean: Array  # (dim,)
    basis: Array  # (kept, dim)
    codes: Array  # (words, clusters, kept / 2), the low half of a byte first
    steps: Array  # (words, clusters)
    gains: Array  # (words, clusters)

    @property
    def shape(self) -> tuple[int, ...]:
        """See `FullTable`."""
        return (*self.steps.shape, len(self.mean))

    def vectors(self, rows: Array | int) -> Array:
        """See `FullTable`."""
        return self._restored(rows, self._basis, self.mean)

    def products_of(self, rows: Array, queries: Array) -> Array:
        """See `FullTable`."""
        return self._restored(rows, *self._reduced(queries.astype(np.float32).tobytes()))

    def products(self, query: Array) -> Array:
        """See `FullTable`. The codes are scanned as they are stored."""
        reduced = self._basis @ query.astype(np.float32)
        (sums,) = self._scanner.run(None, {"query": reduced[None]})
        # The kernel centres codes on 8.
        sums = sums.reshape(self.steps.shape) + (8 - _ZERO) * reduced.sum()
        gains, scales = self._factors
        result: Array = gains * np.float32(self.mean @ query) + scales * sums
        return result

    def _restored(self, rows: Array | int, basis: Array, mean: Array) -> Array:
        packed = self.codes[rows]
        levels = _LEVELS.take(packed, axis=0).reshape(-1, len(basis))
        offsets = (levels @ basis).reshape(*packed.shape[:-1], len(mean))
        result: Array = mean + self.steps[rows][..., None] * offsets
        result *= self.gains[rows][..., None]
        return result

    @cached_property
    def _reduced(self) -> Callable[[bytes], tuple[Array, Array]]:
        """A target asks with the same queries many times."""
        basis, mean = self._basis, self.mean

        @lru_cache(_QUERIES_KEPT)
        def reduced(raw: bytes) -> tuple[Array, Array]:
            queries = np.frombuffer(raw, np.float32).reshape(-1, len(mean))
            return basis @ queries.T, queries @ mean

        return reduced

    @cached_property
    def _basis(self) -> Array:
        return self.basis.astype(np.float32)

    @cached_property
    def _factors(self) -> tuple[Array, Array]:
        gains = self.gains.astype(np.float32)
        return gains, gains * self.steps

    @cached_property
    def _scanner(self) -> Session:
        """A large table's graph is kept, since importing `onnx` is most of a start."""
        if self.codes.nbytes < _WORTH_KEEPING:
            return Session(self._scan_graph())
        name = f"{zlib.crc32(self.codes.data):08x}-{digest(self.codes.shape, self.mean.tolist())}"
        path = cache_folder() / "onnx" / f"scan-{name}.onnx"

        def remake() -> bytes:
            graph = self._scan_graph()
            with suppress(MotjusteError), atomic(path) as stream:  # the cache may be read-only
                stream.write(graph)
            return graph

        return Session(path, remake=remake)

    def _scan_graph(self) -> bytes:
        from motjuste.encoders.onnx_graph import Graph

        kept, rows = len(self.basis), self.steps.size
        graph = Graph()
        graph.op(
            "MatMulNBits",
            "query",
            self.codes.reshape(rows, -1, _BLOCK // 2),
            np.ones((rows, kept // _BLOCK), np.float32),
            out="sums",
            domain="com.microsoft",
            K=kept,
            N=rows,
            bits=4,
            block_size=_BLOCK,
        )
        return graph.serialize(["query"], ["sums"])


Table = FullTable | CompressedTable


def compress(values: Array, seed: int = 0) -> CompressedTable:
    """Keep the top principal components of unit vectors (words, clusters, dim), in four bits."""
    words, clusters, dim = values.shape
    flat = values.reshape(-1, dim)
    mean = flat.mean(axis=0, dtype=np.float64).astype(np.float32)
    blocks = np.array_split(flat, len(flat) // 8192 + 1)
    scatter = sum(((block - mean).T @ (block - mean)).astype(np.float64) for block in blocks)
    components = np.linalg.eigh(scatter)[1][:, ::-1][:, :COMPRESSED_DIM].T
    # A random rotation gives every dimension the same spread, so one step suits them all.
    kept = -(-len(components) // _BLOCK) * _BLOCK
    rotation = np.linalg.qr(np.random.default_rng(seed).normal(size=(kept, len(components))))[0]
    stored_basis = (rotation @ components).astype(np.float16)
    basis = stored_basis.astype(np.float32)

    def quantise(block: Array) -> tuple[Array, Array, Array]:
        reduced = (block - mean) @ basis.T
        steps = np.maximum(_STEP * np.sqrt(np.square(reduced).mean(axis=1)), 1e-6).astype("<f2")
        levels = np.clip(np.rint(reduced / steps[:, None] + _ZERO), 0, 15)
        restored = mean + steps[:, None] * ((levels - _ZERO) @ basis)
        gains = 1 / np.maximum(np.linalg.norm(restored, axis=1), 1e-3)
        codes = levels.astype(np.uint8)
        return codes[:, ::2] | codes[:, 1::2] << 4, steps, gains.astype("<f2")

    codes, steps, gains = map(np.concatenate, zip(*map(quantise, blocks), strict=True))
    shape = (words, clusters)
    return CompressedTable(
        mean, stored_basis, codes.reshape(*shape, -1), steps.reshape(shape), gains.reshape(shape)
    )


def make_table(means: Array, compressed: bool, parts: int = 1) -> Table:
    """A table of the directions of cluster means (words, clusters, dim)."""
    values = direction(means.astype(np.float32, copy=False), parts)
    return compress(values) if compressed else FullTable(values)
