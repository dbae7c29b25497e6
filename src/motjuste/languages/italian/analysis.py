"""The ways in which an Italian target may be read."""

import math

from motjuste.languages.italian import closed, determiners
from motjuste.languages.italian.expressions import (
    Expression,
    find_expressions,
    headwords_for,
    spelled,
    tokens_of,
)
from motjuste.languages.italian.lexicon import ItalianLexicon
from motjuste.languages.italian.neighbours import Neighbours
from motjuste.languages.italian.site import ItalianSite
from motjuste.languages.italian.tagging import chances, parts_of
from motjuste.languages.protocol import Analysis, Clues, Headwords, Look, Traits
from motjuste.languages.words import is_in_single_quotes
from motjuste.text.spans import Target

_SURELY, _PERHAPS = math.log(0.8), math.log(0.2)
_POSSIBLE = 0.005  # the least probability of a part of speech whose senses are weighed


def analyse(
    lexicon: ItalianLexicon, typed: Target, look: Look, headwords: Headwords, pos: str | None
) -> Analysis:
    """See `Grammar`. A marked preposition after the words is taken for their frame."""
    target = _with_its_accent(lexicon, typed)
    marked = tokens_of(target)
    framed = len(marked) > 1 and determiners.split(marked[-1].word)[0] in closed.PREPOSITIONS
    end = marked[-2].end if framed else target.end
    found = [x for x in find_expressions(lexicon, headwords, target) if x.target.end >= end]
    word, why = Target(target.text, target.start, end), None
    is_one_word = len(marked) - framed <= 1
    if is_one_word:
        why = None if pos else why_none(lexicon, word, look(word).traits)
        spellings = headwords_for(lexicon.paradigms, spelled(lexicon, word.word))
        parts = ((lemma, part) for lemma in spellings for part in sorted(headwords.parts(lemma)))
        found += [
            Expression(lemma, part, word, word)
            for lemma, part in parts
            if (lemma == spellings[0] if part in ("link", "phrase") else not why)
        ]
    sites = [
        site
        for expression in found
        if pos in (None, expression.pos)
        and (site := ItalianSite(lexicon, expression, look(expression.target))).is_possible
        and site.chance >= _POSSIBLE
    ]
    if why or not is_one_word:
        note = f'"{typed.word}" {why or "is no expression that is known. Choose one word of it"}.'
        return Analysis([*sites], None if sites else note)
    plain = likeliest_site(lexicon, word, look(word), pos)
    return Analysis([*sites, *[plain] * all(s.pos != plain.pos or s.target != word for s in sites)])


def likeliest_site(
    lexicon: ItalianLexicon, target: Target, clues: Clues | None, pos: str | None
) -> ItalianSite:
    """The reading of a stretch by the lexicon alone."""
    word, traits = spelled(lexicon, target.word), clues.traits if clues else {}
    readings = chances(lexicon, word, Neighbours.of(target), traits, pos)
    part = next(iter(parts_of(readings)))
    entry = next(reading.entry for reading in readings if reading.cell.pos == part)
    lemma = lexicon.paradigms.lemma(entry) if entry >= 0 else word
    return ItalianSite(lexicon, Expression(lemma, part, target, target), clues)


def why_none(lexicon: ItalianLexicon, target: Target, evidence: Traits) -> str | None:
    """Why a target has no substitutes, if it is a name or a function word."""
    word, near = spelled(lexicon, target.word), Neighbours.of(target)
    if word in closed.FUNCTION_WORDS or not any(map(str.isalpha, word)):
        return "is not a content word"
    if word in closed.NOUNS_AFTER_A_DETERMINER and not determiners.agreements(near.previous):
        return "is not a content word"
    if _is_auxiliary(lexicon, word, near):
        return "is an auxiliary here"
    if target.word[0].isupper() and not target.word.isupper():
        known = lexicon.likeliest(word) is not None
        guess = 0.0 if near.before and not known else -math.inf
        if evidence.get("pos=name", guess) > (_SURELY if known else _PERHAPS):
            return "is read as a name"
    return None


def _is_auxiliary(lexicon: ItalianLexicon, word: str, near: Neighbours) -> bool:
    if word in closed.BEEN:
        return near.classes[0] == "essere"
    following = (token.word for token in near.after if token.word not in closed.LIGHT_ADVERBS)
    readings = lexicon.paradigms.readings(next(following, ""))
    return word in closed.AVERE and any(r.cell.form == "participle" for r in readings)


def _with_its_accent(lexicon: ItalianLexicon, target: Target) -> Target:
    """The target, with an apostrophe after it that elides it, or stands for its accent."""
    text = target.text
    longer = Target(text, target.start, min(target.end + 1, len(text)))
    is_accent = longer.word.endswith(("'", "’")) and not spelled(lexicon, longer.word).endswith("'")
    elides = longer.word.endswith(("'", "’")) and text[longer.end : longer.end + 1].isalpha()
    return longer if elides or (is_accent and not is_in_single_quotes(target)) else target
