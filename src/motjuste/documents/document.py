"""The public face of documents."""

import codecs
import os
import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import pairwise
from pathlib import Path

from motjuste.documents.segments import Segment
from motjuste.errors import MotjusteError, UsageError
from motjuste.storage.files import atomic
from motjuste.text.edits import Edit, apply_all
from motjuste.text.files import check_encoding, encoding_of

KINDS = ("text", "markdown", "latex")
MAX_TEXT, MAX_FILE = 10_000_000, 200_000_000
_ENDINGS = dict.fromkeys("md markdown mdown mkd mdx rmd qmd".split(), "markdown")
_ENDINGS |= dict.fromkeys(("tex", "latex", "ltx"), "latex") | {"docx": "word", "docm": "word"}
_CANNOT = {
    b"%PDF-": "is a PDF, which cannot be revised. Give the file that it was made from",
    b"{\\rtf": "is RTF. Save it as a .docx",
    b"\xd0\xcf\x11\xe0": "is an old .doc, or has a password. Save it as a .docx, without one",
}
_MARK = "\ufeff"
_OTHER_FORMATS = (".pdf", ".doc", ".odt", ".json", ".jsonl", ".csv")


def kind_by_name(path: str | os.PathLike[str]) -> str:
    """The kind of document that a file's ending promises."""
    return _ENDINGS.get(Path(path).suffix[1:].lower(), "text")


class Document:
    """A file's `text`, and what it takes to write it again. Make one with `open` or `from_text`.

    Offsets count code points in `text`, which has the file's own line ends and no byte-order
    mark. A Word file's has one line a paragraph. `kind` is "text", "markdown", "latex" or "word".
    """

    def __init__(
        self, text: str, kind: str, name: str, encoding: str = "utf-8", data: bytes = b""
    ) -> None:
        if len(text) > MAX_TEXT:
            raise UsageError(f"{name} has over {MAX_TEXT:,} characters. Split it.")
        self.text, self.kind, self.name = text, kind, name
        self._encoding = encoding
        self._data = data  # a Word file's archive, or a text file's byte-order mark
        self._remarks: dict[Edit, str] = {}

    @classmethod
    def open(cls, path: str | os.PathLike[str], *, encoding: str | None = None) -> "Document":
        """Read a file, as the kind that its ending names. `encoding` is otherwise detected."""
        return from_bytes(read_bytes(Path(path)), str(path), encoding)

    @classmethod
    def from_text(cls, text: str, kind: str = "text") -> "Document":
        """A document of the kind "text", "markdown" or "latex"."""
        if not isinstance(text, str):
            raise UsageError(f"The text must be a string, not {type(text).__name__}.")
        if kind not in KINDS:
            raise UsageError(f"The kind is one of {', '.join(KINDS)}, not {kind!r}.")
        return cls(text, kind, "<text>")

    def save(self, path: str | os.PathLike[str], edits: Iterable[Edit] = ()) -> None:
        """Write a copy atomically, with the edits made; in a Word file, as tracked changes."""
        check_output(self, Path(path))
        data = to_bytes(self, edits)
        with atomic(Path(path).resolve()) as stream:
            stream.write(data)

    @cached_property
    def _line_starts(self) -> list[int]:
        return [0, *(match.end() for match in re.finditer(r"\r\n?|\n", self.text))]


def read_bytes(path: Path) -> bytes:
    """A file that is not too large to be a document."""
    try:
        if path.stat().st_size > MAX_FILE:
            raise UsageError(f"{path} is over {MAX_FILE // 10**6} MB. Split it.")
        return path.read_bytes()
    except OSError as error:
        raise MotjusteError(f"Cannot read {path}: {error.strerror}. Check the path.") from error


def from_bytes(
    data: bytes, name: str, encoding: str | None = None, kind: str | None = None
) -> Document:
    """A file's content as a document."""
    check_encoding(encoding)
    for start, why in _CANNOT.items():
        if data.startswith(start):
            raise MotjusteError(f"{name} {why}.")
    kind = kind or kind_by_name(name)
    if kind == "word" or data.startswith(b"PK\3\4"):
        from motjuste.documents.package import Package
        from motjuste.documents.word import text_of

        return Document(text_of(Package(data, name)), "word", name, data=data)
    is_ascii = data.isascii() and b"\0" not in data
    encoding = codecs.lookup(
        encoding or ("utf-8" if is_ascii else encoding_of(Path(name), data))
    ).name
    if encoding in ("utf-16", "utf-32"):  # these would choose their own byte order on saving
        encoding += "-be" if data.startswith((codecs.BOM_UTF16_BE, codecs.BOM_UTF32_BE)) else "-le"
    encoding = encoding.removesuffix("-sig")
    try:
        text = data.decode(encoding)
    except UnicodeError as error:
        raise MotjusteError(
            f"{name} is not {encoding}. Name its encoding with --encoding."
        ) from error
    if text.encode(encoding) != data:
        raise MotjusteError(
            f"{name} would not come back from {encoding} as it is. Save it as UTF-8."
        )
    mark = _MARK.encode(encoding) if text.startswith(_MARK) else b""
    return Document(text.removeprefix(_MARK), kind, name, encoding, mark)


def to_bytes(document: Document, edits: Iterable[Edit]) -> bytes:
    """The file with some edits made."""
    ordered = _checked(edits, len(document.text))
    if document.kind == "word":
        from motjuste.documents.package import Package
        from motjuste.documents.tracking import track

        package = Package(document._data, document.name)
        track(package, document.text, ordered, document._remarks)
        return package.to_bytes() if ordered else document._data
    try:
        return document._data + apply_all(document.text, ordered).encode(document._encoding)
    except UnicodeEncodeError as error:
        raise MotjusteError(
            f"{document.name} is in {document._encoding}, which has no "
            f"{error.object[error.start]!r}. Save it as UTF-8, or leave that edit out."
        ) from error


def check_output(document: Document, path: Path) -> None:
    """Refuse a name that promises another format."""
    is_word = document.kind == "word"
    ending = path.suffix.lower()
    is_another = ending in _OTHER_FORMATS and ending != Path(document.name).suffix.lower()
    if is_word != (kind_by_name(path) == "word") or is_another:
        ending = ".docx" if is_word else Path(document.name).suffix or ".txt"
        raise UsageError(f"A document is saved in its own format. End {path.name} in {ending}.")


def segments_of(document: Document) -> Iterator[Segment]:
    """Its prose and its comments, in order."""
    if document.kind == "word":
        from motjuste.documents.package import Package
        from motjuste.documents.word import read_word

        return read_word(Package(document._data, document.name), document.text)
    if document.kind == "markdown":
        from motjuste.documents.markdown import read_markdown

        return read_markdown(document.text)
    if document.kind == "latex":
        from motjuste.documents.latex import read_latex

        return read_latex(document.text)
    from motjuste.documents.plain import read_plain

    return read_plain(document.text)


def place_of(document: Document, offset: int) -> tuple[int, int]:
    """An offset's line and column, from 1."""
    line = bisect_right(document._line_starts, offset)
    return line, offset - document._line_starts[line - 1] + 1


def add_remark(document: Document, edit: Edit, text: str) -> None:
    """What to say in a comment beside an edit, if it is saved in a Word file."""
    if document.kind == "word":
        document._remarks[edit] = text


def _checked(edits: Iterable[Edit], length: int) -> list[Edit]:
    given = list(edits)
    for edit in given:
        if not isinstance(edit, Edit) or not 0 <= edit.start <= edit.end <= length:
            raise UsageError(f"{edit!r} is no edit of this document. Give a suggestion's `edit`.")
    given.sort(key=lambda edit: (edit.start, edit.end))
    for one, other in pairwise(given):
        if other.start < one.end:
            raise UsageError(f"{one} and {other} overlap. Give one of them.")
    return given
