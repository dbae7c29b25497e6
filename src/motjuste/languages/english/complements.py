"""What follows a word: an object, a preposition, a clause, or nothing.

The same rules read the corpus, to count what each word takes, and a user's sentence.
"""

from enum import IntEnum

import numpy as np

from motjuste.languages.english import closed
from motjuste.languages.english.lexicon import Lexicon
from motjuste.languages.english.tags import Tag
from motjuste.maths.arrays import Array

LOOK_AHEAD = 5
PREPOSITIONS = tuple(
    "about after against as at between by for from in into of on over through to with "
    "up down out off away back around".split()
)


class Kind(IntEnum):
    """What a token is. Each of `PREPOSITIONS` has a number of its own, from `PREPOSITION` on."""

    STOP = 0
    OTHER = 1
    DETERMINER = 2
    PRONOUN = 3
    NOUN = 4
    VERB = 5  # mostly a bare verb
    EITHER = 6  # a noun, or after "to" a verb
    GERUND = 7
    THAT = 8
    QUESTION = 9
    SUBJECT = 10
    ADVERB = 11
    PREPOSITION = 12


class Follower(IntEnum):
    """What follows a word. Each of `PREPOSITIONS` has a number, from `PREPOSITION` on."""

    OTHER = 0
    NOTHING = 1
    OBJECT = 2
    PERSON = 3  # "her", "us"
    TWO_OBJECTS = 4
    OBJECT_TO_VERB = 5
    OBJECT_VERB = 6
    TO_VERB = 7
    GERUND = 8
    CLAUSE = 9
    QUESTION = 10
    PERSON_CLAUSE = 11
    PREPOSITION = 12


FOLLOWERS = Follower.PREPOSITION + len(PREPOSITIONS)
_TO = Kind.PREPOSITION + PREPOSITIONS.index("to")
_KINDS = np.arange(Kind.PREPOSITION + len(PREPOSITIONS))
_NOMINAL = np.isin(_KINDS, (Kind.DETERMINER, Kind.PRONOUN, Kind.NOUN, Kind.EITHER))
_VERBAL = np.isin(_KINDS, (Kind.VERB, Kind.EITHER))
_OPENS_A_CLAUSE = np.isin(_KINDS, (Kind.THAT, Kind.QUESTION, Kind.SUBJECT))
_CLOSED = {
    **dict.fromkeys(closed.FUNCTION_WORDS, Kind.OTHER),
    **dict.fromkeys(closed.DETERMINERS, Kind.DETERMINER),
    **dict.fromkeys(closed.PRONOUNS, Kind.NOUN),
    **dict.fromkeys(closed.OBJECTS - {"it", "her"}, Kind.PRONOUN),
    **dict.fromkeys(closed.SUBJECTS | {"there"}, Kind.SUBJECT),
    **dict.fromkeys(("whether", "if", "how", "why", "what"), Kind.QUESTION),
    **dict.fromkeys(("be", "have", "do"), Kind.VERB),
    **dict.fromkeys(("and", "but", "or", "because", "when", "while", "until"), Kind.STOP),
    **{word: Kind.PREPOSITION + place for place, word in enumerate(PREPOSITIONS)},
    "upon": Kind.PREPOSITION + PREPOSITIONS.index("on"),
    "her": Kind.PRONOUN,
    "that": Kind.THAT,
}


def kind_of(lexicon: Lexicon, word: str) -> int:
    """The `Kind` of a lower-case token."""
    if word in _CLOSED:
        return _CLOSED[word]
    if not any(map(str.isalnum, word)):
        return Kind.OTHER if word in ('"', "'", "$") else Kind.STOP
    tags = [tag for _, tag in lexicon.readings(word)]
    if not tags:
        return Kind.OTHER if "'" in word and not word.endswith("'s") else Kind.NOUN
    by_first = {Tag.VERB: Kind.VERB, Tag.GERUND: Kind.GERUND, Tag.ADVERB: Kind.ADVERB}
    if tags[0].pos in ("verb", "adv") and tags[0] != Tag.THIRD_PERSON:
        return by_first.get(tags[0], Kind.OTHER)
    shares = [lexicon.pos_share[entry] for entry, tag in lexicon.readings(word) if tag == Tag.VERB]
    return Kind.EITHER if max(shares, default=0) >= 25 else Kind.NOUN


def followers_of(kinds: Array) -> Array:
    """The `Follower` that each run of following tokens (runs, `LOOK_AHEAD`) makes."""
    first, second = kinds[:, 0], kinds[:, 1]
    nominal = _NOMINAL[kinds]
    verbal = _VERBAL[kinds]
    to_verb = (kinds[:, :-1] == _TO) & verbal[:, 1:]
    within_object = np.logical_and.accumulate(nominal, axis=1)
    person = first == Kind.PRONOUN
    rules = {
        Follower.TO_VERB: to_verb[:, 0],
        Follower.OBJECT_TO_VERB: (within_object[:, :-2] & to_verb[:, 1:]).any(axis=1),
        Follower.OBJECT_VERB: person & (second == Kind.VERB),
        Follower.TWO_OBJECTS: person & (second == Kind.DETERMINER),
        Follower.PERSON_CLAUSE: person & _OPENS_A_CLAUSE[second],
        Follower.PERSON: person & ~nominal[:, 1],
        Follower.OBJECT: nominal[:, 0] | ((first == Kind.THAT) & (second == Kind.STOP)),
        Follower.CLAUSE: (first == Kind.THAT) | (first == Kind.SUBJECT),
        Follower.QUESTION: first == Kind.QUESTION,
        Follower.GERUND: first == Kind.GERUND,
        Follower.NOTHING: (first == Kind.STOP) | ((first == Kind.ADVERB) & (second == Kind.STOP)),
    }
    prepositions = np.where(
        first >= Kind.PREPOSITION, first - Kind.PREPOSITION + Follower.PREPOSITION, Follower.OTHER
    )
    holds = np.array([*rules.values()])
    return np.where(holds.any(axis=0), np.array([*rules])[holds.argmax(axis=0)], prepositions)
