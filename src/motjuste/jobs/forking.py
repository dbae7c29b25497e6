"""Spreading a function over copies of this process."""

import multiprocessing
import os
from collections.abc import Callable, Iterator, Sequence
from typing import Any, TypeVar

from motjuste.jobs.progress import Progress

_Item = TypeVar("_Item")
_Value = TypeVar("_Value")
_CHUNK = 8
_INHERITED: list[Any] = []  # so that neither the function nor the items have to be pickled


def forked_map(
    function: Callable[[_Item], _Value],
    items: Sequence[_Item],
    jobs: int,
    stage: str,
    progress: Progress,
) -> list[_Value]:
    """`function` of each item, in order. Where nothing can fork, this process does it all."""

    def values() -> Iterator[_Value]:
        if jobs == 1 or not hasattr(os, "fork"):
            yield from map(function, items)
            return
        _INHERITED[:] = function, items
        with multiprocessing.get_context("fork").Pool(jobs, _use_one_thread) as pool:
            yield from pool.imap(_call, range(len(items)), min(len(items) // 50 + 1, _CHUNK))

    done = []
    for value in values():
        done.append(value)
        progress(stage, len(done), len(items))
    return done


def _use_one_thread() -> None:
    os.environ["MOTJUSTE_THREADS"] = "1"


def _call(place: int) -> Any:
    function, items = _INHERITED
    return function(items[place])
