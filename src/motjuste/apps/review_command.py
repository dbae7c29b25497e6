"""`review`."""

import re
import sys
from collections import Counter
from collections.abc import Iterable
from contextlib import ExitStack, nullcontext
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer
from typer import Argument, Option

from motjuste.apps import options as shared
from motjuste.apps.output import print_data, print_json, progress_bar, warn
from motjuste.apps.review_output import ask, print_finding, summary
from motjuste.errors import MotjusteError, UsageError
from motjuste.jobs.progress import silent

if TYPE_CHECKING:
    from motjuste.documents.document import Document
    from motjuste.review.findings import Finding
    from motjuste.text.edits import Edit

_REVISING = "Revising"


def review(
    context: typer.Context,
    files: Annotated[
        list[Path], Argument(help="Text, Markdown, LaTeX or Word; - for standard input.")
    ],
    checks: shared.Checks = None,
    level: shared.Level = None,
    as_json: shared.Json = False,
    strict: Annotated[bool, Option("--strict", help="Exit 1 if anything is found.")] = False,
    style: shared.StyleFile = None,
    thesaurus: shared.ThesaurusFile = None,
    output: Annotated[
        Path | None,
        Option(help="Write a copy with each first suggestion.", rich_help_panel=_REVISING),
    ] = None,
    diff: Annotated[
        bool, Option("--diff", help="Print those edits as a patch.", rich_help_panel=_REVISING)
    ] = False,
    accept: Annotated[
        str | None,
        Option(metavar="1,4,7", help="Only the findings so numbered.", rich_help_panel=_REVISING),
    ] = None,
    interactive: Annotated[
        bool, Option("--interactive", help="Choose one by one.", rich_help_panel=_REVISING)
    ] = False,
    form: Annotated[
        str | None,
        Option(
            "--format",
            metavar="text|markdown|latex",
            help="Default: by the ending.",
            rich_help_panel="Files",
        ),
    ] = None,
    encoding: shared.Encoding = None,
    jobs: shared.Jobs = None,
    scheduler: shared.Scheduler = None,
    fast: shared.Fast = False,
    lang: shared.Lang = None,
    engine: shared.Engine = None,
    device: shared.Device = "cpu",
) -> None:
    """Find the words of a document that are worth changing, and give it back revised."""
    from motjuste.documents.document import KINDS, check_output
    from motjuste.storage.files import check_writable
    from motjuste.substitute.checks import check_choice
    from motjuste.suggesting.spreading import review_on, suggesters

    wanted, accepted = shared.wanted(checks, level), _numbers(accept)
    check_choice("--format", form, KINDS)
    _check_flags(context.params)
    counts, failed, workers = Counter[str](), False, None
    with ExitStack() as stack:
        for path in files:
            try:
                document = _open(path, encoding, form)
            except MotjusteError as error:
                if len(files) == 1:
                    raise
                warn(f"Error: {error}")
                failed = True
                continue
            if output:
                check_output(document, output)
                check_writable(output)
            workers = workers or suggesters(
                shared.load_keywords(context.params), jobs, scheduler, stack
            )
            quiet = interactive or not sys.stderr.isatty()
            with nullcontext(silent) if quiet else progress_bar(transient=True) as progress:
                found = review_on(workers, document, wanted, progress)
                edits = _go_through(found, counts, accepted, context.params)
            _revise(document, edits, output, diff)
    (warn if as_json or diff else print)(summary(counts, len(files)))
    raise typer.Exit(1 if failed or (strict and counts) else 0)


def _check_flags(params: dict[str, Any]) -> None:
    chooses = params["accept"] is not None or params["interactive"]
    if (params["output"] or params["accept"] is not None) and len(params["files"]) > 1:
        raise UsageError("--output and --accept go with one file. For several, use --diff.")
    if chooses and not (params["output"] or params["diff"]):
        raise UsageError("Say where the chosen edits go: add --output FILE, or --diff.")
    if params["interactive"] and (params["as_json"] or params["accept"] is not None):
        raise UsageError("--interactive goes with neither --json nor --accept. Drop one.")
    if params["interactive"] and "-" in map(str, params["files"]):
        raise UsageError("--interactive reads your answers from standard input. Name a file.")
    if params["diff"] and params["as_json"]:
        raise UsageError("--diff and --json both write to standard output. Drop one.")


def _numbers(text: str | None) -> set[int] | None:
    if text is not None and not re.fullmatch(r"\s*#?\d{1,9}(?:[\s,]+#?\d{1,9})*[\s,]*", text):
        raise UsageError(f"--accept takes findings' numbers, such as 1,4,7, not {text!r}.")
    return None if text is None else set(map(int, re.findall(r"\d+", text)))


def _open(path: Path, encoding: str | None, form: str | None) -> "Document":
    from motjuste.documents.document import MAX_FILE, from_bytes, read_bytes

    data = sys.stdin.buffer.read(MAX_FILE) if str(path) == "-" else read_bytes(path)
    return from_bytes(data, str(path), encoding, form)


def _go_through(
    findings: Iterable["Finding"],
    counts: Counter[str],
    accepted: set[int] | None,
    params: dict[str, Any],
) -> list["Edit"]:
    """Show and count a document's findings, and give the edits that are wanted."""
    from rich.console import Console

    console, edits, last = Console(stderr=params["diff"]), [], 0
    for finding in findings:
        counts[finding.check] += 1
        choice: int | None = accepted is None or finding.id in accepted
        last = finding.id
        if params["interactive"]:
            choice = ask(console, finding)
        elif params["as_json"]:
            print_json(finding.to_dict())
        elif not params["diff"]:
            print_finding(console, finding)
        if choice is None:
            break
        if choice and finding.suggestions:
            edits.append(finding.suggestions[choice - 1].edit)
    if unknown := sorted((accepted or set()).difference(range(1, last + 1))):
        raise UsageError(f"There is no finding {unknown[0]} among {last}. Nothing was written.")
    return edits


def _revise(document: "Document", edits: list["Edit"], output: Path | None, diff: bool) -> None:
    from motjuste.documents.patches import patch

    if diff and sys.stdout.isatty():
        print_data(patch(document, edits).decode(errors="replace"))
    elif diff:
        sys.stdout.buffer.write(patch(document, edits))
        sys.stdout.flush()
    if output:
        document.save(output, edits)
        kind = "tracked change" if document.kind == "word" else "edit"
        warn(f"Wrote {output} with {len(edits):,} {kind}{'s' * (len(edits) != 1)}.")
