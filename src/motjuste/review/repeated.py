"""The check `repeated`: a word that is echoed nearby, or used far more than usual."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator

from motjuste.languages.protocol import PARTS_OF_SPEECH, Word
from motjuste.review.leads import Lead, Weights, chance
from motjuste.review.passages import Passage
from motjuste.substitute.results import TRUSTED, Result, Suggestion
from motjuste.text.spans import Target

NEARBY = 40  # words
_OFTEN, _FAR_MORE = 4, 10  # uses, and how many times the usual rate


class Repeated:
    """A `Check`. Fitted `weights` tell an echo from a term, the subject, or a figure of speech."""

    def __init__(self, passages: Iterable[Passage], weights: Weights) -> None:
        self._weights, self._length = weights, 0
        self._uses, self._pairs = Counter[str](), Counter[tuple[str, str]]()
        self._headed, self._second_use = set[str](), dict[str, int]()
        for number, passage in enumerate(passages):
            self._length += len(passage.tokens)
            for place, word in passage.content.items():
                self._uses[word.lemma] += 1
                if self._uses[word.lemma] == 2:
                    self._second_use[word.lemma] = passage.segment.starts[
                        passage.tokens[place].start
                    ]
                if following := passage.content.get(place + 1):
                    self._pairs[word.lemma, following.lemma] += 1
                if passage.segment.kind == "heading" or (not number and len(passage.tokens) < 15):
                    self._headed.add(word.lemma)

    def leads(self, passage: Passage) -> Iterator[Lead]:
        """See `Check`."""
        return (lead for lead in self.suspects(passage) if chance(self._weights, lead.cues) >= 0.5)

    def suspects(self, passage: Passage) -> Iterator[Lead]:
        """Every echo and overuse, with the cues by which it is judged."""
        latest: dict[str, list[int]] = {}
        for place, word in passage.content.items() if passage.segment.kind != "heading" else ():
            token, uses = passage.tokens[place], self._uses[word.lemma]
            near = [other for other in latest.get(word.lemma, ()) if place - other <= NEARBY]
            latest[word.lemma] = [*near, place]
            is_late = passage.segment.starts[token.start] > self._second_use.get(
                word.lemma, math.inf
            )
            overused = (
                is_late
                and uses >= _OFTEN
                and word.pos != "noun"
                and self._excess(word) >= _FAR_MORE
            )
            target = Target(passage.text, token.start, token.end)
            is_doubled = token.word in (passage.word_at(place - 1), passage.word_at(place + 1))
            is_free = passage.language.is_free(target) and not is_doubled
            if not (near or overused) or not is_free or passage.language.only_stresses(token.word):
                continue
            cues = self._cues(passage, place, word)
            if near:
                cues |= _echo(passage, place, near)
                message = f'"{passage.word_at(near[-1])}" was used {_ago(place - near[-1])}.'
            else:
                message = f'"{word.lemma}" is used {uses} times, far more than usual.'
            echoed = tuple(passage.tokens[other][1:] for other in near)
            yield Lead(target.span, message, _trusted, cues=cues, echoed=echoed)

    def _excess(self, word: Word) -> float:
        return float(self._uses[word.lemma] / (self._length * 10 ** (word.zipf - 9)))

    def _cues(self, passage: Passage, place: int, word: Word) -> dict[str, float]:
        before, after = (passage.content.get(place + step) for step in (-1, 1))
        pairs = [
            self._pairs[one.lemma, two.lemma]
            for one, two in ((before, word), (word, after))
            if one and two
        ]
        is_noun, uses = word.pos == "noun", math.log(min(self._uses[word.lemma], 12))
        return {pos: word.pos == pos for pos in PARTS_OF_SPEECH} | {
            "frequency": word.zipf,
            "very common": max(word.zipf - 5.3, 0),
            "uses, as a noun": uses * is_noun,
            "uses, otherwise": uses * (not is_noun),
            "in a heading": word.lemma in self._headed,
            "in a recurring pair": max(pairs, default=0) > 1,
            "beside another noun": is_noun and any(w and w.pos == "noun" for w in (before, after)),
            "length of its paragraph": math.log(min(len(passage.tokens), 40)),
        }


def _echo(passage: Passage, place: int, near: list[int]) -> dict[str, float]:
    def same(step: int) -> bool:
        return passage.word_at(place + step) == passage.word_at(near[-1] + step)

    here, there = (passage.sentence(passage.tokens[n].start) for n in (place, near[-1]))
    return {
        "an echo": 1,
        "nearness": math.log(NEARBY / (place - near[-1])),
        "almost adjacent": place - near[-1] < 4,
        "same sentence": here == there,
        "next sentence": here[0] == there[1],
        "same form": same(0),
        "same word before": same(-1),
        "same word after": same(1),
        "third time": len(near) > 1,
    }


def _ago(words: int) -> str:
    return "just before" if words < 3 else f"{words} words before"


def _trusted(result: Result) -> list[Suggestion] | None:
    """Part of an expression is not the same word."""
    if result.note or any("_" in sense.id for sense in result.senses[:1]):
        return None
    found = [suggestion for suggestion in result.suggestions if not suggestion.informal]
    return found if found and found[0].score >= TRUSTED else None
