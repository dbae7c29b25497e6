"""English, as the rest of the package sees it."""

from collections.abc import Sequence
from functools import cached_property

from motjuste.languages.english import closed
from motjuste.languages.english.articles import agreeing, article_before
from motjuste.languages.english.neighbours import Neighbours
from motjuste.languages.english.slot import EnglishSlot
from motjuste.languages.english.sounds import starts_with_vowel
from motjuste.languages.lexicon import Lexicon
from motjuste.languages.tags import FORMS, Tag
from motjuste.storage import SHIPPED
from motjuste.text.edits import Edit
from motjuste.text.spans import Target
from motjuste.text.windows import lookup_form

# For a word that the lexicon lacks: the forms that its ending allows, longest ending first.
_BY_ENDING = {
    "ing": (Tag.GERUND, Tag.SINGULAR, Tag.ADJECTIVE),
    "ed": (Tag.PAST, Tag.PARTICIPLE, Tag.ADJECTIVE),
    "ly": (Tag.ADVERB, Tag.ADJECTIVE),
    "ss": (Tag.SINGULAR, Tag.ADJECTIVE, Tag.VERB),
    "us": (Tag.SINGULAR, Tag.ADJECTIVE),
    "s": (Tag.PLURAL, Tag.THIRD_PERSON),
    "": (Tag.SINGULAR, Tag.VERB, Tag.ADJECTIVE, Tag.ADVERB),
}


class English:
    """A `Grammar`."""

    @cached_property
    def lexicon(self) -> Lexicon:
        """See `Grammar`."""
        return Lexicon.load(SHIPPED / "en.lexicon")

    def lemma(self, word: str) -> str:
        """See `Language`."""
        readings = self.lexicon.readings(lookup_form(word))
        return self.lexicon.root(readings[0][0]) if readings else word

    def edit(self, target: Target, word: str, tag: Tag | None) -> Edit:
        """See `Language`. The edit takes in the article only if that changes."""
        text = target.text
        if span := article_before(target, tag, self._is_noun):
            old = text[span[0] : span[1]]
            new = agreeing(old, self.starts_with_vowel(word), shouting=target.word.isupper())
            if new != old:
                return Edit(span[0], target.end, new + text[span[1] : target.start] + word)
        if tag == Tag.PLURAL and (mark := text[target.end : target.end + 1]) in ("'", "’"):
            return _plural_possessive(target, word, mark)
        return Edit(target.start, target.end, word)

    def possible_tags(self, target: Target) -> Sequence[Tag]:
        """See `Grammar`."""
        word = lookup_form(target.word)
        if not any(map(str.isalpha, word)):
            return [Tag.FUNCTION_WORD]
        if word in closed.FUNCTION_WORDS - closed.ALSO_CONTENT:
            return [Tag.FUNCTION_WORD]
        tags = self._tags_of(word)
        if narrowed := tags & Neighbours(target).verb_forms():
            tags = narrowed | (tags - set(FORMS["verb"]))
        if word in closed.FUNCTION_WORDS:
            tags.add(Tag.FUNCTION_WORD)
        if target.word[0].isupper():
            tags.add(Tag.NAME)
        return sorted(tags)

    def slot(self, target: Target, tag: Tag) -> EnglishSlot:
        """See `Grammar`."""
        return EnglishSlot(self.lexicon, target, tag)

    def _tags_of(self, word: str) -> set[Tag]:
        if readings := self.lexicon.readings(word):
            return {tag for _, tag in readings}
        first, *rest = word.split()
        if not rest:
            return set(next(tags for ending, tags in _BY_ENDING.items() if word.endswith(ending)))
        if first in ("more", "most") and len(rest) == 1:
            step = 1 if first == "more" else 2
            graded = self._tags_of(rest[0]) & {Tag.ADJECTIVE, Tag.ADVERB}
            if graded:
                return {Tag(tag + step) for tag in graded}
        # A verb phrase inflects its first word, and any other phrase its last.
        verbs = {tag for _, tag in self.lexicon.readings(first) if tag.pos == "verb"}
        others = self._tags_of(rest[-1]) - set(FORMS["verb"])
        return verbs | others | {Tag.ADVERB}

    def _is_noun(self, word: str) -> bool:
        readings = self.lexicon.readings(word)
        return bool(readings) and readings[0][1] == Tag.SINGULAR

    def starts_with_vowel(self, word: str) -> bool:
        """Whether a word takes "an"."""
        for known in (word.lower(), word.lower().split()[0]):
            if (number := self.lexicon.number(known)) >= 0:
                return bool(self.lexicon.vowel[number])
        return starts_with_vowel(word)


def _plural_possessive(target: Target, word: str, mark: str) -> Edit:
    """Of "the boys' room" and "the children's room", each plural takes its own ending."""
    text, end = target.text, target.end
    has_s = text[end + 1 : end + 2] in ("s", "S") and not text[end + 2 : end + 3].isalpha()
    ends_in_s = word[-1] in "sS"
    if has_s and ends_in_s:
        return Edit(target.start, end + 2, word + mark)
    quoted = any(quote in text[max(target.start - 200, 0) : target.start] for quote in (" '", "‘"))
    if not has_s and not ends_in_s and not quoted and text[end + 1 : end + 2].isspace():
        return Edit(target.start, end + 1, word + mark + ("S" if word.isupper() else "s"))
    return Edit(target.start, end, word)
