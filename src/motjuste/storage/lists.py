"""Word lists, which are data: TOML whose strings hold words between spaces."""

import tomllib
from pathlib import Path


def read_lists(module: str, name: str) -> dict[str, frozenset[str]]:
    """The lists in `name`.toml, beside the file `module`."""
    return {key: frozenset(text.split()) for key, text in _read(module, name).items()}


def read_rows(module: str, name: str) -> dict[str, list[list[str]]]:
    """The same, for lists in which each line is a row. A word's `_` stands for a space."""
    return {
        key: [[word.replace("_", " ") for word in line.split()] for line in text.splitlines()]
        for key, text in _read(module, name).items()
    }


def _read(module: str, name: str) -> dict[str, str]:
    return tomllib.loads(Path(module).with_name(f"{name}.toml").read_text("utf-8"))
