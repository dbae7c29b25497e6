"""What the paper's baselines need from a masked language model, and from an NLI model."""

from collections.abc import Sequence
from typing import Literal, Protocol

from motjuste.encoders.protocol import Encoder
from motjuste.maths.arrays import Array
from motjuste.text.spans import Target

Corruption = Literal["kept", "masked", "dropout", "concat"]


class MaskedModel(Encoder, Protocol):
    """An encoder that also predicts the token at a position."""

    @property
    def words(self) -> Sequence[str]:
        """Each token as a whole word, or "" for a piece of one, a symbol or a special token."""

    def first_token(self, window: Target) -> int:
        """The id of the target's first subword."""

    def log_probabilities(self, window: Target, corruption: Corruption) -> Array:
        """Eq. 5 at the target's first subword, after corrupting the target: (tokens,)."""

    def attention_to(self, window: Target) -> Array:
        """Each subword's attention to the target, averaged over layers and heads."""


class EntailmentModel(Protocol):
    """A natural language inference model."""

    def entailment(self, premise: str, hypotheses: Sequence[str]) -> Array:
        """The probability that the premise entails each hypothesis."""
