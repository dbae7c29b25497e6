"""The public face of substitution."""

import math
import os
from collections.abc import Iterable

from motjuste.encoders.protocol import Encoder
from motjuste.errors import UsageError
from motjuste.languages.language import Language, Plain, load_grammar
from motjuste.languages.tags import PARTS_OF_SPEECH
from motjuste.substitute.loading import Options, check_choice, check_range, load_method
from motjuste.substitute.method import Method, Request, Scored
from motjuste.substitute.paper import PaperSettings
from motjuste.substitute.results import Result, Suggestion
from motjuste.text.edits import match_case
from motjuste.text.spans import Span, Target, find_target
from motjuste.text.windows import lookup_form

MAX_SUGGESTIONS = 1000
MAX_CANDIDATES = 5000
MAX_CANDIDATE_LENGTH = 500


class Suggester:
    """Suggests words for a place in a text. Make one with `load`; threads may share it."""

    def __init__(self, method: Method, language: Language) -> None:
        self._method, self._language = method, language

    @classmethod
    def load(
        cls,
        *,
        lang: str | None = None,
        index: str | os.PathLike[str] | None = None,
        method: str | None = None,
        rerank: str | None = None,
        engine: str | None = None,
        device: str = "cpu",
        encoder: Encoder | None = None,
        model: str | None = None,
        precision: str | None = None,
        nli: str | None = None,
        context_weight: float = 0.7,
        pool: int = 50,
        min_distance: float = 0.5,
        layers: Iterable[int] | None = None,
    ) -> "Suggester":
        """Load an index and its model, which is downloaded the first time.

        Args:
            lang: The language: by default the index's own, or "en".
            index: An index file, in place of the one that ships for `lang`.
            method: "fluent" (the default where the language has a grammar), "paper", or a
                baseline: "kept", "masked", "dropout" or "concat".
            rerank: "frozen" (the default on onnx), "exact" (on torch) or "none".
            engine: "onnx", or "torch", the default for a GPU and for the baselines.
            device: A PyTorch device, such as "cuda".
            encoder: Your own `Encoder`, in place of an engine.
            model: A hub name or a folder, in place of the model that the index names.
            precision: "int8" (the default on onnx) or "fp32".
            nli: An NLI model, with which "concat" reranks.
            context_weight: The paper's lambda.
            pool: The paper's M: how many words are reranked.
            min_distance: The paper's threshold on the normalised edit distance.
            layers: The layers of the paper's Eq. 4, in place of the index's.
        """
        chosen = None if layers is None else tuple(layers)
        paper = PaperSettings(context_weight, pool, min_distance, chosen)
        loaded, lang = load_method(
            Options(
                lang, index, method, rerank, engine, device, encoder, model, precision, nli, paper
            )
        )
        return cls(loaded, load_grammar(lang) or Plain())

    def suggest(
        self,
        text: str,
        n: int = 10,
        *,
        span: Span | None = None,
        word: str | None = None,
        nth: int | None = None,
        pos: str | None = None,
        simpler: bool = False,
        exclude: Iterable[str] = (),
        offensive: bool = False,
        min_score: float | None = None,
        explain: bool = False,
    ) -> Result:
        """Up to `n` substitutes for the [bracketed] word, the `span`, or the `nth` use of `word`.

        Args:
            text: Up to 1,000,000 characters.
            n: The most suggestions to give.
            span: The target's start and end, in code points.
            word: The target, as the text spells it.
            nth: Which use of `word`, from 1, if there are several.
            pos: Read the target as a "noun", "verb", "adj" or "adv".
            simpler: Give only words that are commoner than the target.
            exclude: Words or lemmas never to give.
            offensive: Allow slurs and obscenities.
            min_score: Give nothing that scores less.
            explain: Fill in each suggestion's `explanation`.
        """
        target = find_target(text, span, word, nth)
        check_range("n", n, 1, MAX_SUGGESTIONS, whole=True)
        check_choice("The part of speech", pos, PARTS_OF_SPEECH)
        floor = -math.inf if min_score is None else min_score
        check_range("The minimum score", floor, -math.inf, math.inf)
        barred = frozenset(map(lookup_form, _words("exclude", exclude)))
        request = Request(n, pos, simpler, barred, offensive, explain)
        suggestions: list[Suggestion] = []
        for scored in sorted(self._method.suggest(target, request), key=lambda s: -s.score):
            if len(suggestions) == n or scored.score < floor:
                break
            suggestion = self._suggestion(target, scored)
            if barred.isdisjoint((suggestion.word.lower(), suggestion.lemma)):
                suggestions.append(suggestion)
        return Result(target.text, target.start, target.end, target.word, suggestions)

    def rank(
        self,
        text: str,
        candidates: Iterable[str],
        *,
        span: Span | None = None,
        word: str | None = None,
        nth: int | None = None,
        pos: str | None = None,
        explain: bool = False,
    ) -> Result:
        """Order up to 5,000 of your own candidates. The keywords are those of `suggest`.

        Each `word` is the candidate as you gave it; its `edit` has it in the form that fits.
        """
        target = find_target(text, span, word, nth)
        check_choice("The part of speech", pos, PARTS_OF_SPEECH)
        given = _candidates(candidates)
        request = Request(len(given), pos, explain=explain)
        scored = self._method.rank(target, [candidate.strip() for candidate in given], request)
        ranked = [self._suggestion(target, *pair) for pair in zip(scored, given, strict=True)]
        ranked.sort(key=lambda suggestion: -suggestion.score)
        return Result(target.text, target.start, target.end, target.word, ranked)

    def _suggestion(self, target: Target, scored: Scored, given: str | None = None) -> Suggestion:
        place = Target(target.text, *(scored.span or target.span))
        word = match_case(scored.word, place.word)
        return Suggestion(
            word=given or word,
            lemma=scored.lemma or self._language.lemma(scored.word),
            score=scored.score,
            edit=self._language.edit(place, word, scored.tag),
            explanation=scored.explanation,
        )


def _words(name: str, words: Iterable[str]) -> list[str]:
    listed = list(words) if isinstance(words, Iterable) and not isinstance(words, str) else None
    if listed is None or not all(isinstance(word, str) for word in listed):
        raise UsageError(f'{name} must be a list of strings, such as ["fine", "big"].')
    return listed


def _candidates(candidates: Iterable[str]) -> list[str]:
    given = _words("candidates", candidates)
    if not 0 < len(given) <= MAX_CANDIDATES:
        raise UsageError(f"There are {len(given):,} candidates. Give 1 to {MAX_CANDIDATES:,}.")
    for candidate in given:
        if not 0 < len(candidate.strip()) <= MAX_CANDIDATE_LENGTH:
            raise UsageError(
                f"The candidate {candidate[:20]!r} has {len(candidate.strip()):,} characters. "
                f"Give words or phrases of 1 to {MAX_CANDIDATE_LENGTH}."
            )
    return list(dict.fromkeys(given))
