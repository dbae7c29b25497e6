"""A converted model: embeddings in NumPy, and one ONNX Runtime session for each layer."""

import json
import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np

from motjuste.encoders.sessions import Session
from motjuste.maths.arrays import Array

MANIFEST = "manifest.json"
Memory = tuple[Array, Array]
"""One layer's keys (batch, heads, size, tokens) and values (batch, heads, tokens, size)."""


@dataclass(frozen=True)
class Architecture:
    """What a pass needs to know, beside the weights."""

    fingerprint: str
    depth: int
    width: int
    heads: int
    max_tokens: int
    epsilon: float


def layer_file(folder: Path, layer: int) -> Path:
    """Where the graph that gives layer `layer` (from 1) is kept."""
    return folder / f"layer-{layer:02}.onnx"


def layer_inputs(x: Array, bias: Array, heads: int, past: Memory | None) -> dict[str, Array]:
    """What a layer's graph is fed."""
    batch, _, width = x.shape
    keys, values = past or (
        np.empty((batch, heads, width // heads, 0), np.float32),
        np.empty((batch, heads, 0, width // heads), np.float32),
    )
    return {"x": x, "bias": bias, "past_keys": keys, "past_values": values}


class Embeddings:
    """The model below its first layer, and its relative position bias if it has one."""

    def __init__(self, folder: Path, epsilon: float) -> None:
        self._tables = {path.stem: np.load(path, mmap_mode="r") for path in folder.glob("*.npy")}
        self._epsilon = epsilon

    def __call__(self, ids: Array, positions: Array) -> Array:
        """Layer 0: (batch, tokens, width)."""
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

    def run(
        self,
        ids: Array,
        positions: Array,
        bias: Array,
        layers: Sequence[int],
        past: Sequence[Memory] | None = None,
    ) -> tuple[Array, list[Memory]]:
        """States (batch, tokens, layers, width), and every layer's memory on the way up."""
        states, memories = [self.embeddings(ids, positions)], []
        for number, session in enumerate(self._sessions[: max(layers)]):
            before = past[number] if past else None
            inputs = layer_inputs(states[-1], bias, self.architecture.heads, before)
            y, keys, values = session.run(["y", "keys", "values"], inputs)
            states.append(y)
            memories.append((keys, values))
        return np.stack([states[layer] for layer in layers], axis=2), memories
