"""An index in memory and on disk."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from motjuste.encoders.protocol import EncoderInfo
from motjuste.errors import MotjusteError, UsageError
from motjuste.index.tables import CompressedTable, FullTable, Table
from motjuste.maths.arrays import Array
from motjuste.storage import container
from motjuste.storage.files import SHIPPED, digest

FORMAT_VERSION = 1
_TABLES: dict[str, type[Table]] = {"full": FullTable, "4-bit": CompressedTable}


@dataclass(frozen=True)
class Index:
    """The decontextualised embeddings of a vocabulary, and how they were made."""

    words: list[str]
    table: Table
    model: str
    fingerprint: str
    layers: tuple[int, ...]
    lang: str
    settings: dict[str, Any]

    @cached_property
    def rows(self) -> dict[str, int]:
        """Each word's row."""
        return {word: row for row, word in enumerate(self.words)}

    def clusters(self, spellings: Iterable[str]) -> Array | None:
        """The vectors of the first of some words that the index has: (clusters, dim)."""
        rows = (self.rows[word] for word in spellings if word in self.rows)
        return next(map(self.table.vectors, rows), None)

    @property
    def storage(self) -> str:
        """How the vectors are stored: `full` or `4-bit`."""
        return next(name for name, kind in _TABLES.items() if isinstance(self.table, kind))

    @cached_property
    def identity(self) -> str:
        """A digest that tells this index from one of other words, sentences or settings."""
        made = self.fingerprint, self.layers, self.storage, self.table.shape, self.settings
        return digest(*made, "\n".join(self.words))

    def check_encoder(self, info: EncoderInfo) -> None:
        """Refuse an encoder whose vectors cannot be compared with these."""
        if info.fingerprint != self.fingerprint:
            raise MotjusteError(
                f"The index was built with {self.model} (fingerprint {self.fingerprint}), but "
                f"the encoder is {info.name} (fingerprint {info.fingerprint}). Use the index's "
                "own model, or make an index for this one with `motjuste index build`."
            )

    def save(self, path: Path) -> None:
        """Write the index atomically."""
        arrays = container.stored_fields(self.table)
        arrays["words"] = container.pack_strings(self.words)
        container.write(path, "index", FORMAT_VERSION, self._header(), arrays)

    def _header(self) -> dict[str, Any]:
        return {
            "storage": self.storage,
            "lang": self.lang,
            "model": self.model,
            "fingerprint": self.fingerprint,
            "layers": list(self.layers),
            "settings": self.settings,
        }


def load_index(path: Path) -> Index:
    """Open an index file, after checking its version and checksum."""
    return _index(*container.read(path, "index", FORMAT_VERSION))


def describe_index(path: Path) -> dict[str, Any]:
    """What `index info` shows."""
    header, arrays = container.read(path, "index", FORMAT_VERSION)
    words, clusters, dim = _index(header, arrays).table.shape
    size = {"words": words, "clusters": clusters, "dimensions": dim, "bytes": path.stat().st_size}
    return {"path": str(path), "format_version": header.pop("version")} | size | header


def _index(header: dict[str, Any], arrays: dict[str, Array]) -> Index:
    kind = _TABLES[header["storage"]]
    return Index(
        words=container.unpack_strings(arrays["words"]),
        table=container.loaded_fields(kind, arrays),
        model=header["model"],
        fingerprint=header["fingerprint"],
        layers=tuple(header["layers"]),
        lang=header["lang"],
        settings=header["settings"],
    )


def shipped_languages() -> list[str]:
    """The languages for which an index comes with the package."""
    return sorted(path.stem for path in SHIPPED.glob("*.index"))


def shipped_index(lang: str) -> Path:
    """The path of the index that comes with the package for a language."""
    shipped = shipped_languages()
    if lang not in shipped:
        raise UsageError(
            f"No index ships for the language {lang!r}, only for {', '.join(shipped)}. "
            "Make one with `motjuste index build`, and pass it as --index."
        )
    return SHIPPED / f"{lang}.index"


def default_model(lang: str | None) -> str:
    """The model of the index that ships for a language."""
    if lang not in (None, *shipped_languages()):
        raise UsageError(
            f"No model is the default for the language {lang!r}. Name one that knows it, such as "
            "--model sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2."
        )
    return load_index(shipped_index(lang or "en")).model
