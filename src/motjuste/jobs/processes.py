"""`Workers` that are processes of this machine, each with its own tool and one thread."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from contextlib import contextmanager
from functools import cache
from multiprocessing.connection import Connection, wait
from typing import Any, cast

from motjuste.errors import MotjusteError
from motjuste.jobs.workers import Result, Tool, Workers

_LOADERS: list[Callable[[], Any]] = []  # in a worker, its own


class Processes(Workers[Tool]):
    """See `processes`."""

    def __init__(self, pool: ProcessPoolExecutor, jobs: int) -> None:
        self._pool, self._jobs = pool, 2 * jobs  # so that none waits for its next task

    def run(self, task: Callable[..., Result], *arguments: Any) -> Result:
        """See `Workers`."""
        try:
            return self._pool.submit(task, *arguments).result()
        except BrokenExecutor as error:
            raise MotjusteError(
                "A worker was killed, perhaps for want of memory. Lower --jobs. With --output, "
                "the same command resumes."
            ) from error

    def use(self, task: Callable[..., Result], *arguments: Any) -> Result:
        """See `Workers`."""
        return cast(Result, self.run(_with_tool, task, *arguments))


@contextmanager
def processes(load: Callable[[], Tool], jobs: int) -> Iterator[Processes[Tool]]:
    """So many workers, for the length of a job. They end at once with it, or with this process."""
    lifeline, our_end = multiprocessing.Pipe(duplex=False)
    pool = ProcessPoolExecutor(jobs, multiprocessing.get_context("spawn"), _start, (load, lifeline))
    with lifeline, our_end:
        try:
            yield Processes(pool, jobs)
        finally:
            pool.shutdown(wait=False, cancel_futures=True)


def _start(load: Callable[[], Any], lifeline: Connection) -> None:
    def follow() -> None:
        wait([lifeline])
        os._exit(1)

    os.environ["MOTJUSTE_THREADS"] = "1"
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=follow, daemon=True).start()
    _LOADERS.append(cache(load))


def _with_tool(task: Callable[..., Result], *arguments: Any) -> Result:
    return task(_LOADERS[0](), *arguments)
