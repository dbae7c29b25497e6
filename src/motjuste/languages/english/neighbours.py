"""The words beside a target, and what they say of its form."""

import re
from functools import lru_cache

from motjuste.languages.english import closed
from motjuste.languages.english.tags import Tag
from motjuste.languages.words import Token
from motjuste.text.blocks import block_around
from motjuste.text.spans import Target

_REACH = 150
# Quotes, brackets and emphasis marks do not part a word from its neighbours.
_TOKEN = re.compile(r"[^\W_]+(?:['’-][^\W_]+)*|[.,;:!?…—–]|--")


_NONE = Token("", 0, 0)


class Neighbours:
    """The tokens on each side of a target, nearest first. Past the text's ends they are empty."""

    def __init__(self, target: Target) -> None:
        text, start, end = target.text, target.start, target.end
        first, last = block_around(target, _REACH)
        self.before = tokens_in(text, first, start)[::-1] + [_NONE] * 3
        self.after = tokens_in(text, end, last) + [_NONE] * 3
        self.previous, self.next = self.before[0].word, self.after[0].word
        lead = text[max(start - _REACH, 0) : start]
        is_capital = target.word[:1].isupper()  # else a line's end is only wrapping
        self._after_a_break = is_capital and bool(re.search(r'(\n\W*|["“‘(])\Z', lead))

    @property
    def governor(self) -> str:
        """The nearest word before that is no adverb; of a contraction, its verb."""
        words = (token.word for token in self.before)
        word = next(w for w in words if w not in closed.LIGHT_ADVERBS and not _is_ly_adverb(w))
        clitic = re.search(r"'(?:ve|ll|re|m)$", word)
        return clitic[0] if clitic else word

    def around(self) -> list[Token]:
        """The tokens on both sides."""
        return [token for token in (*self.before, *self.after) if token.word]

    def is_in_a_sentence(self) -> bool:
        """Whether there is any word beside the target."""
        return any(token.word[0].isalnum() for token in self.around())

    def starts_sentence(self) -> bool:
        """Whether the target would have a capital in any case."""
        return self.previous in ("", ".", "!", "?", ":", "…") or self._after_a_break

    def is_infinitive(self) -> bool:
        """Whether the target follows "to" or a modal."""
        return self.governor == "to" or self.governor in closed.MODALS

    def is_perfect(self) -> bool:
        """Whether a participle here goes with "have", and so is no passive."""
        if self.governor in closed.BE:
            return False
        words = [self.governor, *(token.word for token in self.before[:2])]
        return any(word in closed.HAVE or word.endswith(("'d", "'ve")) for word in words)

    def subject(self) -> str | None:
        """The pronoun that is a verb's subject here, if one plainly is; "you" for a command."""
        helpers = (
            closed.MODALS | closed.BE | closed.HAVE | closed.DO | closed.LIGHT_ADVERBS | {"to"}
        )
        words = (token.word.partition("'")[0] for token in self.before if token.word not in helpers)
        word = next(word for word in words if not _is_ly_adverb(word))
        is_command = self.previous == "please" or self.starts_sentence()
        return word if word in closed.POSSESSIVE_OF else "you" if is_command else None

    def verb_forms(self) -> set[Tag]:
        """The forms that a verb can have after these words."""
        governor = self.governor
        if governor in closed.HAVE or governor in closed.BE:
            return {Tag.PARTICIPLE, Tag.GERUND}
        if governor in closed.MODALS or governor in closed.DO or governor == "to":
            return {Tag.VERB, Tag.GERUND}
        asks = any(_is_auxiliary(token.word) for token in self.before[1:4])
        if governor in closed.SUBJECTS and not asks:
            present = Tag.THIRD_PERSON if governor in ("he", "she") else Tag.VERB
            return {present, Tag.PAST}
        return {Tag.VERB, Tag.THIRD_PERSON, Tag.PAST, Tag.PARTICIPLE, Tag.GERUND}


def tokens_in(text: str, start: int, end: int) -> list[Token]:
    """The words and stops of a stretch."""
    return list(_tokens(text[start:end], start))


@lru_cache(128)
def _tokens(stretch: str, shift: int) -> list[Token]:
    """Each step of a target asks for the same few stretches."""
    found = _TOKEN.finditer(stretch)
    return [
        Token(m[0].lower().replace("’", "'"), shift + m.start(), shift + m.end()) for m in found
    ]


def _is_ly_adverb(word: str) -> bool:
    return len(word) > 5 and word.endswith("ly") and not word.endswith(("mily", "mbly", "pply"))


def _is_auxiliary(word: str) -> bool:
    return any(word in kind for kind in (closed.BE, closed.HAVE, closed.DO, closed.MODALS))
