"""A verb's pronouns and auxiliary, and rewriting them for a verb of another kind."""

import re
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from motjuste.languages.italian import closed, determiners
from motjuste.languages.italian.cells import Cell
from motjuste.languages.italian.lexicon import ItalianLexicon, Reading
from motjuste.languages.italian.neighbours import Neighbours
from motjuste.languages.words import Token
from motjuste.storage.lists import read_rows

_ROWS = read_rows(__file__, "paradigms")
_REFLEXIVES = {person: forms for person, *forms in _ROWS["reflexives"]}
_ANY_REFLEXIVE = {form for forms in _REFLEXIVES.values() for form in forms}
_PRONOMINAL = re.compile(r"(.+r)(si|se(?=[ln])|)((?:c[ei])?(?:ne|l[aeo])?)")
_CONTRACTED = re.compile(r".*(por|dur)|(a[st]|con|de|dis|es|pro|ri|sot)?trar")  # not "mostrar"
_SUBJECTS = {"lui": "m", "lei": "f", "egli": "m", "essa": "f", "essi": "m", "esse": "f"}


class Kind(NamedTuple):
    """How a headword conjugates. "andarsene" is "andare", `reflexive`, with `particles` "ne"."""

    infinitive: str
    reflexive: bool = False
    particles: str = ""
    essere: bool = False


def kind_of(word: str, essere: bool = False) -> Kind:
    """That of a headword's first word."""
    match = _PRONOMINAL.fullmatch(word)
    if not match or not (match[2] or match[3]):
        return Kind(word, essere=essere)
    infinitive = match[1] + ("re" if _CONTRACTED.fullmatch(match[1]) else "e")
    return Kind(infinitive, bool(match[2]), match[3], essere or bool(match[2]))


def pronominal(infinitive: str) -> list[str]:
    """The headwords that a verb may be part of with its pronouns."""
    stem = infinitive[:-2] if infinitive.endswith("rre") else infinitive[:-1]
    return [stem + ending for ending in "si sene sela cela ci ne la lo".split()]


@dataclass(frozen=True)
class Rewritten:
    """`lead` goes from `start` up to the verb, which has another `cell` and `enclitic`."""

    start: int | None
    lead: str
    cell: Cell
    enclitic: str
    guesses_gender: bool = False


class VerbGroup:
    """What stands before a verb: its `clitics`, an `auxiliary`, and any adverbs after that."""

    def __init__(self, lexicon: ItalianLexicon, near: Neighbours, reading: Reading) -> None:
        self._lexicon, self._near, self._cell = lexicon, near, reading.cell
        self.enclitic, before, place = reading.enclitic, near.before, 0
        self._adverbs: list[Token] = []
        self.auxiliary: Token | None = None
        if reading.cell.form == "participle":
            adverbs = (t.word in closed.LIGHT_ADVERBS or t.word.endswith("mente") for t in before)
            count = [*adverbs, False].index(False)
            word = before[count].word if count < len(before) else ""
            if word in closed.AVERE | closed.LINKING | closed.BEEN:
                self._adverbs, self.auxiliary, place = (
                    before[:count][::-1],
                    before[count],
                    count + 1,
                )
        takes_them = bool(self.auxiliary or reading.cell.person)
        count = [*(t.word in closed.CLITICS for t in before[place : place + 2]), False].index(False)
        self.clitics = before[place : place + count * takes_them][::-1]
        if self.clitics[:1] and self.clitics[0].word == "se" and count < 2:  # "if"
            self.clitics = []
        self._rest = before[place + len(self.clitics) :]

    def can_be(self, kind: Kind) -> bool:
        """Whether the pronouns of a kind of verb are there, perhaps before a modal."""
        joined = self._pronouns
        if not joined and self._cell.form in ("infinitive", "gerund"):
            joined = "".join(
                _full(t.word) for t in self._rest[1:3][::-1] if t.word in closed.CLITICS
            )
        mine = _REFLEXIVES[self.person] if self._cell.person else _ANY_REFLEXIVE
        if kind.reflexive and joined[:2] not in mine:
            return False
        return joined[:-1].endswith(kind.particles[:-1]) if kind.particles else True

    def has_others(self, kind: Kind) -> bool:
        """Whether there are pronouns that are not the verb's own."""
        return len(self._pronouns) > 2 * kind.reflexive + len(kind.particles)

    def is_passive(self, kind: Kind) -> bool:
        """Whether a participle has the auxiliary of the passive, or none."""
        active = kind.essere or (self.auxiliary and self.auxiliary.word in closed.AVERE)
        return self._cell.form == "participle" and not active and not self.clitics

    def rewritten(self, old: Kind, new: Kind) -> Rewritten | None:
        """The group for another verb, unless it cannot have one."""
        cell, kept = self._cell, Rewritten(None, "", self._cell, self.enclitic)
        same_pronouns = (old.reflexive, old.particles) == (new.reflexive, new.particles)
        if self.is_passive(old):
            return kept if same_pronouns and not new.essere else None
        if same_pronouns and (old.essere == new.essere or not self.auxiliary):
            return kept
        climbed = (old.reflexive or old.particles) and not self._pronouns
        if self.has_others(old) or climbed or new.particles or cell.form == "imperative":
            return None
        if cell.form in ("infinitive", "gerund"):
            return Rewritten(None, "", cell, _REFLEXIVES[self.person][0] * new.reflexive)
        if self.enclitic or (cell.form == "participle" and not self._auxiliaries):
            return None
        words, guesses = [_REFLEXIVES[self.person][0]] * new.reflexive, False
        if self.auxiliary:
            words += [self._auxiliaries[new.essere], *(adverb.word for adverb in self._adverbs)]
            gender = cell.gender if old.essere else self._subjects_gender()
            guesses, number = new.essere and not gender, self.person[1]
            cell = (
                cell._replace(gender=gender or "m", number=number)
                if new.essere
                else cell._replace(gender="m", number="s")
            )
        first = [*self.clitics, *filter(None, [self.auxiliary])][:1]
        lead = "".join(f"{word} " for word in words)
        return Rewritten(first[0].start if first else None, lead, cell, "", guesses)

    @cached_property
    def person(self) -> str:
        """The subject's, such as "3s". An infinitive has that of the verb before it."""
        if self._auxiliaries:
            return self._auxiliaries[2]
        earlier = (self._lexicon.likeliest(token.word) for token in self._rest)
        cells = [self._cell, *(reading.cell for reading in earlier if reading)]
        return next((cell.person + cell.number for cell in cells if cell.person), "3s")

    @cached_property
    def _pronouns(self) -> str:
        return self.enclitic or "".join(_full(token.word) for token in self.clitics)

    @cached_property
    def _auxiliaries(self) -> list[str]:
        """The auxiliary's row. Only "sono" is in two."""
        word = self.auxiliary.word if self.auxiliary else ""
        rows = [row for row in _ROWS["auxiliaries"] if word in row[:2]]
        return max(rows, key=lambda row: row[2][1] == self._cell.number, default=[])

    def _subjects_gender(self) -> str:
        """That of a pronoun, or of the one noun before the verb."""
        words = [token.word for token in self._rest if token.word not in closed.LIGHT_ADVERBS]
        if not words or self.person[0] != "3" or words[0] in _SUBJECTS:
            return _SUBJECTS.get(words[0], "") if words else ""
        genders = {x[0] for x in determiners.agreements(words[-1]) if x[1] == self.person[1]}
        is_simple = len(words) < 5 and determiners.split(words[-1])[0] in ("", words[-1])
        return genders.pop() if is_simple and len(genders) == 1 else ""


def _full(clitic: str) -> str:
    return clitic.replace("l'", "lo").replace("n'", "ne").replace("'", "i")
