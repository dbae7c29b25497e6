"""Markdown: CommonMark, GitHub's additions, front matter, maths, footnotes and wiki links."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np
import pyromark

from motjuste.documents.segments import FREE, LOCKED, QUOTED, Builder, Segment, comment
from motjuste.text.sentences import SURROGATE

_WANTED = (
    "FOOTNOTES GFM HEADING_ATTRIBUTES MATH STRIKETHROUGH TABLES TASKLISTS WIKILINKS "
    "PLUSES_DELIMITED_METADATA_BLOCKS YAML_STYLE_METADATA_BLOCKS"
)
_OPTIONS = pyromark.Options(sum(pyromark.Options[f"ENABLE_{name}"] for name in _WANTED.split()))
_INLINE = ("Emphasis", "Strong", "Link")
_NOT_PROSE = ("CodeBlock", "HtmlBlock", "MetadataBlock")
_ELEMENT = re.compile(r"<(/?)(?:code|kbd|samp|var|tt|pre|script|style|q)\b", re.IGNORECASE)
_MODULE = re.compile(r"(?:import .*['\"]|export (?:const|default|function|let|\{))")  # MDX
# Maths that other renderers know, and the parser does not; and HTML that outlasts a blank line.
_FORMULA = re.compile(
    r"\\\((?:(?!\\\().){1,500}?\\\)|^[ \t]*+(?:\\\[|\$\$)[ \t]*+\r?$.{1,3000}?(?:\\\]|\$\$)"
    r"|\\begin\{(?P<name>\w+\*?)\}(?:(?!\\begin\{(?P=name)).){1,5000}?\\end\{(?P=name)\}"
    r"|(?<!`)<(?P<tag>pre|blockquote)\b(?:(?!<(?P=tag)).){1,20000}?</(?P=tag)>",
    re.M | re.S,
)
_COMMENT = re.compile(r"<!--(.*?)(?:-->|\Z)", re.S)


def read_markdown(source: str) -> Iterator[Segment]:
    """Its segments. A heading that the document links to is locked, since that names it."""
    anchors = set(re.findall(r"#([\w-]+)", source))
    formulas = bytearray(len(source))
    for match in _FORMULA.finditer(source):
        formulas[slice(*match.span())] = bytes([LOCKED]) * len(match[0])
    for segment in _segments(source):
        anchor = re.sub(r"[^\w-]", "", segment.text.strip().lower().replace(" ", "-"))
        segment = _without(segment, formulas)
        if _MODULE.match(segment.text) or (segment.kind == "heading" and anchor in anchors):
            segment = replace(segment, guards=bytes([LOCKED]) * len(segment.text))
        yield segment


def _without(segment: Segment, locked: bytearray) -> Segment:
    """With the guards of a mask over the source too."""
    if LOCKED not in locked[segment.starts[0] : segment.ends[-1]]:
        return segment
    guards = (
        max(guard, locked[at]) for guard, at in zip(segment.guards, segment.starts, strict=False)
    )
    return replace(segment, guards=bytes(guards))


def _segments(source: str) -> Iterator[Segment]:
    builder, skipped, quotes, in_code, after_a_break = Builder(source), 0, 0, 0, False
    comments: list[Segment] = []
    for name, value, start, end in _events(source):
        if skipped:  # how deep this is within what is passed over
            skipped += (name == "Start") - (name == "End")
            continue
        if after_a_break and name != "End":
            builder.widen(start - (source[start - 1] == "\\"))  # over the next line's ">" or indent
        tag, after_a_break = _tag(value) if name in ("Start", "End") else "", name == "SoftBreak"
        if name == "InlineHtml" or (name, tag) == ("Start", "HtmlBlock"):
            comments += [comment(m[1], m.start()) for m in _COMMENT.finditer(source, start, end)]
        if name == "Text" and source[start:end] == value:
            builder.prose(start, end, LOCKED if in_code else QUOTED if quotes else FREE)
        elif name in ("Text", "HardBreak"):
            builder.atom(start, end, value or " ")
        elif name == "SoftBreak":
            builder.space(start, end)
        elif name in ("Code", "InlineMath", "DisplayMath"):
            builder.atom(start, end)
        elif name == "InlineHtml" and (element := _ELEMENT.match(value)):
            in_code = max(in_code + (-1 if element[1] else 1), 0)
        elif name == "InlineHtml" and value.lower().startswith("<br"):
            builder.atom(start, end, " ")
        elif name == "Start" and (tag in ("Image", "Strikethrough") or _is_its_own_key(value)):
            builder.atom(start, end)
            skipped = 1
        elif tag and tag not in _INLINE:
            yield from comments
            yield from builder.finish(
                "heading" if (name, tag) == ("End", "Heading") else "paragraph"
            )
            comments, in_code = [], 0
            if name == "Start" and tag in _NOT_PROSE:
                skipped = 1
            elif tag == "BlockQuote" and value[tag] is None:  # not an alert, such as [!NOTE]
                quotes += 1 if name == "Start" else -1


def _events(source: str) -> Iterator[tuple[str, Any, int, int]]:
    """The parser's events, with offsets in code points. It takes no lone carriage return."""
    readable = re.sub(r"\r(?!\n)", "\n", SURROGATE.sub("\ufffd", source))
    leads = np.frombuffer(readable.encode(), np.uint8) & 0xC0 != 0x80
    points = np.append(0, np.cumsum(leads, dtype=np.int32))
    for event, span in pyromark.events_with_range(readable, options=_OPTIONS):
        name, value = (event, None) if isinstance(event, str) else next(iter(event.items()))
        yield name, value, int(points[span["start"]]), int(points[span["end"]])


def _tag(value: Any) -> str:
    return value if isinstance(value, str) else str(next(iter(value)))


def _is_its_own_key(value: Any) -> bool:
    """Whether a link's text is also what it points to."""
    return _tag(value) == "Link" and value["Link"]["link_type"] not in ("Inline", "Reference")
