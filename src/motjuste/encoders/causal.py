"""A small left-to-right language model on ONNX Runtime, which tries many texts in one pass."""

import json
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path

import numpy as np

from motjuste.encoders.causal_parts import HEAD, NORMALISED_OVER, causal_bias, last_states
from motjuste.encoders.onnx_engine import converted_folder, load_tokenizer, needed_file
from motjuste.encoders.onnx_model import BATCH_TOKENS, MANIFEST, layer_file, layer_inputs, packed
from motjuste.encoders.sessions import Session
from motjuste.jobs.batching import together
from motjuste.maths.arrays import Array

Ending = tuple[Sequence[int], Sequence[int]]
"""The tokens that a text begins with, and those that follow."""
_ENDINGS = 24  # in one pass, so that its attention stays cheap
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

    def log_probabilities(self, endings: Sequence[Ending]) -> list[Array]:
        """That of each token of each ending, after the start of a text and what it follows."""
        runs = range(0, len(endings), _ENDINGS)
        trees = [_Tree(self._config["bos_token_id"], endings[n : n + _ENDINGS]) for n in runs]
        return [values for found in together(self._run_all, trees) for values in found]

    def _run_all(self, trees: Sequence["_Tree"]) -> list[list[Array]]:
        runs = packed([len(tree.ids) for tree in trees], BATCH_TOKENS)
        return [found for run in runs for found in self._batch([trees[place] for place in run])]

    def _batch(self, trees: list["_Tree"]) -> Iterator[list[Array]]:
        tables, config = self._tables, self._config
        x = np.concatenate([tables["words"][t.ids] + tables["positions"][t.depths] for t in trees])
        x, biases = x[None], [causal_bias(tree.parents) for tree in trees]
        for layer in self._layers:
            (x,) = layer.run(["y"], layer_inputs(x, biases, [None] * len(trees), config["n_head"]))
        ends = np.cumsum([len(tree.ids) for tree in trees])
        asked = [
            end - len(t.ids) + np.array(t.asked, int) for t, end in zip(trees, ends, strict=True)
        ]
        nodes, rows = np.unique(np.concatenate(asked), return_inverse=True)
        wanted = np.array([token for tree in trees for token in tree.wanted], int)
        states = last_states(x[0, nodes], tables, config["layer_norm_epsilon"])
        logits = (states[rows] * (tables["words"][wanted] - tables["mean"])).sum(axis=1)
        totals = self._head.run(None, {"x": states})[0][rows, 0]
        totals = np.where(wanted < NORMALISED_OVER, totals, np.logaddexp(totals, logits))
        lengths = [length for tree in trees for length in tree.lengths]
        values = iter(np.split(logits - totals, np.cumsum(lengths)[:-1]))
        return (list(islice(values, len(tree.lengths))) for tree in trees)


class _Tree:
    """Texts that share what they begin with. Each `wanted` token follows an `asked` node."""

    def __init__(self, first: int, endings: Sequence[Ending]) -> None:
        self.ids, self.depths, self.parents = [first], [0], [0]
        self.wanted = [token for _, ending in endings for token in ending]
        self.lengths = [len(ending) for _, ending in endings]
        self.asked: list[int] = []
        children: dict[tuple[int, int], int] = {}
        for before, ending in endings:
            path = [0]
            for token in [*before, *ending][:-1]:
                if (path[-1], token) not in children:
                    children[path[-1], token] = len(self.ids)
                    self.ids.append(token)
                    self.depths.append(len(path))
                    self.parents.append(path[-1])
                path.append(children[path[-1], token])
            self.asked += path[len(before) :][: len(ending)]


def _tables(folder: Path) -> dict[str, Array]:
    json.loads((folder / MANIFEST).read_bytes())
    return {name: np.load(folder / f"{name}.npy", mmap_mode="r") for name in _TABLES}
