"""motjuste beside the paper's way, a fill-mask pipeline and nlpaug, on SWORDS dev.

Each contender runs in a process of its own, one after another. Run it on an idle machine.
"""

import argparse
import importlib.util
import json
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
from memory import peak_megabytes

from motjuste.datasets.swords import read_swords
from motjuste.text.spans import Target

BERT = "google-bert/bert-base-uncased"
Substituter = Callable[[Target], list[tuple[str, float]]]
_SENTENCE = "He is a [great] artist."
_PAPER = ["--method", "paper", "--engine", "torch", "--rerank", "exact"]
_NLPAUG = (
    f"from nlpaug.model.lang_models import Bert; model = Bert({BERT!r}, top_k=11, device='cpu')"
)
SCRIPTS = {
    "motjuste": ["-m", "motjuste", "suggest", _SENTENCE],
    "paper's way": ["-m", "motjuste", "suggest", _SENTENCE, *_PAPER],
    "fill-mask": [
        "-c",
        "from transformers import pipeline; "
        f"pipeline('fill-mask', {BERT!r})('He is a [MASK] artist.')",
    ],
    "nlpaug": ["-c", f"{_NLPAUG}; model.predict(['He is a [MASK] artist.'], ['great'], n=10)"],
}


def load(name: str) -> Substituter:
    """One contender, giving ten words for a target."""
    if name == "fill-mask":
        from transformers import pipeline

        fill = pipeline("fill-mask", BERT, top_k=11)
        return lambda target: [
            (g["token_str"], g["score"]) for g in fill(target.replaced("[MASK]").text)
        ]
    if name == "nlpaug":
        from nlpaug.model.lang_models import Bert

        model = Bert(BERT, top_k=11, device="cpu")
        return lambda target: [
            (word, -place)
            for place, word in enumerate(
                model.predict([target.replaced("[MASK]").text], [target.word], n=10)[0]
            )
        ]
    from motjuste import Suggester

    tool = (
        Suggester.load() if name == "motjuste" else Suggester.load(method="paper", engine="torch")
    )
    return lambda target: [
        (s.word, s.score) for s in tool.suggest(target.text, span=target.span).suggestions
    ]


def time_targets(name: str, data: Path, count: int) -> dict[str, Any]:
    """Run in the contender's own process."""
    items, substitute = read_swords(data)[:count], load(name)
    substitute(Target("It is a fine day.", 8, 12))
    lists, seconds = {}, []
    for item in items:
        began = time.perf_counter()
        lists[item.id] = substitute(item.target)
        seconds.append(time.perf_counter() - began)
    return {"seconds": seconds, "lists": lists, "megabytes": peak_megabytes()}


def floor_seconds(data: Path, count: int) -> dict[str, float]:
    """The encoder's matrix operations for a mean target, over this machine's peak in int8."""
    from motjuste.encoders.onnx_graph import Graph
    from motjuste.encoders.onnx_model import OnnxModel, open_session

    graph, one = Graph(), np.array(1, np.float32)
    rows = graph.op("QuantizeLinear", "x", one, np.array(0, np.uint8))
    weights = np.random.default_rng(0).integers(-63, 63, (768, 3072), np.int8)
    graph.op("MatMulIntegerToFloat", rows, weights, one, one, out="y", domain="com.microsoft")
    session, x = open_session(graph.serialize(["x"], ["y"]), None), np.ones((512, 768), np.float32)
    peak = 2 * x.size * 3072 / min(_timed(lambda: session.run(None, {"x": x})) for _ in range(100))

    operations, run = 0, OnnxModel.run

    def counted(
        model: OnnxModel, ids: Any, positions: Any, bias: Any, layers: Any, *past: Any
    ) -> Any:
        nonlocal operations
        operations += 2 * 12 * model.architecture.width**2 * max(layers) * ids.size
        return run(model, ids, positions, bias, layers, *past)

    substitute, items = load("motjuste"), read_swords(data)[:count]
    OnnxModel.run = counted
    for item in items:
        substitute(item.target)
    return {"peak GOP/s": peak / 1e9, "floor ms": 1000 * operations / len(items) / peak}


def _timed(job: Callable[[], object]) -> float:
    began = time.perf_counter()
    job()
    return time.perf_counter() - began


def measure(name: str, data: Path, count: int, repeats: int) -> dict[str, Any]:
    """One row of the table."""
    from motjuste.evaluation.benchmarks import Benchmark
    from motjuste.evaluation.predictions import Predictions
    from motjuste.evaluation.statistics import totals

    def python(*arguments: str) -> str:
        return subprocess.run(
            [sys.executable, *arguments], capture_output=True, text=True, check=True
        ).stdout

    found = json.loads(
        python(__file__, str(data), "--targets", str(count), "--only", name).splitlines()[-1]
    )
    whole = min(_timed(lambda: python(*SCRIPTS[name])) for _ in range(repeats))
    benchmark = Benchmark("swords", "generate", read_swords(data)[:count])
    lists = {
        item.id: benchmark.as_answers(item, found["lists"][item.id]) for item in benchmark.items
    }
    quality = totals(benchmark.score(Predictions("swords", lists)))
    p50, p95 = np.percentile(found["seconds"], [50, 95]) * 1000
    return {
        "contender": name,
        "targets": len(lists),
        "p50 ms": p50,
        "p95 ms": p95,
        "targets/s": len(lists) / sum(found["seconds"]),
        "process s": whole,
        "peak MB": found["megabytes"],
        "strict F_c": quality["strict_c_f@10"],
    }


def main() -> None:
    """Print one line of JSON for each contender, and one for the floor."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="SWORDS dev")
    parser.add_argument("--targets", type=int, default=150)
    parser.add_argument("--slow-targets", type=int, default=20, help="for the paper's way")
    parser.add_argument(
        "--repeats", type=int, default=2, help="of the whole process; the best counts"
    )
    parser.add_argument("--only", choices=SCRIPTS, help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.only:
        print(json.dumps(time_targets(options.only, options.data, options.targets)))
        return
    runs = [(name, options.targets) for name in ("motjuste", "fill-mask")]
    runs += [("nlpaug", options.targets)] * bool(importlib.util.find_spec("nlpaug"))
    runs += [(name, options.slow_targets) for name in ("motjuste", "paper's way")]
    for name, count in runs:
        try:
            row = measure(name, options.data, count, options.repeats)
        except subprocess.CalledProcessError as error:
            row = {"contender": name, "failed": error.stderr.splitlines()[-1]}
        print(
            json.dumps({k: round(v, 2) if isinstance(v, float) else v for k, v in row.items()}),
            flush=True,
        )
    print(
        json.dumps(
            {k: round(v, 1) for k, v in floor_seconds(options.data, options.targets).items()}
        )
    )


if __name__ == "__main__":
    main()
