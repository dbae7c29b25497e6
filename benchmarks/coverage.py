"""How much of a corpus the English thesaurus covers, and the commonest words that it lacks.

python benchmarks/coverage.py CORPUS [HOW_MANY_MISSING]

A content word is one in lower case, which leaves names aside, that is no function word or numeral.
"""

import re
import sys
from collections import Counter
from pathlib import Path

from motjuste.index.building import corpus_files
from motjuste.languages.english import closed
from motjuste.languages.english.dictionary import Dictionary
from motjuste.languages.english.forms import lemmas_of
from motjuste.storage.files import SHIPPED
from motjuste.text.files import read_lines
from motjuste.thesaurus.book import Thesaurus

WORD = re.compile(r"(?<![\w'’-])[a-z]{2,}(?![\w'’-])")
NUMERALS = """one two three four five six seven eight nine ten eleven twelve thirteen fourteen
fifteen sixteen seventeen eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety
hundred thousand million billion""".split()
CLOSED = closed.FUNCTION_WORDS | closed.QUESTIONS | closed.PARTICLES | {"there", *NUMERALS}


def main(corpus, shown="0"):
    counts = Counter()
    for path in corpus_files([Path(corpus)]):
        for line in read_lines(path):
            counts.update(WORD.findall(line))
    lexicon, book = Dictionary(SHIPPED).lexicon, Thesaurus.load(SHIPPED / "thesaurus" / "en")
    content = {word: count for word, count in counts.items() if word not in CLOSED}
    missing = Counter()
    for word, count in content.items():
        if not any(map(book.senses, lemmas := lemmas_of(lexicon, word))):
            missing[lemmas[0]] += count
    senses = list(book)
    expressions = sum(" " in word for word in {sense.headword for sense in senses})
    words = len({sense.headword for sense in senses}) - expressions
    covered = 1 - missing.total() / sum(content.values())
    print(f"{len(senses):,} senses of {words:,} words and {expressions:,} expressions")
    print(f"{covered:.1%} of {sum(content.values()):,} content words have an entry")
    for word, count in missing.most_common(int(shown)):
        print(word, count / sum(content.values()))


if __name__ == "__main__":
    main(*sys.argv[1:])
