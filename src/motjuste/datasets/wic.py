"""Word-in-Context pairs: WiC as published, SuperGLUE's JSON Lines, and WiC-ITA."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from motjuste.errors import MotjusteError
from motjuste.text.files import read_lines
from motjuste.text.spans import Target, checked_span

_SPLIT_NAMES = {"dev": ("dev", "val", "validation")}
_LABELS = {"t": 1.0, "true": 1.0, "1": 1.0, "f": 0.0, "false": 0.0, "0": 0.0}


@dataclass(frozen=True)
class Pair:
    """Two uses. `gold` is 1 for the same sense and 0 for another, or a graded task's rating."""

    first: Target
    second: Target
    gold: float | None


def find_split(data: Path, split: str, graded: bool = False) -> Path | None:
    """A split's file under a folder. Of several, one with labels comes first."""
    names = _SPLIT_NAMES.get(split, (split,))
    found = [
        path
        for path in sorted(data.rglob("*"))
        if (match := re.fullmatch(r"(.+?)(\.data\.txt|\.jsonl)(\.gz|\.xz)?", path.name))
        and match[1] in names
        and graded == (path.parent.name == "ranking")
    ]
    return max(found, key=lambda path: "gold_truth" in path.parts, default=None)


def read_pairs(path: Path) -> list[Pair]:
    """One split: JSON Lines, or `*.data.txt` with any `*.gold.txt` beside it."""
    lines = [(count, line) for count, line in enumerate(read_lines(path), 1) if line.strip()]
    if not lines:
        raise MotjusteError(f"{path} is empty. Give a split of WiC.")
    as_json = lines[0][1].lstrip().startswith("{")
    gold = path.with_name(path.name.replace(".data.", ".gold."))
    labelled = not as_json and gold != path and gold.exists()
    labels = read_labels(gold, len(lines)) if labelled else [None] * len(lines)
    pairs = []
    for (count, line), label in zip(lines, labels, strict=True):
        try:
            pairs.append(_from_json(json.loads(line)) if as_json else _from_columns(line, label))
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
            wanted = (
                "JSON with a label, sentence1 and its word's start1 and end1, and the same for 2"
                if as_json
                else "a word, its part of speech, two positions such as 2-5, and two sentences, "
                "between tabs"
            )
            raise MotjusteError(f"{path}, line {count}: expected {wanted}.") from None
    return pairs


def read_labels(path: Path, expected: int) -> list[float]:
    """A label on each line: T or F, or JSON with a `label`."""
    labels = list(_labels(path))
    if len(labels) != expected:
        raise MotjusteError(
            f"{path} has {len(labels):,} labels for {expected:,} pairs. Check that it is for this "
            "split, and whole."
        )
    return labels


def _labels(path: Path) -> Iterator[float]:
    for count, line in enumerate(map(str.strip, read_lines(path)), 1):
        try:
            if line:
                yield _label(json.loads(line)["label"] if line.startswith("{") else line)
        except (ValueError, KeyError, RecursionError):
            raise MotjusteError(f"{path}, line {count}: expected T or F.") from None


def _label(value: object) -> float:
    return _LABELS[str(value).lower()]


def _from_json(record: dict[str, Any]) -> Pair:
    def use(n: int) -> Target:
        text = record[f"sentence{n}"] + ""  # a TypeError for what is no string
        target = Target(text, *checked_span(text, (record[f"start{n}"], record[f"end{n}"])))
        if target.word != target.word.strip() or text[: target.start][-1:].isalpha():
            raise ValueError("the offsets have slipped")
        return target

    if "score" in record:
        return Pair(use(1), use(2), float(record["score"]))
    hidden = record.get("label") in (None, -1)
    return Pair(use(1), use(2), None if hidden else _label(record["label"]))


def _from_columns(line: str, label: float | None) -> Pair:
    _, _, positions, *sentences = line.strip().split("\t")
    first, second = (
        _token(sentence.split(), int(position))
        for sentence, position in zip(sentences, positions.split("-"), strict=True)
    )
    return Pair(first, second, label)


def _token(tokens: list[str], position: int) -> Target:
    start = sum(len(token) + 1 for token in tokens[:position])
    return Target(" ".join(tokens), start, start + len(tokens[position]))
