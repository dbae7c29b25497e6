"""Fitting a ranker, and measuring it on targets that it was not fitted on."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from motjuste.jobs.forking import forked_map
from motjuste.jobs.progress import Progress, silent
from motjuste.maths.arrays import Array
from motjuste.substitute.fluent.assembly import all_sources
from motjuste.substitute.fluent.fitted import FittedScorer, QuickScorer, finalists
from motjuste.substitute.fluent.fluency import MODEL, Fluency, with_rivals
from motjuste.substitute.fluent.metric import Metric
from motjuste.substitute.fluent.pipeline import Pipeline
from motjuste.substitute.fluent.ranker import RANK, SUGGEST, Network, Ranker
from motjuste.substitute.fluent.sources import filling_source
from motjuste.substitute.method import Request
from motjuste.training.examples import FOLDS, Example, build_memory
from motjuste.training.listing import (
    Listing,
    narrowed,
    pools_of,
    quick_lists_of,
    shortlists_of,
    widened,
)
from motjuste.training.measuring import measure
from motjuste.training.metric import Lesson, cross_fit_metric
from motjuste.training.networks import Schedule, cross_fit

_COSINE_WEIGHT = 6.0  # the metric learns what the screen and the plain cosine leave over
_SCREENED = 1200  # targets of each source on which the screen is fitted: its tables are large
_SCREEN, _JUDGE = Schedule(units=32, steps=400, decay=0.5, dropout=0.1), Schedule(members=3)
Rows = list[tuple[Example, Listing]]
Judged = list[tuple[Example, Listing, Array]]  # with held-out logits


@dataclass(frozen=True)
class Trainer:
    """The steps of fitting. The `pipeline`'s own scorer and sources are not used."""

    pipeline: Pipeline
    fluency: Fluency | None = None
    jobs: int = 1
    progress: Progress = silent
    screen: Schedule = _SCREEN
    judge: Schedule = _JUDGE

    def fit(self, examples: Sequence[Example]) -> tuple[Ranker, dict[str, Any]]:
        """The ranker, and its out-of-fold figures."""
        examples = self.with_lemmas(examples)
        ranker = self.fit_screen(examples)
        rows = self.run(shortlists_of, ranker, examples, examples, "Trying candidates")
        ranker, figures = self.fit_judge(ranker, rows)
        ranker, quick = self.fit_quick(ranker, examples)
        return ranker, figures | {"fast": quick}

    def fit_quick(
        self, ranker: Ranker, examples: Sequence[Example]
    ) -> tuple[Ranker, dict[str, Any]]:
        """A ranker with its network for `--fast`."""
        rows = self.run(quick_lists_of, ranker, examples, examples, "Listing for --fast")
        quick, logits = self._cross_fit([x for _, x in rows], self.judge)
        figures = measure([(*row, values) for row, values in zip(rows, logits, strict=True)])
        del figures["judged"]
        return replace(ranker, quick=quick), figures

    def with_lemmas(self, examples: Sequence[Example]) -> list[Example]:
        """A labelled target has the lemma and part of speech that the pipeline finds for it."""

        def named(example: Example) -> Example:
            pools = (
                self.pipeline.analyse(example.item.target, Request()).pools
                if example.labelled
                else []
            )
            if not pools:
                return example
            site = pools[0].site
            return replace(
                example, item=replace(example.item, lemma=site.lemma.text, pos=site.pos or "")
            )

        return forked_map(named, examples, self.jobs, "Reading targets", self.progress)

    def fit_screen(self, examples: Sequence[Example]) -> Ranker:
        """A ranker that has only its memory and its screen."""
        nothing, identity = np.zeros(0, np.float32), [self.pipeline.index.identity]
        blank = Network([], *[nothing] * 6)
        ranker = Ranker(
            build_memory(examples), Metric(*[nothing] * 6), blank, blank, blank, blank, identity
        )
        sources = dict.fromkeys(e.source for e in examples if e.source not in ("sws", "trial"))
        groups = ([e for e in examples if e.source == source] for source in sources)
        some = [e for group in groups for e in group[:: -(-len(group) // _SCREENED)]]
        rows = self.run(pools_of, ranker, some, examples, "Gathering pools")
        screen, _ = self._cross_fit([x for _, x in rows], self.screen)
        return replace(ranker, screen=screen)

    def fit_judge(self, ranker: Ranker, rows: Rows) -> tuple[Ranker, dict[str, Any]]:
        """The rest of a ranker, from the shortlists of its screen."""
        examples, listings = zip(*rows, strict=True)
        metric, held_out = cross_fit_metric([_lesson(x, ranker.screen) for x in listings])
        listings = tuple(map(_with_metric, listings, held_out))
        judge, logits = self._cross_fit(listings, self.judge)
        judged = list(zip(examples, listings, logits, strict=True))
        ranker = replace(ranker, metric=metric, judge=judge, final=judge)
        if self.fluency is None:
            return ranker, measure(judged)
        final, rescored = self.fit_final(judged, self.fluency)
        without = {name: x for name, x in measure(judged).items() if name != "judged"}
        ranker = replace(ranker, final=final, fitted_for=[*ranker.fitted_for, MODEL])
        return ranker, measure(rescored) | {"without the second model": without}

    def fit_final(self, judged: Judged, fluency: Fluency) -> tuple[Network, Judged]:
        """The network that scores the finalists again, and the logits with its held-out ones."""
        heads = [RANK if x.table.source == "ranked" else SUGGEST for _, x, _ in judged]
        tops = [finalists(z[:, head], head) for (*_, z), head in zip(judged, heads, strict=True)]

        def with_opinion(place: int) -> Listing:
            example, listing, _ = judged[place]
            listing = narrowed(listing, tops[place])
            found = fluency.features(example.item.target, listing.edits)
            return widened(listing, with_rivals(found, compared=heads[place] == SUGGEST))

        listings = forked_map(
            with_opinion, range(len(judged)), self.jobs, "Asking the second model", self.progress
        )
        final, logits = self._cross_fit(listings, self.judge)
        rescored = [(example, listing, z.copy()) for example, listing, z in judged]
        for (*_, z), top, values in zip(rescored, tops, logits, strict=True):
            z[top] = values
        return final, rescored

    def _cross_fit(
        self, listings: Sequence[Listing], schedule: Schedule
    ) -> tuple[Network, list[Array]]:
        return cross_fit([x.table for x in listings], listings[0].names, schedule, self.jobs)

    def run(
        self,
        step: Callable[[Pipeline, Example], list[Listing]],
        ranker: Ranker,
        chosen: Sequence[Example],
        examples: Sequence[Example],
        stage: str,
    ) -> Rows:
        """A step on some examples. Each has a memory without its fold, as a user's target will."""

        def pipeline(fold: int) -> Pipeline:
            blind = replace(ranker, memory=build_memory(e for e in examples if e.fold != fold))
            if step is quick_lists_of:
                return replace(self.pipeline, sources=[filling_source], scorer=QuickScorer(blind))
            scorer = FittedScorer(blind, rerank=step is shortlists_of)
            return replace(self.pipeline, sources=all_sources(blind.memory), scorer=scorer)

        pipelines = [*map(pipeline, range(FOLDS))]

        def listings(example: Example) -> list[Listing]:
            return step(pipelines[example.fold], example)

        found = forked_map(listings, chosen, self.jobs, stage, self.progress)
        return [(e, listing) for e, both in zip(chosen, found, strict=True) for listing in both]


def _lesson(listing: Listing, screen: Network) -> Lesson:
    table, names = listing.table, listing.names
    screened = screen.logits(table.matrix[:, [names.index(name) for name in screen.names]])
    known = screened[:, RANK if table.source == "ranked" else SUGGEST]
    known = known + _COSINE_WEIGHT * table.matrix[:, names.index("context: lead")]
    return Lesson(table, listing.summaries, known.astype(np.float32))


def _with_metric(listing: Listing, metric: Metric) -> Listing:
    added = [*map(metric.features, listing.summaries)]
    return widened(listing, {name: np.concatenate([x[name] for x in added]) for name in added[0]})
