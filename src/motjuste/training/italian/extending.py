"""Adding to the lexicon the lemmas and the forms that the thesaurus needs, by the regular rules."""

import math
import re
from collections.abc import Iterable, Iterator

from motjuste.languages.italian import cells, closed
from motjuste.languages.italian.cells import ADVERB, Cell, gender_of
from motjuste.languages.italian.lexicon import ItalianLexicon, Mark, Paradigms
from motjuste.languages.italian.verbs import kind_of
from motjuste.languages.protocol import PARTS_OF_SPEECH, Term
from motjuste.languages.words import is_plain_word
from motjuste.storage.lists import read_rows
from motjuste.thesaurus.book import Sense
from motjuste.training.italian.nominals import regular_plural
from motjuste.training.italian.sources import frequency, simplemma_forms
from motjuste.training.italian.verbs import conjugate

Forms = dict[Cell, str]


def needed(
    lexicon: ItalianLexicon, senses: Iterable[Sense]
) -> Iterator[tuple[int, Forms, Mark, float]]:
    """An entry, or -1 for a new one; all its forms; its marks; and its Zipf frequency."""
    paradigms, terms = lexicon.paradigms, dict[tuple[str, str], Term]()
    for sense in (sense for sense in senses if sense.pos in PARTS_OF_SPEECH):
        for term in (sense.entry.head, *sense.entry.best, *sense.entry.looser):
            word = term.words.split()[0]
            terms.setdefault(
                (kind_of(word).infinitive if sense.pos == "verb" else word, sense.pos), term
            )
    for (word, pos), term in sorted(terms.items(), key=lambda pair: pair[0]):
        if not is_plain_word(word) or (word in closed.FUNCTION_WORDS and word != "essere"):
            continue
        if (entry := _entry(paradigms, word, pos)) >= 0:
            known = paradigms.forms(entry)
            gender = next(iter(known)).gender
            added = _forms(word, pos, gender, term)
            if paradigms.lemma(entry) == word and _agree(known, added):
                yield (
                    entry,
                    known | {cell: form for cell, form in added.items() if cell not in known},
                    Mark(0),
                    0,
                )
        elif " " not in term.words or pos in ("noun", "verb"):
            gender = gender_of(term)
            if forms := _forms(word, pos, gender, term):
                mark = (
                    Mark(0) if pos != "noun" else Mark.MASCULINE if gender == "m" else Mark.FEMININE
                )
                yield -1, forms, mark, math.log10(1 + sum(map(frequency, set(forms.values()))) / 4)


def _entry(paradigms: Paradigms, word: str, pos: str) -> int:
    readings = [reading for reading in paradigms.readings(word) if reading.cell.pos == pos]
    lemmas = [reading for reading in readings if paradigms.lemma(reading.entry) == word]
    plurals = [reading for reading in readings if reading.cell.number == "p"]
    return next((reading.entry for reading in (*lemmas, *plurals)), -1)


def _agree(known: Forms, regular: Forms) -> bool:
    """Whether the rules give every form that is attested, and so may be trusted for the rest."""
    return all(regular.get(cell, form) == form for cell, form in known.items())


def _forms(word: str, pos: str, gender: str, term: Term) -> Forms:
    if pos == "adv":
        return {ADVERB: word}
    if (word, pos) == ("essere", "verb"):
        forms = {cells.INFINITIVE: word, cells.GERUND: "essendo", cells.IMPERATIVE: "sii"}
        for tense, *six in read_rows(closed.__file__, "paradigms")["essere"]:
            forms |= zip(cells.conjugated(tense.replace("_", " ")), six, strict=True)
        return forms
    if pos == "verb":
        seen = simplemma_forms().get(word, set())
        is_verb = word.endswith(("are", "ere", "ire")) or any(x.endswith("endo") for x in seen)
        return conjugate(word, seen, attested=not word.endswith("are")) if is_verb else {}
    if pos == "noun":
        if "plural" in term.labels:
            return {Cell("noun", "", gender, "p"): word}
        plural = (
            {}
            if "mass" in term.labels
            else {Cell("noun", "", gender, "p"): regular_plural(word, gender)}
        )
        return {Cell("noun", "", gender, "s"): word} | plural
    feminine = re.sub("o$", "a", re.sub("tore$", "trice", word))
    four = [word, regular_plural(word, "m"), feminine, regular_plural(feminine, "f")]
    return dict(zip(cells.declined("adj"), four, strict=True))
