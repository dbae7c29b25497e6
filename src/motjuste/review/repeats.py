"""Words that a text repeats close together, with no judgement of whether that is a fault."""

from motjuste.languages.protocol import Language
from motjuste.text.spans import Span, check_text

CLOSE = 300  # characters


def repeated_words(text: str, language: Language) -> list[Span]:
    """Content words whose lemma comes again within `CLOSE` characters, in order."""
    check_text(text)
    latest: dict[str, Span] = {}
    repeated: set[Span] = set()
    for span in language.content_words(text):
        lemma = language.lemma(text[slice(*span)].lower())
        if lemma in latest and span[0] - latest[lemma][1] <= CLOSE:
            repeated |= {latest[lemma], span}
        latest[lemma] = span
    return sorted(repeated)
