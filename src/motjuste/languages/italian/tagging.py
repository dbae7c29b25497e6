"""Which form of which entry an Italian target is."""

import math
from collections import defaultdict
from collections.abc import Mapping
from itertools import takewhile

from motjuste.languages.italian import closed, determiners
from motjuste.languages.italian.cells import CELLS, Cell, declined
from motjuste.languages.italian.frames import is_a_preposition
from motjuste.languages.italian.lexicon import ItalianLexicon, Reading
from motjuste.languages.italian.neighbours import Neighbours
from motjuste.languages.protocol import Traits

UNKNOWN = -1
_COUNTS_WEIGHT = 0.6  # the probe has seen the same company, and has a prior of its own
_DISAGREEING, _FAR = 6.0, 3.0
_YEAR = 4  # digits
_GUESSES = [
    cell
    for cell in CELLS
    if cell.form in ("", "infinitive", "gerund", "participle")
    or (cell.person == "3" and cell.form in ("present", "imperfect", "past"))
]


def chances(
    lexicon: ItalianLexicon, word: str, company: Neighbours, evidence: Traits, pos: str | None
) -> dict[Reading, float]:
    """The probability of each reading, likeliest first. An unknown word has `UNKNOWN` entries."""
    readings = [
        found for found in lexicon.paradigms.readings(word) if pos in (None, found.cell.pos)
    ]
    called_for = _called_for(company)
    nouns = [found for found in readings if found.cell.pos == "noun"]
    if nouns and called_for and called_for.isdisjoint(noun.cell.agreement for noun in nouns):
        # A loan word's gender varies, and the writer's article settles it.
        cells = [cell for cell in declined("noun") if cell.agreement in called_for]
        readings += [Reading(nouns[0].entry, cell) for cell in cells if word[-1] not in "aeio"]
    guesses = [Reading(UNKNOWN, cell) for cell in _GUESSES if pos in (None, cell.pos)]
    classes, head = company.classes, _head(lexicon, company)
    logs = {}
    for reading in readings or guesses:
        cell = reading.cell
        if readings:
            weight = lexicon.weight(reading, classes)
        else:
            weight = lexicon.cell_weight(cell, classes) * _looks_like(word, cell)
        logs[reading] = (
            (_COUNTS_WEIGHT if evidence else 1) * math.log(weight)
            + sum(evidence.get(feature, 0.0) for feature in cell.features)
            - _clash(cell, company, head)
        )
    highest = max(logs.values())
    weights = {reading: math.exp(value - highest) for reading, value in logs.items()}
    total = sum(weights.values())
    return {
        reading: weights[reading] / total for reading in sorted(weights, key=lambda r: -weights[r])
    }


def parts_of(chances: Mapping[Reading, float]) -> dict[str, float]:
    """The probability of each part of speech, likeliest first."""
    parts = defaultdict[str, float](float)
    for reading, chance in chances.items():
        parts[reading.cell.pos] += chance
    return dict(sorted(parts.items(), key=lambda pair: -pair[1]))


def _looks_like(word: str, cell: Cell) -> float:
    if word.endswith("mente"):
        return 100 if cell.pos == "adv" else 1
    if cell.pos in ("adv", "verb"):
        return 1 if " " in word else 0.1
    usual = {"o": "ms", "a": "fs", "i": "mp"}.get(word.split()[0][-1])
    return 1 if usual in (None, cell.agreement) else 0.1


def _called_for(company: Neighbours) -> set[str]:
    """The genders and numbers that the word before allows, if it says anything."""
    word = company.previous
    if word in closed.NUMBERS or (word.isdecimal() and word != "1" and len(word) != _YEAR):
        return {"mp", "fp"}
    return determiners.agreements(word)


def _clash(cell: Cell, company: Neighbours, head: tuple[set[str], float]) -> float:
    """What the words around take from a reading that does not agree with them."""
    allowed = _called_for(company)
    if cell.pos == "noun" or (
        cell.pos == "adj" and allowed and company.previous not in closed.LIGHT_ADVERBS
    ):
        return _DISAGREEING * (bool(allowed) and cell.agreement not in allowed)
    agreements, weight = head
    return weight * (cell.pos == "adj" and cell.agreement not in agreements)


def _head(lexicon: ItalianLexicon, company: Neighbours) -> tuple[set[str], float]:
    """The gender and number of an adjective's noun to the left, and how much to trust them.

    That is the nearest; or past a linking verb, the nearest that no preposition governs.
    """
    words, weight, linked = [token.word for token in company.before], _DISAGREEING, False
    for place, word in enumerate(words):
        lead = [*takewhile(_determines, words[place + 1 :])]
        before = determiners.agreements(lead[0]) if lead else set()
        cells = [other.cell for other in lexicon.paradigms.readings(word)]
        reading = lexicon.likeliest(word)
        pos = reading.cell.pos if reading else None
        pos = "noun" if any(c.pos == "noun" and c.agreement in before for c in cells) else pos
        if word in closed.BEEN and pos != "noun":
            return {cell.agreement for cell in cells if cell.agrees}, _DISAGREEING
        links = bool(reading and pos == "verb" and _lemma(lexicon, reading) in closed.COPULAS)
        if word in closed.LINKING or links:
            linked = True
        elif word in closed.LIGHT_ADVERBS | {"e", "ed", "ma"} or pos == "adv":
            continue
        elif linked and any(map(is_a_preposition, words[place : place + len(lead) + 2])):
            weight = _FAR
        elif pos in (None, "verb") or word in closed.FUNCTION_WORDS:
            break
        else:
            fitting = {cell.agreement for cell in cells if cell.pos == pos}
            if len(fitting := fitting & before or fitting) == 1:
                return fitting, weight
            weight = _FAR
    return set(), 0.0


def _lemma(lexicon: ItalianLexicon, reading: Reading) -> str:
    return lexicon.paradigms.lemma(reading.entry)


def _determines(word: str) -> bool:
    return word in determiners.DETERMINERS or word in closed.NUMBERS
