"""Count and mass nouns in the place of a singular."""

import numpy as np

from motjuste.languages.english import closed
from motjuste.languages.english.lexicon import Lexicon, Mark
from motjuste.languages.english.neighbours import Neighbours
from motjuste.maths.arrays import Array

_COUNTING = frozenset({"a", "an", "another", "each", "every", "one"})
_SINGULAR_ONLY = frozenset({"much", "less", "little", "this", "that"})
_BARE_LEADS = closed.PREPOSITIONS | {"more", "some", "any", "enough", "further", "no"}


class NounPlace:
    """What the words before a singular noun ask of its substitute."""

    def __init__(self, lexicon: Lexicon, near: Neighbours, entry: int | None) -> None:
        self._lexicon = lexicon
        heads = not any(tag.pos == "noun" for _, tag in lexicon.readings(near.next)[:1])
        lead = next(token.word for token in near.before if not self._is_modifier(token.word))
        is_mass = entry is not None and bool(lexicon.has(entry, Mark.MASS))
        is_verb = any(tag.pos == "verb" for _, tag in lexicon.readings(lead)[:1])
        self._counted = heads and lead in _COUNTING
        self._bare = heads and is_mass and (is_verb or lead in _BARE_LEADS | _SINGULAR_ONLY)
        self._bare &= lead not in ("this", "that")
        # An object can turn plural with no verb to put right.
        takes_verb = near.next in closed.BE | closed.HAVE | closed.DO | {"that", "which"}
        self._may_be_plural = (
            self._bare and not takes_verb and lead not in _SINGULAR_ONLY | closed.BE
        )

    def slots(self, entries: Array) -> Array:
        """Each entry's form here: 0 singular, 1 plural ("information" to "details"), -1 none."""
        lexicon = self._lexicon
        singular, plural = lexicon.forms[entries, :2].T
        fits = singular >= 0
        if self._counted:
            fits &= ~lexicon.has(entries, Mark.MASS)
        if self._bare:
            fits &= ~lexicon.has(entries, Mark.COUNT)
        commoner = lexicon.string_zipf[plural] > lexicon.string_zipf[singular]
        return np.where(self._may_be_plural & (plural >= 0) & (~fits | commoner), 1, fits - 1)

    def _is_modifier(self, word: str) -> bool:
        if word in _COUNTING | _BARE_LEADS | _SINGULAR_ONLY:
            return False
        readings = self._lexicon.readings(word)
        adjective = any(tag.pos == "adj" for _, tag in readings)
        return adjective or any(tag.pos != "verb" for _, tag in readings[:1])
