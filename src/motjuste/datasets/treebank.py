"""Universal Dependencies treebanks, in CoNLL-U."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from conllu.parser import parse_dict_value

from motjuste.errors import MotjusteError, UsageError
from motjuste.records.conll import read_sentences
from motjuste.records.treebank import Sentence
from motjuste.text.files import read_lines
from motjuste.text.spans import Target


@dataclass(frozen=True)
class TreebankWord:
    """A written word. One that joins several, as "comprarlo" does, has the labels of the first."""

    target: Target
    lemma: str
    pos: str
    features: dict[str, str]


def read_treebank(path: Path) -> Iterator[TreebankWord]:
    """Every word, in its sentence."""
    for line, record, _ in read_sentences(enumerate(read_lines(path), 1)):
        try:
            sentence = Sentence(record["conllu"])
            for span, tokens in sentence.words:
                token = tokens[len(tokens) > 1]
                features = parse_dict_value(token["feats"]) or {}
                target = Target(sentence.text, *span)
                yield TreebankWord(target, token["lemma"], token["upos"], features)  # type: ignore[arg-type]
        except (KeyError, UsageError):
            raise MotjusteError(f"{path}, line {line}: expected CoNLL-U's ten columns.") from None
