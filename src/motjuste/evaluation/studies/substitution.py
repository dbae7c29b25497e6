"""The analyses of Wada et al. (2022), section 4 and appendices B and C."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

import numpy as np
from wordfreq import top_n_list

from motjuste.evaluation.metrics import TOP, swords_predictions
from motjuste.evaluation.report import Cell, Plot, Section
from motjuste.evaluation.studies.bench import Bench, Run
from motjuste.languages.english.language import English
from motjuste.maths.arrays import Array
from motjuste.substitute.paper import PaperSettings

CLUSTERS = 4
CLUSTER_COUNTS = (1, 2, 4, 8, 16)
BANDS = (10_000, 20_000)  # the last ranks of high and of medium frequency
_PAPER = PaperSettings()
_FA, _FC = "strict_a_f@10", "strict_c_f@10"
_PLAIN, _UNFILTERED, _RERANKED = "λ = 0.7", "without the heuristic", "λ = 0.7, reranked"


def study_substitution(
    bench: Bench, cluster_samples: int, baselines: Mapping[str, Run]
) -> list[Section]:
    """Every analysis. `baselines` are other systems' runs, to show beside ours where they fit."""
    table = bench.table(bench.layers, CLUSTERS)
    runs = _ablation_runs(bench, table)
    return [
        _ablations(bench, runs),
        _articles(bench, {**baselines, **{k: runs[k] for k in (_RERANKED, _PLAIN, _UNFILTERED)}}),
        _layers(bench, runs[_PLAIN]),
        _frequencies(bench, table, runs, baselines),
        _clusters(bench, cluster_samples),
    ]


def _ablation_runs(bench: Bench, table: Array) -> dict[str, Run]:
    layers = bench.layers
    plain = bench.retrieve(table, layers, _PAPER)
    return {
        "λ = 1": bench.retrieve(table, layers, replace(_PAPER, context_weight=1)),
        "λ = 0": bench.retrieve(table, layers, replace(_PAPER, context_weight=0)),
        "K = 1": bench.retrieve(bench.table(layers, 1), layers, _PAPER),
        "k is random": bench.retrieve(table, layers, _PAPER, random_cluster=True),
        _UNFILTERED: bench.retrieve(table, layers, replace(_PAPER, min_distance=0)),
        _PLAIN: plain,
        _RERANKED: bench.rerank(plain),
    }


def _f_scores(bench: Bench, run: Run) -> list[float]:
    figures = bench.score(run)
    return [figures[_FA], figures[_FC]]


def _ablations(bench: Bench, runs: Mapping[str, Run]) -> Section:
    return Section(
        "ablations",
        "Ablations (Table 4)",
        "Strict F at ten. Each row changes one thing in λ = 0.7, K = 4, with the edit-distance "
        "heuristic and without reranking.",
        ["variant", "F_a", "F_c"],
        [[name, *_f_scores(bench, run)] for name, run in runs.items()],
    )


def _top_lemmas(bench: Bench, run: Run) -> dict[str, list[str]]:
    benchmark = bench.benchmark
    return {
        item.id: swords_predictions(item, run.get(item.id, []), benchmark.lemmatize)[:TOP]
        for item in benchmark.items
    }


def _conceivable(bench: Bench) -> dict[str, list[str]]:
    gold = bench.benchmark.swords_gold
    return {
        key: [word for word, share in shares.items() if share >= 0.1]
        for key, shares in gold.items()
    }


def _articles(bench: Bench, runs: Mapping[str, Run]) -> Section:
    vowel = English().dictionary.starts_with_vowel
    after: dict[str, list[str]] = {"a": [], "an": []}
    for item in bench.benchmark.items:
        match = re.search(r"\b(an?)\s+\Z", item.target.text[: item.target.start].lower())
        if match and item.pos == "noun":
            after[match[1]].append(item.id)

    def agreement(lists: Mapping[str, Sequence[str]], article: str) -> float | None:
        agrees = [vowel(w) == (article == "an") for key in after[article] for w in lists[key] if w]
        return 100 * sum(agrees) / len(agrees) if agrees else None

    lists = {name: _top_lemmas(bench, run) for name, run in runs.items()}
    lists["gold (conceivable)"] = _conceivable(bench)
    return Section(
        "articles",
        "Agreement with the article (Tables 5 and 6)",
        "The percentage of top-ten substitutes whose first sound agrees with the article before a "
        f"noun target: {len(after['a'])} targets after a, and {len(after['an'])} after an. A "
        "method that the article does not sway is close to the gold.",
        ["method", "a", "an"],
        [[name, agreement(run, "a"), agreement(run, "an")] for name, run in lists.items()],
    )


def _layers(bench: Bench, plain: Run) -> Section:
    layers = list(range(1, bench.depth + 1))
    candidates = [bench.benchmark.candidates(item) for item in bench.benchmark.items]
    cosines = bench.cosines("Ranking the gold's candidates", candidates)

    def gap(chosen: Sequence[int]) -> float:
        return bench.score(bench.ordered(candidates, cosines, chosen))["gap_rat"]

    def f_c(layer: int) -> float:
        return bench.score(bench.retrieve(bench.table([layer], CLUSTERS), [layer], _PAPER))[_FC]

    tasks = {
        "generation, F_c": ([f_c(layer) for layer in layers], bench.score(plain)[_FC]),
        "ranking, GAP": ([gap([layer]) for layer in layers], gap(bench.layers)),
    }
    middle = max(bench.depth // 2 - 1, 0)
    return Section(
        "layers",
        "Layers (Table 11, Figures 1 and 2)",
        "Generation is without reranking, from an index clustered on that layer alone. Ranking "
        "orders the gold's own candidates by Eq. 4. The best layer is chosen on this same data.",
        ["task", "first", "middle", "last", "best", "best layer", "all of Z"],
        [
            [
                name,
                by_layer[0],
                by_layer[middle],
                by_layer[-1],
                max(by_layer),
                layers[int(np.argmax(by_layer))],
                together,
            ]
            for name, (by_layer, together) in tasks.items()
        ],
        [
            Plot("layer", name, layers, {"one layer": by_layer}, {"all of Z": together})
            for name, (by_layer, together) in tasks.items()
        ],
    )


def _frequency_band() -> Callable[[str], int]:
    """0 for a rare word, 1 for a medium one, 2 for a common one."""
    ranks = {word: rank for rank, word in enumerate(top_n_list("en", BANDS[-1]), 1)}
    return lambda word: sum(ranks.get(word, np.inf) <= cut for cut in BANDS)


def _frequencies(
    bench: Bench, table: Array, runs: Mapping[str, Run], baselines: Mapping[str, Run]
) -> Section:
    band, gold, whole = _frequency_band(), _conceivable(bench), len(table)
    compared = dict(baselines)
    for size in sorted({max(whole * sixths // 6, 1) for sixths in (1, 2, 4)}):
        compared[f"{size:,} words"] = bench.retrieve(table[:size], bench.layers, _PAPER)
    compared[f"{whole:,} words"] = runs[_PLAIN]
    compared[f"{whole:,} words, reranked"] = runs[_RERANKED]
    rows: list[list[Cell]] = []
    for name, run in compared.items():
        hits = [
            band(w) for key, top in _top_lemmas(bench, run).items() for w in top if w in gold[key]
        ]
        rows.append([name, *(hits.count(level) for level in range(3)), bench.score(run)[_FC]])
    return Section(
        "frequency",
        "Hits by word frequency and vocabulary size (Table 8)",
        "Conceivable words among the top ten, by their rank in wordfreq's English list: high is up "
        f"to {BANDS[0]:,}, medium up to {BANDS[1]:,}, and low is the rest, phrases included. A "
        "smaller vocabulary keeps the corpus's commonest words.",
        ["vocabulary", "low", "medium", "high", "F_c"],
        rows,
    )


def _clusters(bench: Bench, samples: int) -> Section:
    samples = min(samples, int(bench.counts.max()))
    offered = np.flatnonzero(bench.counts >= samples)
    scores = []
    for k in CLUSTER_COUNTS:
        table = bench.table(bench.layers, k, int(offered[-1]) + 1)
        scores.append(_f_scores(bench, bench.retrieve(table, bench.layers, _PAPER, offered)))
    return Section(
        "clusters",
        "Number of clusters (Table 9)",
        f"Without reranking, and with only the {len(offered):,} words that have {samples} or more "
        "occurrences in the sample, since sixteen clusters need many.",
        ["K", "F_a", "F_c"],
        [[k, *pair] for k, pair in zip(CLUSTER_COUNTS, scores, strict=True)],
        [Plot("clusters", "strict F_c", CLUSTER_COUNTS, {"F_c": [c for _, c in scores]}, {})],
    )
