"""The second model, against PyTorch's, and what the judge reads from it."""

import random

import numpy as np
import pytest
import torch
import transformers

from motjuste.encoders.causal import CausalModel
from motjuste.jobs.batching import abreast
from motjuste.substitute.fluent.fluency import MODEL, Fluency
from motjuste.text.edits import Edit
from motjuste.text.spans import find_target


def random_endings(rng, count):
    """Few kinds of token, so that many begin alike. A beginning or an ending may be empty."""

    def tokens(most):
        return rng.choices(range(5, 8), k=rng.randrange(most))

    return [(tokens(3), tokens(5)) for _ in range(count)]


def test_texts_that_share_a_pass_score_as_pytorch_scores_each(tiny_model):
    endings, theirs = random_endings(random.Random(0), 60), tiny_model("gpt2")
    reference = transformers.GPT2LMHeadModel.from_pretrained(theirs).eval()
    for (before, ending), found in zip(
        endings, CausalModel(theirs).log_probabilities(endings), strict=True
    ):
        with torch.no_grad():
            logs = reference(torch.tensor([[0, *before, *ending]])).logits[0].log_softmax(-1)
        expected = [logs[len(before) + n, token].item() for n, token in enumerate(ending)]
        np.testing.assert_allclose(found, expected, atol=0.02)


def test_a_probability_does_not_depend_on_its_batch(tiny_model):
    rng, model = random.Random(0), CausalModel(tiny_model("gpt2"))
    asked = [random_endings(rng, rng.randint(1, 9)) for _ in range(40)]
    for endings, found in zip(asked, abreast(model.log_probabilities, asked), strict=True):
        alone = model.log_probabilities(endings)
        np.testing.assert_array_equal(np.concatenate(found), np.concatenate(alone))


@pytest.mark.models
def test_an_edit_that_breaks_what_follows_is_less_fluent_whatever_its_rivals():
    fluency, target = Fluency(CausalModel(MODEL)), find_target("The result [depends] on the data.")
    sound, broken = Edit(11, 18, "relies"), Edit(11, 18, "requires")
    pair = fluency.features(target, [sound, broken])
    assert pair["fluency: of what follows"][0] > pair["fluency: of what follows"][1] + 3
    more = fluency.features(target, [sound, broken, Edit(11, 21, "reflects"), Edit(0, 18, "")])
    for name, column in pair.items():
        np.testing.assert_allclose(more[name][:2], column, atol=0.3)


def test_rank_asks_the_second_model_about_every_candidate(fluent):
    text, words = "The board [rejected] the offer.", ["refuse", "start", "appear"]
    few = fluent.rank(text, words, explain=True).suggestions
    many = fluent.rank(text, [*words, *(f"turn down {n}" for n in range(120))]).suggestions
    assert all("fluency" in suggestion.explanation for suggestion in few)
    scores = {suggestion.word: suggestion.score for suggestion in many}
    assert [scores[x.word] for x in few] == pytest.approx([x.score for x in few], abs=0.02)
