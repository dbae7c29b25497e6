"""Fitting the space of `compare`, and its thresholds, on SemCor."""

import random
from collections.abc import Sequence

from motjuste.datasets.tagged import Use

_SHORT, _LONGER_SENTENCES = 18, 2000


def chosen_uses(uses: Sequence[Use]) -> list[Use]:
    """The single words of every short sentence, as users type, and of a sample of the others."""
    longer = sorted({use.target.text for use in uses if use.length > _SHORT})
    kept = set(random.Random(0).sample(longer, min(_LONGER_SENTENCES, len(longer))))
    return [u for u in uses if (u.length <= _SHORT or u.target.text in kept) and "_" not in u.lemma]
