"""Stage one of a build: encode shards of sentences, and spill their occurrences to disk."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any

import numpy as np

from motjuste.encoders.protocol import Encoder, EncoderInfo
from motjuste.encoders.subwords import word_vector
from motjuste.errors import MotjusteError
from motjuste.index.clustering import Occurrences
from motjuste.index.cover import Sample
from motjuste.index.sampling import Sampling, draw_samples
from motjuste.jobs.progress import Progress
from motjuste.jobs.workers import Workers, save_array
from motjuste.maths.arrays import Array, unit
from motjuste.storage import container
from motjuste.storage.files import digest

SHARD_SENTENCES = 500
_VECTORS = ("direction", "length")


@dataclass(frozen=True)
class Shard:
    """One unit of stage one. It holds all that a worker needs beside the encoder."""

    sentences: list[str]
    occurrences: Array  # as in `Sample`, with sentences counted from the shard's first
    layers: tuple[int, ...]
    summed: bool
    fingerprint: str


@dataclass(frozen=True)
class Spill:
    """Every occurrence's vectors, on disk. With `layers` None, only their sum was kept."""

    folder: Path
    words: list[str]
    counts: Array  # (words,) occurrences of each
    layers: tuple[int, ...] | None
    shards: list[Path]

    def first(self, words: int | None) -> "Spill":
        """Only the first so many words that have an occurrence, or all."""
        if words is None:
            return self
        stop = int(np.flatnonzero(self.counts)[words - 1]) + 1
        return replace(self, words=self.words[:stop], counts=self.counts[:stop])

    def read(self, first: int, stop: int, columns: Sequence[int]) -> Occurrences:
        """A range of words' occurrences, at some of the kept layers."""
        pieces: list[list[Array]] = []
        for path, (words, layout, offset) in zip(self.shards, self._directory, strict=True):
            start, end = np.searchsorted(words, [first, stop]).tolist()
            if start < end or not pieces:
                records = np.memmap(path, layout, "r", offset, (len(words),))[start:end]
                pieces.append([words[start:end], *(records[name][:, columns] for name in _VECTORS)])
        words, directions, lengths = map(np.concatenate, zip(*pieces, strict=True))
        return Occurrences(words, directions, lengths)

    @cached_property
    def _directory(self) -> list[tuple[Array, np.dtype[Any], int]]:
        """Each shard's words, record layout and header size."""
        mapped = (np.load(path, mmap_mode="r") for path in self.shards)
        return [
            (np.load(_word_file(path)), records.dtype, records.offset)
            for path, records in zip(self.shards, mapped, strict=True)
        ]


def describe(encoder: Encoder) -> tuple[EncoderInfo, str | None]:
    """All that decides an encoder's vectors: its weights, and its precision if it has a choice."""
    return encoder.info, getattr(encoder, "precision", None)


def encode_shard(encoder: Encoder, shard: Shard) -> Array:
    """One record for each occurrence, ordered by word.

    A vector is kept as a half-precision direction and a length, since some models' values
    overflow half precision. `direction` is (layers, parts, dim) and `length` (layers, parts).
    """
    info = encoder.info
    if info.fingerprint != shard.fingerprint:
        raise MotjusteError(f"The workers have different weights for {info.name}. Update them.")
    shape = (1 if shard.summed else len(shard.layers), info.parts, info.width // info.parts)
    fields = [("word", "<i4"), ("length", "<f4", shape[:2]), ("direction", "<f2", shape)]
    lengths = np.array(encoder.count_tokens(shard.sentences))
    rows = shard.occurrences[lengths[shard.occurrences[:, 0]] <= info.max_tokens]
    rows = rows[np.argsort(rows[:, 1], kind="stable")]
    records = np.zeros(len(rows), fields)
    records["word"] = rows[:, 1]
    by_length = sorted(set(rows[:, 0].tolist()), key=lambda sentence: lengths[sentence])
    for first in range(0, len(by_length), 64):
        batch = by_length[first : first + 64]
        encodings = encoder.encode([shard.sentences[i] for i in batch], shard.layers)
        for sentence, encoding in zip(batch, encodings, strict=True):
            in_sentence = np.flatnonzero(rows[:, 0] == sentence)
            vectors = np.array(
                [word_vector(encoding, tuple(span)) for span in rows[in_sentence, 2:]]
            )
            vectors = (vectors.sum(axis=1) if shard.summed else vectors).reshape(-1, *shape)
            records["length"][in_sentence] = np.linalg.norm(vectors, axis=-1)
            records["direction"][in_sentence] = unit(vectors)
    return records


def spill_corpus(
    files: Sequence[Path],
    workers: Workers[Encoder],
    sampling: Sampling,
    layers: tuple[int, ...],
    keep_layers: bool,
    work: Path,
    progress: Progress,
) -> Spill:
    """Sample and encode a corpus under `work`, reusing what an equal call left there.

    With `keep_layers`, every layer from the first to the last is kept, and not only `layers`.
    """
    info, precision = workers.use(describe)
    if keep_layers:
        layers = tuple(range(min(*layers, 1), info.depth + 1))
    stamps = [(path.name, path.stat().st_size, path.stat().st_mtime_ns) for path in files]
    name = f"sample-{digest(stamps, asdict(sampling))}"
    rounds = [work / f"{name}-{number:03}" for number in range(sampling.rounds)]
    sizes = _ensure_samples(rounds, files, sampling, progress)
    folder = work / f"shards-{digest(name, info.fingerprint, precision, layers, keep_layers)}"
    starts = [
        (path, first)
        for path, size in zip(rounds, sizes, strict=True)
        for first in range(0, size, SHARD_SENTENCES)
    ]
    paths = [folder / f"{number:06}.npy" for number in range(len(starts))]
    load = lru_cache(1)(load_sample)

    def encode(number: int) -> None:
        path, first = starts[number]
        sample, stop = load(path), first + SHARD_SENTENCES
        start, end = np.searchsorted(sample.occurrences[:, 0], [first, stop])
        rows = sample.occurrences[start:end] - [first, 0, 0, 0]
        texts = [sample.sentences[n] for n in range(first, min(stop, len(sample.sentences)))]
        shard = Shard(texts, rows, layers, not keep_layers, info.fingerprint)
        records = workers.use(encode_shard, shard)
        save_array(_word_file(paths[number]), records["word"])
        save_array(paths[number], records)

    workers.make_missing("Encoding sentences", encode, paths, progress)
    words = load(rounds[-1]).words
    counts = np.zeros(len(words), np.int64)
    for path in paths:
        counts += np.bincount(np.load(_word_file(path)), minlength=len(counts))
    return Spill(folder, words, counts, layers if keep_layers else None, paths)


def _word_file(shard: Path) -> Path:
    """The shard's words alone, so that finding a range does not page in the vectors."""
    return shard.with_suffix(".words.npy")


def load_sample(path: Path) -> Sample:
    """One round's sample, mapped from its file."""
    return container.loaded_fields(Sample, container.read(path, "sample", 1)[1])


def _ensure_samples(
    paths: Sequence[Path], files: Sequence[Path], sampling: Sampling, progress: Progress
) -> list[int]:
    """Each round's number of sentences. Unless every round's file is whole, all are drawn again."""
    try:
        return [len(load_sample(path).sentences) for path in paths]
    except MotjusteError:
        sizes = []
        for path, sample in zip(paths, draw_samples(files, sampling, progress), strict=True):
            container.write(path, "sample", 1, {}, container.stored_fields(sample))
            sizes.append(len(sample.sentences))
        return sizes
