"""SWORDS (Lee et al., 2021)."""

import json
from collections import Counter, defaultdict
from pathlib import Path
from typing import Any

from motjuste.datasets.items import Item
from motjuste.errors import MotjusteError
from motjuste.text.files import read_text
from motjuste.text.spans import Target


def read_swords(path: Path, split: str | None = None) -> list[Item]:
    """Read a `swords-v1.1_*.json.gz`, or the one for `split` in a folder."""
    if path.is_dir():
        files = sorted(path.glob(f"swords*_{split or 'test'}.json*"))
        if not files:
            raise MotjusteError(f"{path} has no swords*_{split or 'test'}.json.gz. Name the file.")
        path = files[-1]
    try:
        return _items(json.loads(read_text(path)))
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        raise MotjusteError(
            f"{path} is not a SWORDS file ({type(error).__name__}: {error}). "
            "Give one such as swords-v1.1_test.json.gz."
        ) from error


def _items(data: dict[str, Any]) -> list[Item]:
    votes: defaultdict[str, Counter[str]] = defaultdict(Counter)
    judges: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for key, entry in data["substitutes"].items():
        labels = [label for label in data["substitute_labels"][key] if label != "UNSURE"]
        votes[entry["target_id"]][entry["substitute"]] += sum(map("TRUE".__eq__, labels))
        judges[entry["target_id"]][entry["substitute"]] += len(labels)
    items = []
    for key, entry in data["targets"].items():
        text, start = data["contexts"][entry["context_id"]]["context"], entry["offset"]
        target = Target(text, start, start + len(entry["target"]))
        lemma = (entry.get("extra") or {}).get("coinco_lemma", target.word).lower()
        pos = entry["pos"].lower()
        gold = dict(votes[key]), dict(judges[key])
        items.append(Item(key, target, lemma, pos, *gold, list(judges[key])))
    return items
