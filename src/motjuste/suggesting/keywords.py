"""The keywords that a tool was loaded with, which are all that is pickled of it."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from motjuste.encoders.hub import portable_name

Keywords = tuple[tuple[str, Any], ...]
FILES = ("index", "style", "thesaurus")


def portable(keywords: Mapping[str, Any]) -> Keywords:
    """Those that are set, in order, and with paths that hold in any working folder."""
    kept = {key: value for key, value in sorted(keywords.items()) if value is not None}
    kept |= {key: os.fspath(Path(kept[key]).absolute()) for key in FILES if key in kept}
    kept |= {key: portable_name(kept[key]) for key in ("model", "nli") if key in kept}
    return tuple(kept.items())


def stamps(keywords: Mapping[str, Any]) -> list[int]:
    """When the files among the keywords were changed, so that kept answers do not outlive that."""
    files = [Path(keywords[key]) for key in FILES if keywords.get(key)]
    return [path.stat().st_mtime_ns for path in files if path.exists()]


def reload(kind: Any, keywords: Keywords, stamped: list[int]) -> Any:
    """Unpickle. `stamped` is in the pickle only so that it changes when a file does."""
    return kind.load(**dict(keywords))
