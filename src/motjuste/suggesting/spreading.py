"""Suggesters for a long job: here, in several processes, or on a cluster."""

import heapq
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from functools import partial
from itertools import pairwise
from typing import Any

from motjuste.documents.document import Document
from motjuste.errors import UsageError, require
from motjuste.jobs.cpus import usable_cpus
from motjuste.jobs.progress import Progress
from motjuste.jobs.workers import Workers
from motjuste.review.findings import Finding
from motjuste.review.reviewing import Wanted, numbered
from motjuste.suggesting.suggester import Suggester
from motjuste.text.spans import Span

_SMALLEST_PART = 5000  # characters


def suggesters(
    keywords: dict[str, Any], jobs: int | None, scheduler: str | None, stack: ExitStack
) -> Workers[Suggester]:
    """From the keywords of `Suggester.load`. They last as long as the `stack`."""
    workers: Workers[Suggester]
    if scheduler and jobs:
        raise UsageError("--jobs is for this machine, and --scheduler for a cluster. Drop one.")
    if scheduler:
        require("cluster", "--scheduler", "distributed")
        from motjuste.suggesting.remote import remote_suggesters

        workers = stack.enter_context(remote_suggesters(scheduler, keywords))
    elif jobs and jobs > 1:
        from motjuste.jobs.processes import processes

        Suggester.load(**keywords)  # so that one process downloads and converts, not each
        workers = stack.enter_context(processes(partial(Suggester.load, **keywords), jobs))
    else:
        return Workers(Suggester.load(**keywords), jobs or min(2, usable_cpus()))
    workers.use(bool)  # a wrong option fails now, and not once for each record
    return workers


def review_on(
    workers: Workers[Suggester], document: Document, wanted: Wanted, progress: Progress
) -> Iterator[Finding]:
    """A review, as one suggester would give it. Other processes each take a part of the text."""
    if type(workers) is Workers:
        found = workers.use(lambda tool: tool._reviewer.findings(document, wanted, None, progress))
        return numbered(document, found)
    length = len(document.text)
    count = max(min(workers.capacity(), length // _SMALLEST_PART), 1)
    cuts, parts = [length * number // count for number in range(count + 1)], []
    with ThreadPoolExecutor(count) as pool:
        for part in pool.map(partial(workers.use, _review_part, document, wanted), pairwise(cuts)):
            parts.append(part)
            progress(document.name, len(parts), count)
    return numbered(document, heapq.merge(*parts, key=lambda finding: finding.start))


def _review_part(tool: Suggester, document: Document, wanted: Wanted, part: Span) -> list[Finding]:
    return list(tool._reviewer.findings(document, wanted, part))
