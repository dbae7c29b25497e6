"""Time and memory at ten times the usual size: many records, and one target in a long document."""

import argparse
import json
import sys
import tempfile
import time
from itertools import cycle, islice
from pathlib import Path
from statistics import median

from memory import watched

from motjuste import Suggester
from motjuste.datasets.swords import read_swords


def run_file(data: Path, count: int) -> dict[str, float]:
    """`suggest --input --output` on so many records."""
    targets = islice(cycle(item.target for item in read_swords(data)), count)
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder, "in.jsonl")
        source.write_text("".join(json.dumps(vars(target)) + "\n" for target in targets))
        command = [sys.executable, "-m", "motjuste", "suggest", "--input", source]
        seconds, peak = watched([*command, "--output", Path(folder, "out.jsonl")])
    return {"records": count, "seconds": round(seconds, 1), "peak MB": round(peak)}


def run_document(data: Path, tool: Suggester, padding: int) -> dict[str, float]:
    """The same 40 targets, each with so many characters of other text around it."""
    items = read_swords(data)
    prose = " ".join(item.target.text for item in items) * 20
    filler, seconds = prose[: padding // 2] + "\n\n", []
    for target in (item.target for item in items[:40]):
        text, span = (
            filler + target.text + " " + filler,
            (len(filler) + target.start, len(filler) + target.end),
        )
        began = time.perf_counter()
        tool.suggest(text, span=span)
        seconds.append(time.perf_counter() - began)
    return {"characters": len(text), "p50 ms": round(1000 * median(seconds))}


def main() -> None:
    """Print one line of JSON for each size."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="SWORDS dev")
    parser.add_argument("--records", type=int, default=100)
    options = parser.parse_args()
    for count in (options.records, 10 * options.records):
        print(json.dumps(run_file(options.data, count)), flush=True)
    tool = Suggester.load()
    for padding in (600, 990_000):
        print(json.dumps(run_document(options.data, tool, padding)))


if __name__ == "__main__":
    main()
