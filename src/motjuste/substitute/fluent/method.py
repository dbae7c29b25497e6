"""The steps of `fluent`, in order."""

from collections.abc import Sequence

import numpy as np

from motjuste.arrays import Array
from motjuste.encoders.loading import choose_layers
from motjuste.encoders.protocol import Encoder
from motjuste.encoders.reading import Reading
from motjuste.index.format import Index
from motjuste.languages.language import Fitted, Grammar
from motjuste.storage import SHIPPED, digest
from motjuste.substitute.fluent import pool
from motjuste.substitute.fluent.context import REFERENCES, context_features
from motjuste.substitute.fluent.features import Features, as_matrix, pool_features
from motjuste.substitute.fluent.ranker import RANK, SUGGEST, Ranker
from motjuste.substitute.fluent.situation import Situation, Vocabulary, situate
from motjuste.substitute.method import Request, Scored
from motjuste.substitute.paper import PaperSettings, rerank_scores, too_alike
from motjuste.text.spans import Target
from motjuste.text.windows import sentence_around

SHORTLIST = 40
_Judged = tuple[Array, Sequence[dict[str, float] | None]]  # scores, and their explanations


def encoder_identity(fingerprint: str, layers: Sequence[int]) -> str:
    """What a probe's input depends on."""
    return digest(fingerprint, list(layers))


class FluentMethod:
    """A `Method`. With an index that the shipped ranker was not fitted for, it scores by Eq. 4."""

    def __init__(self, encoder: Encoder, index: Index, grammar: Grammar, rerank: str) -> None:
        self._encoder, self._index, self._grammar, self._rerank = encoder, index, grammar, rerank
        usable = index.fingerprint == encoder.info.fingerprint
        self._vocabulary = Vocabulary(index if usable else None, grammar.lexicon)
        self._layers = index.layers if usable else choose_layers(encoder.info)
        ranker = Ranker.load(SHIPPED / f"{index.lang}.ranker")
        its_index, its_input = ranker.fitted_for
        same_input = its_input == encoder_identity(encoder.info.fingerprint, self._layers)
        self._probe = ranker.probe if same_input else None
        self._ranker = ranker if usable and its_index == index.identity else None

    def suggest(self, target: Target, request: Request) -> list[Scored]:
        """See `Method`."""
        self._index.check_encoder(self._encoder.info)
        situation = self._situate(target, request)
        if situation.tag.pos is None:
            return []
        if self._ranker is None:
            chosen = self._unranked_pool(situation, request)
            scores, reasons = self._by_the_paper(
                situation, list(chosen.values()), list(chosen), request
            )
        else:
            size = max(SHORTLIST, request.n + REFERENCES)
            chosen, features = _screen(self._ranker, situation, request, size)
            scores, reasons = self._by_the_ranker(
                situation, features, list(chosen.values()), request
            )
        lemmas = [situation.lexicon.root(entry) for entry in chosen]
        return _scored(situation, list(chosen.values()), lemmas, scores, reasons)

    def rank(self, target: Target, candidates: Sequence[str], request: Request) -> list[Scored]:
        """See `Method`."""
        situation = self._situate(target, request)
        fitted = [situation.slot.fit_any(word) for word in candidates]
        own = pool.of_words(situation, candidates)
        if self._ranker is None or situation.tag.pos is None:
            scores, reasons = self._by_the_paper(situation, fitted, own.entries.tolist(), request)
        else:
            references, _ = _screen(self._ranker, situation, Request(), REFERENCES)
            features = pool_features(situation, own, self._ranker.memory)
            scores, reasons = self._by_the_ranker(
                situation, features, fitted, request, list(references.values())
            )
        pairs = zip(own.entries.tolist(), own.exact, candidates, strict=True)
        lemmas = [situation.lexicon.root(entry) if exact else word for entry, exact, word in pairs]
        return _scored(situation, fitted, lemmas, scores, reasons)

    def _situate(self, target: Target, request: Request) -> Situation:
        encoder = self._encoder
        reading = Reading(encoder, sentence_around(target), self._layers, self._rerank == "frozen")
        return situate(
            self._vocabulary,
            self._grammar,
            self._probe,
            target,
            reading,
            encoder.info.parts,
            request.pos,
        )

    def _by_the_ranker(
        self,
        situation: Situation,
        features: Features,
        fitted: list[Fitted],
        request: Request,
        references: list[Fitted] | None = None,
    ) -> _Judged:
        """Score the shortlist, or given the shortlist's `references`, a user's candidates."""
        assert self._ranker is not None
        network, head = self._ranker.screen, SUGGEST if references is None else RANK
        if not fitted:
            return np.zeros(0), []
        if self._rerank != "none":
            words = [item.word for item in fitted]
            vectors = situation.reading.swap(words)
            others = vectors[:REFERENCES]
            if references is not None:
                others = situation.reading.swap([item.word for item in references])
            features = features | context_features(
                situation, words, vectors, others, self._ranker.probe
            )
            network = self._ranker.judge
        reasons = network.explain(features, head) if request.explain else [None] * len(fitted)
        return network.chances(as_matrix(features), head), reasons

    def _by_the_paper(
        self, situation: Situation, fitted: list[Fitted], entries: list[int], request: Request
    ) -> _Judged:
        if self._rerank == "none":
            self._index.check_encoder(self._encoder.info)
            reason, scores = "index", np.append(situation.scores, -1)[entries]
        else:
            vectors = situation.reading.swap([item.word for item in fitted])
            parts = self._encoder.info.parts
            reason, scores = "context", rerank_scores(situation.reading.vectors, vectors, parts)
        return scores, [{reason: score} if request.explain else None for score in scores.tolist()]

    def _unranked_pool(self, situation: Situation, request: Request) -> dict[int, Fitted]:
        """The index's best and WordNet's synonyms, with the paper's guard against look-alikes."""
        entries = pool.gather(situation, None, request)
        entries = entries[np.argsort(-situation.scores[entries], kind="stable")].tolist()
        lemma, limit = situation.lexicon.lemma, PaperSettings.min_distance
        unlike = [entry for entry in entries if not too_alike(lemma(entry), situation.word, limit)]
        count = max(PaperSettings.pool, request.n)
        synonyms = set(situation.relatives.entries("synonym").tolist())
        extra = [entry for entry in unlike[count:] if entry in synonyms]
        return pool.distinct(situation, unlike[:count] + extra, count + 30)


def _screen(
    ranker: Ranker, situation: Situation, request: Request, size: int
) -> tuple[dict[int, Fitted], Features]:
    """The pool's best `size` by the cheap features, and those features."""
    entries = pool.gather(situation, ranker.memory, request)
    if not len(entries):
        return {}, {}
    features = pool_features(situation, pool.of_entries(situation, entries), ranker.memory)
    order = np.argsort(-ranker.screen.logits(as_matrix(features))[:, SUGGEST], kind="stable")
    chosen = pool.distinct(situation, entries[order].tolist(), size)
    rows = np.searchsorted(entries, list(chosen))
    return chosen, {name: column[rows] for name, column in features.items()}


def _scored(
    situation: Situation,
    fitted: list[Fitted],
    lemmas: list[str],
    scores: Array,
    reasons: Sequence[dict[str, float] | None],
) -> list[Scored]:
    rows = zip(fitted, scores.tolist(), lemmas, reasons, strict=True)
    return [Scored(item.word, *rest, item.span, situation.tag) for item, *rest in rows]
