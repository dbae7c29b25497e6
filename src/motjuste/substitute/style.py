"""A house style: a saved file of words to avoid and terms to keep."""

import re
import tomllib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from motjuste.errors import MotjusteError
from motjuste.text.files import read_text
from motjuste.text.spans import MAX_TARGET, Span, spans_of
from motjuste.text.windows import lookup_form

SPELLINGS = ("us", "uk", "auto")


@dataclass(frozen=True)
class Style:
    """`avoid` is never suggested and `keep` never replaced.

    `prefer` has the term to use for some of `avoid`. The rest are defaults for `suggest`.
    """

    avoid: frozenset[str] = frozenset()
    keep: tuple[str, ...] = ()
    spelling: str = "auto"
    formal: bool = False
    prefer: Mapping[str, str] = field(default_factory=dict, hash=False)


def read_style(path: Path) -> Style:
    """Read a TOML file with any of `Style`'s keys."""
    try:
        values = tomllib.loads(read_text(path))
    except tomllib.TOMLDecodeError as error:
        raise MotjusteError(
            f'{path} is not TOML ({error}). Write lines such as avoid = ["utilize"], with '
            "straight quotes."
        ) from error
    values = {key.lower(): value for key, value in values.items()}
    if isinstance(values.get("spelling"), str):
        values["spelling"] = values["spelling"].lower()
    for key, value in values.items():
        is_words = isinstance(value, list) and all(isinstance(word, str) for word in value)
        terms = value.values() if isinstance(value, dict) else [None]
        is_pairs = all(
            isinstance(term, str) and 0 < len(term.strip()) <= MAX_TARGET for term in terms
        )
        rules = {
            "avoid": (is_words, "a list of strings"),
            "keep": (is_words, "a list of strings"),
            "spelling": (value in SPELLINGS, '"us", "uk" or "auto"'),
            "formal": (isinstance(value, bool), "true or false"),
            "prefer": (is_pairs, 'a table such as { customer = "client" }'),
        }
        if key not in rules:
            raise MotjusteError(f"{path} has the key {key!r}. A style has {', '.join(rules)}.")
        if not rules[key][0]:
            raise MotjusteError(f"In {path}, {key} must be {rules[key][1]}, not {value!r}.")
    prefer = {lookup_form(old): new.strip() for old, new in values.pop("prefer", {}).items()}
    avoid = frozenset({*map(lookup_form, values.pop("avoid", ())), *prefer})
    return Style(avoid, tuple(values.pop("keep", ())), prefer=prefer, **values)


def kept_spans(text: str, terms: Iterable[str], within: Span | None = None) -> list[Span]:
    """Where any of some terms stands in a text, or in part of it, also with a plural -s."""
    start, end = within or (0, len(text))
    part = text[start:end]
    words = set(
        re.findall(r"\b\w{3}", part.lower())
    )  # a long list costs little when most are absent
    found = []
    for term in (term.strip() for term in terms):
        head = re.match(r"[a-z0-9]{3}", term.lower())
        if term and (head is None or head[0] in words):
            found += [
                span for form in (term, f"{term}s", f"{term}es") for span in spans_of(part, form)
            ]
    return [(start + first, start + last) for first, last in found]


def overlaps(span: Span, others: Iterable[Span]) -> bool:
    """Whether a stretch shares a character with any of some others."""
    return any(start < span[1] and span[0] < end for start, end in others)
