"""A small left-to-right language model on ONNX Runtime, which tries many texts in one pass."""

import json
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from motjuste.encoders.causal_parts import HEAD, NORMALISED_OVER, causal_bias, last_states
from motjuste.encoders.onnx_engine import converted_folder, load_tokenizer, needed_file
from motjuste.encoders.onnx_model import MANIFEST, layer_file, layer_inputs
from motjuste.encoders.sessions import Session
from motjuste.maths.arrays import Array

_TABLES = ("words", "positions", "gain", "shift", "mean")


class CausalModel:
    """A GPT-2, from the hub or a folder. It is converted on first use, and is safe to share."""

    def __init__(self, model: str) -> None:
        self._config = json.loads(needed_file(model, "config.json").read_bytes())
        self._tokenizer, weights = load_tokenizer(model), needed_file(model, "model.safetensors")
        folder = converted_folder(model, "int8", weights)

        def convert() -> None:
            from motjuste.encoders import causal_convert

            causal_convert.convert(self._config, weights, self._tokenizer, folder)

        try:
            self._tables = _tables(folder)
        except (OSError, ValueError, EOFError):
            convert()
            self._tables = _tables(folder)
        layers = range(1, self._config["n_layer"] + 1)
        self._layers = [Session(layer_file(folder, layer), remake=convert) for layer in layers]
        self._head = Session(folder / HEAD, remake=convert)

    def tokens(self, text: str) -> list[int]:
        """A text's token ids."""
        return list(self._tokenizer.encode(text, add_special_tokens=False).ids)

    def log_probabilities(
        self, trunk: Sequence[int], branches: Sequence[Sequence[int]]
    ) -> list[Array]:
        """For each branch, that of each of its tokens after the start of a text and the trunk."""
        trunk = [self._config["bos_token_id"], *trunk]
        ids, owners, places, asked = list(trunk), [0] * len(trunk), [*range(len(trunk))], []
        for number, branch in enumerate(branches, 1):
            fed = max(len(branch) - 1, 0)
            asked += [len(trunk) - 1, *range(len(ids), len(ids) + fed)][: len(branch)]
            ids += branch[:fed]
            owners += [number] * fed
            places += range(len(trunk), len(trunk) + fed)
        tables, bias = self._tables, causal_bias(np.array(owners))
        x = (tables["words"][ids] + tables["positions"][places])[None]
        for layer in self._layers:
            (x,) = layer.run(["y"], layer_inputs(x, [bias], [None], self._config["n_head"]))
        states = last_states(x[0, len(trunk) - 1 :], tables, self._config["layer_norm_epsilon"])
        rows, wanted = (
            np.array(asked, int) - len(trunk) + 1,
            np.array([t for b in branches for t in b], int),
        )
        logits = np.einsum("td,td->t", states[rows], tables["words"][wanted] - tables["mean"])
        totals = self._head.run(None, {"x": states})[0][rows, 0]
        totals = np.where(wanted < NORMALISED_OVER, totals, np.logaddexp(totals, logits))
        return np.split(logits - totals, np.cumsum([len(branch) for branch in branches])[:-1])


def _tables(folder: Path) -> dict[str, Array]:
    json.loads((folder / MANIFEST).read_bytes())
    return {name: np.load(folder / f"{name}.npy", mmap_mode="r") for name in _TABLES}
