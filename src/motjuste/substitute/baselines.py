"""The generative baselines of Wada et al. (2022), section 2.4.

`kept` and `masked` are BERT-K and BERT-M (Lee et al., 2021), `dropout` is Zhou et al. (2019), and
`concat` is Yang et al. (2022).
"""

from collections.abc import Sequence

import numpy as np

from motjuste.encoders.masked import Corruption, EntailmentModel, MaskedModel
from motjuste.encoders.protocol import Encoding
from motjuste.encoders.reading import Reading, fitted_window
from motjuste.encoders.subwords import covering, word_vector
from motjuste.errors import UsageError
from motjuste.maths.arrays import Array, cosine, top
from motjuste.substitute.method import Found, Request, Scored
from motjuste.substitute.paper import rerank_scores
from motjuste.text.spans import Span, Target
from motjuste.text.windows import clean

_PROPOSAL_WEIGHT = 0.01
_VALIDATION_LAYERS = 4


def proposal_scores(candidates: Array, target: float) -> Array:
    """Zhou et al.'s log(P(y) / (1 - P(x))), from log-probabilities."""
    scores: Array = candidates - np.log(max(-np.expm1(target), 1e-12))
    return scores


def validation_score(
    before: Encoding, old: Span, after: Encoding, new: Span, attention: Array
) -> float:
    """Zhou et al.'s sum of each token's cosine across the swap, weighted by its attention.

    The two words may differ in subwords, so each counts as the mean of its own.
    """
    replaced = covering(before.offsets, old)
    left, right = int(replaced[0]), len(attention) - int(replaced[-1]) - 1

    def aligned(encoding: Encoding, span: Span) -> Array:
        states = encoding.states
        rows = [states[:left], word_vector(encoding, span)[None], states[len(states) - right :]]
        return np.concatenate(rows).reshape(left + 1 + right, -1)

    if len(after.states) < left + right:
        return 0.0
    weights = np.concatenate(
        [attention[:left], [attention[replaced].mean()], attention[replaced[-1] + 1 :]]
    )
    return float(weights @ cosine(aligned(before, old), aligned(after, new)))


class Baseline:
    """A `Method` that takes its candidates from a masked model's vocabulary."""

    def __init__(
        self,
        model: MaskedModel,
        name: Corruption,
        rerank: bool,
        pool: int,
        judge: EntailmentModel | None = None,
    ) -> None:
        self._model, self._name, self._pool, self._judge = model, name, pool, judge
        self._rerank = rerank and (name != "concat" or judge is not None)

    def suggest(self, target: Target, request: Request) -> Found:
        """See `Method`."""
        window = self._window(target)
        chances = self._model.log_probabilities(window, self._name)
        count = max(self._pool, request.n) + len(request.exclude)
        vocabulary = self._model.words
        found: dict[str, int] = {}
        for token in top(chances[: len(vocabulary)], len(vocabulary)).tolist():
            if vocabulary[token].lower() not in ("", window.word.lower()):
                found.setdefault(vocabulary[token].lower(), token)
            if len(found) == count:
                break
        tokens = list(found.values())
        return Found(self._scored(window, [vocabulary[t] for t in tokens], tokens, chances))

    def rank(self, target: Target, candidates: Sequence[str], request: Request) -> list[Scored]:
        """See `Method`. A candidate's probability is its first subword's."""
        window = self._window(target)
        tokens = [self._model.first_token(window.replaced(clean(word))) for word in candidates]
        chances = self._model.log_probabilities(window, self._name)
        return self._scored(window, candidates, tokens, chances)

    def _window(self, target: Target) -> Target:
        window = fitted_window(self._model, target)
        if self._model.count_tokens([window.word]) == self._model.count_tokens([""]):
            raise UsageError(
                f"The model sees nothing in the target {target.word!r}. Choose a word."
            )
        return window

    def _scored(
        self, window: Target, words: Sequence[str], tokens: list[int], chances: Array
    ) -> list[Scored]:
        if self._name == "dropout":
            scores = proposal_scores(chances[tokens], chances[self._model.first_token(window)])
            if self._rerank:
                scores = _PROPOSAL_WEIGHT * scores + self._validation(window, words)
        elif not self._rerank:
            scores = chances[tokens]
        elif self._judge:
            swapped = [window.replaced(clean(word)).text for word in words]
            scores = self._judge.entailment(window.text, swapped)
        else:
            reading = Reading(self._model, window, [self._model.info.depth])
            scores = rerank_scores(reading.vectors, reading.swap(words), parts=1)
        return [Scored(word, score) for word, score in zip(words, scores.tolist(), strict=True)]

    def _validation(self, window: Target, words: Sequence[str]) -> Array:
        model = self._model
        layers = range(model.info.depth + 1)[-_VALIDATION_LAYERS:]
        (before,) = model.encode([window.text], layers)
        attention = model.attention_to(window)
        scores = []
        for first in range(0, len(words), 32):
            swapped = [window.replaced(clean(word)) for word in words[first : first + 32]]
            encodings = model.encode([item.text for item in swapped], layers)
            scores += [
                validation_score(before, window.span, after, item.span, attention)
                for item, after in zip(swapped, encodings, strict=True)
            ]
        return np.array(scores)
