"""An Italian target's place in its sentence, and how other words would go there."""

import math
from collections.abc import Callable

from motjuste.languages.italian import closed, determiners
from motjuste.languages.italian.agreement import Agreement
from motjuste.languages.italian.cells import Cell
from motjuste.languages.italian.company import AFTER, BEFORE, Company
from motjuste.languages.italian.lexicon import ItalianLexicon, Mark, Reading
from motjuste.languages.italian.opposites import are_opposites
from motjuste.languages.italian.tagging import UNKNOWN, chances
from motjuste.languages.language import Evidence, Option
from motjuste.maths.arrays import Array
from motjuste.text.spans import Target
from motjuste.text.windows import lookup_form

# Doubts, in log-odds.
_OPPOSITE, _UNREPAIRED, _OTHER_SEX, _AUXILIARY, _MOST_FOR_COMPANY = 6.0, 1.5, 4.0, 2.0, 4.0
_LOAN, _AT_HOME = 5.0, 4.8  # the second is a Zipf frequency, which "film" and "sport" pass
_TOLERATED, _TYPICAL, _PRIOR_USES = 2.0, 0.12, 6.0
_COMPOUND = [BEFORE.index(name) for name in ("avere", "essere", "si essere")]
_REFLEXIVE = [BEFORE.index(name) for name in ("si", "si essere")]
_MIXED = 0.2  # a word that is this often of another part of speech is put to the probe


class ItalianPlace:
    """A `Place`."""

    def __init__(
        self, lexicon: ItalianLexicon, target: Target, evidence: Evidence, pos: str | None
    ) -> None:
        self._lexicon, self._paradigms, self._target = lexicon, lexicon.paradigms, target
        self._company, word = Company.of(target), lookup_form(target.word)
        self._chances = chances(lexicon, word, self._company, evidence, pos)
        self._entry, self.cell, self._enclitic = next(iter(self._chances))
        self._agreement = Agreement(lexicon, target, self.cell)
        known = self._entry != UNKNOWN
        lemma = self._paradigms.lemma(self._entry) if known else word
        zipf = float(lexicon.zipf[self._entry]) if known else 0.0
        self.own = Option(word, lemma, *self._agreement.rewrite(word, self.cell.gender), zipf)
        self.forms = list(self._paradigms.forms(self._entry).values()) if known else [word]

    @property
    def bare(self) -> Target:
        """See `Place`."""
        text, start, end = self._target.text, self._target.start, self._target.end
        first = min((word.start for word, _ in self._agreement.phrase.left), default=start)
        return Target(text[:first] + text[start:], first, first + end - start)

    def option(self, word: str, evidence: Callable[[], Evidence]) -> Option | None:
        """See `Place`."""
        weights = {own: self._lexicon.weight(own) for own in self._paradigms.readings(word)}
        fitting = [own for own in weights if own.cell.pos == self.cell.pos]
        if not fitting or word in closed.FUNCTION_WORDS:
            return None
        if sum(weights[own] for own in fitting) < (1 - _MIXED) * sum(weights.values()):
            said = evidence()
            odds = {
                r: w**0.5 * math.exp(said.get(f"pos={r.cell.pos}", 0)) for r, w in weights.items()
            }
            if sum(odds[own] for own in fitting) < _MIXED * sum(odds.values()):
                return None
        return self._of_entry(max(fitting, key=weights.__getitem__).entry)

    def any_option(self, words: str, inflect: bool = True) -> Option:
        """See `Place`. A phrase is inflected at its first word."""
        first, space, rest = words.partition(" ")
        readings = self._paradigms.readings(lookup_form(first))
        fitting = [own for own in readings if own.cell.pos == self.cell.pos]
        best = max(fitting, key=self._weight_here, default=None)
        if inflect and best and (option := self._of_entry(best.entry, space + rest)):
            return option
        gender = best.cell.gender if best and self.cell.pos == "noun" else self.cell.gender
        lemma = self._paradigms.lemma(best.entry) + space + rest if best else words
        return Option(words, lemma, *self._agreement.rewrite(words, gender))

    def _weight_here(self, reading: Reading) -> float:
        return self._lexicon.weight(reading) * (2 if reading.cell == self.cell else 1)

    def _of_entry(self, entry: int, rest: str = "") -> Option | None:
        cell, lexicon = self._cell_for(entry), self._lexicon
        form = self._paradigms.form(entry, cell, self._enclitic)
        if form is None:
            return None
        lemma, doubts = self._paradigms.lemma(entry), self._doubts(entry, form)
        if cell.pos == "adj" and self._is_before_noun():
            form = determiners.before_noun(lemma, form, cell.agreement, self._company.next)
        edit, span = self._agreement.rewrite(form + rest, cell.gender)
        unsure = self._agreement.phrase.unsure if cell.gender != self.cell.gender else None
        caution = f'check "{self._target.text[unsure.start : unsure.end]}"' if unsure else None
        if cell.pos == "verb" and self._company.previous == "l'" and edit.start < span[0]:
            caution = "check lo or la"
        doubts["agreement"] = _UNREPAIRED * bool(caution)
        if cell.gender != self.cell.gender and self._entry != UNKNOWN:
            doubts["agreement"] += _OTHER_SEX * lexicon.has(self._entry, Mark.PERSON)
        marks = (lexicon.has(entry, mark) for mark in (Mark.INFORMAL, Mark.OFFENSIVE))
        zipf = float(lexicon.zipf[entry])
        return Option(form + rest, lemma + rest, edit, span, zipf, doubts, caution, *marks)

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
        doubts = {"opposite": _OPPOSITE * are_opposites(self.own.lemma, lemma, pos)}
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
        if _is_foreign(lemma) and not _is_foreign(self.own.lemma):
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
