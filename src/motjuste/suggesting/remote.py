"""What each worker of a cluster loads."""

from collections.abc import Mapping
from contextlib import AbstractContextManager
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from motjuste.encoders.hub import portable_name, split_stack
from motjuste.encoders.loading import load_encoder
from motjuste.encoders.protocol import Encoder
from motjuste.index.format import load_index
from motjuste.jobs.cluster import Cluster, best_device, connect
from motjuste.suggesting.keywords import FILES
from motjuste.suggesting.suggester import Suggester

Keywords = dict[str, Any]


def remote_encoders(
    address: str, keywords: Keywords, jobs: int | None
) -> AbstractContextManager[Cluster[Encoder]]:
    """Workers with an encoder, from the keywords of `load_encoder`."""
    load = partial(_encoder, keywords, portable_name(keywords["model"]))
    return connect(address, load, _luggage(keywords), jobs)


def remote_suggesters(
    address: str, keywords: Keywords
) -> AbstractContextManager[Cluster[Suggester]]:
    """Workers with a suggester, from the keywords of `Suggester.load`."""
    if keywords.get("index") and not keywords.get("model"):
        keywords = keywords | {"model": load_index(Path(keywords["index"])).model}
    return connect(address, partial(_suggester, keywords), _luggage(keywords), None)


def _luggage(keywords: Keywords) -> dict[str, Path]:
    """The driver's own files among the options."""
    files = {key: Path(keywords[key]) for key in FILES if keywords.get(key)}
    folder = Path(split_stack(keywords.get("model") or "")[0])
    return files | ({"model": folder} if keywords.get("model") and folder.is_dir() else {})


def _here(keywords: Keywords, places: Mapping[str, str]) -> Keywords:
    """The options as a worker needs them: with its own paths, and its GPU unless onnx is asked."""
    local = keywords | dict(places)
    if "model" in places and (stack := keywords["model"].partition("#")[2]):
        local["model"] += f"#{stack}"
    on_onnx = {"onnx", "int8", "frozen"} & {
        local.get(key) for key in ("engine", "precision", "rerank")
    }
    return local if on_onnx or local["device"] != "cpu" else local | {"device": best_device()}


def _encoder(keywords: Keywords, name: str, places: Mapping[str, str]) -> Encoder:
    encoder: Any = load_encoder(**_here(keywords, places), threads=1)
    encoder.info = replace(encoder.info, name=name)
    return encoder  # type: ignore[no-any-return]


def _suggester(keywords: Keywords, places: Mapping[str, str]) -> Suggester:
    return Suggester.load(**_here(keywords, places))
