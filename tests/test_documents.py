"""Text, Markdown and LaTeX: what is prose, and that an edit of it changes nothing else."""

import random
import re
import subprocess

import pytest
from conftest import program
from markdown_it import MarkdownIt

from motjuste import Document, Edit, MotjusteError
from motjuste.documents.document import segments_of
from motjuste.documents.patches import patch
from motjuste.documents.rewriting import source_edit
from motjuste.documents.segments import FREE, LOCKED


def prose(text, kind):
    return [s for s in segments_of(Document.from_text(text, kind)) if s.kind != "comment"]


def free_words(text, kind):
    return [
        match[0]
        for segment in prose(text, kind)
        for match in re.finditer(r"[^\W\d_]+", segment.text)
        if segment.guard(*match.span()) == FREE
    ]


def edited(text, kind, old, new):
    segment = next(segment for segment in prose(text, kind) if old in segment.text)
    start = segment.text.index(old)
    edit = source_edit(segment, text, Edit(start, start + len(old), new))
    return edit and edit.apply(text)


@pytest.mark.parametrize(
    ("kind", "text"),
    [
        ("text", "see `big` now"),
        ("text", "see\n\n```\nbig\n\nbig\n```\n\nnow"),
        ("text", "see big@example.org https://example.org/big now"),
        ("text", 'see "big talk" “big” ‘it’s big’ «big» now'),
        ("text", "see [big] {big} --big big() now"),
        ("markdown", "---\ntitle: big\n---\nsee now"),
        ("markdown", "+++\ntitle = 'big'\n+++\nsee now"),
        ("markdown", "see {% include big.html %} {{ big }} :big: [@big, p. 3] now"),
        ("markdown", "import Big from './big'\n\nsee now"),
        ("markdown", "> [!IMPORTANT]\n> see now"),
        ("markdown", "see\n\n> big words of another\n\nnow"),
        ("markdown", "see [big] [big][] [[big house]] <https://big.org> now\n\n[big]: /a"),
        ("markdown", "[see](docs/(old)/big.md 'big') ![big](big.png) now"),
        ("markdown", "see `\n\n`big` now"),
        ("markdown", "```big``` see\n\nnow"),
        ("markdown", "see\n\n    big\n\n~~~\nbig\n~~~\n<div>\nbig\n</div>\n\nnow"),
        ("markdown", "see <kbd>big</kbd> <!-- big --> $big$ $$big$$[^big] now\n\n[^big]: 1"),
        ("markdown", "# Big deal\n\n[see](#big-deal) now"),
        ("markdown", "see\r\r    big\r\rnow"),
        ("latex", "\\title{big}\n\\begin{document}see now\\end{document} big"),
        ("latex", r"see \blockcquote{big}{big and big and big} \Gls{big} \bibitem{big} now"),
        ("latex", r"see \mintinline{c}{big %} \lstinline|big %| \verb+big{+ \url{a%big} now"),
        ("latex", r"see \begin{flalign*} big \end{flalign*} $big$ \[big\] \(big\) now"),
        ("latex", "see \\\\% big\nnow"),
        ("latex", r"\begin{figure}[htbp]\includegraphics[big]{big}\caption{see now}\end{figure}"),
        ("latex", r"\begin{tabular}{lll} see & now \end{tabular}"),
        ("latex", r"see \unknown{big}{big one} \large\label{big} ``big'' \enquote{big} now"),
        ("latex", r"\href{https://big.org/a%20b}{see} \textcolor{big}{now}"),
        ("latex", "see\n\\begin{verbatim}\nbig { %\n\\end{verbatim}\n\\iffalse big \\fi now"),
        ("text", "see ‘the boys’ house is big’ now"),
        ("text", 'see:"big" now'),
        ("text", "see “big.\n\nBig too.” now"),
        ("markdown", "see \\(big\\) \\begin{align}\nbig\n\\end{align}\n\n$$\na\n\nbig\n$$\n\nnow"),
        (
            "markdown",
            "see <code>a <var>b</var> big</code>\n\n<blockquote>\n\nbig\n\n</blockquote>\n\nnow",
        ),
        ("latex", r"see \mintinline{c++}{a big b c} \lstinline{a{b} big} {\tt big} now"),
        (
            "latex",
            "\\iffalse \\ifx a \\fi big \\fi \\textcolor{big}\n{see} \\def\\a{a big b c} now",
        ),
        ("latex", r"\newcommand{\be}{\begin{align}}\def\ee{\end{align}} see \be big \ee now"),
        ("latex", r"see \begin{quote}big\end{quote} na\"ive {now"),
    ],
)
def test_only_prose_is_open_to_a_review(kind, text):
    assert free_words(text, kind) == ["see", "now"]


def test_an_unknown_commands_argument_is_prose_if_it_reads_as_prose():
    assert free_words(r"\added[id=a]{this is a big step}", "latex") == "this is a big step".split()


@pytest.mark.parametrize(
    ("kind", "text", "expected"),
    [
        ("text", "One\ntwo.\n\n- three\n- four\tfive", ["One two.", "- three", "four", "five"]),
        ("markdown", "| A | great work |\n|-|-|\n| b | c |", ["A", "great work", "b", "c"]),
        ("markdown", "# A *b*\n- c\n  d\n  - e &amp; f", ["A b", "c d", "e & f"]),
        ("latex", r"A & great \\ b\footnote{c} d\item e", ["A", "great", "b[1] d", "c", "e"]),
    ],
)
def test_a_segment_is_a_paragraph_heading_item_or_cell(kind, text, expected):
    assert [segment.text.strip() for segment in prose(text, kind)] == expected


@pytest.mark.parametrize(
    ("kind", "text", "old", "new", "expected"),
    [
        ("markdown", "é a **big** day", "a big", "an odd", "é an **odd** day"),
        ("markdown", "a [big](big.md) day", "a big", "an odd", "an [odd](big.md) day"),
        ("markdown", "> a\r\n> big day", "a big", "an odd", "> an\r\n> odd day"),
        ("markdown", "a very **big** day", "very big", "huge", "a **huge** day"),
        ("markdown", "a **very** big day", "very big", "huge", "a **huge** day"),
        ("markdown", "a *very* **big** day", "very big", "huge", None),
        ("markdown", "a b**i**g day", "big", "huge", None),
        ("markdown", "- go in order\n  to win", "in order to", "to", "- go to\n  win"),
        ("text", "go in\norder to win", "in order to", "so as to", "go so\nas to win"),
        ("text", "a very\n  big day", "very big", "huge", "a huge\n  day"),
        ("markdown", "turn `x` down", "turn X down", "refuse X", "refuse `x`"),
        ("markdown", "lets *us* go", "lets us go", "allows us to go", "allows *us to* go"),
        ("markdown", "una **cosa**", "una cosa", "un'idea", "un'**idea**"),
        ("markdown", "l'*auto*", "l'auto", "il veicolo", "il *veicolo*"),
        ("latex", r"a~\emph{big} day", "a big", "an odd", r"an~\emph{odd} day"),
        ("latex", "a very % why\nbig day", "a very big", "a huge", "a % why\nhuge day"),
        ("latex", r"a car\-pet", "carpet", "rug", None),
        ("latex", "our work", "work", "R&D", None),
    ],
)
def test_an_edit_leaves_markup_and_wrapping(kind, text, old, new, expected):
    assert edited(text, kind, old, new) == expected


def random_edits(text, kind, rng):
    edits = []
    for segment in prose(text, kind):
        words = [m.span() for m in re.finditer(r"(?<!\S)[^\W\d_]+(?![^\s.,])", segment.text)]
        for (start, end), (after, last) in zip(words[::3], [*words[1:], (0, 0)][::3], strict=False):
            end = last if after == end + 1 and rng.random() < 0.5 else end
            new = rng.choice(["word", "two words", "now three words"])
            edit = source_edit(segment, text, Edit(start, end, new))
            if edit and segment.guard(start, end) < LOCKED:
                edits.append(edit)
    return edits


def structure(text):
    def shape(token):
        kept = token.content if token.type not in ("text", "inline", "image") else ""
        inner = [shape(t) for t in token.children or () if t.type not in ("text", "softbreak")]
        return token.type, token.attrs, kept, inner

    return [shape(token) for token in MarkdownIt("commonmark").parse(text)]


@pytest.mark.parametrize("seed", range(3))
def test_any_edits_of_commonmarks_examples_keep_their_structure(shared, seed, tmp_path):
    spec = (shared / "documents/markdown/commonmark-spec.txt").read_text("utf-8")
    examples = re.findall(r"^`{32} example\n(.*?)^\.$", spec.replace("→", "\t"), re.M | re.S)
    rng, count = random.Random(seed), 0
    for text in examples:
        edits = random_edits(text, "markdown", rng)
        Document.from_text(text, "markdown").save(tmp_path / "out.md", edits)
        assert structure((tmp_path / "out.md").read_text("utf-8")) == structure(text), text
        count += len(edits)
    assert len(examples) > 650
    assert count > 400


@pytest.mark.parametrize("kind", ["text", "markdown", "latex"])
def test_any_text_maps_back_to_its_source(kind):
    rng = random.Random(0)
    pieces = [*'`*${}\\[)%&~#>|"\f\n\r\0 ', "word", "é🎉", "\r\n", "```", "](", "    ", "\\emph{"]
    pieces += ["\\begin{a}", "\\end{a}", "\\footnote{", "<b>", "&amp;", "\ud800", "\\item"]
    for _ in range(500):
        text = "".join(rng.choices(pieces, k=25))
        for segment in prose(text, kind):
            assert list(segment.starts) == sorted(segment.starts), text
            for place, character in enumerate(segment.text):
                if segment.guards[place] < LOCKED and not character.isspace():
                    assert text[slice(*segment.source_span(place, place + 1))] == character


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252"]
)
def test_saving_changes_only_the_edits_bytes(tmp_path, encoding):
    text = "\ufeff" * (encoding == "utf-16-be") + "A café — a big one.\r\nIt’s ours.\n\rEnd"
    (path := tmp_path / "a.md").write_bytes(text.encode(encoding))
    path.chmod(0o640)
    document = Document.open(path)
    start = document.text.index("big")
    assert start == 11
    document.save(path, [Edit(start, start + 3, "huge")])
    assert path.read_bytes() == text.replace("big", "huge").encode(encoding)
    assert path.stat().st_mode & 0o777 == 0o640


@pytest.mark.parametrize(
    ("name", "edits", "message"),
    [
        ("b.txt", [Edit(0, 3, "x"), Edit(2, 4, "y")], "overlap"),
        ("b.txt", [Edit(0, 99, "x")], "no edit of this document"),
        ("b.txt", [Edit(0, 1, "ж")], "has no 'ж'"),
        ("b.docx", [], "its own format"),
    ],
)
def test_a_bad_save_writes_nothing(tmp_path, name, edits, message):
    (tmp_path / "a.txt").write_bytes("café au lait".encode("cp1252"))
    with pytest.raises(MotjusteError, match=message):
        Document.open(tmp_path / "a.txt").save(tmp_path / name, edits)
    assert [path.name for path in tmp_path.iterdir()] == ["a.txt"]


@pytest.mark.programs
def test_a_patch_applies_to_the_files_own_bytes(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a.txt").write_bytes(b"caf\xe9 au lait\r\na big one")
    changes = patch(Document.open("a.txt"), [Edit(16, 19, "huge")])
    subprocess.run([program("git"), "apply", "-p0"], input=changes, check=True)
    assert (tmp_path / "a.txt").read_bytes() == b"caf\xe9 au lait\r\na huge one"
