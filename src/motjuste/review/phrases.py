"""The checks that look for listed words and expressions: `weak`, `wordy` and `avoid`."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache, partial
from itertools import pairwise

from motjuste.languages.protocol import Language, Term
from motjuste.languages.words import Token, word_pattern
from motjuste.review.leads import Lead
from motjuste.review.passages import Passage
from motjuste.substitute.results import TRUSTED, WEAK, Result, Suggestion
from motjuste.substitute.style import Style
from motjuste.text.spans import Span, Target
from motjuste.thesaurus.book import Sense, Thesaurus

_ANY = ("one's", "oneself")
_LONGEST_OBJECT = 6
_CUTS_PADDING = 0.5  # the judge is too wary of a short word in place of a long phrase


class _Finder:
    """Finds some terms in any of their forms."""

    def __init__(self, terms: Iterable[Term], language: Language) -> None:
        self._headwords = lru_cache(8192)(lambda word: language.headwords(word.removesuffix("'s")))
        self._by_first = defaultdict(list)
        for term in terms:
            if words := word_pattern(language.code).findall(term.words.lower()):
                self._by_first[words[0]].append((term, words))

    def find(self, passage: Passage) -> Iterator[tuple[Term, int, Span]]:
        """Each term, its first token's place, and its span: only up to the gap, if that is used."""
        tokens = passage.tokens
        for place, token in enumerate(tokens):
            firsts = dict.fromkeys([token.word, *self._headwords(token.word)])
            for term, words in (pair for first in firsts for pair in self._by_first.get(first, ())):
                cut = term.gap or len(words)
                gaps = range(_LONGEST_OBJECT + 1 if term.gap else 1)
                fitting = (n for n in gaps if self._stand(passage, place + cut + n, words[cut:]))
                if (
                    self._stand(passage, place, words[:cut])
                    and (gap := next(fitting, None)) is not None
                ):
                    run = tokens[place : place + (cut if gap else len(words))]
                    if span := _as_punctuated(term, run, passage, is_whole=not gap):
                        yield term, place, span

    def _stand(self, passage: Passage, first: int, words: Sequence[str]) -> bool:
        found = (passage.word_at(place) for place in range(first, first + len(words)))
        return all(
            token and (word in _ANY or word in (token, *self._headwords(token)))
            for word, token in zip(words, found, strict=True)
        )


def _as_punctuated(
    term: Term, run: Sequence[Token], passage: Passage, is_whole: bool
) -> Span | None:
    """The span of a term's words, if the text has just its marks between and around them."""
    pattern, text = word_pattern(passage.language.code), passage.text
    first, *inner, last = (x.strip() for x in pattern.sub("\0", term.words).split("\0"))
    gaps = [text[one.end : other.start].strip() for one, other in pairwise(run)]
    start, end = run[0].start - len(first), run[-1].end + len(last) * is_whole
    end -= 2 * (run[-1].word.endswith("'s") and not term.words.endswith("'s"))
    is_there = text.startswith(first, start) and text.endswith(last * is_whole, 0, end)
    return (start, end) if is_there and gaps == inner[: len(gaps)] else None


class _Labelled:
    """What the checks for senses with a label in the thesaurus share."""

    def __init__(self, senses: Sequence[Sense], language: Language) -> None:
        self._senses = {sense.id: sense for sense in senses}
        self._headwords = {sense.headword for sense in senses}
        terms = dict.fromkeys(Term(sense.headword, gap=sense.head.gap) for sense in senses)
        self._finder = _Finder(terms, language)

    def _listed(self, headword: str, result: Result) -> list[Suggestion]:
        """The words of the labelled sense, if the text has that one."""
        sense = self._senses.get(result.senses[0].id) if result.senses else None
        return [
            suggestion
            for suggestion in result.suggestions
            if sense
            and (sense.headword, sense.id) == (headword, suggestion.sense)
            and suggestion.lemma not in self._headwords
            and not suggestion.informal
        ]


class Weak(_Labelled):
    """A `Check` for vague words, and for an intensifier: one word replaces both, or it goes."""

    def __init__(self, senses: Sequence[Sense], language: Language) -> None:
        super().__init__(senses, language)
        self._graded = {sense.headword for sense in senses if sense.pos in ("adj", "adv")}

    def leads(self, passage: Passage) -> Iterator[Lead]:
        """See `Check`."""
        for term, place, span in self._finder.find(passage):
            is_graded = " " in term.words and term.words in self._graded
            message = (
                "One strong word can replace these two."
                if is_graded
                else "A sharper word would say more."
            )
            if not _is_meant(passage, place):
                yield Lead(span, message, partial(self._sharper, term.words))
        yield from _idle_intensifiers(passage)

    def _sharper(self, headword: str, result: Result) -> list[Suggestion] | None:
        found = self._listed(headword, result)
        return found if found and found[0].score >= TRUSTED else None


def _is_meant(passage: Passage, place: int) -> bool:
    """Doubling is no slip, and "not very big" is no weak way to say "not huge"."""
    before = [passage.word_at(place - step) for step in (1, 2, 3)]
    return passage.language.negates(" ".join(before)) or before[0] == passage.word_at(place)


def _idle_intensifiers(passage: Passage) -> Iterator[Lead]:
    language, text = passage.language, passage.text
    for place, word in passage.content.items():
        if word.pos not in ("adj", "adv") or not language.only_stresses(passage.word_at(place - 1)):
            continue
        first, second = passage.tokens[place - 1 : place + 1]
        graded = Target(text, second.start, second.end)
        is_meant = _is_meant(passage, place - 1) or language.only_stresses(second.word)
        if text[first.end : second.start].isspace() and language.is_free(graded) and not is_meant:
            made = language.insert(Target(text, first.start, second.end), graded.word)
            plain = Suggestion(made.word, word.lemma, TRUSTED, made.edit)
            yield Lead((first.start, second.end), f'"{first.word}" adds little here.', plain)


class Wordy(_Labelled):
    """A `Check` for what fewer or plainer words can say."""

    def leads(self, passage: Passage) -> Iterator[Lead]:
        """See `Check`."""
        for term, _, span in self._finder.find(passage):
            plainer = "Fewer words say" if " " in term.words else "A plainer word says"
            choose = partial(self._shorter, term.words)
            yield Lead(span, f"{plainer} the same.", choose, avoids_echoes=False)

    def _shorter(self, headword: str, result: Result) -> list[Suggestion] | None:
        """The thesaurus has the plainest first."""
        found = [s for s in self._listed(headword, result) if len(s.lemma) < len(headword)]
        best = [*self._senses[result.senses[0].id].best] if found else []

        def is_sure(suggestion: Suggestion) -> bool:
            is_usual = " " in headword and suggestion.lemma in best
            return suggestion.score >= (_CUTS_PADDING if is_usual else TRUSTED)

        found.sort(key=lambda s: (not is_sure(s), [*best, s.lemma].index(s.lemma)))
        return found if found and is_sure(found[0]) else None


class Avoided:
    """A `Check` for the house style's words. One is reported even if nothing fits in its place."""

    def __init__(self, style: Style, language: Language, thesaurus: Thesaurus) -> None:
        self._prefer, self._thesaurus = style.prefer, thesaurus
        self._finder = _Finder(map(Term, sorted(style.avoid)), language)

    def leads(self, passage: Passage) -> Iterator[Lead]:
        """See `Check`."""
        for term, place, span in self._finder.find(passage):
            preferred = self._prefer.get(term.words)
            if _is_in_a_name(passage, place, term.words) and (preferred or "a").islower():
                continue
            if preferred != passage.text[slice(*span)]:  # a style may ask only for its capitals
                wish = f'prefers "{preferred}"' if preferred else f'avoids "{term.words}"'
                lead = Lead(span, f"The house style {wish}.", _likely, preferred, False)
                is_phrasal = " " in term.words and "verb" in self._thesaurus.parts(term.words)
                head = passage.tokens[place][1:]
                yield replace(lead, choose=_likely_as_a_verb, head=head) if is_phrasal else lead


def _is_in_a_name(passage: Passage, place: int, words: str) -> bool:
    """Whether a word and its neighbour have capitals in mid-sentence, as "Customer Success"."""

    def has_a_capital(place: int) -> bool:
        (_, start, end), *_ = passage.tokens[place : place + 1] or [Token("", 0, 0)]
        opens = not re.search(r"\w", passage.text[passage.sentence(start)[0] : start])
        return passage.text[start:end].istitle() and end - start > 1 and not opens

    is_prose = passage.segment.kind != "heading" and " " not in words
    return is_prose and has_a_capital(place) and any(map(has_a_capital, (place - 1, place + 1)))


def _likely(result: Result) -> list[Suggestion]:
    return [suggestion for suggestion in result.suggestions if suggestion.score >= WEAK]


def _likely_as_a_verb(result: Result) -> list[Suggestion] | None:
    """There is no "log in" in "put the log in the folder"."""
    return None if result.senses and result.senses[0].pos != "verb" else _likely(result)
