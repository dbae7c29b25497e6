"""Italian, as the rest of the package sees it."""

import math
from collections.abc import Iterator
from functools import cached_property

from motjuste.languages.italian import closed
from motjuste.languages.italian.company import Company
from motjuste.languages.italian.determiners import agreements
from motjuste.languages.italian.lexicon import ItalianLexicon
from motjuste.languages.italian.place import ItalianPlace
from motjuste.languages.language import Evidence
from motjuste.languages.tags import Tag
from motjuste.languages.words import is_plain_word, prose_words
from motjuste.storage.files import SHIPPED
from motjuste.text.edits import Edit
from motjuste.text.spans import Span, Target
from motjuste.text.windows import lookup_form

_SURELY, _PERHAPS = math.log(0.8), math.log(0.2)
# A word of one of these sets is like the others, and none can stand for it.
_ONE_OF_A_SET = frozenset(
    """lunedì martedì mercoledì giovedì venerdì sabato domenica gennaio febbraio marzo aprile maggio
    giugno luglio agosto settembre ottobre novembre dicembre primavera estate autunno inverno
    minuto ora giorno settimana mese anno secolo ieri oggi domani nord sud est ovest euro dollaro
    metro chilometro chilo grammo litro milione miliardo primo secondo terzo quarto quinto rosso
    verde blu giallo bianco nero azzurro grigio italiano francese inglese tedesco spagnolo europeo
    americano russo cinese padre madre figlio figlia fratello sorella marito moglie avere potere
    dovere volere fare stare dare venire""".split()
)


class Italian:
    """A `Morphology`."""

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

    def edit(self, target: Target, word: str, tag: Tag | None) -> Edit:
        """See `Language`."""
        return self.place(target, {}, None).any_option(word, inflect=False).edit

    def content_words(self, text: str) -> Iterator[Span]:
        """See `Language`."""
        for start, end in prose_words(text, "it"):
            if end - start > 2 and not self.why_none(Target(text, start, end), {}):
                yield start, end

    def is_free(self, target: Target) -> bool:
        """See `Language`."""
        word = lookup_form(target.word)
        return (
            (is_plain_word(target.word) or not Company.of(target).before)
            and self.lexicon.likeliest(word) is not None
            and _ONE_OF_A_SET.isdisjoint((word, self.lemma(word)))
            and word not in closed.LIGHT_ADVERBS | closed.NEGATIONS | closed.ALSO_CONTENT
        )

    def negates(self, word: str) -> bool:
        """See `Language`."""
        return not closed.NEGATIONS.isdisjoint(lookup_form(word).split())

    def place(self, target: Target, evidence: Evidence, pos: str | None) -> ItalianPlace:
        """See `Morphology`."""
        return ItalianPlace(self.lexicon, target, evidence, pos)

    def why_none(self, target: Target, evidence: Evidence) -> str | None:
        """See `Morphology`."""
        word, company = lookup_form(target.word), Company.of(target)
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

    def _is_auxiliary(self, word: str, company: Company) -> bool:
        if word in closed.BEEN:
            return company.classes[0] == "essere"
        following = (own.text for own in company.after if own.text not in closed.LIGHT_ADVERBS)
        readings = self.lexicon.paradigms.readings(next(following, ""))
        return word in closed.AVERE and any(own.cell.form == "participle" for own in readings)
