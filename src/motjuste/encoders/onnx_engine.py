"""The default engine: the BERT family on ONNX Runtime, with frozen-context passes."""

import hashlib
import json
import os
from collections import deque
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any
from weakref import WeakValueDictionary

import numpy as np
from tokenizers import Tokenizer

from motjuste.encoders import hub
from motjuste.encoders.onnx_model import MANIFEST, OnnxModel, Pass, Passed, packed
from motjuste.encoders.protocol import EncoderInfo, Encoding
from motjuste.encoders.subwords import (
    Subwords,
    check_length,
    covering,
    mask_id_of,
    prepare,
    tokenize,
    tokenize_masked,
)
from motjuste.errors import MotjusteError
from motjuste.jobs.batching import hold
from motjuste.maths.arrays import Array
from motjuste.storage.files import cache_folder
from motjuste.text.spans import Span, Target

FAMILY = ("bert", "camembert", "electra", "mpnet", "roberta", "xlm-roberta")
_CONVERSION = 2  # raise it when the converted files change, so that old ones are passed over
_SWAPPED_TOKENS = 128  # in one pass, so that its attention stays cheap
_SENTENCES_KEPT = 2
_HIDDEN = np.float32(-1e4)
_Sentence = tuple[str, tuple[int, ...]]  # a text, and its layers


class UnsupportedModelError(MotjusteError):
    """A model that only the torch engine can run."""


class OnnxEncoder:
    """A `FreezingEncoder`. It converts its model on first use, and is safe to share."""

    def __init__(self, model: str, precision: str = "int8", threads: int | None = None) -> None:
        config = _config(model)
        self._tokenizer = load_tokenizer(model)
        weights = needed_file(model, "model.safetensors")
        folder = converted_folder(model, precision, weights)

        def convert() -> None:
            from motjuste.encoders import onnx_convert

            onnx_convert.convert(config, weights, self._tokenizer, precision, folder)

        self._model = OnnxModel(folder, convert, threads)
        self._arguments = hub.portable_name(model), precision, threads
        self.precision, self.mask_id = precision, mask_id_of(self._tokenizer)
        # One pass serves every target of a sentence, and the expression around each.
        self._frozen = WeakValueDictionary[_Sentence, _Frozen]()
        self._recent = deque[_Frozen](maxlen=_SENTENCES_KEPT)
        shape = self._model.architecture
        self.info = EncoderInfo(
            model, shape.fingerprint, shape.depth, shape.width, shape.max_tokens
        )

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), self._arguments

    def count_tokens(self, texts: Sequence[str]) -> list[int]:
        """See `Encoder`."""
        return [len(self._tokenizer.encode(text)) for text in texts]

    def encode(self, texts: Sequence[str], layers: Sequence[int]) -> list[Encoding]:
        """See `Encoder`."""
        return self._encoded([tokenize(self._tokenizer, text) for text in texts], layers)

    def encode_masked(self, targets: Sequence[Target], layers: Sequence[int]) -> list[Encoding]:
        """See `MaskingEncoder`."""
        masked = [tokenize_masked(self._tokenizer, target, self.mask_id) for target in targets]
        return self._encoded(masked, layers)

    def _encoded(self, tokenized: Sequence[Subwords], layers: Sequence[int]) -> list[Encoding]:
        passed = self._model.run([self._whole(text, layers) for text in tokenized])
        pairs = zip(tokenized, passed, strict=True)
        return [Encoding(text.offsets, states) for text, (states, _) in pairs]

    def freeze(self, text: str, layers: Sequence[int]) -> "_Frozen":
        """See `FreezingEncoder`."""
        sentence = text, tuple(layers)
        if (frozen := self._frozen.get(sentence)) is None:
            subwords = tokenize(self._tokenizer, text)
            whole = self._whole(subwords, layers, remembers=True)
            frozen = _Frozen(self._model, self._tokenizer, text, subwords.offsets, whole)
            self._frozen[sentence] = frozen
            self._recent.append(frozen)
        hold(frozen)  # for this task's next target, however many other sentences pass
        return frozen

    def _whole(self, text: Subwords, layers: Sequence[int], remembers: bool = False) -> Pass:
        check_length(len(text.ids), self.info.max_tokens)
        positions = np.arange(len(text.ids))
        bias = self._model.embeddings.bias(positions, positions)
        return Pass(text.ids, positions, bias, layers, remembers=remembers)


class _Frozen:
    """A `FrozenContext`: candidates attend to themselves and to the text without its target."""

    def __init__(
        self, model: OnnxModel, tokenizer: Tokenizer, text: str, offsets: Array, whole: Pass
    ) -> None:
        self._model, self._tokenizer, self._text = model, tokenizer, text
        self._offsets, self._whole = offsets, whole
        self._done: Passed | None = None

    @property
    def encoding(self) -> Encoding:
        """See `FrozenContext`."""
        return Encoding(self._offsets, self._passed[0])

    def swap(self, span: Span, words: Sequence[str]) -> Array:
        """See `FrozenContext`."""
        target = covering(self._offsets, span)
        pieces = [self._subwords(span, word) for word in words]
        rows = [row for row, ids in enumerate(pieces) if len(ids)]
        vectors = np.zeros((len(words), *self._passed[0].shape[1:]), np.float32)
        for run in packed([len(pieces[row]) for row in rows], _SWAPPED_TOKENS):
            own = [pieces[rows[place]] for place in run]
            ((states, _),) = self._model.run([self._pass(own, target)])
            parts = np.split(states, np.cumsum([*map(len, own)])[:-1])
            vectors[[rows[place] for place in run]] = [part.mean(axis=0) for part in parts]
        return vectors

    def _subwords(self, span: Span, word: str) -> Array:
        """The ids that `word` gets at `span`. BPE's depend on the character before it."""
        before = self._text[max(span[0] - 1, 0) : span[0]]
        lead = f"a{before}" if before.isspace() else before
        return _ids_after(self._tokenizer, lead, word)

    def _pass(self, pieces: list[Array], target: Array) -> Pass:
        lengths = np.array([len(ids) for ids in pieces])
        firsts = np.cumsum(lengths) - lengths
        owner = np.repeat(np.arange(len(pieces)), lengths)
        positions = target[0] + np.arange(len(owner)) - firsts[owner]
        positions = np.minimum(positions, self._model.architecture.max_tokens - 1)
        context = len(self._offsets)
        bias = self._model.embeddings.bias(positions, np.append(np.arange(context), positions))
        bias[:, :, target] = _HIDDEN
        bias[:, :, context:] += _HIDDEN * (owner[:, None] != owner[None, :])
        return Pass(np.concatenate(pieces), positions, bias, self._whole.layers, self._passed[1])

    @property
    def _passed(self) -> Passed:
        if self._done is None:
            (self._done,) = self._model.run([self._whole])
        return self._done


@lru_cache(4096)
def _ids_after(tokenizer: Tokenizer, lead: str, word: str) -> Array:
    subwords = tokenize(tokenizer, lead + word)
    ids: Array = subwords.ids[covering(subwords.offsets, (len(lead), len(lead + word)))]
    return ids


def converted_folder(model: str, precision: str, weights: Path) -> Path:
    """Where a model's conversion is kept. Its name depends on the weights, not on their place."""

    def named(version: int, key: str, name: str) -> Path:
        code = hashlib.sha256(f"{version} {key}".encode(errors="replace")).hexdigest()[:12]
        return cache_folder() / "onnx" / f"{name}-{precision}-{code}"

    stat = weights.stat()  # by which version 0.1 named it
    old = named(1, f"{weights.resolve()} {stat.st_size} {stat.st_mtime_ns}", Path(model).name)
    new = named(_CONVERSION, hub.file_digest(weights), "model")
    return old if (old / MANIFEST).exists() and not os.access(old, os.W_OK) else new


def needed_file(model: str, name: str) -> Path:
    """A model's file, or an error."""
    path = hub.model_file(model, name)
    if path is None:
        raise UnsupportedModelError(
            f"The model {model!r} has no {name}, which the onnx engine needs. "
            "Check the name, or use --engine torch, from the [torch] extra."
        )
    return path


def _config(model: str) -> dict[str, Any]:
    name, stack = hub.split_stack(model)
    path = needed_file(name, "config.json")
    try:
        config: dict[str, Any] = json.loads(path.read_bytes())
    except ValueError as error:
        raise MotjusteError(f"{path} is not JSON ({error}). Download it again.") from error
    if (
        stack
        or config.get("model_type") not in FAMILY
        or config.get("hidden_act", "gelu") != "gelu"
        or config.get("position_embedding_type", "absolute") != "absolute"
        or config.get("is_decoder")
    ):
        raise UnsupportedModelError(
            f"The onnx engine runs standard {', '.join(FAMILY)} models, and {model!r} "
            f"({config.get('model_type')}) is not one. Use --engine torch, from the [torch] extra."
        )
    return config


def load_tokenizer(model: str) -> Tokenizer:
    """A model's tokenizer, prepared."""
    path = needed_file(model, "tokenizer.json")
    try:
        return prepare(Tokenizer.from_file(str(path)))
    except Exception as error:  # the tokenizers library raises nothing narrower
        raise MotjusteError(f"Cannot read {path} ({error}). Download it again.") from error
