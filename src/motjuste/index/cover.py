"""Choosing few sentences from a pool that give each word its quota, and the occurrences to keep."""

from array import array
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import accumulate
from tempfile import TemporaryFile

import numpy as np

from motjuste.languages.words import word_pattern
from motjuste.maths.arrays import Array
from motjuste.maths.ragged import Ragged


@dataclass(frozen=True)
class Texts:
    """Many texts, as UTF-8 in a mapped file."""

    encoded: Ragged

    @classmethod
    def spooled(cls, texts: Iterable[str]) -> "Texts":
        """Write a stream of texts to a temporary file."""
        bounds = array("q", [0])
        with TemporaryFile() as stream:
            bounds.extend(accumulate(stream.write(text.encode()) for text in texts))
            stream.write(b"\n")  # an empty file cannot be mapped
            stream.flush()
            return cls(Ragged(np.asarray(bounds), np.memmap(stream, np.uint8, "r")[:-1]))

    def __len__(self) -> int:
        return len(self.encoded.bounds) - 1

    def __getitem__(self, number: int) -> str:
        return self.encoded[number].tobytes().decode()

    def __iter__(self) -> Iterator[str]:
        return map(self.__getitem__, range(len(self)))


@dataclass(frozen=True)
class Sample:
    """Words, commonest first; sentences in random order; and where to read each word."""

    words: list[str]
    sentences: Texts
    occurrences: Array  # (occurrences, 4): sentence, word, start, end; ordered by sentence


@dataclass(frozen=True)
class Pool:
    """Distinct sentences to choose from, and the words of the vocabulary in each."""

    vocabulary: list[str]
    lang: str
    serves: Array  # (sources, words) whether a source's sentences count for a word
    sentences: Texts
    sources: Array  # (sentences,)
    costs: Array  # (sentences,) estimated subwords
    words: Ragged

    @classmethod
    def of(
        cls, drawn: Iterable[tuple[int, str]], vocabulary: list[str], lang: str, serves: Array
    ) -> "Pool":
        """From sentences with their sources' numbers. Each has a word of the vocabulary."""
        pattern = word_pattern(lang)
        numbers = {word: number for number, word in enumerate(vocabulary)}
        sources, costs, bounds, flat = array("i"), array("f"), array("q", [0]), array("i")

        def distinct() -> Iterator[str]:
            seen: set[int] = set()
            for source, sentence in drawn:
                if hash(sentence) not in seen:
                    seen.add(hash(sentence))
                    tokens = pattern.findall(sentence)
                    known = [numbers[token] for token in tokens if token in numbers]
                    sources.append(source)
                    # An estimate, so that every encoder gets the same sample.
                    costs.append(2 + len(sentence) / 5 + 0.7 * (len(tokens) - len(known)))
                    flat.extend(sorted(set(known)))
                    bounds.append(len(flat))
                    yield sentence

        texts = Texts.spooled(distinct())
        words = Ragged(np.asarray(bounds), np.asarray(flat))
        return cls(vocabulary, lang, serves, texts, np.asarray(sources), np.asarray(costs), words)

    def cells(self) -> Array:
        """For each word of each sentence, its place in a flattened (sources, words) table."""
        starts = self.sources * len(self.vocabulary)
        cells: Array = np.repeat(starts, np.diff(self.words.bounds)) + self.words.items
        return cells

    def available(self) -> Array:
        """How many sentences could serve each word: (sources, words)."""
        found = np.bincount(self.cells(), minlength=self.serves.size)
        available: Array = found.reshape(self.serves.shape) * self.serves
        return available


def cover(pool: Pool, quotas: Array, fallback: bool, report: Callable[[int], None]) -> list[int]:
    """Pick sentences by words still short of their quota per token, under a falling threshold.

    No source gives more than half of a word's quota while the others can make up the rest, and a
    last source that is a `fallback` gives only what they lack. `report` gets how many are found.
    """
    cells, available = pool.cells(), pool.available()
    totals = available.sum(axis=0)
    room = np.maximum(-(-quotas // 2), quotas - (totals - available))  # (sources, words)
    if fallback:
        room[:-1] = np.maximum(room[:-1], quotas - (totals - available[-1] - available[:-1]))
        room[-1] = quotas - (totals - available[-1])
    room *= pool.serves
    short = np.minimum(quotas, totals)
    wanted = int(short.sum())
    # Common words fill up from sentences picked for rare ones, so they count for little.
    worth = (quotas / np.maximum(totals, quotas).clip(1)) ** 2
    unused = np.ones(len(pool.sentences), bool)
    chosen: list[int] = []
    while True:
        report(wanted - int(short.sum()))
        values = (worth * (short > 0) * (room > 0)).astype(np.float32).ravel()
        gains = np.add.reduceat(values[cells], pool.words.bounds[:-1]) * unused / pool.costs
        if not gains.any():
            return chosen
        threshold = 0.8 * gains.max()
        hopeful = np.flatnonzero(gains >= threshold)
        for sentence in hopeful[np.argsort(-gains[hopeful], kind="stable")].tolist():
            source, words = pool.sources[sentence], pool.words[sentence]
            words = words[(short[words] > 0) & (room[source, words] > 0)]
            if worth[words].sum() / pool.costs[sentence] >= threshold:
                short[words] -= 1
                room[source, words] -= 1
                unused[sentence] = False
                chosen.append(sentence)


def harvest(
    pool: Pool, chosen: list[int], least: Array, most: Array, rng: np.random.Generator
) -> Sample:
    """Keep up to `most` occurrences of each word: those beyond its quota cost no encoding."""
    pattern = word_pattern(pool.lang)
    numbers = {word: number for number, word in enumerate(pool.vocabulary)}
    order = rng.permutation(np.array(chosen, int))
    sentences = Texts.spooled(pool.sentences[number] for number in order)
    sources = pool.sources[order]
    rows = array("i")
    for number, sentence in enumerate(sentences):
        spans = {match.group(): match.span() for match in pattern.finditer(sentence)}
        served = pool.serves[sources[number]]
        for word, span in spans.items():
            if word in numbers and served[numbers[word]]:
                rows.extend((number, numbers[word], *span))
    found = rng.permutation(np.asarray(rows).reshape(-1, 4))
    found = found[np.argsort(found[:, 1], kind="stable")]
    groups = np.split(found, np.searchsorted(found[:, 1], np.arange(1, len(numbers))))
    kept = np.concatenate(
        [
            group[_balanced(sources[group[:, 0]], least[word], most[word])]
            for word, group in enumerate(groups)
        ]
    )
    return Sample(pool.vocabulary, sentences, kept[np.argsort(kept[:, 0], kind="stable")])


def _balanced(sources: Array, least: int, most: int) -> Array:
    """Which of a word's shuffled occurrences to keep, so that no source has more than half."""
    sizes = np.bincount(sources)
    keep = np.ones(len(sources), bool)
    for source in np.flatnonzero((2 * sizes > least) & (sizes < len(sources))):
        others = len(sources) - sizes[source]
        limit = max(least - others, min(others, -(-most // 2)))
        keep[np.flatnonzero(sources == source)[limit:]] = False
    return np.flatnonzero(keep)[:most]
