"""What running a GPT-2 and converting one have in common."""

from collections.abc import Mapping

import numpy as np

from motjuste.maths.arrays import Array

HEAD = "head.onnx"
# BPE numbers its tokens by frequency. Summing over these, and the token itself, costs a third.
NORMALISED_OVER = 16_384
_HIDDEN = np.float32(-1e4)


def causal_bias(branches: Array) -> Array:
    """Each token attends to earlier ones of the trunk, which is branch 0, and of its own branch."""
    visible = np.tri(len(branches), dtype=bool) & (
        (branches == 0) | (branches[:, None] == branches)
    )
    return np.asarray(_HIDDEN * ~visible[None])


def last_states(x: Array, tables: Mapping[str, Array], epsilon: float) -> Array:
    """The last layer's output, normalised for the head."""
    centred = x - x.mean(axis=-1, keepdims=True)
    scaled = centred / np.sqrt(np.square(centred).mean(axis=-1, keepdims=True) + epsilon)
    return np.asarray(scaled * tables["gain"] + tables["shift"], np.float32)
