"""Fitting the probe for part of speech and form on SemCor.

SemCor tags most words with a part of speech but no form. So each token's label is the set of
tags that its spelling and its neighbours allow, and the probe learns to put its weight on the set.
"""

import random
from pathlib import Path

import numpy as np
import torch

from motjuste.datasets.semcor import Sentence, TaggedToken, read_semcor
from motjuste.encoders.protocol import Encoder
from motjuste.encoders.subwords import word_vector
from motjuste.jobs.progress import Progress
from motjuste.languages.english import closed
from motjuste.languages.english.lexicon import Lexicon
from motjuste.languages.english.neighbours import Neighbours
from motjuste.languages.english.possible import possible_tags
from motjuste.languages.english.tags import Tag
from motjuste.maths.arrays import Array
from motjuste.substitute.fluent.probe import Probe
from motjuste.substitute.paper import contextual_embedding
from motjuste.text.spans import Target

SENTENCES = 3000
_POS = {"NN": "noun", "VB": "verb", "JJ": "adj", "RB": "adv"}
_SCALE = 20.0  # unit vectors have tiny coordinates
_DECAY = 2e-4


def allowed_tags(lexicon: Lexicon, sentence: Sentence, token: TaggedToken) -> set[Tag]:
    """The tags that a token can have, given SemCor's label. Empty if it is of no use."""
    target, penn = Target(sentence.text, *token.span), token.attributes.get("pos", "")
    if penn.startswith("NNP"):
        named = token.attributes.get("pn") in ("person", "location")
        return {Tag.NAME} if named else set()
    pos = _POS.get(penn[:2])
    if pos is None or token.attributes.get("cmd") == "ignore":
        return {Tag.FUNCTION_WORD} if target.word.lower() in closed.ALSO_CONTENT else set()
    tags = {tag for tag in possible_tags(lexicon, target) if tag.pos == pos}
    near = Neighbours(target)
    if Tag.PARTICIPLE in tags and (near.next == "by" or near.previous in closed.DETERMINERS):
        return {Tag.PARTICIPLE}
    return tags


def probe_examples(
    encoder: Encoder, layers: tuple[int, ...], lexicon: Lexicon, semcor: Path, progress: Progress
) -> dict[str, Array]:
    """`directions` (tokens, width) and `allowed` (tokens, tags) for a seeded sample of SemCor."""
    sentences = [sentence for sentence in read_semcor(semcor) if 0 < len(sentence.text) < 200]
    sentences = random.Random(0).sample(sentences, min(SENTENCES, len(sentences)))
    sentences.sort(key=lambda sentence: len(sentence.text))
    directions, allowed = [], []
    for first in range(0, len(sentences), 100):
        progress("Encoding SemCor", first, len(sentences))
        batch = sentences[first : first + 100]
        encodings = encoder.encode([sentence.text for sentence in batch], layers)
        for sentence, encoding in zip(batch, encodings, strict=True):
            for token in sentence.tokens:
                if tags := allowed_tags(lexicon, sentence, token):
                    directions.append(contextual_embedding(word_vector(encoding, token.span), 1))
                    allowed.append([tag in tags for tag in Tag])
    return {"directions": np.array(directions), "allowed": np.array(allowed)}


def fit_probe(identity: str, directions: Array, allowed: Array) -> Probe:
    """Softmax regression on the probability of each token's set of tags."""
    mean = directions.mean(axis=0)
    inputs, barred = torch.tensor((directions - mean) * _SCALE), torch.tensor(~allowed)
    weights = torch.zeros(directions.shape[1], len(Tag), requires_grad=True)
    bias = torch.zeros(len(Tag), requires_grad=True)
    optimiser = torch.optim.LBFGS([weights, bias], max_iter=100, line_search_fn="strong_wolfe")

    def step() -> torch.Tensor:
        optimiser.zero_grad()
        logs = torch.log_softmax(inputs @ weights + bias, dim=1)
        loss = -logs.masked_fill(barred, -1e9).logsumexp(dim=1).mean()
        loss = loss + _DECAY * weights.square().sum()
        torch.autograd.backward(loss)
        return loss

    optimiser.step(step)  # type: ignore[no-untyped-call]
    scaled = weights.detach().numpy() * np.float32(_SCALE)
    return Probe(
        [identity], [tag.trait for tag in Tag], scaled, bias.detach().numpy() - mean @ scaled
    )
