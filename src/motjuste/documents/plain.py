"""Plain text: paragraphs end at a blank line, a list's next item, or a cell's edge."""

import re
from collections.abc import Iterator

from motjuste.documents.segments import Builder, Segment, comment
from motjuste.text.blocks import blocks
from motjuste.text.markup import not_prose

_DIRECTIVE = r"^[ \t#%/;]*+(motjuste:[^\r\n]*)"


def read_plain(source: str) -> Iterator[Segment]:
    """Its segments. Any line that starts with "motjuste:" is a comment."""
    code = ((start, end, "") for start, end in not_prose(source) if "\n" in source[start:end])
    comments = ((*match.span(), match[1]) for match in re.finditer(_DIRECTIVE, source, re.M))
    builder, done = Builder(source), 0
    for start, end, said in sorted([*code, *comments, (len(source), len(source), "")]):
        for first, last in blocks(source, done, start):
            builder.prose(first, last)
            yield from builder.finish()
        if said and start >= done:
            yield comment(said, start)
        done = max(done, end)
