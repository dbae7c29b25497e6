"""How well each entry goes with the words around a target, by the corpus's counts."""

from functools import lru_cache

import numpy as np

from motjuste.languages.english import closed
from motjuste.languages.english.complements import LOOK_AHEAD, Follower, followers_of, kind_of
from motjuste.languages.english.lexicon import Lexicon
from motjuste.languages.english.neighbours import Neighbours
from motjuste.languages.english.usage import Usage
from motjuste.languages.protocol import Features
from motjuste.maths.arrays import Array

_OBJECTS = [
    *(Follower.OBJECT, Follower.PERSON, Follower.TWO_OBJECTS),
    *(Follower.OBJECT_TO_VERB, Follower.OBJECT_VERB, Follower.PERSON_CLAUSE),
]


def company_features(
    lexicon: Lexicon, usage: Usage, near: Neighbours, entries: Array, passive: bool, graded: bool
) -> Features:
    """The last of `entries` is the target's, and gets no values. `graded` is after "more"."""
    kinds = [kind_of(lexicon, token.word) for token in (*near.after, *near.after[-2:])[:LOOK_AHEAD]]
    follower = _follower(tuple(kinds))
    both = usage.frames(entries)  # (entries, voices, followers)
    counts = both[:, int(passive)]
    uses = counts.sum(axis=1) + 4
    rates = np.log((counts[:, follower] + 0.25) / uses)
    objects, voices = counts[:, _OBJECTS].sum(axis=1) / uses, uses / (both.sum(axis=(1, 2)) + 8)
    nearby = [entry for token in near.around() for entry, _ in lexicon.readings(token.word)]
    left, right = _unseen_pairs(lexicon, usage, near, entries)
    features = {
        "what follows: its rate, less the target's": rates - rates[-1],
        "what follows: shortfall": np.log(
            (uses * np.exp(rates[-1]) + 1) / (counts[:, follower] + 1)
        ).clip(0),
        "what follows: more objects": (objects - objects[-1]).clip(0) * (follower not in _OBJECTS),
        "what follows: fewer objects": (objects[-1] - objects).clip(0) * (follower in _OBJECTS),
        "what follows: this voice": np.log(voices / voices[-1]) * passive,
        "collocation: unseen with the word before": np.log1p(2 * left),
        "collocation: unseen with the word after": np.log1p(2 * right),
        "not gradable: rate": np.log(usage.graded[entries].astype(float)) * graded,
        "used nearby: it is": (lexicon.lemmas[entries, None] == lexicon.lemmas[nearby]).any(axis=1),
        "informal: it is": usage.informal[entries],
    }
    contracted = any(t.word.endswith(("n't", "'m", "'re", "'ll", "!")) for t in near.around())
    whole = {"rate of what follows": rates[-1], "passive": passive, "graded": graded}
    whole |= {"informal": usage.informal[entries[-1]], "chatty": contracted}
    features |= {f"target: {name}": np.full(len(entries), value) for name, value in whole.items()}
    return {name: column[:-1] for name, column in features.items()}


@lru_cache(4096)
def _follower(kinds: tuple[int, ...]) -> int:
    return int(followers_of(np.array([kinds]))[0])


def _unseen_pairs(lexicon: Lexicon, usage: Usage, near: Neighbours, entries: Array) -> list[Array]:
    """How often chance would have put each entry beside a neighbour that it never has."""
    stems, sides = usage.stems[lexicon.lemmas[entries]].astype(np.int64), []
    for side, step in ((near.before, -1), (near.after, 1)):
        number = lexicon.number(next(t.word for t in side if t.word not in closed.DETERMINERS))
        other = np.array([usage.stems[number] if number >= 0 else -1], np.int64)
        sides.append(usage.unseen_pairs(*(stems, other)[::step]))
    return sides
