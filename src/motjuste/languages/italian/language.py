"""Italian, as the rest of the package sees it."""

import math
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property

from motjuste.languages.italian import closed
from motjuste.languages.italian.determiners import agreements
from motjuste.languages.italian.lexicon import ItalianLexicon
from motjuste.languages.italian.neighbours import Neighbours
from motjuste.languages.italian.relations import UNSWAPPED
from motjuste.languages.italian.site import ItalianSite
from motjuste.languages.protocol import Analysis, Candidate, Headwords, Look, Traits, Wishes
from motjuste.languages.words import is_plain_word, prose_words
from motjuste.storage.files import SHIPPED
from motjuste.text.spans import Span, Target
from motjuste.text.windows import lookup_form

_SURELY, _PERHAPS = math.log(0.8), math.log(0.2)


class Italian:
    """A `Grammar`."""

    code = "it"

    @cached_property
    def lexicon(self) -> ItalianLexicon:
        """The shipped lexicon."""
        return ItalianLexicon.load(SHIPPED / "it.lexicon")

    def lemma(self, word: str, pos: str | None = None) -> str:
        """See `Language`."""
        lexicon = self.lexicon
        readings = lexicon.paradigms.readings(lookup_form(word))
        fitting = [reading for reading in readings if reading.cell.pos == pos]
        best = max(fitting or readings, key=lexicon.weight, default=None)
        return lexicon.paradigms.lemma(best.entry) if best else word

    def insert(self, target: Target, word: str) -> Candidate:
        """See `Language`."""
        return ItalianSite(self.lexicon, target, None, None).as_it_is(word)

    def content_words(self, text: str) -> Iterator[Span]:
        """See `Language`."""
        for start, end in prose_words(text, "it"):
            if end - start > 2 and not self._why_none(Target(text, start, end), {}):
                yield start, end

    def is_free(self, target: Target) -> bool:
        """See `Language`."""
        word = lookup_form(target.word)
        return (
            (is_plain_word(target.word) or not Neighbours.of(target).before)
            and self.lexicon.likeliest(word) is not None
            and UNSWAPPED.isdisjoint((word, self.lemma(word)))
            and word not in closed.LIGHT_ADVERBS | closed.NEGATIONS | closed.ALSO_CONTENT
        )

    def negates(self, word: str) -> bool:
        """See `Language`."""
        return not closed.NEGATIONS.isdisjoint(lookup_form(word).split())

    def as_read(self, window: Target) -> Target:
        """See `Grammar`. Some models lack the curly apostrophe, or know few words in capitals."""
        text = window.text.replace("’", "'")
        shouting = window.word.isupper() and len(text.lower()) == len(text)
        return replace(window, text=text.lower() if shouting else text)

    def analyse(self, target: Target, look: Look, headwords: Headwords, wishes: Wishes) -> Analysis:
        """See `Grammar`."""
        if not wishes.pos and (why := self._why_none(target, look(target).traits)):
            return Analysis(note=f'"{target.word}" {why}.')
        return Analysis([self.site(target, look, wishes)])

    def site(self, target: Target, look: Look, wishes: Wishes) -> ItalianSite:
        """See `Grammar`."""
        return ItalianSite(self.lexicon, target, look(target), wishes.pos)

    def gist(self, text: str) -> str:
        """See `Grammar`."""
        return text

    def _why_none(self, target: Target, evidence: Traits) -> str | None:
        """Why a target has no substitutes, if it is a name or a function word."""
        word, company = lookup_form(target.word), Neighbours.of(target)
        if word in closed.FUNCTION_WORDS or not any(map(str.isalpha, word)):
            return "is not a content word"
        if word in closed.NOUNS_AFTER_A_DETERMINER and not agreements(company.previous):
            return "is not a content word"
        if self._is_auxiliary(word, company):
            return "is an auxiliary here"
        if target.word[0].isupper() and not target.word.isupper():
            known = self.lexicon.likeliest(word) is not None
            guess = 0.0 if company.before and not known else -math.inf
            if evidence.get("pos=name", guess) > (_SURELY if known else _PERHAPS):
                return "is read as a name"
        return None

    def _is_auxiliary(self, word: str, company: Neighbours) -> bool:
        if word in closed.BEEN:
            return company.classes[0] == "essere"
        following = (own.word for own in company.after if own.word not in closed.LIGHT_ADVERBS)
        readings = self.lexicon.paradigms.readings(next(following, ""))
        return word in closed.AVERE and any(own.cell.form == "participle" for own in readings)
