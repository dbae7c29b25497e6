"""The forms that a target can be in, before its vector is asked."""

from collections.abc import Sequence
from itertools import takewhile

from motjuste.languages.english import closed
from motjuste.languages.english.forms import is_a_degree
from motjuste.languages.english.lexicon import Lexicon
from motjuste.languages.english.neighbours import Neighbours
from motjuste.languages.english.tags import FORMS, Tag
from motjuste.text.spans import Target
from motjuste.text.windows import lookup_form

_NO_FINITE_AFTER = {"to", "a", "an", "the"}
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


def possible_tags(lexicon: Lexicon, target: Target) -> Sequence[Tag]:
    """The forms that a target can be in, by its spelling and the words beside it."""
    word = lookup_form(target.word)
    if not any(map(str.isalpha, word)):
        return [Tag.FUNCTION_WORD]
    if word in closed.FUNCTION_WORDS - closed.ALSO_CONTENT:
        return [Tag.FUNCTION_WORD]
    tags, near = _tags_of(lexicon, word), Neighbours(target)
    if narrowed := tags & near.verb_forms():
        tags = narrowed | (tags - set(FORMS["verb"]))
    if _is_auxiliary(lexicon, word, near) or (word, near.next) == ("according", "to"):
        return [Tag.FUNCTION_WORD]
    if {Tag.PAST, Tag.PARTICIPLE} <= tags and _is_finite(lexicon, near):
        tags.discard(Tag.PARTICIPLE)
    if {Tag.VERB, Tag.PAST} <= tags and _is_present(lexicon, near):
        tags -= {Tag.PAST, Tag.PARTICIPLE}
    if Tag.PLURAL in tags and near.next in ("are", "were"):
        tags.discard(Tag.SINGULAR)
    if near.next == "than":
        tags = tags & {Tag.COMPARATIVE, Tag.COMPARATIVE_ADVERB} or tags
        if Tag.COMPARATIVE_ADVERB in tags and _follows_an_action(lexicon, near):
            return [Tag.COMPARATIVE_ADVERB]
    if word in closed.FUNCTION_WORDS:
        tags.add(Tag.FUNCTION_WORD)
    if target.word[0].isupper():
        capitalised = not target.word.isupper() and not near.starts_sentence()
        if not lexicon.readings(word) or (capitalised and is_a_name(lexicon, word)):
            return [Tag.NAME] if is_a_name(lexicon, word) else sorted(tags)
        tags.add(Tag.NAME)
    return sorted(tags)


def is_a_name(lexicon: Lexicon, word: str) -> bool:
    """Whether a word is seldom written without a capital."""
    number = lexicon.number(word)
    return " " not in word and (number < 0 or lexicon.lower_case[number] < _NAME_LIKE)


def by_ending(word: str) -> set[Tag]:
    """The forms that a word can have if it is regular."""
    return set(next(tags for ending, tags in _BY_ENDING.items() if word.endswith(ending)))


def _tags_of(lexicon: Lexicon, word: str) -> set[Tag]:
    if readings := lexicon.readings(word):
        tags = {tag for _, tag in readings}
        return tags - {Tag.ADJECTIVE} if is_a_degree(lexicon, word) else tags
    first, *rest = word.split()
    if not rest:
        return by_ending(word)
    if first in ("more", "most") and len(rest) == 1:
        step = 1 if first == "more" else 2
        graded = _tags_of(lexicon, rest[0]) & {Tag.ADJECTIVE, Tag.ADVERB}
        if graded:
            return {Tag(tag + step) for tag in graded}
    # A verb phrase inflects its first word, and any other phrase its last.
    verbs = {tag for _, tag in lexicon.readings(first) if tag.pos == "verb"}
    others = _tags_of(lexicon, rest[-1]) - set(FORMS["verb"])
    is_adverbial = first in closed.PREPOSITIONS or not verbs | others
    return verbs | others | ({Tag.ADVERB} if is_adverbial else set())


def _is_finite(lexicon: Lexicon, near: Neighbours) -> bool:
    """Whether a word after a subject has to be its verb: it has an object, or there is no other."""
    helpers, before = closed.BE | closed.HAVE | {"get", "got"}, [t.word for t in near.before[:8]]
    if near.governor in ("who", "which", "that"):
        return True
    if not near.previous[:1].isalpha() or near.previous in closed.CONJUNCTIONS:
        return False
    if any(word in helpers or "'" in word for word in before):
        return False
    if near.next in closed.DETERMINERS | closed.OBJECTS:
        return True
    before = list(
        takewhile(lambda word: word.isalpha() and word not in closed.CONJUNCTIONS, before)
    )
    clause = [
        *before[::-1],
        *takewhile(lambda word: word != ".", (token.word for token in near.after)),
    ]
    unmarked = [
        word
        for word, lead in zip(clause, ["", *clause], strict=False)
        if lead not in _NO_FINITE_AFTER
    ]
    others = _likeliest_tags(lexicon, unmarked) & {Tag.VERB, Tag.THIRD_PERSON, Tag.PAST}
    is_whole = "" not in clause and near.next != "by"
    return is_whole and not others and (helpers | closed.MODALS).isdisjoint(clause)


def _is_present(lexicon: Lexicon, near: Neighbours) -> bool:
    """Of "put", "shed" and the like, which the probe nearly always takes for the past."""
    words = [token.word for token in near.around()]
    tags, subject = _likeliest_tags(lexicon, words), [token.word for token in near.before[:3]]
    plural = Tag.PLURAL in _likeliest_tags(lexicon, subject[:1]) or near.previous in closed.SUBJECTS
    now = Tag.THIRD_PERSON in tags or not closed.HERE_AND_NOW.isdisjoint(subject)
    return plural and now and Tag.PAST not in tags and closed.BYGONE.isdisjoint(words)


def _likeliest_tags(lexicon: Lexicon, words: Sequence[str]) -> set[Tag]:
    """Those of each word's commonest entry."""
    readings = [lexicon.readings(word) for word in words if word not in closed.FUNCTION_WORDS]
    return {tag for found in readings for entry, tag in found if entry == found[0][0]}


def _is_auxiliary(lexicon: Lexicon, word: str, near: Neighbours) -> bool:
    """Whether "have" or "do" only helps another verb, or "used to" only marks a tense."""
    following = [token.word for token in near.after if token.word not in closed.LIGHT_ADVERBS]
    first, second = ({tag for _, tag in lexicon.readings(w)} for w in following[:2])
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


def _follows_an_action(lexicon: Lexicon, near: Neighbours) -> bool:
    """Whether the word before is plainly a verb, and one that takes no adjective."""
    readings = lexicon.readings(near.previous)
    likely = readings if near.before[1].word in closed.SUBJECTS else readings[:1]
    verbs = {lexicon.root(entry) for entry, tag in likely if tag.pos == "verb"}
    return bool(verbs) and verbs.isdisjoint(closed.LINKING)
