"""The headwords that an Italian target may be, or be part of."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

from motjuste.languages.italian import closed, determiners
from motjuste.languages.italian.lexicon import ItalianLexicon, Paradigms
from motjuste.languages.italian.neighbours import TOKEN, Neighbours
from motjuste.languages.italian.verbs import kind_of, pronominal
from motjuste.languages.protocol import Headwords
from motjuste.languages.words import Token, is_unbroken
from motjuste.text.spans import Target
from motjuste.text.windows import lookup_form

_ACCENTED = {"a'": "à", "e'": "è", "i'": "ì", "o'": "ò", "u'": "ù"}


@dataclass(frozen=True)
class Expression:
    """A headword as a text has it. `head` is the word that inflects.

    Of "a causa della", the `article` "la" is within the target and no part of the headword.
    """

    headword: str
    pos: str
    target: Target
    head: Target
    article: str = ""


def spelled(lexicon: ItalianLexicon, typed: str) -> str:
    """A word as the lexicon has it. Some keyboards lack accents, and people type "liberta'"."""
    word = lookup_form(typed)
    if word[-2:] not in _ACCENTED or word in closed.FUNCTION_WORDS:
        return word
    spellings = (word[:-2] + _ACCENTED[word[-2:]], f"{word[:-2]}é")
    return next(filter(lexicon.paradigms.readings, spellings), word)


@lru_cache(8192)
def headwords_for(paradigms: Paradigms, word: str) -> list[str]:
    """How a word may be spelled in a headword. There, "molto" stands for all its kind."""
    found = [word, determiners.split(word)[0], *["molto"] * (word in closed.INTENSIFIERS)]
    for reading in paradigms.readings(word):
        lemma = paradigms.lemma(reading.entry)
        found += [lemma, *(pronominal(lemma) if reading.cell.pos == "verb" else ())]
    return list(dict.fromkeys(filter(None, found)))


def tokens_of(target: Target) -> list[Token]:
    """The words of a target."""
    return [Token(lookup_form(m[0]), *m.span()) for m in TOKEN.finditer(target.text, *target.span)]


def find_expressions(
    lexicon: ItalianLexicon, headwords: Headwords, target: Target
) -> Iterator[Expression]:
    """Those of several words that have the target's first word in them."""
    near, marked = Neighbours.of(target), tokens_of(target)
    line, anchor = [*near.before[::-1], *marked, *near.after], len(near.before)
    keys = headwords_for(lexicon.paradigms, marked[0].word) if marked else []
    for term, pos in dict.fromkeys(x for key in keys for x in headwords.expressions(key)):
        words = TOKEN.findall(term.words)
        if words[0] == "molto" and len(marked) < 2:  # "grande" alone means just that
            continue
        for first in range(max(anchor - len(words) + 1, 0), anchor + 1):
            tokens = line[first : first + len(words)]
            is_whole = len(tokens) == len(words) and _stand(lexicon.paradigms, words, pos, tokens)
            if is_whole and is_unbroken(target.text[tokens[0].start : tokens[-1].end]):
                whole = Target(target.text, tokens[0].start, tokens[-1].end)
                head = tokens[_head(words, pos)]
                article = determiners.split(tokens[-1].word)[1] * (words[-1] != tokens[-1].word)
                yield Expression(term.words, pos, whole, Target(target.text, *head[1:]), article)


def _head(words: Sequence[str], pos: str) -> int:
    return int(words[0] == "molto" or (words[0], pos) == ("non", "verb"))


def _stand(paradigms: Paradigms, words: Sequence[str], pos: str, tokens: Sequence[Token]) -> bool:
    def stands(place: int, word: str, found: str) -> bool:
        if word == found or (place == len(words) - 1 and word == determiners.split(found)[0]):
            return True
        if pos in ("verb", "adj") and place and word[:-1] == found[:-1]:  # as "stare zitta"
            return any(reading.cell.agrees for reading in paradigms.readings(found))
        is_head = place == _head(words, pos) and pos in ("verb", "adj")
        inflects = pos == "noun" or words[0] == "molto" or is_head
        return inflects and kind_of(word).infinitive in headwords_for(paradigms, found)

    return all(map(stands, range(len(words)), words, (token.word for token in tokens)))
