"""Reviews: each check, what silences one, and the command that gives the document back."""

import json
import shutil
import subprocess
import sys
from itertools import pairwise
from pathlib import Path

import pytest
from conftest import program
from word import W, characters, part, run, write_docx

from motjuste import Document, MotjusteError, Suggester
from motjuste.text.edits import apply_all

DRAFT = """# A plan

We utilize a **very big** model in order to
save time. "It is very big," she said of `utilize`.

Prior to launch, the team will make use of the logs.
"""
REVISED = DRAFT.replace("We utilize a **very big**", "We use a **huge**")
REVISED = REVISED.replace("in order to", "to").replace("Prior to", "Before")
REVISED = REVISED.replace("make use of", "use")
ECHO = "She walked quickly to the station, bought a ticket, and quickly found a seat."


def review(suggester, text, kind="text", checks=None, **options):
    return list(suggester.review(Document.from_text(text, kind), checks, **options))


def found(suggester, text, kind="text", checks=None, **options):
    return [(x.check, x.target) for x in review(suggester, text, kind, checks, **options)]


def revised(suggester, text, kind="text", checks=None, **options):
    findings = review(suggester, text, kind, checks, **options)
    return apply_all(text, [x.suggestions[0].edit for x in findings if x.suggestions])


@pytest.fixture
def draft(tmp_path, monkeypatch, fluent):
    monkeypatch.chdir(tmp_path)
    Path("draft.md").write_bytes(DRAFT.replace("\n", "\r\n").encode())
    return Path("draft.md")


def same_but_for_the_adjective(text):
    return text.replace("an **enormous**", "a **huge**").replace("**massive**", "**huge**")


def test_findings_are_in_order_with_their_places_and_edits(fluent):
    findings = review(fluent, DRAFT, "markdown")
    assert [(x.id, x.line, x.column, x.check, x.target) for x in findings] == [
        (1, 3, 4, "wordy", "utilize"),
        (2, 3, 16, "weak", "very big"),
        (3, 3, 33, "wordy", "in order to"),
        (4, 6, 1, "wordy", "Prior to"),
        (5, 6, 32, "wordy", "make use of"),
    ]
    assert all(DRAFT[x.start : x.end] == x.target and 0 < len(x.suggestions) <= 3 for x in findings)
    assert same_but_for_the_adjective(revised(fluent, DRAFT, "markdown")) == REVISED


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("She utilized the tool.", "She used the tool."),
        ("It failed due to the fact that it was wet.", "It failed because it was wet."),
        ("He is making use of the old barn.", "He is using the old barn."),
        ("They took the risks into consideration.", "They considered the risks."),
        ("By then I was really tired.", "By then I was exhausted."),
        ("The room is not very big.", "The room is not very big."),
        ("It was a very unorthodox plan.", "It was an unorthodox plan."),
        ("Very unorthodox plans fail at the very end.", "Unorthodox plans fail at the very end."),
        ("The majority of students passed.", "Most students passed."),
        ("A large number of them failed.", "Many of them failed."),
        ("He is able to swim and to run.", "He is able to swim and to run."),
        ("He is a very big-\nhearted man.", "He is a very big-\nhearted man."),
        ("We trained in order\nto - well - win.", "We trained\nto - well - win."),
        ("In the event that it rains, we stay.", "If it rains, we stay."),
    ],
)
def test_an_edit_fits_its_sentence(fluent, text, expected):
    assert revised(fluent, text) == expected


def test_an_echo_is_found_and_not_traded_for_another(fluent):
    (finding,) = review(fluent, ECHO)
    assert (finding.check, finding.start) == ("repeated", ECHO.rindex("quickly"))
    first = finding.suggestions[0].word
    (again,) = review(fluent, f"{ECHO} The train left {first}.")
    assert first not in [suggestion.word for suggestion in again.suggestions]


def test_a_documents_terms_and_subject_are_spared(fluent):
    text = """# The cache

The cache keeps each response for an hour. When the cache is full, the oldest response goes.
A request that misses the cache waits for the server, and the server then fills the cache.
"""
    assert found(fluent, text, "markdown") == []


@pytest.mark.models
def test_a_house_styles_words_are_found_and_its_term_is_inflected(tmp_path):
    style = tmp_path / "style.toml"
    style.write_text(
        'avoid = ["leverage"]\nkeep = ["in order to"]\n'
        '[prefer]\nworker = "employee"\n"log in" = "sign in"\ngithub = "GitHub"'
    )
    suggester = Suggester.load(style=style)
    text = "A worker logged in to Github in order to thank two workers. GitHub leverages it."
    assert revised(suggester, text).startswith(
        "An employee signed in to GitHub in order to thank two employees. GitHub "
    )
    assert found(suggester, text)[-1] == ("avoid", "leverages")


@pytest.fixture(scope="module")
def styled(tmp_path_factory, fluent):
    style = tmp_path_factory.mktemp("style") / "style.toml"
    style.write_text(
        '[prefer]\ncustomer = "client"\n"log in" = "sign in"\nwhitelist = "allow list"\n'
        'tool = "equipment"\n"data set" = "dataset"\n"e.g." = "for example"'
    )
    return Suggester.load(style=style)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Put the log in the folder, then log in.", "Put the log in the folder, then sign in."),
        (
            "Ask Customer Success, or a customer.",
            "Ask Customer Success, or a client.",
        ),
        ("They have whitelisted the host.", "They have allow listed the host."),
        ("Read the data. Set the data set up.", "Read the data. Set the dataset up."),
        ("Eat fruit, e.g. apples.", "Eat fruit, for example apples."),
        ("The customer's order is late.", "The client's order is late."),
        ("These tools are new.", "These tools are new."),
    ],
)
def test_a_preferred_term_goes_only_where_it_can(styled, text, expected):
    assert revised(styled, text, checks=["avoid"]) == expected


def test_a_doubled_word_is_meant(fluent):
    assert found(fluent, "It was a long, long way, and very very unorthodox.") == []


def test_a_mistyped_comment_silences_nothing_and_says_so(fluent, caplog):
    assert len(review(fluent, "<!-- motjuste: off wordi -->\nWe utilize it.", "markdown")) == 1
    assert "has no effect" in caplog.text


def test_hard_words_depend_on_the_level(fluent):
    text = "The council will scrutinize the plan."
    assert found(fluent, text, checks=["hard"], level="B1") == [("hard", "scrutinize")]
    assert found(fluent, text, checks=["hard"], level="C2") == []


def test_better_finds_a_learners_plain_word_and_leaves_the_facts(fluent):
    text = "Computers give us a big chance to get knowledge on Monday."
    targets = [target for _, target in found(fluent, text, checks=["better"])]
    assert {"big", "get"} & set(targets)
    assert "Monday" not in targets


@pytest.mark.parametrize(
    ("kind", "text", "count"),
    [
        ("markdown", "<!-- motjuste: ignore -->\nWe utilize it.\n\nThey utilize it.", 1),
        ("markdown", "We utilize it. <!-- motjuste: ignore -->\n\nThey utilize it.", 1),
        ("markdown", "We utilize it.\n\n<!-- motjuste: keep utilize, prior to -->", 0),
        ("markdown", "<!-- motjuste: off weak -->\nWe utilize a very big van.", 1),
        ("markdown", "```\n<!-- motjuste: off -->\n```\nWe utilize it.", 1),
        ("latex", "% motjuste: off\nWe utilize it.\n\n% motjuste: on\nThey utilize it.", 1),
        ("latex", "We utilize it. % motjuste: ignore\n\nThey utilize it.", 1),
        ("latex", "We\\footnote{A note.} all\nutilize it. % motjuste: ignore\n\nIt is so.", 0),
        ("markdown", "[a]: #a-very-big-part\n\n## A very big part\n\nIt is ~~very~~ big.", 0),
        ("text", "motjuste: off\nWe utilize it.", 0),
    ],
)
def test_a_comment_silences(fluent, kind, text, count):
    assert len(review(fluent, text, kind)) == count


def test_a_footnotes_findings_come_in_their_place(fluent):
    text = r"We utilize it\footnote{Prior to May.} in order to win."
    assert [x.target for x in review(fluent, text, "latex")] == [
        "utilize",
        "Prior to",
        "in order to",
    ]


def test_no_suggestion_overlaps_another_findings(fluent):
    text = (
        "In order to utilize a very big and very old boat, make use of a very large number of men."
    )
    findings = review(fluent, text, checks=["weak", "wordy", "better"])
    assert len(findings) > 3
    for one, other in pairwise(findings):
        assert max(s.edit.end for s in one.suggestions) <= min(
            s.edit.start for s in other.suggestions
        )


def test_only_a_changed_paragraph_is_read_again(monkeypatch, fluent):
    review(fluent, DRAFT, "markdown")
    asked, results = [], fluent._result
    monkeypatch.setattr(fluent, "_result", lambda t, r: asked.append(t) or results(t, r))
    review(fluent, DRAFT.replace("the logs", "the newest logs"), "markdown")
    assert [target.word for target in asked] == ["Prior to", "make use of"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("text",), "takes a Document"),
        ((Document.from_text("a"), ["spelling"]), "one of repeated"),
        ((Document.from_text("a"), "weak"), "list of strings"),
    ],
)
def test_a_wrong_call_says_what_is_wanted(fluent, arguments, message):
    with pytest.raises(MotjusteError, match=message):
        fluent.review(*arguments)


def test_the_command_lists_findings_and_changes_nothing(cli, draft):
    plain, strict = cli("review", draft), cli("review", draft, "--strict", "--json")
    assert (plain.status, strict.status) == (0, 1)
    assert "draft.md:3:16: weak: One strong word can replace these two." in plain.out
    assert plain.out.endswith("5 findings: 4 wordy, 1 weak.\n")
    text = draft.read_bytes().decode()
    assert text == DRAFT.replace("\n", "\r\n")
    assert all(text[x["start"] : x["end"]] == x["target"] for x in strict.records)
    assert (
        list(strict.records[0])
        == "file id line column start end target check message suggestions".split()
    )


@pytest.mark.parametrize(
    ("options", "stdin", "expected"),
    [
        ([], b"", REVISED),
        (
            ["--accept", "1,4"],
            b"",
            DRAFT.replace("We utilize", "We use").replace("Prior to", "Before"),
        ),
        (["--interactive"], b"\nwhat\nn\n1\nq\n", DRAFT.replace("in order to", "to")),
    ],
)
def test_the_copy_has_the_chosen_edits_and_the_same_line_ends(cli, draft, options, stdin, expected):
    assert cli("review", draft, "--output", "new.md", *options, stdin=stdin).status == 0
    written = same_but_for_the_adjective(Path("new.md").read_bytes().decode())
    assert written == expected.replace("\n", "\r\n")


def test_a_diff_shows_only_the_changed_lines(cli, draft):
    lines = cli("review", draft, "--diff", "--accept", "4").out.splitlines()
    assert [line[:10] for line in lines if line.startswith(("+", "-"))][2:] == [
        "-Prior to ",
        "+Before la",
    ]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--accept", "9", "--output", "new.md"], "no finding 9"),
        (["--accept", "one", "--diff"], "such as 1,4,7"),
        (["--interactive"], "add --output"),
        (["draft.md", "--output", "new.md"], "one file"),
        (["--output", "new.docx"], "its own format"),
        (["--output", "new.json"], "its own format"),
        (["--level", "Z9"], "A1, A2"),
    ],
)
def test_a_wrong_command_writes_nothing(cli, draft, options, message):
    done = cli("review", draft, *options)
    assert (done.status, message in done.err) == (2, True)
    assert [path.name for path in Path().iterdir()] == ["draft.md"]


def test_one_bad_file_does_not_stop_the_others(cli, draft):
    done = cli("review", "absent.md", draft)
    assert (done.status, "absent.md" in done.err, "5 findings" in done.out) == (1, True, True)


def test_escape_codes_do_not_reach_the_terminal(cli, fluent):
    done = cli("review", "-", stdin=b"We utilize \x1b[2J it [bold].")
    assert "[utilize] \ufffd[2J it [bold]." in done.out


def test_a_word_file_comes_back_with_changes_and_alternatives(cli, draft):
    source = write_docx(
        Path("a.docx"), "", run("It was a very ") + run("big", "<w:i/>") + run(" dog.")
    )
    (finding,) = cli("review", source, "--output", "b.docx", "--json").records
    first, second, *_ = (suggestion["word"] for suggestion in finding["suggestions"])
    assert (finding["line"], Document.open("b.docx").text.endswith(f" {first} dog.")) == (2, True)
    assert characters("b.docx") == characters(source)
    (comment,) = part("b.docx", "comments")
    assert (comment.get(f"{{{W}}}author"), second in "".join(comment.itertext())) == (
        "motjuste",
        True,
    )


def test_several_processes_find_the_same(cli, draft):
    draft.write_text((DRAFT + "\n" + "The tide went out at noon. " * 60 + "\n\n") * 8)
    alone, spread = (cli("review", draft, "--json", *more).records for more in ([], ["--jobs", 2]))
    assert alone == spread
    assert len(alone) >= 40


def test_augment_varies_only_a_documents_prose(cli, draft):
    code = "```\nthe quick brown fox\n```\n\nThanks for your [item], `big` {{ customer }}.\n"
    draft.write_text(f"It was a strange and *quiet* day.\n\n{code}")
    (record,) = cli("augment", "--input", draft, "--rate", 1, "--json").records
    assert len(record["variants"]) == 3
    assert all(code[:30] in v["text"] and code[-32:] in v["text"] for v in record["variants"])
    assert cli("augment", "--input", draft, "-n", 1, "--output", "new.md").status == 0
    assert Path("new.md").read_text().count("*") == 2


def test_suggest_points_to_review_for_a_document(cli, tmp_path):
    (tmp_path / "a.tex").write_text(r"\begin{figure}[htbp]")
    done = cli("suggest", "--input", tmp_path / "a.tex")
    assert (done.status, done.out, "motjuste review" in done.err) == (2, "", True)


@pytest.mark.programs
def test_the_hook_stops_a_commit_with_findings(draft):
    import yaml

    (hook,) = yaml.safe_load((Path(__file__).parents[1] / ".pre-commit-hooks.yaml").read_text())
    command = f"{sys.executable} -m {hook['entry']}"
    local = {
        "repos": [{"repo": "local", "hooks": [hook | {"language": "system", "entry": command}]}]
    }
    Path(".pre-commit-config.yaml").write_text(json.dumps(local))
    shutil.copy(draft, "code.py")
    for arguments in (["init", "-q"], ["add", "."]):
        subprocess.run([program("git"), *arguments], check=True)
    done = subprocess.run(
        [sys.executable, "-m", "pre_commit", "run"], capture_output=True, text=True
    )
    assert (done.returncode, "draft.md:3:4: wordy" in done.stdout, "code.py" in done.stdout) == (
        1,
        True,
        False,
    )
