"""From a document in an editor to the replacements, hints and glosses on offer there."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Any

from lsprotocol import types

from motjuste.apps.lsp.positions import Positions
from motjuste.apps.output import marks
from motjuste.documents.document import Document, segments_of
from motjuste.errors import UsageError
from motjuste.review.reviewing import Wanted
from motjuste.substitute.results import Result, Suggestion
from motjuste.suggesting.places import suggest_at
from motjuste.suggesting.suggester import Suggester
from motjuste.text.spans import Span

_ANSWERS_KEPT = 256
_LIKELY_SENSE = 0.1


@dataclass(frozen=True)
class Draft:
    """A document as an editor has it, and the encoding in which that counts columns."""

    text: str
    kind: str
    encoding: str


@dataclass(frozen=True)
class Replacement:
    """One code action."""

    title: str
    edit: types.TextEdit


@dataclass(frozen=True)
class Hint:
    """A finding, and its quick fixes."""

    diagnostic: types.Diagnostic
    fixes: list[Replacement]


class Actions:
    """Finds those, and remembers what the model said."""

    def __init__(self, load: Callable[[], Suggester], controls: Mapping[str, Any]) -> None:
        self._tool, self._controls = cache(load), controls
        self._positions = lru_cache(4)(lambda draft: Positions(draft.text, draft.encoding))
        self._segments = lru_cache(4)(
            lambda draft: list(segments_of(Document.from_text(draft.text, draft.kind)))
        )
        self._suggestions = lru_cache(_ANSWERS_KEPT)(self._suggest)

    def warm_up(self) -> None:
        """Load the model now, so that the first request need not."""
        self._tool().suggest("a [word]")

    def at(self, draft: Draft, selection: types.Range) -> list[Replacement]:
        """Replacements for the word at a cursor, or for a selection."""
        result = self._result(draft, selection)
        return self._replacements(draft, result.suggestions) if result else []

    def gloss(self, draft: Draft, cursor: types.Position) -> types.Hover | None:
        """What the word there means, and what else it well may."""
        result = self._result(draft, types.Range(cursor, cursor))
        if result is None or not result.senses:
            return None
        first, *others = result.senses
        lines = [f"{first.pos}: {first.gloss}"]
        lines += [f"or: {sense.gloss}" for sense in others if sense.probability >= _LIKELY_SENSE]
        lines += [f"opposite: {', '.join(first.opposites)}"] * bool(first.opposites)
        content = types.MarkupContent(types.MarkupKind.PlainText, "\n".join(lines))
        return types.Hover(content, self._range(draft, result.start, result.end))

    def hints(self, draft: Draft, wanted: Wanted) -> list[Hint]:
        """A review. A suggester that cannot make one, as with a user's index, gives none."""
        tool = self._tool()
        try:
            document = Document.from_text(draft.text, draft.kind)
            findings = list(tool.review(document, wanted.checks, level=wanted.level))
        except UsageError:  # also of a document that cannot be parsed
            return []
        return [
            Hint(
                types.Diagnostic(
                    self._range(draft, finding.start, finding.end),
                    finding.message,
                    types.DiagnosticSeverity.Hint,
                    finding.check,
                    source="motjuste",
                ),
                self._replacements(draft, finding.suggestions),
            )
            for finding in findings
        ]

    def _result(self, draft: Draft, selection: types.Range) -> Result | None:
        first, last = sorted(map(self._positions(draft).offset, (selection.start, selection.end)))
        spelling = self._tool()._spelling_for(draft.text, self._controls.get("spelling"))
        try:
            return suggest_at(
                draft.text,
                self._segments(draft),
                (first, last),
                lambda text, span: self._suggestions(text, span, spelling),
            )
        except UsageError:  # the cursor is on something that is no target
            return None

    def _suggest(self, text: str, span: Span, spelling: str) -> Result:
        return self._tool().suggest(text, span=span, **{**self._controls, "spelling": spelling})

    def _replacements(self, draft: Draft, suggestions: Iterable[Suggestion]) -> list[Replacement]:
        replacements = []
        for suggestion in suggestions:
            edit, noted = suggestion.edit, marks(suggestion.informal, suggestion.caution)
            old, new = (" ".join(x.split()) for x in (draft.text[edit.start : edit.end], edit.text))
            change = types.TextEdit(self._range(draft, edit.start, edit.end), edit.text)
            replacements.append(Replacement(f"{old} → {new}{noted}", change))
        return replacements

    def _range(self, draft: Draft, start: int, end: int) -> types.Range:
        positions = self._positions(draft)
        return types.Range(positions.position(start), positions.position(end))
