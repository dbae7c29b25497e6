"""A draft that is being written: suggestions at its caret, and its review, a part at a time."""

import time
from contextlib import suppress
from functools import lru_cache
from typing import Any

from motjuste.documents.document import Document, segments_of
from motjuste.documents.segments import Segment
from motjuste.jobs.stopping import StoppedError
from motjuste.review.findings import Finding
from motjuste.review.reviewing import Wanted
from motjuste.substitute.results import Result
from motjuste.suggesting.places import suggest_at
from motjuste.suggesting.suggester import Suggester
from motjuste.text.spans import Span

_PART_SECONDS = 0.7


def suggest_in(
    tool: Suggester, text: str, kind: str, selection: Span, controls: dict[str, Any]
) -> Result | None:
    """For a caret or a selection. `controls` are keywords of `Suggester.suggest`."""
    controls = controls | {"spelling": tool._spelling_for(text, controls.get("spelling"))}
    return suggest_at(
        text,
        _segments(text, kind),
        selection,
        lambda prose, span: tool.suggest(prose, span=span, **controls),
    )


def review_from(
    tool: Suggester, document: Document, wanted: Wanted, stretch: Span
) -> tuple[list[Finding], int]:
    """The findings of as much of a stretch as takes a moment, and the offset where that ends."""
    findings, reached = list[Finding](), stretch[0]
    began: float | None = None

    def progress(stage: str, done: int, total: int) -> None:
        nonlocal reached, began
        reached, began = stretch[0] + done, began or time.monotonic()
        if time.monotonic() - began > _PART_SECONDS:
            raise StoppedError

    with suppress(StoppedError):
        for finding in tool._reviewer.findings(document, wanted, stretch, progress):
            findings.append(finding)
    return findings, reached


@lru_cache(2)
def _segments(text: str, kind: str) -> list[Segment]:
    return list(segments_of(Document.from_text(text, kind)))
