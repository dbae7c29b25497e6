"""Reading text files as people save them: compressed or not, in any common encoding."""

import bz2
import codecs
import gzip
import io
import lzma
import sys
import zlib
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from motjuste.errors import MotjusteError

STDIN = Path("-")
_DECOMPRESSORS: dict[bytes, Any] = {b"\x1f\x8b": gzip, b"\xfd7zXZ": lzma, b"BZh91AY": bz2}
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_WINDOWS = "motjuste-windows-1252"


def _as_windows_1252(error: UnicodeError) -> tuple[str, int]:
    """Read the bytes that are not UTF-8 as Windows-1252, so that a stream needs no rewinding."""
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end


codecs.register_error(_WINDOWS, _as_windows_1252)


def read_lines(path: Path, limit: int = -1) -> Iterator[str]:
    """Stream a file's lines, or standard input's for `-`, each with its "\\n" if it had an end.

    A line longer than `limit` characters comes in pieces.
    """
    try:
        with ExitStack() as stack:
            stream: Any = (
                sys.stdin.buffer if path == STDIN else stack.enter_context(path.open("rb"))
            )
            if not hasattr(stream, "peek"):
                stream = io.BufferedReader(stream)
            for magic, module in _DECOMPRESSORS.items():
                if stream.peek(8).startswith(magic):
                    stream = stack.enter_context(module.open(stream))
            encoding = _encoding(path, stream.peek(512)[:512])
            errors = _WINDOWS if encoding == "utf-8" else "replace"
            text = io.TextIOWrapper(stream, encoding, errors)
            stack.callback(text.detach)  # standard input is not ours to close
            while line := text.readline(limit):
                yield line.removeprefix("\ufeff")  # joined files have marks in the middle too
    except (EOFError, lzma.LZMAError, zlib.error, gzip.BadGzipFile) as error:
        raise MotjusteError(f"{path} is cut short or damaged ({error}). Copy it again.") from error
    except OSError as error:
        raise MotjusteError(
            f"Cannot read {path}: {error.strerror or error}. Check the path."
        ) from error


def read_text(path: Path) -> str:
    """A whole file, read as `read_lines` does."""
    return "".join(read_lines(path))


def read_word_list(path: Path) -> list[str]:
    """One entry a line, each once, in order. What follows a tab is ignored."""
    entries = (" ".join(line.strip().split("\t")[0].split()) for line in read_lines(path))
    return list(dict.fromkeys(filter(None, entries)))


def _encoding(path: Path, head: bytes) -> str:
    for mark, encoding in _MARKS.items():
        if head.startswith(mark):
            return encoding
    if b"\0" not in head:
        return "utf-8"
    even, odd = head[::2].count(0), head[1::2].count(0)
    if max(even, odd) > len(head) / 4 and min(even, odd) < len(head) / 20:
        return "utf-16-le" if odd > even else "utf-16-be"
    raise MotjusteError(f"{path} is not a text file. Save it as plain text, in UTF-8.")
