"""TWSI 2.0 (Biemann, 2012), as the context-eval project has it."""

import re
from pathlib import Path

from motjuste.datasets.items import Item
from motjuste.errors import MotjusteError
from motjuste.text.files import read_lines
from motjuste.text.spans import Target


def read_twsi(path: Path) -> list[Item]:
    """Read `Dataset-TWSI-*.csv`, or the one in a folder. The votes are for the noun's sense."""
    if path.is_dir():
        path = min(path.glob("Dataset-TWSI*"), default=path / "Dataset-TWSI-dev.csv")
    items = []
    for number, line in enumerate(read_lines(path), 1):
        try:
            key, lemma, _, place, _, _, related, _, text = line.rstrip("\n").split("\t")
            if key != "context_id":
                pairs = (
                    entry.strip().rpartition(":") for entry in related.split(",") if ":" in entry
                )
                votes = {word: int(count) for word, _, count in pairs}
                start, end = map(int, place.split(","))
                target = _aligned(Target(text.rstrip(), start, end), lemma)
                items.append(Item(f"{lemma}.n {key}", target, lemma, "noun", votes, {}, [*votes]))
        except ValueError:
            raise MotjusteError(f"{path}, line {number}: expected TWSI's nine columns.") from None
    return items


def _aligned(given: Target, lemma: str) -> Target:
    """As published, one span in eight is a few characters off. Its length is right."""
    stem, length = re.escape(lemma[: max(len(lemma) - 3, 1)]), given.end - given.start
    words = re.finditer(rf"\b{stem}[a-z]*", given.text, re.IGNORECASE)
    spans = (word.span() for word in words if len(word[0]) == length)
    nearest = min(spans, key=lambda span: abs(span[0] - given.start), default=given.span)
    return Target(given.text, *nearest)
