"""A user's own gold, as records."""

import math
from pathlib import Path
from typing import Any

from motjuste.datasets.items import Item
from motjuste.errors import MotjusteError, UsageError
from motjuste.languages.protocol import PARTS_OF_SPEECH, Language
from motjuste.records.reading import Record, read_records
from motjuste.substitute.checks import check_choice, checked_words
from motjuste.suggesting.answers import target_keywords
from motjuste.text.spans import find_target


def read_gold(path: Path, language: Language) -> list[Item]:
    """Each record has a target as for `suggest`, and `gold`; perhaps `id`, `pos`, `candidates`."""
    items: dict[str, Item] = {}
    for record in read_records(path, form="jsonl")[1]:
        try:
            item = _item(record, language)
            if items.setdefault(item.id, item) is not item:
                raise UsageError(f"The id {item.id!r} is there twice. Give each record its own.")
        except UsageError as error:
            raise MotjusteError(f"{path}, line {record.line}: {error}") from None
    return list(items.values())


def _item(record: Record, language: Language) -> Item:
    if record.error:
        raise UsageError(record.error)
    values = record.values
    target, votes = find_target(**target_keywords(values, "text")), _votes(values.get("gold"))
    check_choice('"pos"', values.get("pos"), PARTS_OF_SPEECH)
    pos = values.get("pos") or language.describe(target.word).pos or ""
    candidates = checked_words('"candidates"', values.get("candidates") or votes)
    key = str(values.get("id", f"line {record.line}"))
    return Item(key, target, language.lemma(target.word, pos), pos, votes, {}, candidates)


def _votes(gold: Any) -> dict[str, float]:
    if isinstance(gold, list) and all(isinstance(word, str) for word in gold):
        return dict.fromkeys(gold, 1)
    counts = gold.values() if isinstance(gold, dict) else [None]
    if not all(isinstance(count, int | float) and 0 <= count < math.inf for count in counts):
        raise UsageError('"gold" must be a list of words, or votes such as {"fine": 2, "big": 1}.')
    return dict(gold)
