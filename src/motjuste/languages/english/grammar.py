"""English, as the rest of the package sees it."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property

import numpy as np

from motjuste.languages.english import closed
from motjuste.languages.english.articles import agreeing, article_before
from motjuste.languages.english.expressions import find_expression
from motjuste.languages.english.neighbours import Neighbours
from motjuste.languages.english.oddities import contraction, misspelling
from motjuste.languages.english.slot import EnglishSlot, is_a_degree
from motjuste.languages.english.sounds import starts_with_vowel
from motjuste.languages.language import Expression, Oddity
from motjuste.languages.lexicon import ZIPF_STEP, Lexicon
from motjuste.languages.tags import FORMS, Tag
from motjuste.languages.usage import Usage
from motjuste.languages.words import prose_words
from motjuste.storage.files import SHIPPED
from motjuste.text.edits import Edit
from motjuste.text.spans import Span, Target
from motjuste.text.windows import lookup_form

_SPELLING_REACH = 5000
_COMMON_ZIPF = 2.8
_NAME_LIKE = 20  # the percentage of lower-case uses under which a capitalised word is a name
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

    code = "en"

    @cached_property
    def lexicon(self) -> Lexicon:
        """See `Grammar`."""
        return Lexicon.load(SHIPPED / "en.lexicon")

    @cached_property
    def usage(self) -> Usage:
        """See `Grammar`."""
        return Usage.load(SHIPPED / "en.usage")

    def lemma(self, word: str, pos: str | None = None) -> str:
        """See `Language`."""
        readings = self.lexicon.readings(lookup_form(word))
        entries = [entry for entry, tag in readings if tag.pos == pos] or [e for e, _ in readings]
        return self.lexicon.root(entries[0]) if entries else word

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
        tags, near = self._tags_of(word), Neighbours(target)
        if narrowed := tags & near.verb_forms():
            tags = narrowed | (tags - set(FORMS["verb"]))
        if self._is_auxiliary(word, near) or (word, near.next) == ("according", "to"):
            return [Tag.FUNCTION_WORD]
        if Tag.PLURAL in tags and near.next in ("are", "were"):
            tags.discard(Tag.SINGULAR)
        if near.next == "than":
            tags = tags & {Tag.COMPARATIVE, Tag.COMPARATIVE_ADVERB} or tags
            if Tag.COMPARATIVE_ADVERB in tags and self._follows_an_action(near):
                return [Tag.COMPARATIVE_ADVERB]
        if word in closed.FUNCTION_WORDS:
            tags.add(Tag.FUNCTION_WORD)
        if target.word[0].isupper():
            capitalised = not target.word.isupper() and not near.starts_sentence()
            if not self.lexicon.readings(word) or (capitalised and self._is_a_name(word)):
                return [Tag.NAME] if self._is_a_name(word) else sorted(tags)
            tags.add(Tag.NAME)
        return sorted(tags)

    def slot(self, target: Target, tag: Tag, entry: int | None, inside: str) -> EnglishSlot:
        """See `Grammar`."""
        return EnglishSlot(self.lexicon, self.usage, target, tag, entry, inside)

    def inspect(self, target: Target) -> Oddity:
        """See `Grammar`."""
        lexicon = self.lexicon
        if found := contraction(lexicon, target):
            return found
        known = lexicon.number(lookup_form(target.word)) >= 0
        return (None if known else misspelling(lexicon, self._common, target)) or Oddity(target)

    def expression(self, target: Target, tag: Tag) -> Expression | None:
        """See `Grammar`."""
        return find_expression(self.lexicon, self.usage, target, tag)

    def spelling_of(self, target: Target) -> str:
        """See `Grammar`. It is "uk" if more of the words near the target are British than not."""
        nearby = target.text[max(target.start - _SPELLING_REACH, 0) : target.end + _SPELLING_REACH]
        words = set(re.findall("[a-z]+", nearby.lower()))
        american, british = (len(words & own) for own in self._spellings)
        return "uk" if british > american else "us"

    def respell(self, words: str, spelling: str) -> str:
        """See `Grammar`."""
        if spelling != "uk":
            return words
        return re.sub("[a-z]+", lambda match: self._british.get(match[0], match[0]), words)

    def content_words(self, text: str) -> Iterator[Span]:
        """See `Language`."""
        for start, end in prose_words(text, "en"):
            word = lookup_form(text[start:end])
            if word not in closed.FUNCTION_WORDS and self.lexicon.readings(word):
                yield start, end

    def is_free(self, target: Target) -> bool:
        """See `Language`."""
        word, near = lookup_form(target.word), Neighbours(target)
        if target.word[0].isupper() and (not near.starts_sentence() or self._is_a_name(word)):
            return False
        readings = self.lexicon.readings(word)
        if not readings or word in closed.LIGHT_ADVERBS or self.negates(word):
            return False
        entry, tag = readings[0]
        verbs = [own for _, own in readings if own.pos == "verb"]
        tag = verbs[0] if verbs and near.previous not in closed.DETERMINERS else tag
        return not self.usage.classes[entry, 0] and self.expression(target, tag) is None

    def negates(self, word: str) -> bool:
        """See `Language`."""
        return not (closed.NEGATIONS | closed.NEAR_NEGATIONS).isdisjoint(word.lower().split())

    @cached_property
    def _common(self) -> list[str]:
        """What a misspelling may be of."""
        lexicon = self.lexicon
        common = np.flatnonzero(lexicon.string_zipf * ZIPF_STEP >= _COMMON_ZIPF).tolist()
        return [lexicon.strings[number] for number in common if lexicon.strings[number].isalpha()]

    @cached_property
    def _british(self) -> dict[str, str]:
        strings, british = self.lexicon.strings, self.lexicon.british
        return {strings[n]: strings[british[n]] for n in np.flatnonzero(british >= 0).tolist()}

    @cached_property
    def _spellings(self) -> tuple[set[str], set[str]]:
        """The words that show each spelling. Oxford writes -ize, so that shows nothing."""
        american = {word for word in self._british if not re.search("[iy]z(e|ing|ation)", word)}
        return american, set(self._british.values())

    def _is_a_name(self, word: str) -> bool:
        """Whether a word is seldom written without a capital."""
        number = self.lexicon.number(word)
        return " " not in word and (number < 0 or self.lexicon.lower_case[number] < _NAME_LIKE)

    def _tags_of(self, word: str) -> set[Tag]:
        if readings := self.lexicon.readings(word):
            tags = {tag for _, tag in readings}
            return tags - {Tag.ADJECTIVE} if is_a_degree(self.lexicon, word) else tags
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
        is_adverbial = first in closed.PREPOSITIONS or not verbs | others
        return verbs | others | ({Tag.ADVERB} if is_adverbial else set())

    def _is_auxiliary(self, word: str, near: Neighbours) -> bool:
        """Whether "have" or "do" only helps another verb, or "used to" only marks a tense."""
        following = [token.word for token in near.after if token.word not in closed.LIGHT_ADVERBS]
        first, second = ({tag for _, tag in self.lexicon.readings(w)} for w in following[:2])
        if word in closed.HAVE:
            return Tag.PARTICIPLE in first and Tag.VERB not in first
        if word in closed.DO:
            return near.next == "not" or near.next in closed.SUBJECTS
        return (
            word == "used"
            and near.next == "to"
            and Tag.VERB in second
            and near.governor in closed.SUBJECTS
        )

    def _follows_an_action(self, near: Neighbours) -> bool:
        """Whether the word before is plainly a verb, and one that takes no adjective."""
        readings = self.lexicon.readings(near.previous)
        likely = readings if near.before[1].word in closed.SUBJECTS else readings[:1]
        verbs = {self.lexicon.root(entry) for entry, tag in likely if tag.pos == "verb"}
        return bool(verbs) and verbs.isdisjoint(closed.LINKING)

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
