"""A second opinion: how much less likely a language model finds the text after each edit."""

import re
from collections.abc import Sequence

import numpy as np

from motjuste.encoders.causal import CausalModel
from motjuste.languages.protocol import Features
from motjuste.text.edits import Edit
from motjuste.text.spans import Target
from motjuste.text.windows import clean

MODEL = "distilbert/distilgpt2"
_BEFORE, _AFTER, _LONGEST = 16, 4, 24  # tokens
_REACH = 120  # characters


class Fluency:
    """Features from a `CausalModel`."""

    def __init__(self, model: CausalModel) -> None:
        self._model = model

    def features(self, target: Target, edits: Sequence[Edit]) -> Features:
        """Each edit's change in the log-probability of its own words, and of those after them."""
        text = target.text
        start = min(edit.start for edit in edits)
        end = max(edit.end for edit in edits)
        before, after = clean(text[max(start - _REACH, 0) : start]), clean(text[end : end + _REACH])
        # A space belongs to the token after it, and the rest of a word to what is replaced.
        lead, trail = re.search(r"\s?\S*\Z", before), re.match(r"\w*", after)
        assert lead and trail
        middles = [
            text[start:end],
            *(text[start : e.start] + e.text + text[e.end : end] for e in edits),
        ]
        words = [self._tokens(lead[0] + clean(middle) + trail[0])[:_LONGEST] for middle in middles]
        trunk = self._tokens(before[: lead.start()].lstrip())[-_BEFORE:]
        sequel = self._tokens(after[trail.end() :])[:_AFTER]
        chances = self._model.log_probabilities(trunk, [[*tokens, *sequel] for tokens in words])
        parts = np.array(
            [
                [
                    values[: len(ids)].sum(),
                    values[len(ids) :].sum(),
                    values[len(ids) :][:1].sum(),
                    len(ids),
                ]
                for ids, values in zip(words, chances, strict=True)
            ]
        )
        changes = (parts[1:] - parts[0]).clip(-15, 15)
        whole = changes[:, 0] + changes[:, 1]
        return {
            "fluency: of its words": changes[:, 0],
            "fluency: of what follows": changes[:, 1],
            "fluency: of the next token": changes[:, 2],
            "fluency: more tokens": changes[:, 3],
            "fluency: behind the best": whole - whole.max(),
            "fluency: of its words alone": parts[1:, 0].clip(-25),
            "fluency: of what follows, behind the best": changes[:, 1] - changes[:, 1].max(),
        }

    def _tokens(self, text: str) -> list[int]:
        return self._model.tokens(text.replace("’", "'"))
