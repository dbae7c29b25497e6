"""`motjuste serve` in a process of its own, on a free loopback port."""

import re
import subprocess
import sys
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path


@dataclass
class Server:
    port: int
    log: Path
    process: subprocess.Popen


@contextmanager
def serving(folder, *options):
    command, log = (
        [sys.executable, "-m", "motjuste", "serve", "--port", "0", *options],
        folder / "log",
    )
    with (
        log.open("w") as errors,
        subprocess.Popen(command, stdout=subprocess.PIPE, stderr=errors, text=True) as process,
    ):
        try:
            address = re.search(r"http://127\.0\.0\.1:(\d+)/", process.stdout.readline())
            assert address, log.read_text()
            yield Server(int(address[1]), log, process)
        finally:
            process.kill()
