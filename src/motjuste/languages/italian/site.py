"""An Italian target's place in its sentence, and how other words would go there."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

import numpy as np

from motjuste.languages.italian import closed, determiners
from motjuste.languages.italian.agreement import Agreement
from motjuste.languages.italian.cells import Cell
from motjuste.languages.italian.lexicon import ItalianLexicon, Mark, Reading
from motjuste.languages.italian.neighbours import AFTER, BEFORE, Neighbours
from motjuste.languages.italian.relations import are_opposites, siblings
from motjuste.languages.italian.tagging import UNKNOWN, chances
from motjuste.languages.protocol import Candidate, Clues, Features, Lemma, Term
from motjuste.maths.arrays import Array, top
from motjuste.text.edits import match_case
from motjuste.text.spans import Target
from motjuste.text.windows import lookup_form

# Doubts, in log-odds.
_OPPOSITE, _UNREPAIRED, _OTHER_SEX, _AUXILIARY, _MOST_FOR_COMPANY = 6.0, 1.5, 4.0, 2.0, 4.0
_LOAN, _AT_HOME = 5.0, 4.8  # the second is a Zipf frequency, which "film" and "sport" pass
_TOLERATED, _TYPICAL, _PRIOR_USES = 2.0, 0.12, 6.0
_COMPOUND = [BEFORE.index(name) for name in ("avere", "essere", "si essere")]
_REFLEXIVE = [BEFORE.index(name) for name in ("si", "si essere")]
_NEAREST = 2000
_COMMONEST = 8  # on the Zipf scale
_MIXED = 0.2  # a word that is this often of another part of speech is put to the probe


class ItalianSite:
    """A `Site`. Without `clues` it can still put in a user's own words."""

    note = None

    def __init__(
        self, lexicon: ItalianLexicon, target: Target, clues: Clues | None, pos: str | None
    ) -> None:
        self._lexicon, self._paradigms, self._clues = lexicon, lexicon.paradigms, clues
        self._company, word = Neighbours.of(target), lookup_form(target.word)
        self._chances = chances(lexicon, word, self._company, clues.traits if clues else {}, pos)
        self._entry, self.cell, self._enclitic = next(iter(self._chances))
        self.agreement = Agreement(lexicon, target, self.cell)
        known = self._entry != UNKNOWN
        self.target, self.pos, self.traits = target, self.cell.pos, self.cell.features
        self.lemma = self._lemma(self._entry) if known else Lemma(word)
        self.spellings = [word, *(self._paradigms.forms(self._entry).values() if known else ())]
        self._found_by: dict[int, int] = {}  # the row through which an entry came

    def cues(self, head: Term | None) -> Mapping[str, float]:
        """See `Site`."""
        return {}

    def nearest(self) -> Iterator[Lemma]:
        """See `Site`."""
        assert self._clues
        words = self._clues.vocabulary.words
        for row in top(self._clues.fits(self.spellings), _NEAREST).tolist():
            entry = self._entry_of(row, words[row])
            if entry is not None and self._found_by.setdefault(entry, row) == row:
                yield self._lemma(entry)

    def relatives(self, synonyms_only: bool = False) -> list[Lemma]:
        """See `Site`. The lexicon has none."""
        return []

    def look_up(self, words: str) -> Lemma:
        """See `Site`. A phrase is stood in for by its first word."""
        first, space, rest = words.partition(" ")
        if (best := self._reading(first)) is None:
            return Lemma(words)
        lemma = self._lemma(best.entry)
        return lemma._replace(text=lemma.text + space + rest, exact=not rest)

    def admitted(self, lemmas: Sequence[Lemma], excluded: frozenset[str]) -> list[Lemma]:
        """See `Site`."""
        barred = {self.lemma.text, *excluded, *siblings(self.lemma.text)}
        return [lemma for lemma in lemmas if lemma.text not in barred]

    def rows(self, lemmas: Sequence[Lemma]) -> tuple[Array, Array]:
        """See `Site`."""
        rows = self._clues.vocabulary.rows if self._clues else {}
        in_form = [rows.get(self._form(lemma.entry) or lemma.text, -1) for lemma in lemmas]
        best = [
            self._found_by.get(lemma.entry, row if row >= 0 else rows.get(lemma.text, -1))
            for lemma, row in zip(lemmas, in_form, strict=True)
        ]
        return np.array(best, int), np.array(in_form, int)

    def evidence(self, lemmas: Sequence[Lemma]) -> Features:
        """See `Site`."""
        return {"frequency: lemma": np.array([lemma.zipf for lemma in lemmas])}

    def doubts(self, lemmas: Sequence[Lemma]) -> Features:
        """See `Site`."""
        forms = ((lemma.entry, self._form(lemma.entry)) for lemma in lemmas)
        each = [self._doubts(entry, form) if form else {} for entry, form in forms]
        reasons = dict.fromkeys(reason for doubts in each for reason in doubts)
        return {name: np.array([doubts.get(name, 0.0) for doubts in each]) for name in reasons}

    def realise(self, lemma: Lemma) -> Candidate | None:
        """See `Site`. A phrase is inflected at its first word."""
        if (form := self._form(lemma.entry)) is None:
            return None
        cell, (first, space, rest) = self._cell_for(lemma.entry), lemma.text.partition(" ")
        if cell.pos == "adj" and self._is_before_noun():
            form = determiners.before_noun(first, form, cell.agreement, self._company.next)
        found = self._candidate(form + space + rest, lemma, cell.gender)
        if (
            cell.pos == "verb"
            and self._company.previous == "l'"
            and found.edit.start < found.span[0]
        ):
            return replace(found, caution="check lo or la")
        return replace(found, caution=self._caution(cell))

    def realise_any(self, words: str, lemma: Lemma) -> Candidate:
        """See `Site`."""
        return self.realise(lemma) or self.as_it_is(words)

    def as_it_is(self, words: str) -> Candidate:
        """Words that are already in their form."""
        best = self._reading(words.partition(" ")[0])
        gender = best.cell.gender if best and self.cell.pos == "noun" else self.cell.gender
        return self._candidate(words, self.look_up(words), gender)

    def _candidate(self, form: str, lemma: Lemma, gender: str) -> Candidate:
        edit, span = self.agreement.rewrite(form, gender)
        word = match_case(form, self.target.word)
        return Candidate(word, form, lemma.text, edit, span, lemma.informal)

    def _caution(self, cell: Cell) -> str | None:
        unsure = self.agreement.phrase.unsure if cell.gender != self.cell.gender else None
        return f'check "{self.target.text[unsure.start : unsure.end]}"' if unsure else None

    def _lemma(self, entry: int) -> Lemma:
        marks = (self._lexicon.has(entry, mark) for mark in (Mark.INFORMAL, Mark.OFFENSIVE))
        zipf = float(self._lexicon.zipf[entry])
        informal, offensive = marks
        difficulty = 1 - zipf / _COMMONEST
        return Lemma(
            self._paradigms.lemma(entry), entry, True, zipf, informal, offensive, difficulty
        )

    def _form(self, entry: int) -> str | None:
        if entry == UNKNOWN:
            return None
        return self._paradigms.form(entry, self._cell_for(entry), self._enclitic)

    def _reading(self, word: str) -> Reading | None:
        readings = self._paradigms.readings(lookup_form(word))
        fitting = [reading for reading in readings if reading.cell.pos == self.cell.pos]
        return max(fitting, key=self._weight_here, default=None)

    def _entry_of(self, row: int, word: str) -> int | None:
        """The entry that one of the index's words is here, unless it is another part of speech."""
        weights = {found: self._lexicon.weight(found) for found in self._paradigms.readings(word)}
        fitting = [reading for reading in weights if reading.cell.pos == self.cell.pos]
        if not fitting or word in closed.FUNCTION_WORDS or not self._clues:
            return None
        if sum(map(weights.__getitem__, fitting)) < (1 - _MIXED) * sum(weights.values()):
            said = self._clues.traits_of(row, self.spellings)
            odds = {
                r: w**0.5 * math.exp(said.get(f"pos={r.cell.pos}", 0)) for r, w in weights.items()
            }
            if sum(map(odds.__getitem__, fitting)) < _MIXED * sum(odds.values()):
                return None
        return max(fitting, key=weights.__getitem__).entry

    def _weight_here(self, reading: Reading) -> float:
        return self._lexicon.weight(reading) * (2 if reading.cell == self.cell else 1)

    def _cell_for(self, entry: int) -> Cell:
        """The target's own cell, but a noun keeps its gender."""
        if self.cell.pos != "noun":
            return self.cell
        has = self._lexicon.has
        masculine = has(entry, Mark.MASCULINE) and (
            self.cell.gender == "m" or not has(entry, Mark.FEMININE)
        )
        cell = self.cell._replace(gender="m" if masculine else "f")
        missing = self._paradigms.form(entry, cell) is None  # as is the plural "uovi"
        return cell._replace(gender="f") if missing and masculine else cell

    def _is_before_noun(self) -> bool:
        following = self._lexicon.paradigms.readings(self._company.next)
        return self._company.next not in closed.FUNCTION_WORDS and any(
            own.cell == self.cell._replace(pos="noun") for own in following
        )

    def _doubts(self, entry: int, form: str) -> dict[str, float]:
        lemma, pos = self._paradigms.lemma(entry), self.cell.pos
        doubts = {"opposite": _OPPOSITE * are_opposites(self.lemma.text, lemma, pos)}
        cell = self._cell_for(entry)
        doubts["agreement"] = _UNREPAIRED * bool(self._caution(cell))
        if cell.gender != self.cell.gender and self._entry != UNKNOWN:
            doubts["agreement"] += _OTHER_SEX * self._lexicon.has(self._entry, Mark.PERSON)
        if (
            pos != "noun"
        ):  # where the target's own form is unsure, a word that suits either is safer
            right = sum(
                chance
                for (_, cell, enclitic), chance in self._chances.items()
                if self._paradigms.form(entry, cell, enclitic) == form
            )
            doubts["form"] = -math.log(min(right, 1))
        # A multilingual model takes "water" for "acqua", which to an Italian it is not.
        if _is_foreign(lemma) and not _is_foreign(self.lemma.text):
            doubts["loan word"] = _LOAN * float(self._lexicon.zipf[entry] < _AT_HOME)
        if self._entry != UNKNOWN and pos != "adv":
            doubts["company"] = min(self._company_doubt(entry), _MOST_FOR_COMPANY)
        return doubts

    def _company_doubt(self, entry: int) -> float:
        """How much less often than the target a word keeps the company that it would have."""
        before, after = self._company.classes
        counts, pair = self._lexicon.before, [self._entry, entry]
        doubt = 0.0
        if self.cell.pos == "verb":
            reflexive = before in ("si", "si essere") or self._enclitic == "si"
            doubt += _shortfall(counts[pair], _REFLEXIVE, inverted=not reflexive)
            if self.cell.form == "participle" and BEFORE.index(before) in _COMPOUND:
                auxiliary = _COMPOUND.index(BEFORE.index(before))
                doubt += _AUXILIARY * _shortfall(counts[pair][:, _COMPOUND], [auxiliary])
        if self.cell.pos == "adj" and before == "article":
            doubt += _shortfall(counts[pair], [BEFORE.index(before)])
        governed = after not in ("edge", "other") and (self.cell.pos, after) != ("noun", "article")
        return doubt + governed * _shortfall(self._lexicon.after[pair], [AFTER.index(after)])


def _is_foreign(lemma: str) -> bool:
    return lemma[-1] not in "aeiouàèéìòù"


def _shortfall(counts: Array, columns: list[int], inverted: bool = False) -> float:
    """The log of how far the second row's share in some columns falls short of the first's."""
    totals, hits = counts.sum(axis=1, dtype=float), counts[:, columns].sum(axis=1, dtype=float)
    hits = totals - hits if inverted else hits
    own = hits[0] / max(totals[0], 1)
    other = (hits[1] + _PRIOR_USES * own / 2) / (totals[1] + _PRIOR_USES)
    return max(math.log(own / other / _TOLERATED), 0.0) if own >= _TYPICAL else 0.0
