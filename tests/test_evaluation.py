import json
import random
import zipfile

import numpy as np
import pytest
from conftest import SMALL_MODEL

from motjuste import MotjusteError, Suggester
from motjuste.datasets.semeval import read_semeval
from motjuste.datasets.twsi import read_twsi
from motjuste.datasets.wordnet import WordNet
from motjuste.evaluation import statistics
from motjuste.evaluation.benchmarks import Benchmark
from motjuste.evaluation.metrics import gap
from motjuste.evaluation.running import run_benchmark

SWORDS = "benchmarks/swords/swords-v1.1_dev.json.gz"
OFFICIAL = [
    (
        "swords-dev-generated.lsr.json",
        {
            "lenient_a_f@10": 36.36,
            "lenient_c_f@10": 63.44,
            "strict_a_f@10": 23.15,
            "strict_c_f@10": 33.88,
            "strict_c_p@1": 59.73,
            "gap_rat": 17.48,
        },
        0.05,
    ),
    (
        "swords-dev-ranked.lsr.json",
        {"strict_a_f@10": 38.09, "lenient_c_f@10": 71.45, "strict_c_p@1": 84.86, "gap_rat": 62.27},
        0.05,
    ),
    ("semeval07-best.txt", {"best": 7.63, "best_mode": 9.56}, 0.3),
    ("semeval07-oot.txt", {"oot": 59.79, "oot_mode": 67.83}, 0.3),
    ("semeval07-ranked.tsv", {"gap": 33.01}, 0.05),
]


@pytest.mark.parametrize(("name", "figures", "tolerance"), OFFICIAL)
def test_the_scorers_agree_with_the_official_ones(cli, shared, name, figures, tolerance):
    data = ["swords", shared / SWORDS]
    if name.startswith("semeval"):
        data = ["semeval07", shared / "benchmarks/semeval07"]
    (ours,) = cli("eval", *data, "--predictions", shared / "scorer-checks" / name, "--json").records
    assert {key: ours[key] for key in figures} == pytest.approx(figures, abs=tolerance)


def test_the_published_files_are_read_whole(shared):
    folder = shared / "benchmarks"
    sizes = [len(read_semeval(folder / "semeval07", split)) for split in ("trial", "test", None)]
    assert sizes == [300, 1703, 2003]
    assert not any("&#" in item.target.text for item in read_semeval(folder / "semeval07"))
    coinco = read_semeval(folder / "coinco")
    assert (len(coinco), coinco[0].target.word, coinco[0].pos) == (3911, "mission", "noun")


def test_gap_is_one_for_the_ideal_order_and_less_for_any_other():
    assert gap(["x", "a", "b"], {"a": 3, "b": 1}) == pytest.approx((3 / 2 + 4 / 3) / (3 + 4 / 2))
    rng = random.Random(0)
    for _ in range(100):
        weights = {str(word): rng.randrange(4) for word in range(8)} | {"best": 5}
        ideal = sorted(weights, key=weights.get, reverse=True)
        assert gap(ideal, weights) == pytest.approx(1)
        assert 0 < gap(rng.sample(ideal[1:], 8) + ideal[:1], weights) < 1


def test_intervals_match_the_binomial_and_pairing_sharpens_a_comparison():
    hits = np.arange(400) % 2
    run = {"p": np.stack([hits, np.ones(400)], axis=1)}
    worse = {"p": run["p"] * [[1, 1]]}
    worse["p"][:24, 0] = 0
    assert statistics.intervals(run)["p"] == pytest.approx((50 - 4.9, 50 + 4.9), abs=0.5)
    lead = statistics.compare(run, worse)["p"]
    assert lead.difference == pytest.approx(3)
    assert lead.low > 0
    assert lead.p < 0.01
    assert statistics.compare(run, run)["p"].p == 1


@pytest.fixture
def swords(tmp_path):
    """A small file of our own in SWORDS's format."""
    cases = {
        "The doctor bought a big house.": ("big", "ADJ", {"large": 9, "huge": 3, "small": 0}),
        "A teacher bought the table.": ("bought", "VERB", {"purchase": 9, "acquire": 6, "sell": 0}),
        "They painted a boat.": ("boat", "NOUN", {"car": 1, "ship": 8, "table": 0}),
    }
    data = {"contexts": {}, "targets": {}, "substitutes": {}, "substitute_labels": {}}
    for text, (word, pos, votes) in cases.items():
        data["contexts"][word] = {"context": text}
        data["targets"][word] = {
            "context_id": word,
            "target": word,
            "offset": text.index(word),
            "pos": pos,
        }
        for substitute, count in votes.items():
            data["substitutes"][substitute] = {"target_id": word, "substitute": substitute}
            data["substitute_labels"][substitute] = ["TRUE"] * count + ["FALSE"] * (10 - count)
    (tmp_path / "swords.json").write_text(json.dumps(data))
    return tmp_path / "swords.json"


@pytest.fixture
def evalita(tmp_path):
    """A small set of our own in EVALITA's format, with the faults of published XML."""
    folder = tmp_path / "evalita"
    folder.mkdir()
    contexts = [
        "Pane & vino nella <head>macchina</head> &#8221 ; là",
        "Due <head>macchine</head> tessili",
    ]
    instances = [
        f'<instance id="{n}">\n<context>{c}</context></instance>' for n, c in enumerate(contexts, 1)
    ]
    xml = f'<corpus><lexelt item="macchina.n">{"".join(instances)}</corpus>'
    (folder / "lexsub_test.xml").write_text(xml, "cp1252")
    gold = "macchina.n 1 :: auto 3;vettura 1;\nmacchina.n 2 :: macchinario 1;telaio 1;\n"
    (folder / "gold.test").write_text(gold)
    return folder


def test_evalita_is_scored_by_semevals_rules(cli, evalita, tmp_path):
    assert read_semeval(evalita)[0].target.text == "Pane & vino nella macchina ” là"
    (tmp_path / "run").write_text(
        "macchina.n 1 ::: vettura;auto;treno\nmacchina.n 2 ::: motore;telaio\n"
    )
    (ours,) = cli("eval", "evalita", evalita, "--predictions", tmp_path / "run", "--json").records
    expected = {"best": 12.5, "best_mode": 0, "oot": 75, "oot_mode": 100, "f@10": 200 * 3 / 9}
    assert {key: ours[key] for key in expected} == pytest.approx(expected)


@pytest.mark.models
def test_evalita_runs_with_an_italian_index_and_answers_in_lemmas(cli, evalita, tmp_path):
    (tmp_path / "it.txt").write_text("Le vetture e i telai.\nDue macchinari nuovi.")
    options = ["--lang", "it", "--model", SMALL_MODEL, "--out", tmp_path / "i"]
    cli("index", "build", tmp_path / "it.txt", *options)
    run = cli(
        "eval",
        "evalita",
        evalita,
        "--index",
        tmp_path / "i",
        "--output",
        tmp_path / "run",
        "--json",
    )
    assert "vettura" in (tmp_path / "run.oot").read_text()
    again = cli("eval", "evalita", evalita, "--predictions", tmp_path / "run.oot", "--json")
    assert again.records == run.records
    assert run.records[0]["oot"] > 0


@pytest.mark.parametrize("task", ["generate", "rank"])
def test_a_written_run_scores_the_same_when_read_back(cli, swords, small_index, tmp_path, task):
    out = tmp_path / "run.lsr.json"
    options = ["--index", small_index, "--method", "paper", "--task", task, "--output", out]
    (ran,) = cli("eval", "swords", swords, *options, "--json").records
    (read,) = cli(
        "eval", "swords", swords, "--task", task, "--predictions", out, "--against", out, "--json"
    ).records
    assert read.pop("against")["gap_rat"]["difference"] == 0
    assert read == ran
    assert ran["strict_c_p@1"] > 60


def test_a_stopped_run_resumes(swords, small_index, tmp_path):
    benchmark, journal = Benchmark.load("swords", swords, "generate"), tmp_path / "journal"
    suggester = Suggester.load(index=small_index, method="paper")
    whole = run_benchmark(benchmark, suggester, 5, journal)
    journal.write_text(journal.read_text()[:-20])  # as if killed while writing the last line
    asked, suggest = [], suggester.suggest
    suggester.suggest = lambda *args, **options: asked.append(args) or suggest(*args, **options)
    assert run_benchmark(benchmark, suggester, 5, journal) == whole
    assert len(asked) == 1


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("macchina.n 1 ::: auto\nwhat is this", "line 2"),
        ("other.n 9 :: auto", "none of this data's ids"),
        ('{"substitutes": 3}', "not a SWORDS result"),
        ("", "no answers"),
    ],
)
def test_bad_predictions_are_explained(cli, evalita, tmp_path, content, message):
    (tmp_path / "run").write_text(content)
    run = cli("eval", "evalita", evalita, "--predictions", tmp_path / "run")
    assert run.status == 1
    assert message in run.err


def test_wordnet_is_found_in_nltks_archive_or_the_error_says_how(tmp_path, monkeypatch):
    (tmp_path / "corpora").mkdir()
    with zipfile.ZipFile(tmp_path / "corpora" / "wordnet.zip", "w") as archive:
        for pos in ("noun", "verb", "adj", "adv"):
            archive.writestr(f"wordnet/index.{pos}", "  licence\nblorp n 1 0 1 0 00000001\n")
            archive.writestr(f"wordnet/{pos}.exc", "blerp blorp\n")
    monkeypatch.delenv("WNSEARCHDIR", raising=False)
    monkeypatch.setenv("NLTK_DATA", str(tmp_path))
    assert [WordNet().lemmatize(word, "noun") for word in ("blorps", "blerp")] == ["blorp"] * 2
    monkeypatch.setenv("WNSEARCHDIR", str(tmp_path))
    with pytest.raises(MotjusteError, match="apt-get install wordnet-base"):
        WordNet()


@pytest.mark.models
def test_the_study_reports_what_eval_measures(cli, swords, corpus, tmp_path):
    settings = ["--model", SMALL_MODEL, "--samples", 4, "--work", tmp_path / "work"]
    baseline = tmp_path / "R&D.json"
    cli(
        "index",
        "build",
        corpus,
        *settings,
        "--keep-layers",
        "--full-precision",
        "--out",
        tmp_path / "i",
    )
    options = ["--index", tmp_path / "i", "--method", "paper", "--json"]
    (ran,) = cli("eval", "swords", swords, *options, "--output", baseline).records
    (ranked,) = cli("eval", "swords", swords, *options, "--task", "rank").records

    page = tmp_path / "report.html"
    cli("study", "substitution", swords, corpus, *settings, "--baseline", baseline, "--out", page)
    sections = json.loads(page.with_suffix(".json").read_text())["sections"]
    assert list(sections) == ["ablations", "articles", "layers", "frequency", "clusters"]
    assert sections["ablations"]["rows"][-1]["F_c"] == pytest.approx(ran["strict_c_f@10"])
    assert sections["layers"]["rows"][1]["all of Z"] == pytest.approx(ranked["gap_rat"])
    assert len(list((tmp_path / "work").glob("shards-*"))) == 1
    html = page.read_text("utf-8")
    assert html.count("data:image/svg+xml") == 3
    assert "R&amp;D" in html
    assert "http" not in html


GOLD = [
    {"id": "a", "text": "He is a [great] artist.", "gold": {"fine": 2, "brilliant": 1}},
    {"text": "She bought it.", "word": "bought", "gold": ["purchase"]},
    {"text": "A [quick] look.", "gold": ["brief"]},
]


def jsonl(path, records):
    path.write_text("".join(json.dumps(record) + "\n" for record in records))
    return path


def test_a_users_gold_is_scored_by_lemma_and_no_answer_is_a_miss(cli, tmp_path):
    answers = [
        {"text": "She bought it.", "start": 4, "end": 10, "suggestions": [{"word": "Purchased"}]},
        {"id": "a", "suggestions": [{"word": "fine", "score": 0.1}, {"word": "big", "score": 0.9}]},
    ]
    files = jsonl(tmp_path / "gold", GOLD), "--predictions", jsonl(tmp_path / "run", answers)
    done = cli("eval", "jsonl", *files, "--json", "--items", tmp_path / "items")
    (figures,) = done.records
    assert (figures["p@1"], figures["p@3"]) == pytest.approx((100 / 3, 200 / 9))
    assert {pos: (x["targets"], x["p@1"]) for pos, x in figures["by_pos"].items()} == {
        "adj": (2, 0),
        "verb": (1, 100),
    }
    items = [json.loads(line) for line in (tmp_path / "items").read_text().splitlines()]
    assert [item["figures"]["p@1"] for item in items] == [0, 100, 0]
    assert "no answer for 1 of the 3" in done.err


@pytest.mark.models
def test_what_suggest_prints_scores_as_a_run_does(cli, tmp_path):
    gold = jsonl(tmp_path / "gold.jsonl", GOLD)
    printed = cli("suggest", "--input", gold, "--json", "--fast").records
    scored = cli("eval", "jsonl", gold, "--predictions", jsonl(tmp_path / "run", printed), "--json")
    assert scored.records == cli("eval", "jsonl", gold, "--fast", "-n", 10, "--json").records
    assert scored.records[0]["f@10"] > 0


@pytest.mark.parametrize(
    ("record", "message"),
    [
        ({"text": "a [b]"}, 'line 2: "gold" must be'),
        ({"text": "a b", "gold": []}, "line 2: The text has no target"),
        (GOLD[0], "line 2: The id 'a' is there twice"),
    ],
)
def test_bad_gold_is_named_by_its_line(cli, tmp_path, record, message):
    done = cli("eval", "jsonl", jsonl(tmp_path / "gold", [GOLD[0], record]))
    assert (done.status, message in done.err) == (1, True)


def test_swords_counts_every_target_and_prints_no_gap_for_generation(cli, shared, tmp_path):
    data = next((shared / "benchmarks/swords").glob("*dev*"))
    first = Benchmark.load("swords", data, "generate").items[0]
    best = max(first.votes, key=first.votes.get)
    run = jsonl(tmp_path / "run", [{"substitutes": {first.id: [[best, 1]]}}])
    (figures,) = cli("eval", "swords", data, "--predictions", run, "--json").records
    assert (figures["strict_c_p@1"], "gap_rat" in figures) == (pytest.approx(100 / 370), True)
    assert "gap_rat" not in cli("eval", "swords", data, "--predictions", run).out


@pytest.mark.parametrize(("name", "count"), [("sws", 1440), ("twsi", 6165)])
def test_sws_and_twsi_give_their_own_gold_full_marks(cli, shared, tmp_path, name, count):
    data = shared / "benchmarks" / name
    items = Benchmark.load(name, data, "generate").items
    answers = ({"id": x.id, "suggestions": [{"word": word} for word in x.votes]} for x in items)
    (figures,) = cli(
        "eval", name, data, "--predictions", jsonl(tmp_path / "run", answers), "--json"
    ).records
    assert (figures["targets"], figures["p@1"]) == (count, 100)


def test_a_twsi_span_that_is_off_moves_to_its_word(tmp_path):
    row = "7\tagency\tn\t3,11\t1\t\tbureau:3\t\tBoth agencies closed.\n"
    (tmp_path / "Dataset-TWSI-dev.csv").write_text(row)
    assert [item.target.word for item in read_twsi(tmp_path)] == ["agencies"]
