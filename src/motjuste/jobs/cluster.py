"""`Workers` on a Dask cluster. Inputs and results pass through the driver: no disk is shared."""

import asyncio
import ctypes
import hashlib
import logging
import os
import platform
import threading
import time
import uuid
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import CancelledError
from contextlib import contextmanager, suppress
from importlib.util import find_spec
from pathlib import Path
from typing import Any, Generic, cast

import dask
from distributed import (
    Client,
    KilledWorker,
    Scheduler,
    SchedulerPlugin,
    Worker,
    WorkerPlugin,
    get_worker,
)

from motjuste import __version__
from motjuste.errors import MotjusteError
from motjuste.jobs.workers import MOST_AT_ONCE, Result, Tool, Workers
from motjuste.storage.files import atomic, cache_folder

MAX_LUGGAGE = 2_000_000_000
_CONNECT_SECONDS, _RECOUNT_SECONDS = 10, 5
_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD = -1, -3
_RESUME = "What is done is kept, and the same command resumes."
Load = Callable[[Mapping[str, str]], Tool]
"""Makes a worker's tool, given where that worker has put each file or folder sent to it."""


def best_device() -> str:
    """This machine's GPU, if PyTorch has one."""
    if find_spec("torch") is None or find_spec("transformers") is None:
        return "cpu"
    import torch

    return "cuda" if torch.cuda.is_available() else "cpu"


def _reuse_freed_memory() -> None:
    """Dask has glibc hand back every freed tensor at once, and page faults then halve the speed.

    These are the limits that glibc reaches by itself in any other process.
    """
    if platform.libc_ver()[0] == "glibc":
        mallopt = ctypes.CDLL(None).mallopt
        mallopt(_M_MMAP_THRESHOLD, 32 << 20)
        mallopt(_M_TRIM_THRESHOLD, 64 << 20)


class _Toolbox(WorkerPlugin, Generic[Tool]):
    """What each worker gets, also one that joins late. It loads its tool once, when first asked."""

    def __init__(self, load: Load[Tool], luggage: Mapping[str, Mapping[str, bytes]]) -> None:
        self._load, self._luggage, self._version = load, luggage, __version__

    def setup(self, worker: Worker) -> None:
        self._lock, self._loaded = threading.Lock(), list[Tool]()

    def tool(self) -> Tool:
        if self._version != __version__:
            raise MotjusteError(
                f"A worker has motjuste {__version__}, and the driver {self._version}. "
                "Install the same version on both."
            )
        with self._lock:
            if not self._loaded:
                os.environ.setdefault("MOTJUSTE_THREADS", "1")  # Dask gives a thread to each core
                _reuse_freed_memory()
                places = {key: str(_unpacked(files)) for key, files in self._luggage.items()}
                self._loaded.append(self._load(places))
                self._luggage = {}
            return self._loaded[0]


class _Sweeper(SchedulerPlugin):
    """Takes a toolbox back from the workers when its driver has gone, however that went."""

    def __init__(self, client: str, name: str) -> None:
        self._client, self.name = client, name

    def remove_client(self, scheduler: Scheduler, client: str) -> None:
        if client == self._client:
            self._sweeping = asyncio.ensure_future(self._sweep(scheduler))

    async def _sweep(self, scheduler: Any) -> None:
        scheduler.remove_plugin(self.name)
        if self.name in scheduler.worker_plugins:
            await scheduler.unregister_worker_plugin(None, self.name)


def _packed(path: Path) -> dict[str, bytes]:
    """A file, under the name "", or what loading a model reads of its folder."""
    files = sorted(p for p in path.iterdir() if p.is_file()) if path.is_dir() else [path]
    if any(file.suffix == ".safetensors" for file in files):
        files = [p for p in files if p.suffix not in (".bin", ".h5", ".msgpack", ".onnx", ".ot")]
    try:
        if sum(file.stat().st_size for file in files) > MAX_LUGGAGE:
            raise MotjusteError(
                f"{path} is over {MAX_LUGGAGE / 1e9:.0f} GB, too large to send to the workers. "
                "Use a model from the hub, or a compressed index."
            )
        return {file.name if path.is_dir() else "": file.read_bytes() for file in files}
    except OSError as error:
        raise MotjusteError(f"Cannot read {path}: {error.strerror}. Check the path.") from error


def _unpacked(files: Mapping[str, bytes]) -> Path:
    digest = hashlib.sha256()
    for name, content in files.items():
        digest.update(name.encode())
        digest.update(content)
    place = cache_folder() / "received" / digest.hexdigest()[:16]
    for name, content in files.items():
        if not (place / name).exists():
            with atomic(place / name) as stream:
                stream.write(content)
    return place


def _with_tool(name: str, task: Callable[..., Result], *arguments: Any) -> Result:
    toolbox: Any = get_worker().plugins[name]
    return task(toolbox.tool(), *arguments)


class _Call(Generic[Result]):
    """A task with its arguments, which Dask would otherwise search for futures, item by item."""

    def __init__(self, task: Callable[..., Result], *arguments: Any) -> None:
        self._task, self._arguments = task, arguments

    def __call__(self) -> Result:
        return self._task(*self._arguments)


class Cluster(Workers[Tool]):
    """Dask runs a lost worker's tasks again on another."""

    def __init__(self, client: Any, name: str, jobs: int | None) -> None:
        self._client, self._name, self._asked = client, name, jobs
        self._threads, self._counted = 0, -float("inf")

    def capacity(self) -> int:
        """Two tasks for each of the workers' threads, so that none waits for the network."""
        if time.monotonic() - self._counted > _RECOUNT_SECONDS:
            with _explained():
                self._threads = sum(self._client.nthreads().values())
            self._counted = time.monotonic()
        return min(self._asked or max(2 * self._threads, 1), MOST_AT_ONCE)

    def run(self, task: Callable[..., Result], *arguments: Any) -> Result:
        """See `Workers`."""
        with _explained():
            key = f"motjuste-{uuid.uuid4().hex}"
            future = self._client.submit(_Call(task, *arguments), key=key)
            return cast(Result, future.result())

    def use(self, task: Callable[..., Result], *arguments: Any) -> Result:
        """See `Workers`."""
        return cast(Result, self.run(_with_tool, self._name, task, *arguments))


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except KilledWorker as error:
        raise MotjusteError(
            f"One shard has killed several workers. Give them more memory. {_RESUME}"
        ) from error
    except ImportError as error:
        raise MotjusteError(
            f"The cluster cannot run motjuste ({error}). Install it, with its [cluster] extra, "
            "for the scheduler and every worker."
        ) from error
    except (CancelledError, OSError, RuntimeError) as error:
        raise MotjusteError(f"The cluster failed or went away ({error}). {_RESUME}") from error


@contextmanager
def connect(
    address: str,
    load: Load[Tool],
    luggage: Mapping[str, Path],
    jobs: int | None,
) -> Iterator[Cluster[Tool]]:
    """Give a scheduler's workers a tool for the length of a job. `luggage` is sent to each."""
    toolbox = _Toolbox(load, {key: _packed(path) for key, path in luggage.items()})
    logging.getLogger("distributed").setLevel(logging.CRITICAL)
    with dask.config.set({"distributed.admin.large-graph-warning-threshold": "1 TB"}):
        try:
            client: Any = Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)  # type: ignore[no-untyped-call]
        except (OSError, ValueError, RuntimeError) as error:
            raise MotjusteError(
                f"Cannot reach a Dask scheduler at {address}. Start one with `dask scheduler`, and "
                "give the address that it prints, such as tcp://127.0.0.1:8786."
            ) from error
        name = f"motjuste-{uuid.uuid4().hex}"
        try:
            with _explained():
                client.register_plugin(_Sweeper(client.id, name), name=name)
                client.register_plugin(toolbox, name=name)
                if not client.nthreads():
                    logging.getLogger(__name__).warning(f"Waiting for a worker to join {address}.")
            yield Cluster(client, name, jobs)
        finally:
            with suppress(OSError, RuntimeError, ValueError, CancelledError):
                if client.status == "running":
                    client.unregister_worker_plugin(name)
            client.close()
