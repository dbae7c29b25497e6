"""Which part of speech and form a target is in."""

from collections.abc import Sequence

import numpy as np

from motjuste.languages.english.lexicon import Lexicon
from motjuste.languages.english.possible import possible_tags
from motjuste.languages.english.tags import FORMS, Tag
from motjuste.languages.protocol import Clues, Wishes
from motjuste.maths.arrays import Array, softmax
from motjuste.text.spans import Target
from motjuste.text.windows import lookup_form

_PRIOR_WEIGHT = 0.5
_MOST_VOTES = 12
_SURELY_A_NAME = 0.9
_MOSTLY_LOWER_CASE = 25


def tag_of(lexicon: Lexicon, word: str, target: Target, clues: Clues, wishes: Wishes) -> Tag:
    """The form of a target that the lexicon would spell as `word`."""
    evidence = np.zeros(len(Tag))
    if clues.alone and lexicon.readings(word):
        evidence = commonest_reading(lexicon, word)
    elif clues.traits:
        evidence = np.array([clues.traits[tag.trait] for tag in Tag])
    elif clues.vocabulary.words:
        evidence = neighbour_votes(lexicon, clues.neighbours(word))
    evidence = evidence + candidate_votes(lexicon, [*map(lookup_form, wishes.candidates)])
    possible = possible_tags(
        lexicon, target if lookup_form(target.word) == word else target.replaced(word)
    )
    return choose_tag(lexicon, word, possible, evidence, wishes.pos)


def neighbour_votes(lexicon: Lexicon, neighbours: Sequence[str]) -> Array:
    """Log-odds for each tag where no probe was fitted: a word's neighbours share its form."""
    votes = np.full(len(Tag), 0.5)
    for word in neighbours:
        tags = list({tag for _, tag in lexicon.readings(word)} or {Tag.FUNCTION_WORD})
        votes[tags] += 1 / len(tags) ** 2
    return np.asarray(2 * np.log(votes))


def commonest_reading(lexicon: Lexicon, word: str) -> Array:
    """Log-odds for each tag of a word with no sentence: its frequency as each."""
    odds = np.zeros(len(Tag))
    for entry, tag in reversed(lexicon.readings(word)):
        odds[tag] = float(lexicon.zipf[entry]) - tag.slot / 10
    return odds


def candidate_votes(lexicon: Lexicon, candidates: Sequence[str]) -> Array:
    """Log-odds for each tag, from the parts of speech that a user's candidates can have."""
    kinds = [{tag.pos for _, tag in lexicon.readings(word)} for word in candidates]
    kinds = [own for own in kinds if own]
    shares = [(sum(tag.pos in own for own in kinds) + 1) / (len(kinds) + 1) for tag in Tag]
    votes: Array = min(len(kinds), _MOST_VOTES) * np.log(shares)
    return votes


def choose_tag(
    lexicon: Lexicon, word: str, possible: Sequence[Tag], evidence: Array, pos: str | None
) -> Tag:
    """The likeliest of the `possible` tags by the `evidence` and the lexicon, or within `pos`."""
    if pos is not None:
        asked = [tag for tag in possible if tag.pos == pos]
        asked = asked or [tag for _, tag in lexicon.readings(word) if tag.pos == pos]
        return max(asked or FORMS[pos], key=lambda tag: evidence[tag])
    if Tag.ADVERB not in possible:
        # WordNet, and so the probe, takes "faster" and "later" for plain adverbs.
        evidence = evidence.copy()
        evidence[Tag.COMPARATIVE_ADVERB] = evidence[[Tag.ADVERB, Tag.COMPARATIVE_ADVERB]].max()
    readings = lexicon.readings(word)
    shares = {tag: int(lexicon.pos_share[entry]) for entry, tag in reversed(readings)}
    priors = np.log([(shares.get(tag, 50) + 1) / 101 for tag in possible])
    chances = dict(zip(possible, softmax(evidence[possible] + _PRIOR_WEIGHT * priors), strict=True))
    if Tag.NAME in chances and len(chances) > 1:
        # A capital is weak evidence against a word that is usually written without one.
        common = bool(readings) and lexicon.lower_case[lexicon.number(word)] >= _MOSTLY_LOWER_CASE
        if chances.pop(Tag.NAME) > (_SURELY_A_NAME if common else 0.1):
            return Tag.NAME

    def likelihood(tag: Tag) -> tuple[float, float]:
        return sum(p for other, p in chances.items() if other.pos == tag.pos), chances[tag]

    return max(chances, key=likelihood)
