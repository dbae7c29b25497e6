"""Keeping what the models compute, so that fitting again runs them little."""

import json
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from motjuste.encoders.causal import CausalModel
from motjuste.encoders.protocol import Encoder
from motjuste.encoders.reading import Reading
from motjuste.languages.protocol import Features
from motjuste.maths.arrays import Array
from motjuste.storage.files import atomic, digest, write_text
from motjuste.substitute.fluent.fluency import Fluency
from motjuste.substitute.fluent.sight import Reader
from motjuste.text.edits import Edit
from motjuste.text.spans import Target


class KeptReading(Reading):
    """A `Reading` whose vectors are kept on disk, so that fitting again encodes little."""

    def __init__(self, encoder: Encoder, window: Target, layers: Sequence[int], work: Path) -> None:
        self._arguments = encoder, window, layers
        name = digest(encoder.info.fingerprint, list(layers), window.text, window.span)
        self._path = work / "readings" / f"{name}.npz"
        self.window = window
        self.vectors = self._kept([""])[0]

    def swap(self, words: Sequence[str]) -> Array:
        """See `Reading`."""
        return self._kept(words)

    def _kept(self, words: Sequence[str]) -> Array:
        """The empty word stands for the target itself."""
        known: dict[str, Array] = {}
        if self._path.exists():
            with np.load(self._path) as stored:
                known = dict(zip(stored["words"].tolist(), stored["vectors"], strict=True))
        if missing := sorted(set(words) - known.keys()):
            reading = Reading(*self._arguments, frozen=True)
            known |= zip(missing, reading.swap(missing).astype(np.float16), strict=True)
            known[""] = reading.vectors.astype(np.float16)
            with atomic(self._path) as stream:
                np.savez(stream, words=list(known), vectors=np.array(list(known.values())))
        vectors = np.array([known[word] for word in words], np.float32)
        return vectors.reshape(len(words), *known[""].shape)


def keep_readings(reader: Reader, work: Path) -> None:
    """Have a reader keep its vectors under `work`."""
    reader.read = lambda window: KeptReading(reader.encoder, window, reader.layers, work)


class KeptFluency(Fluency):
    """A `Fluency` whose features are kept on disk."""

    def __init__(self, model: CausalModel, work: Path) -> None:
        super().__init__(model)
        self._work = work

    def features(self, target: Target, edits: Sequence[Edit]) -> Features:
        """See `Fluency`."""
        ordered = sorted(edits, key=repr)
        path = self._work / "fluency" / f"{digest(target.text, repr(ordered))}.json"
        if not path.exists():
            found = super().features(target, ordered)
            write_text(path, json.dumps({name: column.tolist() for name, column in found.items()}))
        rows = [ordered.index(edit) for edit in edits]
        return {name: np.array(x)[rows] for name, x in json.loads(path.read_bytes()).items()}
