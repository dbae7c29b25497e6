"""A target's relatives in WordNet, and its opposites."""

import numpy as np

from motjuste.languages.english.lexicon import Lexicon
from motjuste.languages.protocol import PARTS_OF_SPEECH
from motjuste.maths.arrays import Array, softmax

RELATIONS = (
    *("synonym", "broader", "narrower", "similar", "sibling", "similar twice"),
    *("defines", "defined by"),
)
CLOSE = ("synonym", "broader", "similar", "defines")
_CONTEXT_SHARPNESS = 15.0
_GRADED = [PARTS_OF_SPEECH.index("adj"), PARTS_OF_SPEECH.index("adv")]


def sense_priors(lexicon: Lexicon, entries: Array) -> tuple[Array, Array, Array]:
    """For every sense of `entries`: whose it is, its synset, and its share of that entry's uses."""
    owners, places = lexicon.senses.places(entries)
    order = places - lexicon.senses.bounds[entries][owners]
    weights = lexicon.sense_counts[places] + 1 / np.sqrt(1 + order)
    return owners, lexicon.senses.items[places], weights / np.bincount(owners, weights)[owners]


class Relatives:
    """What is related to each sense of a target, and how likely each sense is.

    `links` gives, for each relation, pairs of a sense (its place in `synsets`) and an entry.
    """

    def __init__(self, lexicon: Lexicon, targets: Array, scores: Array) -> None:
        """`scores` is each entry's retrieval score, by which the context weighs the senses."""
        self._lexicon, self._targets = lexicon, targets
        owners, self.synsets, priors = sense_priors(lexicon, targets)
        priors = priors / (1 + owners)  # a second entry is a rarer reading of the same spelling
        self.priors = priors / max(priors.sum(), 1e-9)
        senses = np.arange(len(self.synsets))
        up, near = lexicon.broader.expand(self.synsets), lexicon.similar.expand(self.synsets)
        across, twice = lexicon.narrower.expand(up[1]), lexicon.similar.expand(near[1])
        definers = lexicon.defined_by.union(targets)
        self.related = {
            "synonym": (senses, self.synsets),
            "broader": up,
            "narrower": lexicon.narrower.expand(self.synsets),
            "similar": near,
            "sibling": (up[0][across[0]], across[1]),
            "similar twice": (near[0][twice[0]], twice[1]),
            # A definition does not say which sense it means, so the first stands in.
            "defined by": (np.zeros(len(definers), int), definers)
            if len(senses)
            else (senses, senses),
        }
        self.links = {"defines": lexicon.glosses.expand(self.synsets)}
        for relation, (sources, synsets) in self.related.items():
            holders, entries = lexicon.members.expand(synsets)
            self.links[relation] = (sources[holders], entries)
        self.weights = self._in_context(scores)

    def entries(self, *relations: str) -> Array:
        """The distinct entries in any of some relations."""
        return np.unique(np.concatenate([self.links[relation][1] for relation in relations]))

    def opposites(self) -> Array:
        """The target's antonyms, those of its close relatives, and the words close to them."""
        lexicon = self._lexicon
        direct = lexicon.antonyms.union(self._targets)
        graded = np.isin(lexicon.parts[self._targets], _GRADED).any()
        # Verbs and nouns have many unrelated senses, so only the likely ones count.
        likely = self.weights >= (0.02 if graded else 0.15)
        kinds = ("synonym", "similar") if graded else ("synonym",)
        close = np.concatenate([self.links[k][1][likely[self.links[k][0]]] for k in kinds])
        opposed = np.union1d(direct, lexicon.antonyms.union(close))
        opposed = np.union1d(direct, np.setdiff1d(opposed, self.entries(*CLOSE)))
        _, synsets, priors = sense_priors(lexicon, opposed if graded else direct)
        synsets = synsets[priors >= 0.15]
        around = lexicon.similar if graded else lexicon.narrower
        indirect = lexicon.members.union(np.append(synsets, around.union(synsets)))
        return np.union1d(
            opposed, np.setdiff1d(indirect, self.entries(*CLOSE, "narrower", "similar twice"))
        )

    def _in_context(self, scores: Array) -> Array:
        """Weigh each sense by its prior and by how well its two best relatives fit the context."""
        if not len(self.synsets):
            return np.asarray(self.priors)
        senses, entries = (
            np.concatenate(c) for c in zip(*(self.links[r] for r in CLOSE), strict=True)
        )
        pairs = np.unique((senses * len(scores) + entries)[~np.isin(entries, self._targets)])
        senses, fits = pairs // len(scores), scores[pairs % len(scores)]
        order = np.lexsort((-fits, senses))
        senses, fits = senses[order], fits[order]
        places = np.arange(len(senses)) - np.searchsorted(senses, senses)
        best = np.full((len(self.synsets), 2), fits.max(initial=0) - 0.25)
        best[senses[places < 2], places[places < 2]] = np.maximum(fits[places < 2], best[0, 0])
        return softmax(_CONTEXT_SHARPNESS * best.mean(axis=1) + 0.5 * np.log(self.priors))
