"""How often a sentiment classifier keeps its label under `augment`, and under fill-mask swaps."""

import argparse
import json
import random
import re
from pathlib import Path
from typing import Any

from transformers import pipeline

from motjuste import Suggester
from motjuste.text.sentences import read_sentences

CLASSIFIER = "distilbert/distilbert-base-uncased-finetuned-sst-2-english"
BERT = "google-bert/bert-base-uncased"
SURE = 0.99


def fill_mask_variant(fill: Any, text: str, swaps: int, rng: random.Random) -> str:
    """Mask random words one after another, and put in one of BERT's four best others."""
    pieces = re.split(r"([A-Za-z']+)", text)
    for place in rng.sample(range(1, len(pieces), 2), min(swaps, len(pieces) // 2)):
        guesses = fill("".join([*pieces[:place], "[MASK]", *pieces[place + 1 :]]))
        words = [g["token_str"] for g in guesses if g["token_str"].isalpha()]
        others = [word for word in words if word != pieces[place].lower()][:4]
        pieces[place] = rng.choice(others or [pieces[place]])
    return "".join(pieces)


def main() -> None:
    """Print the figures as JSON."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path, help="a file of opinions, one sentence a line")
    parser.add_argument("--texts", type=int, default=400)
    parser.add_argument("--rate", type=float, default=0.15)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    rng = random.Random(options.seed)
    texts = rng.sample(
        [s for s in read_sentences(options.corpus, "en") if len(s.split()) >= 10], options.texts
    )
    classify, fill = (
        pipeline("text-classification", CLASSIFIER),
        pipeline("fill-mask", BERT, top_k=10),
    )
    found = Suggester.load().augment(texts, n=1, rate=options.rate, seed=options.seed)
    changed = [(text, variants[0]) for text, variants in zip(texts, found, strict=True) if variants]
    before = classify([text for text, _ in changed])
    contenders = {
        "motjuste": [variant.text for _, variant in changed],
        # The same number of swaps as ours in each text.
        "fill-mask": [fill_mask_variant(fill, text, len(own.edits), rng) for text, own in changed],
    }
    swapped = sum(len(own.edits) for _, own in changed) / sum(
        len(text.split()) for text, _ in changed
    )
    figures: dict[str, Any] = {
        "texts": len(texts),
        "changed": len(changed),
        "share of words swapped": swapped,
    }
    figures["sure"] = sum(label["score"] >= SURE for label in before)
    for name, variants in contenders.items():
        pairs = [
            (a["label"] == b["label"], a["score"])
            for a, b in zip(before, classify(variants), strict=True)
        ]
        figures[name] = {
            "kept": 100 * sum(same for same, _ in pairs) / len(pairs),
            "kept where sure": 100
            * sum(same for same, score in pairs if score >= SURE)
            / figures["sure"],
        }
    print(json.dumps(figures))


if __name__ == "__main__":
    main()
