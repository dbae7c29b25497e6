"""What comes out of a file of records: nothing of the user's is lost or changed."""

import csv
import io
import json
import sys

import conllu
import pytest

from motjuste import Suggester
from motjuste.records.tables import format_row

SENTENCE = "The teacher bought a big house."
TREEBANK = """# sent_id = s1
# text = Maria didn't buy a big house.
1 Maria Maria PROPN NNP _ 4 nsubj _ _
2-3 didn't _ _ _ _ _ _ _ _
2 did do AUX VBD _ 4 aux _ _
3 n't not PART RB _ 4 advmod _ _
4 buy buy VERB VB VerbForm=Inf 0 root _ _
5 a a DET DT _ 7 det _ _
6 big big ADJ JJ Degree=Pos 7 amod _ _
7 house house NOUN NN Number=Sing 4 obj _ SpaceAfter=No
8 . . PUNCT . _ 4 punct _ _
"""


@pytest.fixture
def run(cli, tiny_index, tmp_path):
    """Runs a command on a file's content, and gives the run and what it wrote."""

    def on(command, name, content, output, *options):
        (tmp_path / name).write_text(content, "utf-8")
        files = ["--input", tmp_path / name, "--output", tmp_path / output]
        done = cli(command, *files, "--index", tiny_index, *options)
        out = tmp_path / output
        return done, out.read_text("utf-8") if out.exists() else None

    return on


def table(text):
    return list(csv.DictReader(io.StringIO(text)))


@pytest.mark.parametrize(
    ("command", "names"),
    [
        ("suggest", ["target", "score", "rank", "text", "suggestions", "error"]),
        ("augment", ["variant", "edits", "variants", "error"]),
    ],
)
def test_a_column_that_shares_a_name_with_ours_is_kept(run, command, names):
    content = f"Review,{','.join(names)}\nShe bought a [big] house.,{','.join(names)}\n"
    done, out = run(command, "a.csv", content, "o.csv", "--column", "Review")
    assert done.status == 0
    assert {name: table(out)[0][f"input_{name}"] for name in names} == {n: n for n in names}


@pytest.mark.parametrize("command", ["suggest", "augment"])
def test_a_bad_row_beside_columns_named_as_our_answers_is_an_error_row(run, command):
    content = "text,suggestions,variants\nA [big] house.,x,y\nToo,many,cells,here\n"
    done, out = run(command, "a.csv", content, "o.csv")
    assert done.status == 1
    assert table(out)[-1]["error"].startswith("Line 3")
    assert {"x", "y"} <= set(table(out)[0].values())


@pytest.mark.parametrize("cell", ["-", "--", "+", "-1e-05", "+3.5", "-1,200.50", "-4%"])
def test_a_label_or_a_number_is_written_as_it_is(cell):
    assert next(csv.reader([format_row([cell], ",")])) == [cell]


@pytest.mark.parametrize("cell", ["=1+1", "-1+A1", "@SUM(A1)", "+cmd|x", "-2e1+f()"])
def test_a_formula_is_guarded(cell):
    assert next(csv.reader([format_row([cell], ",")])) == [f"'{cell}"]


def test_a_row_with_no_variant_is_marked_and_a_job_with_none_says_so(run):
    done, out = run("augment", "a.csv", f"text\nOf the.\n{SENTENCE}\n", "o.csv", "-n", 1)
    assert ([row["variant"] for row in table(out)], done.err) == (["0", "1"], "")
    done, _ = run("augment", "a.csv", "text\nOf the.\n", "o.csv")
    assert "No variant was made" in done.err


@pytest.mark.parametrize(
    ("name", "output"), [("a.txt", "o.conll"), ("a.jsonl", "o.conll"), ("a.txt", "o.md")]
)
def test_an_ending_that_cannot_be_written_is_refused_before_any_work(run, name, output):
    done, out = run("augment", name, json.dumps({"text": SENTENCE}), output)
    assert (done.status, out) == (2, None)
    assert ".jsonl" in done.err


def test_an_unknown_ending_gets_json_lines(run):
    assert json.loads(run("augment", "a.txt", SENTENCE, "o.data")[1])["variants"]


def test_a_treebank_comes_back_with_its_columns_and_text_in_step(run):
    lines = [x if x[0] == "#" else x.replace(" ", "\t") for x in TREEBANK.splitlines()]
    _, out = run("augment", "a.conllu", "\n".join(lines), "o.conllu", "--rate", 1)
    (original,), variants = conllu.parse("\n".join(lines)), conllu.parse(out)
    assert [v.metadata["sent_id"] for v in variants] == ["s1-1", "s1-2", "s1-3"]
    for variant in variants:
        words = [token["form"] for token in variant if token["id"] not in (2, 3)]
        assert " ".join(words).replace(" .", ".") == variant.metadata["text"]
        changed = [(old, new) for old, new in zip(original, variant, strict=True) if old != new]
        assert changed
        for old, new in changed:
            assert {key for key in old if old[key] != new[key]} == {"form", "lemma"}


def test_numbered_tokens_keep_their_numbers_and_entities(run):
    tags = ["B-ORG", "I-ORG", "O", "O", "O", "O"]
    words = ["big", "bank", "bought", "a", "big", "house"]
    rows = [f"{n} {word} {tag}" for n, (word, tag) in enumerate(zip(words, tags, strict=True), 1)]
    _, out = run("augment", "a.conll", "\n".join(rows), "o.conll", "--rate", 1, "-n", 1)
    found = out.strip().split("\n")
    assert found[:2] == rows[:2]
    assert found != rows
    assert [row.split()[::2] for row in found] == [row.split()[::2] for row in rows]


def test_a_journal_that_cannot_be_written_gets_a_message(run, tmp_path):
    (tmp_path / "o.csv.resume").mkdir()
    done, out = run("augment", "a.txt", SENTENCE, "o.csv")
    assert (done.status, out) == (1, None)
    assert "Cannot write" in done.err


def test_the_encoding_can_be_named(cli, tiny_index):
    command = ["suggest", "--input", "-", "--json", "--index", tiny_index, "--encoding", "latin2"]
    (record,) = cli(*command, stdin="Wałęsa has a [big] house.".encode("latin2")).records
    assert record["text"] == "Wałęsa has a big house."


def test_a_terminal_gets_users_text_as_text(cli, tiny_index, monkeypatch):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    shown = cli("augment", f"\x1b[2J {SENTENCE}", "--index", tiny_index).out
    assert "[2J" in shown
    assert "\x1b" not in shown
    ranked = cli("rank", "a :smile: here", "grin", "--word", ":smile:", "--index", tiny_index)
    assert ":smile:" in ranked.out


def test_a_style_takes_any_apostrophe_and_letter_case(tiny_index, tmp_path):
    (tmp_path / "style.toml").write_text('keep = ["user\'s guide"]\nspelling = "UK"')
    suggester = Suggester.load(index=tiny_index, style=tmp_path / "style.toml")
    assert "house style" in suggester.suggest("Read the user’s [guide].").note
