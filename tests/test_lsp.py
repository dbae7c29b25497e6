"""The language server: its pieces, its protocol, and a real Neovim."""

import json
import random
import subprocess
import sys

import pytest
from conftest import program
from lsprotocol.types import Position, Range

from motjuste import Edit
from motjuste.apps.lsp.actions import Actions, Draft
from motjuste.apps.lsp.positions import Positions

COMMAND = [sys.executable, "-m", "motjuste", "lsp"]


@pytest.mark.parametrize(
    ("encoding", "codec", "unit"),
    [("utf-8", "utf-8", 1), ("utf-16", "utf-16-le", 2), ("utf-32", "utf-32-le", 4)],
)
def test_positions_agree_with_the_encoding(encoding, codec, unit):
    rng = random.Random(0)
    for _ in range(200):
        lines = ["".join(rng.choices("aé猫🎉\f\u2028 ", k=rng.randrange(6))) for _ in range(3)]
        ending = rng.choice(["\n", "\r\n", "\r"])
        positions, before = Positions(ending.join(lines), encoding), lines[1][: rng.randrange(6)]
        offset, position = (
            len(lines[0] + ending + before),
            Position(1, len(before.encode(codec)) // unit),
        )
        assert (positions.position(offset), positions.offset(position)) == (position, offset)
        assert positions.offset(Position(0, 99)) == len(lines[0])


def outcomes(fluent, kind, marked):
    """The texts on offer with the cursor at the ‸."""
    text, positions = marked.replace("‸", ""), Positions(marked.replace("‸", ""), "utf-16")
    cursor = positions.position(marked.index("‸"))
    found = Actions(lambda: fluent, {"n": 8}).at(Draft(text, kind, "utf-16"), Range(cursor, cursor))
    ranges = ((action.edit.range, action.edit.new_text) for action in found)
    return [Edit(*map(positions.offset, (at.start, at.end)), new).apply(text) for at, new in ranges]


@pytest.mark.parametrize(
    ("kind", "marked", "expected"),
    [
        ("text", "🎉 café\f a stra‸nge day", "🎉 café\f an odd day"),
        ("text", "a strange‸ day", "an odd day"),
        ("markdown", "# A **stra‸nge** day", "# An **odd** day"),
        ("markdown", "- a _‸strange_ day", "- an _odd_ day"),
        ("markdown", "a [‸strange](strange.md) day", "an [odd](strange.md) day"),
        ("markdown", "> It was a\n> ‸strange day", "> It was an\n> odd day"),
        ("markdown", "a `git` ‸problem", "a `git` issue"),
        ("markdown", "1. Item\n\n    It was a ‸strange day.", "1. Item\n\n    It was an odd day."),
        ("markdown", "She **‸looked** after her son.", "She **cared** for her son."),
        ("latex", r"a \emph{‸strange} day~\cite{big}", r"an \emph{odd} day~\cite{big}"),
        ("latex", r"At 5\% it is a~‸strange rate % why", r"At 5\% it is an~odd rate % why"),
    ],
)
def test_an_action_leaves_markup_as_it_was(fluent, kind, marked, expected):
    assert expected in outcomes(fluent, kind, marked)


def test_an_italian_action_repairs_both_sides_of_the_markup(italian):
    found = outcomes(italian, "markdown", "Ha comprato una **mac‸china** nuova.")
    assert "Ha comprato un **veicolo** nuovo." in found
    assert "Ha comprato un'**automobile** nuova." in found
    assert "Guida il *veicolo*." in outcomes(italian, "markdown", "Guida l'*auto‸mobile*.")


@pytest.mark.parametrize(
    ("kind", "marked"),
    [
        ("markdown", "Text\n\n```python\nbig ‸house\n```\n"),
        ("markdown", "Text\n\n~~~\nbig ‸house"),
        ("markdown", "Text\n\n    big ‸house\n"),
        ("markdown", "a `‸big house` here"),
        ("markdown", "a [link](https://example.org/‸big)"),
        ("markdown", "---\ntitle: a ‸big house\n---\nText"),
        ("markdown", '<div class="‸big">Text</div>'),
        ("latex", r"a \‸large house"),
        ("latex", r"see \ref{‸big}"),
        ("latex", "a $‸big + x$ house"),
        ("latex", "a house % a ‸big one"),
        ("latex", "\\begin{verbatim}\na ‸big house\n\\end{verbatim}"),
        ("markdown", "Dear {{ cust‸omer }}"),
        ("markdown", "See the [gu‸ide].\n\n[guide]: /a"),
        ("latex", r"Table~\ref{a} and \Gls{yo‸ung}"),
        ("latex", r"See Ta‸ble~\ref{a}."),
        ("text", "Mail qu‸ick@example.org now"),
        ("text", "a big ‸ house"),
        ("text", "‸"),
    ],
)
def test_code_and_markup_get_nothing(fluent, kind, marked):
    assert outcomes(fluent, kind, marked) == []


def test_a_second_request_at_a_word_is_answered_from_memory(fluent, monkeypatch):
    actions, asked, suggest = Actions(lambda: fluent, {}), [], fluent.suggest
    monkeypatch.setattr(fluent, "suggest", lambda *a, **k: asked.append(a) or suggest(*a, **k))
    first, second = (
        actions.at(Draft("a big win", "text", "utf-16"), Range(Position(0, n), Position(0, n)))
        for n in (2, 4)
    )
    assert first == second != []
    assert len(asked) == 1


class Editor:
    def __init__(self, process):
        self.process = process

    def send(self, method, params, number=None):
        message = {"jsonrpc": "2.0", "method": method, "params": params}
        body = json.dumps(message | ({"id": number} if number else {})).encode()
        self.process.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.process.stdin.flush()

    def receive(self):
        lines = iter(self.process.stdout.readline, b"\r\n")
        headers = dict(line.split(b": ") for line in lines)
        return json.loads(self.process.stdout.read(int(headers[b"Content-Length"])))

    def ask(self, number, column):
        cursor = {"line": 0, "character": column}
        context = {"diagnostics": [], "triggerKind": 2}
        place = {
            "textDocument": {"uri": "file:///a.txt"},
            "range": {"start": cursor, "end": cursor},
        }
        self.send("textDocument/codeAction", place | {"context": context}, number)


@pytest.mark.parametrize(("encoding", "column"), [("utf-8", 5), ("utf-16", 3), ("utf-32", 2)])
def test_requests_can_be_cancelled_and_stale_ones_get_nothing(fluent, encoding, column):
    with subprocess.Popen(COMMAND, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        try:
            editor = Editor(process)
            editor.send(
                "initialize", {"capabilities": {"general": {"positionEncodings": [encoding]}}}, 1
            )
            assert editor.receive()["result"]["capabilities"]["positionEncoding"] == encoding
            editor.send("initialized", {})
            document = {"uri": "file:///a.txt", "languageId": "text", "version": 1}
            editor.send(
                "textDocument/didOpen", {"textDocument": document | {"text": "🎉 small win"}}
            )
            editor.ask(2, column)
            editor.ask(3, column)
            editor.send("$/cancelRequest", {"id": 3})
            assert editor.receive()["error"]["code"] == -32800  # while the model is still loading
            change = {
                "textDocument": document | {"version": 2},
                "contentChanges": [{"text": "🎉 big win"}],
            }
            editor.send("textDocument/didChange", change)
            assert editor.receive()["result"] == []
            editor.ask(4, column)
            (edit,) = editor.receive()["result"][0]["edit"]["changes"]["file:///a.txt"]
            assert [edit["range"][end]["character"] for end in ("start", "end")] == [
                column,
                column + 3,
            ]
        finally:
            process.kill()


def test_findings_are_hints_with_quick_fixes_and_a_word_has_its_gloss(fluent):
    with subprocess.Popen(COMMAND, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        try:
            editor = Editor(process)
            editor.send("initialize", {"capabilities": {}}, 1)
            editor.receive()
            editor.send("initialized", {})
            document = {"uri": "file:///a.txt", "languageId": "markdown", "version": 1}
            text = "🎉 We utilize the bank's money, `utilize`."
            editor.send("textDocument/didOpen", {"textDocument": document | {"text": text}})
            (hint,) = editor.receive()["params"]["diagnostics"]
            assert (hint["code"], hint["severity"], hint["range"]["start"]["character"]) == (
                "wordy",
                4,
                6,
            )
            editor.ask(2, 7)
            fix = editor.receive()["result"][0]
            assert (fix["kind"], fix["title"]) == ("quickfix", "utilize → use")
            place = {"textDocument": document, "position": {"line": 0, "character": 19}}
            editor.send("textDocument/hover", place, 3)
            assert "money" in editor.receive()["result"]["contents"]["value"]
            change = {
                "textDocument": document | {"version": 2},
                "contentChanges": [{"text": "Ok."}],
            }
            editor.send("textDocument/didChange", change)
            assert editor.receive()["params"]["diagnostics"] == []
        finally:
            process.kill()


@pytest.mark.programs
def test_neovim_applies_an_edit(fluent, tmp_path):
    note = tmp_path / "note.md"
    note.write_text("# Café\n\n🎉 It was a **strange** day.\n", "utf-8")
    (tmp_path / "drive.lua").write_text(f"""
        local command = vim.json.decode([=[{json.dumps(COMMAND)}]=])
        vim.lsp.config("motjuste", {{ cmd = command, filetypes = {{ "markdown" }} }})
        vim.lsp.enable("motjuste")
        vim.cmd("filetype on | edit note.md")
        assert(vim.wait(60000, function() return #vim.lsp.get_clients({{ bufnr = 0 }}) > 0 end))
        vim.fn.search("strange")
        local function wanted(action) return action.title:find("an %*%*odd") end
        vim.lsp.buf.code_action({{ apply = true, filter = wanted }})
        assert(vim.wait(60000, function() return vim.bo.modified end))
        vim.cmd("write")
    """)
    subprocess.run(
        [program("nvim"), "--headless", "--clean", "-l", "drive.lua"],
        cwd=tmp_path,
        check=True,
        timeout=150,
    )
    assert note.read_text("utf-8") == "# Café\n\n🎉 It was an **odd** day.\n"
