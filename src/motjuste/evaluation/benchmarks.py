"""A benchmark and a task: what to ask a `Suggester`, and how to score the answers."""

import random
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property
from pathlib import Path

from motjuste.datasets.items import Item
from motjuste.datasets.semeval import read_semeval
from motjuste.datasets.swords import read_swords
from motjuste.datasets.sws import read_sws
from motjuste.datasets.twsi import read_twsi
from motjuste.datasets.users import read_gold
from motjuste.datasets.wordnet import WordNet
from motjuste.errors import MotjusteError, UsageError
from motjuste.evaluation import metrics
from motjuste.evaluation.metrics import Lemmatizer, Ranked, Ratio
from motjuste.evaluation.predictions import Predictions
from motjuste.evaluation.statistics import Tally, tally
from motjuste.languages.italian.language import Italian
from motjuste.languages.loading import load_language
from motjuste.suggesting.suggester import Suggester
from motjuste.text.windows import lookup_form

LANGUAGES = {"swords": "en", "semeval07": "en", "coinco": "en", "evalita": "it"}
LANGUAGES |= dict.fromkeys(("sws", "twsi", "jsonl"), "en")
_AS_RECORDS = ("sws", "twsi", "jsonl")  # whose predictions are as `suggest --json` prints them


@cache
def lemmatizer(lang: str) -> Lemmatizer:
    """WordNet's rules for English, as SWORDS uses; the shipped lexicon for Italian."""
    return cache(WordNet().lemmatize if lang == "en" else Italian().lemma)


@dataclass(frozen=True)
class Benchmark:
    """`name` is one of `LANGUAGES`, and `task` is generate or rank."""

    name: str
    task: str
    items: Sequence[Item]
    lang: str = "en"

    @classmethod
    def load(
        cls, name: str, data: Path, task: str, split: str | None = None, lang: str | None = None
    ) -> "Benchmark":
        """Read a data set as it is published."""
        lang = lang if lang and name == "jsonl" else LANGUAGES[name]
        if split and name in _AS_RECORDS:
            raise UsageError(f"{name} has no splits. Drop --split.")
        readers: dict[str, Callable[[], list[Item]]] = {
            "swords": lambda: read_swords(data, split),
            "sws": lambda: read_sws(data),
            "twsi": lambda: read_twsi(data),
            "jsonl": lambda: read_gold(data, load_language(lang)),
        }
        items = readers[name]() if name in readers else read_semeval(data, split)
        if not items:
            raise MotjusteError(f"{data} has no targets. Check the path.")
        return cls(name, task, items, lang)

    def sample(self, size: int, seed: int) -> "Benchmark":
        """A seeded part of the items."""
        kept = random.Random(seed).sample(range(len(self.items)), min(size, len(self.items)))
        return replace(self, items=[self.items[place] for place in sorted(kept)])

    @property
    def layout(self) -> str:
        """The format that a run of this task is written in."""
        if self.name in _AS_RECORDS:
            return "records"
        return "swords" if self.name == "swords" else "ranked" if self.task == "rank" else "oot"

    @property
    def lemmatize(self) -> Lemmatizer:
        """The language's lemmatiser."""
        return lemmatizer(LANGUAGES[self.name])

    def predict(self, suggester: Suggester, item: Item, n: int) -> Ranked:
        """Answer one item from its text and span alone."""
        text, span = item.target.text, item.target.span
        if self.task == "generate":
            found = suggester.suggest(text, n, span=span).suggestions
            return self.as_answers(item, [(entry.word, entry.score) for entry in found])
        candidates = self.candidates(item)
        found = suggester.rank(text, candidates, span=span).suggestions if candidates else []
        return [(entry.word, entry.score) for entry in found]

    def candidates(self, item: Item) -> list[str]:
        """What the ranking task orders. The SemEval formats score no phrases."""
        every = self.layout in ("swords", "records")
        return [w for w in item.candidates if w.strip() and (every or not metrics.is_phrase(w))]

    def as_answers(self, item: Item, ranked: Ranked) -> Ranked:
        """Suggestions as the scorer wants them: in lower case, and for SemEval's, as lemmas."""
        lowered = [(word.lower(), score) for word, score in ranked]
        if self.layout in ("swords", "records"):
            return lowered
        lemmas: dict[str, float] = {}
        for word, score in lowered:
            lemmas.setdefault(self._semeval_lemma(item, word), score)
        return [(lemma, score) for lemma, score in lemmas.items() if lemma != item.lemma]

    def score(self, predictions: Predictions) -> Tally:
        """Score every item. One without predictions has made none."""
        if (predictions.layout == "swords") != (self.name == "swords") or not any(
            item.id in predictions.lists for item in self.items
        ):
            raise MotjusteError(
                f"The predictions have none of this data's ids, such as {self.items[0].id!r}. "
                "Check that they are for this benchmark and split."
            )
        layout, lists = predictions.layout, predictions.lists
        return tally([self._score(item, layout, lists.get(item.id, [])) for item in self.items])

    @cached_property
    def swords_gold(self) -> dict[str, dict[str, float]]:
        """By item id, each judged lemma's share of true labels."""
        return {item.id: metrics.swords_gold(item, self.lemmatize) for item in self.items}

    def defines(self, metric: str) -> bool:
        """Whether a figure means anything for the task. GAP is only for the gold's candidates."""
        return metric != "gap_rat" or self.task == "rank"

    def _score_words(self, item: Item, ranked: Ranked) -> dict[str, Ratio]:
        """SWS has inflected words, which have to match. Elsewhere the lemma is enough."""
        language = load_language(self.lang)

        def key(words: str) -> str:
            parts = lookup_form(words).split()
            return " ".join(
                parts if self.name == "sws" else (language.lemma(w, item.pos) for w in parts)
            )

        gold = defaultdict[str, float](float)
        for words, votes in item.votes.items():
            gold[key(words)] += votes
        ordered = (key(words) for words, _ in sorted(ranked, key=lambda pair: -pair[1]))
        return metrics.score_words(list(dict.fromkeys(ordered)), dict(gold), self.task)

    def _score(self, item: Item, layout: str, ranked: Ranked) -> dict[str, Ratio]:
        if layout == "records":
            return self._score_words(item, ranked)
        if layout == "swords":
            lemmas = metrics.swords_predictions(item, ranked, self.lemmatize)
            return metrics.score_swords(lemmas, self.swords_gold[item.id])
        words = [word for word, _ in sorted(ranked, key=lambda pair: -pair[1])]
        if layout == "ranked":
            return metrics.score_semeval_gap(item, list(dict.fromkeys(words)))
        if layout == "best":
            return metrics.score_semeval(item, best=words, oot=None)
        return metrics.score_semeval(item, best=words[:1], oot=words)

    def _semeval_lemma(self, item: Item, word: str) -> str:
        """A phrase is lemmatised at its head: a verb's first word, or else its last."""
        parts = word.split()
        head = 0 if item.pos == "verb" else -1
        parts[head] = self.lemmatize(parts[head], item.pos)
        if item.pos == "noun" and word.endswith(("ss", "us", "is")):  # "boss" is no plural of "bos"
            return word
        return " ".join(parts)
