"""How often a sentiment classifier keeps its label under `augment`, and under nlpaug."""

import argparse
import json
import random
from pathlib import Path

from speed import contend
from transformers import pipeline

from motjuste import Suggester
from motjuste.text.sentences import read_sentences

CLASSIFIER = "distilbert/distilbert-base-uncased-finetuned-sst-2-english"
SURE = 0.99


def main() -> None:
    """Print the figures as JSON."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path, help="a file of opinions, one sentence a line")
    parser.add_argument("--nlpaug", help="the Python of an environment with it and transformers 4")
    parser.add_argument("--store", type=Path, help="write 100 texts' variants for pasteable.py")
    parser.add_argument("--texts", type=int, default=400)
    options = parser.parse_args()
    long = [text for text in read_sentences(options.corpus, "en") if len(text.split()) >= 10]
    texts = random.Random(0).sample(long, options.texts)
    runs = {
        name: [[v.text for v in found] for found in Suggester.load(fast=fast).augment(texts, n=1)]
        for name, fast in (("default", False), ("fast", True))
    }
    if options.nlpaug:
        records = [{"text": text, "n": 1} for text in texts]
        runs["nlpaug"] = contend(options.nlpaug, "nlpaug", {}, records)["variants"]
    classify = pipeline("text-classification", CLASSIFIER)
    before = classify(texts)
    for name, run in runs.items():
        rows = [
            row for row, found in enumerate(run) if found and found[0].lower() != texts[row].lower()
        ]
        after = classify([run[row][0] for row in rows])
        kept = [before[row]["label"] == new["label"] for row, new in zip(rows, after, strict=True)]
        sure = [same for row, same in zip(rows, kept, strict=True) if before[row]["score"] >= SURE]
        shares = {"kept": 100 * sum(kept) / len(kept), "where sure": 100 * sum(sure) / len(sure)}
        print(json.dumps({"run": name, "changed": len(rows)} | shares), flush=True)
    if options.store:
        lines = (json.dumps(record) + "\n" for record in as_records(texts, runs))
        options.store.write_text("".join([*lines][:100]))


def as_records(texts, runs):
    """Whole variants in lower case, as nlpaug gives them, for texts that every run changed."""
    for text, *found in zip(texts, *runs.values(), strict=True):
        if all(found) and all(variants[0].lower() != text.lower() for variants in found):
            edits = [[0, len(text), variants[0].lower(), "", ""] for variants in found]
            places = {name: {"edits": [place], "gloss": []} for place, name in enumerate(runs)}
            yield {"text": text.lower(), "span": [0, len(text)], "edits": edits, "runs": places}


if __name__ == "__main__":
    main()
