"""Importing the vectors that Wada et al. published."""

import re
from collections.abc import Iterable
from pathlib import Path

import numpy as np

from motjuste.encoders.hub import portable_name
from motjuste.encoders.loading import choose_layers
from motjuste.encoders.protocol import EncoderInfo
from motjuste.errors import MotjusteError
from motjuste.index.format import Index
from motjuste.index.tables import make_table
from motjuste.maths.arrays import Array
from motjuste.text.files import read_lines


def import_vectors(
    folder: Path,
    info: EncoderInfo,
    *,
    lang: str = "en",
    layers: Iterable[int] | None = None,
    compressed: bool = True,
) -> Index:
    """Make an index from one word2vec text file for each cluster: `K4/K0/vec*.txt` and so on.

    Unless `layers` are given, a name such as `vec3-22.txt` says which were summed.
    """
    if info.parts != 1:
        raise MotjusteError("Vectors are of one stack. End --model in #encoder or #decoder.")
    files = _cluster_files(folder)
    if layers is None and (named := re.match(r"vec(\d+)(?:-(\d+))?\.", files[0].name)):
        stated = range(int(named[1]), int(named[2] or named[1]) + 1)
        layers = stated if stated and stated[-1] <= info.depth else None
    clusters = [_read_word2vec(path, info) for path in files]
    words = list(dict.fromkeys(word for cluster in clusters for word in cluster))
    means = np.empty((len(words), len(clusters), info.width), np.float32)
    for row, word in enumerate(words):
        found = [cluster[word] for cluster in clusters if word in cluster]
        means[row] = [found[k % len(found)] for k in range(len(clusters))]
    return Index(
        words=words,
        table=make_table(means, compressed),
        model=portable_name(info.name),
        fingerprint=info.fingerprint,
        layers=choose_layers(info, layers),
        lang=lang,
        settings={"imported_from": folder.resolve().name},
    )


def _cluster_files(folder: Path) -> list[Path]:
    """The files of the one set of clusters in or under `folder`, in order."""
    files = [
        path
        for path in sorted(folder.rglob("vec*.txt*"))
        if re.fullmatch(r"K\d+", path.parent.name)
    ]
    if not files:
        raise MotjusteError(
            f"Found no K0/vec*.txt, K1/vec*.txt and so on under {folder}. Check the path."
        )
    sets = sorted({str(path.parent.parent) for path in files})
    if len(sets) > 1:
        raise MotjusteError(f"{folder} holds several sets of vectors. Name one: {', '.join(sets)}.")
    stated = re.fullmatch(r"K(\d+)", Path(sets[0]).resolve().name)
    count = max(int(stated[1]) if stated else 0, *(int(path.parent.name[1:]) + 1 for path in files))
    ordered = []
    for k in range(count):
        chosen = [path for path in files if path.parent.name == f"K{k}"]
        if len(chosen) != 1:
            raise MotjusteError(
                f"{Path(sets[0], f'K{k}')} has {len(chosen)} vec*.txt files. It needs exactly one."
            )
        ordered += chosen
    return ordered


def _read_word2vec(path: Path, info: EncoderInfo) -> dict[str, Array]:
    vectors: dict[str, Array] = {}
    stated = rows = 0
    for number, line in enumerate(read_lines(path), 1):
        fields = line.split()
        if not rows and len(fields) == 2 and all(field.isdecimal() for field in fields):
            stated = int(fields[0])
        elif fields:
            rows += 1
            vectors[fields[0]] = _vector(fields[1:], f"{path}, line {number}", info)
    if rows < max(stated, 1):
        raise MotjusteError(f"{path} is cut short: it has {rows} vectors. Download it again.")
    return vectors


def _vector(fields: list[str], where: str, info: EncoderInfo) -> Array:
    if len(fields) != info.width:
        raise MotjusteError(
            f"{where} has {len(fields)} values, and {info.name} gives {info.width}. "
            "Pass the --model that made these vectors, and check that the file is whole."
        )
    try:
        vector = np.array(fields, np.float32)
    except ValueError as error:
        raise MotjusteError(f"{where}: {error}. Download the file again.") from error
    if not np.isfinite(vector).all():
        raise MotjusteError(f"{where} has a value that is not finite. Remove that line.")
    return vector
