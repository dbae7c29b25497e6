"""Two ways from a situation to scored words: the learned ranker, and the paper's score."""

from collections.abc import Sequence
from typing import Protocol

import numpy as np

from motjuste.languages.language import Fitted
from motjuste.maths.arrays import Array
from motjuste.substitute.fluent import pool
from motjuste.substitute.fluent.context import (
    REFERENCES,
    context_features,
    metric_features,
    summary,
)
from motjuste.substitute.fluent.features import Features, as_matrix, pool_features
from motjuste.substitute.fluent.ranker import RANK, SUGGEST, Ranker
from motjuste.substitute.fluent.situation import MISSING, Situation
from motjuste.substitute.method import Request, Scored
from motjuste.substitute.paper import PaperSettings, rerank_scores, too_alike

SHORTLIST = 40
_WORDNET_EXTRA = 30
_COSINE_A_NAT = 0.05  # what a doubt of one in the log-odds takes from a cosine
_Reasons = Sequence[dict[str, float] | None]


class Scorer(Protocol):
    """Chooses and scores the words for one reading of a target."""

    def suggest(self, situation: Situation, request: Request, doubt: float) -> list[Scored]:
        """Substitutes. `doubt` is against the reading itself, in log-odds."""

    def rank(self, situation: Situation, words: Sequence[str], request: Request) -> list[Scored]:
        """One entry for each of a user's candidates."""


class LearnedScorer:
    """A `Scorer` that screens the pool on cheap features, and tries the best in the sentence."""

    def __init__(self, ranker: Ranker, rerank: bool) -> None:
        self._ranker, self._rerank = ranker, rerank

    def suggest(self, situation: Situation, request: Request, doubt: float) -> list[Scored]:
        """See `Scorer`."""
        size = max(SHORTLIST, request.n + REFERENCES)
        chosen, features, doubts = self._screen(situation, request, size)
        if not chosen:
            return []
        if doubt:
            doubts["fixed expression"] = np.full(len(chosen), doubt)
        fitted, network = list(chosen.values()), self._ranker.screen
        if self._rerank:
            vectors = situation.reading.swap([own.word for own in fitted])
            features |= self._in_context(situation, fitted, vectors, vectors[:REFERENCES])
            network = self._ranker.judge
        scores = network.chances(as_matrix(features), SUGGEST, sum(doubts.values()))
        reasons = network.explain(features, SUGGEST, doubts) if request.explain else None
        return _scored(
            situation, pool.of_entries(situation, np.array(list(chosen))), fitted, scores, reasons
        )

    def rank(self, situation: Situation, words: Sequence[str], request: Request) -> list[Scored]:
        """See `Scorer`."""
        candidates, network = pool.of_words(situation, words), self._ranker.screen
        fitted = [situation.slot.fit_any(word) for word in words]
        features = pool_features(situation, candidates, self._ranker.memory)
        if self._rerank:
            chosen, _, _ = self._screen(situation, Request(), REFERENCES)
            references = situation.reading.swap([own.word for own in chosen.values()])
            vectors = situation.reading.swap([own.word for own in fitted])
            features |= self._in_context(situation, fitted, vectors, references)
            network = self._ranker.judge
        reasons = network.explain(features, RANK, {}) if request.explain else None
        return _scored(
            situation, candidates, fitted, network.chances(as_matrix(features), RANK), reasons
        )

    def _screen(
        self, situation: Situation, request: Request, size: int
    ) -> tuple[dict[int, Fitted], Features, Features]:
        """The pool's best `size` by the cheap features, with those features and their doubts."""
        entries = pool.gather(situation, self._ranker.memory, request)
        if not len(entries):
            return {}, {}, {}
        features = pool_features(
            situation, pool.of_entries(situation, entries), self._ranker.memory
        )
        doubts = situation.doubts(entries)
        logits = self._ranker.screen.logits(as_matrix(features))[:, SUGGEST] - sum(doubts.values())
        chosen = pool.distinct(
            situation, entries[np.argsort(-logits, kind="stable")].tolist(), size
        )
        rows = np.searchsorted(entries, list(chosen))
        features, doubts = ({k: v[rows] for k, v in own.items()} for own in (features, doubts))
        return chosen, features, doubts

    def _in_context(
        self, situation: Situation, fitted: list[Fitted], vectors: Array, references: Array
    ) -> Features:
        words, ranker = [own.word for own in fitted], self._ranker
        features = context_features(situation, words, vectors, references, ranker.probe)
        return features | metric_features(ranker.metric, *summary(situation, vectors, references))


class PaperScorer:
    """A `Scorer` that needs no fitting: Eq. 4, or without reranking Eq. 2."""

    def __init__(self, rerank: bool) -> None:
        self._rerank = rerank

    def suggest(self, situation: Situation, request: Request, doubt: float) -> list[Scored]:
        """The index's best and WordNet's synonyms, with the paper's guard against look-alikes."""
        found = pool.gather(situation, None, request)
        entries = found[np.argsort(-situation.scores[found], kind="stable")].tolist()
        lemma, limit = situation.lexicon.lemma, PaperSettings.min_distance
        unlike = [entry for entry in entries if not too_alike(lemma(entry), situation.word, limit)]
        count = max(PaperSettings.pool, request.n)
        indexed = [entry for entry in unlike if situation.scores[entry] > MISSING][:count]
        synonyms = set(situation.relatives.entries("synonym").tolist())
        extra = [entry for entry in unlike if entry in synonyms and entry not in indexed]
        chosen = pool.distinct(situation, indexed + extra, count + _WORDNET_EXTRA)
        candidates = pool.of_entries(situation, np.array(list(chosen), int))
        return self._score(situation, candidates, list(chosen.values()), request, doubt)

    def rank(self, situation: Situation, words: Sequence[str], request: Request) -> list[Scored]:
        """See `Scorer`."""
        fitted = [situation.slot.fit_any(word) for word in words]
        return self._score(situation, pool.of_words(situation, words), fitted, request, 0)

    def _score(
        self,
        situation: Situation,
        candidates: pool.Candidates,
        fitted: list[Fitted],
        request: Request,
        doubt: float,
    ) -> list[Scored]:
        if self._rerank:
            vectors, parts = (
                situation.reading.swap([own.word for own in fitted]),
                situation.vocabulary.parts,
            )
            reason, scores = "context", rerank_scores(situation.reading.vectors, vectors, parts)
        else:
            reason, scores = "index", np.append(situation.scores, MISSING)[candidates.entries]
        scores = scores - _COSINE_A_NAT * doubt
        reasons = [{reason: score} for score in scores.tolist()] if request.explain else None
        return _scored(situation, candidates, fitted, scores, reasons)


def _scored(
    situation: Situation,
    candidates: pool.Candidates,
    fitted: list[Fitted],
    scores: Array,
    reasons: _Reasons | None,
) -> list[Scored]:
    lexicon, informal = situation.lexicon, situation.vocabulary.grammar.usage.informal
    return [
        Scored(
            word=own.word,
            score=float(scores[row]),
            lemma=lexicon.root(entry) if candidates.exact[row] else candidates.spellings[row],
            explanation=reasons[row] if reasons else None,
            span=own.span,
            text=own.text,
            tag=situation.tag,
            informal=bool(candidates.exact[row] and informal[entry]),
        )
        for row, (own, entry) in enumerate(zip(fitted, candidates.entries.tolist(), strict=True))
    ]
