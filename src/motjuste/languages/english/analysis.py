"""The ways in which an English target may be read: as a word, an expression, or a slip."""

import math
import re
from dataclasses import replace

from motjuste.languages.english import closed
from motjuste.languages.english.dictionary import Dictionary
from motjuste.languages.english.expressions import Expression, find_expression
from motjuste.languages.english.finishing import Finisher
from motjuste.languages.english.oddities import Oddity, contraction, misspelling
from motjuste.languages.english.site import EnglishSite
from motjuste.languages.english.tagging import tag_of
from motjuste.languages.english.tags import Tag
from motjuste.languages.protocol import Analysis, Look, Wishes
from motjuste.text.spans import Target
from motjuste.text.windows import lookup_form

# Below this, the single word gets its own list too, at a cost in log-odds for each of the odds.
_SURELY_FIXED, _FIXED_WEIGHT = 0.7, 2.0
_WHY_NONE = {Tag.NAME: "is read as a name", Tag.FUNCTION_WORD: "is not a content word"}
_LONGEST_PHRASE = 4
_LIKELY_PART = 0.1  # the least probability of a correction's part of speech in the sentence


class Analyser:
    """Reads one target."""

    def __init__(self, dictionary: Dictionary, target: Target, look: Look, wishes: Wishes) -> None:
        self._dictionary, self._lexicon = dictionary, dictionary.lexicon
        self._target, self._look, self._wishes = target, look, wishes
        auto = wishes.spelling == "auto"
        self._spelling = dictionary.spelling_of(target) if auto else wishes.spelling

    def analyse(self) -> Analysis:
        """See `Grammar`."""
        target = self._target
        if oddity := contraction(self._lexicon, target):
            return (
                self._spelled(oddity, Analysis()) if oddity.note else self._of_a_word(oddity.target)
            )
        if oddity := self._misspelling():
            return self._spelled(oddity, self._of_a_word(target.replaced(str(oddity.spelled))))
        if self._is_a_unit(lookup_form(target.word)):
            return self._of_a_word(target)
        note = f'"{target.word}" is no expression that is known'
        if (head := self._head()) is None:
            return Analysis(note=f"{note}. Choose one word of it.")
        return replace(self._of_a_word(head), note=f'{note}, so these are for "{head.word}".')

    def site(self, target: Target, expression: Expression | None = None) -> EnglishSite:
        """The likeliest reading of a stretch."""
        clues, word = (
            self._look(target),
            expression.phrase if expression else lookup_form(target.word),
        )
        tag = tag_of(self._lexicon, word, target, clues, self._wishes)
        shift = len(self._target.text) - len(target.text)
        inside = expression.inside if expression else ""
        return EnglishSite(
            self._dictionary, target, word, tag, clues, self._spelling, inside, shift
        )

    def _of_a_word(self, target: Target) -> Analysis:
        """The word, and the fixed expression that it may be part of."""
        word = self.site(target)
        expression = find_expression(self._lexicon, self._dictionary.usage, target, word.tag)
        if expression is None or word.tag == Tag.NAME or self._wishes.pos:
            why = _WHY_NONE.get(word.tag)
            return Analysis(note=f'"{target.word}" {why}.') if why else Analysis([word])
        whole, fixedness = self.site(expression.target, expression), min(expression.fixedness, 0.99)
        odds = math.log(fixedness / (1 - fixedness))
        whole.doubt, word.doubt = max(-odds, 0), _FIXED_WEIGHT * max(odds, 0)
        wholes, words = [whole] * bool(whole.pos), [word] * bool(word.pos)
        if fixedness < _SURELY_FIXED:
            return Analysis([*wholes, *words])
        return Analysis([*wholes], fallback=[*words])

    def _spelled(self, oddity: Oddity, synonyms: Analysis) -> Analysis:
        if not (form := oddity.spelled):
            return Analysis(note=oddity.note)
        word, readings = (
            self._dictionary.respell(form, self._spelling),
            self._lexicon.readings(form),
        )
        lemma = self._lexicon.root(readings[0][0]) if readings else form
        spelled = Finisher(self._dictionary, oddity.target, None).candidate(word, word, lemma, form)
        return replace(synonyms, note=oddity.note, spelled=spelled)

    def _misspelling(self) -> Oddity | None:
        """A correction, unless the index has the word as it is, or the sentence resists it."""
        target, lexicon = self._target, self._lexicon
        if lexicon.number(word := lookup_form(target.word)) >= 0:
            return None
        found, clues = misspelling(lexicon, self._dictionary.common, target), self._look(target)
        if found is None or word in clues.vocabulary.rows:
            return None
        parts = {tag.pos for _, tag in lexicon.readings(str(found.spelled))}
        traits = self._look(target.replaced(str(found.spelled))).traits
        chance = sum(math.exp(traits.get(tag.trait, 0)) for tag in Tag if tag.pos in parts)
        return found if clues.alone or not parts or chance >= _LIKELY_PART else None

    def _is_a_unit(self, phrase: str) -> bool:
        """Whether one word could stand for it all, as for "very big" and not for "big bottle"."""
        first, *rest = phrase.split() or [""]
        if not rest or self._lexicon.readings(phrase):
            return True
        parts, last = ({tag.pos for _, tag in self._lexicon.readings(w)} for w in (first, rest[-1]))
        graded = len(rest) == 1 and "adv" in parts and bool(last & {"adj", "adv"})
        return graded or ("verb" in parts and set(rest) <= closed.PARTICLES | closed.PREPOSITIONS)

    def _head(self) -> Target | None:
        """The word that a short phrase turns on: a verb that opens it, or else its last."""
        target = self._target
        spans = [m.span() for m in re.compile(r"\S+").finditer(target.text, *target.span)]
        if len(spans) > _LONGEST_PHRASE or re.search(r"[.,;:!?]", target.word):
            return None
        words = [Target(target.text, *span) for span in spans]
        words = [word for word in words if lookup_form(word.word) not in closed.FUNCTION_WORDS]
        return (words[0] if self.site(words[0]).pos == "verb" else words[-1]) if words else None
