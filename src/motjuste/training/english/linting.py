"""What the linter needs to know of English."""

import re

from wordfreq import top_n_list

from motjuste.languages.english import closed
from motjuste.languages.english.forms import lemmas_of
from motjuste.languages.english.lexicon import Lexicon
from motjuste.languages.protocol import Term
from motjuste.thesaurus.format import Entry

_COMMONEST = 150_000  # beyond these, most of wordfreq's words are names and slips
_PREFIX = re.compile("re|un|non|pre|mis|over|de")
_STANDS_FOR = {
    "one's": closed.POSSESSIVES,
    "oneself": {*closed.REFLEXIVE_OF.values(), "yourselves"},
}
_STANDS_FOR |= {"very": closed.INTENSIFIERS, "be": closed.BE, "a": {"an"}, "an": {"a"}}


class EnglishWords:
    """The linter's `Words`."""

    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self._real = {word for string in lexicon.strings for word in string.split()}
        self._real.update(top_n_list("en", _COMMONEST))

    def is_a_form(self, marked: str, head: Term) -> bool:
        """See `Words`."""
        words, wanted = marked.lower().split(), head.words.lower().split()
        return len(words) in (len(wanted), head.gap) and all(map(self._stands_for, words, wanted))

    def fault(self, term: Term, entry: Entry) -> str | None:
        """See `Words`."""
        words, lexicon = term.words.lower(), self._lexicon
        forms = {lexicon.root(e) for e, tag in lexicon.readings(words) if tag.pos == entry.pos}
        if entry.head.words.lower() in {words, *forms}:
            return "is a form of the headword"
        parts = (part.removesuffix("'s") for part in re.split("[ -]", words))
        known = all(part in self._real or _PREFIX.sub("", part, 1) in self._real for part in parts)
        return None if known or words in self._real else "is no known word"

    def _stands_for(self, word: str, lemma: str) -> bool:
        if word in _STANDS_FOR.get(lemma, ()) or (lemma == "one's" and word.endswith(("'s", "s'"))):
            return True
        regular = (
            rf"{re.escape(lemma[:-1])}(?:{re.escape(lemma[-1])}{{0,2}}|i)(?:e?[sd]|ing|er|est)"
        )
        return lemma in lemmas_of(self._lexicon, word) or bool(re.fullmatch(regular, word))
