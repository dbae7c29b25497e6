"""Where caches live, and how a file is written so that it is whole or absent."""

import errno
import hashlib
import json
import os
import shutil
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from motjuste.errors import MotjusteError

SHIPPED = Path(__file__).parents[1] / "data"


def cache_folder() -> Path:
    """The folder for what can be made again: `MOTJUSTE_CACHE`, or the platform's own."""
    from platformdirs import user_cache_path

    chosen = os.environ.get("MOTJUSTE_CACHE")
    return Path(chosen) if chosen else user_cache_path("motjuste", appauthor=False)


def digest(*values: object) -> str:
    """A short name for a set of settings."""
    return hashlib.sha256(json.dumps(values).encode()).hexdigest()[:12]


@contextmanager
def atomic(path: Path) -> Iterator[BinaryIO]:
    """Write beside `path`, and move into place only when the block ends without an error."""
    draft = path.with_name(f".{path.name}.{uuid.uuid4().hex[:8]}.part")
    try:
        with writing(path):
            path.parent.mkdir(parents=True, exist_ok=True)
            with draft.open("wb") as stream:
                yield stream
                stream.flush()
                os.fsync(stream.fileno())
            with suppress(OSError):  # there is no file yet
                shutil.copymode(path, draft)
            draft.replace(path)
    finally:
        with suppress(OSError):
            draft.unlink()


@contextmanager
def writing(path: Path) -> Iterator[None]:
    """Explain a failure to write `path`."""
    try:
        yield
    except OSError as error:
        remedy = "Choose another place."
        if error.errno in (errno.ENOSPC, errno.EDQUOT):
            remedy = "Free some space, or choose another place."
        elif isinstance(error, PermissionError):  # Windows will not replace a file that is open
            remedy = "Close any program that has it open, or choose a place that you may write to."
        raise MotjusteError(f"Cannot write {path}: {error.strerror or error}. {remedy}") from error


def write_text(path: Path, text: str) -> None:
    """Write UTF-8 text atomically."""
    with atomic(path) as stream:
        stream.write(text.encode())


def check_writable(path: Path) -> None:
    """Fail now, rather than after a long job, if `path` cannot become a file."""
    if path.is_dir():
        raise MotjusteError(f"{path} is a folder. Give the name of a file to write.")
    parent = next(folder for folder in path.absolute().parents if folder.exists())
    if not parent.is_dir() or not os.access(parent, os.W_OK):
        raise MotjusteError(f"Cannot write {path}: {parent} is not a writable folder.")
