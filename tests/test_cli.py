import json
import os
import subprocess
import sys

import pytest

import motjuste

ARTIST = "He is a [great] artist."


def lines(*records):
    return "\n".join(json.dumps(record) for record in records).encode()


@pytest.mark.models
def test_the_table_shows_each_word_in_its_sentence(cli):
    run = cli("suggest", ARTIST)
    assert run.status == 0
    assert "He is an excellent artist." in run.out


def test_json_is_the_librarys_result(cli, fluent):
    (record,) = cli("suggest", ARTIST, "--json", "-n", 3).records
    assert record == fluent.suggest(ARTIST, n=3).to_dict()
    assert list(record) == ["text", "start", "end", "target", "suggestions", "senses"]
    assert (record["text"], record["start"], record["end"]) == ("He is a great artist.", 8, 13)
    assert list(record["suggestions"][0]) == ["word", "lemma", "score", "edit", "sense"]
    assert list(record["suggestions"][0]["edit"]) == ["start", "end", "text"]


@pytest.mark.models
def test_records_keep_their_order_and_keys_and_a_bad_one_stops_nothing(cli):
    given = lines(
        {"id": 1, "text": ARTIST},
        {"id": 2, "text": "no target"},
        {"id": 3, "text": "a bank by a bank", "word": "bank", "nth": 2},
        {"id": 4, "text": "🎉 a [big] win", "start": 10, "end": 13},
        {"id": 5, "text": "\ud83c a [big] win"},
        {"id": 6, "text": 7},
        {"id": 7, "text": "a big win", "start": 2},
        {"id": 8},
        [9],
    )
    run = cli("suggest", "--input", "-", "--json", stdin=given + b"\n\n{broken\n")
    assert run.status == 1
    assert [record.get("id") for record in run.records] == [*range(1, 9), None, None]
    targets = [record.get("target") for record in run.records]
    assert targets == ["great", None, "bank", "win", "big", *[None] * 5]
    assert all(("error" in record) != ("suggestions" in record) for record in run.records)
    assert run.records[2]["start"] == 12
    assert run.records[-1]["error"].startswith("Line 11: ")


@pytest.mark.models
def test_rank_takes_arguments_or_records(cli):
    (direct,) = cli("rank", ARTIST, "purple", "fine", "--json").records
    given = lines({"text": ARTIST, "candidates": ["purple", "fine"]}, {"text": ARTIST})
    good, bad = cli("rank", "--input", "-", "--json", stdin=given).records
    assert [suggestion["word"] for suggestion in direct["suggestions"]] == ["fine", "purple"]
    assert good["suggestions"] == direct["suggestions"]
    assert "candidates" in bad["error"]


@pytest.mark.models
def test_users_text_is_neither_markup_nor_an_escape_sequence(cli):
    run = cli("suggest", "[/b] \x1b[2J a great artist [red]", "--word", "great")
    assert "[/b]" in run.out
    assert "[red]" in run.out
    assert "\x1b" not in run.out


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        (["suggest", "no target"], 2, "no target"),
        (["suggest", "[two] of [them]"], 2, "[two], [them]"),
        (["suggest", ""], 2, "empty"),
        (["suggest"], 2, "--input"),
        (["suggest", "a bank, the bank", "--word", "bank"], 2, "--nth"),
        (["suggest", ARTIST, "--method", "magic"], 2, "fluent, paper"),
        (["suggest", ARTIST, "--lang", "xx"], 2, "index build"),
        (["suggest", ARTIST, "--lambda", "0.5"], 2, "--method paper"),
        (["suggest", ARTIST, "--method", "paper", "--lambda", "2"], 2, "from 0 to 1"),
        (["suggest", ARTIST, "--method", "paper", "--layers", "x"], 2, "3-10"),
        (["suggest", ARTIST, "--pos", "article"], 2, "noun, verb"),
        pytest.param(["suggest", "a [\u200b] b"], 2, "sees nothing", marks=pytest.mark.models),
        (["suggest", ARTIST, "--model", "no such model"], 1, "Check the name"),
        (["suggest", ARTIST, "--index", "missing.index"], 1, "missing.index"),
        (["suggest", "--input", "missing.jsonl"], 1, "missing.jsonl"),
        (["rank", ARTIST], 2, "candidates"),
        (["rank", ARTIST, *map(str, range(5001))], 2, "5,000"),
        (["index", "build", "missing.txt", "--out", "x"], 1, "missing.txt"),
    ],
)
def test_a_mistake_gets_a_message(cli, arguments, status, message):
    run = cli(*arguments)
    assert (run.status, run.out) == (status, "")
    assert message in run.err


def python(code, **environment):
    command = [sys.executable, "-c", code]
    return subprocess.run(command, env=os.environ | environment, capture_output=True, text=True)


def test_help_imports_nothing_heavy():
    code = (
        "import sys, motjuste.apps.cli; print({'numpy', 'onnxruntime', 'torch'} & {*sys.modules})"
    )
    assert python(code).stdout == "set()\n"


def test_after_the_first_run_suggesting_needs_neither_network_nor_torch(fluent):
    code = """
import sys
events = []
watched = ("socket.connect", "socket.getaddrinfo")
sys.addaudithook(lambda event, _: event in watched and events.append(event))
from motjuste import Suggester
print(len(Suggester.load().suggest("a [big] win").suggestions), events, "torch" in sys.modules)
"""
    assert python(code).stdout == "10 [] False\n"


def test_with_no_model_and_no_network_the_error_says_what_to_do(tmp_path):
    code = "import sys; sys.argv[1:] = ['suggest', 'a [big] win']; import motjuste.__main__"
    run = python(code, HF_HUB_CACHE=str(tmp_path), HF_HUB_OFFLINE="1")
    assert run.returncode == 1
    assert "connect once" in run.stderr
    assert "Traceback" not in run.stderr


def test_every_public_name_is_there():
    assert [getattr(motjuste, name).__name__ for name in motjuste.__all__] == motjuste.__all__
