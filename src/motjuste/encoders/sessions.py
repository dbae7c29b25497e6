"""ONNX Runtime's sessions: opened when needed, made again if damaged, and safe to fork."""

import ctypes
import os
import threading
import weakref
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

from motjuste.jobs.cpus import after_fork, usable_cpus
from motjuste.jobs.stopping import checkpoint
from motjuste.maths.arrays import Array

_MOST_THREADS = 8  # a sentence's matrices are too small for more


class Session:
    """A graph to run. `remake` gives it anew, or writes it again, if its file cannot be read."""

    def __init__(
        self,
        graph: bytes | Path,
        threads: int | None = None,
        remake: Callable[[], bytes | None] | None = None,
    ) -> None:
        self._graph, self._threads, self._remake = graph, threads, remake
        self._lock = threading.Lock()
        self._opened: Any = None
        _LIVE.add(self)

    def run(self, outputs: Sequence[str] | None, inputs: Mapping[str, Array]) -> list[Array]:
        """Some outputs, or all."""
        checkpoint()
        with self._lock:
            if self._opened is None:
                try:
                    self._opened = _open(self._graph, self._threads)
                except Exception:  # the runtime's errors share no narrower class
                    if self._remake is None:
                        raise
                    self._opened = _open(self._remake() or self._graph, self._threads)
        return list(self._opened.run(outputs, inputs))

    @staticmethod
    def _abandon_all() -> None:
        """A child lacks a session's threads, and would wait for them for ever in freeing it."""
        for session in _LIVE:
            ctypes.pythonapi.Py_IncRef(ctypes.py_object(session._opened))
            session._lock, session._opened = threading.Lock(), None


_LIVE = weakref.WeakSet[Session]()
after_fork(Session._abandon_all)


def _open(graph: bytes | Path, threads: int | None) -> Any:
    """A CPU session that holds no memory between runs, and whose threads do not spin then."""
    import onnxruntime

    onnxruntime.disable_telemetry_events()  # for Windows, and if it was imported before motjuste
    asked = os.environ.get("MOTJUSTE_THREADS", "")
    options = onnxruntime.SessionOptions()
    # Left to choose, it pins a thread to each of the machine's cores, allowed or not.
    options.intra_op_num_threads = (
        threads or (int(asked) if asked.isdecimal() else 0) or min(usable_cpus(), _MOST_THREADS)
    )
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
    options.enable_cpu_mem_arena = False
    options.enable_mem_pattern = False
    options.log_severity_level = 4
    options.add_session_config_entry("session.force_spinning_stop", "1")
    source = graph if isinstance(graph, bytes) else str(graph)
    return onnxruntime.InferenceSession(source, options, providers=["CPUExecutionProvider"])
