import random

import numpy as np
import pytest
from tiny import ARCHITECTURES, SENTENCES, train_tokenizer

from motjuste import MotjusteError, Suggester
from motjuste.encoders.loading import DEFAULT_MODEL, choose_layers, load_encoder
from motjuste.encoders.reading import Reading
from motjuste.encoders.subwords import covering, prepare, tokenize
from motjuste.index.building import build_index
from motjuste.index.sampling import Sampling
from motjuste.maths.arrays import cosine
from motjuste.substitute.paper import rerank_scores
from motjuste.text.spans import Target, find_target

ONNX_FAMILY = ["bert", "mpnet", "electra", "roberta", "xlm-roberta"]
PROSE = [
    "Nobody expected the river to freeze so early, least of all the ferryman.",
    "The patch fixes a race in the scheduler's shutdown path (see section 4.2).",
    "🎉 We finally moved into the café's old storeroom!",
    "Wide halls echo. " * 40,
]


def states(encoder, texts, layers):
    return np.concatenate([encoding.states for encoding in encoder.encode(texts, layers)])


@pytest.mark.parametrize("kind", ONNX_FAMILY)
def test_onnx_fp32_agrees_with_transformers_on_each_architecture(tiny_model, kind):
    ours = load_encoder(tiny_model(kind), "onnx", precision="fp32")
    theirs = load_encoder(tiny_model(kind), "torch")
    texts = [*SENTENCES[:3], PROSE[0]]
    assert ours.info.fingerprint == theirs.info.fingerprint
    np.testing.assert_allclose(
        states(ours, texts, range(7)), states(theirs, texts, range(7)), atol=2e-4
    )


@pytest.mark.parametrize("model", [DEFAULT_MODEL, "FacebookAI/roberta-base"])
@pytest.mark.models
def test_onnx_agrees_with_transformers_on_real_weights(model):
    layers = range(1, 11)
    reference = states(load_encoder(model, "torch"), PROSE, layers)
    exact = states(load_encoder(model, "onnx", precision="fp32"), PROSE, layers)
    np.testing.assert_allclose(exact, reference, atol=2e-3)
    cosines = cosine(states(load_encoder(model), PROSE, layers), reference)
    ordinary = sum(load_encoder(model).count_tokens(PROSE[:-1]))
    assert cosines[:ordinary].mean() >= 0.99
    assert cosines[ordinary:].mean() >= 0.95  # forty repeats of one sentence are harder on int8


def test_a_result_does_not_depend_on_its_batch(small_encoder):
    together = small_encoder.encode(SENTENCES[:80], [2, 4])
    for place in (0, 17, 79):
        (alone,) = small_encoder.encode([SENTENCES[place]], [2, 4])
        np.testing.assert_array_equal(alone.states, together[place].states)


@pytest.mark.parametrize("kind", ONNX_FAMILY)
@pytest.mark.parametrize("text", ["Our [neighbour] sold it.", "[Our] car.", 'a "[enormous]" boat'])
def test_freezing_the_context_is_exact_for_the_target_itself(tiny_model, kind, text):
    encoder = load_encoder(tiny_model(kind), precision="fp32")
    target = find_target(text)
    reading = Reading(encoder, target, range(7), frozen=True)
    among_others = reading.swap(["table", "two small chairs"] * 40 + [target.word, "car"])
    np.testing.assert_allclose(among_others[-2], reading.vectors, atol=2e-4)


@pytest.mark.models
def test_frozen_reranking_follows_exact_reranking():
    encoder = load_encoder(DEFAULT_MODEL)
    target = find_target("The board [rejected] the offer after a long debate.")
    words = ["refused", "turned down", "spurned", "ate", "accepted", "vetoed", "purple", "declined"]
    readings = [Reading(encoder, target, range(3, 11), frozen) for frozen in (True, False)]
    frozen, exact = (rerank_scores(own.vectors, own.swap(words), 1) for own in readings)
    assert np.corrcoef(frozen, exact)[0, 1] > 0.98


@pytest.mark.parametrize("kind", ["wordpiece", "bpe", "sentencepiece"])
def test_a_word_gets_its_own_subwords_and_no_others(kind):
    tokenizer, rng = prepare(train_tokenizer(kind)), random.Random(0)
    vocabulary = " ".join(SENTENCES).replace(".", "").replace(",", "").lower().split()
    for _ in range(200):
        words = rng.choices(vocabulary, k=6)
        place = rng.randrange(6)
        left = "🎉 " * rng.randrange(2) + "".join(f"{word} " for word in words[:place])
        subwords = tokenize(tokenizer, left + " ".join(words[place:]))
        own = covering(subwords.offsets, (len(left), len(left) + len(words[place])))
        assert tokenizer.decode(subwords.ids[own].tolist()).strip() == words[place]


def test_special_tokens_in_a_text_are_text(small_encoder):
    assert small_encoder.count_tokens(["[MASK]"]) > small_encoder.count_tokens(["mask"])


@pytest.mark.parametrize("model", [*ARCHITECTURES, "bart#encoder", "bart#decoder", "mbart#encoder"])
def test_every_architecture_builds_an_index_and_suggests(tiny_model, corpus, tmp_path, model):
    kind, mark, stack = model.partition("#")
    encoder = load_encoder(tiny_model(kind) + mark + stack, "torch")
    build_index([corpus], tmp_path / "i", encoder, Sampling(samples=1, max_samples=4))
    suggester = Suggester.load(index=tmp_path / "i", engine="torch", method="paper", pool=5)
    found = suggester.suggest("The teacher [bought] a car.", n=3).suggestions
    assert len(found) == 3
    assert 1 >= found[0].score > found[2].score >= -1


@pytest.mark.models
def test_both_of_barts_stacks_average_their_scores():
    def scores(stack):
        suggester = Suggester.load(method="paper", model=f"facebook/bart-base#{stack}")
        ranked = suggester.rank("She [bought] a car.", ["purchased", "sneezed"]).suggestions
        assert ranked[0].word == "purchased"
        return np.array([suggestion.score for suggestion in ranked])

    np.testing.assert_allclose(scores("both"), (scores("encoder") + scores("decoder")) / 2, 1e-4)


def test_a_window_shrinks_to_fit_the_model(tiny_model):
    encoder = load_encoder(tiny_model("roberta"))
    text = "猫" * 900 + " car " + "猫" * 900
    reading = Reading(encoder, Target(text, 901, 904), [1], frozen=True)
    assert reading.window.word == "car"
    assert encoder.count_tokens([reading.window.text])[0] <= encoder.info.max_tokens


def test_default_layers_are_the_papers(small_encoder):
    assert choose_layers(small_encoder.info) == (3, 4)
    with pytest.raises(MotjusteError, match="layers 0 to 6"):
        choose_layers(small_encoder.info, [7])


def test_wrong_engines_and_devices_name_the_remedy(tiny_model):
    with pytest.raises(MotjusteError, match="--engine torch"):
        load_encoder(tiny_model("xlnet"), "onnx")
    with pytest.raises(MotjusteError, match="--engine torch"):
        load_encoder(tiny_model("bert"), "onnx", device="cuda")
    with pytest.raises(MotjusteError, match="--device cpu"):
        load_encoder(tiny_model("bert"), "torch", device="abacus")
