"""Finding a model's files, and telling one model's weights from another's."""

import hashlib
import os
import re
from collections.abc import Iterable
from pathlib import Path

import numpy as np

from motjuste.errors import MotjusteError
from motjuste.maths.arrays import Array
from motjuste.storage.files import cache_folder, digest, write_text

FINGERPRINT_VALUES = 64
_IN_A_BLOCK = re.compile(r"(^|\.)\d+\.")


def model_file(model: str, name: str) -> Path | None:
    """A file of a local folder or a hub model, or None if the model has no such file.

    The hub is asked only about files that its cache knows nothing of.
    """
    if Path(model).is_dir():
        path = Path(model) / name
        return path if path.is_file() else None
    # Importing the hub's client takes longer than loading the model, so its answer is noted.
    places = [os.environ.get(key) for key in ("HF_HUB_CACHE", "HF_HOME")]
    note = cache_folder() / "files" / digest(model, name, places)
    if note.is_file() and (noted := Path(note.read_text("utf-8"))).is_file():
        return noted
    found = _hub_file(model, name)
    if found is not None:
        write_text(note, str(found))
    return found


def _hub_file(model: str, name: str) -> Path | None:
    from huggingface_hub import errors, try_to_load_from_cache

    try:
        cached = try_to_load_from_cache(model, name)
        if cached is not None:
            return Path(cached) if isinstance(cached, str) else None

        from huggingface_hub import hf_hub_download

        return Path(hf_hub_download(model, name))
    except (errors.HfHubHTTPError, errors.EntryNotFoundError, OSError, ValueError) as error:
        if isinstance(error, errors.RemoteEntryNotFoundError):
            return None
        raise unavailable(model) from error


def check_model(model: str) -> None:
    """Refuse a name that is no model's, without fetching any weights."""
    if model_file(split_stack(model)[0], "config.json") is None:
        raise MotjusteError(f"{model!r} has no config.json, so it is no model. Check the name.")


def split_stack(model: str) -> tuple[str, str]:
    """`facebook/bart-large#decoder` as its name and its stack, which may be empty."""
    name, mark, stack = model.rpartition("#")
    return (name, stack) if mark and not Path(model).is_dir() else (model, "")


def portable_name(model: str) -> str:
    """A name that finds the model from any working folder."""
    name, stack = split_stack(model)
    return f"{Path(name).resolve()}#{stack}".removesuffix("#") if Path(name).is_dir() else model


def unavailable(model: str) -> MotjusteError:
    """The error for a model that is neither here nor to be had."""
    return MotjusteError(
        f"Cannot get the model {model!r}: it is no local folder, it is not in the cache, and "
        "huggingface.co has no such public model or cannot be reached. Check the name. Then "
        "connect once to download it, or copy its folder from another machine and pass "
        "--model FOLDER."
    )


def is_block_matrix(name: str, shape: Iterable[int]) -> bool:
    """Whether a tensor is a matrix inside a transformer block, not an embedding or a head."""
    return bool(_IN_A_BLOCK.search(name)) and len(list(shape)) == 2


def fingerprint(first_rows: Iterable[Array]) -> str:
    """A digest of the start of every block matrix.

    It ignores names, order and file format, so both engines and a re-saved copy agree.
    """
    rows = sorted(np.asarray(row[:FINGERPRINT_VALUES], "<f4").tobytes() for row in first_rows)
    return hashlib.sha256(b"".join(rows)).hexdigest()[:16]
