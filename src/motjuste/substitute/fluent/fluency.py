"""A second opinion: how much less likely a language model finds the text after each edit."""

import re
from collections.abc import Sequence
from functools import cache

import numpy as np

from motjuste.encoders.causal import CausalModel
from motjuste.languages.protocol import Features
from motjuste.text.edits import Edit
from motjuste.text.spans import Target
from motjuste.text.windows import clean

MODEL = "distilbert/distilgpt2"
_BEFORE = 13  # words
_AFTER, _LONGEST = 4, 24  # tokens
_REACH = 120  # characters


class Fluency:
    """Features from a `CausalModel`."""

    def __init__(self, model: CausalModel) -> None:
        self._model = model

    def features(self, target: Target, edits: Sequence[Edit]) -> Features:
        """Each edit's change in the log-probability of its own words, and of those after them.

        None depends on the other edits.
        """
        text, tokens = target.text, cache(self._tokens)
        reach = max(target.start - _REACH, 0)
        words_before = [match.start() for match in re.finditer(r"\S+", text[reach : target.start])]
        first = reach + words_before[-_BEFORE:][0] if words_before else target.start

        def cut(edit: Edit) -> tuple[list[int], list[int], list[int]]:
            before, after = (
                clean(text[first : edit.start]),
                clean(text[edit.end : edit.end + _REACH]),
            )
            # A space belongs to the token after it, and the rest of a word to what is replaced.
            lead, trail = re.search(r"\s?\S*\Z", before), re.match(r"\w*", after)
            assert lead and trail
            words = tokens(lead[0] + clean(edit.text) + trail[0])[:_LONGEST]
            return (
                tokens(before[: lead.start()])[-_LONGEST:],
                words,
                tokens(after[trail.end() :])[:_AFTER],
            )

        unchanged = [Edit(edit.start, edit.end, text[edit.start : edit.end]) for edit in edits]
        cuts = {edit: cut(edit) for edit in dict.fromkeys([*unchanged, *edits])}
        chances = self._model.log_probabilities([(a, [*b, *c]) for a, b, c in cuts.values()])
        parts = {}
        for (edit, (_, words, _)), values in zip(cuts.items(), chances, strict=True):
            own, sequel = values[: len(words)], values[len(words) :]
            parts[edit] = own.sum(), sequel.sum(), sequel[:1].sum(), len(words)
        new, old = (np.array([parts[edit] for edit in some]) for some in (edits, unchanged))
        changes = (new - old).clip(-15, 15)
        return {
            "fluency: of its words": changes[:, 0],
            "fluency: of what follows": changes[:, 1],
            "fluency: of the next token": changes[:, 2],
            "fluency: more tokens": changes[:, 3],
            "fluency: of its words alone": new[:, 0].clip(-25),
            "fluency: of the next token alone": new[:, 2].clip(-15),
        }

    def _tokens(self, text: str) -> list[int]:
        return self._model.tokens(text.replace("’", "'"))


def with_rivals(features: Features, compared: bool) -> Features:
    """`Fluency`'s, and how far each edit is behind the best.

    A user's own candidates are not `compared`, so that each scores the same in any list.
    """
    sequel = features["fluency: of what follows"]
    whole = features["fluency: of its words"] + sequel
    return features | {
        "fluency: behind the best": (whole - whole.max()) * compared,
        "fluency: of what follows, behind the best": (sequel - sequel.max()) * compared,
    }
