"""English, as the rest of the package sees it."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from motjuste.languages.english import closed
from motjuste.languages.english.analysis import Analyser
from motjuste.languages.english.dictionary import Dictionary
from motjuste.languages.english.expressions import fixedness, headwords_for
from motjuste.languages.english.finishing import Finisher
from motjuste.languages.english.neighbours import Neighbours
from motjuste.languages.english.possible import is_a_name
from motjuste.languages.protocol import (
    LEVELS,
    Analysis,
    Candidate,
    Headwords,
    Look,
    Site,
    Wishes,
    Word,
)
from motjuste.languages.words import prose_words
from motjuste.storage.files import SHIPPED
from motjuste.text.spans import Span, Target
from motjuste.text.windows import lookup_form

_FIXED = 0.3  # the share of a phrase's uses that mean the whole, from which it is left alone


class English:
    """A `Grammar`, with the data files in a folder."""

    code = "en"

    def __init__(self, folder: Path = SHIPPED) -> None:
        self.dictionary = Dictionary(folder)

    def lemma(self, word: str, pos: str | None = None) -> str:
        """See `Language`."""
        lexicon = self.dictionary.lexicon
        readings = lexicon.readings(lookup_form(word))
        entries = [entry for entry, tag in readings if tag.pos == pos] or [e for e, _ in readings]
        return lexicon.root(entries[0]) if entries else word

    def describe(self, word: str) -> Word:
        """See `Language`."""
        lexicon, levels = self.dictionary.lexicon, self.dictionary.usage.levels
        entries = [entry for entry, _ in lexicon.readings(lookup_form(word))]
        if not entries:
            return Word(lookup_form(word), level=len(LEVELS))
        usual = lexicon.entry(lexicon.root(entries[0]), pos := lexicon.pos(entries[0]))
        lemma, level = self.dictionary.lemma(usual), min(levels[[usual, *entries]].tolist())
        return Word(lemma.text, pos, lemma.zipf, level)

    def headwords(self, word: str) -> Sequence[str]:
        """See `Language`."""
        return headwords_for(self.dictionary.lexicon, word)

    def spelling(self, text: str) -> str:
        """See `Language`."""
        return self.dictionary.spelling_of(Target(text, 0, len(text)))

    def insert(self, target: Target, word: str) -> Candidate:
        """See `Language`."""
        return Finisher(self.dictionary, target, None).candidate(word, word, self.lemma(word), word)

    def content_words(self, text: str) -> Iterator[Span]:
        """See `Language`."""
        for start, end in prose_words(text, self.code):
            word = lookup_form(text[start:end])
            if word not in closed.FUNCTION_WORDS and self.dictionary.lexicon.readings(word):
                yield start, end

    def is_free(self, target: Target) -> bool:
        """See `Language`."""
        lexicon, usage = self.dictionary.lexicon, self.dictionary.usage
        word, near = lookup_form(target.word), Neighbours(target)
        if target.word[0].isupper() and (not near.starts_sentence() or is_a_name(lexicon, word)):
            return False
        readings = lexicon.readings(word)
        if not readings or word in closed.LIGHT_ADVERBS or self.negates(word):
            return False
        return not usage.classes[readings[0][0], 0] and fixedness(lexicon, usage, target) < _FIXED

    def negates(self, word: str) -> bool:
        """See `Language`."""
        words = lookup_form(word).replace("n't", " not").split()
        return not (closed.NEGATIONS | closed.NEAR_NEGATIONS).isdisjoint(words)

    def only_stresses(self, word: str) -> bool:
        """See `Language`."""
        return word in closed.IDLE_INTENSIFIERS

    def as_read(self, window: Target) -> Target:
        """See `Grammar`."""
        return window

    def analyse(self, target: Target, look: Look, headwords: Headwords, wishes: Wishes) -> Analysis:
        """See `Grammar`."""
        return Analyser(self.dictionary, target, look, wishes).analyse(headwords)

    def site(self, target: Target, look: Look, wishes: Wishes) -> Site:
        """See `Grammar`."""
        return Analyser(self.dictionary, target, look, wishes).site(target)

    def gist(self, text: str) -> str:
        """See `Grammar`."""
        return text.replace(" upon", " on").replace(" towards", " toward")
