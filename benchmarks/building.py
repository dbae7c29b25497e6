"""The time and memory of an index build by N, with the subwords that it encodes."""

import argparse
import json
import sys
import tempfile
from pathlib import Path

from memory import watched

from motjuste.encoders.loading import DEFAULT_MODEL, load_encoder
from motjuste.index.spill import load_sample


def build(corpus: list[Path], samples: int, options: list[str]) -> dict[str, float]:
    """One run of the command. The memory is its own, without any workers'."""
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, "-m", "motjuste", "index", "build", *corpus, *options]
        command += ["--samples", str(samples), "--work", folder, "--out", Path(folder, "index")]
        seconds, peak = watched(command)
        encoder = load_encoder(DEFAULT_MODEL)
        rounds = map(load_sample, Path(folder).glob("sample-*"))
        subwords = sum(sum(encoder.count_tokens(list(sample.sentences))) for sample in rounds)
    return {"N": samples, "subwords": subwords, "seconds": round(seconds), "peak MB": round(peak)}


def main() -> None:
    """Print one line of JSON for each N. Other options go to `index build`."""
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    parser.add_argument("corpus", type=Path, nargs="+")
    parser.add_argument("--sizes", type=int, nargs="+", default=[2, 8, 32])
    given, options = parser.parse_known_args()
    for samples in given.sizes:
        print(json.dumps(build(given.corpus, samples, options)), flush=True)


if __name__ == "__main__":
    main()
