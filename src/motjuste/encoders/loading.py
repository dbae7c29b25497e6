"""Choosing an engine, and the layers to read from it."""

from collections.abc import Iterable, Sequence
from importlib.util import find_spec

from motjuste.encoders.protocol import Encoder, EncoderInfo, FreezingEncoder
from motjuste.errors import UsageError, require
from motjuste.jobs.cpus import usable_cpus
from motjuste.storage.files import digest

DEFAULT_MODEL = "sentence-transformers/all-mpnet-base-v2"


def load_encoder(
    model: str,
    engine: str | None = None,
    device: str = "cpu",
    precision: str | None = None,
    threads: int | None = None,
) -> Encoder:
    """Load a hub model or a local folder. `precision` is int8 on onnx unless fp32 is asked for.

    With no `engine` named it is onnx, or torch for a GPU or a model that onnx cannot run.
    """
    if engine is None:
        from motjuste.encoders.onnx_engine import UnsupportedModelError

        try:
            return load_encoder(
                model, "onnx" if device == "cpu" else "torch", device, precision, threads
            )
        except UnsupportedModelError:
            if precision == "int8" or find_spec("transformers") is None:
                raise
            engine = "torch"
    if precision not in (None, "int8", "fp32"):
        raise UsageError(f"The precision is int8 or fp32, not {precision!r}.")
    if engine == "onnx":
        if device != "cpu":
            raise UsageError(f"The onnx engine runs on the CPU. For {device}, add --engine torch.")
        from motjuste.encoders.onnx_engine import OnnxEncoder

        return OnnxEncoder(model, precision or "int8", threads)
    if engine == "torch":
        if precision == "int8":
            raise UsageError("The torch engine runs in fp32. For int8, use --engine onnx.")
        require("torch", "The torch engine", "torch", "transformers")
        from motjuste.encoders.torch_engine import TorchEncoder

        return TorchEncoder(model, device)
    raise UsageError(f"The engine is onnx or torch, not {engine!r}.")


def choose_layers(info: EncoderInfo, asked: Iterable[int] | None = None) -> tuple[int, ...]:
    """The layers asked for, checked; by default the paper's Z = 3..L-2.

    A model too shallow for that uses all of its layers.
    """
    if asked is None:
        return tuple(range(3, info.depth - 1)) or tuple(range(1, info.depth + 1))
    layers = tuple(sorted(set(asked)))
    if not layers or layers[0] < 0 or layers[-1] > info.depth:
        raise UsageError(
            f"{info.name} has layers 0 to {info.depth}, and {list(layers)} were asked for. "
            "Choose one or more in that range."
        )
    return layers


def encoder_identity(fingerprint: str, layers: Sequence[int]) -> str:
    """What a probe's input depends on."""
    return digest(fingerprint, list(layers))


def choose_rerank(encoder: Encoder, asked: str | None) -> str:
    """The way of reranking asked for, checked; by default frozen if the encoder can, else exact."""
    freezes = isinstance(encoder, FreezingEncoder)
    if asked == "frozen" and not freezes:
        raise UsageError("Frozen reranking needs the onnx engine. Use --rerank exact with others.")
    return asked or ("frozen" if freezes else "exact")


def bulk_encoder(
    model: str, engine: str | None, device: str, precision: str | None, jobs: int | None
) -> tuple[Encoder, int]:
    """An encoder and how many jobs share it. On onnx, a core for each job beats sharing them."""

    encoder = load_encoder(model, engine, device, precision, threads=1)
    return encoder, jobs or (usable_cpus() if isinstance(encoder, FreezingEncoder) else 1)
