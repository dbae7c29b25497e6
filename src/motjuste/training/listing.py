"""Running the pipeline's steps on a training target, and keeping only the numbers."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from motjuste.languages.protocol import Features
from motjuste.substitute.fluent import context
from motjuste.substitute.fluent.listed import Listed
from motjuste.substitute.fluent.metric import Summary
from motjuste.substitute.fluent.pipeline import Pipeline
from motjuste.substitute.fluent.pool import Pool
from motjuste.substitute.fluent.ranker import as_matrix
from motjuste.substitute.method import Request
from motjuste.text.edits import Edit
from motjuste.training.examples import Example
from motjuste.training.networks import Table

_QUICK = 24


@dataclass(frozen=True)
class Listing:
    """A table, and what its rows are. The last three are empty until those are realised."""

    table: Table
    names: list[str]
    words: list[str]
    edits: list[Edit]
    summaries: list[Summary]  # of each pool, for the metric


def pools_of(pipeline: Pipeline, example: Example) -> list[Listing]:
    """All that is proposed for a target; and for one of SWORDS, its judged candidates."""
    pools = _analysed(pipeline, example)
    proposed = [pipeline.propose(pool, Request()) for pool in pools]
    return _listings(example, proposed, _given(pipeline, example), realised=False)


def shortlists_of(pipeline: Pipeline, example: Example) -> list[Listing]:
    """The same, cut to the screen's best, with the features from the sentence added."""
    pools = _analysed(pipeline, example)
    shortlists = pipeline.shortlists(pools, Request())
    return _listings(example, shortlists, _given(pipeline, example), realised=True)


def quick_lists_of(pipeline: Pipeline, example: Example) -> list[Listing]:
    """All that `--fast` can realise, with what it knows of each."""
    pools = pipeline.shortlists(_analysed(pipeline, example), Request(), _QUICK)
    given = [*map(_with_facts, _given(pipeline, example))]
    return _listings(example, [*map(_with_facts, pools)], given, realised=False)


def _with_facts(pool: Pool) -> Pool:
    return (
        replace(pool, features=pool.features | context.edit_features(pool)) if pool.lemmas else pool
    )


def _analysed(pipeline: Pipeline, example: Example) -> list[Pool]:
    pools = pipeline.analyse(example.item.target, Request()).pools
    if not example.hides_entry or any(" " in pool.site.lemma.text for pool in pools):
        return pools
    return [
        replace(pool, listed=Listed(pipeline.chooser, pool.site, pool.sight.contextual, [], [], 1))
        for pool in pools[:1]
    ]


def _given(pipeline: Pipeline, example: Example) -> list[Pool]:
    if example.source != "swords":
        return []
    pool = pipeline.given(example.item.target, example.item.candidates, Request())
    return [pool] if pool.site.pos else []


def _listings(
    example: Example, pools: list[Pool], given: list[Pool], realised: bool
) -> list[Listing]:
    groups = {example.source: [pool for pool in pools if pool.lemmas], "ranked": given}
    return [_listing(example, name, group, realised) for name, group in groups.items() if group]


def _listing(example: Example, source: str, pools: Sequence[Pool], realised: bool) -> Listing:
    features: list[Features] = [pool.features for pool in pools]
    summaries: list[Summary] = []
    if realised:
        vectors = [context.swapped(pool) for pool in pools]
        pairs = list(zip(pools, vectors, strict=True))
        features = [pool.features | context.context_features(pool, *both) for pool, both in pairs]
        whole = (context.summary(pool, *both) for pool, both in pairs)
        summaries = [x._replace(candidates=x.candidates.astype(np.float16)) for x in whole]
    names, candidates = list(features[0]), [c for pool in pools for c in pool.candidates]
    matrix = np.concatenate([as_matrix(columns, names) for columns in features])
    lemmas = [lemma.text for pool in pools for lemma in pool.lemmas]
    shares = example.labels(lemmas, candidates)
    words, edits = [c.form for c in candidates], [c.edit for c in candidates]
    return Listing(Table(source, example.fold, matrix, shares), names, words, edits, summaries)


def narrowed(listing: Listing, rows: list[int]) -> Listing:
    """A listing with some of its rows."""
    table = listing.table
    table = replace(table, matrix=table.matrix[rows], shares=table.shares[rows])
    words, edits = [listing.words[row] for row in rows], [listing.edits[row] for row in rows]
    return Listing(table, listing.names, words, edits, [])


def widened(listing: Listing, added: Features) -> Listing:
    """A listing with more features."""
    matrix = np.hstack([listing.table.matrix, as_matrix(added, list(added))])
    return replace(
        listing, table=replace(listing.table, matrix=matrix), names=[*listing.names, *added]
    )
