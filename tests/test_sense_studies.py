"""The readers of sense data, `study senses` and `eval wic`."""

import json
import random
import re

import numpy as np
import pytest
from conftest import SMALL_MODEL

from motjuste import MotjusteError
from motjuste.datasets.tagged import read_tagged
from motjuste.datasets.wic import find_split, read_pairs
from motjuste.evaluation.studies.observing import Tagged
from motjuste.evaluation.studies.sense_probes import NEGATIVES, probe_pairs

SEMCOR = """<contextfile concordance=brown><context filename=br-x01 paras=yes><p pnum=1>
<s snum=1>
<wf cmd=done rdf=person pos=NNP lemma=person wnsn=1 lexsn=1:03:00:: pn=person>Ann_Lee</wf>
<punc>,</punc>
<wf cmd=done pos=VB lemma=buy wnsn=1 lexsn=2:40:00::>bought</wf>
<wf cmd=ignore pos=CC>and</wf>
<wf cmd=done pos=VB lemma=purchase wnsn=1 lexsn=2:40:00::>purchased</wf>
<wf cmd=done pos=NN lemma=real_estate wnsn=1 lexsn=1:21:00::>real_estate</wf>
<punc>.</punc>
</s></p></context></contextfile>"""
WORDS = {"bank": ["bn:1n", "bn:2n"], "shore": ["bn:1n"], "car": ["bn:3n", "bn:4n"]}
PAIRS = [
    ("bank", "The [bank] lent her money .", "She owes the [bank] money .", True),
    ("bank", "The [bank] lent her money .", "We fished from the river [bank] .", False),
    ("run", "[Run] a small business .", "[Run] to the end of the street .", False),
    ("cook", "[Cook] the rice slowly .", "[Cook] the beans in water .", True),
]


@pytest.fixture(scope="module")
def xl_wsd(tmp_path_factory):
    folder, rng = tmp_path_factory.mktemp("wsd"), random.Random(0)
    sentences, keys = [], []
    for n in range(160):
        lemma = rng.choice(list(WORDS))
        tokens = [f"<wf>{word}</wf>" for word in rng.choices("a big the sold near".split(), k=9)]
        tokens.insert(n % 4, f'<instance id="t{n}" lemma="{lemma}" pos="NOUN">{lemma}</instance>')
        sentences.append(f"<sentence>{''.join(tokens)}<wf>&lt;b&gt;</wf></sentence>\n")
        keys.append(f"t{n} {rng.choice(WORDS[lemma])} bn:9n\n")
    (folder / "toy.data.xml").write_text(
        f'<corpus><text id="d">{"".join(sentences)}</text></corpus>'
    )
    (folder / "toy.gold.key.txt").write_text("".join(keys))
    return folder


def test_semcor_gives_synonyms_one_synset_and_leaves_names_out(tmp_path):
    (tmp_path / "br-x01").write_text(SEMCOR)
    bought, purchased, phrase = read_tagged([tmp_path])
    assert bought.target.text == "Ann Lee, bought and purchased real estate."
    assert (bought.sense, bought.position, bought.length) == (purchased.sense, 3, 7)
    assert (phrase.target.word, phrase.pos) == ("real estate", "noun")


def test_the_frameworks_files_are_read_whole_and_once(shared):
    uses = read_tagged([shared / "benchmarks" / "wsd_eval"])  # with ALL, which repeats the others
    assert len(uses) == 7253
    assert not any("%" in use.sense for use in uses)


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"a.data.xml": "<corpus/>"}, "a.gold.key.txt"),
        ({"a.data.xml": "<corpus><text>", "a.gold.key.txt": ""}, "not well-formed"),
        ({"a.data.xml": "<corpus/>", "a.gold.key.txt": "t1"}, "line 1"),
        ({"notes.txt": "Hello"}, "no word with a sense"),
    ],
)
def test_bad_sense_data_is_explained(tmp_path, files, message):
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    with pytest.raises(MotjusteError, match=message):
        read_tagged([tmp_path])


@pytest.mark.parametrize("negatives", NEGATIVES)
def test_probe_pairs_are_balanced_distinct_and_share_no_use(xl_wsd, negatives):
    tagged = Tagged.drawn(read_tagged([xl_wsd]), None, 0)
    training, held_out = probe_pairs(tagged, negatives)
    assert not set(training[:, :2].ravel()) & set(held_out[:, :2].ravel())
    for pairs in (training, held_out):
        a, b, same = pairs.T
        assert same.mean() == 0.5
        assert ((tagged.senses[a] == tagged.senses[b]) == same).all()
        assert len(np.unique(np.sort(pairs[:, :2]), axis=0)) == len(pairs) > 100
    one_word = all(tagged.uses[a].lemma == tagged.uses[b].lemma for a, b, _ in training)
    assert one_word == (negatives == NEGATIVES[1])


def test_the_study_sets_models_side_by_side_and_reuses_its_cache(cli, tiny_model, xl_wsd, tmp_path):
    models = [f"--model={tiny_model(kind)}" for kind in ("bert", "deberta-v2", "xlnet")]
    options = ["--sample", 60, "--masked", 20, "--work", tmp_path, "--out", tmp_path / "s.html"]
    (report,) = cli("study", "senses", xl_wsd, *models, *options, "--json").records
    assert (report["setup"]["sentences"], len(report["sections"])) == (60, 12)
    rows = report["sections"]["layers"]["rows"]
    assert {row["model"] for row in rows} == {"bert-0", "deberta-v2-0", "xlnet-0"}
    assert all(row["delta"] == pytest.approx(row["Sim_ss"] - row["Sim_rand"]) for row in rows)
    assert rows[0]["Sim_ss"] > rows[0]["Sim_ds"]
    page = (tmp_path / "s.html").read_text()
    assert "data:image/svg" in page
    assert not re.search(r"<b>|https?://", page)
    cached = {path: path.stat().st_mtime_ns for path in tmp_path.rglob("*.npy")}
    (again,) = cli("study", "senses", xl_wsd, models[0], *options, "--json").records
    assert again["sections"]["layers"]["rows"] == rows[:7]
    assert cached == {path: path.stat().st_mtime_ns for path in tmp_path.rglob("*.npy")}


def write_wic(folder, layout):
    def place(n, text):
        start = text.index("[")
        plain = text.replace("[", "").replace("]", "")
        return {f"sentence{n}": plain, f"start{n}": start, f"end{n}": text.index("]") - 1}

    records = [place(1, a) | place(2, b) | {"label": same} for _, a, b, same in PAIRS]
    for split in ("dev", "test"):
        if layout == "published":
            lines = [
                "w\tN\t{}-{}\t{sentence1}\t{sentence2}\n".format(
                    *(r[f"sentence{n}"][: r[f"start{n}"]].count(" ") for n in (1, 2)), **r
                )
                for r in records
            ]
            (folder / f"{split}.data.txt").write_text("".join(lines))
            (folder / f"{split}.gold.txt").write_text("T\nF\nF\nT\n")
        else:
            name = "val" if (layout, split) == ("superglue", "dev") else split
            own = [r | {"label": int(r["label"])} if layout == "ita" else r for r in records]
            (folder / f"{name}.jsonl").write_text("\n".join(map(json.dumps, own)))


@pytest.mark.parametrize("layout", ["published", "superglue", "ita"])
def test_every_layout_of_wic_gives_the_same_pairs(tmp_path, layout):
    write_wic(tmp_path, layout)
    pairs = read_pairs(find_split(tmp_path, "dev"))
    assert [(p.first.word.lower(), p.second.word.lower(), p.gold) for p in pairs] == [
        (word, word, same) for word, _, _, same in PAIRS
    ]


@pytest.mark.models
def test_eval_wic_has_both_tables_and_scores_what_it_wrote(cli, tmp_path):
    write_wic(tmp_path, "published")
    out = tmp_path / "answers.txt"
    (found,) = cli(
        "eval", "wic", tmp_path, "--model", SMALL_MODEL, "--output", out, "--json"
    ).records
    assert list(found["prompts"]) == ["none", "quotes", "said", "document"]
    assert (found["first_word_pairs"], len(found["prompts"]["said"]["by_layer"])) == (2, 6)
    assert found["prompts"]["none"]["at_chosen_layer"]["score"] == 100
    (again,) = cli("eval", "wic", tmp_path, "--predictions", out, "--json").records
    assert again["accuracy"] == found["accuracy"]
    out.write_text("T\nT\nF\nT\n")
    assert "75.0" in cli("eval", "wic", tmp_path, "--predictions", out).out
    assert "first words" in cli("eval", "wic", tmp_path, "--model", SMALL_MODEL).out


def test_eval_wic_refuses_to_tune_on_test_or_score_without_labels(cli, tmp_path):
    write_wic(tmp_path, "published")
    assert cli("eval", "wic", tmp_path, "--tune-on", "test").status == 2
    (tmp_path / "test.gold.txt").unlink()
    assert "--split dev" in cli("eval", "wic", tmp_path).err
