"""`suggest`, `rank` and `augment`."""

import os
import shlex
import sys
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, nullcontext
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer
from typer import Argument, Option

from motjuste.apps import options as shared
from motjuste.apps.output import print_data, print_json, print_suggestions, progress_bar, warn
from motjuste.errors import UsageError
from motjuste.jobs.progress import silent
from motjuste.substitute.results import TRUSTED

if TYPE_CHECKING:
    from motjuste.records.writing import Layout

_FILES = "Files"
Text = Annotated[
    str | None, Argument(help="A text with its target in brackets.", show_default=False)
]
Input = Annotated[
    Path | None,
    Option("--input", help="A file of records; - for standard input.", rich_help_panel=_FILES),
]
Column = Annotated[str, Option(help="The column or key with the text.", rich_help_panel=_FILES)]
Format = Annotated[
    str | None,
    Option(
        "--format",
        help="text, jsonl, json, csv, tsv, conll or parquet. Default: detected.",
        rich_help_panel=_FILES,
    ),
]
Output = Annotated[
    Path | None,
    Option(
        help="Write here, in the format of its ending. A stopped job resumes.",
        rich_help_panel=_FILES,
    ),
]
Word = Annotated[str | None, Option(help="The target, in place of brackets.")]
Nth = Annotated[int | None, Option(help="Which use of --word, from 1.")]
Pos = Annotated[
    str | None, Option(metavar="noun|verb|adj|adv", help="Read the target as this part of speech.")
]
Explain = Annotated[bool, Option("--explain", help="Show what drove each score.")]


def suggest(
    context: typer.Context,
    text: Text = None,
    word: Word = None,
    nth: Nth = None,
    n: Annotated[int, Option("-n", min=1, max=1000, help="How many suggestions.")] = 10,
    as_json: shared.Json = False,
    pos: Pos = None,
    sense: Annotated[
        str | None, Option(metavar="ID", help="Only the words of this sense, such as bank.noun.2.")
    ] = None,
    simpler: shared.Simpler = False,
    formal: shared.Formal = False,
    spelling: shared.Spelling = None,
    exclude: Annotated[
        list[str] | None, Option(help="Words never to suggest; repeat it, or use commas.")
    ] = None,
    style: shared.StyleFile = None,
    thesaurus: shared.ThesaurusFile = None,
    offensive: Annotated[bool, Option("--offensive", help="Allow slurs and obscenities.")] = False,
    min_score: shared.MinScore = None,
    explain: Explain = False,
    source: Input = None,
    column: Column = "text",
    form: Format = None,
    encoding: shared.Encoding = None,
    output: Output = None,
    jobs: shared.Jobs = None,
    fast: shared.Fast = False,
    lang: shared.Lang = None,
    index: shared.IndexFile = None,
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
    """Suggest words that fit in place of one in a sentence."""
    names = "n word nth pos sense simpler formal spelling offensive min_score explain".split()
    options = {name: context.params[name] for name in names}
    _run("suggest", context.params, options | {"exclude": _split(exclude)})


def rank(
    context: typer.Context,
    text: Text = None,
    candidates: Annotated[list[str] | None, Argument(help="Words or phrases.")] = None,
    word: Word = None,
    nth: Nth = None,
    as_json: shared.Json = False,
    pos: Pos = None,
    thesaurus: shared.ThesaurusFile = None,
    explain: Explain = False,
    source: Input = None,
    column: Column = "text",
    form: Format = None,
    encoding: shared.Encoding = None,
    output: Output = None,
    jobs: shared.Jobs = None,
    fast: shared.Fast = False,
    lang: shared.Lang = None,
    index: shared.IndexFile = None,
    method: shared.Method = None,
    rerank: shared.Rerank = None,
    engine: shared.Engine = None,
    device: shared.Device = "cpu",
    model: shared.Model = None,
    precision: shared.Precision = None,
    prompt: shared.Prompt = None,
    nli: shared.Nli = None,
    layers: shared.Layers = None,
) -> None:
    """Order your own candidates by how well they fit."""
    if text is not None and not candidates:
        raise UsageError('Give candidates after the text: rank "a [great] artist" fine big')
    options = {"candidates": candidates, "word": word, "nth": nth, "pos": pos, "explain": explain}
    _run("rank", context.params, options)


def augment(
    context: typer.Context,
    text: Annotated[
        str | None, Argument(help="One text, in place of --input.", show_default=False)
    ] = None,
    n: Annotated[int, Option("-n", min=1, max=100, help="The most variants of each text.")] = 3,
    rate: Annotated[float, Option(min=0, max=1, help="The share of words to swap.")] = 0.15,
    seed: shared.Seed = 0,
    min_score: Annotated[float, Option(help="Use no substitute that scores less.")] = TRUSTED,
    protect: Annotated[
        list[str] | None, Option(help="Words to leave alone; repeat it, or use commas.")
    ] = None,
    style: shared.StyleFile = None,
    thesaurus: shared.ThesaurusFile = None,
    scheduler: shared.Scheduler = None,
    as_json: shared.Json = False,
    source: Input = None,
    column: Column = "text",
    form: Format = None,
    encoding: shared.Encoding = None,
    output: Output = None,
    jobs: shared.Jobs = None,
    fast: shared.Fast = False,
    lang: shared.Lang = None,
    index: shared.IndexFile = None,
    method: shared.Method = None,
    rerank: shared.Rerank = None,
    engine: shared.Engine = None,
    device: shared.Device = "cpu",
    model: shared.Model = None,
    precision: shared.Precision = None,
    prompt: shared.Prompt = None,
) -> None:
    """Make variants of whole texts, or of tokens with tags."""
    options = {
        "n": n,
        "rate": rate,
        "seed": seed,
        "min_score": min_score,
        "protect": _split(protect),
    }
    _run("augment", context.params, options)


def _split(given: list[str] | None) -> list[str]:
    return [part.strip() for entry in given or () for part in entry.split(",") if part.strip()]


def _run(command: str, params: dict[str, Any], options: dict[str, Any]) -> None:
    text, source, output, column = (params[name] for name in ("text", "source", "output", "column"))
    if (text is None) == (source is None):
        raise UsageError('Give either a text, such as "He is a [great] artist.", or --input FILE.')
    if output and source is None:
        raise UsageError("--output goes with --input. For one text, redirect standard output.")
    _check_early(command, text, options)
    if source and not params["form"] and _takes_a_document(command, Path(source), params, options):
        return
    from motjuste.jobs.cpus import usable_cpus
    from motjuste.records.bulk import Answerer, Job, Source
    from motjuste.records.writing import Layout
    from motjuste.suggesting.keywords import stamps

    keywords, stack = shared.load_keywords(params), ExitStack()
    key = "variants" if command == "augment" else "suggestions"

    def load() -> Answerer:
        from motjuste.suggesting import answers
        from motjuste.suggesting.spreading import suggesters

        workers = suggesters(keywords, params["jobs"], params.get("scheduler"), stack)
        task = partial(getattr(answers, f"{command}_record"), options=options, column=column)
        return Answerer(
            partial(workers.use, partial(answers.each_record, task=task)), workers.capacity
        )

    with stack:
        if source is None:
            (answer,) = load().answer([{column: text}])
            if isinstance(answer, Exception):
                raise answer
            _show([answer], Layout("text", column, key), params["as_json"])
            _report_no_variants(key, len(answer[key]))
            return
        records = Source(Path(source), column, params["form"], params["encoding"])
        if (
            records.is_file and not params["jobs"]
        ):  # two records at a time, each on half of the cores
            os.environ.setdefault("MOTJUSTE_THREADS", str(max(usable_cpus() // 2, 1)))
        job = Job(records, key, load)
        quiet = not records.is_file or (not output and sys.stdout.isatty())
        with nullcontext(silent) if quiet else progress_bar() as progress:
            if output:
                settings = (command, column, options, keywords, stamps(keywords))
                job.save(Path(output), settings, progress, warn)
            else:
                _show(job.answers(progress), job.layout, params["as_json"])
    if job.first is None:
        warn(f"{source} has no records.")
    elif not job.failures:
        _report_no_variants(key, job.answered)
    raise typer.Exit(1 if job.failures else 0)


def _takes_a_document(
    command: str, path: Path, params: dict[str, Any], options: dict[str, Any]
) -> bool:
    """Answer for Markdown, LaTeX or Word, which hold prose and not records."""
    from motjuste.documents.document import kind_by_name

    kind = kind_by_name(path)
    if kind != "text" and command == "augment":
        from motjuste.apps.augment_document import augment_document

        _report_no_variants("variants", augment_document(path, params, options))
    elif kind != "text":
        advice = (
            f"{path} is a document. To revise it, run: motjuste review {shlex.quote(str(path))}"
        )
        if kind != "markdown":
            raise UsageError(f"{advice} (or to read each line as a record, add --format text).")
        warn(advice)
    return kind != "text" and command == "augment"


def _report_no_variants(key: str, answered: int) -> None:
    if key == "variants" and not answered:
        warn(
            "No variant was made: no word has a substitute that is good enough and may be used. "
            "Check --column, --lang and --rate, or lower --min-score."
        )


def _check_early(command: str, text: str | None, options: dict[str, Any]) -> None:
    """Report a slip before the model loads, and once, not for each record."""
    from motjuste.languages.protocol import PARTS_OF_SPEECH
    from motjuste.substitute.checks import check_choice, checked_candidates
    from motjuste.text.spans import find_target

    check_choice("--pos", options.get("pos"), PARTS_OF_SPEECH)
    if text is not None and command != "augment":
        find_target(text, word=options["word"], nth=options["nth"])
    if options.get("candidates"):
        checked_candidates(options["candidates"])


def _show(answers: Iterable[dict[str, Any]], layout: "Layout", as_json: bool) -> None:
    def reported() -> Iterator[dict[str, Any]]:
        for answer in answers:
            if "error" in answer:
                warn(answer["error"])
            yield answer

    if as_json:
        for answer in answers:
            print_json(answer)
    elif layout.key == "variants":
        for piece in layout.formatted(reported(), None):
            print_data(piece)
    else:
        for number, answer in enumerate(a for a in reported() if "error" not in a):
            print("\n" * bool(number), end="")
            print_suggestions(answer)
