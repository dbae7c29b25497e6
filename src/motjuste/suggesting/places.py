"""Suggestions for a place in a document, with edits of its source."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from motjuste.documents.rewriting import source_edit
from motjuste.documents.segments import LOCKED, Segment
from motjuste.languages.words import words_touched
from motjuste.substitute.results import Result
from motjuste.text.spans import MAX_TARGET, Span


def suggest_at(
    source: str,
    segments: Sequence[Segment],
    selection: Span,
    suggest: Callable[[str, Span], Result],
) -> Result | None:
    """For the word at a caret, or the words of a selection; None if those are no prose."""
    start, end = selection
    around = [s for s in segments if s.kind != "comment" and s.starts[0] <= start <= s.ends[-1]]
    if not around or end - start > MAX_TARGET:
        return None
    segment = around[-1]  # a footnote comes after the paragraph that has it
    span = words_touched(segment.text, *segment.text_span(start, end))
    if span is None or span[1] - span[0] > MAX_TARGET or segment.guard(*span) == LOCKED:
        return None
    first, last = segment.source_span(*span)
    if not (first <= end and start <= last):  # the caret is in markup beside the word
        return None
    result = suggest(segment.text, span)
    edits = ((s, source_edit(segment, source, s.edit)) for s in result.suggestions)
    placed = [replace(suggestion, edit=edit) for suggestion, edit in edits if edit]
    first, last = segment.source_span(result.start, result.end)
    return replace(result, text=source, start=first, end=last, suggestions=placed)
