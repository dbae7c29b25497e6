"""Are the articles of Italian edits right? A treebank's own labels judge the gender.

The judge knows only the nouns that the treebank has, and has its own rules for first sounds.
"""

import argparse
import json
import random
import re
from collections import defaultdict
from pathlib import Path

from motjuste import Suggester
from motjuste.datasets.treebank import read_treebank

ARTICLE = re.compile(r"(?<![\w'])(?:(un[oa']?)|(de|a|da|ne|su)?(i?l|l?l[oae']|i|gli)) ?\Z")
DEFINITE = {"Masc Sing": "il lo l'", "Fem Sing": "la la l'", "Masc Plur": "i gli gli"}
DEFINITE["Fem Plur"] = "le le le"
INDEFINITE = {"Masc Sing": "un uno un", "Fem Sing": "una una un'"}


def is_right(before: str, noun: str, labels: set[str]) -> bool:
    """Whether a text ends in an article that suits a noun with one of these labels."""
    match = ARTICLE.search(before.lower().replace("’", "'"))
    if match is None:
        return False
    impure = re.match(r"s[bcdfghklmnpqrstv]|z|x|y|gn|ps|pn|i[aeou]", noun)
    column = 1 if impure else 2 if noun[0] in "aeiouhàèéìòù" else 0
    found = match[1] or {"l": "il"}.get(match[3], match[3].replace("ll", "l"))
    table = INDEFINITE if match[1] else DEFINITE
    spaced = before.endswith(" ") != found.endswith("'")
    return spaced and any(table[own].split()[column] == found for own in labels if own in table)


def main() -> None:
    """Print the counts, and each wrong edit."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("treebanks", type=Path, nargs="+")
    parser.add_argument("--nouns", type=int, default=200)
    given = parser.parse_args()
    nouns = [t for path in given.treebanks for t in read_treebank(path) if t.pos == "NOUN"]
    labels = defaultdict(set)
    for noun in (noun for noun in nouns if "Gender" in noun.features):
        numbers = [noun.features["Number"]] if "Number" in noun.features else ["Sing", "Plur"]
        labels[noun.target.word.lower()] |= {f"{noun.features['Gender']} {n}" for n in numbers}
    targets = [t.target for t in nouns if ARTICLE.search(t.target.text[: t.target.start].lower())]
    targets = [target for target in targets if target.word.islower()]
    tool, counts = (
        Suggester.load(lang="it"),
        dict.fromkeys(["offered", "judged", "right", "changed"], 0),
    )
    for target in random.Random(0).sample(targets, given.nouns):
        for own in tool.suggest(target.text, 5, span=target.span).suggestions:
            counts["offered"] += 1
            if own.word in labels:
                edited = own.edit.apply(target.text)
                before = edited[: edited.index(own.word, own.edit.start)]
                if own.edit.start == target.start:  # some treebanks type "l' acqua"
                    before = before.replace("' ", "'")
                right = is_right(before, own.word, labels[own.word])
                counts["judged"] += 1
                counts["right"] += right
                counts["changed"] += own.edit.start < target.start
                if not right:
                    print(f"{target.word}: {before[-20:]}{own.word} {sorted(labels[own.word])}")
    print(json.dumps(counts | {"percent": round(100 * counts["right"] / counts["judged"], 1)}))


if __name__ == "__main__":
    main()
