"""What running a GPT-2 and converting one have in common."""

from collections.abc import Mapping, Sequence

import numpy as np

from motjuste.maths.arrays import Array

HEAD = "head.onnx"
# BPE numbers its tokens by frequency. Summing over these, and the token itself, costs a third.
NORMALISED_OVER = 16_384
_HIDDEN = np.float32(-1e4)


def causal_bias(parents: Sequence[int]) -> Array:
    """Each token attends to itself and its ancestors. A parent stands before its children."""
    visible = np.eye(len(parents), dtype=bool)
    for token, parent in enumerate(parents):
        visible[token] |= visible[parent]
    return np.asarray(_HIDDEN * ~visible[None])


def last_states(x: Array, tables: Mapping[str, Array], epsilon: float) -> Array:
    """The last layer's output, normalised for the head."""
    centred = x - x.mean(axis=-1, keepdims=True)
    scaled = centred / np.sqrt(np.square(centred).mean(axis=-1, keepdims=True) + epsilon)
    return np.asarray(scaled * tables["gain"] + tables["shift"], np.float32)
