"""The maths of senses, against the definitions, on seeded random vectors."""

from itertools import combinations

import numpy as np
import pytest
from scipy.cluster.hierarchy import linkage
from scipy.stats import spearmanr

from motjuste.evaluation.wic import spearman
from motjuste.maths.arrays import unit
from motjuste.senses import variance
from motjuste.senses.grouping import average_linkage, group_uses
from motjuste.senses.space import best_threshold

SEEDS = pytest.mark.parametrize("seed", range(5))


@SEEDS
def test_the_sums_give_the_means_over_all_pairs(seed):
    rng = np.random.default_rng(seed)
    vectors = unit(rng.normal(size=(60, 8)) + 0.5)
    senses, words, positions = (rng.integers(1, top, 60) for top in (9, 4, 7))
    senses, both = variance.numbered(senses), variance.numbered(zip(senses, words, strict=True))

    def mean(wanted):
        return np.mean(
            [vectors[a] @ vectors[b] for a, b in combinations(range(60), 2) if wanted(a, b)]
        )

    same = variance.pairs_within(vectors, both)
    assert same.pooled() == pytest.approx(mean(lambda a, b: both[a] == both[b]))
    assert variance.pairs_across(vectors, senses, both).pooled() == pytest.approx(
        mean(lambda a, b: senses[a] == senses[b] and words[a] != words[b])
    )
    assert variance.random_similarity(vectors, seed) == pytest.approx(mean(lambda a, b: True))
    recurring = np.flatnonzero(np.bincount(both) > 1)
    each = [mean(lambda a, b, own=own: both[a] == both[b] == own) for own in recurring]
    assert same.per_group() == pytest.approx(np.mean(each))
    apart = variance.pairs_by_distance(vectors, both, positions)
    for d in range(3):
        expected = mean(
            lambda a, b, d=d: both[a] == both[b] and abs(positions[a] - positions[b]) == d
        )
        assert apart.pooled(slice(d, d + 1)) == pytest.approx(expected)


@SEEDS
def test_no_threshold_beats_the_chosen_one(seed):
    rng = np.random.default_rng(seed)
    cosines = rng.random(40).round(1)
    same = rng.random(40) < cosines
    best = ((cosines >= best_threshold(cosines, same)) == same).sum()
    assert best == max(((cosines >= cut) == same).sum() for cut in np.arange(-0.05, 1.1, 0.1))


@SEEDS
def test_linkage_and_rank_correlation_agree_with_scipy(seed):
    rng = np.random.default_rng(seed)
    vectors = unit(rng.normal(size=(30, 6)))
    heights = [1 - cosine for _, _, cosine in average_linkage(vectors)]
    assert heights == pytest.approx(linkage(vectors, "average", "cosine")[:, 2])
    a, b = rng.integers(5, size=(2, 50))
    assert spearman(a, b) == pytest.approx(100 * spearmanr(a, b).statistic)


@pytest.mark.parametrize("sizes", [[40], [30, 10], [20, 12, 8], [1], [2, 1]])
def test_grouping_finds_the_number_of_groups(sizes):
    rng = np.random.default_rng(0)
    truth = np.repeat(np.arange(len(sizes)), sizes)
    vectors = unit(np.eye(16)[truth] + 0.1 * rng.normal(size=(len(truth), 16)))
    for count in (None, len(sizes)):
        groups = group_uses(vectors, 0.5, count)
        assert [truth[rows].tolist() for rows in groups] == [[k] * n for k, n in enumerate(sizes)]


def test_a_stray_use_makes_no_group_of_its_own():
    vectors = unit(
        np.eye(8)[[0] * 20 + [1] * 20 + [2]] + 0.05 * np.random.default_rng(0).normal(size=(41, 8))
    )
    for count in (None, 2):
        assert sorted(map(len, group_uses(vectors, 0.5, count))) == [20, 21]
    assert len(group_uses(vectors, 0.5, 4)) == 4
