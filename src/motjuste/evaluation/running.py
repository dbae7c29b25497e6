"""Running a method over a benchmark, so that a stopped run can go on."""

from pathlib import Path

from motjuste import __version__
from motjuste.errors import UsageError
from motjuste.evaluation.benchmarks import Benchmark
from motjuste.evaluation.metrics import Ranked
from motjuste.evaluation.predictions import Predictions
from motjuste.jobs.progress import Progress, silent
from motjuste.storage.files import cache_folder, digest
from motjuste.storage.journal import open_journal
from motjuste.suggesting.suggester import Suggester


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
    lists: dict[str, Ranked] = {}
    with open_journal(journal) as kept:
        for item in benchmark.items:
            progress("Targets", len(lists), len(benchmark.items))
            if (answer := kept.replay(digest(item.id))) is None:
                try:
                    answer = benchmark.predict(suggester, item, n)
                except UsageError as error:
                    raise UsageError(f"Item {item.id}: {error}") from error
                kept.add(digest(item.id), answer)
            lists[item.id] = [(word, score) for word, score in answer]
    progress("Targets", len(lists), len(benchmark.items))
    return Predictions(benchmark.layout, lists)
