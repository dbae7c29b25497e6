"""Having edits labelled blind, and counting how many paste. labels/README.md has the steps."""

import argparse
import json
import random
import re
from collections import defaultdict
from pathlib import Path
from string import ascii_lowercase

from motjuste import Edit, Suggester

SHEET = 80_000  # characters
TOP = 3


def read(store):
    return [json.loads(line) for line in store.read_text("utf-8").splitlines()]


def write(store, records):
    lines = (json.dumps(record, ensure_ascii=False, separators=(",", ":")) for record in records)
    store.write_text("".join(f"{line}\n" for line in lines), "utf-8")


def texts_of(records, corpus):
    if all("text" in record for record in records):
        return [record["text"] for record in records]
    from motjuste.index.building import corpus_files
    from motjuste.training.labels import sentences_of

    return sentences_of(records, corpus_files([corpus]))


def add_edits(record, suggestions):
    """The place of each suggestion among the record's edits, which gain those that are new."""
    edits, places = record.setdefault("edits", []), []
    for suggestion in suggestions:
        edit = [suggestion.edit.start, suggestion.edit.end, suggestion.edit.text]
        if edit not in (known[:3] for known in edits):
            edits.append([*edit, suggestion.lemma, ""])
        places.append([known[:3] for known in edits].index(edit))
    return places


def propose(records, options):
    """Add the installed version's edits. With --run, remember which they are."""
    suggester = Suggester.load(**json.loads(options.load))
    for record, text in zip(records, texts_of(records, options.corpus), strict=True):
        result = suggester.suggest(text, options.n, span=record["span"])
        places = add_edits(record, result.suggestions)
        glosses = [sense.gloss for sense in getattr(result, "senses", ())]
        if "glosses" not in record:
            record["offered"] = list(dict.fromkeys([*record.get("offered", ()), *glosses]))
        if options.run:
            record.setdefault("runs", {})[options.run] = {"edits": places, "gloss": glosses[:1]}


def sheets(records, options):
    """Write what lacks a label, or with --again every tenth target, for labellers."""
    rng, texts = random.Random(options.folder.name), texts_of(records, options.corpus)
    pages, key = [""], {}
    for number in rng.sample(range(len(records)), len(records)):
        record, text = records[number], texts[number]
        wanted = int(options.again and number % 10 == 0)
        places = [n for n, edit in enumerate(record["edits"]) if len(edit[4]) <= wanted]
        senses = list(record.get("offered", ()))
        asks = "replaceable" not in record and any(
            not run["edits"] for run in record.get("runs", {}).values()
        )
        if not (places or senses or asks):
            continue
        rng.shuffle(places)
        rng.shuffle(senses)
        start, end = record["span"]
        lines = [f"{number} {text[:start]}«{text[start:end]}»{text[end:]}"]
        lines += [f"  {n}: {gloss}" for n, gloss in enumerate(senses, 1)]
        for letter, place in zip(ascii_lowercase, places, strict=False):
            start, end, new, *_ = record["edits"][place]
            lines.append(f"  {letter} {Edit(start, end, f'«{new}»').apply(text)}")
        pages += [""] * (len(pages[-1]) > SHEET)
        pages[-1] += "\n".join([*lines, *["  Could anything replace it?"] * asks, "\n"])
        key[number] = {"edits": places, "senses": senses}
    options.folder.mkdir(parents=True)
    for number, page in enumerate(pages, 1):
        (options.folder / f"{number:02}.txt").write_text(page, "utf-8")
    options.folder.with_suffix(".key").write_text(json.dumps(key))
    print(f"{len(key):,} targets on {len(pages)} sheets")


def collect(records, options):
    """Take in the labellers' answers: NN.answers beside each sheet."""
    key = json.loads(options.folder.with_suffix(".key").read_text())
    for path in sorted(options.folder.glob("*.answers")):
        for number, rest in re.findall(r"^(\d+)(.*)", path.read_text(), re.MULTILINE):
            if (asked := key.pop(number, None)) is None:
                continue
            record, said = records[int(number)], dict(re.findall(r"(\w):([\w,]+)", rest))
            for letter, place in zip(ascii_lowercase, asked["edits"], strict=False):
                verdicts = (verdict for verdict in "gdp" if letter in said.get(verdict, ""))
                record["edits"][place][4] += next(verdicts, "w")
            if asked["senses"] and "s" in said and record.pop("offered", None):
                chosen = said["s"].split(",")
                numbered = enumerate(asked["senses"], 1)
                record["glosses"] = [gloss for n, gloss in numbered if str(n) in chosen]
            if "r" in said:
                record["replaceable"] = said["r"] == "y"
    print(f"{len(key):,} targets have no answer")


def score(records, options):
    """Each run's figures, by the first verdict on each edit; and how often two labellers agree."""
    counts = defaultdict(lambda: defaultdict(list))
    for record in records:
        start, end = record["span"]
        multiword = " " in record.get("text", "")[start:end] or record.get("multiword")
        for name, run in record.get("runs", {}).items():
            verdicts = [record["edits"][place][4][0] for place in run["edits"][:TOP]]
            pastes = verdicts[:1] == ["p"] if verdicts else not record["replaceable"]
            for part in ("first pastes", record.get("genre"), multiword and "multiword"):
                counts[name][part].append(pastes)
            counts[name]["first pastes or is doubtful"].append(pastes or verdicts[:1] == ["d"])
            counts[name]["top three paste"] += [verdict == "p" for verdict in verdicts]
            counts[name]["top three break the grammar"] += [verdict == "g" for verdict in verdicts]
            if run["gloss"]:
                counts[name]["first gloss is right"].append(run["gloss"][0] in record["glosses"])
        for *_, verdicts in record["edits"]:
            if len(verdicts) > 1:
                one, two = verdicts[:2].replace("g", "w")
                counts["labellers"]["agree on the verdict"].append(one == two)
                counts["labellers"]["agree whether it pastes"].append((one == "p") == (two == "p"))
    for name, parts in counts.items():
        for part, hits in parts.items():
            if part:
                print(f"{name}: {part}: {sum(hits) / len(hits):.1%} of {len(hits):,}")


def main():
    steps = {step.__name__: step for step in (propose, sheets, collect, score)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("step", choices=steps)
    parser.add_argument("store", type=Path)
    parser.add_argument("folder", type=Path, nargs="?", help="of sheets")
    parser.add_argument("--corpus", type=Path, help="where the store names sentences by digest")
    parser.add_argument("--run", help="a name for this version's lists")
    parser.add_argument("--load", default="{}", help="keywords of Suggester.load, in JSON")
    parser.add_argument("--again", action="store_true")
    parser.add_argument("-n", type=int, default=TOP)
    options = parser.parse_args()
    records = read(options.store)
    steps[options.step](records, options)
    write(options.store, records)


if __name__ == "__main__":
    main()
