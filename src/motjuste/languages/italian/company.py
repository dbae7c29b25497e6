"""How well each entry goes with the words around a target, by the corpus's counts."""

import numpy as np

from motjuste.languages.italian.lexicon import ItalianLexicon
from motjuste.languages.italian.neighbours import AFTER, BEFORE
from motjuste.languages.protocol import Features
from motjuste.maths.arrays import Array

_COMPOUND = [BEFORE.index(name) for name in ("avere", "essere", "si essere")]
_REFLEXIVE = [BEFORE.index(name) for name in ("si", "si essere")]


def company_features(lexicon: ItalianLexicon, classes: tuple[str, str], entries: Array) -> Features:
    """The last of `entries` is the target's, and gets no values. An entry may be -1."""
    before, after = (counts[entries].astype(float) for counts in (lexicon.before, lexicon.after))
    features = {
        "company: the word before": _log_share(before, [BEFORE.index(classes[0])]),
        "company: the word after": _log_share(after, [AFTER.index(classes[1])]),
        "company: reflexive": _log_share(before, _REFLEXIVE),
        "company: with avere": _log_share(before[:, _COMPOUND], [0]),
    }
    known = (entries[:-1] >= 0) & (entries[-1] >= 0)
    gaps = {name: (column[:-1] - column[-1]) * known for name, column in features.items()}
    return gaps | {"company: uses": np.log1p(after[:-1].sum(axis=1)) * known}


def _log_share(counts: Array, columns: list[int]) -> Array:
    return np.asarray(np.log((counts[:, columns].sum(axis=1) + 0.5) / (counts.sum(axis=1) + 4)))
