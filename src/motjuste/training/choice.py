"""Fitting the weights by which a sense is chosen."""

from collections.abc import Sequence
from functools import cache

import numpy as np
import torch

from motjuste.jobs.forking import forked_map
from motjuste.jobs.progress import Progress
from motjuste.languages.protocol import Wishes
from motjuste.maths.arrays import Array
from motjuste.substitute.fluent.analysing import options_of
from motjuste.substitute.fluent.pipeline import Pipeline
from motjuste.thesaurus.choosing import Option
from motjuste.training.examples import Example
from motjuste.training.networks import CROSS_FOLDS

_DECAY = 2e-4
_Lesson = tuple[int, list[dict[str, float]], list[bool]]  # a fold, cues, and which are right


def fit_choice(
    pipeline: Pipeline, examples: Sequence[Example], jobs: int, progress: Progress
) -> tuple[dict[str, float], dict[str, float]]:
    """Each cue's weight, from the targets whose gloss is labelled; and out-of-fold figures."""

    def lesson(example: Example) -> _Lesson:
        look, chooser = cache(pipeline.reader.look), pipeline.chooser
        analysis = pipeline.reader.grammar.analyse(
            example.item.target, look, chooser.thesaurus, Wishes()
        )
        options = options_of(analysis.sites, look, chooser)
        return example.fold % CROSS_FOLDS, [dict(o.cues) for o in options], _right(example, options)

    glossed = [e for e in examples if e.labelled and e.labelled.glosses is not None]
    every = forked_map(lesson, glossed, jobs, "Reading senses", progress)
    lessons = [entry for entry in every if any(entry[2])]
    names = sorted({name for _, options, _ in lessons for cues in options for name in cues})
    most = max(len(right) for *_, right in lessons)
    cues = np.zeros((len(lessons), most, len(names)), np.float32)
    present, right = np.zeros((2, len(lessons), most), bool)
    for row, (_, options, truths) in enumerate(lessons):
        cues[row, : len(options)] = [[given.get(name, 0) for name in names] for given in options]
        present[row, : len(options)], right[row, : len(options)] = True, truths
    folds, hits = np.array([fold for fold, *_ in lessons]), 0
    for fold in range(CROSS_FOLDS):
        held = folds == fold
        logits = cues[held] @ _fit(cues[~held], present[~held], right[~held]) - 1e9 * ~present[held]
        hits += right[held][np.arange(held.sum()), logits.argmax(axis=1)].sum()
    figures = {"targets": len(every), "have their sense": len(lessons), "right": float(hits)}
    return dict(zip(names, _fit(cues, present, right).tolist(), strict=True)), figures


def _right(example: Example, options: Sequence[Option]) -> list[bool]:
    assert example.labelled
    glosses = example.labelled.glosses or [""]
    return [(option.sense.gloss if option.sense else "") in glosses for option in options]


def _fit(cues: Array, present: Array, right: Array) -> Array:
    torch.set_num_threads(1)
    spread = np.maximum(cues[present].std(axis=0), 1e-2)
    inputs, weights = torch.tensor(cues / spread), torch.zeros(len(spread), requires_grad=True)
    optimiser = torch.optim.LBFGS([weights], max_iter=100, line_search_fn="strong_wolfe")

    def step() -> torch.Tensor:
        optimiser.zero_grad()
        logs = (inputs @ weights).masked_fill(torch.tensor(~present), -1e9).log_softmax(dim=1)
        loss = -logs.masked_fill(torch.tensor(~right), -1e9).logsumexp(dim=1).mean()
        loss = loss + _DECAY * weights.square().sum()
        torch.autograd.backward(loss)
        return loss

    optimiser.step(step)  # type: ignore[no-untyped-call]
    return np.asarray(weights.detach().numpy() / spread)
