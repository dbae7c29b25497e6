"""The benchmarks' metrics.

Each is a sum over items divided by another sum, F included. So a scorer returns one numerator
and one denominator for each item, and `statistics` can resample any metric in the same way.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence

from motjuste.datasets.items import Item

Ratio = tuple[float, float]
Ranked = Sequence[tuple[str, float]]
Lemmatizer = Callable[[str, str], str]  # word, part of speech
TOP = 10


def f_at_ten(predicted: Sequence[str], gold: set[str]) -> Ratio:
    """The harmonic mean of hits / predictions and hits / min(10, gold size)."""
    made = predicted[:TOP]
    return 2 * sum(word in gold for word in made), len(made) + min(TOP, len(gold))


def precision_at_one(predicted: Sequence[str], gold: set[str]) -> Ratio:
    """Whether the first prediction is right. No prediction is a miss."""
    return sum(word in gold for word in predicted[:1]), 1


def gap(predicted: Sequence[str], weights: Mapping[str, float]) -> float:
    """Eq. 6, generalised average precision. Some weight must be positive."""

    def accumulated(ordered: Sequence[float]) -> float:
        total = result = 0.0
        for place, weight in enumerate(ordered, 1):
            total += weight
            result += total / place if weight > 0 else 0
        return result

    ideal = sorted(weights.values(), reverse=True)
    return accumulated([weights.get(word, 0) for word in predicted]) / accumulated(ideal)


def swords_lemma(word: str, item: Item, lemmatize: Lemmatizer) -> str:
    """A word as SWORDS's scorer compares it."""
    return lemmatize(word, item.pos).lower().strip()


def swords_gold(item: Item, lemmatize: Lemmatizer) -> dict[str, float]:
    """Each judged lemma's share of true labels, without the target's own."""
    votes = defaultdict[str, float](float)
    judges: Counter[str] = Counter()
    for word, count in item.judges.items():
        lemma = swords_lemma(word, item, lemmatize)
        votes[lemma] += item.votes[word]
        judges[lemma] += count
    target = swords_lemma(item.target.word, item, lemmatize)
    return {
        lemma: votes[lemma] / count for lemma, count in judges.items() if count and lemma != target
    }


def swords_predictions(item: Item, ranked: Ranked, lemmatize: Lemmatizer) -> list[str]:
    """Distinct lemmas by their best score, without the target's own."""
    best: dict[str, float] = {}
    for word, score in ranked:
        lemma = swords_lemma(word, item, lemmatize)
        best[lemma] = max(score, best.get(lemma, score))
    best.pop(swords_lemma(item.target.word, item, lemmatize), None)
    return sorted(best, key=lambda lemma: -best[lemma])


def score_swords(predicted: Sequence[str], gold: Mapping[str, float]) -> dict[str, Ratio]:
    """SWORDS's figures under their official names."""
    levels = {
        "a": {word for word, share in gold.items() if share > 0.5},
        "c": {word for word, share in gold.items() if share >= 0.1},
    }
    judged = [word for word in predicted if word in gold]
    ratios = {
        f"{mode}_{level}_f@10": f_at_ten(words, right)
        for mode, words in (("strict", predicted), ("lenient", judged))
        for level, right in levels.items()
    }
    ratios["strict_c_p@1"] = precision_at_one(predicted, levels["c"])
    # The official scorer counts a target with no true label as -1.
    ratios["gap_rat"] = (gap(predicted, gold) if any(gold.values()) else -1, 1)
    return ratios


def score_semeval_gap(item: Item, predicted: Sequence[str]) -> dict[str, Ratio]:
    """Melamud's GAP with `no-mwe`: no phrases, and no item whose gold is all phrases."""
    gold = {w.strip(): votes for w, votes in item.votes.items() if not is_phrase(w.strip())}
    words = [word for word in predicted if not is_phrase(word)]
    return {"gap": (gap(words, gold), 1) if any(gold.values()) else (0, 0)}


def score_words(predicted: Sequence[str], gold: Mapping[str, float], task: str) -> dict[str, Ratio]:
    """For gold with no scorer of its own. A target with no right word is not counted."""
    right = {word for word, votes in gold.items() if votes > 0}
    if task == "rank":
        return {"gap": (gap(predicted, gold), 1) if right else (0, 0)}
    ratios = {
        "p@1": precision_at_one(predicted, right),
        "p@3": (len(right.intersection(predicted[:3])), 3),
        "f@10": f_at_ten(predicted, right),
    }
    return ratios if right else dict.fromkeys(ratios, (0, 0))


def is_phrase(word: str) -> bool:
    """Whether `no-mwe` drops a word."""
    return " " in word or "-" in word


def score_semeval(
    item: Item, best: Sequence[str] | None, oot: Sequence[str] | None
) -> dict[str, Ratio]:
    """The figures of the task's score.pl, for whichever answers are given, and P@1 and F.

    `best` and `oot` are recall, over all items; their `_precision` is over those answered.
    """
    votes = {word: count for word, count in item.votes.items() if "pn" not in word}
    total = sum(votes.values())
    counted = total >= 2
    gold = {word.replace("-", " ").replace("'", "", 1): count for word, count in votes.items()}
    # score.pl takes the first word for the mode, unless a later one ties with it.
    mode, first = next(iter(votes.items()), ("", 0))
    has_mode = counted and list(votes.values()).count(first) == 1
    ratios: dict[str, Ratio] = {}
    for name, given in (("best", best), ("oot", oot)):
        if given is None:
            continue
        answers = [_semeval_answer(word) for word in (given if name == "best" else given[:TOP])]
        credit = counted * sum(gold.get(word, 0) for word in answers) / max(total, 1)
        credit /= max(len(answers), 1) if name == "best" else 1
        # It forgives a hyphen in the mode for best, but not for oot.
        sought = mode.replace("'", "", 1).replace("-", " " if name == "best" else "-")
        found = has_mode and sought in (answers[:1] if name == "best" else answers)
        ratios[name] = (credit, counted)
        ratios[f"{name}_mode"] = (found, has_mode)
        ratios[f"{name}_precision"] = (credit, counted and bool(answers))
        ratios.setdefault("p@1", precision_at_one(answers, set(gold)) if counted else (0, 0))
        if name == "oot":
            ratios["f@10"] = (
                f_at_ten(list(dict.fromkeys(answers)), set(gold)) if counted else (0, 0)
            )
    return ratios


def _semeval_answer(word: str) -> str:
    return re.sub(r"^non[- ]", "non", word).replace("-", " ").replace("'", "", 1)
