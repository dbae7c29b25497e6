"""Answering a file of records: in order, with progress, and so that a killed job can go on."""

import logging
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from contextlib import closing
from dataclasses import dataclass, replace
from functools import cache, partial
from itertools import chain
from pathlib import Path
from threading import Event
from typing import Any

from motjuste import __version__
from motjuste.errors import MotjusteError, UsageError, require
from motjuste.jobs.batching import groups
from motjuste.jobs.progress import Progress, silent
from motjuste.jobs.stopping import until
from motjuste.jobs.workers import MOST_AT_ONCE
from motjuste.records.reading import FORMATS, Record, format_by_name, read_records
from motjuste.records.writing import Answered, Layout, set_aside
from motjuste.storage.files import atomic, check_writable, digest
from motjuste.storage.journal import Journal, open_journal
from motjuste.text.files import STDIN, raw_lines

FAILED = "error"
_GROUP = 16  # the most records in one task, which share the batches of a model
_Done = list[tuple[Record, Answered | Exception]]
# Endings that promise something other than records. An unknown one gets JSON Lines.
_NOT_WRITTEN = frozenset(
    ".gz .xz .bz2 .zst .zip .xlsx .xls .ods .md .markdown .tex .rst .html .htm .xml .pdf "
    ".doc .docx .odt .rtf".split()
)


@dataclass(frozen=True)
class Answerer:
    """What answers a group of records, and how many groups it can work on at once."""

    answer: Callable[[list[dict[str, Any]]], list[Answered | Exception]]
    capacity: Callable[[], int]


@dataclass(frozen=True)
class Source:
    """A file of records, and how to read it."""

    path: Path
    column: str = "text"
    form: str | None = None
    encoding: str | None = None

    @property
    def is_file(self) -> bool:
        """Whether it can be read ahead, as a pipe cannot."""
        return self.path != STDIN and self.path.is_file()


class Job:
    """A source whose first record has been read, so that a bad file fails before a model loads.

    `key` is where a record's answers go. The counts grow as the answers are taken.
    """

    def __init__(self, source: Source, key: str, load: Callable[[], Answerer]) -> None:
        if source.form not in (None, *FORMATS):
            raise UsageError(f"--format is one of {', '.join(FORMATS)}, not {source.form!r}.")
        form, records = read_records(source.path, source.column, source.form, source.encoding)
        self._source, self._load, self.first = source, load, next(records, None)
        self._records = chain([self.first], records) if self.first else records
        self.layout = Layout(form, source.column, key)
        self.failures = self.answered = 0

    def answers(self, progress: Progress = silent) -> Iterator[Answered]:
        """Each record with its answers, or its error."""
        return self._counted(self._fresh(self._records), progress)

    def save(
        self, output: Path, settings: object, progress: Progress, failed: Callable[[str], None]
    ) -> None:
        """Write the answers to a file. `settings` is all that decides them but the records."""
        layout = replace(self.layout, form=format_by_name(output) or "jsonl")
        self._check_output(output, layout.form)
        path = output.with_name(f"{output.name}.resume")
        with open_journal(path) as journal:
            for answer in self._counted(self._resumed(journal, settings), progress):
                if FAILED in answer:
                    failed(answer[FAILED])
            self._write(output, layout, journal)
        path.unlink()

    def _write(self, output: Path, layout: Layout, journal: Journal) -> None:
        if layout.form == "parquet":
            from motjuste.records.parquet import write_rows

            source = self._source.path if self.layout.form == "parquet" else None
            with atomic(output) as stream:
                write_rows(stream, lambda: map(layout.rows, journal.answers()), source)
        else:
            rows = (row for answer in journal.answers() for row in layout.rows(answer))
            is_table = layout.form in ("csv", "tsv")
            names = list(dict.fromkeys(key for row in rows for key in row)) if is_table else None
            with atomic(output) as stream:
                for piece in layout.formatted(journal.answers(), names):
                    stream.write(piece.encode(errors="replace"))

    def _check_output(self, output: Path, form: str) -> None:
        check_writable(output)
        if form == "parquet":
            require("parquet", "Parquet", "pyarrow")
        source = self._source.path
        if output.exists() and source.exists() and output.samefile(source):
            raise UsageError(
                f"--output {output} is the input, which would be lost. Choose another name."
            )
        if output.suffix.lower() in _NOT_WRITTEN:
            raise UsageError(
                f"Cannot write {output.suffix} files. End --output in .jsonl, .json, .csv or .tsv."
            )
        keys = self.first.values.keys() if self.first else {"conllu"}
        tagged = "conllu" in keys or keys >= {"tokens", "ner_tags"}
        if form == "conll" and not (tagged and self.layout.key == "variants"):
            raise UsageError(
                "Only variants of tokens with tags can be written as CoNLL. "
                "End --output in .jsonl, .json, .csv or .tsv."
            )

    def _counted(
        self, answers: Iterable[tuple[Record, Answered]], progress: Progress
    ) -> Iterator[Answered]:
        lines = self._count_lines() if self._source.is_file and progress is not silent else 0
        for record, answer in answers:
            self.failures += FAILED in answer
            self.answered += bool(answer.get(self.layout.key))
            progress("Records", record.line - 1, lines)
            yield answer
        progress("Records", lines, lines)

    def _count_lines(self) -> int:
        if self.layout.form == "parquet":
            from motjuste.records.parquet import count_rows

            return count_rows(self._source.path)
        return sum(1 for _ in raw_lines(self._source.path, encoding="latin-1"))  # any will do

    def _resumed(self, journal: Journal, settings: object) -> Iterator[tuple[Record, Answered]]:
        """Take answers from the journal for as long as it matches, and add the rest to it."""

        def key(record: Record) -> str:
            return digest(__version__, repr(settings), record.line, record.values)

        for count, record in enumerate(self._records):
            if (kept := journal.replay(key(record))) is None:
                if count:
                    logging.getLogger(__name__).warning(f"Resuming after {count:,} records.")
                for done, answer in self._fresh(chain([record], self._records)):
                    journal.add(key(done), answer)
                    yield done, answer
                return
            yield record, kept
        journal.drop_rest()

    def _fresh(self, records: Iterable[Record]) -> Iterator[tuple[Record, Answered]]:
        with closing(self._groups_done(records)) as done:
            for record, answer in chain.from_iterable(done):
                if isinstance(answer, UsageError):
                    answer = self._values(record) | {FAILED: f"Line {record.line}: {answer}"}
                if isinstance(answer, Exception):
                    raise answer
                yield record, answer

    def _groups_done(self, records: Iterable[Record]) -> Generator[_Done, None, None]:
        """A file's records go several at a time. A pipe's writer may wait for each answer."""
        waiting: deque[Future[_Done]] = deque()
        answerer, running, ahead = cache(self._load), set[Future[_Done]](), 2 * self._source.is_file
        pool, stop = ThreadPoolExecutor(MOST_AT_ONCE), Event()

        def size(before: int) -> int:
            """Groups grow slowly, so that a short file too keeps every worker busy."""
            return min(1 + before // answerer().capacity(), _GROUP) if ahead and before else 1

        try:
            try:
                for group in groups(records, size):
                    room = answerer().capacity()
                    while len(running) >= room:
                        running = wait(running, return_when=FIRST_COMPLETED).not_done
                    work = partial(self._attempt, answerer(), group)
                    running.add(future := pool.submit(until, stop, work))
                    waiting.append(future)
                    while len(waiting) > ahead * room or (waiting and waiting[0].done()):
                        yield waiting.popleft().result()
            except MotjusteError:  # what was read before a fault in the file still gets answers
                yield from map(Future.result, waiting)
                raise
            yield from map(Future.result, waiting)
        finally:
            stop.set()
            pool.shutdown(wait=False, cancel_futures=True)

    def _attempt(self, answerer: Answerer, group: list[Record]) -> _Done:
        answers = iter(answerer.answer([self._values(x) for x in group if not x.error]))
        return [(x, UsageError(x.error) if x.error else next(answers)) for x in group]

    def _values(self, record: Record) -> dict[str, Any]:
        return set_aside(record.values, (FAILED, self.layout.key))
