"""A run's figures by part of speech, and item by item."""

import json
from pathlib import Path

from motjuste.evaluation.benchmarks import Benchmark
from motjuste.evaluation.metrics import TOP
from motjuste.evaluation.predictions import Predictions, as_record
from motjuste.evaluation.statistics import Tally, part_of, totals
from motjuste.storage.files import write_text


def by_part_of_speech(benchmark: Benchmark, run: Tally) -> dict[str, dict[str, float]]:
    """Each one's figures, and its number of `targets`."""
    parts, found = [item.pos or "other" for item in benchmark.items], {}
    for part in sorted(set(parts)):
        rows = [row for row, pos in enumerate(parts) if pos == part]
        figures = {m: x for m, x in totals(part_of(run, rows)).items() if benchmark.defines(m)}
        found[part] = figures | {"targets": len(rows)}
    return found


def write_items(benchmark: Benchmark, answers: Predictions, run: Tally, path: Path) -> None:
    """JSON Lines: each target, its gold, its first answers, and the figures that count it."""
    lines = []
    for row, item in enumerate(benchmark.items):
        counted = {m: x for m, x in part_of(run, [row]).items() if x[0, 1] and benchmark.defines(m)}
        ranked = sorted(answers.lists.get(item.id, ()), key=lambda pair: -pair[1])[:TOP]
        gold = {word: votes for word, votes in item.votes.items() if votes}
        more = {"pos": item.pos or None, "gold": gold, "figures": totals(counted)}
        lines.append(json.dumps(as_record(item, ranked) | more) + "\n")
    write_text(path, "".join(lines))
