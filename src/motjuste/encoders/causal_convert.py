"""Converting a GPT-2 checkpoint into the files that `CausalModel` runs."""

from pathlib import Path
from typing import Any

import numpy as np
from safetensors import SafetensorError, safe_open
from tokenizers import Tokenizer

from motjuste.encoders.causal_parts import HEAD, NORMALISED_OVER, causal_bias, last_states
from motjuste.encoders.onnx_convert import CALIBRATION, advance
from motjuste.encoders.onnx_graph import head_graph, layer_graph
from motjuste.encoders.onnx_model import MANIFEST, layer_file, layer_inputs
from motjuste.errors import MotjusteError
from motjuste.maths.arrays import Array
from motjuste.storage.files import atomic, write_text

_NAMES = {"qkv": "attn.c_attn", "mix": "attn.c_proj", "up": "mlp.c_fc", "down": "mlp.c_proj"}
_NAMES |= {"mix_norm": "ln_1", "down_norm": "ln_2"}


def convert(config: dict[str, Any], weights: Path, tokenizer: Tokenizer, folder: Path) -> None:
    """Write the model, in int8, into `folder`. The manifest comes last, and marks it whole."""
    try:
        _convert(config, safe_open(weights, "np"), tokenizer, folder)
    except (SafetensorError, KeyError) as error:
        raise MotjusteError(
            f"Cannot convert {weights} ({error}). Delete it, and download it again."
        ) from error


def _convert(config: dict[str, Any], file: Any, tokenizer: Tokenizer, folder: Path) -> None:
    stored = {name.removeprefix("transformer."): name for name in list(file.keys())}

    def tensor(name: str) -> Array:
        return np.asarray(file.get_tensor(stored[name]), np.float32)

    names = {
        "words": "wte.weight",
        "positions": "wpe.weight",
        "gain": "ln_f.weight",
        "shift": "ln_f.bias",
    }
    tables = {ours: tensor(theirs) for ours, theirs in names.items()}
    heads, epsilon, samples = config["n_head"], config["layer_norm_epsilon"], []
    for text in CALIBRATION:
        ids = [config["bos_token_id"], *tokenizer.encode(text, add_special_tokens=False).ids]
        x = (tables["words"][ids] + tables["positions"][: len(ids)])[None]
        samples.append(layer_inputs(x, [causal_bias([0, *range(len(ids) - 1)])], [None], heads))
    for layer in range(config["n_layer"]):
        matrices = {
            f"{ours}.{kind}": tensor(f"h.{layer}.{theirs}.{kind}").T
            for ours, theirs in _NAMES.items()
            for kind in ("weight", "bias")
        }
        peaks = advance(layer_graph(matrices, heads, epsilon, None, gpt=True), samples)
        with atomic(layer_file(folder, layer + 1)) as stream:
            stream.write(layer_graph(matrices, heads, epsilon, peaks, gpt=True))
    # What every token's vector shares moves all logits alike, and would use up int8's range.
    tables["mean"] = tables["words"][:NORMALISED_OVER].mean(axis=0)
    states = np.concatenate([last_states(sample["x"][0], tables, epsilon) for sample in samples])
    matrix = (tables["words"][:NORMALISED_OVER] - tables["mean"]).T
    with atomic(folder / HEAD) as stream:
        stream.write(head_graph(matrix, np.abs(states).max(axis=0)))
    for name, table in tables.items():
        with atomic(folder / f"{name}.npy") as stream:
            np.save(stream, table)
    write_text(folder / MANIFEST, "{}")
