"""SemCor 3.0's SGML."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from motjuste.errors import MotjusteError
from motjuste.text.files import read_text
from motjuste.text.spans import Span

_SENTENCE = re.compile(r"<s snum=\d+>(.*?)</s>", re.DOTALL)
_TOKEN = re.compile(r"<(?:wf|punc)([^>]*)>([^<]*)</")
_ATTRIBUTE = re.compile(r'(\w+)=("[^"]*"|\S+)')
_JOINS_LEFT = re.compile(r"[.,;:!?)\]%]|''|n't|'\w*")


@dataclass(frozen=True)
class Token:
    """A word or phrase, with SemCor's attributes: `pos`, `lemma`, `lexsn`, `pn` and others."""

    span: Span
    attributes: dict[str, str]


@dataclass(frozen=True)
class Sentence:
    """A sentence, spaced as it would be typed."""

    text: str
    tokens: list[Token]


def read_semcor(folder: Path) -> Iterator[Sentence]:
    """Every sentence of the `br-*` files under a folder."""
    files = sorted(folder.rglob("br-*"))
    if not files:
        raise MotjusteError(f"{folder} has no br-* files. Give SemCor's folder.")
    for path in files:
        for body in _SENTENCE.findall(read_text(path)):
            yield _sentence(body)


def _sentence(body: str) -> Sentence:
    text, tokens, opened = "", [], True
    for attributes, word in _TOKEN.findall(body):
        text += "" if opened or _JOINS_LEFT.fullmatch(word) else " "
        opened = word in ("``", "(", "[", "$")
        word = '"' if word in ("``", "''") else word.replace("_", " ")
        if attributes:
            values = {key: value.strip('"') for key, value in _ATTRIBUTE.findall(attributes)}
            tokens.append(Token((len(text), len(text) + len(word)), values))
        text += word
    return Sentence(text, tokens)
