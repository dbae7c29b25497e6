"""Building an index from a corpus: sample, encode, cluster, store."""

import itertools
import re
import shutil
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from motjuste.encoders.hub import portable_name
from motjuste.encoders.loading import choose_layers
from motjuste.encoders.protocol import Encoder
from motjuste.errors import MotjusteError
from motjuste.index.clustering import cluster_words
from motjuste.index.format import Index
from motjuste.index.sampling import Sampling
from motjuste.index.spill import Spill, describe, spill_corpus
from motjuste.index.tables import make_table
from motjuste.jobs.progress import Progress, silent
from motjuste.jobs.workers import Workers, save_array
from motjuste.maths.arrays import Array
from motjuste.storage.files import check_writable, digest
from motjuste.text.files import COMPRESSED

_RANGE_OCCURRENCES = 8192


def corpus_files(paths: Iterable[Path]) -> list[Path]:
    """The files named, and the `.txt` files, compressed or not, under the folders named."""
    files: list[Path] = []
    for path in paths:
        if path.is_dir():
            found = sorted(item for item in path.rglob("*") if _is_text(item.relative_to(path)))
            found = [item for item in found if item.is_file()]
            if not found:
                raise MotjusteError(f"The folder {path} has no .txt files. Name the files instead.")
            files += found
        elif path.is_file():
            files.append(path)
        else:
            raise MotjusteError(
                f"The corpus {path} is not a file. Check the path; a pipe cannot serve, since a "
                "corpus is read twice."
            )
    return list(dict.fromkeys(files))


def _is_text(path: Path) -> bool:
    """Editors' backups, macOS's `._` files and whatever is hidden are no part of a corpus."""
    hidden = any(part.startswith(".") for part in path.parts)
    return not hidden and bool(re.search(rf"\.txt(?:{COMPRESSED})?$", path.name, re.IGNORECASE))


def word_ranges(counts: Array) -> list[tuple[int, int]]:
    """Cut the vocabulary into ranges that each fit in memory."""
    group = (np.cumsum(counts) - counts) // _RANGE_OCCURRENCES
    cuts = [0, *(np.flatnonzero(np.diff(group)) + 1).tolist(), len(counts)]
    return list(itertools.pairwise(cuts))


def cluster_spill(
    spill: Spill,
    layers: Sequence[int],
    clusters: int,
    seed: int,
    workers: Workers[Any],
    progress: Progress,
) -> Array:
    """The cluster means of every word that has an occurrence: (words, clusters, width)."""
    columns = [0] if spill.layers is None else [spill.layers.index(layer) for layer in layers]
    ranges = word_ranges(spill.counts)
    folder = spill.folder / f"clusters-{digest(columns, clusters, seed)}"
    paths = [folder / f"{first}-{stop}.npy" for first, stop in ranges]

    def cluster(number: int) -> None:
        found = spill.read(*ranges[number], columns)
        words = dict(enumerate(spill.words[slice(*ranges[number])], ranges[number][0]))
        save_array(paths[number], workers.run(cluster_words, found, words, clusters, seed))

    workers.make_missing("Clustering words", cluster, paths, progress)
    return np.concatenate([np.load(path) for path in paths])


def build_index(
    corpus: Iterable[Path],
    out: Path,
    encoder: Encoder | Workers[Encoder],
    sampling: Sampling,
    *,
    clusters: int = 4,
    layers: Iterable[int] | None = None,
    compressed: bool = True,
    keep_layers: bool = False,
    work: Path | None = None,
    progress: Progress = silent,
) -> Index:
    """Build an index and write it to `out`. Called again after a stop, it resumes.

    Work in progress lies beside `out` until the end, or in `work`, where it stays.
    """
    files = corpus_files(corpus)
    check_writable(out)
    workers = encoder if isinstance(encoder, Workers) else Workers(encoder)
    info, _ = workers.use(describe)
    chosen = choose_layers(info, layers)
    folder = work or out.with_name(f"{out.name}.motjuste-work")
    spill = spill_corpus(files, workers, sampling, chosen, keep_layers, folder, progress)
    if not spill.counts.any():
        raise MotjusteError(
            f"No sentence fits in the model's {info.max_tokens} subwords. "
            "Use a corpus of shorter sentences."
        )
    means = cluster_spill(spill, chosen, clusters, sampling.seed, workers, progress)
    index = Index(
        words=[word for word, count in zip(spill.words, spill.counts, strict=True) if count],
        table=make_table(means, compressed, info.parts),
        model=portable_name(info.name),
        fingerprint=info.fingerprint,
        layers=chosen,
        lang=sampling.lang,
        settings={
            "corpus": [path.name for path in files],
            "samples": sampling.samples,
            **({"fallbacks": sampling.fallbacks} if sampling.fallbacks else {}),
            **({"rare_samples": sampling.rare_samples} if sampling.rare_samples else {}),
            "max_samples": sampling.max_samples,
            "occurrences": int(spill.counts.sum()),
            "words_short_of_samples": int(np.isin(spill.counts, range(1, sampling.samples)).sum()),
            "clustered_on": "layers" if keep_layers else "layer sum",
            "seed": sampling.seed,
        },
    )
    index.save(out)
    if work is None:
        shutil.rmtree(folder, ignore_errors=True)
    return index
