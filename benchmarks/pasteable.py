"""Whether edits can be pasted into real prose, by model-made labels and by GPT-2.

A run is the output of `motjuste suggest --input benchmarks/prose/sentences.jsonl --json -n 3`.
"""

import argparse
import json
import random
from collections.abc import Iterator
from pathlib import Path
from statistics import mean
from typing import Any

from motjuste import Edit

LABELS = Path(__file__).parent / "prose" / "labels.jsonl"
TOP = 3


def read_run(path: Path, half: str) -> list[dict[str, Any]]:
    """A run's records in one half."""
    return [
        record
        for record in map(json.loads, path.read_text().splitlines())
        if record["half"] == half
    ]


def edits(record: dict[str, Any]) -> list[Edit]:
    """A record's top edits."""
    return [Edit(**suggestion["edit"]) for suggestion in record["suggestions"][:TOP]]


def unlabelled(
    runs: list[list[dict[str, Any]]], labels: dict[str, bool]
) -> Iterator[dict[str, Any]]:
    """Each sentence's outcomes that lack a label, mixed so that none shows its run."""
    for records in zip(*runs, strict=True):
        text = records[0]["text"]
        outcomes = sorted(
            {edit.apply(text) for own in records for edit in edits(own)} - labels.keys()
        )
        random.Random(text).shuffle(outcomes)
        if outcomes:
            yield {"text": text, "outcomes": outcomes}


def fluency_changes(run: list[dict[str, Any]]) -> list[float]:
    """For each edit, the change in GPT-2's log-probability of all that follows it, in nats."""
    import torch
    from transformers import AutoModelForCausalLM, AutoTokenizer

    name = "openai-community/gpt2"
    tokenizer, model = (
        AutoTokenizer.from_pretrained(name),
        AutoModelForCausalLM.from_pretrained(name),
    )

    @torch.inference_mode()
    def log_probability(lead: str, rest: str) -> float:
        first, second = tokenizer.encode(tokenizer.bos_token + lead), tokenizer.encode(rest)
        logits = model(torch.tensor([first + second])).logits[0, len(first) - 1 : -1]
        return float(logits.log_softmax(dim=1)[range(len(second)), second].sum())

    return [
        log_probability(text[: edit.start] + edit.text, text[edit.end :])
        - log_probability(text[: edit.end], text[edit.end :])
        for record in run
        for text in [record["text"]]
        for edit in edits(record)
    ]


def main() -> None:
    """Print what still needs a label, if anything does; else each run's figures."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("runs", type=Path, nargs="+")
    parser.add_argument("--half", choices=["dev", "held-out"], default="held-out")
    options = parser.parse_args()
    labels = {
        own["text"]: own["pasteable"] for own in map(json.loads, LABELS.read_text().splitlines())
    }
    runs = [read_run(path, options.half) for path in options.runs]
    if missing := list(unlabelled(runs, labels)):
        print(*map(json.dumps, missing), sep="\n")
        raise SystemExit(f"Add a line to {LABELS} for each outcome above, then run this again.")
    for path, run in zip(options.runs, runs, strict=True):
        verdicts = [[labels[edit.apply(own["text"])] for edit in edits(own)] for own in run]
        figures = {
            "run": path.name,
            "top one %": 100
            * sum(any(own[:1]) for own in verdicts)
            / len(run),  # no answer is a miss
            "top three %": 100 * sum(map(sum, verdicts)) / sum(map(len, verdicts)),
            "edits": sum(map(len, verdicts)),
            "GPT-2 change": mean(fluency_changes(run)),
        }
        print(json.dumps(figures))


if __name__ == "__main__":
    main()
