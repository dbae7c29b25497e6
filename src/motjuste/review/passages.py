"""A document's segments with their words, and what its comments ask of a review."""

import logging
import re
from bisect import bisect_left, bisect_right
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

from motjuste.documents.segments import FREE, Segment
from motjuste.languages.protocol import Language, Word
from motjuste.languages.words import Token, word_pattern
from motjuste.review.findings import CHECKS
from motjuste.substitute.style import kept_spans
from motjuste.text.sentences import sentence_ends
from motjuste.text.spans import Span
from motjuste.text.windows import lookup_form

_PARAGRAPHS_KEPT = 2048  # so that a draft that is being edited is not read again
_NOTES, _BREAK = 8, re.compile("[\r\n]")
_DIRECTIVE = re.compile(r"\s*motjuste:\s*(\w+)(.*)", re.IGNORECASE | re.S)
_say_once = lru_cache(64)(logging.getLogger(__name__).warning)


@dataclass(frozen=True)
class Passage:
    """A segment, the checks that are `silenced` in it, and the terms to `keep`."""

    segment: Segment
    language: Language
    silenced: Collection[str]
    keep: Sequence[str]

    @property
    def text(self) -> str:
        """The prose."""
        return self.segment.text

    @cached_property
    def tokens(self) -> list[Token]:
        """Every word."""
        return _words(self.language, self.text, self.segment.guards)[0]

    @cached_property
    def content(self) -> dict[int, Word]:
        """The content words that are the writer's own prose, by their place among `tokens`."""
        return _words(self.language, self.text, self.segment.guards)[1]

    def describe(self, word: str) -> Word:
        """What the language knows of any word."""
        return _described(self.language, word)

    def word_at(self, place: int) -> str:
        """A token, or nothing past the ends."""
        return self.tokens[place].word if 0 <= place < len(self.tokens) else ""

    def is_open(self, start: int, end: int) -> bool:
        """Whether a review may change a stretch. Half of a wrapped compound it may not."""
        around = f"{self.text[max(start - 3, 0) : start]}\0{self.text[end : end + 2]}"
        is_half = re.search(r"\w- \0|\0- ", around)
        return self.segment.guard(start, end) == FREE and not (is_half or self.keeps(start, end))

    def keeps(self, start: int, end: int) -> bool:
        """Whether a stretch has part of a term to keep."""
        return any(self._kept[start:end])

    def sentence(self, offset: int) -> Span:
        """The one that has an offset."""
        place = bisect_right(self._cuts, offset, hi=len(self._cuts) - 1)
        return self._cuts[place - 1], self._cuts[place]

    def lemmas_near(self, span: Span, reach: int) -> set[str]:
        """Those of the content words within so many words of a stretch."""
        place = bisect_left(self.tokens, span[0], key=lambda token: token.start)
        near = (self.content.get(n) for n in range(place - reach, place + reach + 1))
        return {word.lemma for word in near if word}

    @cached_property
    def _cuts(self) -> list[int]:
        return [0, *sentence_ends(self.text, self.language.code), len(self.text)]

    @cached_property
    def _kept(self) -> bytearray:
        mask = bytearray(len(self.text))
        for start, end in kept_spans(self.text, self.keep):
            mask[start:end] = b"\1" * (end - start)
        return mask


@lru_cache(_PARAGRAPHS_KEPT)
def _words(language: Language, text: str, guards: bytes) -> tuple[list[Token], dict[int, Word]]:
    found, spans = word_pattern(language.code).finditer(text), set(language.content_words(text))
    tokens = [Token(lookup_form(match[0]), *match.span()) for match in found]
    return tokens, {
        place: _described(language, word)
        for place, (word, start, end) in enumerate(tokens)
        if (start, end) in spans and max(guards[start:end]) == FREE
    }


@lru_cache(8192)
def _described(language: Language, word: str) -> Word:
    return language.describe(word)


def obey(
    source: str, segments: Iterable[Segment]
) -> tuple[list[tuple[Segment, set[str]]], list[str]]:
    """The prose, each segment with the checks that comments silence in it; and terms to keep.

    `ignore` is for the paragraph on whose lines it stands, or else for the next.
    """
    prose: list[tuple[Segment, set[str]]] = []
    off, once, terms = set[str](), set[str](), list[str]()
    for segment in segments:
        if segment.kind != "comment":
            prose.append((segment, off | once))
            once = set()
        elif match := _DIRECTIVE.match(segment.text):
            verb, named = match[1].lower(), set(re.findall(r"\w+", match[2].lower()))
            checks, start = named or {*CHECKS}, segment.starts[0]
            # A paragraph's footnotes come after it.
            beside = [x for s, x in prose[-_NOTES:] if not _BREAK.search(source, s.ends[-1], start)]
            if verb == "keep":
                terms += match[2].split(",")
            elif verb not in ("off", "on", "ignore") or checks.isdisjoint(CHECKS):
                _say_once(
                    f"The comment {match[0].strip()[:60]!r} has no effect. Write keep and some "
                    f"terms; or off, on or ignore, and perhaps some of {', '.join(CHECKS)}."
                )
            elif verb != "ignore":
                off = off | checks if verb == "off" else off - checks
            elif beside:
                for silenced in beside:
                    silenced.update(checks)
            else:
                once |= checks
    return prose, terms
