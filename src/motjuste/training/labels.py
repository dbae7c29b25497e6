"""Model-labelled edits and senses, which the folder `labels` describes."""

import hashlib
import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from motjuste.errors import MotjusteError
from motjuste.text.edits import Edit
from motjuste.text.files import read_lines
from motjuste.text.spans import Target

VALUES = {"p": 1.0, "d": 0.3, "w": 0.0}  # pastes, doubtful, wrong


@dataclass(frozen=True)
class Labelled:
    """A target, the gloss of its sense ("" if none fits), and the mean value of each edit."""

    target: Target
    gloss: str | None
    edits: Mapping[Edit, float]
    lemmas: Mapping[str, float]  # the best value of each lemma's edits


def sentence_digest(sentence: str) -> str:
    """What names a sentence of the corpus."""
    return hashlib.sha256(sentence.encode()).hexdigest()[:16]


def read_labels(folder: Path, corpus: Sequence[Path]) -> Iterator[Labelled]:
    """Every target of a folder's files. `corpus` has the sentences that they name by digest."""
    records = [
        json.loads(line) for path in sorted(folder.glob("*.jsonl")) for line in read_lines(path)
    ]
    wanted = {record["digest"] for record in records if "digest" in record}
    names = {record["file"] for record in records if "digest" in record}
    lines = (
        line.strip()
        for path in corpus
        if path.name.split(".")[0] in names
        for line in read_lines(path)
    )
    sentences = {digest: line for line in lines if (digest := sentence_digest(line)) in wanted}
    if missing := len(wanted) - len(sentences):
        raise MotjusteError(
            f"The corpus lacks {missing:,} of the labelled sentences. Check its path."
        )
    for record in records:
        edits, lemmas = dict[Edit, float](), dict[str, float]()
        for start, end, text, lemma, verdicts in record["edits"]:
            value = edits[Edit(start, end, text)] = sum(map(VALUES.__getitem__, verdicts)) / len(
                verdicts
            )
            lemmas[lemma] = max(value, lemmas.get(lemma, 0))
        target = Target(record.get("text") or sentences[record["digest"]], *record["span"])
        yield Labelled(target, record.get("gloss"), edits, lemmas)
