"""Write the stand-ins for EVALITA 2009 in its format, for `motjuste eval evalita`.

    python benchmarks/italian_sets.py BENCHMARKS CORPUS OUT

OUT gets `tune` and `report`, each with half of the pooled lemmas in seeded corpus sentences, and
`multils`. A pool holds the substitutes for every sense of its lemma, so it cannot tell whether
a word suits the sentence.
"""

import argparse
import random
import re
import unicodedata
from collections import Counter, defaultdict
from html import escape
from itertools import product
from pathlib import Path

from motjuste.evaluation.benchmarks import lemmatizer
from motjuste.languages.words import word_pattern
from motjuste.storage.files import write_text
from motjuste.text.files import read_lines
from motjuste.text.sentences import read_sentences
from motjuste.text.spans import Target, spans_of

Row = tuple[str, Target, Counter[str]]
LONGEST = 200
PARTS = {"n": "noun", "v": "verb", "a": "adj", "r": "adv"}
# Without a tagger, this is what tells the noun "stato" from the participle.
BEFORE_A_NOUN = re.compile(r"\b(?:il|i|gli|un[oa]?|(?:(?:de|a|da|ne|su)l)?l[oae]?)[ ']\Z", re.I)


def lemma_of(word: str, pos: str = "n") -> str:
    """A gold word as `eval` spells an answer. The pools type accents as apostrophes."""
    word = re.sub(r"([aeiou])'(?!\w)", "\\1\u0300", word.strip("? ").lower())
    word = unicodedata.normalize("NFC", word).replace("chè", "ché")
    return word if " " in word or not word else lemmatizer("it")(word, PARTS[pos])


def pooled_halves(gold: Path, corpus: Path, sentences: int) -> dict[str, list[Row]]:
    """The first, third and so on of the sorted lemmas, and the rest."""
    pools: defaultdict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    for line in filter(str.strip, read_lines(gold)):
        lemma, pos, word, _ = line.split("\t")
        pools[lemma, pos][lemma_of(word, pos)] = 1
    uses: defaultdict[str, list[Target]] = defaultdict(list)
    for path in sorted(corpus.glob("*.txt*")):
        for text in () if "novels" in path.name else read_sentences(path, "it"):
            for match in word_pattern("it").finditer(text) if len(text) <= LONGEST else ():
                if match[0].islower():
                    uses[match[0]].append(Target(text, *match.span()))
    forms = defaultdict(list)
    for word, pos in product(sorted(uses), "nva"):
        forms[lemma_of(word, pos), pos].append(word)
    halves: dict[str, list[Row]] = {"tune": [], "report": []}
    for place, (lemma, pos) in enumerate(sorted(pools)):
        spelled = lemma_of(lemma, pos) if "'" in lemma else lemma
        words = sorted({spelled, *forms[spelled, pos]})
        found = [use for word in words for use in uses[word]]
        if pos == "n":
            found = [use for use in found if BEFORE_A_NOUN.search(use.text[: use.start])]
        chosen = random.Random(lemma).sample(found, min(sentences, len(found)))
        rows = [(f"{spelled}.{pos}", use, pools[lemma, pos]) for use in chosen]
        halves["report" if place % 2 else "tune"] += rows
    return halves


def multils(path: Path) -> list[Row]:
    """MultiLS's rows with gold. It gives no part of speech, which the scorer does not use."""
    rows = []
    for line in filter(str.strip, read_lines(path)):
        text, word, *gold = line.strip().split("\t")
        target = Target(text, *spans_of(text, word)[0])
        rows.append((f"{lemma_of(word)}.n", target, Counter(map(lemma_of, filter(None, gold)))))
    return rows


def write(folder: Path, rows: list[Row]) -> None:
    """The contexts and the gold."""
    contexts, gold = [], []
    for number, (lexelt, target, votes) in enumerate(rows, 1):
        left, right = escape(target.text[: target.start]), escape(target.text[target.end :])
        context = f"<context>{left}<head>{target.word}</head>{right}</context>"
        contexts.append(f'<instance id="{number}">{context}</instance>\n')
        answers = "".join(f"{word} {count};" for word, count in votes.most_common() if word)
        gold.append(f"{lexelt} {number} :: {answers}\n")
    write_text(folder / "contexts.xml", f"<corpus>\n{''.join(contexts)}</corpus>\n")
    write_text(folder / "gold", "".join(gold))
    print(f"{folder}: {len(rows)} targets of {len({row[0] for row in rows})} lemmas")


def main() -> None:
    """Write the three folders."""
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("benchmarks", "corpus", "out"):
        parser.add_argument(name, type=Path)
    parser.add_argument("--sentences", type=int, default=4, help="for each lemma")
    given = parser.parse_args()
    pools = given.benchmarks / "evalita2009_pooled" / "gold.tsv"
    sets = pooled_halves(pools, given.corpus, given.sentences)
    sets["multils"] = multils(given.benchmarks / "multils_it" / "multilex_trial_it_ls.tsv")
    for name, rows in sets.items():
        write(given.out / name, rows)


if __name__ == "__main__":
    main()
