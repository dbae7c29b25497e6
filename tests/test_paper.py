import numpy as np
import pytest
from rapidfuzz.distance import Levenshtein

from motjuste import EncoderInfo, Encoding, MotjusteError, Suggester
from motjuste.index.format import Index
from motjuste.index.tables import make_table
from motjuste.maths.arrays import cosine
from motjuste.substitute.paper import (
    best_cluster,
    best_rows,
    blended_query,
    contextual_embedding,
    rerank_scores,
)

ARTIST = "He is a [great] artist."


@pytest.mark.parametrize("seed", range(10))
def test_retrieval_is_equations_one_to_three(seed):
    rng = np.random.default_rng(seed)
    means, layers, weight = rng.normal(size=(9, 4, 16)), rng.normal(size=(3, 16)), rng.random()
    index = Index(list("abcdefghi"), make_table(means, compressed=False), "", "", (), "en", {})
    own = layers.sum(axis=0)
    nearest = max(means[2], key=lambda sense: cosine(sense, own))
    known = [
        max(weight * cosine(k, own) + (1 - weight) * cosine(k, nearest) for k in word)
        for word in means
    ]
    unknown = [max(cosine(k, own) for k in word) for word in means]
    for word, expected in (("c", known), ("C", known), ("z", unknown)):
        senses = index.clusters([word, word.lower()])
        query = blended_query(contextual_embedding(layers, 1), senses, weight)
        np.testing.assert_allclose(best_cluster(index.table.products(query)), expected, atol=1e-5)


def test_reranking_is_equation_four():
    rng = np.random.default_rng(0)
    own, others = rng.normal(size=(3, 16)), rng.normal(size=(5, 3, 16))
    expected = [np.mean([cosine(y, x) for y, x in zip(word, own, strict=True)]) for word in others]
    np.testing.assert_allclose(rerank_scores(own, others, 1), expected)


def test_the_heuristic_drops_only_what_is_under_the_threshold():
    words, scores = ["pay", "payer", "payday", "wage"], np.array([4.0, 3, 2, 1])
    assert best_rows(words, scores, "Pay", 9, 0.5) == [2, 3]
    assert best_rows(words, scores, "Pay", 2, 0) == [1, 2]


@pytest.mark.parametrize(
    "options",
    [{}, {"rerank": "none"}, {"rerank": "exact"}, {"engine": "torch"}, {"layers": [5, 12]}],
)
@pytest.mark.models
def test_the_papers_example(options):
    found = Suggester.load(method="paper", **options).suggest(ARTIST).suggestions
    assert len({"excellent", "terrific", "wonderful"} & {own.word for own in found}) >= 2
    assert all(Levenshtein.normalized_distance(own.word, "great") >= 0.5 for own in found)
    assert [own.score for own in found] == sorted((own.score for own in found), reverse=True)


@pytest.mark.models
def test_with_lambda_zero_the_context_only_picks_the_sense():
    suggester = Suggester.load(method="paper", rerank="none", context_weight=0)
    first, second = (
        suggester.suggest(text).suggestions for text in (ARTIST, "She is a [great] poet.")
    )
    assert [(own.word, own.score) for own in first] == [(own.word, own.score) for own in second]


@pytest.mark.models
def test_the_pool_bounds_what_is_reranked():
    retrieved = Suggester.load(method="paper", rerank="none").suggest(ARTIST, n=3).suggestions
    reranked = Suggester.load(method="paper", pool=3).suggest(ARTIST, n=3).suggestions
    assert {own.word for own in retrieved} == {own.word for own in reranked}


def test_rank_keeps_the_candidates_as_given(paper):
    ranked = paper.rank(ARTIST, ["purple", "first-rate", "Excellent", "purple"]).suggestions
    assert [own.word for own in ranked] == ["Excellent", "first-rate", "purple"]


class LetterEncoder:
    """A user's own encoder, in which each character is a token."""

    info = EncoderInfo("letters", "1", depth=1, width=128)

    def count_tokens(self, texts):
        return [len(text) for text in texts]

    def encode(self, texts, layers):
        return [
            Encoding(
                np.array([(i, i + 1) for i in range(len(text))]),
                np.eye(128)[list(text.encode())][:, None].repeat(len(layers), axis=1),
            )
            for text in texts
        ]


def test_a_users_own_encoder_ranks_but_needs_its_own_index_to_suggest():
    suggester = Suggester.load(encoder=LetterEncoder(), method="paper")
    ranked = suggester.rank(ARTIST, ["fun", "grate"]).suggestions
    assert [(own.word, round(own.score)) for own in ranked] == [("grate", 1), ("fun", 0)]
    with pytest.raises(MotjusteError, match="motjuste index build"):
        suggester.suggest(ARTIST)
