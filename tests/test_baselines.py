import numpy as np
import pytest
import transformers

from motjuste import Encoding, MotjusteError, Suggester
from motjuste.substitute.baselines import proposal_scores, validation_score
from motjuste.substitute.loading import BASELINE_MODEL

TEXT = "She [bought] a new car last week."


@pytest.mark.parametrize("rerank", ["exact", "none"])
@pytest.mark.parametrize("method", ["kept", "masked", "dropout", "concat"])
@pytest.mark.models
def test_each_baseline_suggests_and_ranks(method, rerank):
    suggester = Suggester.load(method=method, rerank=rerank, pool=15)
    found = suggester.suggest(TEXT).suggestions
    words = [own.word for own in found]
    assert "purchased" in words
    assert "bought" not in words
    assert all(word.isalpha() for word in words)
    assert suggester.suggest(TEXT).suggestions == found
    assert suggester.rank(TEXT, ["sneezed loudly", "purchased"]).suggestions[0].word == "purchased"


@pytest.mark.models
def test_masked_is_the_fill_mask_pipeline():
    filled = transformers.pipeline("fill-mask", BASELINE_MODEL)("She [MASK] a new car last week.")
    expected = {
        guess["token_str"]: guess["score"] for guess in filled if guess["token_str"] != "bought"
    }
    found = Suggester.load(method="masked", rerank="none").suggest(TEXT, len(expected)).suggestions
    assert {own.word: np.exp(own.score) for own in found} == pytest.approx(expected, abs=1e-4)


@pytest.mark.models
def test_concat_reranks_by_entailment():
    suggester = Suggester.load(method="concat", nli="cross-encoder/nli-MiniLM2-L6-H768")
    best, worst = suggester.rank(TEXT, ["sold", "purchased"]).suggestions
    assert best.word == "purchased"
    assert best.score > 0.9 > 0.1 > worst.score


def test_the_proposal_score_is_zhous():
    np.testing.assert_allclose(proposal_scores(np.log([0.1]), np.log(0.8)), np.log([0.1 / 0.2]))


def test_validation_aligns_tokens_across_words_of_different_lengths():
    x, y, z = np.eye(3)[:, None]
    before = Encoding(np.array([(0, 1), (2, 3), (4, 5)]), np.array([x, y, z]))
    after = Encoding(np.array([(0, 1), (2, 3), (3, 4), (5, 6)]), np.array([x, y, z, x]))
    score = validation_score(before, (2, 3), after, (2, 4), np.array([0.2, 0.5, 0.3]))
    assert score == pytest.approx(0.2 * 1 + 0.5 * 0.5**0.5 + 0.3 * 0)


@pytest.mark.models
def test_a_model_without_a_masked_word_head_is_refused():
    with pytest.raises(MotjusteError, match="no weights for"):
        Suggester.load(method="kept", model="sentence-transformers/all-MiniLM-L6-v2")
    with pytest.raises(MotjusteError, match="torch engine"):
        Suggester.load(method="kept", engine="onnx")
