"""An Italian target, read as one form of one lemma."""

import math
from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from motjuste.languages.italian import closed
from motjuste.languages.italian.cells import ADVERB
from motjuste.languages.italian.company import company_features
from motjuste.languages.italian.expressions import Expression, spelled
from motjuste.languages.italian.lexicon import ItalianLexicon, Mark, Reading
from motjuste.languages.italian.neighbours import Neighbours
from motjuste.languages.italian.realising import Realiser
from motjuste.languages.italian.relations import differ_by_a_negation, siblings
from motjuste.languages.italian.tagging import UNKNOWN, chances, parts_of
from motjuste.languages.italian.verbs import kind_of
from motjuste.languages.protocol import PARTS_OF_SPEECH, Candidate, Clues, Features, Lemma, Term
from motjuste.maths.arrays import Array, top
from motjuste.text.windows import lookup_form

_NEAREST = 2000
_COMMONEST = 8  # on the Zipf scale
_MIXED = 0.2  # a word that is this often of another part of speech is put to the probe


class ItalianSite:
    """A `Site`. Without `clues` it can still put in a user's own words.

    It `is_possible` if the text has the headword's form and pronouns. `chance` is its part's.
    """

    note = None

    def __init__(self, lexicon: ItalianLexicon, found: Expression, clues: Clues | None) -> None:
        self._lexicon, self._paradigms, self._clues = lexicon, lexicon.paradigms, clues
        self._found, self.target, self.pos = found, found.target, found.pos
        self._near, word = Neighbours.of(found.head), spelled(lexicon, found.head.word)
        lemma = found.headword.split()[found.head.start > found.target.start]
        self._kind, is_phrase = kind_of(lemma), " " in found.headword
        every = chances(lexicon, word, self._near, clues.traits if clues else {}, None)
        self.chance = (
            1.0
            if is_phrase or found.pos not in PARTS_OF_SPEECH
            else parts_of(every).get(found.pos, 0.0)
        )
        self._chances = self._readings(
            every, word, self._kind.infinitive if found.pos == "verb" else lemma
        )
        self._reading = next(iter(self._chances), Reading(UNKNOWN, ADVERB))
        self.realiser, self.cell = Realiser(lexicon, found, self._reading), self._reading.cell
        group, inflects = self.realiser.group, found.pos in ("noun", "verb")
        self.is_possible = (bool(self._chances) or not inflects) and (
            not group or group.can_be(self._kind)
        )
        self.traits, entry = self.cell.features, self._reading.entry
        known = self._lemma(entry) if entry != UNKNOWN else Lemma(word)
        self.lemma = known._replace(text=found.headword, exact=known.text == found.headword)
        forms = self._paradigms.forms(entry).values() if entry != UNKNOWN and not is_phrase else ()
        self.spellings = [spelled(lexicon, found.target.word), *forms]
        self._found_by: dict[int, int] = {}  # the row through which an entry came

    def cues(self, head: Term | None) -> Mapping[str, float]:
        """See `Site`."""
        group, sequel, words = (
            self.realiser.group,
            self.realiser.sequel,
            self._found.headword.split(),
        )
        cues = {
            "part of speech": math.log(self.chance + 1e-3),
            "likeliest lemma": math.log(sum(self._chances.values()) + 1e-3) * bool(self._chances),
            "link": self.pos == "link",
            "expression": len(words) > 1,
            "expression of three words or more": len(words) > 2,
            "with its pronouns": bool(group and (self._kind.reflexive or self._kind.particles)),
            "with other pronouns": bool(group and group.has_others(self._kind)),
        }
        if head is None:
            return cues
        frame, auxiliary = head.frame, group.auxiliary.word if group and group.auxiliary else ""
        named = bool(frame.markers) or frame.form not in ("", "-")
        there, has_object = sequel.find(frame) is not None, sequel.has_object or sequel.had_object
        return cues | {
            "frame is there": named and there,
            "frame is missing": named and not there and not frame.optional,
            "object is out of place": bool(group) and frame.form == "-" and has_object,
            "object is missing": bool(group) and not named and frame.form != "-" and not has_object,
            "the other auxiliary": auxiliary in closed.AVERE and "essere" in head.labels,
            "its auxiliary": auxiliary in closed.ESSERE and "essere" in head.labels,
            "the other gender": self.pos == "noun"
            and bool(head.labels & {"m", "f"} - {self.cell.gender}),
            "labelled": bool(head.labels & {"informal", "formal"}),
        }

    def nearest(self) -> Iterator[Lemma]:
        """See `Site`."""
        assert self._clues
        words = self._clues.vocabulary.words
        rows = top(self._clues.fits(self.spellings), _NEAREST).tolist()
        for row in rows if self.pos == self.cell.pos else ():
            entry = self._entry_of(row, words[row])
            if entry is not None and self._found_by.setdefault(entry, row) == row:
                yield self._lemma(entry)

    def relatives(self, synonyms_only: bool = False) -> list[Lemma]:
        """See `Site`. The lexicon has none."""
        return []

    def look_up(self, words: str) -> Lemma:
        """See `Site`. A phrase is stood in for by its first word, and a verb is bare."""
        first, space, rest = lookup_form(words).partition(" ")
        kind = kind_of(first)
        has_pronouns = self.pos == "verb" and (kind.reflexive or kind.particles)
        if (best := self._likeliest(kind.infinitive if has_pronouns else first)) is None:
            return Lemma(first + space + rest)
        lemma = self._lemma(best.entry)
        text = first if has_pronouns or self.pos != self.cell.pos else lemma.text
        return lemma._replace(text=text + space + rest, exact=not (rest or has_pronouns))

    def admitted(self, lemmas: Sequence[Lemma], excluded: frozenset[str]) -> list[Lemma]:
        """See `Site`. The thesaurus's word is taken for what it lists."""
        barred, related = {self.lemma.text, *excluded}, siblings(self.lemma.text)
        allowed = (lemma for lemma in lemmas if lemma.text not in barred)
        return [
            x
            for x in allowed
            if x.listed or not (x.text in related or x.entry == self.lemma.entry >= 0)
        ]

    def rows(self, lemmas: Sequence[Lemma]) -> tuple[Array, Array]:
        """See `Site`."""
        rows = self._clues.vocabulary.rows if self._clues else {}
        in_form = [rows.get(self._form(lemma.entry) or lemma.text, -1) for lemma in lemmas]
        plain = (self._paradigms.lemma(x.entry) if x.entry >= 0 else x.text for x in lemmas)
        best = [
            self._found_by.get(lemma.entry, row if row >= 0 else rows.get(text, -1))
            for lemma, row, text in zip(lemmas, in_form, plain, strict=True)
        ]
        return np.array(best, int), np.array(in_form, int)

    def evidence(self, lemmas: Sequence[Lemma], brief: bool = False) -> Features:
        """See `Site`."""
        entries, target = np.array([x.entry for x in (*lemmas, self.lemma)]), self.lemma.text
        return company_features(self._lexicon, self._near.classes, entries) | {
            "frequency: lemma": np.array([x.zipf for x in lemmas]),
            "frequency: informal": np.array([x.informal for x in lemmas]),
            "form: surely the target's": np.array([self._certainty(x.entry) for x in lemmas]),
            "spelling: negated": np.array([differ_by_a_negation(target, x.text) for x in lemmas]),
            # A multilingual model takes "water" for "acqua", which to an Italian it is not.
            "spelling: foreign": np.array([x.text[-1] not in "aeiouàèéìòù" for x in lemmas]),
        }

    def realise(self, lemma: Lemma) -> Candidate | None:
        """See `Site`."""
        return self.realiser.realise(lemma)

    def realise_any(self, words: str, lemma: Lemma) -> Candidate:
        """See `Site`."""
        return (self.realise(lemma) if lemma.entry >= 0 else None) or self.as_it_is(words)

    def as_it_is(self, words: str) -> Candidate:
        """Words that are already in their form."""
        best = self._likeliest(lookup_form(words).partition(" ")[0])
        gender = best.cell.gender if best and self.cell.pos == "noun" else self.cell.gender
        return self.realiser.placed(words, self.look_up(words), gender)

    def _readings(
        self, every: Mapping[Reading, float], word: str, lemma: str
    ) -> dict[Reading, float]:
        """Those as the headword, each with its share of its part of speech."""
        if self.pos not in PARTS_OF_SPEECH:
            return {}
        if self.pos not in parts_of(every):
            every = chances(self._lexicon, word, self._near, {}, self.pos)
        total = parts_of(every)[self.pos]
        return {
            reading: chance / max(total, 1e-30)
            for reading, chance in every.items()
            if reading.cell.pos == self.pos
            and lemma
            in (word, self._paradigms.lemma(reading.entry) if reading.entry >= 0 else word)
        }

    def _certainty(self, entry: int) -> float:
        """Where the target's own form is unsure, a word that suits any of them is safer."""
        if entry < 0 or self.cell.pos == "noun" or not self._chances:
            return 1
        form, forms = self._form(entry), self._paradigms.form
        right = (p for r, p in self._chances.items() if forms(entry, r.cell, r.enclitic) == form)
        return sum(right) / max(sum(self._chances.values()), 1e-30)

    def _lemma(self, entry: int) -> Lemma:
        informal, offensive = (self._lexicon.has(entry, x) for x in (Mark.INFORMAL, Mark.OFFENSIVE))
        zipf, text = float(self._lexicon.zipf[entry]), self._paradigms.lemma(entry)
        return Lemma(text, entry, True, zipf, informal, offensive, 1 - zipf / _COMMONEST)

    def _form(self, entry: int) -> str | None:
        if entry == UNKNOWN:
            return None
        return self._paradigms.form(entry, self.realiser.cell_for(entry), self._reading.enclitic)

    def _likeliest(self, word: str) -> Reading | None:
        """A word's reading in this part of speech; as a lemma, if it is one."""

        def weight(reading: Reading) -> tuple[bool, float]:
            same = 2 if reading.cell == self.cell else 1
            return self._paradigms.lemma(reading.entry) == word, self._lexicon.weight(
                reading
            ) * same

        readings = self._paradigms.readings(word)
        return max((r for r in readings if r.cell.pos == self.cell.pos), key=weight, default=None)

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
