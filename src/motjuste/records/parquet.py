"""Parquet, in and out, a batch of rows at a time."""

import json
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import Any, BinaryIO

from motjuste.errors import MotjusteError, require

require("parquet", "Parquet", "pyarrow")
import pyarrow as pa  # noqa: E402
from pyarrow import parquet  # noqa: E402

_BATCH = 1024
_Rows = list[dict[str, Any]]


def read_rows(path: Path) -> Iterator[tuple[int, Any, None]]:
    """Each row's number and values. What JSON lacks, such as a date, becomes a string."""
    rows = (row for batch in _batches(path) for row in batch.to_pylist())
    return ((n, json.loads(json.dumps(row, default=str)), None) for n, row in enumerate(rows, 1))


def count_rows(path: Path) -> int:
    """Of a file that has been opened before."""
    return int(parquet.read_metadata(path).num_rows)


def write_rows(
    stream: BinaryIO, groups: Callable[[], Iterable[_Rows]], source: Path | None
) -> None:
    """`groups` gives each record's rows, and is called twice: first to find the columns' types.

    If the records came from a Parquet `source`, its columns that JSON lacks are copied from there.
    """
    try:
        schemas = dict.fromkeys(table.schema for table in _tables(groups(), source))
        schema = pa.unify_schemas([*schemas, pa.schema([])], promote_options="permissive")
        with parquet.ParquetWriter(stream, schema) as writer:
            for table in _tables(groups(), source):
                both = pa.concat_tables([schema.empty_table(), table], promote_options="permissive")
                writer.write_table(both.cast(schema))
    except (pa.ArrowException, OverflowError, UnicodeError) as error:
        raise MotjusteError(
            f"These records do not fit Parquet's columns ({error}). End --output in .jsonl."
        ) from error


def _tables(groups: Iterable[_Rows], source: Path | None) -> Iterator[Any]:
    remaining, originals = iter(groups), _batches(source) if source else None
    while True:
        original = next(originals, None) if originals else None
        batch = list(islice(remaining, _BATCH if original is None else len(original)))
        if not batch:
            return
        rows = [row for group in batch for row in group]
        names = dict.fromkeys(name for row in rows for name in row)
        columns = {name: [row.get(name) for row in rows] for name in names}
        if original is not None:
            owners = [place for place, group in enumerate(batch) for _ in group]
            exotic = (field.name for field in original.schema if not _is_plain(field.type))
            columns |= {
                name: original.column(name).take(owners) for name in exotic if name in names
            }
        yield pa.table(columns)


def _is_plain(kind: Any) -> bool:
    """Whether its values come back from JSON as they were."""
    if pa.types.is_nested(kind):
        fields = (kind.field(place).type for place in range(kind.num_fields))
        return not pa.types.is_map(kind) and all(map(_is_plain, fields))
    return not any(word in str(kind) for word in ("time", "date", "duration", "decimal", "binary"))


def _batches(path: Path) -> Iterator[Any]:
    try:
        yield from parquet.ParquetFile(path).iter_batches(_BATCH)
    except (OSError, pa.ArrowException) as error:
        raise MotjusteError(f"Cannot read {path} as Parquet ({error}). Check the file.") from error
