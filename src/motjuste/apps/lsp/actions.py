"""From a place in a document to the replacements on offer there."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Any

from lsprotocol.types import Range, TextEdit

from motjuste.apps.lsp.positions import Positions
from motjuste.apps.output import marks
from motjuste.documents.masks import around_markup, prose_of
from motjuste.errors import UsageError
from motjuste.languages.words import words_touched
from motjuste.substitute.results import Suggestion
from motjuste.substitute.suggester import Suggester
from motjuste.text.edits import Edit
from motjuste.text.spans import MAX_TARGET, Span

_CONTEXT = 5000
_ANSWERS_KEPT = 256


@dataclass(frozen=True)
class Replacement:
    """One code action."""

    title: str
    edits: list[TextEdit]


class Actions:
    """Finds replacements, and remembers them. It is for one thread."""

    def __init__(self, load: Callable[[], Suggester], controls: Mapping[str, Any]) -> None:
        self._tool, self._controls = cache(load), controls
        self._prose, self._positions = lru_cache(4)(prose_of), lru_cache(4)(Positions)
        self._suggestions = lru_cache(_ANSWERS_KEPT)(self._suggest)

    def warm_up(self) -> None:
        """Load the model now, so that the first request need not."""
        self._tool().suggest("a [word]")

    def at(self, text: str, kind: str, encoding: str, selection: Range) -> list[Replacement]:
        """Replacements for the word at a cursor, or for a selection."""
        prose, positions = self._prose(text, kind), self._positions(text, encoding)
        first, last = sorted(positions.offset(end) for end in (selection.start, selection.end))
        span = words_touched(prose, first, last) if last - first <= MAX_TARGET else None
        if span is None or any(prose[at] != text[at] for at in (span[0], span[1] - 1)):
            return []
        shift = max(span[0] - _CONTEXT, 0)
        context = prose[shift : span[1] + _CONTEXT]
        replacements = []
        for own in self._suggestions(context, (span[0] - shift, span[1] - shift)):
            edit = Edit(own.edit.start + shift, own.edit.end + shift, own.edit.text)
            edits = [
                TextEdit(
                    Range(positions.position(part.start), positions.position(part.end)), part.text
                )
                for part in around_markup(edit, prose, text)
            ]
            old, new = (
                " ".join(words.split()) for words in (prose[edit.start : edit.end], edit.text)
            )
            if edits:
                replacements.append(
                    Replacement(f"{old} → {new}{marks(own.informal, own.caution)}", edits)
                )
        return replacements

    def _suggest(self, context: str, span: Span) -> list[Suggestion]:
        tool = self._tool()
        try:
            return tool.suggest(context, span=span, **self._controls).suggestions
        except UsageError:  # the cursor is on something that is no target
            return []
