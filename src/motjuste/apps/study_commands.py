"""`study`."""

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer
from typer import Argument, Option

from motjuste.apps import index_commands as building
from motjuste.apps import options as shared
from motjuste.apps.output import print_json, progress_bar
from motjuste.errors import UsageError, require
from motjuste.storage.files import cache_folder, check_writable

if TYPE_CHECKING:
    from motjuste.evaluation.benchmarks import Benchmark
    from motjuste.evaluation.predictions import Predictions
    from motjuste.evaluation.report import Cell, Report, Section

    Findings = tuple[dict[str, Cell], list[Section]]

app = typer.Typer(help="Run a paper's analyses, and write a report.", no_args_is_help=True)


@app.command()
def substitution(
    context: typer.Context,
    data: Annotated[Path, Argument(help="SWORDS's file, or for Italian a folder as EVALITA's.")],
    corpus: Annotated[
        list[Path] | None, Argument(help="For English: text, as for `index build`.")
    ] = None,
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
    lang: Annotated[Literal["en", "it"], Option(help="Italian has Table 5 alone.")] = "en",
    index: Annotated[Path | None, Option(help="For Italian, in place of the shipped one.")] = None,
    model: shared.Model = None,
    engine: shared.Engine = None,
    device: shared.Device = "cpu",
    precision: shared.Precision = None,
    layers: shared.Layers = None,
) -> None:
    """The ablations and analyses of Wada et al. (2022), for any encoder. If stopped, it resumes."""
    require("research", "A study", "matplotlib", "wordfreq")
    from motjuste.evaluation.benchmarks import Benchmark
    from motjuste.evaluation.predictions import read_predictions
    from motjuste.evaluation.report import Report

    english = lang == "en"
    if english != bool(corpus) or (english and index):
        raise UsageError("The English study takes a corpus, and the Italian one only an --index.")
    _check_page(out)
    benchmark = Benchmark.load("swords" if english else "evalita", data, "generate")
    benchmark = benchmark.sample(sample, seed) if sample else benchmark
    others = {path.name.split(".")[0]: read_predictions(path) for path in baseline or ()}
    for predictions in others.values():
        benchmark.score(predictions)  # fail now if they are for other data
    work = work or cache_folder() / "studies"
    study = _english if english else _italian
    setup, sections = study(benchmark, others, context.params | {"work": work})
    setup |= {"data": data.name, "targets": len(benchmark.items), "seed": seed}
    report = Report("Lexical substitution with decontextualised embeddings", setup, sections)
    _deliver(report, out, work if english else None, as_json)


def _english(
    benchmark: "Benchmark", others: dict[str, "Predictions"], params: dict[str, Any]
) -> "Findings":
    from motjuste.encoders.loading import DEFAULT_MODEL, bulk_encoder, choose_layers, choose_rerank
    from motjuste.evaluation.studies.bench import Bench
    from motjuste.evaluation.studies.substitution import study_substitution
    from motjuste.index.building import corpus_files
    from motjuste.index.spill import spill_corpus
    from motjuste.jobs.workers import Workers

    _ = benchmark.swords_gold  # fail now if WordNet is missing
    files, seed = corpus_files(map(Path, params["corpus"])), params["seed"]
    sizes = params["samples"], params["max_samples"]
    sampling = building.make_sampling("en", params["words"], None, *sizes, seed)
    running = params["engine"], params["device"], params["precision"], params["jobs"]
    encoder, jobs = bulk_encoder(params["model"] or DEFAULT_MODEL, *running)
    layers = choose_layers(encoder.info, shared.parse_layers(params["layers"]))
    way, workers = choose_rerank(encoder, params["rerank"]), Workers(encoder, jobs)
    with progress_bar() as progress:
        spill = spill_corpus(files, workers, sampling, layers, True, params["work"], progress)
        bench = Bench(
            encoder,
            spill,
            benchmark,
            layers,
            frozen=way == "frozen",
            seed=seed,
            jobs=jobs,
            progress=progress,
        )
        baselines = {name: dict(predictions.lists) for name, predictions in others.items()}
        sections = study_substitution(bench, sampling.max_samples, baselines)
    return {
        "encoder": encoder.info.name,
        "layers Z": ", ".join(map(str, layers)),
        "vocabulary": len(bench.words),
        "sentences for each word": f"{sampling.samples} to {sampling.max_samples}",
        "reranking": way,
    }, sections


def _italian(
    benchmark: "Benchmark", others: dict[str, "Predictions"], params: dict[str, Any]
) -> "Findings":
    from motjuste.encoders.loading import choose_rerank, load_encoder
    from motjuste.evaluation.studies.gender import study_gender
    from motjuste.index.format import load_index, shipped_index

    index = load_index(Path(params["index"] or shipped_index("it")))
    if index.lang != "it":
        raise UsageError(f"The index is for the language {index.lang!r}. Give an Italian one.")
    running = params["engine"], params["device"], params["precision"]
    encoder = load_encoder(params["model"] or index.model, *running)
    index.check_encoder(encoder.info)
    way = choose_rerank(encoder, params["rerank"])
    with progress_bar() as progress:
        sections = study_gender(benchmark, encoder, index, way, others, progress)
    return {"encoder": index.model, "vocabulary": len(index.words), "reranking": way}, sections


@app.command()
def senses(
    data: Annotated[
        list[Path], Argument(help="SemCor's folder, or *.data.xml files with their keys.")
    ],
    model: Annotated[
        list[str] | None, Option(help="A hub model or a folder. Repeat it to compare several.")
    ] = None,
    out: Annotated[Path, Option(help="The page; JSON goes beside it.")] = Path("senses.html"),
    work: Annotated[Path | None, Option(help="Where to cache the vectors.")] = None,
    sample: Annotated[int | None, Option(min=1, help="Use only so many sentences.")] = None,
    masked: Annotated[int, Option(min=0, help="How many words to encode masked.")] = 2000,
    jobs: building.Jobs = None,
    seed: shared.Seed = 0,
    as_json: shared.Json = False,
    lang: shared.Lang = None,
    engine: shared.Engine = None,
    device: shared.Device = "cpu",
    precision: shared.Precision = None,
) -> None:
    """The analyses of Wang and Zhang (2022), for any encoders. If stopped, it resumes."""
    require("research", "A study", "matplotlib", "sklearn")
    from motjuste.datasets.tagged import read_tagged
    from motjuste.encoders.hub import check_model
    from motjuste.encoders.loading import bulk_encoder
    from motjuste.evaluation.report import Report
    from motjuste.evaluation.studies.observing import Observed, Tagged, observe
    from motjuste.evaluation.studies.senses import study_senses
    from motjuste.index.format import default_model

    _check_page(out)
    names = list(
        dict.fromkeys(n for given in model or [default_model(lang)] for n in given.split(","))
    )
    for name in names:
        check_model(name)  # now, and not after the others have run
    tagged = Tagged.drawn(read_tagged(data), sample, seed)
    work = work or cache_folder() / "studies"
    models: list[Observed] = []
    with progress_bar() as progress:
        for name in names:
            encoder, own_jobs = bulk_encoder(name, engine, device, precision, jobs)
            seen = observe(encoder, tagged, masked, work, own_jobs, progress)
            clash = sum(Path(other).name == seen.name for other in names) > 1
            models.append(replace(seen, name=name) if clash else seen)
        sections = study_senses(tagged, models, progress)
    setup: dict[str, str | int] = {
        "encoders": ", ".join(names),
        "precision": precision or "int8 on onnx, fp32 on torch",
        "data": ", ".join(path.name for path in data),
        "sentences": len({use.target.text for use in tagged.uses}),
        "tagged words": len(tagged.uses),
        "synsets": int(tagged.senses.max()) + 1,
        "seed": seed,
    }
    report = Report("The sense-wise variance of contextualised embeddings", setup, sections)
    _deliver(report, out, work, as_json)


def _check_page(out: Path) -> None:
    if out.suffix.lower() not in (".html", ".htm"):
        raise UsageError(f"--out names the page, and {out} does not end in .html. Rename it.")
    check_writable(out)


def _deliver(report: "Report", out: Path, work: Path | None, as_json: bool) -> None:
    report.save(out)
    if as_json:
        print_json(report.to_dict())
    else:
        cached = f" The cache in {work} can be deleted." if work else ""
        print(f"Wrote {out} and {out.with_suffix('.json')}.{cached}")
