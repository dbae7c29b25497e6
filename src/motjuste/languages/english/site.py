"""An English target, read as one form of one lemma."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from motjuste.languages.english import closed
from motjuste.languages.english.barring import unbarred, usual
from motjuste.languages.english.company import company_features
from motjuste.languages.english.dictionary import Dictionary
from motjuste.languages.english.evidence import lexical_features
from motjuste.languages.english.expressions import Expression, fixedness
from motjuste.languages.english.finishing import Finisher
from motjuste.languages.english.forms import inflect
from motjuste.languages.english.kin import MISSING, Kin
from motjuste.languages.english.realising import FACTS, Inflected, Realiser
from motjuste.languages.english.relatives import CLOSE
from motjuste.languages.english.tags import Tag
from motjuste.languages.protocol import Candidate, Clues, Features, Lemma, Term
from motjuste.maths.arrays import Array, top
from motjuste.text.spans import Span, Target
from motjuste.text.windows import lookup_form

_DISTANT_INDEXED, _DISTANT_UNINDEXED = 60, 20
_GRADABLE = 5  # in a thousand uses, after "more" or "most"
_SMALL_WORDS = closed.PARTICLES | closed.PREPOSITIONS


@dataclass(frozen=True)
class Setting:
    """What the sites of a target share.

    `shift` is how much longer the user's text is, where a slip has been corrected, and
    `marked` is where the user's target ends.
    """

    dictionary: Dictionary
    spelling: str
    shift: int = 0
    marked: int = 0


class EnglishSite:
    """A `Site`. `chance` is the probe's for its part of speech."""

    def __init__(
        self,
        setting: Setting,
        found: Expression,
        tag: Tag,
        clues: Clues,
        chance: float = 1,
        note: str | None = None,
    ) -> None:
        self._setting, self._dictionary, self._found = setting, setting.dictionary, found
        self._lexicon, self._chance, self._inflects = (
            self._dictionary.lexicon,
            chance,
            found.pos == tag.pos,
        )
        self.target, self.tag, self.pos, self.note = found.target, tag, found.pos or None, note
        tail = found.target.text[slice(*found.tail)] if found.tail else ""
        word = lookup_form(f"{found.target.word} {tail}")
        self._kin = Kin(self._dictionary, word, found.headword, tag, clues)
        self.spellings, self.traits = self._kin.spellings, [tag.trait]
        entries = self._kin.entries.tolist()
        known = self._dictionary.lemma(entries[0]) if entries else Lemma("")
        self.lemma = known._replace(text=found.headword, exact=known.text == found.headword)
        self._finishers: dict[Span, Finisher] = {}

    def cues(self, head: Term | None) -> Mapping[str, float]:
        """See `Site`."""
        found, sequel, words = self._found, self._realiser.sequel, self._found.headword.split()
        cues = {
            "part of speech": math.log(self._chance + 1e-3) * self._inflects,
            "function word": self.pos is None,
            "link": self.pos == "link",
            "expression": len(words) > 1,
            "expression of three words or more": len(words) > 2,
            "expression, split": bool(found.tail),
            "expression that ends in a small word": len(words) > 1 and words[-1] in _SMALL_WORDS,
            "an inflected form as it is": self.tag.slot > 0 and found.headword == self.spellings[0],
        }
        if head is None:
            return cues
        frame, is_verb = head.frame, self.pos == "verb"
        named = bool(frame.markers) or frame.form not in ("", "-")
        there, has_object = sequel.find(frame) is not None, sequel.has_object or sequel.had_object
        return cues | {
            "frame is there": named and there,
            "frame is missing": named and not there and not frame.optional,
            "a marked word is not its frame": self._setting.marked > found.end
            and not (named and there),
            "object is out of place": is_verb and frame.form == "-" and has_object,
            "object is missing": is_verb and not named and frame.form != "-" and not has_object,
            "split, and has no star": bool(found.tail) and not head.gap,
            "labelled": bool(head.labels & {"informal", "formal", "uk"}),
            "mass, and plural here": "mass" in head.labels and self.tag == Tag.PLURAL,
        }

    def nearest(self) -> Iterator[Lemma]:
        """See `Site`."""
        entries = usual(self._kin, self._kin.nearest).tolist() if self._inflects else []
        return map(self._dictionary.lemma, entries)

    def relatives(self, synonyms_only: bool = False) -> list[Lemma]:
        """See `Site`. Of the distant ones, those that fit best, and the commonest of the rest."""
        kin, lexicon, related = self._kin, self._lexicon, self._kin.relatives.entries
        if not self._inflects:
            return []
        if synonyms_only:
            return [*map(self._dictionary.lemma, related("synonym").tolist())]
        distant = np.union1d(
            related("narrower", "sibling", "similar twice", "defined by"),
            lexicon.thesaurus.union(kin.entries),
        )
        scores = kin.scores[distant]
        unindexed = distant[scores == MISSING]
        fitting = distant[top(scores, min(_DISTANT_INDEXED, len(distant) - len(unindexed)))]
        common = unindexed[top(lexicon.zipf[unindexed].astype(int), _DISTANT_UNINDEXED)]
        entries = np.concatenate([related(*CLOSE), fitting, common])
        return [*map(self._dictionary.lemma, entries.tolist())]

    def look_up(self, words: str) -> Lemma:
        """See `Site`. A phrase that the lexicon lacks is stood in for by its rarest word."""
        text = lookup_form(words)
        if (entry := self._dictionary.entry(text, self.tag.pos)) >= 0:
            return self._dictionary.lemma(entry)
        parts = (self._dictionary.entry(word, self.tag.pos) for word in text.split())
        known = [part for part in parts if part >= 0]
        stand_ins = [*map(self._dictionary.lemma, known)]
        return Lemma(
            text,
            min(known, key=lambda part: self._lexicon.zipf[part], default=-1),
            offensive=any(lemma.offensive for lemma in stand_ins),
            difficulty=max((lemma.difficulty for lemma in stand_ins), default=1.0),
        )

    def admitted(self, lemmas: Sequence[Lemma], excluded: frozenset[str]) -> list[Lemma]:
        """See `Site`."""
        foreign = "us" if self._setting.spelling == "uk" else "uk"
        native = [x for x in lemmas if not (x.term and foreign in x.term.labels)]
        return unbarred(self._kin, native, excluded)

    def rows(self, lemmas: Sequence[Lemma]) -> tuple[Array, Array]:
        """See `Site`."""
        return self._kin.rows(_entries(lemmas), [lemma.text for lemma in lemmas])

    def evidence(self, lemmas: Sequence[Lemma], brief: bool = False) -> Features:
        """See `Site`."""
        lexicon, usage, realiser = self._lexicon, self._dictionary.usage, self._realiser
        entries = _entries([*lemmas, self.lemma])
        graded = bool(realiser.degree or (self.pos in ("adj", "adv") and self.tag.slot))
        company = company_features(
            lexicon, usage, realiser.near, entries.clip(0), realiser.passive, graded
        )
        known = entries[:-1] >= 0
        company = {
            name: x if name.startswith("target") else x * known for name, x in company.items()
        }
        if brief:
            return company | {"frequency: lemma": np.array([lemma.zipf for lemma in lemmas])}
        fixed = np.full(len(lemmas), fixedness(lexicon, usage, self.target))
        return lexical_features(self._kin, lemmas) | company | {"target: in a phrase": fixed}

    def realise(self, lemma: Lemma) -> Candidate | None:
        """See `Site`."""
        exact = lemma.exact and self._lexicon.lemma(lemma.entry) == lemma.text
        # The entry for "faster" lists comparatives; a word from elsewhere has to be made one.
        is_compared = not lemma.listed and self.tag.slot and self._realiser.near.next == "than"
        realiser = self._inflecting if is_compared and self._inflects else self._realiser
        inflected = realiser.realise(lemma := lemma._replace(exact=exact))
        if inflected is None:
            return None
        gains_a_degree = inflected.word.partition(" ")[2] == lemma.text and self.pos == "adj"
        if gains_a_degree and exact and self._dictionary.usage.graded[lemma.entry] < _GRADABLE:
            return None
        return self._finished(inflected, lemma, self._setting.spelling)

    def realise_any(self, words: str, lemma: Lemma) -> Candidate:
        """See `Site`. Words that are already in the right form, or unknown, stay as they are."""
        forms = {
            tag for _, tag in self._lexicon.readings(lookup_form(words)) if tag.pos == self.pos
        }
        graded = self.pos in ("adj", "adv") and forms and all(tag.slot for tag in forms)
        as_given = lemma.entry < 0 or graded or (self.tag.slot and self.tag in forms)
        typed = lemma._replace(
            text=lemma.text
            if lemma.exact and words.islower() and forms and not self._is_variant(words)
            else words
        )
        inflected = None if as_given else self._realiser.realise(typed)
        if inflected is None:
            form = (
                None if as_given or not self.pos else inflect(self._lexicon, typed.text, self.tag)
            )
            inflected = Inflected(
                form or words, self.target.span, form or words, {"assumes its frame": True}
            )
        return self._finished(inflected, lemma, "us")

    def _is_variant(self, words: str) -> bool:
        return any(self._lexicon.standard[entry] >= 0 for entry, _ in self._lexicon.readings(words))

    @cached_property
    def _realiser(self) -> Realiser:
        as_it_is = self.pos in ("adj", "adv") and self._found.headword == self.spellings[0]
        tag = Tag(self.tag - self.tag.slot * as_it_is) if self._inflects else None
        return Realiser(self._lexicon, self._found, tag, self.lemma)

    @cached_property
    def _inflecting(self) -> Realiser:
        return Realiser(self._lexicon, self._found, self.tag, self.lemma)

    def _finished(self, inflected: Inflected, lemma: Lemma, spelling: str) -> Candidate:
        if (span := inflected.span) not in self._finishers:
            place = Target(self.target.text, *span)
            self._finishers[span] = Finisher(self._dictionary, place, self.tag)
        root = self._lexicon.root(lemma.entry) if lemma.exact else lemma.text
        word, root = (self._dictionary.respell(words, spelling) for words in (inflected.word, root))
        text = inflected.text.replace(inflected.word, word, 1)
        made = self._finishers[span].candidate(word, text, root, inflected.word, lemma.informal)
        edit = replace(made.edit, end=made.edit.end + self._setting.shift)
        return replace(made, edit=edit, facts=dict.fromkeys(FACTS, False) | dict(inflected.facts))


def _entries(lemmas: Sequence[Lemma]) -> Array:
    return np.array([lemma.entry for lemma in lemmas], np.int64)
