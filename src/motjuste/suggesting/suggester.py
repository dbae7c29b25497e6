"""The public face of substitution."""

import math
import os
from collections.abc import Callable, Iterable, Iterator, Sequence, Sized
from dataclasses import replace
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any, TypeVar

from motjuste.documents.document import Document
from motjuste.encoders.protocol import Encoder
from motjuste.errors import UsageError
from motjuste.jobs.batching import map_abreast
from motjuste.jobs.cpus import one_blas_thread
from motjuste.languages.loading import load_language
from motjuste.languages.protocol import PARTS_OF_SPEECH
from motjuste.languages.words import word_meant
from motjuste.review.findings import Finding
from motjuste.review.reviewing import Reviewer, Wanted, numbered
from motjuste.substitute import augment as augmenting
from motjuste.substitute.checks import check_choice, check_range, checked_candidates, checked_words
from motjuste.substitute.fluent.pipeline import Pipeline
from motjuste.substitute.loading import Options, load_method
from motjuste.substitute.method import Found, Method, Request
from motjuste.substitute.paper import PaperSettings
from motjuste.substitute.results import TRUSTED, Result, Suggestion, TaggedVariant, Variant
from motjuste.substitute.selecting import select, suggestion
from motjuste.substitute.style import SPELLINGS, Style, kept_spans, overlaps, read_style
from motjuste.substitute.tokens import tagged_variants
from motjuste.suggesting.keywords import Keywords, portable, reload, stamps
from motjuste.text.spans import Span, Target, check_text, find_target
from motjuste.text.windows import lookup_form

MAX_SUGGESTIONS = 1000
MAX_VARIANTS = 100
_TERM_REACH = 200
_ANSWERS_KEPT = 2048
_Answer = TypeVar("_Answer")


class Suggester:
    """Suggests words for a place in a text. Make one with `load`; threads may share it."""

    def __init__(self, method: Method, lang: str, style: Style, keywords: Keywords) -> None:
        self._method, self._language, self._style = method, load_language(lang), style
        self.lang, self._keywords = lang, keywords

    def __reduce__(self) -> tuple[Any, ...]:
        return reload, (type(self), self._keywords, stamps(dict(self._keywords)))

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
        style: str | os.PathLike[str] | None = None,
        thesaurus: str | os.PathLike[str] | None = None,
        fast: bool = False,
        nli: str | None = None,
        prompt: str | None = None,
        context_weight: float = 0.7,
        pool: int = 50,
        min_distance: float = 0.5,
        layers: Iterable[int] | None = None,
    ) -> "Suggester":
        """Load an index and its model, which is downloaded the first time.

        Args:
            lang: The language: by default the index's own, or "en".
            index: An index file, in place of the one that ships for `lang`.
            method: "fluent" (the default in English and Italian), "paper", or a
                baseline: "kept", "masked", "dropout" or "concat".
            rerank: "frozen" (the default on onnx), "exact" (on torch) or "none".
            engine: "onnx", or "torch", the default for a GPU and for the baselines.
            device: A PyTorch device, such as "cuda".
            encoder: Your own `Encoder`, in place of an engine.
            model: A hub name or a folder, in place of the model that the index names.
            precision: "int8" (the default on onnx) or "fp32".
            style: A house style file: words to avoid, and terms never to replace.
            thesaurus: A file of your own entries, which outrank those that ship.
            fast: Use one pass of the encoder a sentence, and no second model.
            nli: An NLI model, with which "concat" reranks.
            prompt: What the encoder reads around each text: "quotes", "said", "document", or
                your own, as "Note : [X]".
            context_weight: The paper's lambda.
            pool: The paper's M: how many words are reranked.
            min_distance: The paper's threshold on the normalised edit distance.
            layers: The layers of the paper's Eq. 4, in place of the index's.
        """
        house = Style() if style is None else read_style(Path(style))
        chosen = None if layers is None else tuple(layers)
        paper = PaperSettings(context_weight, pool, min_distance, chosen)
        running = (engine, device, encoder, model, precision)
        options = Options(
            lang, index, method, rerank, *running, nli, prompt, paper, thesaurus, fast
        )
        keywords = vars(options) | vars(paper) | {"style": style, "paper": None}
        return cls(*load_method(options), house, portable(keywords))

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
        formal: bool = False,
        spelling: str | None = None,
        min_score: float | None = None,
        explain: bool = False,
        sense: str | None = None,
    ) -> Result:
        """Up to `n` substitutes for the [bracketed] word, the `span`, or the `nth` use of `word`.

        Args:
            text: Up to 1,000,000 characters.
            n: The most suggestions to give.
            span: The target's start and end, in code points.
            word: The target, as the text spells it.
            nth: Which use of `word`, from 1, if there are several.
            pos: Read the target as a "noun", "verb", "adj" or "adv".
            simpler: Give only words that readers find easier, and that are likely to fit.
            exclude: Words or lemmas never to give.
            offensive: Allow slurs and obscenities.
            formal: Leave out informal words.
            spelling: "us", "uk", or by default "auto", which follows the text.
            min_score: Give nothing that scores less.
            explain: Fill in each suggestion's `explanation`.
            sense: The id of one of a result's `senses`: give only that sense's words.
        """
        target = word_meant(find_target(text, span, word, nth), self.lang)
        request = self._request(
            n, pos, simpler, exclude, offensive, formal, spelling, min_score, explain, sense
        )
        return self._result(target, request)

    @one_blas_thread()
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
        target = word_meant(find_target(text, span, word, nth), self.lang)
        check_choice("The part of speech", pos, PARTS_OF_SPEECH)
        given = checked_candidates(candidates)
        request = Request(len(given), pos, explain=explain)
        scored = self._method.rank(target, [candidate.strip() for candidate in given], request)
        ranked = [
            replace(suggestion(target, entry, self._language), word=candidate)
            for entry, candidate in zip(scored, given, strict=True)
        ]
        ranked.sort(key=lambda entry: -entry.score)
        return Result(target.text, target.start, target.end, target.word, ranked)

    def suggest_all(self, text: str, n: int = 10, **controls: Any) -> Iterator[Result]:
        """A result for each content word of a text, in order. The keywords are `suggest`'s."""
        check_text(text)
        request = self._request(n, **controls)
        targets = (Target(text, *span) for span in self._language.content_words(text))
        return map_abreast(lambda target: self._result(target, request), targets)

    def review(
        self,
        document: Document,
        checks: Iterable[str] | None = None,
        *,
        level: str = "B1",
        keep: Iterable[str] = (),
    ) -> Iterator[Finding]:
        """The words of a document that are worth changing, in order, as they are found.

        Args:
            document: From `Document.open` or `Document.from_text`.
            checks: Any of "repeated", "weak", "wordy" and "avoid", which are the default, and
                "hard" and "better".
            level: The reader's, for "hard": from "A1" to "C2".
            keep: Terms never to report or replace, beside the house style's.
        """
        if not isinstance(document, Document):
            raise UsageError("review takes a Document. Use Document.open or Document.from_text.")
        wanted = Wanted.checked(checks, level, keep)
        return numbered(document, self._reviewer.findings(document, wanted))

    def augment(
        self,
        texts: Iterable[str | tuple[str, Iterable[Span]] | Document | None],
        n: int = 3,
        rate: float = 0.15,
        seed: int = 0,
        *,
        min_score: float = TRUSTED,
        protect: Iterable[str] = (),
        filter: Callable[[str, Variant], object] | None = None,
    ) -> Iterator[list[Variant]]:
        """For each text, up to `n` distinct variants. A list goes faster than an iterator.

        Negations, names, numbers, addresses, code and fixed expressions are left alone.

        Args:
            texts: Such as a list or a pandas Series. Each is a text, a text with the spans to
                protect in it, a `Document`, or a missing value, which has no variants.
            n: The most variants of each.
            rate: The share of words to swap, where that many have a good substitute.
            seed: With the text, it decides the variants.
            min_score: Use no substitute that scores less.
            protect: Words and phrases to leave alone in every text.
            filter: Given a text and a variant, says whether to keep it. Others are then tried.
        """
        varier = self._varier(n, rate, seed, min_score, protect, filter)
        pairs = enumerate(augmenting.checked_items(texts))
        return _each(lambda pair: varier.of_an_item(*pair), pairs, texts, filter)

    def augment_tokens(
        self,
        sentences: Iterable[tuple[Sequence[str], Sequence[Any]]],
        n: int = 3,
        rate: float = 0.15,
        seed: int = 0,
        *,
        min_score: float = TRUSTED,
        protect: Iterable[str] = (),
        filter: Callable[[str, Variant], object] | None = None,
    ) -> Iterator[list[TaggedVariant]]:
        """As `augment`, for pairs of tokens and tags. Only tokens tagged "O" or 0 may change."""
        vary = self._varier(n, rate, seed, min_score, protect, filter).of_a_text

        def variants(sentence: tuple[Sequence[str], Sequence[Any]]) -> list[TaggedVariant]:
            tokens, tags = sentence
            return tagged_variants(checked_words("tokens", tokens), tags, vary)

        return _each(variants, iter(sentences), sentences, filter)

    @cached_property
    def _reviewer(self) -> Reviewer:
        """It remembers its answers, so that an edited draft costs only its changed paragraphs."""
        method = self._method
        if not isinstance(method, Pipeline) or not method.scorer.is_calibrated:
            raise UsageError(
                "A review needs scores that are probabilities: those of `fluent`, with a shipped "
                "index. Drop --method, --index and --model."
            )

        @lru_cache(_ANSWERS_KEPT)
        def suggest(target: Target, spelling: str) -> Result:
            return self._result(target, replace(self._request(6, spelling=spelling), in_bulk=True))

        @one_blas_thread()
        def put(target: Target, term: str) -> Suggestion | None:
            scored = method.put(target, term)
            return suggestion(target, scored, self._language) if scored else None

        return Reviewer(self._language, method.chooser.thesaurus, self._style, suggest, put)

    def _spelling_for(self, document: str, asked: str | None) -> str:
        """The one to use throughout a text of which a target shows only a paragraph."""
        spelling = asked or self._style.spelling
        return self._language.spelling(document) if spelling == "auto" else spelling

    def _varier(
        self,
        n: int = 3,
        rate: float = 0.15,
        seed: int = 0,
        min_score: float = TRUSTED,
        protect: Iterable[str] = (),
        keeps: Callable[[str, Variant], object] | None = None,
    ) -> augmenting.Varier:
        check_range("n", n, 1, MAX_VARIANTS, whole=True)
        check_range("The rate", rate, 0, 1)
        check_range("The seed", seed, -math.inf, math.inf, whole=True)
        check_range("The minimum score", min_score, -math.inf, math.inf)
        terms = [*self._style.keep, *checked_words("protect", protect)]
        if keeps is not None and not callable(keeps):
            raise UsageError("filter must be a function of a text and a variant.")
        request = replace(self._request(augmenting.CHOICES, min_score=min_score), in_bulk=True)

        def suggest(target: Target) -> Result:
            return self._result(target, request)

        return augmenting.Varier(self._language, suggest, n, rate, seed, terms, keeps)

    def _request(
        self,
        n: int,
        pos: str | None = None,
        simpler: bool = False,
        exclude: Iterable[str] = (),
        offensive: bool = False,
        formal: bool = False,
        spelling: str | None = None,
        min_score: float | None = None,
        explain: bool = False,
        sense: str | None = None,
    ) -> Request:
        check_range("n", n, 1, MAX_SUGGESTIONS, whole=True)
        check_choice("The part of speech", pos, PARTS_OF_SPEECH)
        floor = -math.inf if min_score is None else min_score
        check_range("The minimum score", floor, -math.inf, math.inf)
        check_choice("The spelling", spelling, SPELLINGS)
        style = self._style
        barred = style.avoid.union(map(lookup_form, checked_words("exclude", exclude)))
        formal, spelling = formal or style.formal, spelling or style.spelling
        return Request(n, pos, simpler, barred, offensive, explain, formal, spelling, floor, sense)

    @one_blas_thread()
    def _result(self, target: Target, request: Request) -> Result:
        near = max(target.start - _TERM_REACH, 0), target.end + _TERM_REACH
        kept = kept_spans(target.text, self._style.keep, near)
        if overlaps(target.span, kept):
            found = Found([], f'The house style keeps "{target.word}" as it is.')
        else:
            found = self._method.suggest(target, request)
        return select(target, found, request, kept, self._language)


def _each(
    function: Callable[[Any], _Answer], items: Iterable[Any], source: object, filter: object
) -> Iterator[_Answer]:
    """A stream's source may wait for each answer, and a filter may count on the order."""
    is_at_hand = isinstance(source, Sized) and hasattr(source, "__getitem__")
    yield from (map_abreast if is_at_hand and filter is None else map)(function, items)
