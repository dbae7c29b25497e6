"""The steps of `fluent`, in order. Suggesting, ranking, training and the studies all call them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache

import numpy as np

from motjuste.index.format import Index
from motjuste.languages.protocol import Analysis, Candidate, Site, Wishes
from motjuste.substitute.fluent.pool import Pool, Scorer, Source
from motjuste.substitute.fluent.sight import Reader
from motjuste.substitute.fluent.sources import is_wanted
from motjuste.substitute.method import Found, Request, Scored
from motjuste.text.spans import Target

# A correction or a contraction spelled out is no guess at a synonym, and no scorer has a view.
_SPELLED_OUT = 0.95
_SPARE = 12  # candidates beyond those wanted, so that scoring has a choice
_EDIT_REACH = 200


@dataclass(frozen=True)
class Pipeline:
    """A `Method`. `index` may be another encoder's, in which case only ranking works."""

    reader: Reader
    index: Index
    sources: Sequence[Source]
    scorer: Scorer
    unfitted: Scorer  # ranks for a name or a function word, which nothing was fitted on

    def suggest(self, targets: Sequence[Target], request: Request) -> list[Found]:
        """See `Method`."""
        self.index.check_encoder(self.reader.encoder.info)
        analysed = [self.analyse(target, request) for target in targets]
        lists = [self.shortlists(pools, request) for _, pools in analysed]
        scored = iter(self.score([pool for pools in lists for pool in pools], request.explain))
        found = []
        for target, (analysis, _), pools in zip(targets, analysed, lists, strict=True):
            entries = [entry for _ in pools for entry in next(scored)]
            if not entries and analysis.fallback:
                sites = analysis.fallback
                spare = [
                    self.shortlist(Pool(s, self.reader.look(s.target)), request) for s in sites
                ]
                entries = [entry for part in self.score(spare, request.explain) for entry in part]
            if spelled := analysis.spelled:
                entries.insert(0, Scored(spelled.word, _SPELLED_OUT, None, spelled))
            found.append(Found(self._distinct(target, entries), analysis.note))
        return found

    def rank(self, target: Target, candidates: Sequence[str], request: Request) -> list[Scored]:
        """See `Method`."""
        pool = self.given(target, candidates, request)
        pipeline = self if pool.site.pos else replace(self, scorer=self.unfitted)
        return pipeline.score([pool], request.explain)[0]

    def analyse(self, target: Target, request: Request) -> tuple[Analysis, list[Pool]]:
        """Step one: a target's sites, each as an empty pool."""
        look = cache(self.reader.look)
        analysis = self.reader.grammar.analyse(target, look, Wishes(request.pos, request.spelling))
        return analysis, [Pool(site, look(site.target)) for site in analysis.sites]

    def propose(self, pool: Pool, request: Request) -> Pool:
        """Step two: the lemmas of every source, with their cheap features."""
        site = pool.site
        proposed = dict.fromkeys(
            lemma for source in self.sources for lemma in source(pool, request)
        )
        wanted = [lemma for lemma in proposed if is_wanted(lemma, site.lemma, request)]
        pool = replace(pool, lemmas=site.admitted(wanted, request.exclude))
        return replace(pool, features=self.scorer.describe(pool)) if pool.lemmas else pool

    def realise(self, pool: Pool, size: int) -> Pool:
        """Step three: the first `size` lemmas that can go there, and repeat no earlier one."""
        site, kept = pool.site, dict[int, Candidate]()
        seen = {site.spellings[0], self._gist(site.target, None)}
        for row, lemma in enumerate(pool.lemmas):
            if len(kept) == size:
                break
            if candidate := site.realise(lemma):
                keys = {candidate.form, candidate.lemma, self._gist(site.target, candidate)}
                if seen.isdisjoint(keys):
                    kept[row] = candidate
                    seen |= keys
        return replace(pool.take([*kept]), candidates=[*kept.values()])

    def score(self, pools: Sequence[Pool], explain: bool) -> list[list[Scored]]:
        """Step four."""
        scores = iter(self.scorer.score([pool for pool in pools if pool.lemmas], explain))
        scored: list[list[Scored]] = []
        for pool in pools:
            found = next(scores) if pool.lemmas else None
            scored.append(
                [
                    Scored(
                        c.word,
                        float(found.values[row]),
                        (found.reasons and found.reasons[row]) or None,
                        c,
                    )
                    for row, c in enumerate(pool.candidates)
                    if found
                ]
            )
        return scored

    def shortlists(self, pools: Sequence[Pool], request: Request) -> list[Pool]:
        """Steps two and three for a target's sites."""
        return [self.shortlist(pool, request) for pool in pools]

    def shortlist(self, pool: Pool, request: Request, size: int | None = None) -> Pool:
        """Steps two and three. Realising is dear, so the scorer says which lemmas come first."""
        pool = self.propose(pool, request)
        if pool.lemmas:
            pool = pool.take(np.argsort(-self.scorer.screen(pool), kind="stable").tolist())
        return self.realise(pool, size or max(self.scorer.shortlist, request.n + _SPARE))

    def given(self, target: Target, words: Sequence[str], request: Request) -> Pool:
        """Steps one to three, for a user's own candidates."""
        look = cache(self.reader.look)
        site: Site = self.reader.grammar.site(target, look, Wishes(request.pos, "us", words))
        empty, scorer = Pool(site, look(target)), self.scorer if site.pos else self.unfitted
        usual = self.shortlist(empty, Request(), scorer.references) if scorer.references else empty
        pool = replace(empty, lemmas=[*map(site.look_up, words)], usual=usual)
        candidates = [*map(site.realise_any, words)]
        return replace(pool, features=scorer.describe(pool), candidates=candidates)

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
