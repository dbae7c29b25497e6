"""`study`."""

from pathlib import Path
from typing import Annotated, Literal

import typer
from typer import Argument, Option

from motjuste.apps import index_commands as building
from motjuste.apps import options as shared
from motjuste.apps.output import print_json, progress_bar
from motjuste.errors import UsageError, require

app = typer.Typer(help="Run a paper's analyses, and write a report.", no_args_is_help=True)


@app.command()
def substitution(
    data: Annotated[Path, Argument(help="SWORDS's file.")],
    corpus: Annotated[list[Path], Argument(help="Text files or folders, as for `index build`.")],
    out: Annotated[Path, Option(help="The page; JSON goes beside it.")] = Path("substitution.html"),
    work: Annotated[Path | None, Option(help="Where to cache every layer's vectors.")] = None,
    words: building.Words = 30_000,
    samples: building.Samples = 16,
    max_samples: building.MaxSamples = None,
    baseline: Annotated[
        list[Path] | None, Option(help="Another system's predictions, to show beside ours.")
    ] = None,
    sample: Annotated[int | None, Option(min=1, help="Use only so many targets.")] = None,
    rerank: Annotated[Literal["frozen", "exact"] | None, Option(help="Default: by engine.")] = None,
    jobs: building.Jobs = None,
    seed: shared.Seed = 0,
    as_json: shared.Json = False,
    model: shared.Model = None,
    engine: shared.Engine = None,
    device: shared.Device = "cpu",
    precision: shared.Precision = None,
    layers: shared.Layers = None,
) -> None:
    """The ablations and analyses of Wada et al. (2022), for any encoder. If stopped, it resumes."""
    require("research", "A study", "matplotlib", "wordfreq")
    from motjuste.encoders.loading import choose_layers, choose_rerank
    from motjuste.evaluation.benchmarks import Benchmark
    from motjuste.evaluation.predictions import read_predictions
    from motjuste.evaluation.report import Report
    from motjuste.evaluation.studies.bench import Bench
    from motjuste.evaluation.studies.substitution import study_substitution
    from motjuste.index.building import corpus_files
    from motjuste.index.spill import spill_corpus
    from motjuste.storage import cache_folder, check_writable

    if out.suffix.lower() not in (".html", ".htm"):
        raise UsageError(f"--out names the page, and {out} does not end in .html. Rename it.")
    check_writable(out)
    benchmark = Benchmark.load("swords", data, "generate")
    benchmark = benchmark.sample(sample, seed) if sample else benchmark
    others = {path.name.split(".")[0]: read_predictions(path) for path in baseline or ()}
    for predictions in others.values():
        benchmark.score(predictions)  # fail now if they are for other data
    _ = benchmark.swords_gold  # or if WordNet is missing
    files = corpus_files(corpus)
    sampling = building.make_sampling("en", words, None, samples, max_samples, seed)
    encoder, jobs = building.bulk_encoder(model, engine, device, precision, jobs)
    chosen, way = (
        choose_layers(encoder.info, shared.parse_layers(layers)),
        choose_rerank(encoder, rerank),
    )
    work = work or cache_folder() / "studies"
    with progress_bar() as progress:
        spill = spill_corpus(files, encoder, sampling, chosen, True, work, jobs, progress)
        bench = Bench(
            encoder,
            spill,
            benchmark,
            chosen,
            frozen=way == "frozen",
            seed=seed,
            jobs=jobs,
            progress=progress,
        )
        baselines = {name: dict(predictions.lists) for name, predictions in others.items()}
        sections = study_substitution(bench, sampling.max_samples, baselines)
    setup: dict[str, str | int] = {
        "encoder": encoder.info.name,
        "layers Z": ", ".join(map(str, chosen)),
        "data": data.name,
        "targets": len(benchmark.items),
        "vocabulary": len(bench.words),
        "sentences for each word": f"{samples} to {sampling.max_samples}",
        "reranking": way,
        "seed": seed,
    }
    report = Report("Lexical substitution with decontextualised embeddings", setup, sections)
    report.save(out)
    if as_json:
        print_json(report.to_dict())
    else:
        print(f"Wrote {out} and {out.with_suffix('.json')}. The cache in {work} can be deleted.")
