"""A target as an encoder sees it, and other words in its place."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from motjuste.encoders.protocol import Encoder, FreezingEncoder
from motjuste.encoders.subwords import covering, word_vector
from motjuste.errors import UsageError
from motjuste.maths.arrays import Array
from motjuste.text.spans import Target
from motjuste.text.windows import REACH, clean, window_around

_EXACT_BATCH, _BATCH = 32, 64


def fitted_window(encoder: Encoder, target: Target) -> Target:
    """The widest window around the target, up to `REACH`, that the encoder takes."""
    reach = REACH
    while True:
        window = window_around(target, reach)
        (tokens,) = encoder.count_tokens([window.text])
        if tokens <= encoder.info.max_tokens or not reach:
            return window
        reach = reach * 2 // 3


class Reading:
    """One pass over a target's window. `vectors` is f^l(x, c): (layers, width)."""

    def __init__(
        self, encoder: Encoder, target: Target, layers: Sequence[int], frozen: bool = False
    ) -> None:
        self._encoder, self._layers = encoder, layers
        self.window = fitted_window(encoder, target)
        self._frozen = None
        if frozen and isinstance(encoder, FreezingEncoder):
            self._frozen = encoder.freeze(self.window.text, layers)
            encoding = self._frozen.encoding
        else:
            (encoding,) = encoder.encode([self.window.text], layers)
        if not len(covering(encoding.offsets, self.window.span)):
            raise UsageError(
                f"The model sees nothing in the target {target.word!r}. Choose a word."
            )
        self.vectors = word_vector(encoding, self.window.span)

    def swap(self, words: Sequence[str]) -> Array:
        """f^l(y, c) for each word: (words, layers, width)."""
        words = [clean(word) for word in words]
        if self._frozen:
            return self._frozen.swap(self.window.span, words)
        vectors = np.zeros((len(words), *self.vectors.shape), np.float32)
        for first in range(0, len(words), _EXACT_BATCH):
            swapped = [
                fitted_window(self._encoder, self.window.replaced(word))
                for word in words[first : first + _EXACT_BATCH]
            ]
            encodings = self._encoder.encode([item.text for item in swapped], self._layers)
            for row, (item, encoding) in enumerate(zip(swapped, encodings, strict=True), first):
                vectors[row] = word_vector(encoding, item.span)
        return vectors


def word_vectors(
    encoder: Encoder, targets: Sequence[Target], layers: Sequence[int], pooling: str = "mean"
) -> Array:
    """(targets, layers, width). Targets that share a sentence share its pass."""
    windows = [fitted_window(encoder, target) for target in targets]
    rows: defaultdict[str, list[int]] = defaultdict(list)
    for row, window in enumerate(windows):
        rows[window.text].append(row)
    lengths = dict(zip(rows, encoder.count_tokens(list(rows)), strict=True))
    texts = sorted(rows, key=lengths.__getitem__)
    vectors = np.zeros((len(targets), len(layers), encoder.info.width), np.float32)
    for first in range(0, len(texts), _BATCH):
        batch = texts[first : first + _BATCH]
        for text, encoding in zip(batch, encoder.encode(batch, layers), strict=True):
            for row in rows[text]:
                vectors[row] = word_vector(encoding, windows[row].span, pooling)
    return vectors
