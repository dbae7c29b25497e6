"""The vectors of many words in their sentences."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TypeVar

import numpy as np

from motjuste.encoders.protocol import Encoder, MaskingEncoder
from motjuste.encoders.reading import fitted_window
from motjuste.encoders.subwords import word_vector
from motjuste.index.spill import describe
from motjuste.jobs.progress import Progress
from motjuste.jobs.workers import Workers, save_array
from motjuste.maths.arrays import Array
from motjuste.storage.files import digest
from motjuste.text.spans import Target

_BATCH = 64
_SHARD = 1000
_Item = TypeVar("_Item")


def masked_vectors(
    encoder: MaskingEncoder, targets: Sequence[Target], layers: Sequence[int]
) -> Array:
    """The vectors of a mask token in each target's place: (targets, layers, width)."""
    vectors = []
    for first in range(0, len(targets), _BATCH):
        windows = [fitted_window(encoder, target) for target in targets[first : first + _BATCH]]
        encodings = encoder.encode_masked(windows, layers)
        vectors += [word_vector(e, w.span) for e, w in zip(encodings, windows, strict=True)]
    return np.array(vectors)


class ShardCache:
    """Keeps what an encoder computed, a thousand items to a file, so that a stopped job resumes."""

    def __init__(self, folder: Path, encoder: Encoder, jobs: int, progress: Progress) -> None:
        info, precision = describe(encoder)
        self._folder = folder / f"vectors-{digest(info.fingerprint, precision)}"
        self._workers, self._progress = Workers(encoder, jobs), progress
        self._name = Path(info.name).name

    def shards(
        self, what: str, items: Sequence[_Item], compute: Callable[[Sequence[_Item]], Array]
    ) -> list[Array]:
        """`compute`'s rows for each run of items, memory-mapped. `what` names the computation."""
        runs = [items[first : first + _SHARD] for first in range(0, len(items), _SHARD)]
        paths = [self._folder / f"{digest(what, repr(list(run)))}.npy" for run in runs]

        def make(number: int) -> None:
            save_array(paths[number], compute(runs[number]))

        self._workers.make_missing(f"{self._name}: {what}", make, paths, self._progress)
        return [np.load(path, mmap_mode="r") for path in paths]
