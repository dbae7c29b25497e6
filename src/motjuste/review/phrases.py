"""The checks that look for listed words and expressions: `weak`, `wordy` and `avoid`."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache, partial

from motjuste.languages.protocol import Language, Term
from motjuste.languages.words import word_pattern
from motjuste.review.leads import Lead
from motjuste.review.passages import Passage
from motjuste.substitute.results import TRUSTED, WEAK, Result, Suggestion
from motjuste.substitute.style import Style
from motjuste.text.spans import Span
from motjuste.thesaurus.book import Sense

_ANY = ("one's", "oneself")
_LONGEST_OBJECT = 6


class _Finder:
    """Finds some terms in any of their forms."""

    def __init__(self, terms: Iterable[Term], language: Language) -> None:
        self._headwords, self._by_first = lru_cache(8192)(language.headwords), defaultdict(list)
        for term in terms:
            if words := word_pattern(language.code).findall(term.words.lower()):
                self._by_first[words[0]].append((term, words))

    def find(self, passage: Passage) -> Iterator[tuple[Term, int, Span]]:
        """Each term, its first token's place, and its span: only up to the gap, if that is used."""
        tokens = passage.tokens
        for place, token in enumerate(tokens):
            firsts = dict.fromkeys(self._headwords(token.word))
            for term, words in (pair for first in firsts for pair in self._by_first.get(first, ())):
                cut = term.gap or len(words)
                gaps = range(_LONGEST_OBJECT + 1 if term.gap else 1)
                fitting = (n for n in gaps if self._stand(passage, place + cut + n, words[cut:]))
                if (
                    self._stand(passage, place, words[:cut])
                    and (gap := next(fitting, None)) is not None
                ):
                    span = token.start, tokens[place + (cut if gap else len(words)) - 1].end
                    if len(passage.text[slice(*span)].split()) <= len(words):
                        yield term, place, span

    def _stand(self, passage: Passage, first: int, words: Sequence[str]) -> bool:
        found = (passage.word_at(place) for place in range(first, first + len(words)))
        return all(
            token and (word in _ANY or word in self._headwords(token))
            for word, token in zip(words, found, strict=True)
        )


class Labelled:
    """A `Check` for the senses that the thesaurus labels `weak` or `wordy`."""

    def __init__(self, label: str, senses: Sequence[Sense], language: Language) -> None:
        self._label, self._senses = label, {sense.id: sense for sense in senses}
        self._headwords = {sense.headword for sense in senses}
        self._graded = {sense.headword for sense in senses if sense.pos in ("adj", "adv")}
        terms = dict.fromkeys(Term(sense.headword, gap=sense.head.gap) for sense in senses)
        self._finder = _Finder(terms, language)

    def leads(self, passage: Passage) -> Iterator[Lead]:
        """See `Check`. "Not very big" is no weak way to say "not huge"."""
        for term, place, span in self._finder.find(passage):
            before = " ".join(passage.word_at(place - step) for step in (1, 2, 3))
            if self._label == "wordy":
                message = (
                    "Fewer words say the same."
                    if " " in term.words
                    else "A plainer word says the same."
                )
            elif passage.language.negates(before) or passage.word_at(place - 1) == passage.word_at(
                place
            ):
                continue
            elif " " in term.words and term.words in self._graded:
                message = "One strong word can replace these two."
            else:
                message = "A sharper word would say more."
            choose = partial(self._choose, term.words)
            yield Lead(span, message, choose, avoids_echoes=self._label == "weak")

    def _choose(self, headword: str, result: Result) -> list[Suggestion] | None:
        sense = self._senses.get(result.senses[0].id) if result.senses else None
        if sense is None or sense.headword != headword:
            return None
        found = [
            suggestion
            for suggestion in result.suggestions
            if suggestion.sense == sense.id
            and suggestion.lemma not in self._headwords
            and not suggestion.informal
            and (self._label == "weak" or len(suggestion.lemma) < len(headword))
        ]
        if self._label == "wordy":  # the thesaurus has the plainest first
            places = {words: place for place, words in enumerate(sense.best)}
            found.sort(key=lambda s: (s.score < TRUSTED, places.get(s.lemma, len(places))))
        return found if found and found[0].score >= TRUSTED else None


class Avoided:
    """A `Check` for the house style's words. One is reported even if nothing fits in its place."""

    def __init__(self, style: Style, language: Language) -> None:
        self._prefer = style.prefer
        self._finder = _Finder(map(Term, sorted(style.avoid)), language)

    def leads(self, passage: Passage) -> Iterator[Lead]:
        """See `Check`."""
        for term, place, span in self._finder.find(passage):
            preferred = self._prefer.get(term.words)
            if _is_in_a_name(passage, place, term.words) and (preferred or "a").islower():
                continue
            if preferred != passage.text[slice(*span)]:  # a style may ask only for its capitals
                wish = f'prefers "{preferred}"' if preferred else f'avoids "{term.words}"'
                yield Lead(span, f"The house style {wish}.", _likely, preferred, False)


def _is_in_a_name(passage: Passage, place: int, words: str) -> bool:
    """Whether a word and its neighbour have capitals in mid-sentence, as "Customer Success"."""

    def has_a_capital(place: int) -> bool:
        (_, start, end), *_ = passage.tokens[place : place + 1] or [("", 0, 0)]
        opens = not re.search(r"\w", passage.text[passage.sentence(start)[0] : start])
        return passage.text[start:end].istitle() and end - start > 1 and not opens

    is_prose = passage.segment.kind != "heading" and " " not in words
    return is_prose and has_a_capital(place) and any(map(has_a_capital, (place - 1, place + 1)))


def _likely(result: Result) -> list[Suggestion]:
    return [suggestion for suggestion in result.suggestions if suggestion.score >= WEAK]
