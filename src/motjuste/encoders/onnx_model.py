"""A converted model: embeddings in NumPy, and one ONNX Runtime session for each layer."""

import json
import math
import os
import threading
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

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


def open_session(model: bytes | Path, threads: int | None) -> Any:
    """A CPU session that holds neither threads nor memory between runs."""
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads or int(os.environ.get("MOTJUSTE_THREADS") or 0)
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
    options.enable_cpu_mem_arena = False
    options.enable_mem_pattern = False
    options.log_severity_level = 3
    options.add_session_config_entry("session.force_spinning_stop", "1")
    source = model if isinstance(model, bytes) else str(model)
    return onnxruntime.InferenceSession(source, options, providers=["CPUExecutionProvider"])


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
    """Runs a converted model's layers, and opens each when it is first needed."""

    def __init__(self, folder: Path, threads: int | None = None) -> None:
        self.architecture = Architecture(**json.loads((folder / MANIFEST).read_bytes()))
        self.embeddings = Embeddings(folder, self.architecture.epsilon)
        self._folder = folder
        self._threads = threads
        self._sessions: list[Any] = []
        self._lock = threading.Lock()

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
        for number, session in enumerate(self._open(max(layers))):
            before = past[number] if past else None
            inputs = layer_inputs(states[-1], bias, self.architecture.heads, before)
            y, keys, values = session.run(["y", "keys", "values"], inputs)
            states.append(y)
            memories.append((keys, values))
        return np.stack([states[layer] for layer in layers], axis=2), memories

    def _open(self, depth: int) -> list[Any]:
        with self._lock:
            while len(self._sessions) < depth:
                path = layer_file(self._folder, len(self._sessions) + 1)
                self._sessions.append(open_session(path, self._threads))
            return self._sessions[:depth]
