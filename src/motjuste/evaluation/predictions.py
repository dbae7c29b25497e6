"""Predictions in the benchmarks' official formats."""

import json
import math
import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from motjuste.datasets.items import Item
from motjuste.errors import MotjusteError
from motjuste.evaluation.metrics import TOP, Ranked
from motjuste.records.reading import read_records
from motjuste.storage.files import write_text
from motjuste.suggesting.answers import target_keywords
from motjuste.text.files import read_text
from motjuste.text.spans import find_target

_ANSWER = re.compile(r"(\S.*?\.\w)\s+(\S+)\s+(:::?)(.*)")


@dataclass(frozen=True)
class Predictions:
    """Scored words by item id. `layout` is the file format: swords, best, oot, ranked, records."""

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


def read_suggested(path: Path, items: Sequence[Item]) -> Predictions:
    """Records as `suggest --json` prints them. Each is for the item with its id, or its target."""
    by_target, lists = defaultdict(list), dict[str, Ranked]()
    for item in items:
        by_target[item.target].append(item.id)
    ids = {item.id for item in items}
    for record in read_records(path, form="jsonl")[1]:
        values = record.values
        try:
            if "error" in values:  # `suggest` could not answer it
                continue
            ranked = [
                (entry["word"].strip(), _score(entry.get("score", -place)))
                for place, entry in enumerate(values["suggestions"])
            ]
            key = str(values.get("id"))
            keys = (
                [key] if key in ids else by_target[find_target(**target_keywords(values, "text"))]
            )
        except (ValueError, KeyError, TypeError, AttributeError):
            raise MotjusteError(
                f'{path}, line {record.line}: expected an "id" or a target, and "suggestions" such '
                'as [{"word": "fine", "score": 0.9}], as suggest --json prints.'
            ) from None
        lists |= dict.fromkeys(keys, ranked)
    return Predictions("records", lists)


def as_record(item: Item, ranked: Ranked) -> dict[str, Any]:
    """An item's answer in that shape."""
    target, suggestions = item.target, [{"word": word, "score": score} for word, score in ranked]
    place = {"text": target.text, "start": target.start, "end": target.end, "target": target.word}
    return {"id": item.id, **place, "suggestions": suggestions}


def output_files(layout: str, path: Path) -> list[Path]:
    """The files that a run is written to. SemEval's two tasks have one each."""
    if layout != "oot":
        return [path]
    return [path.with_name(f"{path.name}.{task}") for task in ("best", "oot")]


def write_predictions(predictions: Predictions, path: Path, items: Sequence[Item]) -> None:
    """Write the files of `output_files`."""
    lists, files = predictions.lists, output_files(predictions.layout, path)
    if predictions.layout == "records":
        write_text(path, "".join(json.dumps(as_record(x, lists[x.id])) + "\n" for x in items))
    elif predictions.layout == "swords":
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
