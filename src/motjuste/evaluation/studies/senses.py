"""The results of Wang and Zhang (2022), section 4: how far a sense's vector varies."""

from collections.abc import Sequence

import numpy as np

from motjuste.evaluation.report import Cell, Plot, Section
from motjuste.evaluation.studies.observing import Observed, Tagged
from motjuste.evaluation.studies.sense_breakdowns import breakdowns, less
from motjuste.evaluation.studies.sense_probes import probes
from motjuste.jobs.progress import Progress
from motjuste.maths.arrays import Array
from motjuste.senses.variance import (
    members,
    numbered,
    pairs_across,
    pairs_within,
    random_similarity,
)

_MEASURES = ("Sim_ss", "Sim_ds", "Sim_rand", "delta")
_MASKED = ("Sim_ss, masked", "Sim_ds, masked")
_FEWEST_USES, _EXTREMES = 5, 3


def study_senses(tagged: Tagged, models: Sequence[Observed], progress: Progress) -> list[Section]:
    """Every analysis, with the models side by side."""
    return [
        _similarities(tagged, models),
        _masked(tagged, models),
        _layers(tagged, models, progress),
        probes(tagged, models, progress),
        _extremes(tagged, models),
        *breakdowns(tagged, models),
    ]


def _similarities(tagged: Tagged, models: Sequence[Observed]) -> Section:
    rows: list[list[Cell]] = []
    for model in models:
        vectors, random = model.layer(), model.baseline
        same = pairs_within(vectors, tagged.word_senses)
        across = pairs_across(vectors, tagged.senses, tagged.word_senses)
        by_lemma = (
            pairs_within(vectors, tagged.lemma_senses).pooled(),
            pairs_across(vectors, tagged.senses, tagged.lemma_senses).pooled(),
        )
        means = {
            "all pairs": (same.pooled(), across.pooled()),
            "per sense": (same.per_group(), across.per_group()),
            "all pairs, by lemma": by_lemma,
        }
        rows += [[model.name, k, ss, ds, random, less(ss, random)] for k, (ss, ds) in means.items()]
    return Section(
        "similarity",
        "Similarity in the last layer (Table 2)",
        "The mean cosine of first subwords: Sim_ss between uses of one word in one sense, Sim_ds "
        "between different words in one synset, and Sim_rand among 10,000 random tagged words, or "
        "all if there are fewer. Delta is Sim_ss less Sim_rand. A few common senses have most of "
        "the pairs; per sense, each counts once. A word is as written; by lemma, is and was are "
        "one.",
        ["model", "mean over", *_MEASURES],
        rows,
        digits=3,
    )


def _both(tagged: Tagged, vectors: Array, rows: Array | slice) -> list[float | None]:
    """Sim_ss and Sim_ds among some of the uses."""
    senses, word_senses = (numbered(column[rows]) for column in (tagged.senses, tagged.word_senses))
    same, across = pairs_within(vectors, word_senses), pairs_across(vectors, senses, word_senses)
    return [same.pooled(), across.pooled()]


def _masked(tagged: Tagged, models: Sequence[Observed]) -> Section:
    rows: list[list[Cell]] = []
    for model in (model for model in models if model.masked):
        masked_rows, hidden = model.masked_rows, model.layer(shards=model.masked)
        plain, masked = (
            _both(tagged, model.layer()[masked_rows], masked_rows),
            _both(tagged, hidden, masked_rows),
        )
        random = random_similarity(hidden, tagged.seed)
        rows.append([model.name, plain[0], masked[0], plain[1], masked[1], random])
    return Section(
        "masked",
        "With a mask token in the word's place (Table 3)",
        f"Each word takes a pass of its own, so these are on {len(models[0].masked_rows):,} of the "
        "words whose sense recurs. A model without a mask token is left out.",
        ["model", "Sim_ss", _MASKED[0], "Sim_ds", _MASKED[1], "Sim_rand, masked"],
        rows,
        digits=3,
    )


def _layers(tagged: Tagged, models: Sequence[Observed], progress: Progress) -> Section:
    def measures(model: Observed, layer: int) -> list[float | None]:
        progress(f"{model.name}: layers", layer, model.depth)
        vectors = model.layer(layer)
        same, across = _both(tagged, vectors, slice(None))
        random = random_similarity(vectors, tagged.seed)
        plain = [same, across, random, less(same, random)]
        if not model.masked:
            return [*plain, None, None]
        return [*plain, *_both(tagged, model.layer(layer, model.masked), model.masked_rows)]

    found = {m.name: [measures(m, layer) for layer in range(m.depth + 1)] for m in models}
    layers = list(range(max(map(len, found.values()))))
    plots = [
        Plot("layer", name, layers, lines, {})
        for column, name in enumerate((*_MEASURES, *_MASKED))
        if (
            lines := {
                k: [row[column] for row in layers]
                for k, layers in found.items()
                if layers[0][column]
            }
        )
    ]
    return Section(
        "layers",
        "By layer (Figures 1 and 2)",
        "The same measures over all pairs. Layer 0 is the embeddings.",
        ["model", "layer", *_MEASURES, *_MASKED],
        [[name, layer, *row] for name, layers in found.items() for layer, row in enumerate(layers)],
        plots,
        digits=3,
    )


def _extremes(tagged: Tagged, models: Sequence[Observed]) -> Section:
    groups, rows = members(tagged.word_senses), list[list[Cell]]()
    common = np.flatnonzero(np.bincount(tagged.word_senses) >= _FEWEST_USES)
    for model in models:
        pairs = pairs_within(model.layer(), tagged.word_senses)
        ranked = common[np.argsort(-pairs.sums[common] / pairs.counts[common], kind="stable")]
        ends = {"most": ranked[:_EXTREMES], "least": ranked[::-1][:_EXTREMES]}
        for end, group in ((end, group) for end, of_an_end in ends.items() for group in of_an_end):
            uses = [tagged.uses[row] for row in groups[group]]
            first = round(100 * sum(use.position == 1 for use in uses) / len(uses))
            shown = min((use.target for use in uses), key=lambda target: len(target.text))
            example = shown.replaced(f"[{shown.word}]").text
            word = f"{uses[0].target.word} ({uses[0].sense})"
            rows.append([model.name, end, word, pairs.pooled(group), len(uses), first, example])
    return Section(
        "extremes",
        "The most and least stable senses (Table 5)",
        f"Among the {len(common):,} senses of a word that have {_FEWEST_USES} or more uses.",
        ["model", "stable", "word", "Sim_ss", "uses", "% first", "shortest example"],
        rows,
        digits=3,
    )
