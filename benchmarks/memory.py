"""A process's memory, for the benchmarks."""

import re
from pathlib import Path

import psutil


def megabytes(pid: int | None = None) -> float:
    """Resident memory now."""
    return psutil.Process(pid).memory_info().rss / 1e6


def peak_megabytes() -> float:
    """This process's highest resident memory, where the system keeps it; else that now."""
    status = Path("/proc/self/status")
    if status.exists() and (match := re.search(r"VmHWM:\s*(\d+)", status.read_text())):
        return int(match[1]) * 1024 / 1e6
    info = psutil.Process().memory_info()
    return getattr(info, "peak_wset", info.rss) / 1e6
