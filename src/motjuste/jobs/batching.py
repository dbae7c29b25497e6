"""Tasks that take turns in one thread, so that what they ask of a model goes in one batch.

A task is plain code, which is set aside while it waits in `together`. Batches run in a second
thread, so that one task's Python and another's matrix products need not wait for each other.
"""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextvars import copy_context
from itertools import chain, islice
from typing import Any, TypeVar

from greenlet import getcurrent, greenlet

_WIDTH = 8  # tasks under way at once
_Item = TypeVar("_Item")
_Answer = TypeVar("_Answer")


class _Task(greenlet):
    """`asked` is what it waits for, and `outcome` how it ended."""

    def __init__(self, function: Callable[[Any], Any], item: Any) -> None:
        super().__init__()
        self.gr_context, self._call = copy_context(), (function, item)
        self.asked: tuple[Callable[[Any], list[Any]], Sequence[Any]] | None = None
        self.answers: list[Any] = []
        self.outcome: Future[Any] = Future()

    def run(self) -> None:
        function, item = self._call
        try:
            self.outcome.set_result(function(item))
        except Exception as error:
            self.outcome.set_exception(error)


def together(
    work: Callable[[Sequence[_Item]], list[_Answer]], items: Sequence[_Item]
) -> list[_Answer]:
    """`work(items)`. In a task of `abreast`, `work` may get other tasks' items with these."""
    task = getcurrent()
    if not isinstance(task, _Task) or task.parent is None:
        return work(items)
    task.asked = work, items
    task.parent.switch()
    return task.answers


def abreast(function: Callable[[_Item], _Answer], items: Sequence[_Item]) -> Iterator[_Answer]:
    """As `map`, but all is done before it returns. An item's error is raised in its place."""
    if len(items) < 2:
        return iter([*map(function, items)])
    tasks = [_Task(function, item) for item in items]
    try:
        with ThreadPoolExecutor(1) as helper:
            _take_turns(tasks, helper)
    finally:
        for task in filter(None, tasks):  # those that are under way
            task.throw()
    return map(Future.result, [task.outcome for task in tasks])


def groups(items: Iterable[_Item], most: int) -> Iterator[list[_Item]]:
    """Runs that double in length, so that a first answer comes soon. An error ends its run."""
    group: list[_Item] = []
    size = 1
    try:
        for item in items:
            group.append(item)
            if len(group) == size:
                yield group
                group, size = [], min(2 * size, most)
    except Exception:
        yield from filter(None, [group])
        raise
    yield from filter(None, [group])


def map_abreast(function: Callable[[_Item], _Answer], items: Iterable[_Item]) -> Iterator[_Answer]:
    """As `map`, a group `abreast` at a time."""
    return chain.from_iterable(abreast(function, group) for group in groups(items, 8 * _WIDTH))


def _take_turns(tasks: Iterable[_Task], helper: ThreadPoolExecutor) -> None:
    fresh = iter(tasks)
    ready, waiting = deque(islice(fresh, _WIDTH)), list[_Task]()
    running: Future[list[_Task]] | None = None
    while ready or waiting or running:
        if running and (running.done() or not ready):
            ready += running.result()
            running = None
        if waiting and not running and len(waiting) >= len(ready):
            running, waiting = helper.submit(copy_context().run, _answer, waiting), []
        if ready:
            (task := ready.popleft()).switch()
            if task.dead:
                task.gr_context = None
                ready += islice(fresh, 1)
            else:
                waiting.append(task)


def _answer(tasks: list[_Task]) -> list[_Task]:
    asked = {task: task.asked for task in tasks if task.asked}
    for work in dict.fromkeys(work for work, _ in asked.values()):
        wanted = {task: items for task, (its, items) in asked.items() if its == work}
        answers = iter(work([item for items in wanted.values() for item in items]))
        for task, items in wanted.items():
            task.answers = list(islice(answers, len(items)))
    return tasks
