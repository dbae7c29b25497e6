"""A process's memory, for the benchmarks."""

import re
import subprocess
import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import psutil


def megabytes(pid: int | None = None) -> float:
    """Resident memory now."""
    return psutil.Process(pid).memory_info().rss / 1e6


def watched(command: Sequence[str | Path]) -> tuple[float, float]:
    """Run a command, and give its seconds and its highest resident memory."""
    began, peak = time.perf_counter(), 0.0
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
        while process.poll() is None:
            with suppress(psutil.NoSuchProcess):
                peak = max(peak, megabytes(process.pid))
            time.sleep(0.05)
    return time.perf_counter() - began, peak


def peak_megabytes() -> float:
    """This process's highest resident memory, where the system keeps it; else that now."""
    status = Path("/proc/self/status")
    if status.exists() and (match := re.search(r"VmHWM:\s*(\d+)", status.read_text())):
        return int(match[1]) * 1024 / 1e6
    info = psutil.Process().memory_info()
    return getattr(info, "peak_wset", info.rss) / 1e6
