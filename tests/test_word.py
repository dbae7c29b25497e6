"""Word files come back with tracked changes, and with all else as it was."""

import random
import re
import subprocess
import zipfile

import pytest
from conftest import program
from word import W, characters, is_ours, part, run, write_docx

from motjuste import Document, Edit, MotjusteError
from motjuste.documents import package
from motjuste.documents.document import add_remark, segments_of
from motjuste.documents.segments import FREE
from motjuste.text.edits import apply_all

THEIRS = 'w:id="7" w:author="A reviewer" w:date="2020-01-01T00:00:00Z"'


def field(kind):
    return f'<w:r><w:fldChar w:fldCharType="{kind}"/></w:r>'


def open_spans(document):
    return [
        segment.source_span(*match.span())
        for segment in segments_of(document)
        if segment.kind != "comment"
        for match in re.finditer(r"\w+(?: \w+)?", segment.text)
        if segment.guard(*match.span()) == FREE
    ]


def revised(source, output, rng):
    document = Document.open(source)
    edits = [Edit(*span, rng.choice(["new", "two new"])) for span in open_spans(document)]
    for edit in edits:
        add_remark(document, edit, "Or: <other> & more.")
    document.save(output, edits)
    return apply_all(document.text, edits), len(edits)


def test_accepting_gives_the_edits_and_rejecting_the_original(shared, tmp_path):
    rng, output, total = random.Random(0), tmp_path / "out.docx", 0
    for source in sorted((shared / "documents/docx").glob("*.docx")):
        expected, count = revised(source, output, rng)
        total += count
        assert Document.open(output).text == expected, source.name
        assert characters(output) == characters(source), source.name
        revisions = [x.get(f"{{{W}}}id") for x in part(output).iter("{*}ins", "{*}del")]
        assert len(set(revisions)) == len(revisions)
        with zipfile.ZipFile(source) as old, zipfile.ZipFile(output) as new:
            others = [n for n in old.namelist() if not re.search("document|comments|rels|Types", n)]
            assert all(old.read(name) == new.read(name) for name in others)
    assert total > 300


@pytest.mark.programs
def test_libreoffice_sees_the_changes_and_the_comments(shared, tmp_path):
    sources = sorted((shared / "documents/docx").glob("*.docx"))
    counts = {s.stem: revised(s, tmp_path / s.name, random.Random(0))[1] for s in sources}
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    command = [program("soffice"), profile, "--headless", "--convert-to", "fodt"]
    subprocess.run([*command, *(s.name for s in sources)], cwd=tmp_path, check=True, timeout=300)
    for name, count in counts.items():
        text = (tmp_path / f"{name}.fodt").read_text("utf-8")
        assert text.count("Or: &lt;other&gt; &amp; more.") == count, name
        assert not count or re.search(r"<text:insertion>.{0,99}<dc:creator>motjuste", text, re.S)


def test_a_word_across_runs_and_within_an_earlier_insertion(tmp_path):
    words = run("a ve") + run("ry b", "<w:i/>") + f"<w:ins {THEIRS}>{run('ig step here')}</w:ins>"
    gone = f"<w:del {THEIRS}><w:r><w:delText>old</w:delText></w:r></w:del>"
    source = write_docx(tmp_path / "a.docx", "", run("So ", "<w:b/>") + gone + words)
    document = Document.open(source)
    assert document.text == "\nSo a very big step here"
    document.save(output := tmp_path / "b.docx", [Edit(1, 3, "Thus"), Edit(4, 14, "a huge")])
    assert Document.open(output).text == "\nThus a huge step here"
    assert characters(output) == characters(source)
    ours = [x for x in part(output).iter("{*}ins") if is_ours(x)]
    assert [("".join(x.itertext()), x.getparent().tag[-1]) for x in ours] == [
        ("Thus", "p"),
        ("huge", "p"),
    ]
    assert ours[0].find("{*}r/{*}rPr/{*}b") is not None


def test_fields_code_and_quotations_are_not_open(tmp_path):
    cited = field("begin") + field("separate") + run("big cite") + field("end")
    code = run("big", '<w:rFonts w:ascii="Consolas"/>')
    quoted = '<w:pPr><w:pStyle w:val="Quote"/></w:pPr>' + run("big words")
    source = write_docx(tmp_path / "a.docx", run("see. ") + cited + run(". ") + code, quoted)
    assert open_spans(Document.open(source)) == [(0, 3)]


def test_no_edit_leaves_the_bytes_as_they_were(tmp_path):
    source = write_docx(tmp_path / "a.docx", run("Fine."))
    Document.open(source).save(tmp_path / "b.docx")
    assert (tmp_path / "b.docx").read_bytes() == source.read_bytes()


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda data: b"\xd0\xcf\x11\xe0" + data, r"old \.doc, or has a password"),
        (lambda data: b"%PDF-1.7", "PDF"),
        (lambda data: data[:-30], "damaged"),
        (lambda data: b"", "damaged"),
        (lambda data: data.replace(b"_rels/.rels", b"_rels/.relz"), "no Word document"),
    ],
)
def test_what_cannot_be_revised_is_refused(tmp_path, spoil, message):
    source = write_docx(tmp_path / "a.docx", run("Fine."))
    source.write_bytes(spoil(source.read_bytes()))
    with pytest.raises(MotjusteError, match=message):
        Document.open(source)


def test_a_file_that_unpacks_too_large_is_refused(tmp_path):
    source = write_docx(tmp_path / "a.docx", run("a" * package.MAX_PART))
    with pytest.raises(MotjusteError, match="too large: unpacked"):
        Document.open(source)
