"""A language of which nothing is known."""

from collections.abc import Iterator

from motjuste.languages.language import Language, load_grammar, load_morphology
from motjuste.languages.tags import Tag
from motjuste.languages.words import is_plain_word, prose_words
from motjuste.text.edits import Edit
from motjuste.text.spans import Span, Target

_SHORTEST_CONTENT_WORD = 4


class Plain:
    """A `Language` that replaces the target alone, and takes short words for function words."""

    def __init__(self, lang: str) -> None:
        self.code = lang

    def lemma(self, word: str, pos: str | None = None) -> str:
        """See `Language`."""
        return word

    def edit(self, target: Target, word: str, tag: Tag | None) -> Edit:
        """See `Language`."""
        return Edit(target.start, target.end, word)

    def content_words(self, text: str) -> Iterator[Span]:
        """See `Language`."""
        return (s for s in prose_words(text, self.code) if s[1] - s[0] >= _SHORTEST_CONTENT_WORD)

    def is_free(self, target: Target) -> bool:
        """See `Language`."""
        return is_plain_word(target.word)

    def negates(self, word: str) -> bool:
        """See `Language`."""
        return False


def load_language(lang: str) -> Language:
    """The most that the package knows of a language."""
    return load_grammar(lang) or load_morphology(lang) or Plain(lang)
