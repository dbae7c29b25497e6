"""The steps of `fluent`, in order. Suggesting, ranking, training and the studies all call them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache

import numpy as np

from motjuste.index.format import Index
from motjuste.languages.protocol import Candidate, Lemma, Wishes
from motjuste.maths.arrays import Array, sigmoid
from motjuste.substitute.fluent.analysing import Analysed, weigh
from motjuste.substitute.fluent.listed import Listed
from motjuste.substitute.fluent.pool import Pool, Scorer, Scores, Source
from motjuste.substitute.fluent.sight import Reader
from motjuste.substitute.fluent.sources import is_wanted, thesaurus_source
from motjuste.substitute.method import Found, Request, Scored
from motjuste.substitute.selecting import honest
from motjuste.text.spans import Target
from motjuste.thesaurus.choosing import Chooser

# A correction or a contraction spelled out is no guess at a synonym, and no scorer has a view.
_SPELLED_OUT = 0.95
_USERS_WORD = 0.95
_SPARE = 4  # candidates beyond those wanted, so that scoring has a choice
_EDIT_REACH = 200
_SCREEN_ERROR = 0.1  # this loses about one word in twenty that the judge would have passed


@dataclass(frozen=True)
class Pipeline:
    """A `Method`. `index` may be another encoder's, in which case only ranking works."""

    reader: Reader
    index: Index
    chooser: Chooser
    sources: Sequence[Source]
    scorer: Scorer
    unfitted: Scorer  # ranks for a name or a function word, which nothing was fitted on

    def suggest(self, target: Target, request: Request) -> Found:
        """See `Method`."""
        self.index.check_encoder(self.reader.encoder.info)
        reading = self.analyse(target, request)
        entries = self.score(self.shortlists(reading.pools, request), request.explain)
        if spelled := reading.spelled:
            entries.insert(0, Scored(spelled.word, _SPELLED_OUT, None, spelled))
        entries, note = self._distinct(target, entries), reading.note
        if note is None and self.scorer.is_calibrated:
            entries, note = honest(entries, target, request)
        return Found(entries, note, reading.senses)

    def rank(self, target: Target, candidates: Sequence[str], request: Request) -> list[Scored]:
        """See `Method`."""
        pool = self.given(target, candidates, request)
        pipeline = self if pool.site.pos else replace(self, scorer=self.unfitted)
        return pipeline.score([pool], request.explain)

    def put(self, target: Target, term: str) -> Scored | None:
        """A term that the user prescribes, in the form and frame of the place, if it has them."""
        (pool, *_) = self.analyse(target, Request()).pools or [
            self.given(target, [term], Request())
        ]
        lemma = pool.listed.framed(pool.site.look_up(term))
        as_typed = term.islower() and lemma.text == term and pool.site.target.span == target.span
        candidate = pool.site.realise(lemma._replace(listed=True)) if as_typed else None
        if as_typed and candidate is None and pool.site.pos == "noun":
            return None  # it lacks the number that the words around it agree with
        candidate = candidate or self.given(target, [term], Request()).candidates[0]
        return Scored(candidate.word, 1.0, None, candidate)

    def analyse(self, target: Target, request: Request) -> Analysed:
        """Step one."""
        look, wishes = cache(self.reader.look), Wishes(request.pos, request.spelling)
        analysis = self.reader.grammar.analyse(target, look, self.chooser.thesaurus, wishes)
        weighed = weigh(
            target, analysis.sites, look, self.chooser, request.sense, self.scorer.is_brief
        )
        return replace(weighed, note=analysis.note or weighed.note, spelled=analysis.spelled)

    def propose(self, pool: Pool, request: Request) -> Pool:
        """Step two: the lemmas of every source, with their cheap features."""
        site, proposed = pool.site, dict[str, Lemma]()
        is_enough = pool.listed.only or (request.in_bulk and pool.listed.senses)
        for source in (thesaurus_source, *(() if is_enough else self.sources)):
            for lemma in source(pool, request):
                proposed.setdefault(lemma.text, lemma)
        barred = pool.listed.opposites | pool.listed.stronger
        allowed = (lemma for text, lemma in proposed.items() if text not in barred)
        wanted = [lemma for lemma in allowed if is_wanted(lemma, site.lemma, request)]
        pool = replace(pool, lemmas=site.admitted(wanted, request.exclude))
        return replace(pool, features=self.scorer.describe(pool)) if pool.lemmas else pool

    def realise(self, pool: Pool, size: int) -> Pool:
        """Step three: the first `size` lemmas that can go there, and repeat no earlier one.

        Those of a user's own thesaurus are realised wherever they stand.
        """
        site, kept = pool.site, dict[int, Candidate]()
        seen = {site.spellings[0], self._gist(site.target, None)}
        for row, lemma in enumerate(pool.lemmas):
            if len(kept) >= size and not (lemma.listed and _users_score(pool, lemma)):
                continue
            if candidate := site.realise(pool.listed.framed(lemma)):
                keys = {candidate.form, candidate.lemma, self._gist(site.target, candidate)}
                if seen.isdisjoint(keys):
                    kept[row] = candidate
                    seen |= keys
        return replace(pool.take([*kept]), candidates=[*kept.values()])

    def score(self, pools: Sequence[Pool], explain: bool) -> list[Scored]:
        """Step four, for a target's pools."""
        filled = [pool for pool in pools if pool.lemmas]
        return list(_scored(filled, self.scorer.score(filled, explain))) if filled else []

    def shortlists(
        self, pools: Sequence[Pool], request: Request, size: int | None = None
    ) -> list[Pool]:
        """Steps two and three. Realising is dear, so the scorer says which lemmas come first."""
        usual = 0 if request.in_bulk else self.scorer.shortlist
        size, shortlists = size or max(usual, request.n + _SPARE), []
        for place, pool in enumerate(self.propose(pool, request) for pool in pools):
            screened = self.scorer.screen(pool) if pool.lemmas else np.zeros(0)
            order = np.argsort(-screened, kind="stable")[: self._worth_trying(screened, request)]
            shortlists.append(self.realise(pool.take(order.tolist()), size // 2 if place else size))
        return shortlists

    def given(self, target: Target, words: Sequence[str], request: Request) -> Pool:
        """Steps one to three, for a user's own candidates."""
        look = cache(self.reader.look)
        site = self.reader.grammar.site(target, look, Wishes(request.pos, "us", words))
        nothing = Listed(self.chooser, site, look(target).contextual, [], [], 1)
        (empty,) = weigh(target, [site], look, self.chooser, None, self.scorer.is_brief).pools or [
            Pool(target, site, look(target), nothing)
        ]
        scorer = self.scorer if site.pos else self.unfitted
        (usual,) = (
            self.shortlists([empty], Request(), scorer.references) if scorer.references else [empty]
        )
        pool = replace(empty, lemmas=[*map(site.look_up, words)], usual=usual)
        candidates = [*map(site.realise_any, words, map(pool.listed.framed, pool.lemmas))]
        return replace(pool, features=scorer.describe(pool), candidates=candidates)

    def _worth_trying(self, screened: Array, request: Request) -> int:
        """In bulk, no pass is spent on a pool whose best is screened far below the minimum.

        A scorer that compares the candidates with each other needs the poor ones too.
        """
        if not (request.in_bulk and self.scorer.is_calibrated):
            return len(screened)
        hopeful = int((sigmoid(screened) >= request.min_score - _SCREEN_ERROR).sum())
        return hopeful if self.scorer.is_brief or not hopeful else len(screened)

    def _distinct(self, target: Target, entries: list[Scored]) -> list[Scored]:
        """The best of those that share a lemma, or that leave the sentence the same."""
        kept, seen = [], set[str]()
        for entry in sorted(entries, key=lambda entry: -entry.score):
            candidate = entry.candidate
            assert candidate
            keys = (candidate.lemma, candidate.form, self._gist(target, candidate))
            if seen.isdisjoint(keys):
                kept.append(entry)
                seen.update(keys)
        return kept

    def _gist(self, target: Target, candidate: Candidate | None) -> str:
        text, first, last = (
            target.text,
            max(target.start - _EDIT_REACH, 0),
            target.end + _EDIT_REACH,
        )
        if candidate is None:
            return self.reader.grammar.gist(text[first:last])
        edit = candidate.edit
        return self.reader.grammar.gist(
            text[first : edit.start] + edit.text + text[edit.end : last]
        )


def _scored(pools: Sequence[Pool], scores: Scores) -> Iterator[Scored]:
    rows = ((pool, row) for pool in pools for row in range(len(pool.lemmas)))
    for place, (pool, row) in enumerate(rows):
        lemma, candidate = pool.lemmas[row], pool.candidates[row]
        score = _users_score(pool, lemma) or float(scores.values[place])
        why, sense = (
            scores.reasons[place] if scores.reasons else None,
            pool.listed.sense_of(lemma.text),
        )
        yield Scored(candidate.word, score, why, candidate, sense.id if sense else None)


def _users_score(pool: Pool, lemma: Lemma) -> float | None:
    """What a user's own entry gives as best is taken on trust, in their order."""
    sense, chance = pool.listed.senses[0] if pool.listed.senses else (None, 0)
    if not (sense and sense.is_users and lemma.text in sense.best):
        return None
    return _USERS_WORD + (1 - _USERS_WORD) * chance / (2 + sense.best.index(lemma.text))
