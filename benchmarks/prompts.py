"""Do a prompt, or centred vectors, help substitution? Only data that may be tuned on is used."""

import argparse
import json
from dataclasses import replace
from pathlib import Path

import numpy as np

from motjuste import Suggester
from motjuste.encoders.loading import load_encoder
from motjuste.encoders.prompting import PROMPTS
from motjuste.encoders.protocol import Encoder
from motjuste.encoders.reading import Reading
from motjuste.evaluation import statistics
from motjuste.evaluation.benchmarks import Benchmark
from motjuste.evaluation.predictions import Predictions
from motjuste.index.format import Index, load_index, shipped_index
from motjuste.maths.arrays import unit
from motjuste.substitute import paper
from motjuste.text.edits import match_case


def report(name: str, benchmark: Benchmark, runs: dict[str, dict], metric: str) -> None:
    """Each run's figure, and its paired lead over the first run."""
    tallies = {k: benchmark.score(Predictions(benchmark.layout, own)) for k, own in runs.items()}
    first = next(iter(tallies.values()))
    for key, tally in tallies.items():
        lead = statistics.compare(tally, first)[metric]
        figures = {metric: statistics.totals(tally)[metric], **vars(lead)}
        line = {"run": f"{name}: {key}", "targets": len(benchmark.items)}
        print(json.dumps(line | {k: round(v, 2) for k, v in figures.items()}), flush=True)


def prompts(folder: Path, encoder: Encoder) -> None:
    """On the targets of CoInCo and SemEval's trial set that open their text."""
    whole = Benchmark.load("coinco", folder / "coinco", "generate")
    trial = Benchmark.load("semeval07", folder / "semeval07", "generate", "trial")
    items = [i for i in (*whole.items, *trial.items) if not i.target.text[: i.target.start].strip()]
    for method in ("paper", "fluent"):
        runs = {}
        for prompt in ("none", *PROMPTS):
            tool = Suggester.load(method=method, prompt=prompt, encoder=encoder)
            runs[prompt] = {item.id: whole.predict(tool, item, 20) for item in items}
        report(method, replace(whole, items=items), runs, "f@10")


def centring(benchmark: Benchmark, encoder: Encoder, index: Index) -> None:
    """The paper's method, with the mean vector taken off in Eq. 2, or in Eq. 2 and Eq. 4."""
    settings, targets = paper.PaperSettings(), [item.target for item in benchmark.items]
    readings = [Reading(encoder, target, index.layers, frozen=True) for target in targets]
    layer_means = np.mean([reading.vectors for reading in readings], axis=0)
    mean = index.table.vectors(np.arange(0, len(index.words), 10)).mean(axis=(0, 1))
    lengths = np.sqrt(1 - 2 * index.table.products(mean) + mean @ mean)
    runs: dict[str, dict] = {"plain": {}, "Eq. 2 centred": {}, "both centred": {}}
    for item, reading in zip(benchmark.items, readings, strict=True):
        word, contextual = item.target.word, paper.contextual_embedding(reading.vectors, 1)
        senses = index.clusters([word, word.lower()])
        query = paper.blended_query(contextual, senses, settings.context_weight)
        centred = unit(query - mean)
        tables = (
            index.table.products(query),
            (index.table.products(centred) - centred @ mean) / lengths,
        )
        pools = [
            paper.best_rows(
                index.words, own.max(axis=1), word, settings.pool, settings.min_distance
            )
            for own in tables
        ]
        rows = sorted({*pools[0], *pools[1]})
        swapped = reading.swap([match_case(index.words[row], word) for row in rows])
        shifts = (0, 0, layer_means)
        for run, pool, shift in zip(runs.values(), (*pools, pools[1]), shifts, strict=True):
            own = swapped[np.searchsorted(rows, pool)]
            scores = paper.rerank_scores(reading.vectors - shift, own - shift, 1).tolist()
            run[item.id] = [(index.words[row], s) for row, s in zip(pool, scores, strict=True)]
    report("SWORDS dev", benchmark, runs, "strict_c_f@10")


def main() -> None:
    """Print one line of JSON for each run."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("benchmarks", type=Path, help="with swords, coinco and semeval07")
    folder, index = parser.parse_args().benchmarks, load_index(shipped_index("en"))
    encoder = load_encoder(index.model)
    prompts(folder, encoder)
    dev = Benchmark.load("swords", folder / "swords" / "swords-v1.1_dev.json.gz", "generate")
    centring(dev, encoder, index)


if __name__ == "__main__":
    main()
