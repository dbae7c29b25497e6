"""What the thesaurus says of a site: its lemmas, its opposites, and evidence for any lemma."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property

import numpy as np

from motjuste.languages.protocol import Features, Lemma, Site, Term
from motjuste.maths.arrays import Array, softmax
from motjuste.thesaurus.book import Sense
from motjuste.thesaurus.choosing import Chooser

_UNLIKELY = 0.005  # a sense under this proposes nothing
_MENTIONS = 25  # of the other senses that list the target, the nearest that propose
_LONGEST_WORD = 20
_SHARPNESS = 10.0  # of the softmax over their cosines


class Listed:
    """A site's `senses` with their `chances` there, and the `chance` of the site itself.

    `only` says that the user has named the sense, and wants no other words. A `brief` one that
    has senses does not search the rest of the thesaurus for its target.
    """

    def __init__(
        self,
        chooser: Chooser,
        site: Site,
        direction: Array,
        senses: Sequence[Sense],
        chances: Sequence[float],
        chance: float,
        only: bool = False,
        brief: bool = False,
    ) -> None:
        self._chooser, self._site, self._direction = chooser, site, direction
        self._known: dict[int, float] = {}
        self.senses = sorted(zip(senses, chances, strict=True), key=lambda pair: -pair[1])
        self.chance, self.only, self._searches = chance, only, not (brief and senses)

    @cached_property
    def lemmas(self) -> list[Lemma]:
        """The senses' replacements, and then the headwords that list the target."""
        return list(self._lemmas())

    def _lemmas(self) -> Iterator[Lemma]:
        for words, (_, sense, term) in self._terms.items():
            lemma = self._site.look_up(words)
            informal = lemma.informal or "informal" in term.labels
            yield lemma._replace(
                text=words, informal=informal, term=term, replaces=sense.head, listed=True
            )
        for sense, _ in self._mentions[: _MENTIONS * (not self.only)]:
            if sense.head.labels.isdisjoint(("weak", "wordy")) or " " not in sense.headword:
                yield self._site.look_up(sense.headword)._replace(text=sense.headword)

    @cached_property
    def opposites(self) -> set[str]:
        """Those of any of the senses, and the headwords that have the target for one."""
        target = self._site.lemma.text
        found = {words for sense, _ in self.senses for words in sense.opposites}
        found |= {sense.headword for sense in self._mentioning if target in sense.opposites}
        return found - {
            words for sense, _ in self.senses[:1] for words in (*sense.best, *sense.looser)
        }

    @cached_property
    def stronger(self) -> set[str]:
        """What says the word before too: after "very", "huge" cannot stand for "big"."""
        text, start = self._site.target.text, self._site.target.start
        words = [*text[max(start - _LONGEST_WORD, 0) : start].lower().split()[-1:]]
        senses = self._chooser.thesaurus.senses(" ".join([*words, self._site.lemma.text]))
        return {x for sense in senses if words and "weak" in sense.head.labels for x in sense.best}

    def sense_of(self, lemma: str) -> Sense | None:
        """The sense that a lemma comes from, if the thesaurus lists it."""
        return self._terms[lemma][1] if lemma in self._terms else None

    def framed(self, lemma: Lemma) -> Lemma:
        """A lemma from any source, with the frames of the target's sense and of its own."""
        if lemma.listed:
            return lemma
        if lemma.text in self._terms:
            _, sense, term = self._terms[lemma.text]
            return lemma._replace(term=term, replaces=sense.head, listed=True)
        head = self.senses[0][0].head if self.senses else None
        senses = self._senses_of(lemma.text)
        cosines = self._cosines(senses)
        heads = [sense.head for sense in sorted(senses, key=lambda sense: -cosines[sense.key])]
        alike = [term for term in heads if head and _share_a_frame(term, head)]
        return lemma._replace(term=next(iter(alike or heads), None), replaces=head)

    def features(self, lemmas: Sequence[Lemma]) -> Features:
        """The evidence of the target's lines, of those that list it, and of each lemma's own."""
        texts = [lemma.text for lemma in lemmas]
        tables = self._forward() | self._backward()
        features = {
            name: np.array([table.get(t, 0.0) for t in texts]) for name, table in tables.items()
        }
        features |= self._of_their_own(texts, tables["in best"], tables["in looser"])
        for label in ("formal", "informal"):
            terms = (self._terms.get(text) for text in texts)
            features[f"labelled {label}"] = np.array(
                [bool(t and label in t[2].labels) for t in terms]
            )
        top, chance = self.senses[0] if self.senses else (None, 0.0)
        whole = {
            "has an entry": bool(top),
            "chance of the site": self.chance,
            "chance of its first sense": chance,
            "cosine to its nearest sense": self._nearest,
            "length of its first sense's best": np.log1p(len(top.best)) if top else 0,
            "is an expression": " " in self._site.lemma.text,
        }
        features = {f"thesaurus: {name}": column for name, column in features.items()}
        return features | {f"target: {name}": np.full(len(texts), x) for name, x in whole.items()}

    def _forward(self) -> dict[str, dict[str, float]]:
        names = ("in best", "place in best", "in looser", "place in looser", "in any sense")
        tables: dict[str, dict[str, float]] = {name: defaultdict(float) for name in names}
        for sense, chance in self.senses:
            for kind, listed in (("best", sense.best), ("looser", sense.looser)):
                for place, words in enumerate(listed):
                    tables[f"in {kind}"][words] += chance
                    tables[f"place in {kind}"][words] += chance / (1 + place)
                    tables["in any sense"][words] = 1
        opposed = (s for words in sorted(self.opposites) for s in self._senses_of(words))
        return tables | {
            "like an opposite": {words: 1 for sense in opposed for words in sense.best}
        }

    def _backward(self) -> dict[str, dict[str, float]]:
        names = (
            "has it in best",
            "has it in looser",
            "has it in a near sense",
            "beside it elsewhere",
        )
        tables: dict[str, dict[str, float]] = {name: defaultdict(float) for name in names}
        cosines = np.array([cosine for _, cosine in self._mentions] or [0])
        for (sense, cosine), share in zip(
            self._mentions, softmax(_SHARPNESS * cosines).tolist(), strict=False
        ):
            kind = "best" if self._site.lemma.text in sense.best else "looser"
            tables[f"has it in {kind}"][sense.headword] = 1
            tables["has it in a near sense"].setdefault(sense.headword, cosine)
            for words in (*sense.best, *sense.looser):
                tables["beside it elsewhere"][words] += share / (1 + (words not in sense.best))
        return tables

    def _of_their_own(
        self, texts: list[str], best: dict[str, float], looser: dict[str, float]
    ) -> Features:
        """What each lemma's sense that is nearest to this use says."""
        groups = [self._senses_of(text) for text in texts]
        every = [sense for group in groups for sense in group]
        cosines = self._cosines(every)
        target, rows = self._site.lemma.text, []
        for group in groups:
            scored = [(cosines[sense.key], sense) for sense in group]
            cosine, sense = max(scored, key=lambda pair: pair[0], default=(0, None))
            listed = (*sense.best, *sense.looser) if sense else ()
            shared = sum(best.get(words, 0) + looser.get(words, 0) / 2 for words in listed)
            order, has_target = np.log(sense.number) if sense else 0, target in listed
            rows.append((bool(sense), len(group), cosine, order, has_target, shared**0.5))
        names = ("has an entry", "senses", "cosine of its sense", "order of its sense")
        names_too = ("its sense has the target", "its sense shares replacements")
        return dict(zip((*names, *names_too), np.array(rows, np.float32).T, strict=True))

    def _cosines(self, senses: Sequence[Sense]) -> dict[int, float]:
        """By key, of these and earlier senses to this use. One whose vector does not ship has 0."""
        if new := [sense for sense in senses if sense.key not in self._known]:
            found = self._chooser.vectors.cosines(new, self._direction, compute=False)
            self._known.update(zip((sense.key for sense in new), found.tolist(), strict=True))
        return self._known

    def _senses_of(self, words: str) -> list[Sense]:
        return [s for s in self._chooser.thesaurus.senses(words) if s.pos == self._site.pos]

    @cached_property
    def _terms(self) -> dict[str, tuple[float, Sense, Term]]:
        """Each replacement, from the sense that speaks most for it."""
        found: dict[str, tuple[float, Sense, Term]] = {}
        for sense, chance in self.senses:
            for terms, weight in ((sense.entry.best, chance), (sense.entry.looser, chance / 2)):
                for term in terms if chance >= _UNLIKELY else ():
                    if weight > found.get(term.words, (0,))[0]:
                        found[term.words] = weight, sense, term
        return found

    @cached_property
    def _mentioning(self) -> list[Sense]:
        mentioning, site = self._chooser.thesaurus.mentioning, self._site
        return mentioning(site.lemma.text, site.pos or "") if self._searches else []

    @cached_property
    def _mentions(self) -> list[tuple[Sense, float]]:
        """The other senses that have the target for a replacement, nearest to this use first."""
        senses = [
            sense for sense in self._mentioning if self._site.lemma.text not in sense.opposites
        ]
        cosines = self._cosines(senses)
        return sorted(((sense, cosines[sense.key]) for sense in senses), key=lambda pair: -pair[1])

    @property
    def _nearest(self) -> float:
        senses = [sense for sense, _ in self.senses]
        return float(
            self._chooser.vectors.cosines(senses, self._direction, compute=True).max(initial=0)
        )


def _share_a_frame(term: Term, other: Term) -> bool:
    one, two = term.frame, other.frame
    markers = set(one.markers) & set(two.markers) or not (one.markers or two.markers)
    return bool(markers) and (one.object, one.form) == (two.object, two.form)
