"""Choosing a sense: a softmax over every sense of every way to read the target."""

import json
import math
import re
import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

import numpy as np

from motjuste.languages.protocol import Site
from motjuste.maths.arrays import Array, softmax
from motjuste.storage.files import write_text
from motjuste.thesaurus.book import Sense, Thesaurus
from motjuste.thesaurus.vectors import SenseVectors

_USERS_LEAD = 4.0  # log-odds: a user's sense loses only to one that is far more like the use
_CENTRE = 0.6  # about the cosine of a sense that fits; where no vectors are stored, all count as it
_REACH = 30  # characters
_WORD = re.compile(r"\w+|\S")


@dataclass(frozen=True)
class Option:
    """A site in one of its senses, or in none if it has no entry, with the evidence for it."""

    site: Site
    sense: Sense | None
    cues: Mapping[str, float]


@dataclass(frozen=True)
class Chooser:
    """`weights` are by the name of a cue, and fitted."""

    thesaurus: Thesaurus
    vectors: SenseVectors
    weights: Mapping[str, float]

    def options(self, site: Site, direction: Array, fits: Mapping[str, float]) -> list[Option]:
        """Each sense of a site. `fits` says how well each replacement suits the sentence."""
        senses = self.senses_of(site)
        if not senses:
            return [Option(site, None, {"no entry": 1.0, **site.cues(None)})]
        cosines = self.vectors.cosines(senses, direction, compute=True).tolist()
        fitting = [_mean_fit(sense, fits) for sense in senses]
        known = [fit for fit in fitting if fit is not None]
        options = []
        for sense, cosine, fit in zip(senses, cosines, fitting, strict=True):
            cues = {
                "cosine, behind the site's best": cosine - max(cosines),
                "the site's best cosine": (max(cosines) - _CENTRE) * bool(self.vectors.stored),
                "order": 0 if sense.is_users else math.log(sense.number),
                "senses": math.log(len(senses)),
                "its replacements' fit, behind the best": 0 if fit is None else fit - max(known),
                "no replacement to try": fit is None and bool(known),
            }
            options.append(
                Option(site, sense, cues | _echoes(site, sense) | dict(site.cues(sense.head)))
            )
        return options

    def senses_of(self, site: Site) -> list[Sense]:
        """The lines for a site's lemma in its part of speech."""
        return [sense for sense in self.thesaurus.senses(site.lemma.text) if sense.pos == site.pos]

    def chances(self, options: Sequence[Option]) -> Array:
        """Each option's probability."""
        logits = [
            sum(self.weights.get(name, 0) * value for name, value in option.cues.items())
            + _USERS_LEAD * bool(option.sense and option.sense.is_users)
            for option in options
        ]
        return softmax(np.array(logits))


def read_weights(path: Path) -> dict[str, float]:
    """A file of weights by the name of their cue."""
    return tomllib.loads(path.read_text("utf-8"))


def save_weights(path: Path, weights: Mapping[str, float]) -> None:
    """The inverse of `read_weights`."""
    lines = (f"{json.dumps(name)} = {weight:.3f}\n" for name, weight in weights.items())
    write_text(
        path, "".join(["# Each cue's fitted weight in choosing a sense, in log-odds.\n", *lines])
    )


def _mean_fit(sense: Sense, fits: Mapping[str, float]) -> float | None:
    found = sorted(fits[words] for words in (*sense.best, *sense.looser) if words in fits)[-3:]
    return sum(found) / len(found) if found else None


def _echoes(site: Site, sense: Sense) -> dict[str, float]:
    """Whether an example has the target's very form, or the same word on either side of it."""
    text, start, end = site.target.text, *site.target.span
    first = max(start - _REACH, 0)
    here = _words(text[first : end + _REACH], start - first, end - first)
    examples = [_words(*example) for example in sense.entry.examples]
    return {
        f"an example has {name}": any(example[place] == here[place] for example in examples)
        for place, name in enumerate(("this form", "the word before", "the word after"))
    }


@lru_cache(4096)
def _words(text: str, start: int, end: int) -> list[str]:
    before, after = _WORD.findall(text[:start]), _WORD.findall(text[end:])
    return [word.lower() for word in (text[start:end], "".join(before[-1:]), "".join(after[:1]))]
