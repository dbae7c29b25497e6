"""`fluent` for a language with a morphology but no ranker: retrieve, inflect, repair, rerank."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from motjuste.encoders.loading import choose_layers, encoder_identity
from motjuste.encoders.protocol import Encoder
from motjuste.encoders.reading import Reading
from motjuste.index.format import Index
from motjuste.languages.language import Evidence, Morphology, Option, Place
from motjuste.maths.arrays import Array, top
from motjuste.storage.files import SHIPPED
from motjuste.substitute.method import Found, Request, Scored
from motjuste.substitute.paper import (
    PaperSettings,
    blended_query,
    contextual_embedding,
    rerank_scores,
    retrieval_scores,
    too_alike,
)
from motjuste.substitute.probing import FeatureProbe
from motjuste.text.edits import match_case
from motjuste.text.spans import Target
from motjuste.text.windows import sentence_around

ARTICLES = ("plain", "hidden", "repaired")
_ROWS_FOR_EACH = 16
_STRETCH = 1.35  # so that a --min-score means about what it does in English
_USUAL, _COMMON = 4.0, 5.5  # Zipf frequencies: of an unknown word, and beyond which none is better


@dataclass(frozen=True)
class Recipe:
    """How to score. `article` is what a candidate sees of the words that agree with the target."""

    pool: int = 30
    article: str = "repaired"
    context_weight: float = PaperSettings.context_weight
    rerank_weight: float = 0.3
    per_zipf: float = 0.054
    per_doubt: float = 0.0675
    look_alike: float = 1.5


@dataclass(frozen=True)
class _Look:
    """What one pass over a target's sentence shows."""

    target: Target
    reading: Reading
    contextual: Array
    evidence: Evidence


class InflectingMethod:
    """A `Method`. Its score is 1 for the target itself, and about 0.5 for a fair synonym."""

    def __init__(
        self,
        encoder: Encoder,
        index: Index,
        morphology: Morphology,
        rerank: str,
        recipe: Recipe | None = None,
    ) -> None:
        self._encoder, self._index, self._morphology = encoder, index, morphology
        self._rerank, self._recipe = rerank, recipe or Recipe()
        self._usable = index.fingerprint == encoder.info.fingerprint
        self._layers = index.layers if self._usable else choose_layers(encoder.info)
        probe = FeatureProbe.load(SHIPPED / f"{index.lang}.probe")
        suits = encoder_identity(encoder.info.fingerprint, self._layers) in probe.fitted_for
        self._probe = probe if suits else None

    def suggest(self, target: Target, request: Request) -> Found:
        """See `Method`."""
        self._index.check_encoder(self._encoder.info)
        look = self._look(target)
        if not request.pos and (why := self._morphology.why_none(target, look.evidence)):
            return Found([], f'"{target.word}" {why}.')
        place = self._morphology.place(target, look.evidence, request.pos)
        query = self._query(look, place)
        scores = retrieval_scores(self._index, query)
        size = max(self._recipe.pool, request.n)
        options: dict[str, tuple[Option, float]] = {}
        for row in top(scores, _ROWS_FOR_EACH * size).tolist():
            option = place.option(self._index.words[row], lambda: self._said_of(row, query))  # noqa: B023
            if option and _wanted(option, place.own, request):
                options.setdefault(option.lemma, (option, float(scores[row])))
            if len(options) == size:
                break
        distinct = {option.word: (option, score) for option, score in reversed(options.values())}
        found = [*reversed(distinct.values())]
        return Found(self._scored(look, place, found, float(scores.mean()), request))

    def rank(self, target: Target, candidates: Sequence[str], request: Request) -> list[Scored]:
        """See `Method`. The index has a say only without reranking, as it may lack the words."""
        look = self._look(target)
        place = self._morphology.place(target, look.evidence, request.pos)
        options = [place.any_option(words) for words in candidates]
        if self._rerank == "none":
            self._index.check_encoder(self._encoder.info)
        scores = np.zeros(1)
        if self._usable:
            scores = retrieval_scores(self._index, self._query(look, place))
        found: list[tuple[Option, float | None]] = [(option, None) for option in options]
        if self._rerank == "none":
            rows = [self._index.rows.get(o.word, self._index.rows.get(o.lemma)) for o in options]
            found = [
                (o, -1 if r is None else scores[r]) for o, r in zip(options, rows, strict=True)
            ]
        return self._scored(look, place, found, float(scores.mean()), request)

    def _look(self, target: Target) -> _Look:
        reading = self._read(target)
        contextual = contextual_embedding(reading.vectors, self._encoder.info.parts)
        return _Look(target, reading, contextual, self._probe(contextual) if self._probe else {})

    def _read(self, target: Target) -> Reading:
        window = sentence_around(target, self._index.lang)
        text = window.text.replace("’", "'")  # some models lack it
        if window.word.isupper() and len(text.lower()) == len(
            text
        ):  # or know few words in capitals
            text = text.lower()
        frozen = self._rerank == "frozen"
        return Reading(self._encoder, replace(window, text=text), self._layers, frozen)

    def _query(self, look: _Look, place: Place) -> Array:
        """Eq. 2's query. Another form of the target's lemma stands in for one that is missing."""
        known = [form for form in (place.own.word, *place.forms) if form in self._index.rows]
        word = known[0] if known else place.own.word
        return blended_query(self._index, word, look.contextual, self._recipe.context_weight)

    def _said_of(self, row: int, query: Array) -> Evidence:
        """What the probe makes of the cluster by which a word was found."""
        vectors = self._index.table.vectors(row)
        return self._probe(vectors[np.argmax(vectors @ query)]) if self._probe else {}

    def _scored(
        self,
        look: _Look,
        place: Place,
        found: Sequence[tuple[Option, float | None]],
        average: float,
        request: Request,
    ) -> list[Scored]:
        recipe, options = self._recipe, [option for option, _ in found]
        reranks = self._rerank != "none" and len(options) > 0
        cosines = self._cosines(look, place, options).tolist() if reranks else [0.0] * len(options)
        floor, scored = 1 - (1 - average) / _STRETCH, []
        for (option, retrieved), cosine in zip(found, cosines, strict=True):
            share = 1.0 if retrieved is None else recipe.rerank_weight * reranks
            alike = too_alike(option.lemma, place.own.lemma, PaperSettings.min_distance)
            doubts = {**option.doubts, "look-alike": recipe.look_alike * alike}
            terms = {
                "context": share * (cosine - floor) / (1 - floor),
                "index": (1 - share) * ((retrieved or 0) - floor) / (1 - floor),
                "frequency": recipe.per_zipf * (min(option.zipf or _USUAL, _COMMON) - _COMMON),
            } | {reason: -recipe.per_doubt * doubt for reason, doubt in doubts.items() if doubt}
            scored.append(
                Scored(
                    word=option.word,
                    score=float(sum(terms.values())),
                    lemma=option.lemma,
                    explanation=terms if request.explain else None,
                    informal=option.informal,
                    edit=option.edit,
                    caution=option.caution,
                )
            )
        return scored

    def _cosines(self, look: _Look, place: Place, options: Sequence[Option]) -> Array:
        """Eq. 4. Options that leave the rest of the sentence the same share a pass over it."""
        target, article = look.target, self._recipe.article
        own = self._read(place.bare) if article == "hidden" else look.reading
        frames: defaultdict[tuple[str, str], list[int]] = defaultdict(list)
        for number, option in enumerate(options):
            edit, (start, end) = option.edit, option.span
            left, right = edit.text[: start - edit.start], edit.text[end - edit.start :]
            frames[(left, right) if article == "repaired" else ("", "")].append(number)
        cosines = np.zeros(len(options))
        for frame, numbers in frames.items():
            first = options[numbers[0]]
            edited = Target(first.edit.apply(target.text), *first.span)
            reading = self._read(edited) if any(frame) else own
            swapped = reading.swap([match_case(options[n].word, own.window.word) for n in numbers])
            cosines[numbers] = rerank_scores(own.vectors, swapped, self._encoder.info.parts)
        return cosines


def _wanted(option: Option, own: Option, request: Request) -> bool:
    return not (
        option.lemma == own.lemma
        or option.word == own.word
        or not request.exclude.isdisjoint((option.word, option.lemma))
        or (option.offensive and not request.offensive)
        or (option.informal and request.formal)
        or (request.simpler and option.zipf <= own.zipf)
    )
