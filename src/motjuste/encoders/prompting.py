"""Wang and Zhang's remedy for position bias: the encoder reads each text inside a prompt."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from motjuste.encoders.protocol import Encoder, Encoding, FreezingEncoder, FrozenContext
from motjuste.errors import UsageError
from motjuste.maths.arrays import Array
from motjuste.text.spans import Span
from motjuste.text.windows import clean

PROMPTS = {"quotes": "“ [X] ”", "said": "She said : [X]", "document": "Document : [X]"}
MAX_PROMPT = 200


@dataclass(frozen=True)
class _Prompt:
    before: str
    after: str

    def around(self, text: str) -> str:
        return self.before + text + self.after

    def hidden_in(self, encoding: Encoding, text: str) -> Encoding:
        """Offsets in the user's text. The prompt's subwords get empty spans, as special ones do."""
        return Encoding(np.clip(encoding.offsets - len(self.before), 0, len(text)), encoding.states)


def with_prompt(encoder: Encoder, prompt: str | None) -> Encoder:
    """An encoder that adds a prompt: a name in `PROMPTS`, a text around [X], a prefix, or none."""
    if prompt is None or prompt in ("", "none"):
        return encoder
    if not isinstance(prompt, str) or len(prompt) > MAX_PROMPT or prompt.count("[X]") > 1:
        raise UsageError(
            f"A prompt is none, {', '.join(PROMPTS)}, or up to {MAX_PROMPT} characters of your "
            'own with one [X] for the text, such as "Note : [X]".'
        )
    template = clean(PROMPTS.get(prompt, prompt)).strip()
    parts = _Prompt(*(template if "[X]" in template else f"{template} [X]").split("[X]"))
    if isinstance(encoder, FreezingEncoder):
        return _FreezingPrompted(encoder, parts)
    return _Prompted(encoder, parts)


class _Prompted:
    def __init__(self, encoder: Encoder, prompt: _Prompt) -> None:
        self._encoder, self._prompt, self.info = encoder, prompt, encoder.info

    def count_tokens(self, texts: Sequence[str]) -> list[int]:
        return self._encoder.count_tokens([self._prompt.around(text) for text in texts])

    def encode(self, texts: Sequence[str], layers: Sequence[int]) -> list[Encoding]:
        encodings = self._encoder.encode([self._prompt.around(text) for text in texts], layers)
        return [self._prompt.hidden_in(*pair) for pair in zip(encodings, texts, strict=True)]


class _FreezingPrompted(_Prompted):
    _encoder: FreezingEncoder

    def freeze(self, text: str, layers: Sequence[int]) -> FrozenContext:
        whole = self._encoder.freeze(self._prompt.around(text), layers)
        shift = len(self._prompt.before)
        return _Shifted(self._prompt.hidden_in(whole.encoding, text), whole, shift)


@dataclass(frozen=True)
class _Shifted:
    encoding: Encoding
    whole: FrozenContext
    shift: int

    def swap(self, span: Span, words: Sequence[str]) -> Array:
        return self.whole.swap((span[0] + self.shift, span[1] + self.shift), words)
