"""Compiling the Italian lexicon, and choosing the words of the Italian index."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from os.path import commonprefix

import numpy as np

from motjuste.languages.italian import closed
from motjuste.languages.italian.cells import ADVERB, CELL_NUMBERS, Cell
from motjuste.languages.italian.lexicon import ItalianLexicon, Mark, Paradigms
from motjuste.languages.words import is_plain_word
from motjuste.storage.lists import read_lists
from motjuste.thesaurus.book import Sense
from motjuste.training.italian.counting import Counts, share_out
from motjuste.training.italian.extending import needed
from motjuste.training.italian.nominals import adverb_of, decline_adjective, decline_noun
from motjuste.training.italian.sources import frequency, morph_it, simplemma_forms
from motjuste.training.italian.verbs import conjugate

Entry = tuple[dict[Cell, str], Mark]
_REGISTER = read_lists(__file__, "register")
_MISSPELT = (
    "ancóra cioé cosi gioventù mo mò mó nn okay piu piú stare arrosto ancor or pur ben ci vi"
)
_UNLISTED_ADVERBS = (
    "comunque ovunque dovunque vicino lontano addosso perlomeno oltremodo forte piano"
)
_COMPARATIVES = "maggiore minore peggiore ottimo pessimo massimo minimo"
_FEWEST_ARTICLES, _SHARE_WITH_ARTICLE, _IN_USE = 3, 0.15, 100
_FURTHER_FORM = 0.45  # what each commoner form of its lemma takes from a word's log10 frequency
_MOST_FORMS = 8


def compile_lexicon(counts: Counts) -> ItalianLexicon:
    """Every entry that has a form in `wordfreq`."""
    entries = [
        (forms, marks)
        for forms, marks in _entries(counts)
        if any(map(frequency, forms.values()))
        and next(iter(forms.values())) not in closed.FUNCTION_WORDS
    ]
    paradigms = _packed([forms for forms, _ in entries])
    shares = share_out(paradigms, counts)
    uses = np.ones(len(entries))
    for word in {form for forms, _ in entries for form in forms.values()} - closed.FUNCTION_WORDS:
        owners = shares.of_words.get(word) or {
            reading.entry: 1 for reading in paradigms.readings(word)
        }
        for entry, share in owners.items():
            uses[entry] += frequency(word) * share / sum(owners.values())
    return ItalianLexicon(
        paradigms,
        zipf=np.log10(uses).astype(np.float16),
        marks=np.array([mark | _register(forms) for forms, mark in entries], np.uint8),
        before=np.minimum(shares.before.round(), 65535).astype(np.uint16),
        after=np.minimum(shares.after.round(), 65535).astype(np.uint16),
        cell_shares=shares.cell_shares.astype(np.float32),
        kind_before=shares.kind_before.astype(np.float32),
        kind_after=shares.kind_after.astype(np.float32),
    )


def extended(lexicon: ItalianLexicon, senses: Iterable[Sense]) -> ItalianLexicon:
    """With what a thesaurus needs. A new entry has no counts."""
    paradigms = lexicon.paradigms
    every, marks, zipfs = [*map(paradigms.forms, range(len(paradigms.stems)))], [], []
    for entry, forms, mark, zipf in needed(lexicon, senses):
        if entry >= 0:
            every[entry] = forms
        else:
            every.append(forms)
            marks.append(mark | _register(forms))
            zipfs.append(zipf)
    return replace(
        lexicon,
        paradigms=_packed(every),
        zipf=np.append(lexicon.zipf, zipfs).astype(np.float16),
        marks=np.append(lexicon.marks, marks).astype(np.uint8),
        before=np.pad(lexicon.before, ((0, len(marks)), (0, 0))),
        after=np.pad(lexicon.after, ((0, len(marks)), (0, 0))),
    )


def _entries(counts: Counts) -> Iterator[Entry]:
    also = simplemma_forms()
    verbs = morph_it("verb") | morph_it("aux")
    finite = set(closed.ESSERE)
    for lemma, filed in sorted(verbs.items()):
        if lemma.endswith(("are", "ere", "ire", "rre")):
            forms = conjugate(
                lemma, filed | morph_it("verb").get(lemma, filed) | also.get(lemma, filed)
            )
            finite |= {form for cell, form in forms.items() if cell.person}
            yield forms, Mark(0)
    articles = defaultdict(Counter, counts.articles)
    for word, own_articles in counts.bare.items():
        # "La porta" may be "carries it", but a feminine noun has few other singular articles.
        if word not in finite:
            articles[word] = articles[word] + own_articles
        elif articles[word].keys() & {"fs", "fp"}:
            feminine = "fs" if word.endswith("a") else "fp"
            articles[word] = articles[word] + Counter({feminine: own_articles[feminine]})
    for lemma, filed in sorted((_unlisted_nouns(counts) | morph_it("noun")).items()):
        if lemma != "citta":  # a Tuscan girl, and everywhere else a misspelling
            yield decline_noun(lemma, filed | also.get(lemma, filed), articles)
    adverbs = {*morph_it("adv"), *_UNLISTED_ADVERBS.split()} - set(_MISSPELT.split())
    adverbs = {adverb for adverb in adverbs if not adverb.startswith("ecco")}
    for lemma, filed in sorted((_unlisted_adjectives() | morph_it("adj")).items()):
        forms = decline_adjective(lemma, filed)
        adverbs.add(adverb_of(forms) or "")
        yield forms, Mark(0)
    yield from (({ADVERB: adverb}, Mark(0)) for adverb in sorted(adverbs))


def _forms_in(*tables: str) -> set[str]:
    return {form for table in tables for forms in morph_it(table).values() for form in forms}


def _unlisted_nouns(counts: Counts) -> dict[str, set[str]]:
    """Words that often end a phrase after an article, and that Morph-it! lacks, as "città"."""
    known = _forms_in("noun", "other", "num", "det", "pron", "adp")
    uses, as_noun = Counter[str](), Counter[str]()
    for (word, before, after), count in counts.company.items():
        uses[word] += count
        as_noun[word] += count * (before == "article" and after not in ("other", "article"))
    for word in (word for word in uses if word.endswith(("tà", "tù"))):
        as_noun[word] = uses[word] * _FEWEST_ARTICLES
    verbs = _forms_in("verb")
    return {
        word: {word}
        for word, count in as_noun.items()
        if count >= max(_FEWEST_ARTICLES, _SHARE_WITH_ARTICLE * uses[word])
        and is_plain_word(word)
        and frequency(word) > _IN_USE
        and (word in simplemma_forms() or word.endswith(("tà", "tù", "ica")))
        and word not in known
        and word not in verbs
    }


def _unlisted_adjectives() -> dict[str, set[str]]:
    """Those that `simplemma` has, by their endings, and comparatives, which Morph-it! merges."""
    known = _forms_in("noun", "adj")
    listed = {
        lemma: forms | {lemma}
        for lemma, forms in simplemma_forms().items()
        if lemma.endswith(("bile", "ale", "ante", "ente", "ico", "oso", "ivo"))
        and not lemma.endswith("mente")
        and is_plain_word(lemma)
        and lemma not in known
        and frequency(lemma) > _IN_USE
    }
    return listed | {lemma: {lemma, f"{lemma[:-1]}i"} for lemma in _COMPARATIVES.split()}


def _register(forms: dict[Cell, str]) -> Mark:
    cell, lemma = next(iter(forms.items()))
    marks = Mark.OFFENSIVE if lemma in _REGISTER["offensive"] else Mark(0)
    if cell.pos == "noun" and (
        lemma in _REGISTER["persons"] or lemma.endswith(tuple(_REGISTER["person_endings"]))
    ):
        marks |= Mark.PERSON
    return marks | Mark.INFORMAL if lemma in _REGISTER["informal"] else marks


def _packed(entries: Sequence[dict[Cell, str]]) -> Paradigms:
    stems = [commonprefix(list(forms.values())) for forms in entries]  # noqa: RUF071
    numbers: dict[str, int] = {}
    patterns = [
        numbers.setdefault(
            " ".join(f"{CELL_NUMBERS[cell]}:{form[len(stem) :]}" for cell, form in forms.items()),
            len(numbers),
        )
        for stem, forms in zip(stems, entries, strict=True)
    ]
    return Paradigms(stems, np.array(patterns, np.int16), list(numbers))


def choose_vocabulary(lexicon: ItalianLexicon, counts: Counts, size: int) -> list[str]:
    """The corpus's words that are commonest today, favouring a new lemma over a further form."""
    uses = Counter[str]()
    for (word, _, _), count in counts.company.items():
        uses[word] += count
    by_entry = defaultdict(list)
    for word in (word for word, count in uses.items() if count > 1 and frequency(word)):
        reading = lexicon.likeliest(word)
        if reading and word == lexicon.paradigms.form(*reading[:2]):
            by_entry[reading.entry].append(word)
    worth = {
        word: math.log10(frequency(word)) - _FURTHER_FORM * place
        for words in by_entry.values()
        for place, word in enumerate(sorted(words, key=lambda w: (-frequency(w), w))[:_MOST_FORMS])
    }
    return sorted(worth, key=lambda word: (-worth[word], word))[:size]
