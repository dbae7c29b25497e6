"""The default and `--fast`, as ratios to an earlier release that is installed beside them.

Each contender runs in a process of its own, one after another. Run it on an idle machine.
"""

import argparse
import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np

HERE = Path(__file__).parent
SENTENCES = HERE.parent / "labels" / "en" / "written.jsonl"


def contend(python, job, keywords, records):
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder) / "input.json").write_text(json.dumps(records))
        command = [python, HERE / "contender.py", job, json.dumps(keywords), path]
        done = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True)
    return json.loads(done.stdout.splitlines()[-1])


def timed(job):
    began = time.perf_counter()
    job()
    return time.perf_counter() - began


def whole_process(python, *flags):
    command = [python, "-m", "motjuste", "suggest", "He is a [great] artist.", *flags]
    runs = (
        timed(lambda: subprocess.run(command, capture_output=True, check=True)) for _ in range(3)
    )
    return {"process s": min(runs)}


def floor(records):
    """Sentences a second, if the encoder's matrix products ran at this machine's peak in int8."""
    from motjuste.encoders.loading import load_encoder
    from motjuste.encoders.onnx_graph import Graph
    from motjuste.encoders.sessions import Session
    from motjuste.index.format import load_index, shipped_index

    graph, one = Graph(), np.array(1, np.float32)
    rows = graph.op("QuantizeLinear", "x", one, np.array(0, np.uint8))
    weights = np.random.default_rng(0).integers(-63, 63, (768, 3072), np.int8)
    graph.op("MatMulIntegerToFloat", rows, weights, one, one, out="y", domain="com.microsoft")
    session, x = Session(graph.serialize(["x"], ["y"])), np.ones((512, 768), np.float32)
    peak = 2 * x.size * 3072 / min(timed(lambda: session.run(None, {"x": x})) for _ in range(100))
    index = load_index(shipped_index("en"))
    encoder = load_encoder(index.model)
    tokens = np.mean(encoder.count_tokens([record["text"] for record in records]))
    return peak / (2 * 12 * encoder.info.width**2 * max(index.layers) * tokens)


def show(name, figures, release):
    cells = (
        f"{key} {value:.3g}" + (f" ({value / release[key]:.2f}x)" if key in release else "")
        for key, value in figures.items()
    )
    print(f"{name}: {', '.join(cells)}", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("release", help="the Python of an environment that has it")
    parser.add_argument("--nlpaug", help="the Python of one with nlpaug and transformers 4")
    parser.add_argument("--targets", type=int, default=150)
    parser.add_argument("--texts", type=int, default=400, help="to augment")
    options = parser.parse_args()
    every = [json.loads(line) for line in SENTENCES.read_text("utf-8").splitlines()]
    records, sentences = (every[:: len(every) // n][:n] for n in (options.targets, options.texts))
    contenders = {
        "release": (options.release, {}),
        "default": (sys.executable, {}),
        "fast": (sys.executable, {"fast": True}),
    }
    release = {}
    for name, (python, keywords) in contenders.items():
        figures = contend(python, "augment", keywords, sentences)
        figures |= contend(python, "targets", keywords, records)
        figures |= whole_process(python, *["--fast"] * bool(keywords))
        show(name, figures, release)
        release = release or figures
    print(f"fast, of the matrix-product floor: {figures['sentences/s'] / floor(sentences):.0%}")
    show("release, suggest_all", contend(options.release, "every_word", {}, records[::8]), {})
    if options.nlpaug:
        figures = contend(options.nlpaug, "nlpaug", {}, sentences[::4])
        del figures["variants"]
        show("nlpaug", figures, release)


if __name__ == "__main__":
    main()
