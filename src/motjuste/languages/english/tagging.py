"""Which part of speech and form a target is in."""

from collections.abc import Sequence

import numpy as np

from motjuste.languages.english.lexicon import Lexicon
from motjuste.languages.english.possible import by_ending, possible_tags
from motjuste.languages.english.tags import FORMS, Tag
from motjuste.languages.protocol import Clues, Wishes
from motjuste.maths.arrays import Array, softmax
from motjuste.text.spans import Target
from motjuste.text.windows import lookup_form

_PRIOR_WEIGHT = 0.5
_MOST_VOTES = 12
_SURELY_A_NAME = 0.9
_MOSTLY_LOWER_CASE = 25


def read_tags(
    lexicon: Lexicon, word: str, target: Target, clues: Clues, wishes: Wishes
) -> list[tuple[Tag, float]]:
    """For each part of speech that `word` can have at a target, its form and its probability.

    The likeliest comes first.
    """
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
    return _weighed(lexicon, word, possible, evidence, wishes.pos)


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
    kinds = [parts for parts in kinds if parts]
    shares = [(sum(tag.pos in parts for parts in kinds) + 1) / (len(kinds) + 1) for tag in Tag]
    votes: Array = min(len(kinds), _MOST_VOTES) * np.log(shares)
    return votes


def _weighed(
    lexicon: Lexicon, word: str, possible: Sequence[Tag], evidence: Array, pos: str | None
) -> list[tuple[Tag, float]]:
    if pos is not None:
        asked = [tag for tag in possible if tag.pos == pos]
        asked = asked or [tag for _, tag in lexicon.readings(word) if tag.pos == pos]
        asked = asked or sorted(tag for tag in by_ending(word) if tag.pos == pos)
        return [(max(asked or FORMS[pos], key=lambda tag: evidence[tag]), 1.0)]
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
            return [(Tag.NAME, 1.0)]

    parts: dict[str | None, tuple[Tag, float]] = {}
    for tag in sorted(chances, key=lambda tag: -chances[tag]):
        likeliest, total = parts.get(tag.pos, (tag, 0.0))
        parts[tag.pos] = likeliest, total + float(chances[tag] / sum(chances.values()))
    return sorted(parts.values(), key=lambda pair: -pair[1])
