"""Sentences from a file that has one on each line, or running prose."""

import re
import textwrap
import unicodedata
from collections.abc import Iterable, Iterator
from itertools import chain, islice, pairwise
from pathlib import Path

from sentencex import get_sentence_boundaries

from motjuste.text.files import read_lines

MAX_SENTENCE = 500
_ONE_SENTENCE = 320  # a longer line is taken for a paragraph
_MAX_PARAGRAPH = 100_000
_OPENERS = "\"'“‘«(["
_CLOSERS = "\"'”’»)]"
SURROGATE = re.compile("[\ud800-\udfff]")


def sentence_ends(text: str, lang: str) -> Iterator[int]:
    """The offsets at which a new sentence starts, after the first."""
    for sentence in get_sentence_boundaries(lang, SURROGATE.sub("\ufffd", text))[1:]:
        # The library's lists lack some abbreviations, as in "pag. 3" and "etc. and".
        first = sentence["text"].lstrip(_OPENERS)[:1]
        if first.strip() and not (first.islower() or first.isdecimal()):
            yield sentence["start_index"]


def read_sentences(path: Path, lang: str, encoding: str | None = None) -> Iterator[str]:
    """Stream a file's sentences in NFC, with single spaces, none over `MAX_SENTENCE` long."""
    lines: Iterator[str] = (
        unicodedata.normalize("NFC", " ".join(line.split()))
        for line in read_lines(path, _MAX_PARAGRAPH, encoding)
    )
    head = list(islice(lines, 300))
    wrapped = _is_wrapped([line for line in head if line], lang)
    lines = chain(head, lines)
    for block in _paragraphs(lines) if wrapped else filter(None, lines):
        if not wrapped and len(block) <= _ONE_SENTENCE:
            yield block
            continue
        cuts = [0, *sentence_ends(block, lang), len(block)]
        for start, end in pairwise(cuts):
            yield from textwrap.wrap(block[start:end], MAX_SENTENCE, break_on_hyphens=False)


def _is_wrapped(lines: list[str], lang: str) -> bool:
    """Whether sentences run across lines: they end inside lines, and lines end inside them."""
    inner = sum(next(sentence_ends(line, lang), len(line)) < len(line) for line in lines)
    unfinished = sum(not line.rstrip(_CLOSERS).endswith(tuple(".!?…。！？।؟")) for line in lines)
    return inner > len(lines) / 10 and unfinished > len(lines) / 3


def _paragraphs(lines: Iterable[str]) -> Iterator[str]:
    paragraph = ""
    for line in chain(lines, [""]):
        paragraph = f"{paragraph} {line}".strip()
        if paragraph and (not line or len(paragraph) > _MAX_PARAGRAPH):
            yield paragraph
            paragraph = ""
