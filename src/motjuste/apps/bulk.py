"""Answering a file of records: in order, with progress, and so that a killed job can go on."""

import json
import os
import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from contextlib import nullcontext
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import Any, BinaryIO

from motjuste import __version__
from motjuste.apps.output import progress_bar, warn
from motjuste.errors import MotjusteError, UsageError
from motjuste.jobs.progress import silent
from motjuste.jobs.workers import MOST_AT_ONCE
from motjuste.records.reading import FORMATS, Record, format_by_name, read_records
from motjuste.records.writing import Answered, formatted, rows
from motjuste.storage.files import atomic, check_writable, digest
from motjuste.text.files import STDIN, read_lines

Answer = Callable[[dict[str, Any]], Answered]
_FAILED = "error"


@dataclass(frozen=True)
class Answerer:
    """What answers a record, and how many it can work on at once."""

    answer: Answer
    capacity: Callable[[], int]


@dataclass(frozen=True)
class Job:
    """Where records come from and go to. `settings` is all else that decides the answers."""

    source: Path
    column: str
    form: str | None
    output: Path | None
    settings: object


def run_job(
    job: Job,
    load: Callable[[], Answerer],
    show: Callable[[Iterable[Answered], str], None],
    errors_shown: bool,
) -> bool:
    """Answer every record, and say whether all went well.

    Without an `output`, `show` gets the answers as they come, and the input's format.
    """
    if job.form not in (None, *FORMATS):
        raise UsageError(f"--format is one of {', '.join(FORMATS)}, not {job.form!r}.")
    form, records = read_records(job.source, job.column, job.form)
    if job.output:
        _check_output(job.source, job.output, form)
    first = next(records, None)  # a file that cannot be read is reported before the model loads
    if first is None:
        warn(f"{job.source} has no records.")
    records = chain([first], records) if first else records
    failures = 0

    def noted(answers: Iterable[tuple[Record, Answered]]) -> Iterator[Answered]:
        nonlocal failures
        is_file = job.source != STDIN and job.source.is_file()
        quiet = not is_file or (not job.output and sys.stdout.isatty())
        lines = 0 if quiet else sum(1 for _ in read_lines(job.source))
        with nullcontext(silent) if quiet else progress_bar() as progress:
            for record, answer in answers:
                if _FAILED in answer:
                    failures += 1
                    if job.output or not errors_shown:
                        warn(answer[_FAILED])
                progress("Records", record.line - 1, lines)
                yield answer
            progress("Records", lines, lines)

    if job.output is None:
        show(noted(_answered(records, load, job.source)), form)
        return not failures
    journal = job.output.with_name(f"{job.output.name}.resume")
    job.output.parent.mkdir(parents=True, exist_ok=True)
    with journal.open("a+b") as stream:
        deque(noted(_journalled(records, load, job, stream)), maxlen=0)
        _write(stream, job.output, job.column)
    journal.unlink()
    return not failures


def _check_output(source: Path, output: Path, form: str) -> None:
    check_writable(output)
    if output.exists() and source.exists() and output.samefile(source):
        raise UsageError(
            f"--output {output} is the input, which would be lost. Choose another name."
        )
    if output.suffix.lower() in (".gz", ".xz", ".bz2", ".xlsx", ".xls", ".parquet"):
        raise UsageError(
            f"Cannot write {output.suffix} files. End --output in .jsonl, .json, .csv or .tsv."
        )
    if format_by_name(output) == "conll" and form not in ("conll", "json", "jsonl"):
        raise UsageError("Only tokens with tags can be written as CoNLL. Choose another --output.")


def _answered(
    records: Iterable[Record], load: Callable[[], Answerer], source: Path
) -> Iterator[tuple[Record, Answered]]:
    """A file's records go several at a time: here two, each on half of the cores.

    A pipe's go one by one, since its writer may be waiting for each answer.
    """
    is_file = source != STDIN and source.is_file()
    if is_file:
        os.environ.setdefault("MOTJUSTE_THREADS", str(max((os.cpu_count() or 1) // 2, 1)))
    waiting: deque[tuple[Record, Future[Answered]]] = deque()
    answerer, running = None, set[Future[Answered]]()
    pool = ThreadPoolExecutor(MOST_AT_ONCE)
    try:
        try:
            for record in records:
                answerer = answerer or load()
                room = answerer.capacity()
                while len(running) >= room:
                    running = wait(running, return_when=FIRST_COMPLETED).not_done
                running.add(future := pool.submit(_attempt, answerer.answer, record))
                waiting.append((record, future))
                while len(waiting) > 2 * room * is_file:
                    yield waiting[0][0], waiting.popleft()[1].result()
        except MotjusteError:  # what was read before a fault in the file still gets its answers
            yield from ((record, future.result()) for record, future in waiting)
            raise
        yield from ((record, future.result()) for record, future in waiting)
    finally:
        pool.shutdown(wait=False, cancel_futures=True)


def _attempt(answer: Answer, record: Record) -> Answered:
    values = {key: value for key, value in record.values.items() if key != _FAILED}
    try:
        if record.error:
            raise UsageError(record.error)
        return answer(values) | (
            {"input_error": record.values[_FAILED]} if _FAILED in record.values else {}
        )
    except UsageError as error:
        return values | {_FAILED: f"Line {record.line}: {error}"}


def _journalled(
    records: Iterator[Record], load: Callable[[], Answerer], job: Job, journal: BinaryIO
) -> Iterator[tuple[Record, Answered]]:
    """Take answers from the journal for as long as it matches the input, and add the rest to it."""

    def key(record: Record) -> bytes:
        return digest(__version__, repr(job.settings), record.line, record.values).encode()

    journal.seek(0)
    kept = 0
    for record in records:
        line = journal.readline()
        if not line.startswith(key(record)) or not line.endswith(b"\n"):
            records = chain([record], records)
            break
        kept += len(line)
        yield record, json.loads(line.partition(b" ")[2])
    journal.truncate(kept)
    journal.seek(kept)
    for record, answer in _answered(records, load, job.source):
        journal.write(b"%s %s\n" % (key(record), json.dumps(answer).encode()))
        journal.flush()
        yield record, answer


def _write(journal: BinaryIO, output: Path, column: str) -> None:
    def answers() -> Iterator[Answered]:
        journal.seek(0)
        return (json.loads(line.partition(b" ")[2]) for line in journal)

    form, names = format_by_name(output) or "jsonl", None
    if form in ("csv", "tsv"):
        names = list(
            dict.fromkeys(key for own in answers() for row in rows(own, column) for key in row)
        )
    with atomic(output) as stream:
        for piece in formatted(answers(), form, column, names):
            stream.write(piece.encode(errors="replace"))
