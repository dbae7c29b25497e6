"""The analyses of Wang and Zhang (2022), section 5: what makes a sense's vector vary."""

from collections.abc import Callable, Mapping, Sequence
from itertools import pairwise

import numpy as np

from motjuste.encoders.prompting import PROMPTS
from motjuste.evaluation.report import Cell, Plot, Section
from motjuste.evaluation.studies.observing import Observed, Tagged
from motjuste.languages.protocol import PARTS_OF_SPEECH
from motjuste.maths.arrays import Array
from motjuste.senses.variance import (
    Pairs,
    numbered,
    of_groups,
    pairs_by_distance,
    pairs_within,
    random_similarity,
)

# Each bin's first value.
_POLYSEMY = (1, 2, 6, 10)
_LENGTHS = (1, 11, 21, 31, 41, 51)
_DISTANCES = (0, 1, 2, 3, 5, 9, 17)
_POSITIONS = (*range(1, 11), 11, 16, 21)
_PROMPTED_POSITIONS = (1, 2, 5, 9, 17)
_SHOWN_POSITIONS = (1, 2, 3, 5, 10)
Breakdown = Callable[[Array], Pairs]
"""From the words' vectors to the pairs of the same word and sense in each bin."""


def less(value: float | None, baseline: float) -> float | None:
    """Delta of Eq. 5, where there is a similarity."""
    return None if value is None else value - baseline


def breakdowns(tagged: Tagged, models: Sequence[Observed]) -> list[Section]:
    """Figures 3 to 5, and Tables 6 and 7."""
    uses = tagged.uses
    parts = np.array([PARTS_OF_SPEECH.index(use.pos) for use in uses])
    polysemy = _bins([tagged.polysemy[use.lemma] for use in uses], _POLYSEMY)
    lengths = _bins([use.length for use in uses], _LENGTHS)

    def by_distance(vectors: Array) -> Pairs:
        pairs = pairs_by_distance(vectors, tagged.word_senses, tagged.positions)
        return _gathered(pairs, _bins(range(len(pairs.sums)), _DISTANCES))

    analyses = [
        ("part of speech", "3a", PARTS_OF_SPEECH, _within(tagged, parts), ""),
        (
            *("number of senses", "3b", _names(_POLYSEMY), _within(tagged, polysemy)),
            "The senses that the lemma has in all of the data, sampled or not.",
        ),
        (
            *("sentence length", "4a", _names(_LENGTHS), _within(tagged, lengths)),
            "In tokens. Both sentences of a pair are in the same range.",
        ),
        (
            *("relative distance", "4b", _names(_DISTANCES), by_distance),
            "The difference between the two words' positions in their sentences.",
        ),
        (
            *("position", "5", _names(_POSITIONS), _at_one_position(tagged, _POSITIONS)),
            "Both words of a pair are at the same position.",
        ),
    ]
    sections = [_breakdown(models, *analysis) for analysis in analyses]
    return [*sections, _parts_by_position(tagged, parts), _position_bias(tagged, models)]


def _bins(values: Sequence[int] | Array, firsts: Sequence[int]) -> Array:
    return np.searchsorted(firsts, np.asarray(values), side="right") - 1


def _names(firsts: Sequence[int]) -> list[str]:
    closed = [str(a) if b == a + 1 else f"{a}-{b - 1}" for a, b in pairwise(firsts)]
    return [*closed, f"{firsts[-1]}+"]


def _gathered(pairs: Pairs, bins: Array) -> Pairs:
    return Pairs(np.bincount(bins, pairs.sums), np.bincount(bins, pairs.counts))


def _within(tagged: Tagged, bins: Array, shared: Array | None = None) -> Breakdown:
    """Eq. 7 to 9: the pairs whose two words are in one bin, or have one value of `shared`."""
    groups = numbered(zip(tagged.word_senses, bins if shared is None else shared, strict=True))
    return lambda vectors: _gathered(pairs_within(vectors, groups), of_groups(bins, groups))


def _at_one_position(tagged: Tagged, firsts: Sequence[int]) -> Breakdown:
    return _within(tagged, _bins(tagged.positions, firsts), tagged.positions)


def _means(pairs: Pairs, bins: int) -> list[float | None]:
    return [pairs.pooled(slice(place, place + 1)) for place in range(bins)]


def _breakdown(
    models: Sequence[Observed],
    by: str,
    figure: str,
    names: Sequence[str],
    breakdown: Breakdown,
    remark: str,
) -> Section:
    found = {model.name: breakdown(model.layer()) for model in models}
    same = {name: _means(pairs, len(names)) for name, pairs in found.items()}
    deltas = {m.name: [less(value, m.baseline) for value in same[m.name]] for m in models}
    measures: Mapping[str, dict[str, list[float | None]]] = {"Sim_ss": same, "delta": deltas}
    counts = found[models[0].name].counts
    rows: list[list[Cell]] = [
        [name, measure, *values]
        for measure, lines in measures.items()
        for name, values in lines.items()
    ]
    rows.append(["", "pairs", *(int(counts[i : i + 1].sum()) for i in range(len(names)))])
    return Section(
        by.replace(" ", "_"),
        f"By {by} (Figure {figure})",
        f"The last layer, over all pairs of one word in one sense. {remark}".strip(),
        ["model", "measure", *names],
        rows,
        [Plot(by, measure, names, lines, {}) for measure, lines in measures.items()],
        digits=3,
    )


def _parts_by_position(tagged: Tagged, parts: Array) -> Section:
    rows: list[list[Cell]] = []
    for number, name in enumerate(PARTS_OF_SPEECH):
        places = tagged.positions[parts == number]
        shares = [100 * int((places == at).sum()) / max(len(places), 1) for at in _SHOWN_POSITIONS]
        rows.append([name, 100 * len(places) / len(parts), *shares])
    return Section(
        "parts_by_position",
        "Parts of speech by position (Table 6)",
        "The percentage of each part of speech's uses that stand at a position.",
        ["part of speech", "of all uses", *map(str, _SHOWN_POSITIONS)],
        rows,
    )


def _position_bias(tagged: Tagged, models: Sequence[Observed]) -> Section:
    names, breakdown = _names(_PROMPTED_POSITIONS), _at_one_position(tagged, _PROMPTED_POSITIONS)
    rows, plots = list[list[Cell]](), []
    for model in models:
        deltas = {}
        for prompt, shards in {"none": model.plain, **model.prompted}.items():
            vectors = model.layer(shards=shards)
            same = _means(breakdown(vectors), len(names))
            baseline = random_similarity(vectors, tagged.seed)
            deltas[prompt] = [less(value, baseline) for value in same]
            rows.append([model.name, prompt, "Sim_ss", *same])
            rows.append([model.name, prompt, "delta", *deltas[prompt]])
        plots.append(Plot("position", f"delta, {model.name}", names, deltas, {}))
    return Section(
        "position_bias",
        "Position bias under the prompts (Table 7)",
        "The last layer, over pairs of one word in one sense at the same position of the original "
        "sentence. Each prompt has its own Sim_rand. "
        + "; ".join(f"{name}: {template}" for name, template in PROMPTS.items()),
        ["model", "prompt", "measure", *names],
        rows,
        plots,
        digits=3,
    )
