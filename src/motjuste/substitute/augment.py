"""Variants of whole texts, for data augmentation."""

import hashlib
import random
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cache, partial
from typing import Any, NamedTuple

from motjuste.documents.document import Document, segments_of
from motjuste.documents.rewriting import source_edit
from motjuste.documents.segments import FREE, Segment
from motjuste.errors import UsageError
from motjuste.languages.protocol import Language
from motjuste.substitute.results import Result, Variant
from motjuste.substitute.style import kept_spans
from motjuste.text.edits import Edit, apply_all
from motjuste.text.spans import Span, Target, check_text, checked_span

CHOICES = 3  # suggestions to choose among for one word
_SPARE_TRIES = 6
_Options = list[tuple[Edit, float]]


class _Place(NamedTuple):
    """A word that may be swapped, and a function that gives its edits with their scores."""

    span: Span
    options: Callable[[], _Options]


@dataclass(frozen=True)
class Varier:
    """Makes up to `n` distinct variants, which depend on the text and the `seed` alone.

    It swaps a share `rate` of the words but for some `terms`, and gives what `keeps` allows.
    """

    language: Language
    suggest: Callable[[Target], Result]
    n: int
    rate: float
    seed: int
    terms: Sequence[str]
    keeps: Callable[[str, Variant], object] | None

    def of_an_item(self, position: int, item: Any) -> list[Variant]:
        """Of anything that `Suggester.augment` takes."""
        if isinstance(item, Document):
            return self._of_a_document(item)
        if _is_missing(item):
            return []
        text, spans = item if isinstance(item, tuple) and len(item) == 2 else (item, ())
        try:
            return self.of_a_text(text, spans)
        except UsageError as error:
            raise UsageError(f"Item {position} (counting from 0): {error}") from None

    def of_a_text(
        self, text: str, protected: Iterable[Span], allowed: Callable[[Edit], bool] = bool
    ) -> list[Variant]:
        """With no edit in the `protected` spans, nor any that is not `allowed`."""
        check_text(text)
        if not isinstance(protected, Iterable):
            raise UsageError(f"The spans to protect are a list of pairs, not {protected!r}.")
        spans = [checked_span(text, span) for span in protected]
        places = self._places(text, spans, lambda edit: edit if allowed(edit) else None)
        return self._variants(text, places, len(text.split()))

    def _of_a_document(self, document: Document) -> list[Variant]:
        places, words = list[_Place](), 0
        for segment in (x for x in segments_of(document) if x.kind != "comment"):
            words += len(segment.text.split())
            place = partial(source_edit, segment, document.text, most=FREE)
            places += _in_the_source(segment, self._places(segment.text, [], place))
        return self._variants(document.text, places, words)

    def _places(
        self, text: str, protected: list[Span], placed: Callable[[Edit], Edit | None]
    ) -> list[_Place]:
        barred, language = bytearray(len(text)), self.language
        for start, end in (*protected, *kept_spans(text, self.terms)):
            barred[start:end] = b"\1" * (end - start)

        def options(target: Target) -> _Options:
            found = self.suggest(target) if language.is_free(target) else None
            if not found or found.note or any("_" in sense.id for sense in found.senses[:1]):
                return []  # nothing fits, or the word is part of an expression
            usable = (
                (placed(s.edit), s.score)
                for s in found.suggestions
                if not (
                    s.caution
                    or language.negates(s.edit.text)
                    or any(barred[s.edit.start : s.edit.end])
                )
            )
            return [(edit, score) for edit, score in usable if edit]

        free = (span for span in language.content_words(text) if not any(barred[slice(*span)]))
        return [_Place(span, cache(partial(options, Target(text, *span)))) for span in free]

    def _variants(self, text: str, places: list[_Place], words: int) -> list[Variant]:
        key = hashlib.sha256(text.encode(errors="surrogatepass")).hexdigest()
        rng = random.Random(f"{self.seed} {key}")
        wanted = max(round(self.rate * words), 1) if self.rate else 0
        variants, seen = list[Variant](), set[str]()
        for _ in range(self.n * _SPARE_TRIES if wanted else 0):
            edits = _draw(places, wanted, len(text), rng)
            variant = Variant(apply_all(text, edits), edits)
            if edits and variant.text not in seen and (not self.keeps or self.keeps(text, variant)):
                variants.append(variant)
            seen.add(variant.text)
            if len(variants) == self.n or not edits:
                break
        return variants


def checked_items(texts: Any) -> Iterable[Any]:
    """Refuse what would be read letter by letter, or as its columns' names."""
    if isinstance(texts, str | bytes | Document) or not isinstance(texts, Iterable):
        raise UsageError("augment takes several texts. Put a single one in a list.")
    if hasattr(texts, "columns"):
        raise UsageError('augment takes texts, not a table. Give one column, as in frame["text"].')
    return texts


def _is_missing(item: Any) -> bool:
    """None, NaN, or one of pandas's own."""
    is_nan = isinstance(item, float) and item != item
    return item is None or is_nan or type(item).__name__ in ("NAType", "NaTType")


def _in_the_source(segment: Segment, places: list[_Place]) -> Iterable[_Place]:
    free = (place for place in places if segment.guard(*place.span) == FREE)
    return (place._replace(span=segment.source_span(*place.span)) for place in free)


def _draw(places: list[_Place], wanted: int, length: int, rng: random.Random) -> list[Edit]:
    """Edits at random places. Each was judged beside the old words, so no two are neighbours."""
    edits: list[Edit] = []
    taken = bytearray(length + 2)
    for span, options in rng.sample(places, len(places)):
        if len(edits) == wanted:
            break
        if any(taken[slice(*span)]) or not (found := options()):
            continue
        ((edit, _),) = rng.choices(found, [max(score, 0.01) ** 3 for _, score in found])
        if not any(taken[edit.start : edit.end]):
            edits.append(edit)
            first = max(edit.start - 2, 0)
            taken[first : edit.end + 2] = b"\1" * (edit.end + 2 - first)
    return sorted(edits, key=lambda edit: edit.start)
