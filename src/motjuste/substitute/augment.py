"""Variants of whole texts, for data augmentation."""

import hashlib
import random
from collections.abc import Callable, Iterable, Sequence, Sized
from dataclasses import dataclass
from functools import cache
from itertools import accumulate
from typing import Any

from motjuste.errors import UsageError
from motjuste.languages.protocol import Language
from motjuste.substitute.results import Suggestion, TaggedVariant, Variant
from motjuste.substitute.style import overlaps
from motjuste.text.edits import Edit, apply_all
from motjuste.text.spans import Span, Target

CHOICES = 4  # suggestions to choose among for one word
_SPARE_TRIES = 6
Suggest = Callable[[Target], Sequence[Suggestion]]


@dataclass(frozen=True)
class Plan:
    """How many variants to make, what share of the words to swap in each, and the seed."""

    n: int
    rate: float
    seed: int


def make_variants(
    text: str, protected: Sequence[Span], plan: Plan, language: Language, suggest: Suggest
) -> list[Variant]:
    """Up to `plan.n` distinct variants. They depend on the text and the seed alone."""
    key = hashlib.sha256(text.encode(errors="surrogatepass")).hexdigest()
    rng = random.Random(f"{plan.seed} {key}")
    barred = _mask(len(text), protected)
    places = [span for span in language.content_words(text) if not any(barred[slice(*span)])]
    wanted = max(round(plan.rate * len(text.split())), 1) if plan.rate else 0

    @cache
    def options(span: Span) -> list[Suggestion]:
        target = Target(text, *span)
        found = suggest(target) if language.is_free(target) else []
        return [
            own
            for own in found
            if not language.negates(own.edit.text)
            and not any(barred[own.edit.start : own.edit.end])
        ]

    variants: dict[str, Variant] = {}
    for _ in range(plan.n * _SPARE_TRIES if wanted else 0):
        edits = _draw(places, options, wanted, len(text), rng)
        if edits:
            changed = apply_all(text, edits)
            variants.setdefault(changed, Variant(changed, edits))
        if len(variants) == plan.n or not edits:
            break
    return list(variants.values())


def _mask(length: int, spans: Sequence[Span]) -> bytearray:
    mask = bytearray(length)
    for start, end in spans:
        mask[start:end] = b"\1" * (end - start)
    return mask


def _draw(
    places: list[Span],
    options: Callable[[Span], list[Suggestion]],
    wanted: int,
    length: int,
    rng: random.Random,
) -> list[Edit]:
    """Edits at random places. Each was judged beside the old words, so no two are neighbours."""
    edits: list[Edit] = []
    taken = bytearray(length + 2)
    for span in rng.sample(places, len(places)):
        if len(edits) == wanted:
            break
        if any(taken[slice(*span)]) or not (found := options(span)):
            continue
        (choice,) = rng.choices(found, [max(own.score, 0.01) ** 3 for own in found])
        start, end = choice.edit.start, choice.edit.end
        if not any(taken[start:end]):
            edits.append(choice.edit)
            first = max(start - 2, 0)
            taken[first : end + 2] = b"\1" * (end + 2 - first)
    return sorted(edits, key=lambda edit: edit.start)


def token_spans(tokens: Sequence[str]) -> list[Span]:
    """Where each token is once they are joined by spaces."""
    ends = accumulate(len(token) + 1 for token in tokens)
    return [(end - 1 - len(token), end - 1) for token, end in zip(tokens, ends, strict=True)]


def tagged_variants(
    tokens: list[str], tags: Sequence[Any], vary: Callable[[str, Iterable[Span]], list[Variant]]
) -> list[TaggedVariant]:
    """Variants that leave entities alone. As in Hugging Face's data sets, the tag 0 means "O"."""
    if isinstance(tags, str) or not isinstance(tags, Sized) or len(tags) != len(tokens):
        raise UsageError(f"There are {len(tokens)} tokens. Give a list with one tag for each.")
    pairs = zip(token_spans(tokens), tags, strict=True)
    entities = [span for span, tag in pairs if tag not in ("O", 0, "0") and span[0] < span[1]]
    tagged = []
    for variant in vary(" ".join(tokens), entities):
        new, origins = retokenised(tokens, variant.edits)
        tagged.append(TaggedVariant(variant.text, variant.edits, new, [tags[i] for i in origins]))
    return tagged


def retokenised(tokens: Sequence[str], edits: Sequence[Edit]) -> tuple[list[str], list[int]]:
    """The tokens after some edits of their joined text, and which old token each stands for."""
    spans = token_spans(tokens)
    new: list[str] = []
    origins: list[int] = []
    place = 0
    for edit in edits:
        while spans[place][1] <= edit.start:
            new.append(tokens[place])
            origins.append(place)
            place += 1
        first = place
        while place < len(spans) and overlaps(spans[place], [(edit.start, edit.end)]):
            place += 1
        left = tokens[first][: max(edit.start - spans[first][0], 0)]
        right = tokens[place - 1][edit.end - spans[place - 1][0] :]
        words = (left + edit.text + right).split()
        new += words
        origins += [min(first + step, place - 1) for step in range(len(words))]
    return [*new, *tokens[place:]], [*origins, *range(place, len(tokens))]
