"""The steps of `fluent`, in order."""

import math
from collections.abc import Sequence
from dataclasses import replace

from motjuste.encoders.loading import choose_layers, encoder_identity
from motjuste.encoders.protocol import Encoder
from motjuste.encoders.reading import Reading
from motjuste.index.format import Index
from motjuste.languages.language import Grammar, Oddity, Slot
from motjuste.languages.tags import Tag
from motjuste.storage.files import SHIPPED
from motjuste.substitute.fluent.ranker import Ranker
from motjuste.substitute.fluent.scorers import LearnedScorer, PaperScorer, Scorer
from motjuste.substitute.fluent.situation import Situation, Vocabulary, situate
from motjuste.substitute.method import Found, Request, Scored
from motjuste.text.spans import Target
from motjuste.text.windows import sentence_around

# A correction or a contraction spelled out is no guess at a synonym, and the ranker has no view.
_SPELLED_OUT = 0.95
# Below this, the single word gets its own list too, at a cost in log-odds for each of the odds.
_SURELY_FIXED, _FIXED_WEIGHT = 0.7, 2.0
_WHY_NONE = {Tag.NAME: "is read as a name", Tag.FUNCTION_WORD: "is not a content word"}


class FluentMethod:
    """A `Method`. With an index that the shipped ranker was not fitted for, it scores by Eq. 4."""

    def __init__(self, encoder: Encoder, index: Index, grammar: Grammar, rerank: str) -> None:
        self._encoder, self._index, self._grammar, self._rerank = encoder, index, grammar, rerank
        usable = index.fingerprint == encoder.info.fingerprint
        self._vocabulary = Vocabulary(index if usable else None, grammar, encoder.info.parts)
        self._layers = index.layers if usable else choose_layers(encoder.info)
        ranker = Ranker.load(SHIPPED / f"{index.lang}.ranker")
        its_index, its_input = ranker.fitted_for
        same_input = its_input == encoder_identity(encoder.info.fingerprint, self._layers)
        self._probe = ranker.probe if same_input else None
        self._fallback = PaperScorer(rerank != "none")
        self._scorer: Scorer = self._fallback
        if usable and its_index == index.identity:
            self._scorer = LearnedScorer(ranker, rerank != "none")

    def suggest(self, target: Target, request: Request) -> Found:
        """See `Method`."""
        self._index.check_encoder(self._encoder.info)
        oddity = self._grammar.inspect(target)
        if (
            oddity.misspelt
            and target.word.lower() in self._index.rows
            and self._scorer is self._fallback
        ):
            oddity = Oddity(target)  # a user's own index has it, so it is their jargon
        found = (
            self._for_an_oddity(oddity, request)
            if oddity.note
            else self._for_a_word(oddity.target, request)
        )
        spelling = (
            request.spelling if request.spelling != "auto" else self._grammar.spelling_of(target)
        )
        return replace(found, scored=[self._respelled(own, spelling) for own in found.scored])

    def rank(self, target: Target, candidates: Sequence[str], request: Request) -> list[Scored]:
        """See `Method`."""
        if self._rerank == "none":
            self._index.check_encoder(self._encoder.info)
        reading = self._read(target)
        situation = situate(self._vocabulary, self._probe, target, reading, request.pos, candidates)
        scorer = self._scorer if situation.tag.pos else self._fallback
        return scorer.rank(situation, candidates, request)

    def _for_a_word(self, target: Target, request: Request) -> Found:
        """Substitutes for the word, and for the fixed expression that it may be part of."""
        word = situate(self._vocabulary, self._probe, target, self._read(target), request.pos)
        expression = self._grammar.expression(target, word.tag)
        if expression is None or word.tag == Tag.NAME or request.pos:
            why = _WHY_NONE.get(word.tag)
            return Found(self._listed(word, request, 0), why and f'"{target.word}" {why}.')
        reading = self._read(expression.target)
        whole = situate(
            self._vocabulary, self._probe, expression.target, reading, None, (), expression
        )
        odds = math.log(min(expression.fixedness, 0.99) / (1 - min(expression.fixedness, 0.99)))
        scored = self._listed(whole, request, max(-odds, 0))
        if expression.fixedness < _SURELY_FIXED or not scored:
            scored += self._listed(word, request, _FIXED_WEIGHT * max(odds, 0))
        return Found(_without_repeats(target, scored, word.slot))

    def _for_an_oddity(self, oddity: Oddity, request: Request) -> Found:
        target, spelled = oddity.target, oddity.spelled
        if spelled is None:
            return Found([], oddity.note)
        scored = [Scored(spelled, _SPELLED_OUT, span=target.span)]
        if oddity.misspelt:
            shift = len(target.word) - len(spelled)
            for own in self._for_a_word(target.replaced(spelled), request).scored:
                start, end = own.span or target.span
                scored.append(
                    replace(own, score=min(own.score, _SPELLED_OUT), span=(start, end + shift))
                )
        return Found(scored, oddity.note)

    def _listed(self, situation: Situation, request: Request, doubt: float) -> list[Scored]:
        return self._scorer.suggest(situation, request, doubt) if situation.tag.pos else []

    def _read(self, target: Target) -> Reading:
        return Reading(
            self._encoder,
            sentence_around(target, self._index.lang),
            self._layers,
            self._rerank == "frozen",
        )

    def _respelled(self, scored: Scored, spelling: str) -> Scored:
        respell = self._grammar.respell
        return replace(
            scored,
            word=respell(scored.word, spelling),
            text=scored.text and respell(scored.text, spelling),
            lemma=scored.lemma and respell(scored.lemma, spelling),
        )


def _without_repeats(target: Target, scored: list[Scored], slot: Slot) -> list[Scored]:
    """The best of those that share a lemma, or that leave the sentence the same."""
    spans = [own.span or target.span for own in scored]
    first, last = min(spans, default=target.span)[0], max((end for _, end in spans), default=0)
    kept, seen = [], set[str | None]()
    for own, (start, end) in sorted(
        zip(scored, spans, strict=True), key=lambda pair: -pair[0].score
    ):
        outcome = f"{target.text[first:start]}{own.text}{target.text[end:last]}"
        if seen.isdisjoint(keys := (own.lemma, own.word, slot.gist(outcome))):
            kept.append(own)
            seen.update(keys)
    return kept
