"""Tasks that take turns in one thread, so that what they ask of a model goes in one batch.

A task is plain code, which is set aside while it waits in `together`.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future
from contextvars import copy_context
from itertools import islice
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
        self.held: object = None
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
    answers, task.answers, task.asked = task.answers, [], None  # they are large
    return answers


def hold(thing: object) -> None:
    """In a task, keep something alive until the task ends or holds another."""
    if isinstance(task := getcurrent(), _Task):
        task.held = thing


def abreast(function: Callable[[_Item], _Answer], items: Sequence[_Item]) -> Iterator[_Answer]:
    """As `map`, but the first answer waits for them all. An item's error is raised in its place."""
    if len(items) < 2:
        yield from map(function, items)
        return
    tasks = [_Task(function, item) for item in items]
    try:
        _take_turns(tasks)
    finally:
        for task in filter(None, tasks):  # those that are under way
            task.throw()
    yield from (task.outcome.result() for task in tasks)


def groups(items: Iterable[_Item], size: Callable[[int], int]) -> Iterator[list[_Item]]:
    """Runs whose `size` depends on how many items came before. An error first ends its run."""
    group: list[_Item] = []
    before = 0
    try:
        for item in items:
            group.append(item)
            if len(group) >= size(before):
                yield group
                group, before = [], before + len(group)
    except Exception:
        yield from filter(None, [group])
        raise
    yield from filter(None, [group])


def map_abreast(function: Callable[[_Item], _Answer], items: Iterable[_Item]) -> Iterator[_Answer]:
    """As `map`, a group `abreast` at a time. Those start small, for a quick first answer."""
    for group in groups(items, lambda before: min(before + 1, 8 * _WIDTH)):
        yield from abreast(function, group)


def _take_turns(tasks: Iterable[_Task]) -> None:
    fresh = iter(tasks)
    ready = list(islice(fresh, _WIDTH))
    while ready:
        for task in ready:  # it grows, as one that ends makes room for another
            task.switch()
            if task.dead:
                task.held = None
                ready += islice(fresh, 1)
        ready = [task for task in ready if not task.dead]
        _answer(ready)


def _answer(tasks: list[_Task]) -> None:
    asked = {task: task.asked for task in tasks if task.asked}
    for work in dict.fromkeys(work for work, _ in asked.values()):
        wanted = {task: items for task, (its, items) in asked.items() if its == work}
        answers = iter(work([item for items in wanted.values() for item in items]))
        for task, items in wanted.items():
            task.answers = list(islice(answers, len(items)))
