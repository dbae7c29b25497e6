"""Finding a model's files: in a folder, in the hub's cache, or by downloading them."""

import errno
import hashlib
import os
import re
import tomllib
from functools import cache
from pathlib import Path
from typing import Any

from motjuste.errors import MotjusteError
from motjuste.storage.files import SHIPPED

_DISK = (errno.EACCES, errno.EPERM, errno.EROFS, errno.ENOSPC, errno.ENOTDIR, errno.EEXIST)


@cache
def pins() -> dict[str, Any]:
    """For each default model, its `revision` and the digests of its `files`."""
    return tomllib.loads((SHIPPED / "models.toml").read_text("utf-8"))


def model_file(model: str, name: str) -> Path | None:
    """A file of a local folder or a hub model, or None if the model has no such file.

    The hub is asked only about files that its cache knows nothing of.
    """
    if Path(model).is_dir():
        path = Path(model) / name
        return path if path.is_file() else None
    return cached_file(model, name) or _download(model, name)


def cached_file(model: str, name: str) -> Path | None:
    """A file in the hub's cache. Importing the hub's client takes longer than loading a model."""
    folder, pin = _hub_cache() / f"models--{model.replace('/', '--')}", pins().get(model)
    try:
        if pin is None or name not in pin["files"]:
            path = folder / "snapshots" / (folder / "refs" / "main").read_text() / name
            return path if path.is_file() else None
        if (path := folder / "snapshots" / str(pin["revision"]) / name).is_file():
            return path
        others = (path for path in sorted(folder.glob(f"snapshots/*/{name}")) if path.is_file())
        return next((path for path in others if file_digest(path) == pin["files"][name]), None)
    except (OSError, ValueError):
        return None


def pinned_folder(model: str) -> str:
    """A default model's folder in the cache, once it has every file; any other name as it is."""
    if Path(model).is_dir() or model not in pins():
        return model
    paths = [model_file(model, name) for name in pins()[model]["files"]]
    return str(paths[-1].parent) if paths[-1] else model


def file_digest(path: Path) -> str:
    """A file's SHA-256. The hub's cache names a large file by it, and a pin has it too."""
    if re.fullmatch("[0-9a-f]{64}", stored := path.resolve().name):
        return stored
    for pin in pins().values():
        if path.parent.name == pin["revision"] and path.name in pin["files"]:
            return str(pin["files"][path.name])
    return _hashed(path)


def _hashed(path: Path) -> str:
    with path.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()


def _hub_cache() -> Path:
    get = os.environ.get
    home = get("HF_HOME") or Path(get("XDG_CACHE_HOME") or "~/.cache", "huggingface")
    folder = get("HF_HUB_CACHE") or get("HUGGINGFACE_HUB_CACHE") or Path(home, "hub")
    return Path(os.path.expandvars(folder)).expanduser()


def _download(model: str, name: str) -> Path | None:
    from huggingface_hub import errors, hf_hub_download, try_to_load_from_cache

    pin, folder = pins().get(model, {}), _hub_cache()
    try:
        if not pin and try_to_load_from_cache(model, name, cache_dir=folder) is not None:
            return None  # the cache has noted that there is no such file
        try:
            path = Path(
                hf_hub_download(model, name, revision=pin.get("revision"), cache_dir=folder)
            )
        except (errors.HfHubHTTPError, errors.LocalEntryNotFoundError):
            if not pin:
                raise
            # A mirror may serve only the main branch.
            path = Path(hf_hub_download(model, name, cache_dir=folder))
    except errors.RemoteEntryNotFoundError:
        return None
    except Exception as error:  # the client lets out those of whichever HTTP library it has
        raise _explained(model, error) from error
    if (wanted := pin.get("files", {}).get(name)) and _hashed(path) != wanted:
        path.resolve().unlink()
        path.unlink(missing_ok=True)
        raise MotjusteError(
            f"The {name} served for {model!r} is not that of revision {pin['revision'][:7]}, which "
            "motjuste's data was made with. Download it from huggingface.co itself, or copy the "
            "model's folder from another machine and pass --model FOLDER."
        )
    return path


def _explained(model: str, error: Exception) -> MotjusteError:
    from huggingface_hub import errors

    if isinstance(error, OSError) and error.errno in _DISK:
        return MotjusteError(
            f"Cannot keep the model {model!r} in {_hub_cache()}: {error.strerror}. Set HF_HOME to "
            "a folder that you may write to, with 1 GB free."
        )
    if isinstance(error, errors.HfHubHTTPError | errors.LocalEntryNotFoundError | ValueError):
        return MotjusteError(
            f"Cannot get the model {model!r}: it is no local folder, it is not in the cache, and "
            "huggingface.co has no such public model or cannot be reached. Check the name. Then "
            "connect once to download it, or copy its folder from another machine and pass "
            "--model FOLDER."
        )
    return MotjusteError(
        f"The download of {model!r} broke off ({type(error).__name__}). Check the connection, "
        "and run the same command again."
    )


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
