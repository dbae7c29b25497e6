"""SemCor 3.0's SGML."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from motjuste.datasets.spacing import detokenise
from motjuste.errors import MotjusteError
from motjuste.text.files import read_text
from motjuste.text.spans import Span

_SENTENCE = re.compile(r"<s snum=[^>]+>(.*?)</s>", re.DOTALL)
_TOKEN = re.compile(r"<(?:wf|punc)([^>]*)>([^<]*)</")
_ATTRIBUTE = re.compile(r'(\w+)=("[^"]*"|\S+)')


@dataclass(frozen=True)
class TaggedToken:
    """A word or phrase, with SemCor's attributes: `pos`, `lemma`, `lexsn`, `pn` and others.

    `position` counts from 1, punctuation included.
    """

    span: Span
    position: int
    attributes: dict[str, str]


@dataclass(frozen=True)
class Sentence:
    """A sentence, spaced as it would be typed. `length` counts its punctuation too."""

    document: str
    text: str
    length: int
    tokens: list[TaggedToken]


def read_semcor(path: Path) -> Iterator[Sentence]:
    """Every sentence of one file, or of the `br-*` files under a folder."""
    files = [path] if path.is_file() else sorted(path.rglob("br-*"))
    if not files:
        raise MotjusteError(f"{path} has no br-* files. Give SemCor's folder.")
    for file in files:
        for body in _SENTENCE.findall(read_text(file)):
            yield _sentence(file.name, _TOKEN.findall(body))


def _sentence(document: str, found: list[tuple[str, str]]) -> Sentence:
    text, spans = detokenise(word for _, word in found)
    tokens = [
        TaggedToken(
            span, position, {key: value.strip('"') for key, value in _ATTRIBUTE.findall(given)}
        )
        for position, ((given, _), span) in enumerate(zip(found, spans, strict=True), 1)
        if given
    ]
    return Sentence(document, text, len(found), tokens)
