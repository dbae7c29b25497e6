"""`python -m motjuste.apps.train`: make the shipped data again. See docs/training.md."""

from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from motjuste.apps.cli import run
from motjuste.apps.output import print_json, progress_bar
from motjuste.errors import require
from motjuste.storage.files import SHIPPED, atomic, cache_folder, write_text

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)

Work = Annotated[Path | None, Option(help="Where to cache what is costly to compute.")]
Out = Annotated[Path, Option(help="The folder to write to. Default: the package's own data.")]


@app.command()
def lexicon(
    corpus: Annotated[Path, Argument(help="The folder of English text files.")],
    moby: Annotated[Path, Argument(help="The Moby Thesaurus II, as one text file.")],
    semcor: Annotated[Path, Argument(help="SemCor 3.0's folder.")],
    work: Work = None,
    out: Out = SHIPPED,
) -> None:
    """Compile en.lexicon and en.usage. Then fit the ranker again."""
    require("training", "Compiling the lexicon", "wordfreq", "lemminflect")
    from motjuste.datasets.wordnet import WordNet
    from motjuste.index.building import corpus_files
    from motjuste.training.english.counts import count_corpus
    from motjuste.training.english.lexicon import Sources, compile_lexicon
    from motjuste.training.english.usage import count_usage

    counts = count_corpus(corpus_files([corpus]), work or cache_folder() / "training")
    wordnet = WordNet()
    compiled = compile_lexicon(wordnet, counts, Sources(moby))
    usage = count_usage(compiled, wordnet, counts, semcor)
    compiled.save(out / "en.lexicon")
    usage.save(out / "en.usage")


@app.command()
def probe(
    semcor: Annotated[Path, Argument(help="SemCor 3.0's folder.")], out: Out = SHIPPED
) -> None:
    """Fit en.probe, for the model of en.index."""
    require("training", "Fitting the probe", "torch")
    from motjuste.encoders.loading import encoder_identity, load_encoder
    from motjuste.index.format import load_index, shipped_index
    from motjuste.languages.english.dictionary import Dictionary
    from motjuste.training.english.probe import fit_probe, probe_examples

    index, words = load_index(shipped_index("en")), Dictionary(out).lexicon
    with progress_bar() as progress:
        found = probe_examples(load_encoder(index.model), index.layers, words, semcor, progress)
    fit_probe(encoder_identity(index.fingerprint, index.layers), **found).save(out / "en.probe")


@app.command()
def ranker(
    benchmarks: Annotated[Path, Argument(help="With swords, coinco and semeval07.")],
    plot: Annotated[Path | None, Option(help="Write the reliability plot here, as SVG.")] = None,
    work: Work = None,
    out: Out = SHIPPED,
) -> None:
    """Fit en.ranker, and print its out-of-fold figures."""
    require("training", "Fitting the ranker", "torch", "sklearn", "matplotlib")
    from motjuste.encoders.loading import load_encoder
    from motjuste.evaluation.report import draw
    from motjuste.index.format import load_index, shipped_index
    from motjuste.jobs.cpus import usable_cpus
    from motjuste.languages.english.language import English
    from motjuste.substitute.fluent.assembly import unfitted_pipeline
    from motjuste.training.examples import read_examples
    from motjuste.training.keeping import keep_readings
    from motjuste.training.measuring import reliability
    from motjuste.training.ranker import Trainer

    index = load_index(shipped_index("en"))
    pipeline = unfitted_pipeline(load_encoder(index.model), index, English(out), "frozen", out)
    keep_readings(pipeline.reader, work or cache_folder() / "training")
    with progress_bar() as progress:
        fitted, figures = Trainer(pipeline, usable_cpus(), progress).fit(read_examples(benchmarks))
    fitted.save(out / "en.ranker")
    curve, error = reliability(figures.pop("judged"))
    if plot:
        with atomic(plot) as stream:
            stream.write(draw(curve))
    print_json(figures | {"calibration_error": error})


@app.command()
def italian_lexicon(
    corpus: Annotated[Path, Argument(help="The folder of Italian text files.")],
    vocabulary: Annotated[Path, Option(help="Where to write the words for the index.")],
    words: int = 24_000,
    out: Out = SHIPPED,
) -> None:
    """Compile it.lexicon, and choose the words of it.index."""
    require("training", "Compiling the lexicon", "wordfreq", "simplemma", "spacy_lookups_data")
    from motjuste.index.building import corpus_files
    from motjuste.training.italian.counting import count_corpus
    from motjuste.training.italian.lexicon import choose_vocabulary, compile_lexicon

    counts = count_corpus(corpus_files([corpus]))
    compiled = compile_lexicon(counts)
    compiled.save(out / "it.lexicon")
    write_text(vocabulary, "".join(f"{w}\n" for w in choose_vocabulary(compiled, counts, words)))


@app.command()
def italian_probe(
    treebanks: Annotated[list[Path], Argument(help="CoNLL-U files.")],
    work: Work = None,
    out: Out = SHIPPED,
) -> None:
    """Fit it.probe, for the model of it.index."""
    require("training", "Fitting the probe", "sklearn")
    from motjuste.encoders.loading import load_encoder
    from motjuste.index.format import load_index, shipped_index
    from motjuste.senses.vectors import ShardCache
    from motjuste.training.italian.probe import content_tokens, directions_of, fit_probe

    index, tokens = load_index(shipped_index("it")), content_tokens(treebanks)
    encoder = load_encoder(index.model)
    with progress_bar() as progress:
        cache = ShardCache(work or cache_folder() / "training", encoder, 1, progress)
        directions = directions_of(encoder, index.layers, tokens, cache)
    fit_probe(encoder, index.layers, tokens, directions).save(out / "it.probe")


@app.command()
def senses(
    semcor: Annotated[Path, Argument(help="SemCor 3.0's folder.")],
    lang: str = "en",
    pairs: Annotated[
        Path | None, Option(help="Word-in-Context pairs in the language, to set its threshold.")
    ] = None,
    work: Work = None,
    out: Out = SHIPPED,
) -> None:
    """Fit the space of `compare` for a language's model, and print its held-out figures."""
    require("training", "Fitting the space of senses", "torch", "sklearn")
    from motjuste.datasets.tagged import read_tagged
    from motjuste.datasets.wic import read_pairs
    from motjuste.encoders.loading import load_encoder
    from motjuste.index.format import default_model
    from motjuste.senses.vectors import ShardCache
    from motjuste.training.sense_space import fit_space, retuned

    encoder = load_encoder(default_model(lang))
    with progress_bar() as progress:
        cache = ShardCache(work or cache_folder() / "training", encoder, 1, progress)
        space, figures = fit_space(encoder, read_tagged([semcor]), cache)
    if pairs:
        space, on_pairs = retuned(space, encoder, read_pairs(pairs))
        figures |= on_pairs
    space.save(out / f"{lang}.senses")
    print_json(figures | {"thresholds": space.thresholds.tolist()})


if __name__ == "__main__":
    run(app, "python -m motjuste.apps.train")
