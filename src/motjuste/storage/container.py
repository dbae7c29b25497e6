"""The file format of indexes and lexicons: a JSON header, raw arrays and a checksum.

docs/indexes.md describes the layout byte by byte.
"""

import hashlib
import json
import mmap
import os
import struct
import zlib
from collections.abc import Iterable, Mapping
from dataclasses import fields, is_dataclass
from pathlib import Path
from typing import Any, TypeVar, get_type_hints

import numpy as np

from motjuste.errors import MotjusteError
from motjuste.maths.arrays import Array
from motjuste.maths.ragged import Ragged
from motjuste.storage.files import atomic

_MAGIC = b"MOTJUSTE"
_PREFIX = struct.Struct("<8s8sIIQ")  # magic, kind, version, header bytes, file bytes
_ALIGN = 64
_Stored = TypeVar("_Stored")
_DIGEST = hashlib.sha256().digest_size


def write(
    path: Path,
    kind: str,
    version: int,
    meta: Mapping[str, Any],
    arrays: Mapping[str, Array],
    deflate: bool = False,
) -> None:
    """Write one file atomically. The same content always gives the same bytes."""
    table: dict[str, dict[str, Any]] = {}
    body: list[bytes | memoryview] = []
    size = 0
    for name, given in arrays.items():
        array = np.ascontiguousarray(given, given.dtype.newbyteorder("<"))
        table[name] = {"dtype": array.dtype.str, "shape": array.shape, "offset": size}
        raw: bytes | memoryview = array.reshape(-1).view(np.uint8).data
        if deflate:
            # Like bytes go together: the high bytes of small numbers then cost next to nothing.
            planes = np.frombuffer(raw, np.uint8).reshape(-1, array.itemsize).T
            raw = zlib.compress(planes.tobytes(), 9)
            table[name]["deflated"] = len(raw)
        body += [raw, bytes(-len(raw) % _ALIGN)]
        size += len(raw) + -len(raw) % _ALIGN
    header = json.dumps({"meta": meta, "arrays": table}).encode()
    header += b" " * (-(_PREFIX.size + len(header)) % _ALIGN)
    total = _PREFIX.size + len(header) + size + _DIGEST
    prefix = _PREFIX.pack(_MAGIC, kind.encode(), version, len(header), total)
    digest = hashlib.sha256()
    with atomic(path) as stream:
        for piece in (prefix, header, *body):
            digest.update(piece)
            stream.write(piece)
        stream.write(digest.digest())


def read(path: Path, kind: str, newest: int) -> tuple[dict[str, Any], dict[str, Array]]:
    """Check a file and map it. The header's values gain `version`."""
    try:
        with path.open("rb") as stream:
            prefix = stream.read(_PREFIX.size)
            if not prefix or not _MAGIC.startswith(prefix[: len(_MAGIC)]):
                raise MotjusteError(f"{path} is not a motjuste {kind} file. Check the path.")
            data: bytes | mmap.mmap
            if os.name == "nt":  # there, nobody can replace a file while it is mapped
                data = prefix + stream.read()
            else:
                data = mmap.mmap(stream.fileno(), 0, access=mmap.ACCESS_READ)
    except OSError as error:
        raise MotjusteError(
            f"Cannot read the {kind} {path}: {error.strerror}. Check the path."
        ) from error
    remedy = "Copy or build it again."
    if len(prefix) < _PREFIX.size:
        raise MotjusteError(f"{path} is truncated: it has only {len(data)} bytes. {remedy}")
    _, found, version, header_size, total = _PREFIX.unpack(prefix)
    if found.rstrip(b"\0") != kind.encode():
        raise MotjusteError(f"{path} is a motjuste file, but no {kind}. Check the path.")
    if version > newest:
        raise MotjusteError(
            f"{path} has {kind} format {version}, and this motjuste reads up to {newest}. "
            "Upgrade motjuste."
        )
    if len(data) < total:
        raise MotjusteError(f"{path} is truncated: {len(data):,} of {total:,} bytes. {remedy}")
    if hashlib.sha256(memoryview(data)[:-_DIGEST]).digest() != data[-_DIGEST:]:
        raise MotjusteError(f"{path} is damaged: its checksum does not match. {remedy}")
    body = _PREFIX.size + header_size
    header = json.loads(data[_PREFIX.size : body])
    arrays = {name: _array(data, body, entry) for name, entry in header["arrays"].items()}
    return header["meta"] | {"version": version}, arrays


def _array(data: bytes | mmap.mmap, body: int, entry: dict[str, Any]) -> Array:
    start, dtype = body + entry["offset"], np.dtype(entry["dtype"])
    if "deflated" not in entry:
        return np.ndarray(entry["shape"], dtype, data, start)
    raw = np.frombuffer(zlib.decompress(data[start : start + entry["deflated"]]), np.uint8)
    planes = raw.reshape(dtype.itemsize, -1)
    return np.asarray(np.stack(list(planes), axis=1).view(dtype).reshape(entry["shape"]))


def pack_strings(strings: Iterable[str]) -> Array:
    """Strings without line breaks, as bytes to store."""
    return np.frombuffer("".join(f"{string}\n" for string in strings).encode(), np.uint8)


def unpack_strings(packed: Array) -> list[str]:
    """The inverse of `pack_strings`."""
    return packed.tobytes().decode().split("\n")[:-1]


def stored_fields(value: Any, prefix: str = "") -> dict[str, Array]:
    """The arrays that store a dataclass of arrays, string lists, `Ragged` and such dataclasses."""
    arrays: dict[str, Array] = {}
    for item in fields(value):
        name, part = prefix + item.name, getattr(value, item.name)
        if isinstance(part, Ragged):
            arrays |= {name: part.items, f"{name}.sizes": np.diff(part.bounds).astype(np.int32)}
        elif is_dataclass(part):
            arrays |= stored_fields(part, f"{name}.")
        else:
            arrays[name] = pack_strings(part) if isinstance(part, list) else part
    return arrays


def loaded_fields(kind: type[_Stored], arrays: Mapping[str, Array], prefix: str = "") -> _Stored:
    """The inverse of `stored_fields`."""
    values: dict[str, Any] = {}
    for key, hint in get_type_hints(kind).items():
        name = prefix + key
        if hint is Ragged:
            values[key] = Ragged(np.append(0, np.cumsum(arrays[f"{name}.sizes"])), arrays[name])
        elif isinstance(hint, type) and is_dataclass(hint):
            values[key] = loaded_fields(hint, arrays, f"{name}.")
        else:
            values[key] = unpack_strings(arrays[name]) if hint == list[str] else arrays[name]
    return kind(**values)
