"""The processors that this process may use, and keeping libraries' threads in step with them."""

import os
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import Any


def usable_cpus() -> int:
    """How many, within the process's affinity and its container's quota."""
    count = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    with suppress(OSError, ValueError):  # there is no quota
        quota, period = map(int, Path("/sys/fs/cgroup/cpu.max").read_text().split())
        count = min(count or 1, -(-quota // period))
    return count or 1


def after_fork(action: Callable[[], object]) -> None:
    """Do something in each forked child, which has none of its parent's threads."""
    if hasattr(os, "register_at_fork"):
        os.register_at_fork(after_in_child=action)


class _Limit:
    """One limit for all the threads that want it, lifted when the last is done."""

    def __init__(self) -> None:
        self.reset()
        after_fork(self.reset)

    def reset(self) -> None:
        self.lock, self.users = threading.Lock(), 0
        self.limiter: Any = None


_LIMIT = _Limit()


def _controller() -> Any:
    """From version 3.8 the library obeys only the first thread that asked, until it is told."""
    for library in _libraries().lib_controllers:
        if hasattr(library, "clear_controlling_thread"):
            library.clear_controlling_thread(force=True)
    return _libraries()


@cache
def _libraries() -> Any:
    import numpy  # noqa: F401  (its BLAS has to be loaded to be found)
    from threadpoolctl import ThreadpoolController

    return ThreadpoolController()


@contextmanager
def one_blas_thread() -> Iterator[None]:
    """NumPy's sums then come out the same on any machine's number of cores.

    Its matrices here are small, and its idle threads would spin on the encoder's cores.
    """
    with _LIMIT.lock:
        if not _LIMIT.users:
            _LIMIT.limiter = _controller().limit(limits=1, user_api="blas")
        _LIMIT.users += 1
    try:
        yield
    finally:
        with _LIMIT.lock:
            _LIMIT.users -= 1
            if not _LIMIT.users:
                _controller()
                _LIMIT.limiter.restore_original_limits()
