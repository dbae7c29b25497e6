"""A sample of sense-tagged words, and what one encoder makes of it."""

import random
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np

from motjuste.datasets.tagged import Use
from motjuste.encoders.prompting import PROMPTS, with_prompt
from motjuste.encoders.protocol import Encoder, MaskingEncoder
from motjuste.encoders.reading import word_vectors
from motjuste.errors import MotjusteError
from motjuste.jobs.progress import Progress
from motjuste.maths.arrays import Array, direction
from motjuste.senses.variance import numbered, random_similarity
from motjuste.senses.vectors import ShardCache, masked_vectors
from motjuste.text.spans import Target


@dataclass(frozen=True)
class Tagged:
    """The words studied. `polysemy` has the senses of each lemma in all of the data."""

    uses: Sequence[Use]
    polysemy: Counter[str]
    seed: int

    @classmethod
    def drawn(cls, uses: Sequence[Use], sentences: int | None, seed: int) -> "Tagged":
        """The words of a seeded sample of sentences, or of all."""
        polysemy = Counter(lemma for lemma, _ in {(use.lemma, use.sense) for use in uses})
        texts = list(dict.fromkeys(use.target.text for use in uses))
        kept = set(random.Random(seed).sample(texts, min(sentences or len(texts), len(texts))))
        drawn = cls([use for use in uses if use.target.text in kept], polysemy, seed)
        if np.bincount(drawn.word_senses).max() < 2:
            raise MotjusteError("No word occurs twice in one sense. Use more sentences.")
        return drawn

    @cached_property
    def senses(self) -> Array:
        """Each use's synset, as a number."""
        return numbered(use.sense for use in self.uses)

    @cached_property
    def word_senses(self) -> Array:
        """Each use's word, as it is written, and its synset, as one number."""
        return numbered((use.target.word, use.sense) for use in self.uses)

    @cached_property
    def lemma_senses(self) -> Array:
        """The same, with the word's lemma."""
        return numbered((use.lemma, use.sense) for use in self.uses)

    @cached_property
    def positions(self) -> Array:
        """Each use's place in its sentence, from 1."""
        return np.array([use.position for use in self.uses])

    def with_partners(self, count: int) -> Array:
        """The rows of a seeded `count` of the uses whose sense occurs more than once."""
        rows = np.flatnonzero(np.bincount(self.senses)[self.senses] > 1)
        return np.sort(np.random.default_rng(self.seed).permutation(rows)[:count])


@dataclass(frozen=True)
class Observed:
    """One encoder's unit vectors of each word's first subword, as shards on disk."""

    name: str
    seed: int
    plain: list[Array]  # each (uses, layers from 0, width)
    prompted: dict[str, list[Array]]  # each (uses, 1, width): the last layer
    masked: list[Array] | None  # as `plain`, for `masked_rows`
    masked_rows: Array

    @property
    def depth(self) -> int:
        """The last layer's number."""
        return int(self.plain[0].shape[1]) - 1

    def layer(self, layer: int = -1, shards: list[Array] | None = None) -> Array:
        """(uses, width), from `plain` or from other shards."""
        return np.concatenate([shard[:, layer] for shard in shards or self.plain], dtype=np.float32)

    @cached_property
    def baseline(self) -> float:
        """Sim_rand in the last layer."""
        return random_similarity(self.layer(), self.seed)


def observe(
    encoder: Encoder, tagged: Tagged, masked: int, work: Path, jobs: int, progress: Progress
) -> Observed:
    """Encode the words as they are, under each prompt, and `masked` of them masked."""
    cache, info = ShardCache(work, encoder, jobs, progress), encoder.info
    targets, every = [use.target for use in tagged.uses], range(info.depth + 1)

    def stored(vectors: Array) -> Array:
        return direction(vectors, info.parts).astype(np.float16)

    def read(prompt: str, layers: Sequence[int]) -> list[Array]:
        reader = with_prompt(encoder, prompt)
        return cache.shards(
            f"first subwords, prompt {prompt}",
            targets,
            lambda run: stored(word_vectors(reader, run, layers, "first")),
        )

    def mask(run: Sequence[Target]) -> Array:
        assert isinstance(encoder, MaskingEncoder)
        return stored(masked_vectors(encoder, run, every))

    rows = tagged.with_partners(masked)
    masks = isinstance(encoder, MaskingEncoder) and encoder.mask_id is not None and len(rows) > 0
    return Observed(
        name=Path(info.name).name,
        seed=tagged.seed,
        plain=read("none", every),
        prompted={prompt: read(prompt, [info.depth]) for prompt in PROMPTS},
        masked=cache.shards("masks", [targets[row] for row in rows], mask) if masks else None,
        masked_rows=rows,
    )
