"""Users' files, in and out."""

import csv
import json
import signal
import subprocess
import sys
import time

import pytest

from motjuste import MotjusteError
from motjuste.records.reading import read_records

ROWS = [{"id": "1", "text": 'A "[big]" café, indeed'}, {"id": "2", "text": "Two\nlines; [small]"}]
CSV = 'id,text\n1,"A ""[big]"" café, indeed"\n2,"Two\nlines; [small]"\n'
SEMICOLONS = 'id;text\n1;"A ""[big]"" café, indeed"\n2;"Two\nlines; [small]"\n'
COMMAND = [sys.executable, "-m", "motjuste"]


def read(tmp_path, name, content):
    (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return list(read_records(tmp_path / name)[1])


@pytest.mark.parametrize("named", [True, False])
@pytest.mark.parametrize(
    ("suffix", "content"),
    [
        (".csv", CSV),
        (".csv", CSV.encode("utf-8-sig")),
        (".csv", CSV.encode("utf-16")),
        (".csv", CSV.replace("\n", "\r\n").replace("Two\r", "Two").encode("cp1252")),
        (".csv", f"Text\n\n{CSV}"),
        (".csv", f"Text,\n{CSV}"),
        (".csv", f"Export: id, text, label\n{SEMICOLONS}"),
        (
            ".txt",
            'id\ttext\n1\tA "[big]" café, indeed\n2\t"Two\nlines; [small]"\n'.encode("utf-16"),
        ),
        (".json", json.dumps(ROWS, indent=2).replace("}\n]", "},\n]")),
        (".csv", f"sep=;\n{SEMICOLONS}"),
        (".csv", f"Export of 3 May,\n\n{CSV},\n\n"),
        (".csv", CSV.replace("id,text", "id, Text ")),
        (".csv", CSV.replace('"\n2', '",\nid,text\n2')),
        (".tsv", 'id\ttext\n1\tA "[big]" café, indeed\n2\t"Two\nlines; [small]"\n'),
        (".json", json.dumps(ROWS)),
        (".json", json.dumps(ROWS, indent=2)),
        (".json", "\n".join(json.dumps(row, indent=2) for row in ROWS)),
        (".jsonl", "\n\n".join(map(json.dumps, ROWS)).replace("text", "TEXT")),
    ],
)
def test_a_file_as_people_save_it_reads_like_a_clean_one(tmp_path, named, suffix, content):
    records = read(tmp_path, "data" + suffix * named, content)
    assert [(record.values, record.error) for record in records] == [(row, None) for row in ROWS]


def test_plain_lines_that_look_like_other_formats_are_text(tmp_path):
    lines = ["[Huge] win, at last", '"Hello," she [said]', "{a} [b]"]
    assert [record.values["text"] for record in read(tmp_path, "data", "\n".join(lines))] == lines


@pytest.mark.parametrize("name", ["data.txt", "data"])
@pytest.mark.parametrize("place", [0, 2])
def test_prose_that_has_the_word_text_is_no_table(tmp_path, name, place):
    lines = ["First line.", "Well, yes, maybe.", "Red, white, and blue."]
    lines.insert(place, "You can call, text, or email us.")
    assert [record.values["text"] for record in read(tmp_path, name, "\n".join(lines))] == lines


def test_quotes_in_different_rows_of_a_tsv_join_nothing(tmp_path):
    records = read(tmp_path, "a.tsv", 'text\tlabel\n"Go\ta\nWait\tb\nNow"\tc\n')
    assert [tuple(r.values.values()) for r in records] == [
        ('"Go', "a"),
        ("Wait", "b"),
        ('Now"', "c"),
    ]


def test_a_line_end_in_a_cell_stays_as_it_is(tmp_path):
    (record,) = read(tmp_path, "a.csv", 'text,start\r\n"One\r\ngreat day",5\r\n')
    assert record.values == {"text": "One\r\ngreat day", "start": "5"}


def test_stray_quotes_cost_each_row_a_bounded_number_of_reads(tmp_path, monkeypatch):
    reads, reader = [], csv.reader
    monkeypatch.setattr(
        csv, "reader", lambda lines, **how: reader((reads.append(x) or x for x in lines), **how)
    )
    records = read(tmp_path, "a.csv", "id,text,label\n" + '1","text","pos\n' * 2000)
    assert len(records) == 2000
    assert len(reads) < 30 * 2000


def test_json_keeps_what_python_writes(tmp_path):
    row = {"text": "NaN \ud83c", "n": float("inf"), "id": 10**30, "deep": [[1.5], {}]}
    assert [r.values for r in read(tmp_path, "a.json", json.dumps([row], indent=1))] == [row]


def test_one_column_needs_no_quotes_and_tsv_may_have_stray_ones(tmp_path):
    assert read(tmp_path, "a.csv", "text\nWell, [fine]\n")[0].values == {"text": "Well, [fine]"}
    texts = [
        record.values["text"]
        for record in read(tmp_path, "a.tsv", 'text\tid\n"Go\t1\n"No," I said\t2\n')
    ]
    assert texts == ['"Go', '"No," I said']


def test_an_ambiguous_row_names_its_line_and_spoils_no_other(tmp_path):
    records = read(tmp_path, "a.csv", 'id,text\n1,a, b\n2,"open\n3,fine\n')
    assert [(record.line, bool(record.error)) for record in records] == [
        (2, True),
        (3, True),
        (4, False),
    ]
    assert "3 cells" in records[0].error
    assert "quotes" in records[1].error


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.csv", "id,sentence\n1,a\n", "id,sentence.*--column"),
        ("a.csv", "text,text\na,b\n", "line 1: two columns"),
        ("a.json", '[\n{"text": "a"},\n{"text": oops}\n]', "line 3"),
        ("a.json", '[{"text": "a"}', "lacks its"),
        ("a.pdf", "%PDF-1.4\n1 0 obj\n", "not a text file"),
    ],
)
def test_a_file_that_cannot_be_read_says_where(tmp_path, name, content, message):
    with pytest.raises(MotjusteError, match=message):
        read(tmp_path, name, content)


@pytest.mark.models
def test_offsets_and_candidates_come_from_cells(cli):
    table = b"text,start,end,candidates\na big win,2.0,5,purple; large\n"
    (record,) = cli("rank", "--input", "-", "--json", stdin=table).records
    assert [own["word"] for own in record["suggestions"]] == ["large", "purple"]


@pytest.mark.models
def test_no_cell_of_a_csv_becomes_a_formula(cli, tmp_path):
    record = {"text": "=SUM(1) is a [big] win", "@id": "+cmd|x", "n": -1}
    run = cli(
        "suggest",
        "--input",
        "-",
        "-n",
        1,
        "--output",
        tmp_path / "out.csv",
        stdin=json.dumps(record).encode(),
    )
    with (tmp_path / "out.csv").open(encoding="utf-8", newline="") as stream:
        (row,) = csv.DictReader(stream)
    assert (run.status, run.out) == (0, "")
    assert (row["text"], row["'@id"], row["n"]) == ("'=SUM(1) is a big win", "'+cmd|x", "-1")
    assert row["edited"].startswith("'=SUM(1) is a")


def test_the_input_is_never_the_output(cli, tmp_path):
    (tmp_path / "a.txt").write_text("a [big] win")
    assert cli("suggest", "--input", tmp_path / "a.txt", "--output", tmp_path / "a.txt").status == 2
    assert (tmp_path / "a.txt").read_text() == "a [big] win"


@pytest.fixture
def long_job(tmp_path):
    (tmp_path / "in.txt").write_text("".join(f"Team {n} had a [big] win.\n" for n in range(40)))
    return ["suggest", "--input", str(tmp_path / "in.txt"), "--json"]


def test_a_killed_job_leaves_the_old_output_and_resumes(cli, long_job, tmp_path, fluent):
    out, journal = tmp_path / "out.jsonl", tmp_path / "out.jsonl.resume"
    out.write_text("old")
    with subprocess.Popen([*COMMAND, *long_job, "--output", out]) as process:
        while process.poll() is None and not (
            journal.exists() and journal.read_bytes().count(b"\n") > 3
        ):
            time.sleep(0.01)
        process.kill()
    assert out.read_text() == "old"
    # Mark a kept answer, to see that it is not made again, and cut the last one short.
    journal.write_bytes(
        journal.read_bytes().replace(b'"target": "big"', b'"target": "kept"', 1)[:-9]
    )
    resumed = cli(*long_job, "--output", out)
    assert (resumed.status, "Resuming after" in resumed.err) == (0, True)
    assert out.read_text().replace('"kept"', '"big"') == cli(*long_job).out != out.read_text()
    assert not journal.exists()


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals and pipes")
@pytest.mark.parametrize("stop", ["interrupt", "close"])
def test_ctrl_c_and_a_closed_pipe_end_quietly(long_job, stop, fluent):
    with subprocess.Popen(
        [*COMMAND, *long_job], stdout=subprocess.PIPE, stderr=subprocess.PIPE
    ) as process:
        assert b"suggestions" in process.stdout.readline()
        process.send_signal(signal.SIGINT) if stop == "interrupt" else process.stdout.close()
        assert process.stderr.read() == b""


def test_a_pipe_is_answered_line_by_line(fluent):
    command = [*COMMAND, "suggest", "--input", "-", "--json"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        for word in ("big", "small"):
            process.stdin.write(b'{"text": "a [%s] win"}\n' % word.encode())
            process.stdin.flush()
            assert json.loads(process.stdout.readline())["target"] == word
