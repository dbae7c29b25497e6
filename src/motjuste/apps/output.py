"""What the command line prints: JSON, tables and progress bars."""

import json
import re
import shlex
import sys
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from motjuste.jobs.progress import Progress
from motjuste.substitute.results import WEAK

_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff]")
_LOG_SECONDS = 30
_PREVIEW = 28
_LIKELY_SENSE = 0.05


def printable(text: str) -> str:
    """Users' text on one line, with nothing that a terminal would obey."""
    return _UNPRINTABLE.sub("\ufffd", re.sub(r"\s+", " ", text))


def print_json(value: Any) -> None:
    """One line of JSON, in ASCII, which every pipe and console carries."""
    print(json.dumps(value), flush=True)


def print_data(text: str) -> None:
    """Users' text as it is for a file or a pipe, and with no escape codes for a terminal."""
    if sys.stdout.isatty():
        text = _UNPRINTABLE.sub(
            lambda m: m[0] if m[0] in "\t\n" else "\ufffd", text.replace("\r\n", "\n")
        )
    print(text, end="", flush=True)


def warn(message: str) -> None:
    """A line on standard error."""
    print(printable(message), file=sys.stderr)


def print_table(
    header: Sequence[str], rows: Iterable[Sequence[Any]], numeric: Sequence[int] = ()
) -> None:
    """A table whose cells are plain text or Rich's `Text`, never markup."""
    from rich import box
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    table = Table(box=box.SIMPLE_HEAD, show_header=any(header), show_edge=False, pad_edge=False)
    for place, name in enumerate(header):
        table.add_column(
            Text(name), justify="right" if place in numeric else "left", overflow="fold"
        )
    for row in rows:
        table.add_row(*(Text(printable(cell)) if isinstance(cell, str) else cell for cell in row))
    Console(width=None if sys.stdout.isatty() else 160).print(table)


def marks(informal: bool, caution: str | None) -> str:
    """What follows a suggested word in a list."""
    return " (informal)" * informal + (f" ({caution})" if caution else "")


def print_suggestions(result: dict[str, Any]) -> None:
    """A result, in its JSON shape, as a table."""
    suggestions, target = result["suggestions"], printable(result["target"])
    _print_senses(result.get("senses", []))
    if result.get("note") or not suggestions:
        print(printable(result.get("note") or f'No suggestions for "{target}" here.'))
    if not suggestions:
        return
    header = [target, "score", "in the sentence"]
    rows = [
        [
            entry["word"] + marks("informal" in entry, entry.get("caution")),
            f"{entry['score']:.2f}",
            _preview(result["text"], entry["edit"]),
        ]
        for entry in suggestions
    ]
    if any("explanation" in entry for entry in suggestions):
        header.append("why")
        for row, found in zip(rows, suggestions, strict=True):
            reasons = sorted(found.get("explanation", {}).items(), key=lambda pair: -abs(pair[1]))
            row.append(", ".join(f"{name} {value:+.2f}" for name, value in reasons[:3]))
    sure = sum(not 0 <= entry["score"] < WEAK for entry in suggestions)
    if 0 < sure < len(rows):
        rows.insert(sure, [""])
        rows.insert(sure + 1, ["less likely:"])
    print_table(header, rows, numeric=[1])


def _print_senses(senses: list[dict[str, Any]]) -> None:
    """The likeliest sense, and any others that may well be meant."""
    for place, sense in enumerate(senses):
        if not place:
            opposites = f"; opposite: {', '.join(sense['opposites'])}" * bool(sense["opposites"])
            print(printable(f"{sense['pos']}: {sense['gloss']}{opposites}"))
        elif sense["probability"] >= _LIKELY_SENSE:
            print(printable(f"or: {sense['gloss']} (--sense {shlex.quote(sense['id'])})"))
    if senses:
        print()


def _preview(text: str, edit: dict[str, Any]) -> Any:
    from rich.text import Text

    start, end = edit["start"], edit["end"]
    left, right = text[max(start - _PREVIEW, 0) : start], text[end : end + _PREVIEW]
    if start > _PREVIEW:
        left = "…" + left.split(" ", 1)[-1]
    if end + _PREVIEW < len(text):
        right = right.rsplit(" ", 1)[0] + "…"
    return Text.assemble(
        (printable(left), "dim"), (printable(edit["text"]), "bold"), (printable(right), "dim")
    )


@contextmanager
def progress_bar(transient: bool = False) -> Iterator[Progress]:
    """Progress with the time left, on standard error: a bar, or in a log a line now and then."""
    if not sys.stderr.isatty():
        yield _Log()
        return
    from rich import progress as rich
    from rich.console import Console

    columns = (rich.BarColumn(), rich.TaskProgressColumn(), rich.TimeRemainingColumn())
    bar = rich.Progress(
        rich.TextColumn("{task.description}", markup=False),
        *columns,
        "left",
        console=Console(stderr=True),
        speed_estimate_period=600,
        redirect_stdout=transient and sys.stdout.isatty(),  # what is printed goes above the bar
        transient=transient,
    )
    tasks: dict[str, rich.TaskID] = {}

    def report(stage: str, done: int, total: int) -> None:
        if stage not in tasks:
            tasks[stage] = bar.add_task(printable(stage), total=total, completed=done)
        bar.update(tasks[stage], completed=done, total=total)

    with bar:
        yield report


class _Log:
    def __init__(self) -> None:
        self._starts: dict[str, tuple[float, int]] = {}
        self._last = time.monotonic()

    def __call__(self, stage: str, done: int, total: int) -> None:
        now = time.monotonic()
        began, first = self._starts.setdefault(stage, (now, done))
        if now - self._last >= _LOG_SECONDS and done > first:
            self._last = now
            left = round((now - began) / (done - first) * (total - done))
            warn(f"{stage}: {done / max(total, 1):.0%}, {left // 60}:{left % 60:02} left")
