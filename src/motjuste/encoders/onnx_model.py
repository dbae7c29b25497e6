"""A converted model: embeddings in NumPy, and one ONNX Runtime session for each layer."""

import json
import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import accumulate, groupby
from pathlib import Path
from typing import Any

import numpy as np

from motjuste.encoders.sessions import Session
from motjuste.jobs.batching import together
from motjuste.maths.arrays import Array

MANIFEST = "manifest.json"
Memory = tuple[Array, Array]
"""One layer's keys (1, heads, size, tokens) and values (1, heads, tokens, size)."""
BATCH_TOKENS = 256


@dataclass(frozen=True)
class Architecture:
    """What a pass needs to know, beside the weights."""

    fingerprint: str
    depth: int
    width: int
    heads: int
    max_tokens: int
    epsilon: float
    joins_passes: bool = False  # the graphs of version 0.1 take one at a time


@dataclass(frozen=True, eq=False)
class Pass:
    """Tokens that attend to each other, and to the `past` of each layer, as `bias` says."""

    ids: Array  # (tokens,)
    positions: Array  # (tokens,)
    bias: Array  # (heads or 1, tokens, past + tokens)
    layers: Sequence[int]
    past: Sequence[Memory] | None = None
    remembers: bool = False


Passed = tuple[Array, list[Memory]]
"""A pass's states (tokens, layers, width), and if it `remembers`, every layer's memory."""


def layer_file(folder: Path, layer: int) -> Path:
    """Where the graph that gives layer `layer` (from 1) is kept."""
    return folder / f"layer-{layer:02}.onnx"


def layer_inputs(
    x: Array, biases: list[Array], pasts: Sequence[Memory | None], heads: int
) -> dict[str, Any]:
    """What a layer's graph is fed."""
    size = x.shape[2] // heads
    none = np.empty((1, heads, size, 0), np.float32), np.empty((1, heads, 0, size), np.float32)
    keys, values = map(list, zip(*(past or none for past in pasts), strict=True))
    lengths = np.array([bias.shape[1] for bias in biases], np.int64)
    return {"x": x, "lengths": lengths, "bias": biases, "past_keys": keys, "past_values": values}


def packed(lengths: Sequence[int], budget: int) -> Iterator[list[int]]:
    """The places of runs of items, each of which is within the budget, or alone."""
    run: list[int] = []
    size = 0
    for place, length in enumerate(lengths):
        if run and size + length > budget:
            yield run
            run, size = [], 0
        run.append(place)
        size += length
    if run:
        yield run


class Embeddings:
    """The model below its first layer, and its relative position bias if it has one."""

    def __init__(self, folder: Path, epsilon: float) -> None:
        self._tables = {path.stem: np.load(path, mmap_mode="r") for path in folder.glob("*.npy")}
        self._epsilon = epsilon

    def __call__(self, ids: Array, positions: Array) -> Array:
        """Layer 0: (..., tokens, width)."""
        tables = self._tables
        x = np.asarray(tables["words"][ids] + tables["positions"][positions])
        x -= x.mean(axis=-1, keepdims=True)
        x /= np.sqrt(np.square(x).mean(axis=-1, keepdims=True) + self._epsilon)
        x = np.asarray(x * tables["gain"] + tables["shift"])
        if "projection" in tables:
            x = np.asarray(x @ tables["projection"].T + tables["projection_shift"])
        return x

    def bias(self, queries: Array, keys: Array) -> Array:
        """What to add to attention scores between positions: (heads or 1, queries, keys)."""
        if "relative" not in self._tables:
            return np.zeros((1, len(queries), len(keys)), np.float32)
        reach = self._by_distance.shape[1] // 2
        distances = np.clip(keys[None, :] - queries[:, None], -reach, reach)
        return np.asarray(np.take(self._by_distance, distances + reach, axis=1))

    @cached_property
    def _by_distance(self) -> Array:
        """MPNet's buckets: one for each distance under 8, then logarithmic ones up to 128."""
        near, side, far = 8, 16, 128
        signed = np.arange(-far, far + 1)
        size = np.abs(signed)
        scaled = np.log(np.maximum(size, near) / near) / math.log(far / near) * (side - near)
        bucket = np.where(size < near, size, np.minimum(near + (scaled + 1e-6) // 1, side - 1))
        table = self._tables["relative"][bucket.astype(int) + side * (signed > 0)]
        return np.ascontiguousarray(table.T)  # (heads, distances)


class OnnxModel:
    """Runs a converted model's layers. `convert` writes them, if they are missing or damaged."""

    def __init__(self, folder: Path, convert: Callable[[], None], threads: int | None) -> None:
        try:
            self._read(folder)
        except (OSError, ValueError, TypeError, EOFError, KeyError):
            convert()
            self._read(folder)
        layers = range(1, self.architecture.depth + 1)
        self._sessions = [Session(layer_file(folder, n), threads, convert) for n in layers]

    def _read(self, folder: Path) -> None:
        self.architecture = Architecture(**json.loads((folder / MANIFEST).read_bytes()))
        self.embeddings = Embeddings(folder, self.architecture.epsilon)
        self.embeddings(np.zeros((1, 1), int), np.zeros(1, int))  # no table is missing

    def run(self, passes: Sequence[Pass]) -> list[Passed]:
        """Each pass, as if it were alone. They share a batch with those of tasks `abreast`."""
        return together(self._run_all, passes)

    def _run_all(self, passes: Sequence[Pass]) -> list[Passed]:
        done: dict[Pass, Passed] = {}
        budget = BATCH_TOKENS if self.architecture.joins_passes else 0
        for _, group in groupby(dict.fromkeys(passes), key=lambda one: max(one.layers)):
            alike = list(group)
            for run in packed([len(one.ids) for one in alike], budget):
                batch = [alike[place] for place in run]
                done |= zip(batch, self._batch(batch), strict=True)
        return [done[one] for one in passes]

    def _batch(self, passes: list[Pass]) -> list[Passed]:
        biases, wanted = [one.bias for one in passes], {n for one in passes for n in one.layers}
        x = np.concatenate([self.embeddings(one.ids, one.positions) for one in passes])[None]
        states, memories = {0: x[0]}, [list[Memory]() for _ in passes]
        for number in range(max(wanted)):
            pasts = [one.past[number] if one.past else None for one in passes]
            x, keys, values = self._layer(
                number, layer_inputs(x, biases, pasts, self.architecture.heads)
            )
            if number + 1 in wanted:
                states[number + 1] = x[0]
            for place, one in enumerate(passes):
                if one.remembers:
                    memories[place].append((keys[place], values[place]))
        ends = accumulate(len(one.ids) for one in passes)
        return [
            (np.stack([states[n][end - len(one.ids) : end] for n in one.layers], axis=1), own)
            for one, end, own in zip(passes, ends, memories, strict=True)
        ]

    def _layer(self, number: int, inputs: dict[str, Any]) -> list[Any]:
        run = partial(self._sessions[number].run, ["y", "keys", "values"])
        if self.architecture.joins_passes:
            return run(inputs)
        own = {name: inputs[name][0] for name in ("bias", "past_keys", "past_values")}
        y, keys, values = run(own | {"x": inputs["x"]})
        return [y, [keys], [values]]
