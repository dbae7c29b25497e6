"""The expressions that a target may be part of."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

from motjuste.languages.english import closed
from motjuste.languages.english.forms import head_of, lemmas_of
from motjuste.languages.english.lexicon import Lexicon
from motjuste.languages.english.neighbours import Neighbours, tokens_in
from motjuste.languages.english.usage import Usage
from motjuste.languages.protocol import Headwords, Term
from motjuste.languages.words import Token, is_unbroken
from motjuste.text.spans import Span, Target
from motjuste.text.windows import lookup_form

_MOST_WORDS = 4  # of a phrase of the lexicon
_LONGEST_OBJECT = 6
_BE = frozenset(filter(str.isalpha, closed.BE))  # a contraction says more than the verb
_WITHIN_AN_OBJECT = closed.FUNCTION_WORDS - closed.DETERMINERS - closed.PRONOUNS - {"of"}


@dataclass(frozen=True)
class Expression:
    """A headword as a text has it. Of "turned it down", `target` is "turned" and `tail` "down".

    `head` is the word that inflects, and `person` what stands for "one's" or "oneself".
    """

    headword: str
    pos: str
    target: Target
    head: Token
    tail: Span | None = None
    person: str = ""

    @property
    def end(self) -> int:
        """Where its last word ends."""
        return (self.tail or self.target.span)[1]


def find_expressions(
    lexicon: Lexicon, headwords: Headwords, target: Target
) -> Iterator[Expression]:
    """Those of a thesaurus that have the target's first word in them."""
    near, marked = Neighbours(target), tokens_in(target.text, *target.span)
    if not marked:
        return
    line = [*(token for token in near.before[::-1] if token.word), *marked, *near.after]
    anchor, present = line.index(marked[0]), {token.word for token in line}
    lemmas = headwords_for(lexicon, marked[0].word)
    # An adjective that is marked alone means just that, and not "very big" or "be capable of".
    is_alone, is_adjective = len(marked) < 2, "adj" in headwords.parts(marked[0].word)
    for term, pos in dict.fromkeys(x for lemma in lemmas for x in headwords.expressions(lemma)):
        if is_alone and term.words.startswith(("very ", *is_adjective * [f"be {marked[0].word}"])):
            continue
        if not _fixed_words(term.words, pos) <= present:
            continue
        reach = term.words.count(" ") + _LONGEST_OBJECT * bool(term.gap)
        for first in range(max(anchor - reach, 0), anchor + 1):
            places = _aligned(lexicon, term, pos, line, first)
            whole = target.text[line[first].start : line[places[-1]].end] if places else ""
            if anchor in places and is_unbroken(whole):
                yield _expression(target.text, term, pos, line, places)


def headwords_for(lexicon: Lexicon, word: str) -> list[str]:
    """How a word may be spelled in a headword. There, "very" stands for all its kind."""
    kinds = {"very": closed.INTENSIFIERS, "be": _BE}
    return [*lemmas_of(lexicon, word), *(kind for kind in kinds if word in kinds[kind])]


def hyphenated(target: Target) -> Target:
    """The target, with the rest of a compound that hyphens join it to."""
    text = target.text
    left = re.search(r"(?:[^\W_]+-)*\Z", text[max(target.start - 40, 0) : target.start])
    right = re.match(r"(?:-[^\W_]+)*", text[target.end : target.end + 40])
    assert left and right
    return Target(text, target.start - len(left[0]), target.end + len(right[0]))


def fixedness(lexicon: Lexicon, usage: Usage, target: Target) -> float:
    """Of the lexicon's phrases around a target, the greatest share of uses that mean the whole."""
    near, text = Neighbours(target), target.text
    starts = [target.start, *(t.start for t in near.before[: _MOST_WORDS - 1] if t.word)]
    ends = [target.end, *(t.end for t in near.after[: _MOST_WORDS - 1] if t.word)]
    phrases = (
        lookup_form(text[start:end])
        for left, start in enumerate(starts)
        for end in ends[not left : _MOST_WORDS - left]
    )
    shares = (usage.fixedness[entry] for p in phrases for entry, _ in lexicon.readings(p)[:1])
    return int(max(shares, default=0)) / 100


def _aligned(
    lexicon: Lexicon, term: Term, pos: str, line: Sequence[Token], first: int
) -> list[int]:
    """The places of a term's words from `first` on, or none."""
    words = term.words.split()
    head = _head(words, pos)

    def stands(number: int, place: int) -> bool:
        word, found = words[number], line[place].word if place < len(line) else ""
        if word == "one's":
            return found in closed.POSSESSIVES or found.endswith("'s")
        if word == "very" and not number:
            return found in closed.INTENSIFIERS
        if word == "oneself":
            return found in closed.REFLEXIVE_OF.values()
        inflected = number == head and bool(found) and word in headwords_for(lexicon, found)
        return word == found or inflected or {word, found} == {"a", "an"}

    for between in range(_LONGEST_OBJECT + 1 if term.gap else 1):
        if between == 1 and not stands(0, first):
            break
        places = [first + n + between * (n >= term.gap) for n in range(len(words))]
        if all(map(stands, range(len(words)), places)):
            return places
        passed = (
            line[first + term.gap + between].word if first + term.gap + between < len(line) else ""
        )
        is_another_particle = not between and passed in closed.PARTICLES
        if not passed[:1].isalnum() or passed in _WITHIN_AN_OBJECT or is_another_particle:
            break
    return []


@lru_cache(8192)
def _fixed_words(expression: str, pos: str) -> frozenset[str]:
    """Those that a text has to have as they are."""
    words = expression.split()
    return frozenset(words) - {words[_head(words, pos)], "one's", "oneself", "very", "a", "an"}


def _head(words: list[str], pos: str) -> int:
    inflects = pos in ("verb", "noun")
    return (
        head_of([part for word in words for part in (word, " ")][:-1], pos) // 2 if inflects else -1
    )


def _expression(
    text: str, term: Term, pos: str, line: Sequence[Token], places: list[int]
) -> Expression:
    words, tokens = term.words.split(), [line[place] for place in places]
    person = next(
        (t.word for w, t in zip(words, tokens, strict=True) if w in ("one's", "oneself")), ""
    )
    split = places[-1] - places[0] >= len(places)
    tail = (tokens[term.gap].start, tokens[-1].end) if split else None
    target = Target(text, tokens[0].start, tokens[term.gap - 1 if split else -1].end)
    return Expression(term.words, pos, target, tokens[_head(words, pos)], tail, person)
