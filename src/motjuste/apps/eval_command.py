"""`eval`."""

from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer
from typer import Argument, Option

from motjuste.apps import options as shared
from motjuste.apps.output import print_json, print_table, progress_bar, warn
from motjuste.errors import UsageError
from motjuste.storage.files import check_writable

if TYPE_CHECKING:
    from motjuste.evaluation.benchmarks import Benchmark
    from motjuste.evaluation.predictions import Predictions


def evaluate(
    context: typer.Context,
    name: Annotated[
        Literal["swords", "semeval07", "coinco", "evalita", "sws", "twsi", "jsonl", "wic"],
        Argument(),
    ],
    data: Annotated[Path, Argument(help="The data's file or folder. For jsonl, your own gold.")],
    task: Annotated[
        Literal["generate", "rank"], Option(help="Suggest words, or order the gold's candidates.")
    ] = "generate",
    split: Annotated[str | None, Option(help="Default: all, or for wic test.")] = None,
    tune_on: Annotated[
        str | None, Option(help="For wic, the split on which to choose thresholds. Default: dev.")
    ] = None,
    predictions: Annotated[Path | None, Option(help="Score this file, and run nothing.")] = None,
    output: Annotated[Path | None, Option(help="Write the run in the official format.")] = None,
    against: Annotated[Path | None, Option(help="Compare with these predictions, paired.")] = None,
    items: Annotated[Path | None, Option(help="Write each target's result, as JSON Lines.")] = None,
    n: Annotated[int, Option("-n", min=1, max=1000, help="Suggestions for each target.")] = 50,
    sample: Annotated[int | None, Option(min=1, help="Use only so many targets.")] = None,
    seed: shared.Seed = 0,
    as_json: shared.Json = False,
    lang: shared.Lang = None,
    index: shared.IndexFile = None,
    thesaurus: shared.ThesaurusFile = None,
    fast: shared.Fast = False,
    method: shared.Method = None,
    rerank: shared.Rerank = None,
    engine: shared.Engine = None,
    device: shared.Device = "cpu",
    model: shared.Model = None,
    precision: shared.Precision = None,
    prompt: shared.Prompt = None,
    nli: shared.Nli = None,
    context_weight: shared.ContextWeight = 0.7,
    pool: shared.Pool = 50,
    min_distance: shared.MinDistance = 0.5,
    layers: shared.Layers = None,
) -> None:
    """Score a method, or anyone's predictions, on a benchmark. If stopped, it resumes."""
    from motjuste.evaluation import statistics
    from motjuste.evaluation.benchmarks import Benchmark
    from motjuste.evaluation.breakdowns import by_part_of_speech, write_items

    for written in filter(None, (items, output)):
        if written.resolve() in (path.resolve() for path in (data, predictions, against) if path):
            raise UsageError(f"{written} is an input, which would be lost. Choose another name.")
    if predictions and output:
        raise UsageError("--output writes a new run, and --predictions runs nothing. Give one.")
    if name == "wic":
        from motjuste.apps.wic_command import evaluate_wic

        evaluate_wic(context.params)
        return
    if tune_on:
        raise UsageError("--tune-on is for wic, which has thresholds to choose. Drop it.")
    if items:
        check_writable(items)
    benchmark = Benchmark.load(name, data, task, split, lang)
    benchmark = benchmark.sample(sample, seed) if sample else benchmark
    other = benchmark.score(_read(benchmark, against)) if against else None
    answers = _read(benchmark, predictions) if predictions else _run(benchmark, context.params)
    run = benchmark.score(answers)
    totals, intervals = statistics.totals(run), statistics.intervals(run, seed)
    leads = statistics.compare(run, other, seed) if other else {}
    parts = by_part_of_speech(benchmark, run)
    if items:
        write_items(benchmark, answers, run, items)
    if as_json:
        extra = (
            {"against": {metric: asdict(lead) for metric, lead in leads.items()}} if other else {}
        )
        print_json(
            totals
            | {"targets": len(benchmark.items), "intervals": intervals, "by_pos": parts}
            | extra
        )
        return
    header = [f"{name}, {len(benchmark.items):,} targets", "score", "95% interval"]
    rows = {m: [m, f"{totals[m]:.2f}", "{:.1f} to {:.1f}".format(*intervals[m])] for m in totals}
    for metric, lead in leads.items():
        interval = f"{lead.low:+.1f} to {lead.high:+.1f}"
        rows[metric] += [f"{lead.difference:+.2f}", interval, f"{lead.p:.3f}"]
    header += ["lead", "95% interval", "p"] if other else []
    header += [f"{pos} ({part['targets']:,})" for pos, part in parts.items()]
    shown = [
        [
            *rows[metric],
            *[""] * (3 * (bool(other) and metric not in leads)),
            *(f"{part[metric]:.1f}" for part in parts.values()),
        ]
        for metric in filter(benchmark.defines, rows)
    ]
    print_table(header, shown, numeric=range(1, len(header)))


def _read(benchmark: "Benchmark", path: Path) -> "Predictions":
    from motjuste.evaluation.predictions import read_predictions, read_suggested

    as_records = benchmark.layout == "records"
    answers = read_suggested(path, benchmark.items) if as_records else read_predictions(path)
    missing = sum(item.id not in answers.lists for item in benchmark.items)
    if 0 < missing < len(benchmark.items):
        share = f"{missing:,} of the {len(benchmark.items):,} targets"
        warn(f"{path} has no answer for {share}. Each counts as a miss.")
    return answers


def _run(benchmark: "Benchmark", params: dict[str, Any]) -> "Predictions":
    from motjuste.evaluation.benchmarks import lemmatizer
    from motjuste.evaluation.predictions import output_files, write_predictions
    from motjuste.evaluation.running import journal_path, run_benchmark
    from motjuste.suggesting.keywords import stamps
    from motjuste.suggesting.suggester import Suggester

    output = params["output"] and Path(params["output"])
    for path in output_files(benchmark.layout, output) if output else ():
        check_writable(path)
    lang = benchmark.lang
    if benchmark.layout not in ("ranked", "records"):
        lemmatizer(lang)  # fail now, not after the run, if WordNet is missing
    keywords = shared.load_keywords(params)
    keywords["lang"] = keywords["lang"] or (None if keywords["index"] else lang)
    suggester = Suggester.load(**keywords)
    journal = journal_path(benchmark, params["n"], [repr(keywords), stamps(keywords)])
    with progress_bar() as progress:
        answers = run_benchmark(benchmark, suggester, params["n"], journal, progress)
    if output:
        write_predictions(answers, output, benchmark.items)
    journal.unlink(missing_ok=True)
    return answers
