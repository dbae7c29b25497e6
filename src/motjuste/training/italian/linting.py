"""What the linter needs to know of Italian."""

import re

from motjuste.languages.italian import closed
from motjuste.languages.italian.expressions import headwords_for
from motjuste.languages.italian.lexicon import ItalianLexicon
from motjuste.languages.italian.neighbours import TOKEN
from motjuste.languages.italian.verbs import kind_of
from motjuste.languages.protocol import Term
from motjuste.text.windows import lookup_form
from motjuste.thesaurus.format import Entry
from motjuste.training.italian.sources import frequency, listed_forms

_STEM = 0.6  # the share of a word's letters that its forms keep, where the lexicon lacks one


class ItalianWords:
    """The linter's `Words`."""

    def __init__(self, lexicon: ItalianLexicon) -> None:
        self._paradigms = lexicon.paradigms

    def is_a_form(self, marked: str, head: Term) -> bool:
        """See `Words`."""
        found, wanted = (TOKEN.findall(lookup_form(words)) for words in (marked, head.words))
        return len(found) == len(wanted) and all(map(self._stands_for, found, wanted))

    def fault(self, term: Term, entry: Entry) -> str | None:
        """See `Words`."""
        if term.words.lower() == entry.head.words.lower():
            return "is a form of the headword"
        parts = (kind_of(part).infinitive for part in re.findall(r"[^\W\d_]+", term.words.lower()))
        known = all(frequency(part) or part in listed_forms() for part in parts)
        return None if known or frequency(term.words.lower()) else "is no known word"

    def _stands_for(self, word: str, lemma: str) -> bool:
        if lemma == "essere":
            return word in closed.ESSERE | closed.BEEN
        stem = lemma[: round(_STEM * len(kind_of(lemma).infinitive))]
        return word.startswith(stem) or lemma in headwords_for(self._paradigms, word)
