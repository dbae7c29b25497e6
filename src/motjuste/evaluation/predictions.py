"""Predictions in the benchmarks' official formats."""

import json
import math
import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from motjuste.errors import MotjusteError
from motjuste.evaluation.metrics import TOP, Ranked
from motjuste.storage.files import write_text
from motjuste.text.files import read_text

_ANSWER = re.compile(r"(\S.*?\.\w)\s+(\S+)\s+(:::?)(.*)")


@dataclass(frozen=True)
class Predictions:
    """Scored words by item id. `layout` is the file format: swords, best, oot or ranked."""

    layout: str
    lists: Mapping[str, Ranked]


def read_predictions(path: Path) -> Predictions:
    """Read a file in any of the four layouts."""
    text = read_text(path)
    if text.lstrip().startswith("{"):
        return _read_swords(path, text)
    lists, layouts = {}, set()
    for number, line in enumerate(text.split("\n"), 1):
        if line.strip():
            try:
                layout, key, words = _parse_line(line.strip())
            except ValueError:
                raise MotjusteError(
                    f"{path}, line {number}: expected 'bright.a 1 :: word;word' (best), the same "
                    "with ':::' (oot), or 'RESULT', the item and 'word score' pairs between tabs."
                ) from None
            layouts.add(layout)
            lists[key] = words
    if len(layouts) != 1:
        found = " and ".join(sorted(layouts)) or "no"
        raise MotjusteError(f"{path} has {found} answers. Give a file with one kind.")
    return Predictions(layouts.pop(), lists)


def output_files(layout: str, path: Path) -> list[Path]:
    """The files that a run is written to. SemEval's two tasks have one each."""
    if layout != "oot":
        return [path]
    return [path.with_name(f"{path.name}.{task}") for task in ("best", "oot")]


def write_predictions(predictions: Predictions, path: Path) -> None:
    """Write the files of `output_files`."""
    lists, files = predictions.lists, output_files(predictions.layout, path)
    if predictions.layout == "swords":
        write_text(path, json.dumps({"substitutes_lemmatized": False, "substitutes": lists}))
    elif predictions.layout == "ranked":
        rows = (["RESULT", key, *(f"{w} {s}" for w, s in words)] for key, words in lists.items())
        write_text(path, "".join("\t".join(row) + "\n" for row in rows))
    else:
        for file, mark, count in zip(files, ("::", ":::"), (1, TOP), strict=True):
            answers = {key: ";".join(w for w, _ in words[:count]) for key, words in lists.items()}
            write_text(file, "".join(f"{key} {mark} {answer}\n" for key, answer in answers.items()))


def _read_swords(path: Path, text: str) -> Predictions:
    try:
        lists = {
            key: [(word.strip(), _score(score)) for word, score in words]
            for key, words in json.loads(text)["substitutes"].items()
        }
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        raise MotjusteError(
            f"{path} is not a SWORDS result ({type(error).__name__}: {error}). It needs "
            '{"substitutes": {"TARGET ID": [["word", 0.9], ...]}}.'
        ) from error
    return Predictions("swords", lists)


def _parse_line(line: str) -> tuple[str, str, Ranked]:
    if line.startswith("RESULT\t"):
        _, key, *fields = line.split("\t")
        pairs = (field.strip().rpartition(" ") for field in fields if field.strip())
        return "ranked", key.strip(), [(word.strip(), _score(score)) for word, _, score in pairs]
    match = _ANSWER.fullmatch(line)
    if match is None:
        raise ValueError(line)
    words = [word.lstrip() for word in match[4].split(";") if word.strip()]
    scored = [(word, -float(place)) for place, word in enumerate(words)]
    return "best" if match[3] == "::" else "oot", f"{match[1]} {match[2]}", scored


def _score(value: str | float) -> float:
    if math.isnan(score := float(value)):
        raise ValueError("a score is NaN")
    return score
