"""`index build`, `index info` and `index import`."""

from contextlib import AbstractContextManager, nullcontext
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer
from typer import Argument, Option

from motjuste.apps import options as shared
from motjuste.apps.output import print_json, print_table, progress_bar, warn
from motjuste.errors import UsageError, require

if TYPE_CHECKING:
    from motjuste.encoders.protocol import Encoder
    from motjuste.index.sampling import Sampling
    from motjuste.jobs.workers import Workers

app = typer.Typer(help="Make and inspect indexes.", no_args_is_help=True)

Out = Annotated[Path, Option(help="The index file to write.")]
Lang = Annotated[str, Option(help="The language of the words.")]
FullPrecision = Annotated[
    bool, Option("--full-precision", help="Store fp32 vectors: 15 times the size.")
]
Words = Annotated[int, Option(min=1, help="How many of the commonest lower-case words.")]
Samples = Annotated[int, Option(min=1, help="N: the sentences to find for each word.")]
MaxSamples = Annotated[
    int | None,
    Option(min=1, help="The most to keep of a word that the sample is full of. Default: 4 N."),
]
Jobs = Annotated[
    int | None, Option(min=1, help="Shards at a time. Default: one for each core on onnx.")
]


@app.command()
def build(
    corpus: Annotated[list[Path], Argument(help="Text files (plain, gz, xz), or folders of them.")],
    out: Out,
    words: Words = 30_000,
    vocabulary: Annotated[Path | None, Option(help="Your own words, one a line.")] = None,
    samples: Samples = 16,
    max_samples: MaxSamples = None,
    fallback: Annotated[
        list[Path] | None,
        Option(help="Text to use only for the words that the corpus is short of."),
    ] = None,
    rare_samples: Annotated[
        int | None, Option(min=1, help="A smaller N for the words that the corpus is short of.")
    ] = None,
    encoding: shared.Encoding = None,
    clusters: Annotated[int, Option(min=1, max=64, help="K: the vectors for each word.")] = 4,
    keep_layers: Annotated[
        bool, Option("--keep-layers", help="Cluster on every layer, as the paper does.")
    ] = False,
    full_precision: FullPrecision = False,
    work: Annotated[Path | None, Option(help="Keep the encoded shards in this folder.")] = None,
    jobs: Jobs = None,
    scheduler: shared.Scheduler = None,
    seed: shared.Seed = 0,
    as_json: shared.Json = False,
    lang: Lang = "en",
    model: shared.Model = None,
    engine: shared.Engine = None,
    device: shared.Device = "cpu",
    precision: shared.Precision = None,
    layers: shared.Layers = None,
) -> None:
    """Build an index from a corpus. If it is stopped, the same command resumes."""
    from motjuste.index.building import build_index, corpus_files
    from motjuste.index.format import default_model

    spare = corpus_files(fallback or ())
    files = [path for path in corpus_files(corpus) if path not in spare] + spare
    if len(files) == len(spare):
        raise UsageError("Every file of the corpus is a --fallback. Name some as the corpus alone.")
    if out.resolve() in (path.resolve() for path in files):
        raise UsageError(f"--out {out} is a file of the corpus. Choose another name.")
    sampling = make_sampling(lang, words, vocabulary, samples, max_samples, seed)
    sampling = replace(
        sampling,
        encoding=encoding,
        fallbacks=len(spare),
        rare_samples=rare_samples and min(rare_samples, samples),
    )
    chosen = shared.parse_layers(layers)
    running = {"model": model or default_model(lang), "engine": engine, "device": device}
    workers = _workers(scheduler, running | {"precision": precision}, jobs)
    with workers as encoders, progress_bar() as progress:
        index = build_index(
            files,
            out,
            encoders,
            sampling,
            clusters=clusters,
            layers=chosen,
            compressed=not full_precision,
            keep_layers=keep_layers,
            work=work,
            progress=progress,
        )
    if missing := [word for word in sampling.vocabulary or () if word not in index.rows]:
        warn(f"Not found in the corpus, and left out ({len(missing):,}): {', '.join(missing[:10])}")
    info(out, as_json)


@app.command()
def info(
    path: Annotated[Path | None, Argument(help="An index. Default: the shipped one.")] = None,
    as_json: shared.Json = False,
    lang: Lang = "en",
) -> None:
    """Check an index, and show how it was made."""
    from motjuste.index.format import describe_index, shipped_index

    facts = describe_index(path or shipped_index(lang))
    if as_json:
        print_json(facts)
        return
    facts |= facts.pop("settings")
    shown = {k: ", ".join(map(str, v)) if isinstance(v, list) else str(v) for k, v in facts.items()}
    print_table(["", ""], [(name.replace("_", " "), value) for name, value in shown.items()])


@app.command("import")
def import_(
    folder: Annotated[Path, Argument(help="The folder with K4/K0/vec*.txt and so on.")],
    model: Annotated[str, Option(help="The model that made the vectors.")],
    out: Out,
    full_precision: FullPrecision = False,
    as_json: shared.Json = False,
    lang: Lang = "en",
    engine: shared.Engine = None,
    layers: shared.Layers = None,
) -> None:
    """Make an index from the vectors that the paper's authors published."""
    from motjuste.encoders.loading import load_encoder
    from motjuste.index.importing import import_vectors
    from motjuste.storage.files import check_writable

    check_writable(out)
    chosen = shared.parse_layers(layers)
    facts = load_encoder(model, engine).info
    import_vectors(folder, facts, lang=lang, layers=chosen, compressed=not full_precision).save(out)
    info(out, as_json)


def make_sampling(
    lang: str, words: int, vocabulary: Path | None, samples: int, max_samples: int | None, seed: int
) -> "Sampling":
    """What to sample, from the options."""
    from unicodedata import normalize

    from motjuste.index.sampling import Sampling
    from motjuste.text.files import read_word_list

    listed = None
    if vocabulary is not None:
        listed = tuple(normalize("NFC", word) for word in read_word_list(vocabulary))
        if not listed:
            raise UsageError(f"{vocabulary} is empty. Give it one word a line.")
    if max_samples is not None and max_samples < samples:
        raise UsageError(f"--max-samples {max_samples} is under --samples {samples}. Raise it.")
    return Sampling(lang, words, listed, samples, max_samples or 4 * samples, seed)


def _workers(
    scheduler: str | None, keywords: dict[str, Any], jobs: int | None
) -> "AbstractContextManager[Workers[Encoder]]":
    from motjuste.encoders.loading import bulk_encoder
    from motjuste.jobs.workers import Workers

    if scheduler is None:
        return nullcontext(Workers(*bulk_encoder(**keywords, jobs=jobs)))
    require("cluster", "--scheduler", "distributed")
    from motjuste.suggesting.remote import remote_encoders

    return remote_encoders(scheduler, keywords, jobs)
