"""Converting a BERT-family checkpoint into the files that `OnnxModel` runs."""

import json
from dataclasses import asdict
from pathlib import Path
from typing import Any

import numpy as np
from safetensors import SafetensorError, safe_open
from tokenizers import Tokenizer

from motjuste.encoders.fingerprints import fingerprint, is_block_matrix
from motjuste.encoders.onnx_graph import LINEARS, layer_graph
from motjuste.encoders.onnx_model import (
    MANIFEST,
    Architecture,
    Embeddings,
    layer_file,
    layer_inputs,
)
from motjuste.encoders.sessions import Session
from motjuste.encoders.subwords import tokenize
from motjuste.errors import MotjusteError
from motjuste.maths.arrays import Array
from motjuste.storage.files import atomic, write_text

# Text on which to measure which channels run large. Any varied prose would do.
CALIBRATION = (
    "The committee met on Tuesday, 14 March, and voted 7-2 to postpone the bridge repairs.",
    '"I don\'t know," she whispered. "Why would anyone leave a lantern burning out here?"',
    "Mitochondria convert nutrients into adenosine triphosphate (ATP), which powers the cell.",
    "Honestly, that movie was way too long, but the soundtrack is amazing!",
    "Whisk the eggs with sugar until pale; fold in the flour, and bake for twenty minutes.",
    "After the empire collapsed, rival dynasties fought bitterly over its northern provinces, "
    "while merchants quietly rebuilt the coastal trade that had made their ancestors wealthy.",
    "Please send me the revised contract by Friday. We owe them $3,200 and they are impatient.",
    "He ran.",
    "Il treno per Napoli è partito in ritardo, perché la neve aveva bloccato l'ultimo binario.",
    "Our team rewrote the scheduler so that failed jobs are retried automatically",
)
_BERT_NAMES = {
    "query": "attention.self.query",
    "key": "attention.self.key",
    "value": "attention.self.value",
    "mix": "attention.output.dense",
    "mix_norm": "attention.output.LayerNorm",
    "up": "intermediate.dense",
    "down": "output.dense",
    "down_norm": "output.LayerNorm",
}
_MPNET_NAMES = _BERT_NAMES | {
    "query": "attention.attn.q",
    "key": "attention.attn.k",
    "value": "attention.attn.v",
    "mix": "attention.attn.o",
    "mix_norm": "attention.LayerNorm",
}
_WORDS = "embeddings.word_embeddings.weight"


class _Checkpoint:
    """A safetensors file, under the names that a bare encoder would use."""

    def __init__(self, path: Path) -> None:
        opened: Any = safe_open(path, "np")
        self._file = opened
        stored = list(self._file.keys())
        prefix = next((name.removesuffix(_WORDS) for name in stored if name.endswith(_WORDS)), "")
        self._names = {
            name.removeprefix(prefix).replace(".gamma", ".weight").replace(".beta", ".bias"): name
            for name in stored
        }

    def __contains__(self, name: str) -> bool:
        return name in self._names

    def __getitem__(self, name: str) -> Array:
        return np.asarray(self._file.get_tensor(self._names[name]), np.float32)

    def fingerprint(self) -> str:
        slices = {name: self._file.get_slice(stored) for name, stored in self._names.items()}
        return fingerprint(
            tensor[:1][0]
            for name, tensor in slices.items()
            if name.startswith("encoder.") and is_block_matrix(name, tensor.get_shape())
        )


def convert(
    config: dict[str, Any], weights: Path, tokenizer: Tokenizer, precision: str, folder: Path
) -> None:
    """Write the converted model into `folder`. The manifest comes last, and marks it whole."""
    try:
        _convert(config, _Checkpoint(weights), tokenizer, precision, folder)
    except (SafetensorError, KeyError, TypeError) as error:
        raise MotjusteError(
            f"Cannot convert {weights} ({type(error).__name__}: {error}). If the file is "
            "damaged, delete it and download it again; otherwise use --engine torch."
        ) from error


def _convert(
    config: dict[str, Any],
    checkpoint: _Checkpoint,
    tokenizer: Tokenizer,
    precision: str,
    folder: Path,
) -> None:
    tables = _embedding_tables(config, checkpoint)
    for name, table in tables.items():
        with atomic(folder / f"{name}.npy") as stream:
            np.save(stream, table)
    shape = Architecture(
        fingerprint=checkpoint.fingerprint(),
        depth=config["num_hidden_layers"],
        width=config["hidden_size"],
        heads=config["num_attention_heads"],
        max_tokens=len(tables["positions"]),
        epsilon=config.get("layer_norm_eps", 1e-12),
        joins_passes=True,
    )
    embeddings = Embeddings(folder, shape.epsilon)
    samples = []
    for text in CALIBRATION:
        ids = tokenize(tokenizer, text).ids[: shape.max_tokens]
        positions = np.arange(len(ids))
        x, bias = embeddings(ids[None], positions), embeddings.bias(positions, positions)
        samples.append(layer_inputs(x, [bias], [None], shape.heads))
    names = _MPNET_NAMES if config["model_type"] == "mpnet" else _BERT_NAMES
    for layer in range(1, shape.depth + 1):
        weights = _layer_weights(checkpoint, f"encoder.layer.{layer - 1}", names)
        graph = layer_graph(weights, shape.heads, shape.epsilon, None)
        if precision == "int8":
            graph = layer_graph(weights, shape.heads, shape.epsilon, advance(graph, samples))
        with atomic(layer_file(folder, layer)) as stream:
            stream.write(graph)
    write_text(folder / MANIFEST, json.dumps(asdict(shape)))


def advance(graph: bytes, samples: list[dict[str, Array]]) -> dict[str, Array]:
    """Move the samples up through an fp32 layer, and return each linear map's input peaks."""
    session = Session(graph, threads=1)
    seen = []
    for sample in samples:
        sample["x"], *inputs = session.run(["y", *LINEARS], sample)
        seen.append([np.abs(x).max(axis=(0, 1)) for x in inputs])
    return {name: np.max([peaks[i] for peaks in seen], axis=0) for i, name in enumerate(LINEARS)}


def _embedding_tables(config: dict[str, Any], checkpoint: _Checkpoint) -> dict[str, Array]:
    # RoBERTa and its kin number their positions from just after the padding token's id.
    first = 0 if config["model_type"] in ("bert", "electra") else config.get("pad_token_id", 1) + 1
    positions = checkpoint["embeddings.position_embeddings.weight"][first:]
    if "embeddings.token_type_embeddings.weight" in checkpoint:
        positions = positions + checkpoint["embeddings.token_type_embeddings.weight"][0]
    optional = {
        "relative": "encoder.relative_attention_bias.weight",
        "projection": "embeddings_project.weight",
        "projection_shift": "embeddings_project.bias",
    }
    return {
        "words": checkpoint[_WORDS],
        "positions": positions,
        "gain": checkpoint["embeddings.LayerNorm.weight"],
        "shift": checkpoint["embeddings.LayerNorm.bias"],
    } | {ours: checkpoint[theirs] for ours, theirs in optional.items() if theirs in checkpoint}


def _layer_weights(checkpoint: _Checkpoint, prefix: str, names: dict[str, str]) -> dict[str, Array]:
    weights: dict[str, Array] = {}
    for kind in ("weight", "bias"):
        found = {ours: checkpoint[f"{prefix}.{theirs}.{kind}"] for ours, theirs in names.items()}
        found["qkv"] = np.concatenate([found.pop(name) for name in ("query", "key", "value")])
        weights |= {f"{name}.{kind}": tensor for name, tensor in found.items()}
    return weights
