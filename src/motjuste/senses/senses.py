"""The public face of senses."""

import math
import os
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import cache, cached_property
from pathlib import Path
from typing import Any

from motjuste.encoders.loading import choose_layers, load_encoder
from motjuste.encoders.prompting import with_prompt
from motjuste.encoders.protocol import Encoder
from motjuste.encoders.reading import word_vectors
from motjuste.encoders.subwords import POOLINGS
from motjuste.errors import UsageError
from motjuste.index.format import default_model, load_index, shipped_languages
from motjuste.jobs.cpus import one_blas_thread
from motjuste.languages.loading import load_language
from motjuste.languages.words import word_meant
from motjuste.maths.arrays import Array, direction, unit
from motjuste.senses.finding import find_uses, sampled
from motjuste.senses.grouping import group_uses
from motjuste.senses.results import Comparison, Example, SenseGroup
from motjuste.senses.space import SenseSpace, plain_weights, space_for
from motjuste.substitute.checks import check_choice, check_range
from motjuste.substitute.paper import too_alike
from motjuste.suggesting.keywords import Keywords, portable, reload, stamps
from motjuste.suggesting.suggester import Suggester
from motjuste.text.spans import MAX_TARGET, Span, Target, find_target
from motjuste.text.windows import lookup_form, sentence_around

MAX_USES = 2000
_ASKED_USES, _SUGGESTIONS, _LABELS = 5, 10, 5
_ONE_WORD = 0.35  # forms within this edit distance are taken for one word's


class Senses:
    """Tells a word's senses apart. Make one with `load`; threads may share it."""

    def __init__(
        self,
        encoder: Encoder,
        lang: str,
        suggester: Callable[[], Suggester | None],
        keywords: Keywords,
    ) -> None:
        self._encoder, self._language, self._suggester = encoder, load_language(lang), suggester
        self.lang, self._keywords = lang, keywords

    def __reduce__(self) -> tuple[Any, ...]:
        return reload, (type(self), self._keywords, stamps(dict(self._keywords)))

    @classmethod
    def load(
        cls,
        *,
        lang: str | None = None,
        model: str | None = None,
        engine: str | None = None,
        device: str = "cpu",
        encoder: Encoder | None = None,
        precision: str | None = None,
        index: str | os.PathLike[str] | None = None,
        prompt: str | None = None,
    ) -> "Senses":
        """Load a model: by default the one that `Suggester` uses, whose keywords these are.

        `index` names the model and the language, and supplies the labels of `group`.
        """
        check_choice("The engine", engine, ("onnx", "torch"))
        keywords = {"lang": lang, "model": model, "engine": engine, "device": device}
        given = {"encoder": encoder, "precision": precision, "index": index, "prompt": prompt}
        loaded = load_index(Path(index)) if index else None
        code = lang or (loaded.lang if loaded else "en")
        borrowed = not (encoder or model)
        if encoder is None:
            name = model or (loaded.model if loaded else default_model(code))
            encoder = load_encoder(name, engine, device, precision)

        @cache
        def suggester() -> Suggester | None:
            if not index and code not in shipped_languages():
                return None
            return Suggester.load(lang=code, index=index, encoder=encoder if borrowed else None)

        return cls(with_prompt(encoder, prompt), code, suggester, portable(keywords | given))

    def vector(
        self,
        text: str,
        *,
        span: Span | None = None,
        word: str | None = None,
        nth: int | None = None,
        layers: Iterable[int] | int | None = None,
        pooling: str = "mean",
        per_layer: bool = False,
    ) -> Array:
        """A word's vector in context: the sum over `layers`, of shape (width,).

        Args:
            text: With the word in [brackets], unless `span`, or `word` and `nth`, name it.
            layers: From 0, the embeddings; -1 is the last. By default 3 to L-2.
            pooling: Of the word's subwords: "mean", "first" or "last".
            per_layer: Give (layers, width), lowest layer first, and not the sum.
        """
        check_choice("The pooling", pooling or "", POOLINGS)
        info = self._encoder.info
        if layers is not None:
            asked = list(layers) if isinstance(layers, Iterable) else [layers]
            for layer in asked:
                check_range("A layer", layer, -info.depth - 1, info.depth, whole=True)
            layers = [layer % (info.depth + 1) for layer in asked]
        target = self._target(text, span, word, nth)
        vectors: Array = self._read([target], choose_layers(info, layers), pooling)[0]
        return vectors if per_layer else vectors.sum(axis=0)

    @one_blas_thread()
    def compare(
        self,
        first: str,
        second: str,
        *,
        word: str | None = None,
        spans: Sequence[Span] | None = None,
        threshold: float | None = None,
    ) -> Comparison:
        """Whether the [bracketed] words of two texts are in the same sense.

        Args:
            word: The target in both texts, in place of brackets.
            spans: The two targets' starts and ends, in place of brackets.
            threshold: Your own, in place of the one that comes with the model.
        """
        if spans is not None and (not isinstance(spans, Sequence) or len(spans) != 2):
            raise UsageError("spans has a (start, end) for each of the two texts.")
        pairs = zip((first, second), spans or (None, None), strict=True)
        targets = [self._target(text, span, word, None) for text, span in pairs]
        a, b = (lookup_form(target.word) for target in targets)
        one_word = self._language.lemma(a) == self._language.lemma(b) or too_alike(a, b, _ONE_WORD)
        threshold = self._space.threshold(one_word) if threshold is None else threshold
        check_range("The threshold", threshold, -1, 1)
        units = self._units(targets)
        plain = plain_weights(self._encoder.info)
        one, other = self._space.project(units) if one_word else unit(plain @ units)
        similarity = max(min(float(one @ other), 1.0), -1.0)
        return Comparison(similarity, similarity >= threshold, threshold)

    @one_blas_thread()
    def group(
        self,
        word: str,
        texts: Iterable[str],
        *,
        groups: int | None = None,
        sample: int = 200,
        seed: int = 0,
    ) -> list[SenseGroup]:
        """A word's uses in some texts, in any of its forms, grouped by sense, commonest first.

        Args:
            texts: Sentences or documents. They are read once, as a stream.
            groups: How many to make. By default, as many as the uses call for.
            sample: The most uses to read, up to 2,000.
            seed: It decides the sample.
        """
        if not isinstance(word, str) or not 0 < len(word.strip()) <= MAX_TARGET:
            raise UsageError(f"The word must be a string of 1 to {MAX_TARGET} characters.")
        check_range("The sample", sample, 1, MAX_USES, whole=True)
        check_range("The number of groups", 1 if groups is None else groups, 1, sample, whole=True)
        check_range("The seed", seed, -math.inf, math.inf, whole=True)
        given = [texts] if isinstance(texts, str) else texts
        uses = sampled(find_uses(word, given, self._language), sample, seed)
        if not uses:
            return []
        space = self._space
        found = group_uses(space.project(self._units(uses)), space.grouping_threshold, groups)
        members = [[uses[row] for row in rows] for rows in found]
        return [
            SenseGroup(labels, [Example(use.text, use.start, use.end) for use in member])
            for labels, member in zip(self._labels(members), members, strict=True)
        ]

    @cached_property
    def _space(self) -> SenseSpace:
        return space_for(self._encoder, self.lang)

    def _target(self, text: str, span: Span | None, word: str | None, nth: int | None) -> Target:
        return word_meant(find_target(text, span, word, nth), self.lang)

    def _read(self, targets: Sequence[Target], layers: Sequence[int], pooling: str) -> Array:
        vectors = word_vectors(self._encoder, targets, layers, pooling)
        for target, vector in zip(targets, vectors, strict=True):
            if not vector.any():
                raise UsageError(f"The model sees nothing in {target.word!r}. Choose a word.")
        return vectors

    def _units(self, targets: Sequence[Target]) -> Array:
        """The input of a `SenseSpace`, from the targets' sentences."""
        windows, info = (
            [sentence_around(target, self.lang) for target in targets],
            self._encoder.info,
        )
        return direction(self._read(windows, range(info.depth + 1), "mean"), info.parts)

    def _labels(self, groups: Sequence[Sequence[Target]]) -> list[list[str]]:
        """For each group, the substitutes that suit its typical uses better than the others'."""
        suggester, votes = self._suggester(), [Counter[str]() for _ in groups]
        if suggester is None:
            return [[] for _ in groups]
        for tally, uses in zip(votes, groups, strict=True):
            for use in (asked := uses[:_ASKED_USES]):
                for found in suggester.suggest(use.text, _SUGGESTIONS, span=use.span).suggestions:
                    tally[found.lemma] += round(100 * found.score / len(asked))
        everyone = sum(votes, Counter[str]())
        scores = [
            {lemma: n * n / everyone[lemma] for lemma, n in (+tally).items()} for tally in votes
        ]
        return [sorted(scored, key=scored.__getitem__, reverse=True)[:_LABELS] for scored in scores]
