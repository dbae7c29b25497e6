"""Where the shards of a long job run, and how a stopped job resumes."""

from collections.abc import Callable, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from pathlib import Path
from typing import Any, Generic, TypeVar

import numpy as np

from motjuste.jobs.progress import Progress
from motjuste.maths.arrays import Array
from motjuste.storage.files import atomic

MOST_AT_ONCE = 1024
Tool = TypeVar("Tool")
Result = TypeVar("Result")


class Workers(Generic[Tool]):
    """Threads of this process, which share one tool, such as an encoder. See also `Cluster`."""

    def __init__(self, tool: Tool, jobs: int = 1) -> None:
        self._tool, self._jobs = tool, jobs

    def capacity(self) -> int:
        """How many tasks to have in hand now."""
        return self._jobs

    def run(self, task: Callable[..., Result], *arguments: Any) -> Result:
        """`task(*arguments)`, wherever there is room."""
        return task(*arguments)

    def use(self, task: Callable[..., Result], *arguments: Any) -> Result:
        """`task(tool, *arguments)`, likewise."""
        return task(self._tool, *arguments)

    def make_missing(
        self, stage: str, make: Callable[[int], None], paths: Sequence[Path], progress: Progress
    ) -> None:
        """Call `make` with the number of each path that does not exist yet, several at a time."""
        missing = [number for number, path in enumerate(paths) if not path.exists()][::-1]
        for draft in paths[0].parent.glob(".*.part"):  # left by a killed run
            draft.unlink(missing_ok=True)
        executor, running = ThreadPoolExecutor(MOST_AT_ONCE), set[Future[None]]()
        try:
            while missing or running:
                progress(stage, len(paths) - len(missing) - len(running), len(paths))
                for _ in range(min(self.capacity() - len(running), len(missing))):
                    running.add(executor.submit(make, missing.pop()))
                done, running = wait(running, return_when=FIRST_COMPLETED)
                for future in done:
                    future.result()
            progress(stage, len(paths), len(paths))
        finally:
            executor.shutdown(wait=False)


def save_array(path: Path, array: Array) -> None:
    """Write an array atomically."""
    with atomic(path) as stream:
        np.save(stream, array, allow_pickle=False)
