"""`Senses`, `compare` and `senses`, and prompts, with real models."""

import numpy as np
import pytest
import torch
import transformers
from conftest import SMALL_MODEL

from motjuste import MotjusteError, Senses, Suggester
from motjuste.encoders.loading import load_encoder
from motjuste.encoders.prompting import with_prompt
from motjuste.encoders.reading import Reading, word_vectors
from motjuste.maths.arrays import cosine
from motjuste.senses.vectors import masked_vectors
from motjuste.text.spans import find_target

RIVER = [
    "We sat on the bank of the river and fished.",
    "Willows grow along both banks of the stream.",
    "The canoe drifted towards the muddy bank.",
    "The river burst its banks after the storm.",
]
MONEY = [
    "The bank approved her mortgage.",
    "Banks charge high fees for overdrafts.",
    "He deposited the cheque at the bank.",
    "The bank raised its interest rates.",
    "She asked her bank for a loan.",
]


@pytest.fixture(scope="module")
def senses():
    return Senses.load()


@pytest.mark.parametrize(
    ("first", "second", "same"),
    [
        ("the river [bank]", "a [bank] loan", False),
        ("She opened an account at the [bank].", "The [banks] lend money to firms.", True),
        pytest.param(
            "The cat caught a [mouse].",
            "Click the left [mouse] button.",
            False,
            marks=pytest.mark.xfail(reason="a known miss: 0.59, against a threshold of 0.56"),
        ),
        ("He [runs] a firm.", "He [runs] fast.", False),
        ("They [bought] a house.", "She [purchased] a car.", True),
        ("They [bought] a house.", "She [painted] a car.", False),
    ],
)
def test_compare_tells_senses_apart(senses, first, second, same):
    found = senses.compare(first, second)
    assert (found.same, found.similarity >= found.threshold) == (same, same)
    assert found == senses.compare(second, first)


@pytest.mark.models
def test_compare_takes_a_word_spans_and_a_threshold(senses, cli):
    expected = senses.compare("the river [bank]", "a [bank] loan")
    assert senses.compare("the river bank", "a bank loan", spans=[(10, 14), (2, 6)]) == expected
    run = cli("compare", "the river bank", "a bank loan", "--word", "bank", "--json")
    assert run.records == [expected.to_dict()]
    assert senses.compare("the river [bank]", "a [bank] loan", threshold=-1).same
    assert senses.compare("a [bank]", "a [bank]").similarity == pytest.approx(1, abs=1e-5)


@pytest.mark.parametrize(
    ("options", "texts"),
    [
        (
            {"model": SMALL_MODEL},
            ["A [mouse] ate the cheese.", "The cat caught a [mouse].", "Click the [mouse] button."],
        ),
        (
            {"lang": "it"},
            ["Il [cane] abbaia.", "Il mio [cane] dorme.", "Il [cane] del fucile scatta."],
        ),
    ],
)
@pytest.mark.models
def test_another_model_or_language_has_a_threshold_of_its_own(options, texts):
    tool = Senses.load(**options)
    close, far = tool.compare(texts[0], texts[1]), tool.compare(texts[0], texts[2])
    assert close.same
    assert far.similarity < close.similarity


def test_a_vector_is_the_models_own_by_layer_and_pooling(tiny_model):
    folder, text = tiny_model("bert"), "The neighbourly doctor."
    inputs = transformers.AutoTokenizer.from_pretrained(folder)(text, return_tensors="pt")
    with torch.no_grad():
        hidden = transformers.AutoModel.from_pretrained(folder)(
            inputs.input_ids, output_hidden_states=True
        )
    first, last = inputs.char_to_token(4), inputs.char_to_token(14)
    own = torch.cat(hidden.hidden_states)[:, first : last + 1].numpy()
    assert last > first
    tool = Senses.load(model=folder, precision="fp32")
    for keywords, expected in [
        ({"layers": range(2, 5)}, own[2:5].mean(axis=1).sum(axis=0)),
        ({"layers": -1, "pooling": "first"}, own[-1, 0]),
        ({"layers": [0, 6], "pooling": "last", "per_layer": True}, own[[0, 6], -1]),
    ]:
        np.testing.assert_allclose(
            tool.vector(text, word="neighbourly", **keywords), expected, atol=1e-3
        )


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda s: s.vector("a [bank]", layers=[13]), "from -13 to 12"),
        (lambda s: s.vector("a [bank]", pooling="max"), "mean, first, last"),
        (lambda s: s.compare("a [bank]", "a bank"), "brackets"),
        (lambda s: s.compare("a bank", "a bank", spans=[(2, 6)]), "each of the two"),
        (lambda s: s.compare("a [bank]", "a [\u200b]"), "sees nothing"),
        (lambda s: s.group("bank", MONEY, sample=5000), "1 to 2,000"),
        (lambda s: Senses.load(lang="de"), "--model"),
    ],
)
def test_a_wrong_call_names_its_remedy(senses, call, message):
    with pytest.raises(MotjusteError, match=message):
        call(senses)


@pytest.mark.models
def test_uses_are_grouped_by_sense_and_labelled(cli, tmp_path):
    (tmp_path / "a.txt").write_text(" ".join([*RIVER, "The banker left."]))
    (tmp_path / "b.txt").write_text("\n".join(MONEY), encoding="utf-16")
    files = ["--corpus", tmp_path / "a.txt", tmp_path / "b.txt"]
    (found,) = cli("senses", "bank", *files, "--json").records
    money, river = found["groups"]
    assert {use["text"] for use in money["uses"]} == set(MONEY)
    assert {use["text"] for use in river["uses"]} == set(RIVER)
    assert {u["text"][u["start"] : u["end"]].lower() for u in river["uses"]} == {"bank", "banks"}
    assert "shore" in set(river["substitutes"]) - set(money["substitutes"])
    assert "(9 uses)" in cli("senses", "bank", *files, "--groups", 1).out
    absent = cli("senses", "zebra", *files, "--json")
    assert (absent.records[0]["groups"], "has no" in absent.err) == ([], True)


def test_one_sense_makes_one_group_and_a_sample_is_seeded(senses):
    assert len(senses.group("banks", MONEY)) == 1
    first, again = (senses.group("bank", iter(MONEY + RIVER), sample=3, seed=1) for _ in range(2))
    assert (first, sum(len(group.uses) for group in first)) == (again, 3)


@pytest.mark.parametrize("kind", ["bert", "roberta", "xlm-roberta"])
def test_a_prompt_is_read_as_if_it_were_typed(tiny_model, kind):
    encoder = load_encoder(tiny_model(kind), precision="fp32")
    prompted, target = with_prompt(encoder, "He sold : [X] too"), find_target("[Large] cars.")
    typed = find_target("He sold : [Large] cars. too")
    ours, theirs = Reading(prompted, target, [2, 4], True), Reading(encoder, typed, [2, 4], True)
    np.testing.assert_allclose(ours.vectors, theirs.vectors, atol=1e-5)
    np.testing.assert_allclose(ours.swap(["Huge"]), theirs.swap(["Huge"]), atol=1e-5)
    np.testing.assert_allclose(word_vectors(prompted, [target], [2, 4])[0], ours.vectors, atol=1e-5)


def test_a_prompt_changes_scores_and_leaves_offsets_alone(fluent):
    text = "[Big] houses are expensive."
    plain, prompted = fluent.suggest(text), Suggester.load(prompt="document").suggest(text)
    large = next(own for own in prompted.suggestions if own.lemma == "large")
    assert large.edit.apply(prompted.text) == "Large houses are expensive."
    assert prompted.suggestions != plain.suggestions


@pytest.mark.parametrize("engine", ["onnx", "torch"])
def test_a_masked_word_is_one_mask_token_whatever_the_word(tiny_model, engine):
    encoder = load_encoder(tiny_model("roberta"), engine, precision="fp32")
    targets = [find_target(f"The [{word}] left.") for word in ("doctor", "unheardofword")]
    a, b = masked_vectors(encoder, targets, [6])
    np.testing.assert_allclose(a, b, atol=1e-5)
    assert cosine(a, word_vectors(encoder, targets, [6])[0]) < 0.999
