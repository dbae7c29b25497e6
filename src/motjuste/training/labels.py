"""Model-labelled edits and senses, which the folder `labels` describes."""

import hashlib
import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean
from typing import Any

from motjuste.errors import MotjusteError
from motjuste.text.edits import Edit
from motjuste.text.files import read_lines
from motjuste.text.spans import Target

VALUES = {"p": 1.0, "d": 0.3, "w": 0.0, "g": 0.0}  # pastes, doubtful, wrong, ungrammatical


@dataclass(frozen=True)
class Labelled:
    """A target, the glosses that are right for it if that was asked, and each edit's mean value."""

    target: Target
    glosses: Sequence[str] | None
    edits: Mapping[Edit, float]
    lemmas: Mapping[str, float]  # the best value of each lemma's edits


def sentence_digest(sentence: str) -> str:
    """What names a sentence of the corpus."""
    return hashlib.sha256(sentence.encode()).hexdigest()[:16]


def sentences_of(records: Sequence[Mapping[str, Any]], corpus: Sequence[Path]) -> list[str]:
    """Each record's text, or the sentence of the corpus that it names."""
    wanted = {record["digest"] for record in records if "digest" in record}
    names = {record["file"] for record in records if "digest" in record}
    paths = (path for path in corpus if path.name.split(".")[0] in names)
    lines = (line.strip() for path in paths for line in read_lines(path))
    sentences = {digest: line for line in lines if (digest := sentence_digest(line)) in wanted}
    if missing := len(wanted) - len(sentences):
        raise MotjusteError(f"The corpus lacks {missing:,} labelled sentences. Check its path.")
    return [record.get("text") or sentences[record["digest"]] for record in records]


def read_labels(folder: Path, corpus: Sequence[Path]) -> Iterator[Labelled]:
    """Every target of a folder's files."""
    paths = sorted(folder.glob("*.jsonl"))
    records = [json.loads(line) for path in paths for line in read_lines(path)]
    for record, sentence in zip(records, sentences_of(records, corpus), strict=True):
        edits, lemmas = dict[Edit, float](), dict[str, float]()
        for start, end, text, lemma, verdicts in record["edits"]:
            if verdicts:
                value = edits[Edit(start, end, text)] = fmean(map(VALUES.__getitem__, verdicts))
                lemmas[lemma] = max(value, lemmas.get(lemma, 0))
        yield Labelled(Target(sentence, *record["span"]), record.get("glosses"), edits, lemmas)
