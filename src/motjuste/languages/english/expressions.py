"""Phrasal verbs, idioms and hyphenated compounds around a target."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from motjuste.languages.english import closed
from motjuste.languages.english.lexicon import Lexicon
from motjuste.languages.english.neighbours import Neighbours
from motjuste.languages.english.tags import Tag
from motjuste.languages.english.usage import Usage
from motjuste.text.spans import Target
from motjuste.text.windows import lookup_form

_MOST_WORDS = 4
_LEAST_FIXED = 0.3
_CERTAIN = 0.95


@dataclass(frozen=True)
class Expression:
    """A fixed expression around a target.

    `fixedness` is the share of such uses that mean the whole. `phrase` is how the lexicon spells
    it, and `inside` a pronoun that stands within it, as in "turned it down".
    """

    target: Target
    phrase: str
    fixedness: float
    inside: str = ""


def find_expression(lexicon: Lexicon, usage: Usage, target: Target, tag: Tag) -> Expression | None:
    """The longest expression of the lexicon that has the target in it, and is often one unit."""
    if compound := _compound(lexicon, target):
        return compound
    near, found = Neighbours(target), []
    for wide, phrase, inside in _stretches(target, near):
        for entry, own in lexicon.readings(phrase)[:1]:
            fixedness = int(usage.fixedness[entry]) / 100
            if phrase in closed.HEDGES and _hedges(wide):
                fixedness = _CERTAIN
            if own.pos == "verb":
                # "the [look] after the race" has no verb.
                as_noun = near.before[0].word in closed.DETERMINERS and tag.pos != "verb"
                if wide.start == target.start and (as_noun or tag.pos == "noun"):
                    continue
            if fixedness >= _LEAST_FIXED:
                found.append(Expression(wide, phrase, fixedness, inside))
    return max(found, key=lambda own: (own.phrase.count(" "), own.fixedness), default=None)


def _hedges(phrase: Target) -> bool:
    """As in "it is kind of odd", and not "a kind of dog" or "it is kind of you"."""
    near = Neighbours(phrase)
    after_a_verb = near.governor in closed.BE | closed.SUBJECTS or near.governor.endswith("t's")
    only_grammar = near.next in closed.FUNCTION_WORDS - closed.ALSO_CONTENT
    return after_a_verb and near.next.isalpha() and not only_grammar


def _compound(lexicon: Lexicon, target: Target) -> Expression | None:
    text = target.text
    left = re.search(r"(?:[^\W_]+-)*\Z", text[max(target.start - 40, 0) : target.start])
    right = re.match(r"(?:-[^\W_]+)*", text[target.end : target.end + 40])
    assert left and right
    wide = Target(text, target.start - len(left[0]), target.end + len(right[0]))
    word = lookup_form(wide.word)
    spellings = (word, word.replace("-", " "), word.replace("-", ""))
    known = [spelling for spelling in spellings if lexicon.readings(spelling)]
    return Expression(wide, known[0], _CERTAIN) if known and wide != target else None


def _stretches(target: Target, near: Neighbours) -> Iterator[tuple[Target, str, str]]:
    """Each run of words with the target in it: the run, its phrase, and a pronoun left out."""
    text = target.text
    starts = [
        target.start,
        *(token.start for token in near.before[: _MOST_WORDS - 1] if token.word),
    ]
    ends = [target.end, *(token.end for token in near.after[: _MOST_WORDS - 1] if token.word)]
    for left, start in enumerate(starts):
        for end in ends[not left : _MOST_WORDS - left]:
            if "\n\n" not in text[start:end]:
                yield Target(text, start, end), lookup_form(text[start:end]), ""
    pronoun, particle, *_ = near.after
    if pronoun.word in closed.OBJECTS and particle.word in closed.PARTICLES - {"in", "on"}:
        wide = Target(text, target.start, particle.end)
        if re.fullmatch(r"[\w ]+", wide.word):
            yield (
                wide,
                f"{lookup_form(target.word)} {particle.word}",
                text[pronoun.start : pronoun.end],
            )
