"""Parts of speech, and the forms that a word takes in a sentence."""

from enum import IntEnum


class Tag(IntEnum):
    """A part of speech in one of its forms."""

    SINGULAR = 0
    PLURAL = 1
    VERB = 2
    THIRD_PERSON = 3
    PAST = 4
    PARTICIPLE = 5
    GERUND = 6
    ADJECTIVE = 7
    COMPARATIVE = 8
    SUPERLATIVE = 9
    ADVERB = 10
    COMPARATIVE_ADVERB = 11
    SUPERLATIVE_ADVERB = 12
    FUNCTION_WORD = 13
    NAME = 14

    @property
    def pos(self) -> str | None:
        """The part of speech, if it is an open class."""
        return _PLACES.get(self, (None, 0))[0]

    @property
    def trait(self) -> str:
        """What a probe calls it."""
        return f"tag={self.name.lower()}"

    @property
    def slot(self) -> int:
        """The form's place among those of its part of speech. The lemma's is 0."""
        return _PLACES.get(self, (None, 0))[1]


FORMS = {
    "noun": (Tag.SINGULAR, Tag.PLURAL),
    "verb": (Tag.VERB, Tag.THIRD_PERSON, Tag.PAST, Tag.PARTICIPLE, Tag.GERUND),
    "adj": (Tag.ADJECTIVE, Tag.COMPARATIVE, Tag.SUPERLATIVE),
    "adv": (Tag.ADVERB, Tag.COMPARATIVE_ADVERB, Tag.SUPERLATIVE_ADVERB),
}
SLOTS = max(map(len, FORMS.values()))
_PLACES = {tag: (pos, slot) for pos, tags in FORMS.items() for slot, tag in enumerate(tags)}
