"""Checking the English thesaurus's lines."""

import re
from collections.abc import Iterator
from pathlib import Path

from wordfreq import top_n_list

from motjuste.languages.english import closed
from motjuste.languages.english.forms import lemmas_of
from motjuste.languages.english.lexicon import Lexicon
from motjuste.languages.protocol import Term
from motjuste.text.files import read_lines
from motjuste.thesaurus.format import Entry, FormatError, parse_entry

_COMMONEST = 150_000  # beyond these, most of wordfreq's words are names and slips
_PREFIX = re.compile("re|un|non|pre|mis|over|de")
_STANDS_FOR = {
    "one's": closed.POSSESSIVES,
    "oneself": {*closed.REFLEXIVE_OF.values(), "yourselves"},
}
_STANDS_FOR |= {"be": closed.BE, "a": {"an"}, "an": {"a"}}


class Linter:
    """Knows which words are real, and which are forms of which."""

    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self._real = {word for string in lexicon.strings for word in string.split()}
        self._real.update(top_n_list("en", _COMMONEST))

    def problems(self, folder: Path) -> Iterator[str]:
        """What is wrong in a folder's files, each with its place."""
        seen: dict[object, str] = {}
        for path in sorted(folder.glob("*.txt")):
            for number, line in enumerate(read_lines(path), 1):
                place = f"{path.name}, line {number}"
                try:
                    entry = parse_entry(line)
                except FormatError as error:
                    yield f"{place}: {error}"
                    continue
                if line != spaced(line):
                    yield f"{place}: put one space on each side of a bar, and a line end after it"
                for key in ((entry.head, entry.pos, entry.gloss), entry.examples):
                    if seen.setdefault(key, place) != place:
                        yield f"{place}: it repeats {seen[key]}"
                for text, start, end in entry.examples:
                    if not self.is_a_form(text[start:end], entry.head):
                        yield f"{place}: [{text[start:end]}] is no form of the headword"
                for term in (*entry.best, *entry.looser):
                    if fault := self.fault(term, entry):
                        yield f"{place}: {term.words!r} {fault}"

    def is_a_form(self, marked: str, head: Term) -> bool:
        """Whether some words are the headword in some form, or its part before the star."""
        words, wanted = marked.lower().split(), head.words.lower().split()
        return len(words) in (len(wanted), head.gap) and all(map(self._stands_for, words, wanted))

    def fault(self, term: Term, entry: Entry) -> str | None:
        """What is wrong with a replacement, if anything."""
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


def spaced(line: str) -> str:
    """A line as the shipped files have it."""
    return " ".join(" | ".join(field.strip() for field in line.split("|")).split()) + "\n"
