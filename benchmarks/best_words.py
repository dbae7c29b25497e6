"""Write seeded pairs of a thesaurus's example and best word, as a store for pasteable.py.

python benchmarks/best_words.py STORE
"""

import random
import sys
from pathlib import Path

from pasteable import add_edits, write

from motjuste import MotjusteError, Suggester
from motjuste.storage.files import SHIPPED
from motjuste.thesaurus.book import Thesaurus

PAIRS = 500


def main(store):
    rng, suggester = random.Random(1), Suggester.load(fast=True)
    senses = Thesaurus.load(SHIPPED / "thesaurus" / "en")
    pairs, records, dropped = [(sense, word) for sense in senses for word in sense.best], [], 0
    for sense, word in rng.sample(pairs, len(pairs)):
        text, *span = rng.choice(sense.entry.examples)
        try:
            result = suggester.suggest(text, 30, span=span, sense=sense.id, offensive=True)
            found = [suggestion for suggestion in result.suggestions if suggestion.lemma == word]
        except MotjusteError:  # the example is not read in its own sense
            found = []
        dropped += not found
        if found:
            records.append(record := {"text": text, "span": span})
            record["runs"] = {"best words": {"edits": add_edits(record, found[:1]), "gloss": []}}
        if len(records) == PAIRS:
            break
    write(Path(store), records)
    print(f"{PAIRS} pairs, and {dropped} more for which no edit is made")


if __name__ == "__main__":
    main(*sys.argv[1:])
