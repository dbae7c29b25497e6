"""`eval wic`."""

import random
import re
from dataclasses import asdict
from pathlib import Path
from typing import Any

import numpy as np

from motjuste.apps.output import print_json, print_table, progress_bar
from motjuste.datasets.wic import Pair, read_labels
from motjuste.encoders.loading import bulk_encoder
from motjuste.errors import UsageError
from motjuste.evaluation import statistics, wic
from motjuste.evaluation.wic_running import compared, labelled_pairs, threshold_tables, tuning_pairs
from motjuste.index.format import default_model
from motjuste.maths.arrays import Array
from motjuste.senses.senses import Senses
from motjuste.senses.vectors import ShardCache
from motjuste.storage.files import cache_folder, check_writable, write_text

_NOT_HERE = ("index", "method", "rerank", "nli", "layers", "items", "fast", "thesaurus")


def evaluate_wic(params: dict[str, Any]) -> None:
    """Score `compare` and the paper's thresholds, or a file of predictions."""
    if unused := [name for name in _NOT_HERE if params[name]]:
        raise UsageError(f"--{unused[0]} has no meaning for wic. Drop it.")
    data, split, seed = Path(params["data"]), params["split"] or "test", params["seed"]
    graded = params["task"] == "rank"
    every = labelled_pairs(data, split, graded)
    if graded and any(params[name] for name in ("predictions", "against", "output")):
        raise UsageError("The graded task has no file of predictions. Drop --task rank.")
    size = min(params["sample"] or len(every), len(every))
    rows = sorted(random.Random(seed).sample(range(len(every)), size))
    pairs, truth = [every[row] for row in rows], wic.golds(every)[rows]

    def stored(name: str) -> Array | None:
        path = params[name]
        return np.array(read_labels(Path(path), len(every)))[rows] if path else None

    answers, other, found = stored("predictions"), stored("against"), dict[str, Any]()
    if answers is None:
        if params["output"]:
            check_writable(Path(params["output"]))
        asked = params["tune_on"], params["sample"], seed
        answers, found = _run(params, pairs, None if graded else tuning_pairs(data, split, *asked))
    name = "spearman" if graded else "accuracy"
    score = (
        wic.correlation(answers, truth, seed) if graded else wic.accuracy(answers == truth, seed)
    )
    found = {name: score.score, "pairs": len(pairs), "intervals": {name: score.interval}} | found
    if other is not None:
        leads = statistics.compare(wic.tallied(answers == truth), wic.tallied(other == truth), seed)
        found["against"] = {name: asdict(leads[name])}
    if params["output"]:
        write_text(Path(params["output"]), "".join("T\n" if same else "F\n" for same in answers))
    (print_json if params["as_json"] else _show)(found)


def _run(
    params: dict[str, Any], pairs: list[Pair], tuning: list[Pair] | None
) -> tuple[Array, dict[str, Any]]:
    """What `compare` says, or for the graded task its similarities; and the paper's tables."""
    lang = params["lang"] or ("it" if re.search("(?i)wic.?ita", str(params["data"])) else "en")
    running = params["engine"], params["device"], params["precision"]
    encoder, jobs = bulk_encoder(params["model"] or default_model(lang), *running, None)
    senses = Senses.load(lang=lang, encoder=encoder, prompt=params["prompt"])
    found: dict[str, Any] = {"model": encoder.info.name}
    with progress_bar() as progress:
        cache = ShardCache(cache_folder() / "runs", encoder, jobs, progress)
        if tuning:
            asked = params["prompt"], cache, params["seed"]
            found["prompts"] = threshold_tables(encoder, tuning, pairs, *asked)
        found["first_word_pairs"] = int(wic.both_first(pairs).sum())
        return compared(senses, pairs, params["task"] == "rank", progress), found


def _show(found: dict[str, Any]) -> None:
    def cell(score: dict[str, Any] | None) -> str:
        return (
            "{:.1f} ({:.1f} to {:.1f})".format(score["score"], *score["interval"]) if score else ""
        )

    ((name, interval),) = found["intervals"].items()
    whose = "compare" if "model" in found else "predictions"
    print(f"{whose}: {name} {cell({'score': found[name], 'interval': interval})}", end="")
    print(f" on {found['pairs']:,} pairs")
    if lead := found.get("against", {}).get(name):
        print("lead: {difference:+.1f} ({low:+.1f} to {high:+.1f}), p = {p:.3f}".format(**lead))
    if prompts := found.get("prompts"):
        print("\nA plain cosine of first subwords, with a tuned threshold, by layer (Table 8):")
        rows = [[key, *(f"{n:.1f}" for n in table["by_layer"])] for key, table in prompts.items()]
        print_table(["prompt", *map(str, range(1, len(rows[0])))], rows, range(1, len(rows[0])))
        print(f"\nThe last layer; {found['first_word_pairs']} pairs are of first words (Table 9):")
        parts = ("last_layer", "first_words", "others")
        print_table(
            ["prompt", "all", "first words", "others"],
            [[key, *(cell(table[part]) for part in parts)] for key, table in prompts.items()],
        )
