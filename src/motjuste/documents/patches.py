"""Some edits of a document as a unified diff."""

import difflib
import io
import os
from collections.abc import Sequence

from motjuste.documents.document import Document, to_bytes
from motjuste.text.edits import Edit, apply_all

_NO_END = b"\n\\ No newline at end of file\n"


def patch(document: Document, edits: Sequence[Edit]) -> bytes:
    """It applies to the file's own bytes. A Word file's is of its paragraphs, and only to read."""
    old, new = (
        f"{apply_all(document.text, made)}\n".encode(errors="replace")
        if document.kind == "word"
        else to_bytes(document, made)
        for made in ([], edits)
    )
    name = os.fsencode(document.name)
    lines = (io.BytesIO(data).readlines() for data in (old, new))
    changed = difflib.diff_bytes(difflib.unified_diff, next(lines), next(lines), name, name)
    return b"".join(line if line.endswith(b"\n") else line + _NO_END for line in changed)
