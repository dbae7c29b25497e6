"""Reading text files as people save them: compressed or not, in any common encoding."""

import codecs
import io
import logging
import math
import re
import sys
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from motjuste.errors import MotjusteError, UsageError

STDIN = Path("-")
COMPRESSED = r"\.(?:gz|xz|bz2|zst)"
_BLOCK = 1 << 16
_WIDE = ["utf_16", "utf_16_le", "utf_16_be", "utf_32"]
_NARROW = ["utf_8", "cp1252", "iso8859_2", "cp1250", "cp1251", "mac_roman"]  # the likelier first
# On a few words the detector's measure of mess is noisy: “Hi” – €5 has 0.34 more as Windows-1252
# than as Cyrillic. Another alphabet read as Windows-1252 has 0.8 more.
_BENEFIT_OF_DOUBT = 0.5


def read_lines(path: Path, limit: int = -1, encoding: str | None = None) -> Iterator[str]:
    """Stream a file's lines, or standard input's for `-`, each with its "\\n" if it had an end.

    A line longer than `limit` characters comes in pieces.
    """
    for line in raw_lines(path, limit, encoding):
        body = line.rstrip("\r\n")
        yield body if body == line else f"{body}\n"


def raw_lines(path: Path, limit: int = -1, encoding: str | None = None) -> Iterator[str]:
    """As `read_lines`, with each line's end as the file has it."""
    waiting: list[str] = []
    size = 0
    for text in _decoded(path, encoding):
        lines = io.StringIO(text, newline="")
        while piece := lines.readline(limit - size if limit > 0 else -1):
            waiting.append(piece)
            size += len(piece)
            if piece[-1] in "\r\n" or size == limit:
                yield "".join(waiting).removeprefix("\ufeff")  # joined files have several marks
                waiting, size = [], 0
    if waiting:
        yield "".join(waiting).removeprefix("\ufeff")


def read_text(path: Path, encoding: str | None = None, errors: str = "strict") -> str:
    """A whole file, read as `read_lines` does. `errors` is as for `bytes.decode`."""
    return re.sub(r"\r\n?", "\n", "".join(_decoded(path, encoding, errors))).removeprefix("\ufeff")


def read_word_list(path: Path) -> list[str]:
    """One entry a line, each once, in order. What follows a tab is ignored."""
    entries = (" ".join(line.strip().split("\t")[0].split()) for line in read_lines(path))
    return list(dict.fromkeys(filter(None, entries)))


def check_encoding(name: str | None) -> None:
    """Refuse a name that is no text encoding's."""
    try:
        "".encode(name or "utf-8")
    except LookupError:
        raise UsageError(
            f"{name!r} is no encoding. Name one such as utf-8, cp1252, cp1251 or mac-roman."
        ) from None


def encoding_of(path: Path, data: bytes) -> str:
    """The encoding of a part of a file that ends between characters."""
    from charset_normalizer import from_bytes

    wide = b"\0" in data
    lines = (line for line in data.splitlines(keepends=True) if not line.isascii())
    matches = from_bytes(
        data[: len(data) // 4 * 4] if wide else b"".join(lines),
        cp_isolation=_WIDE if wide else _NARROW,
        threshold=_BENEFIT_OF_DOUBT if wide else math.inf,
        preemptive_behaviour=False,
    )
    mess = {name: match.chaos for match in matches for name in match.could_be_from_charset}
    if not mess or data.startswith(b"%PDF-"):
        raise MotjusteError(f"{path} is not a text file. Save it as plain text, in UTF-8.")
    if "utf_8" in mess:
        return "utf-8"
    likeliest = min((name for name in (*_WIDE, *_NARROW) if name in mess), key=mess.__getitem__)
    if wide or likeliest == "cp1252":
        return likeliest
    usual = mess.get("cp1252", math.inf) < mess[likeliest] + _BENEFIT_OF_DOUBT
    chosen, other = ("cp1252", likeliest) if usual else (likeliest, "NAME")
    logging.getLogger(__name__).warning(
        f"{path} is not UTF-8, and is read as {chosen}. If its letters come out wrong, "
        f"pass --encoding {other}, or save it as UTF-8."
    )
    return chosen


def _decoded(path: Path, encoding: str | None, errors: str = "strict") -> Iterator[str]:
    """Runs of text. ASCII reads the same in all, so the first other block decides the encoding."""
    check_encoding(encoding)
    decoder, line = None, 1
    ends = io.IncrementalNewlineDecoder(None, translate=False)  # keeps "\r\n" in one run
    try:
        for block in _blocks(path):
            if not (encoding or _is_plain(block)):
                encoding = encoding_of(path, block)
            if encoding:
                decoder = decoder or codecs.getincrementaldecoder(encoding)(errors)
            text = decoder.decode(block, not block) if decoder else block.decode()
            line += text.count("\n")
            yield ends.decode(text, not block)
    except UnicodeError as error:
        line += block.count(b"\n", 0, getattr(error, "start", 0))
        raise MotjusteError(
            f"{path}, line {line}: this is not {encoding}, as the rest is taken to be. Name the "
            "file's encoding with --encoding, or save it as UTF-8."
        ) from error


def _is_plain(block: bytes) -> bool:
    return block.isascii() and b"\0" not in block and not block.startswith(b"%PDF-")


def _blocks(path: Path) -> Iterator[bytes]:
    """What can be read without waiting, and on to an ASCII byte. The last block is empty."""
    from xopen import xopen

    try:
        with ExitStack() as stack:
            raw: Any = sys.stdin.buffer if path == STDIN else stack.enter_context(path.open("rb"))
            stream: Any = xopen(raw if hasattr(raw, "peek") else io.BufferedReader(raw), "rb", 1, 0)
            while block := stream.read1(_BLOCK):
                rest = bytearray(block[-1:])
                while rest[-1] > 127 and (more := stream.read(1)):
                    rest += more
                yield block + rest[1:]
            yield b""
    except Exception as error:  # each decompressor has errors of its own
        if isinstance(error, OSError) and error.errno:
            raise MotjusteError(f"Cannot read {path}: {error.strerror}. Check the path.") from error
        raise MotjusteError(f"{path} is cut short or damaged ({error}). Copy it again.") from error
