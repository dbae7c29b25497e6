"""Finding a word's uses in a user's text."""

import random
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import pairwise

import regex

from motjuste.languages.protocol import Language
from motjuste.text.sentences import sentence_ends
from motjuste.text.spans import Span, Target, check_text, spans_of
from motjuste.text.windows import lookup_form

_WORD = regex.compile(r"[\p{L}\p{M}\d]+")


def find_uses(word: str, texts: Iterable[str], language: Language) -> Iterator[Target]:
    """Each use, in its sentence: the word or phrase as given, and the other forms of a word."""
    wanted = lookup_form(word)
    lemmas = {wanted, language.lemma(wanted)}

    @cache
    def is_a_form(typed: str) -> bool:
        spelled = lookup_form(typed)
        return spelled == wanted or language.lemma(spelled) in lemmas

    def spans(text: str) -> list[Span]:
        if not _WORD.fullmatch(wanted):
            return spans_of(text, word)
        if not any(map(is_a_form, _WORD.findall(text))):
            return []
        return [match.span() for match in _WORD.finditer(text) if is_a_form(match[0])]

    for text in texts:
        check_text(text)
        cuts = [0, *sentence_ends(text, language.code), len(text)] if spans(text) else []
        for sentence in (text[start:end].strip() for start, end in pairwise(cuts)):
            yield from (Target(sentence, *span) for span in spans(sentence))


def sampled(uses: Iterable[Target], size: int, seed: int) -> list[Target]:
    """A seeded sample of a stream, in the stream's order."""
    rng, kept = random.Random(seed), list[tuple[int, Target]]()
    for number, use in enumerate(uses):
        if number < size:
            kept.append((number, use))
        elif (place := rng.randrange(number + 1)) < size:
            kept[place] = (number, use)
    return [use for _, use in sorted(kept, key=lambda pair: pair[0])]
