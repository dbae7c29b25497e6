"""A document as a text area has it, where every line ends alike, and the way back."""

import re
from collections import Counter
from difflib import SequenceMatcher
from itertools import accumulate

from motjuste.documents.document import Document, segments_of
from motjuste.documents.rewriting import changes
from motjuste.documents.segments import FREE
from motjuste.errors import UsageError
from motjuste.text.edits import Edit

_END = re.compile(r"\r\n?|\n")


def as_typed(document: Document) -> str:
    """Its text, with a line feed for each line's end."""
    return _END.sub("\n", document.text)


def closed_stretches(document: Document) -> list[tuple[int, str, int]]:
    """What a review may not change in a Word file: a paragraph, some words, and which use of them.

    Both count from 0. Unlike offsets, these hold while the rest of the paragraph is edited.
    """
    stretches, line, done = [], 0, 0
    for segment in (segment for segment in segments_of(document) if segment.kind != "comment"):
        line += document.text.count("\n", done, done := segment.starts[0])
        for match in re.finditer(b"[^%c]+" % FREE, segment.guards):
            start, end = segment.source_span(*match.span())
            words, first = document.text[start:end], document.text.rfind("\n", 0, start) + 1
            stretches.append((line, words, document.text.count(words, first, start)))
    return stretches


def edits_towards(document: Document, typed: str) -> list[Edit]:
    """The edits that give a document the text `typed`. A line that is still there keeps its end."""
    old, new, ends = _END.split(document.text), typed.split("\n"), _END.findall(document.text)
    starts = [0, *accumulate(len(line) + len(end) for line, end in zip(old, ends, strict=False))]
    if document.kind == "word":
        if len(old) != len(new):
            raise UsageError("A Word file's paragraphs cannot be added or removed here. Use Word.")
        return [
            Edit(start + first, start + last, after[slice(*span)])
            for start, before, after in zip(starts, old, new, strict=True)
            for (first, last), span in (changes(before, after) if before != after else ())
        ]
    usual = Counter(ends or ["\n"]).most_common(1)[0][0]
    kept = [usual] * len(new)
    for _, first, stop, begin, end in SequenceMatcher(None, old, new).get_opcodes():
        for line, place in zip(range(first, min(stop, len(ends))), range(begin, end), strict=False):
            kept[place] = ends[line]
    whole = "".join(line + end for line, end in zip(new, [*kept[:-1], ""], strict=True))
    return [Edit(0, len(document.text), whole)]
