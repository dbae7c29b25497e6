"""A language of which nothing is known."""

from collections.abc import Iterator, Sequence

from motjuste.languages.protocol import Candidate, Word
from motjuste.languages.words import is_plain_word, prose_words
from motjuste.text.edits import Edit, match_case
from motjuste.text.spans import Span, Target

_SHORTEST_CONTENT_WORD = 4


class Plain:
    """A `Language` that replaces the target alone, and takes short words for function words."""

    def __init__(self, lang: str) -> None:
        self.code = lang

    def lemma(self, word: str, pos: str | None = None) -> str:
        """See `Language`."""
        return word

    def describe(self, word: str) -> Word:
        """See `Language`."""
        return Word(word.lower())

    def headwords(self, word: str) -> Sequence[str]:
        """See `Language`."""
        return [word]

    def spelling(self, text: str) -> str:
        """See `Language`."""
        return "auto"

    def insert(self, target: Target, word: str) -> Candidate:
        """See `Language`."""
        cased = match_case(word, target.word)
        return Candidate(cased, word, word, Edit(*target.span, cased), target.replaced(cased).span)

    def content_words(self, text: str) -> Iterator[Span]:
        """See `Language`."""
        return (s for s in prose_words(text, self.code) if s[1] - s[0] >= _SHORTEST_CONTENT_WORD)

    def is_free(self, target: Target) -> bool:
        """See `Language`."""
        return is_plain_word(target.word)

    def negates(self, word: str) -> bool:
        """See `Language`."""
        return False

    def only_stresses(self, word: str) -> bool:
        """See `Language`."""
        return False
