"""One contender's side of speed.py. It uses only the public interface, so that any version runs it.

python benchmarks/contender.py JOB KEYWORDS INPUT.json
"""

import json
import random
import sys
import time
from pathlib import Path

from memory import peak_megabytes


def targets(suggester, records):
    seconds = []
    for record in records:
        began = time.perf_counter()
        suggester.suggest(record["text"], span=record["span"])
        seconds.append(time.perf_counter() - began)
    seconds.sort()
    return {f"p{n} ms": 1000 * seconds[len(seconds) * n // 100] for n in (50, 95)}


def augment(suggester, records):
    began = time.perf_counter()
    variants = list(suggester.augment([record["text"] for record in records]))
    return {"sentences/s": len(variants) / (time.perf_counter() - began)}


def every_word(suggester, records):
    began = time.perf_counter()
    for record in records:
        list(suggester.suggest_all(record["text"]))
    words = sum(len(record["text"].split()) for record in records)
    return {"s for 10,000 words": (time.perf_counter() - began) * 10_000 / words}


def nlpaug(_, records):
    """Three variants of each, at the same rate as ours."""
    from nlpaug.augmenter.word import ContextualWordEmbsAug

    random.seed(0)
    tool = ContextualWordEmbsAug("google-bert/bert-base-uncased", "bert", aug_p=0.15)
    tool.augment("It is a fine day.")
    began = time.perf_counter()
    variants = [tool.augment(record["text"], n=record.get("n", 3)) for record in records]
    return {"sentences/s": len(variants) / (time.perf_counter() - began), "variants": variants}


def main(job, keywords, path):
    suggester = None
    if job != "nlpaug":
        from motjuste import Suggester

        suggester = Suggester.load(**json.loads(keywords))
        suggester.suggest("It is a [fine] day.")
    figures = globals()[job](suggester, json.loads(Path(path).read_text()))
    print(json.dumps(figures | {"peak MB": peak_megabytes()}))


if __name__ == "__main__":
    main(*sys.argv[1:])
