"""The thesaurus's text format, one sense a line. docs/thesaurus.md describes it."""

import re
from dataclasses import dataclass
from functools import lru_cache

from motjuste.languages.protocol import Frame, Term

PARTS = ("noun", "verb", "adj", "adv", "link", "phrase")
LABELS = (
    "informal",
    "formal",
    "us",
    "uk",
    "mass",
    "plural",
    "pred",
    "weak",
    "wordy",
    "essere",
    "m",
    "f",
)
FIELDS = 8
MAX_LINE = 2_000

_WORD = r"[^\s()\[\]:,|*]+"
_TERM = re.compile(
    rf"(?P<words>{_WORD}(?: (?:\* )?{_WORD})*)(?P<early>(?::\w+)*)"
    r"(?: ?\((?P<frame>[^()]+)\))?(?P<late>(?::\w+)*)"
)
_FRAME = re.compile(
    r"(?:(?P<object>sb|sth)(?: |$))?"
    r"(?P<marker>(?:(?!(?:do|adj|wh|sb|sth)\b)[^\W\d][\w'/]*(?: |$))*)"
    r"(?P<form>-ing|do|adj|wh|sb|sth)?"
)
_ITALIAN = {"qn": "sb", "qc": "sth", "inf": "do"}
_EXAMPLE = re.compile(r"([^\[\]]*)\[([^\[\]]+)\]([^\[\]]*)")


class FormatError(ValueError):
    """What is wrong with one line. Whoever reads the file adds its name and the line's number."""


@dataclass(frozen=True)
class Entry:
    """One line: a sense of a headword. An example is its text and its target's offsets."""

    head: Term
    pos: str
    gloss: str
    examples: tuple[tuple[str, int, int], ...]
    best: tuple[Term, ...]
    looser: tuple[Term, ...]
    opposites: tuple[str, ...]


def is_entry(line: str) -> bool:
    """Whether a line is neither blank nor a comment."""
    return line.lstrip()[:1] not in ("", "#")


def parse_entry(line: str) -> Entry:
    """Read one line."""
    if len(line) > MAX_LINE:
        raise FormatError(f"it has over {MAX_LINE:,} characters. Write one sense a line")
    fields = [" ".join(field.split()) for field in line.split("|")]
    if len(fields) != FIELDS:
        raise FormatError(
            f"it has {len(fields)} fields, not {FIELDS}. Write: headword | part of speech | gloss "
            "| example | example | best | looser | opposites"
        )
    head, pos, gloss, first, second, best, looser, opposites = fields
    if pos.lower() not in PARTS:
        raise FormatError(f"{pos!r} is no part of speech. Use one of {', '.join(PARTS)}")
    if not gloss:
        raise FormatError("it has no gloss. Say in a few words what the sense is")
    return Entry(
        parse_term(head),
        pos.lower(),
        gloss,
        (_example(first), _example(second)),
        _terms(best),
        _terms(looser),
        tuple(term.words for term in _terms(opposites)),
    )


@lru_cache(16384)
def parse_term(text: str) -> Term:
    """Read a headword or a replacement, such as `cope (with)` or `call * off:informal`."""
    match = _TERM.fullmatch(text.replace("’", "'"))
    if not match:
        raise FormatError(f"{text!r} is not a word with an optional (frame) and :labels. Mend it")
    labels = frozenset((match["early"] + match["late"]).split(":")[1:])
    if unknown := sorted(labels.difference(LABELS)):
        raise FormatError(f":{unknown[0]} is no label. Use one of :{', :'.join(LABELS)}")
    words = match["words"].split()
    gap = words.index("*") if "*" in words else 0
    return Term(" ".join(w for w in words if w != "*"), _frame(match["frame"] or ""), gap, labels)


def _terms(field: str) -> tuple[Term, ...]:
    return tuple(parse_term(text.strip()) for text in field.split(",") if text.strip())


def _frame(text: str) -> Frame:
    optional, words = text.endswith("?"), text.removesuffix("?").split()
    body = " ".join(_ITALIAN.get(word, word) for word in words)
    if body == "-":
        return Frame(form="-", optional=optional)
    match = _FRAME.fullmatch(body)
    if not match:
        raise FormatError(f"({text}) is no frame. Write one such as (with), (to) or (sb from -ing)")
    markers = tuple(filter(None, match["marker"].strip().split("/")))
    form = match["form"] or ""
    if form in ("sb", "sth"):  # the object of a preposition goes without saying
        form = "" if markers else "sth"
    return Frame(bool(match["object"]), markers, form, optional)


def _example(text: str) -> tuple[str, int, int]:
    match = _EXAMPLE.fullmatch(text)
    if not match or not match[2].strip():
        raise FormatError(f"the example {text!r} needs the headword in one pair of [brackets]")
    return "".join(match.groups()), len(match[1]), len(match[1]) + len(match[2])
