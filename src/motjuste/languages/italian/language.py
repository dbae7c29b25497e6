"""Italian, as the rest of the package sees it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path

from motjuste.languages.italian import closed
from motjuste.languages.italian.analysis import analyse, likeliest_site, why_none
from motjuste.languages.italian.expressions import headwords_for, spelled
from motjuste.languages.italian.lexicon import ItalianLexicon
from motjuste.languages.italian.neighbours import Neighbours
from motjuste.languages.italian.relations import UNSWAPPED
from motjuste.languages.italian.site import ItalianSite
from motjuste.languages.protocol import Analysis, Candidate, Headwords, Look, Wishes, Word
from motjuste.languages.words import is_plain_word, prose_words
from motjuste.storage.files import SHIPPED
from motjuste.text.edits import match_case
from motjuste.text.spans import Span, Target
from motjuste.text.windows import lookup_form


class Italian:
    """A `Grammar`, with the data files in a folder."""

    code = "it"

    def __init__(self, folder: Path = SHIPPED) -> None:
        self._folder = folder

    @cached_property
    def lexicon(self) -> ItalianLexicon:
        """The lexicon."""
        return ItalianLexicon.load(self._folder / "it.lexicon")

    def lemma(self, word: str, pos: str | None = None) -> str:
        """See `Language`."""
        lexicon = self.lexicon
        readings = lexicon.paradigms.readings(lookup_form(word))
        fitting = [reading for reading in readings if reading.cell.pos == pos]
        best = max(fitting or readings, key=lexicon.weight, default=None)
        return lexicon.paradigms.lemma(best.entry) if best else word

    def describe(self, word: str) -> Word:
        """See `Language`."""
        if (found := self.lexicon.likeliest(lookup_form(word))) is None:
            return Word(lookup_form(word))
        lemma, zipf = self.lexicon.paradigms.lemma(found.entry), self.lexicon.zipf[found.entry]
        return Word(lemma, found.cell.pos, float(zipf))

    def headwords(self, word: str) -> Sequence[str]:
        """See `Language`."""
        return headwords_for(self.lexicon.paradigms, spelled(self.lexicon, word))

    def spelling(self, text: str) -> str:
        """See `Language`."""
        return "auto"

    def insert(self, target: Target, word: str) -> Candidate:
        """See `Language`."""
        return likeliest_site(self.lexicon, target, None, None).as_it_is(word)

    def content_words(self, text: str) -> Iterator[Span]:
        """See `Language`."""
        for start, end in prose_words(text, "it"):
            if end - start > 2 and not why_none(self.lexicon, Target(text, start, end), {}):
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

    def only_stresses(self, word: str) -> bool:
        """See `Language`."""
        return word in closed.IDLE_INTENSIFIERS

    def as_read(self, window: Target) -> Target:
        """See `Grammar`. Some models lack the curly apostrophe, or know few words in capitals."""
        if window.word.endswith(("'", "’")):
            window = window.replaced(match_case(spelled(self.lexicon, window.word), window.word))
        text = window.text.replace("’", "'")
        shouting = window.word.isupper() and len(text.lower()) == len(text)
        return replace(window, text=text.lower() if shouting else text)

    def analyse(self, target: Target, look: Look, headwords: Headwords, wishes: Wishes) -> Analysis:
        """See `Grammar`."""
        return analyse(self.lexicon, target, look, headwords, wishes.pos)

    def site(self, target: Target, look: Look, wishes: Wishes) -> ItalianSite:
        """See `Grammar`."""
        return likeliest_site(self.lexicon, target, look(target), wishes.pos)

    def gist(self, text: str) -> str:
        """See `Grammar`."""
        return text
