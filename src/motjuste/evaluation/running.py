"""Running a method over a benchmark, so that a stopped run can go on."""

import json
from pathlib import Path

from motjuste import __version__
from motjuste.errors import UsageError
from motjuste.evaluation.benchmarks import Benchmark
from motjuste.evaluation.metrics import Ranked
from motjuste.evaluation.predictions import Predictions
from motjuste.jobs.progress import Progress, silent
from motjuste.storage.files import cache_folder, digest
from motjuste.substitute.suggester import Suggester


def journal_path(benchmark: Benchmark, n: int, settings: object) -> Path:
    """Where a run with these settings keeps its answers until it ends."""
    asked = [(item.id, item.target.text, item.target.span) for item in benchmark.items]
    return (
        cache_folder() / "runs" / f"{digest(__version__, benchmark.task, n, settings, asked)}.jsonl"
    )


def run_benchmark(
    benchmark: Benchmark, suggester: Suggester, n: int, journal: Path, progress: Progress = silent
) -> Predictions:
    """Answer every item that `journal` has no answer for yet."""
    lists = _recorded(journal)
    journal.parent.mkdir(parents=True, exist_ok=True)
    with journal.open("a", encoding="utf-8") as stream:
        for item in benchmark.items:
            progress("Targets", len(lists), len(benchmark.items))
            if item.id not in lists:
                try:
                    lists[item.id] = benchmark.predict(suggester, item, n)
                except UsageError as error:
                    raise UsageError(f"Item {item.id}: {error}") from error
                # The line break comes first, so that a line cut short spoils no other.
                stream.write("\n" + json.dumps([item.id, lists[item.id]]))
                stream.flush()
    progress("Targets", len(lists), len(benchmark.items))
    return Predictions(benchmark.layout, {item.id: lists[item.id] for item in benchmark.items})


def _recorded(journal: Path) -> dict[str, Ranked]:
    lists: dict[str, Ranked] = {}
    for line in journal.read_text(encoding="utf-8").split("\n") if journal.exists() else []:
        try:
            key, words = json.loads(line)
        except ValueError:
            continue
        lists[key] = [(word, score) for word, score in words]
    return lists
