"""`python -m motjuste.apps.train`: make the shipped data again. See docs/training.md."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Argument, Option

from motjuste.apps.cli import run
from motjuste.apps.output import print_json, progress_bar, warn
from motjuste.errors import require
from motjuste.storage.files import SHIPPED, atomic, cache_folder, write_text

if TYPE_CHECKING:
    from motjuste.substitute.fluent.pipeline import Pipeline

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)

Work = Annotated[Path | None, Option(help="Where to cache what is costly to compute.")]
Out = Annotated[Path, Option(help="The folder to write to. Default: the package's own data.")]


@app.command()
def lexicon(
    corpus: Annotated[Path, Argument(help="The folder of English text files.")],
    moby: Annotated[Path, Argument(help="The Moby Thesaurus II, as one text file.")],
    benchmarks: Annotated[Path, Argument(help="With semcor3.0, cefr and complex.")],
    work: Work = None,
    out: Out = SHIPPED,
) -> None:
    """Compile en.lexicon and en.usage. Then fit the ranker again."""
    require("training", "Compiling the lexicon", "wordfreq", "lemminflect")
    from motjuste.datasets.wordnet import WordNet
    from motjuste.index.building import corpus_files
    from motjuste.training.english.counts import count_corpus
    from motjuste.training.english.difficulty import fit_difficulty, fit_levels
    from motjuste.training.english.lexicon import Sources, compile_lexicon
    from motjuste.training.english.usage import count_usage

    counts = count_corpus(corpus_files([corpus]), work or cache_folder() / "training")
    wordnet = WordNet()
    compiled = compile_lexicon(wordnet, counts, Sources(moby))
    ratings = (benchmarks / "complex" / f"lcp_single_{split}.tsv" for split in ("train", "trial"))
    lists = sorted(benchmarks.glob("cefr/*.csv"))
    difficulty, figures = fit_difficulty(compiled, lists, *ratings)
    levels = fit_levels(compiled, lists)
    usage = count_usage(compiled, wordnet, counts, benchmarks / "semcor3.0", difficulty, levels)
    print_json(figures)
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
def lint(folder: Annotated[Path | None, Argument()] = None, lang: str = "en") -> None:
    """Check a thesaurus's files: by default, those that ship."""
    require("training", "The linter", "wordfreq", "simplemma")
    from motjuste.languages.english.language import English
    from motjuste.languages.italian.language import Italian
    from motjuste.training.english.linting import EnglishWords
    from motjuste.training.italian.linting import ItalianWords
    from motjuste.training.linting import problems

    words = (
        ItalianWords(Italian().lexicon)
        if lang == "it"
        else EnglishWords(English().dictionary.lexicon)
    )
    found = list(problems(folder or SHIPPED / "thesaurus" / lang, words))
    for problem in found:
        warn(problem)
    raise typer.Exit(bool(found))


@app.command()
def examples(lang: str = "en", work: Work = None, out: Out = SHIPPED) -> None:
    """Make LANG.examples: the vectors of the thesaurus's senses."""
    import numpy as np

    from motjuste.encoders.loading import encoder_identity
    from motjuste.senses.vectors import ShardCache
    from motjuste.thesaurus.vectors import StoredVectors

    pipeline = _pipeline(work, out, lang)
    reader = pipeline.reader
    with progress_bar() as progress:
        cache = ShardCache(work or cache_folder() / "training", reader.encoder, 1, progress)
        stored = StoredVectors.of(
            list(pipeline.chooser.thesaurus),
            lambda targets: np.concatenate(cache.shards("examples", targets, reader.directions)),
            encoder_identity(reader.encoder.info.fingerprint, reader.layers),
        )
    stored.save(out / f"{lang}.examples")


@app.command()
def ranker(
    labels: Annotated[Path, Argument(help="The folder of the language's model-labelled edits.")],
    corpus: Annotated[Path, Argument(help="The folder of the language's text files.")],
    benchmarks: Annotated[
        Path | None, Option(help="English gold: swords, coinco, twsi, sws and semeval07.")
    ] = None,
    lang: str = "en",
    second_model: Annotated[bool, Option(help="Also fit with the English fluency model.")] = True,
    plot: Annotated[Path | None, Option(help="Write the reliability plot here, as SVG.")] = None,
    work: Work = None,
    out: Out = SHIPPED,
) -> None:
    """Fit LANG.choice.toml and LANG.ranker, and print their out-of-fold figures."""
    require("training", "Fitting the ranker", "torch", "sklearn", "matplotlib")
    from motjuste.encoders.causal import CausalModel
    from motjuste.evaluation.report import draw
    from motjuste.index.building import corpus_files
    from motjuste.jobs.cpus import usable_cpus
    from motjuste.substitute.fluent.fluency import MODEL
    from motjuste.thesaurus.choosing import save_weights
    from motjuste.training.choice import fit_choice
    from motjuste.training.examples import labelled_examples, read_examples
    from motjuste.training.keeping import KeptFluency
    from motjuste.training.labels import read_labels
    from motjuste.training.measuring import reliability
    from motjuste.training.ranker import Trainer

    targets = read_examples(benchmarks) if benchmarks else []
    targets += labelled_examples(read_labels(labels, corpus_files([corpus])))
    work, jobs = work or cache_folder() / "training", usable_cpus()
    fluency = KeptFluency(CausalModel(MODEL), work) if second_model else None
    with progress_bar() as progress:
        weights, of_senses = fit_choice(_pipeline(work, out, lang), targets, jobs, progress)
        save_weights(out / f"{lang}.choice.toml", weights)
        fitted, figures = Trainer(_pipeline(work, out, lang), fluency, jobs, progress).fit(targets)
    fitted.save(out / f"{lang}.ranker")
    curve, error = reliability(figures.pop("judged"))
    if plot:
        with atomic(plot) as stream:
            stream.write(draw(curve))
    print_json(figures | {"calibration_error": error, "senses": of_senses})


@app.command()
def review(
    labels: Annotated[Path, Argument(help="The folder of documents with model-labelled echoes.")],
    sws: Annotated[Path, Argument(help="SWS's eval file, or its folder.")],
    out: Out = SHIPPED,
) -> None:
    """Fit review.toml with the shipped ranker, and print its out-of-fold figures."""
    require("training", "Fitting the checks", "sklearn")
    from motjuste.datasets.sws import read_sws
    from motjuste.suggesting.suggester import Suggester
    from motjuste.training.review import fit_better, fit_repeated, save_review_weights

    reviewer = Suggester.load()._reviewer
    repeated, of_echoes = fit_repeated(labels, reviewer.language)
    finding, picking, of_sws = fit_better(
        read_sws(sws), reviewer.language, lambda target: reviewer.suggest(target, "us")
    )
    models = {"repeated": repeated, "better": finding, "better word": picking}
    save_review_weights(out / "review.toml", models)
    print_json({"repeated": of_echoes, "better": of_sws})


def _pipeline(work: Path | None, folder: Path, lang: str) -> "Pipeline":
    """A language's steps with the data in a folder, keeping what the encoder computes."""
    from motjuste.encoders.loading import load_encoder
    from motjuste.index.format import load_index, shipped_index
    from motjuste.languages.loading import load_grammar
    from motjuste.substitute.fluent.assembly import unfitted_pipeline
    from motjuste.training.keeping import keep_readings

    index, grammar = load_index(shipped_index(lang)), load_grammar(lang, folder)
    pipeline = unfitted_pipeline(load_encoder(index.model), index, grammar, "frozen", folder=folder)
    keep_readings(pipeline.reader, work or cache_folder() / "training")
    return pipeline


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
    from motjuste.thesaurus.book import Thesaurus
    from motjuste.training.italian.counting import count_corpus
    from motjuste.training.italian.lexicon import choose_vocabulary, compile_lexicon, extended

    counts = count_corpus(corpus_files([corpus]))
    compiled = compile_lexicon(counts)
    extended(compiled, Thesaurus.load(SHIPPED / "thesaurus" / "it")).save(out / "it.lexicon")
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
