"""The forms that an Italian word can take."""

from typing import NamedTuple

from motjuste.languages.protocol import Term

PERSONS = ("1s", "2s", "3s", "1p", "2p", "3p")
TENSES = (
    "present",
    "imperfect",
    "past",
    "future",
    "conditional",
    "subjunctive",
    "past subjunctive",
)
AGREEMENTS = ("ms", "mp", "fs", "fp")
KINDS = ("noun", "adj", "adv", "infinitive", "gerund", "participle", "finite")


class Cell(NamedTuple):
    """One place in a paradigm. What does not apply to it is empty."""

    pos: str
    form: str = ""
    gender: str = ""
    number: str = ""
    person: str = ""

    @property
    def agrees(self) -> bool:
        """Whether it takes its gender and number from a noun."""
        return self.pos == "adj" or self.form == "participle"

    @property
    def agreement(self) -> str:
        """Gender and number, as in `AGREEMENTS`."""
        return self.gender + self.number

    @property
    def kind(self) -> int:
        """The place in `KINDS` of the forms that keep like company."""
        return KINDS.index(
            self.pos if self.pos != "verb" else "finite" if self.person else self.form
        )

    @property
    def features(self) -> list[str]:
        """What a probe can say of it, such as "gender=f"."""
        return [f"{name}={value}" for name, value in self._asdict().items() if value]


def declined(pos: str, form: str = "") -> list[Cell]:
    """The four cells of a word that agrees, in the order of `AGREEMENTS`."""
    return [Cell(pos, form, code[0], code[1]) for code in AGREEMENTS]


def conjugated(tense: str) -> list[Cell]:
    """The six cells of a tense, in the order of `PERSONS`."""
    return [Cell("verb", tense, "", code[1], code[0]) for code in PERSONS]


INFINITIVE, GERUND = Cell("verb", "infinitive"), Cell("verb", "gerund")
IMPERATIVE = Cell("verb", "imperative", "", "s", "2")
ADVERB = Cell("adv")
CELLS = (
    *declined("noun"),
    *declined("adj"),
    *declined("adj", "superlative"),
    ADVERB,
    INFINITIVE,
    GERUND,
    *declined("verb", "participle"),
    *(cell for tense in TENSES for cell in conjugated(tense)),
    IMPERATIVE,
)
CELL_NUMBERS = {cell: number for number, cell in enumerate(CELLS)}


def gender_of(noun: Term) -> str:
    """As the thesaurus says: by a label, or else by the ending of its first word."""
    is_feminine = noun.words.split()[0].endswith(("a", "ione", "tà", "tù", "trice"))
    return next(iter(noun.labels & {"m", "f"}), "f" if is_feminine else "m")
