"""From a toy corpus and a few labels to a lexicon, a ranker and a suggestion, on a random model."""

import json
import re

import numpy as np
import pytest
from tiny import SENTENCES

from motjuste import MotjusteError
from motjuste.encoders.loading import encoder_identity, load_encoder
from motjuste.index.building import build_index
from motjuste.index.format import load_index
from motjuste.index.sampling import Sampling
from motjuste.jobs.progress import silent
from motjuste.languages.italian.language import Italian
from motjuste.substitute.fluent.assembly import assemble, unfitted_pipeline
from motjuste.substitute.fluent.probe import Probe
from motjuste.substitute.fluent.ranker import Ranker
from motjuste.substitute.method import Request
from motjuste.text.spans import find_target
from motjuste.thesaurus.book import Thesaurus
from motjuste.thesaurus.choosing import save_weights
from motjuste.training.choice import fit_choice
from motjuste.training.examples import labelled_examples
from motjuste.training.italian.counting import count_corpus
from motjuste.training.italian.lexicon import compile_lexicon, extended
from motjuste.training.italian.verbs import conjugate
from motjuste.training.labels import read_labels, sentence_digest
from motjuste.training.networks import Schedule
from motjuste.training.ranker import Trainer

CORPUS = [
    f"{who} ha {did} {what} {when}."
    for who in ("Luca", "Maria", "Il nonno")
    for did in ("comprato", "acquistato", "venduto", "preso")
    for what in ("una casa", "il pane", "un libro", "la barca")
    for when in ("ieri", "oggi", "in centro")
]
ENTRIES = """\
comprare | verb | ottenere pagando | Ho [comprato] il pane. | [Compra] una casa. | prendere, acquistare, shoppare | | vendere
comprare | verb | corrompere | Ha [comprato] il giudice. | [Compra] i voti. | corrompere | |
"""  # noqa: E501
VERDICTS = {
    "acquistare": ("acquistato", "p"),
    "prendere": ("preso", "w"),
    "shoppare": ("shoppato", "d"),
}


def label(sentence):
    span = re.search("comprato", sentence).span()
    edits = [[*span, form, lemma, verdict] for lemma, (form, verdict) in VERDICTS.items()]
    named = {"file": "corpus", "digest": sentence_digest(sentence)}
    return named | {"span": span, "glosses": ["ottenere pagando"], "edits": edits}


@pytest.fixture(scope="module")
def trained(tmp_path_factory, tiny_model):
    folder, encoder = tmp_path_factory.mktemp("data"), load_encoder(tiny_model("bert"))
    (corpus := folder / "corpus.txt").write_text("\n".join([*CORPUS, *SENTENCES[:9]]), "utf-8")
    (folder / "thesaurus/it").mkdir(parents=True)
    (folder / "thesaurus/it/a.txt").write_text(ENTRIES, "utf-8")
    lexicon = compile_lexicon(count_corpus([corpus]))
    extended(lexicon, Thesaurus.load(folder / "thesaurus/it")).save(folder / "it.lexicon")
    build_index([corpus], folder / "index", encoder, Sampling(lang="it", samples=4, max_samples=8))
    index = load_index(folder / "index")
    identity, blank = (
        encoder_identity(index.fingerprint, index.layers),
        np.zeros((32, 1), np.float32),
    )
    Probe([identity], ["pos=verb"], blank, blank[0]).save(folder / "it.probe")
    records = (label(sentence) for sentence in CORPUS if "comprato" in sentence)
    (folder / "labels.jsonl").write_text("\n".join(map(json.dumps, records)))
    examples = labelled_examples(read_labels(folder, [corpus]))
    parts = encoder, index, Italian(folder), "frozen"
    weights, senses = fit_choice(unfitted_pipeline(*parts, folder=folder), examples, 1, silent)
    save_weights(folder / "it.choice.toml", weights)
    brief = Schedule(units=8, steps=40, rate=0.03)
    trainer = Trainer(unfitted_pipeline(*parts, folder=folder), screen=brief, judge=brief)
    ranker, figures = trainer.fit(examples)
    ranker.save(folder / "it.ranker")
    return parts, folder, figures | senses


@pytest.mark.parametrize("is_fast", [False, True])
def test_what_the_labels_teach_comes_out_as_a_suggestion(trained, is_fast):
    parts, folder, figures = trained
    pipeline = assemble(*parts, folder=folder, fast=is_fast)
    found = pipeline.suggest(find_target("Loro [compreranno] una barca."), Request())
    scores = {scored.word: scored.score for scored in found.scored}
    # The thesaurus has "prendere" first. The encoder is random, so finer orders vary by run.
    assert min(scores["acquisteranno"], scores["shopperanno"]) > scores["prenderanno"]
    assert ("venderanno" in scores, found.senses[0].gloss) == (False, "ottenere pagando")
    assert figures["edits"]["p@1"] > 85
    assert figures["right"] > 30


@pytest.mark.parametrize("future", ["parlerò", "cercherò", "pagherò", "mangerò", "studierò"])
def test_a_verb_that_no_list_has_gets_the_regular_future(future):
    lemmas = ("parlare", "cercare", "pagare", "mangiare", "studiare")
    assert any(future in conjugate(lemma, set(), attested=False).values() for lemma in lemmas)


def test_a_ranker_is_bound_to_its_features_by_name(trained):
    parts, folder, _ = trained
    pipeline = assemble(*parts, folder=folder)
    pipeline.scorer.ranker.judge.names[0] = "a feature that is gone"
    with pytest.raises(MotjusteError, match="a feature that is gone"):
        pipeline.suggest(find_target("Ha [comprato] il pane."), Request())
    ranker = Ranker.load(folder / "it.ranker")
    ranker.screen.names.pop()
    ranker.save(folder / "short.ranker")
    with pytest.raises(MotjusteError, match="features, and weighs"):
        Ranker.load(folder / "short.ranker")
