"""Giving up work that nobody waits for any more."""

import threading
from collections.abc import Callable
from contextvars import ContextVar
from typing import TypeVar

_Value = TypeVar("_Value")
_STOP: ContextVar[threading.Event | None] = ContextVar("stop", default=None)


class StoppedError(Exception):
    """The work was given up."""


def until(stop: threading.Event, work: Callable[[], _Value]) -> _Value:
    """Do `work`, which ends at its next `checkpoint` once `stop` is set."""
    token = _STOP.set(stop)
    try:
        checkpoint()
        return work()
    finally:
        _STOP.reset(token)


def checkpoint() -> None:
    """A place where work may be given up."""
    if (stop := _STOP.get()) and stop.is_set():
        raise StoppedError
