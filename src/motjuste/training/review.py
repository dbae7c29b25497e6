"""Fitting the checks `repeated`, on model-labelled echoes, and `better`, on SWS."""

import json
import zlib
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from sklearn.linear_model import LogisticRegression

from motjuste.datasets.items import Item
from motjuste.documents.document import Document, segments_of
from motjuste.languages.protocol import Language
from motjuste.maths.arrays import Array
from motjuste.review.leads import Lead, Weights, chance
from motjuste.review.passages import Passage
from motjuste.review.readers import picked, place_cues, word_cues
from motjuste.review.repeated import Repeated
from motjuste.storage.files import write_text
from motjuste.substitute.results import Result
from motjuste.text.files import read_lines
from motjuste.text.spans import Span, Target
from motjuste.training.examples import FOLDS

Cues = Mapping[str, float]
_PRECISION = 0.8  # the share of reported echoes that an editor should act on or weigh
_Rows = Sequence[tuple[int, Cues, bool]]  # a fold, the evidence, and the truth


def passages_of(document: Document, language: Language) -> list[Passage]:
    """With nothing silenced."""
    segments = (segment for segment in segments_of(document) if segment.kind != "comment")
    return [Passage(segment, language, (), ()) for segment in segments]


def echoes_of(document: Document, language: Language) -> Iterator[tuple[int, Passage, Lead]]:
    """Everything that `repeated` weighs, each with its offset in the document."""
    passages = passages_of(document, language)
    check = Repeated(passages, {})
    leads = ((passage, lead) for passage in passages for lead in check.suspects(passage))
    return ((passage.segment.starts[lead.span[0]], passage, lead) for passage, lead in leads)


def fit_repeated(folder: Path, language: Language) -> tuple[Weights, dict[str, float]]:
    """From the documents and `echoes.jsonl` in a folder. The figures are out of fold."""
    labels = [json.loads(line) for line in read_lines(folder / "echoes.jsonl")]
    verdicts = {(label["file"], label["start"]): label["verdict"] for label in labels}
    rows = [
        (number % FOLDS, lead.cues, verdicts[path.name, start] != "n")
        for number, path in enumerate(sorted(folder.glob("*.md")))
        for start, _, lead in echoes_of(Document.open(path), language)
        if (path.name, start) in verdicts
    ]
    odds, truth = _held_out(rows), np.array([right for *_, right in rows])
    order = np.argsort(-odds)
    hits = np.cumsum(truth[order])
    last = np.flatnonzero(hits >= _PRECISION * np.arange(1, len(hits) + 1))[-1]
    figures = {
        "echoes": len(rows),
        "precision": hits[last] / (last + 1),
        "recall": hits[last] / hits[-1],
    }
    return _fit(rows, float(odds[order[last]])), figures


@dataclass(frozen=True)
class _Word:
    """A word of a learner's sentence, with the gold's words for the span that would be reported."""

    fold: int
    passage: Passage
    result: Result
    cues: Cues
    gold: Mapping[str, float] | None


def fit_better(
    items: Sequence[Item], language: Language, suggest: Callable[[Target], Result]
) -> tuple[Weights, Weights, dict[str, float]]:
    """The models that find a word and pick its replacement, and their F0.5 out of fold."""
    words = list(_words(items, language, suggest))
    places = [(word.fold, word.cues, word.gold is not None) for word in words]
    choices = [
        (word.fold, word_cues(word.passage, suggestion), suggestion.word.lower() in word.gold)
        for word in words
        if word.gold is not None
        for suggestion in word.result.suggestions
    ]
    odds, pickers = (
        _held_out(places),
        [_fit([x for x in choices if x[0] != fold]) for fold in range(FOLDS)],
    )
    firsts = (
        picked(pickers[word.fold], word.passage, word.result)[0].word.lower() for word in words
    )
    right = np.array(
        [first in (word.gold or ()) for first, word in zip(firsts, words, strict=True)]
    )
    order, found = np.argsort(-odds), np.array([truth for *_, truth in places])
    reported = np.arange(1, len(words) + 1)
    spans, with_words = (
        125 * np.cumsum(x[order]) / (0.25 * len(items) + reported) for x in (found, right)
    )
    last = int(np.argmax(spans + with_words))
    figures = {"spans": float(spans[last]), "with a right first word": float(with_words[last])}
    return _fit(places, float(odds[order[last]])), _fit(choices), figures


def save_review_weights(path: Path, models: Mapping[str, Weights]) -> None:
    """As `review_weights` reads them."""
    lines = ["# The fitted weights of the checks, in log-odds. The threshold is in each bias."]
    for name, weights in models.items():
        lines += [
            "",
            f"[{json.dumps(name)}]",
            *(f"{json.dumps(k)} = {x:.3f}" for k, x in weights.items()),
        ]
    write_text(path, "\n".join(lines) + "\n")


def _words(
    items: Sequence[Item], language: Language, suggest: Callable[[Target], Result]
) -> Iterator[_Word]:
    golds = defaultdict[str, dict[Span, Mapping[str, float]]](dict)
    for item in items:
        golds[item.target.text][item.target.span] = {w.lower(): n for w, n in item.votes.items()}
    for text, gold in golds.items():
        for passage in passages_of(Document.from_text(text), language):
            for place in passage.content:
                result = suggest(Target(passage.text, *passage.tokens[place][1:]))
                if picked({"bias": 0}, passage, result):
                    span, fold = (
                        passage.segment.source_span(result.start, result.end),
                        zlib.crc32(text.encode()) % FOLDS,
                    )
                    yield _Word(
                        fold, passage, result, place_cues(passage, place, result), gold.get(span)
                    )


def _held_out(rows: _Rows) -> Array:
    models = [_fit([row for row in rows if row[0] != fold]) for fold in range(FOLDS)]
    chances = np.array([chance(models[fold], cues) for fold, cues, _ in rows])
    return np.asarray(np.log(chances / (1 - chances)))


def _fit(rows: _Rows, threshold: float = 0) -> dict[str, float]:
    names = list(dict.fromkeys(name for _, cues, _ in rows for name in cues))
    matrix = np.array([[cues.get(name, 0) for name in names] for _, cues, _ in rows], float)
    spread = np.maximum(matrix.std(axis=0), 0.1)
    model = LogisticRegression(C=0.1, max_iter=1000).fit(matrix / spread, [x for *_, x in rows])
    weights = dict(zip(names, (model.coef_[0] / spread).tolist(), strict=True))
    return {"bias": float(model.intercept_[0]) - threshold} | weights
