"""One transformer layer as an ONNX graph, in fp32 or int8.

A layer is a graph of its own so that a pass can stop at any depth. It takes several passes at
once, which share its matrix products and nothing else. Each may bring the keys and values of a
context that was encoded before, and gets back those of its own tokens.
"""

import math
from collections.abc import Mapping
from typing import Any

import numpy as np
from onnx import TensorProto, helper, numpy_helper

from motjuste.maths.arrays import Array

LINEARS = ("qkv", "mix", "up", "down")
_FOR_EACH_PASS = ("bias", "past_keys", "past_values", "keys", "values")
_MICROSOFT = "com.microsoft"
# Without VNNI, AVX2 adds pairs of u8 x s8 products in 16 bits: 8-bit weights would saturate.
_WEIGHT_LIMIT = 63


class Graph:
    """Collects nodes and constants. One inside another needs a `prefix` for their names."""

    def __init__(self, prefix: str = "") -> None:
        self._prefix = prefix
        self._nodes: list[Any] = []
        self._constants: list[Any] = []

    def op(self, kind: str, *inputs: str | Array, out: str = "", **attributes: Any) -> str:
        """Add a node, whose array inputs become constants, and return its output's name."""
        names = [item if isinstance(item, str) else self._constant(item) for item in inputs]
        out = out or f"{self._prefix}n{len(self._nodes)}"
        self._nodes.append(helper.make_node(kind, names, [out], **attributes))
        return out

    def for_each(self, body: "Graph", inputs: list[str], outputs: list[str]) -> None:
        """Run `body` on the items of some lists. It knows their names by its prefix."""
        ports = ([body._prefix + name for name in names] for names in (inputs, outputs))
        self._nodes.append(
            helper.make_node("SequenceMap", inputs, outputs, body=body._made(*ports))
        )

    def serialize(self, inputs: list[str], outputs: list[str]) -> bytes:
        """The model, whose inputs and outputs have any shape."""
        graph = self._made(inputs, outputs)
        opsets = [helper.make_opsetid("", 17), helper.make_opsetid(_MICROSOFT, 1)]
        model = helper.make_model(graph, opset_imports=opsets, ir_version=8)
        return bytes(model.SerializeToString())

    def _made(self, inputs: list[str], outputs: list[str]) -> Any:
        def port(name: str) -> Any:
            kind = TensorProto.INT64 if name == "lengths" else TensorProto.FLOAT
            if name in _FOR_EACH_PASS:
                return helper.make_tensor_sequence_value_info(name, kind, None)
            return helper.make_tensor_value_info(name, kind, None)

        ports = [*map(port, inputs)], [*map(port, outputs)]
        return helper.make_graph(self._nodes, "motjuste", *ports, self._constants)

    def _constant(self, value: Array) -> str:
        name = f"{self._prefix}c{len(self._constants)}"
        self._constants.append(numpy_helper.from_array(value, name))
        return name


def layer_graph(
    weights: Mapping[str, Array],
    heads: int,
    epsilon: float,
    peaks: Mapping[str, Array] | None,
    gpt: bool = False,
) -> bytes:
    """Build a layer: int8 given each linear map's input `peaks` by channel, else fp32.

    BERT's normalises after each block, and with `gpt` it normalises before.

    Inputs are `x` (1, tokens, width), the `lengths` of the passes that it holds, and for each of
    them `bias` (heads or 1, length, past + length), `past_keys` (1, heads, size, past) and
    `past_values` (1, heads, past, size). Outputs are `y`, and each pass's `keys` and `values`; in
    fp32 also each linear map's input, from which to measure the peaks.
    """
    graph = Graph()
    op = graph.op
    width = len(weights["mix.bias"])

    def linear(name: str, x: str) -> str:
        matrix, bias = weights[f"{name}.weight"].T, weights[f"{name}.bias"]
        if peaks is None:
            return op("Add", op("MatMul", op("Identity", x, out=name), matrix), bias)
        return op("Add", _int8_product(graph, x, matrix, peaks[name]), bias)

    def norm(name: str, x: str, wanted: bool, out: str = "") -> str:
        if not wanted:
            return op("Identity", x, out=out) if out else x
        gain, shift = weights[f"{name}.weight"], weights[f"{name}.bias"]
        return op("LayerNormalization", x, gain, shift, epsilon=epsilon, out=out)

    qkv = linear("qkv", norm("mix_norm", "x", gpt))
    op("SplitToSequence", qkv, "lengths", axis=1, out="rows")
    graph.for_each(
        _attention(heads, width),
        ["rows", "bias", "past_keys", "past_values"],
        ["attended", "keys", "values"],
    )
    attended = op("ConcatFromSequence", "attended", axis=1)
    middle = norm("mix_norm", op("Add", "x", linear("mix", attended)), not gpt)
    expanded = linear("up", norm("down_norm", middle, gpt))
    expanded = op("FastGelu" if gpt else "Gelu", expanded, domain=_MICROSOFT)
    norm("down_norm", op("Add", middle, linear("down", expanded)), not gpt, out="y")
    return graph.serialize(
        ["x", "lengths", "bias", "past_keys", "past_values"],
        ["y", "keys", "values", *(LINEARS if peaks is None else ())],
    )


def _attention(heads: int, width: int) -> Graph:
    """That of one pass. Padding, or a mask between passes, would change the order of its sums."""
    graph, size = Graph("own "), width // heads
    op = graph.op
    qkv = op("Reshape", "own rows", np.array([0, 0, 3, heads, size], np.int64))
    query, key, value = (op("Gather", qkv, np.array(i, np.int64), axis=2) for i in range(3))
    query = op("Transpose", query, perm=[0, 2, 1, 3])
    key = op("Transpose", key, perm=[0, 2, 3, 1], out="own keys")
    value = op("Transpose", value, perm=[0, 2, 1, 3], out="own values")
    keys = op("Concat", "own past_keys", key, axis=3)
    values = op("Concat", "own past_values", value, axis=2)
    scores = op("FusedMatMul", query, keys, alpha=1 / math.sqrt(size), domain=_MICROSOFT)
    attended = op("MatMul", op("Softmax", op("Add", scores, "own bias"), axis=-1), values)
    attended = op("Transpose", attended, perm=[0, 2, 1, 3])
    op("Reshape", attended, np.array([0, 0, width], np.int64), out="own attended")
    return graph


def head_graph(matrix: Array, peaks: Array) -> bytes:
    """From `x` (tokens, width), the log of the summed exponentials of `x @ matrix`, in int8."""
    graph = Graph()
    logits = _int8_product(graph, "x", matrix, peaks)
    # Exp and Log treat an array's last few values differently; this treats every row alike.
    both = logits, graph.op("LogSoftmax", logits, axis=-1)
    firsts = (graph.op("Gather", values, np.array([0], np.int64), axis=1) for values in both)
    graph.op("Sub", *firsts, out="y")
    return graph.serialize(["x"], ["y"])


def _int8_product(graph: Graph, x: str, matrix: Array, peaks: Array) -> str:
    """`x @ matrix`, with one scale for each row of `x` and each column of `matrix`.

    A few channels of `x` are far larger than the rest, and would use up a row's range. Dividing
    them by a factor that the weights take on shares the error out (SmoothQuant, alpha 0.5).
    """
    op = graph.op
    smooth = np.sqrt(np.maximum(peaks, 1e-3) / np.maximum(np.abs(matrix).max(axis=1), 1e-5))
    # Coarse steps hide the last bits of the peaks, which differ between processors.
    smooth = np.exp2(np.round(np.log2(smooth) * 4) / 4).astype(np.float32)
    matrix = matrix * smooth[:, None]
    steps = np.maximum(np.abs(matrix).max(axis=0), 1e-12) / np.float32(_WEIGHT_LIMIT)
    codes = np.rint(matrix / steps).astype(np.int8)

    one, middle = np.array(1, np.float32), np.array(128, np.uint8)
    x = op("Mul", x, 1 / smooth)
    peak = op("Max", op("ReduceMax", op("Abs", x), axes=[-1]), np.array(1e-9, np.float32))
    rows = op(
        "QuantizeLinear", op("Mul", x, op("Div", np.array(127, np.float32), peak)), one, middle
    )
    product = op("MatMulIntegerToFloat", rows, codes, one, steps / 127, middle, domain=_MICROSOFT)
    return op("Mul", product, peak)
