"""Which words belong to closed classes, and which to informal talk."""

import numpy as np

from motjuste.datasets.wordnet import SynsetId, WordNet
from motjuste.languages.english.lexicon import ZIPF_STEP, Lexicon, Mark
from motjuste.maths.arrays import Array
from motjuste.training.english.counts import Counts
from motjuste.training.english.relations import linked, senses_of

# Under each of these, one member in another's place changes the fact. Each root is a lemma and
# its sense from 1. The first two classes are `EXACT_CLASSES`.
_CLOSED_CLASSES = (
    [("day_of_the_week", 1), ("calendar_month", 1), ("season", 2)],
    [("integer", 1), ("common_fraction", 1)],
    [("color", 1)],
    [("unit_of_measurement", 1)],
    [("time_unit", 1), ("year", 1), ("week", 1), ("decade", 1), ("century", 1), ("month", 1)],
    [("drug", 1)],
    [("statistic", 1)],
    [("compass_point", 1), ("country", 2), ("city", 1)],
    [("chemical_element", 1), ("alloy", 1)],
    [("relative", 1)],
    [("vertebrate", 1), ("invertebrate", 1)],
    [("vascular_plant", 1), ("produce", 1)],
    [("organ", 1), ("external_body_part", 1)],
    [("disease", 1)],
    [("meal", 1)],
    [("musical_instrument", 1)],
)
_NUMBERS, _ADJECTIVAL = 1 << 1, 1 << 2 | 1 << 6 | 1 << 7  # colours, statistics and directions
_NUMERALS = {"cardinal", "ordinal"}
_TALK = ("changelog", "crd3", "selfdialogue")
_EDITED = (("wikipedia",), ("openstax", "medquad"), ("speeches", "wikinews"), ("books",))


def closed_classes(lexicon: Lexicon, wordnet: WordNet) -> Array:
    """An entry is in the classes of its commonest senses, and an adjective in those of its noun."""
    bits: dict[SynsetId, int] = {}
    for bit, roots in enumerate(_CLOSED_CLASSES):
        level = [senses_of(wordnet, lemma, "noun")[sense - 1] for lemma, sense in roots]
        while level:
            bits |= {sense: bits.get(sense, 0) | 1 << bit for sense in level}
            level = list(
                {child for sense in level for child in linked(wordnet, sense, ["~", "~i"])}
            )
    classes = np.zeros((len(lexicon.lemmas), 2), np.uint16)
    for entry in range(len(classes)):
        lemma, pos = lexicon.root(entry), lexicon.pos(entry)
        senses = [
            sense
            for sense in senses_of(wordnet, lemma, "noun")
            if lemma in wordnet.synsets[sense].words
        ]
        masks = [bits.get(sense, 0) for sense in senses]
        if pos == "adj":
            heads = [
                head
                for sense in senses_of(wordnet, lemma, pos)[:1]
                for head in linked(wordnet, sense, "&")
            ]
            # "cardinal" has company in the synset where it means important.
            counts = any({*wordnet.synsets[head].words} <= _NUMERALS for head in heads)
            masks = [_NUMBERS] if counts else [bit & _ADJECTIVAL for bit in masks]
        if pos in ("noun", "adj"):
            classes[entry] = sum(masks[:1]), np.bitwise_or.reduce([0, *masks[:4]])
    return classes


def informal_entries(lexicon: Lexicon, counts: Counts) -> Array:
    """Words that edited prose avoids, beside both the web at large and talk or WordNet's labels."""
    numbers = np.array([counts.number(string) for string in lexicon.strings])[lexicon.forms]
    distinct = np.array(
        [[f >= 0 and f not in row[:i] for i, f in enumerate(row)] for row in lexicon.forms.tolist()]
    )

    def zipf_in(names: tuple[str, ...]) -> Array:
        chosen = [
            counts.tokens[slice(*s)] for file, s in counts.files.items() if file.startswith(names)
        ]
        uses = sum(map(counts.tally, chosen), np.zeros(len(counts.totals)))[numbers]
        return np.asarray(
            np.log10((uses * distinct).sum(axis=1) * 1e9 / max(sum(map(len, chosen)), 1) + 30)
        )

    edited = np.max([zipf_in(names) for names in _EDITED], axis=0)
    on_the_web = (
        np.log10(
            (10 ** (lexicon.string_zipf[lexicon.forms] * ZIPF_STEP) * distinct).sum(axis=1) + 1
        )
        - edited
    )
    in_talk = np.sort([zipf_in((name,)) - edited for name in _TALK], axis=0)
    labelled = lexicon.has(np.arange(len(edited)), Mark.INFORMAL)
    marked: Array = (
        (labelled & ((on_the_web > 0.3) | (edited < 3.3)))
        | ((on_the_web > 0.45) & (in_talk[-2] > 0.7))
        | ((on_the_web > 0.8) & (in_talk[-2] > 0.2))
    )
    return marked & (lexicon.pos_share >= 25)
