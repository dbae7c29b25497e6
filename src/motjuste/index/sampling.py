"""Choosing the sentences to encode, and the occurrences to keep from them.

The corpus is streamed twice: to count words, then to draw a pool of sentences whose size depends
on the vocabulary and N alone. A greedy cover picks from the pool, whose text stays on disk.
"""

from array import array
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, islice
from pathlib import Path
from tempfile import TemporaryFile

import numpy as np

from motjuste.arrays import Array
from motjuste.errors import MotjusteError
from motjuste.languages.words import is_plain_word, word_pattern
from motjuste.progress import Progress
from motjuste.ragged import Ragged
from motjuste.text.sentences import read_sentences

_MAX_SOURCES = 32  # more files than this are dealt into groups, to keep memory flat
_POOL_PER_SAMPLE = 4
_CHUNK = 10_000


@dataclass(frozen=True)
class Sampling:
    """What to sample. `vocabulary` is the user's own list, in place of the commonest `words`.

    The last `fallbacks` files serve only the words that the others have fewer than `samples` of.
    Such rare words get `rare_samples`, if that is given.
    """

    lang: str = "en"
    words: int = 30_000
    vocabulary: tuple[str, ...] | None = None
    samples: int = 16
    max_samples: int = 64
    seed: int = 0
    fallbacks: int = 0
    rare_samples: int | None = None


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
class _Pool:
    sentences: Texts
    sources: Array  # (sentences,)
    costs: Array  # (sentences,) estimated subwords
    bounds: Array  # (sentences + 1,) each sentence's stretch of `words`
    words: Array  # (occurrences,)

    def owners(self) -> Array:
        """The sentence of each entry of `words`."""
        return np.repeat(np.arange(len(self.sentences), dtype=np.int32), np.diff(self.bounds))


def draw_sample(files: Sequence[Path], settings: Sampling, progress: Progress) -> Sample:
    """Sample a corpus. Words that it lacks are left out."""
    rng = np.random.default_rng(settings.seed)
    words, counts = _count(files, settings, progress)
    counts, wanted = _quotas(counts, settings)
    pool = _draw_pool(files, words, counts, settings, rng, progress)
    chosen = _cover(pool, counts > 0, wanted, settings, progress)
    return _harvest(pool, rng.permutation(chosen), words, counts > 0, settings, rng)


def _quotas(counts: Array, settings: Sampling) -> tuple[Array, Array]:
    """The counts without what the fallbacks are not needed for, and each word's own N."""
    main = len(counts) - bool(settings.fallbacks)
    own = counts[:main].sum(axis=0)
    wanted = np.where(
        own < settings.samples, settings.rare_samples or settings.samples, settings.samples
    )
    return np.concatenate([counts[:main], counts[main:] * (own < wanted)]), wanted


def _chunks(
    files: Sequence[Path], fallbacks: int, stage: str, progress: Progress
) -> Iterator[tuple[int, list[str]]]:
    """Runs of sentences, each with its source's number. The fallbacks are one last source."""
    main = len(files) - fallbacks
    sizes = [path.stat().st_size for path in files]
    for number, path in enumerate(files):
        progress(stage, sum(sizes[:number]), sum(sizes))
        sentences = read_sentences(path)
        while chunk := list(islice(sentences, _CHUNK)):
            yield number % _MAX_SOURCES if number < main else min(main, _MAX_SOURCES), chunk
    progress(stage, sum(sizes), sum(sizes))


def _count(
    files: Sequence[Path], settings: Sampling, progress: Progress
) -> tuple[list[str], Array]:
    """The vocabulary, and its counts: (sources, words)."""
    pattern = word_pattern(settings.lang)
    listed = set(settings.vocabulary or ())
    room = max(4 * settings.words, len(listed), 100_000)
    sources = min(len(files) - settings.fallbacks, _MAX_SOURCES) + bool(settings.fallbacks)
    counters: list[Counter[str]] = [Counter() for _ in range(sources)]
    for source, chunk in _chunks(files, settings.fallbacks, "Counting words", progress):
        found = Counter(pattern.findall("\n".join(chunk)))
        wanted = listed.__contains__ if listed else is_plain_word
        counters[source].update({word: n for word, n in found.items() if wanted(word)})
        if len(counters[source]) > 2 * room:
            counters[source] = Counter(dict(counters[source].most_common(room)))
    totals = sum(counters, Counter[str]())
    words = sorted(totals, key=lambda word: (-totals[word], word))[: len(listed) or settings.words]
    if not words:
        kind = "word of the vocabulary" if listed else "lower-case word"
        raise MotjusteError(f"The corpus has no {kind}. Check that the files hold sentences.")
    return words, np.array([[counter[word] for word in words] for counter in counters])


def _draw_pool(
    files: Sequence[Path],
    words: list[str],
    counts: Array,
    settings: Sampling,
    rng: np.random.Generator,
    progress: Progress,
) -> _Pool:
    """Keep each sentence with the chance that its rarest word calls for."""
    pattern = word_pattern(settings.lang)
    numbers = {word: number for number, word in enumerate(words)}
    # The second term gives a small file its share of a word that a large file is full of.
    # Among few files that share is up to half of N, and needs a margin.
    share = max(1, 8 / len(counts)) / (counts > 0).sum(axis=0)
    chances = settings.samples * (
        _POOL_PER_SAMPLE / counts.sum(axis=0) + share / np.maximum(counts, 1)
    )
    chances[counts == 0] = 0
    sources, costs, bounds, flat = array("i"), array("f"), array("q", [0]), array("i")

    def drawn() -> Iterator[str]:
        seen: set[int] = set()
        for source, chunk in _chunks(files, settings.fallbacks, "Drawing sentences", progress):
            chance = chances[source].tolist().__getitem__
            for sentence, draw in zip(chunk, rng.random(len(chunk)).tolist(), strict=True):
                tokens = pattern.findall(sentence)
                known = [numbers[token] for token in tokens if token in numbers]
                if known and draw < max(map(chance, known)) and hash(sentence) not in seen:
                    seen.add(hash(sentence))
                    sources.append(source)
                    # An estimate, so that every encoder gets the same sample.
                    costs.append(2 + len(sentence) / 5 + 0.7 * (len(tokens) - len(known)))
                    flat.extend(sorted(set(known)))
                    bounds.append(len(flat))
                    yield sentence

    sentences = Texts.spooled(drawn())
    return _Pool(sentences, *(np.asarray(column) for column in (sources, costs, bounds, flat)))


def _cover(
    pool: _Pool, serves: Array, samples: Array, settings: Sampling, progress: Progress
) -> list[int]:
    """Pick sentences by words still short of their `samples` per token, under a falling threshold.

    No source gives more than half of a word's sample while the others can make up the rest.
    """
    shape = serves.shape  # (sources, words)
    cells = (pool.sources[pool.owners()] * shape[1] + pool.words).astype(np.int32)
    available = np.bincount(cells, minlength=shape[0] * shape[1]).reshape(shape) * serves
    totals = available.sum(axis=0)
    room = np.maximum(-(-samples // 2), samples - (totals - available))  # (sources, words)
    if settings.fallbacks:
        room[:-1] = np.maximum(room[:-1], samples - (totals - available[-1] - available[:-1]))
        room[-1] = samples - (totals - available[-1])
    room *= serves
    short = np.minimum(samples, totals)
    wanted = int(short.sum())
    # Common words fill up from sentences picked for rare ones, so they count for little.
    worth = (samples / np.maximum(totals, samples)) ** 2
    unused = np.ones(len(pool.sentences), bool)
    chosen: list[int] = []
    while True:
        progress("Choosing sentences", wanted - int(short.sum()), wanted)
        values = (worth * (short > 0) * (room > 0)).astype(np.float32).ravel()
        gains = np.add.reduceat(values[cells], pool.bounds[:-1]) * unused / pool.costs
        if not gains.any():
            return chosen
        threshold = 0.8 * gains.max()
        hopeful = np.flatnonzero(gains >= threshold)
        for sentence in hopeful[np.argsort(-gains[hopeful], kind="stable")].tolist():
            source = pool.sources[sentence]
            words = pool.words[pool.bounds[sentence] : pool.bounds[sentence + 1]]
            words = words[(short[words] > 0) & (room[source, words] > 0)]
            if worth[words].sum() / pool.costs[sentence] >= threshold:
                short[words] -= 1
                room[source, words] -= 1
                unused[sentence] = False
                chosen.append(sentence)


def _harvest(
    pool: _Pool,
    chosen: Array,
    words: list[str],
    serves: Array,
    settings: Sampling,
    rng: np.random.Generator,
) -> Sample:
    """Keep up to `max_samples` occurrences of each word: those beyond N cost no encoding."""
    pattern = word_pattern(settings.lang)
    numbers = {word: number for number, word in enumerate(words)}
    sentences = Texts.spooled(pool.sentences[number] for number in chosen)
    rows = array("i")
    for number, sentence in enumerate(sentences):
        spans = {match.group(): match.span() for match in pattern.finditer(sentence)}
        served = serves[pool.sources[chosen[number]]]
        for word, span in spans.items():
            if word in numbers and served[numbers[word]]:
                rows.extend((number, numbers[word], *span))
    found = rng.permutation(np.asarray(rows).reshape(-1, 4))
    found = found[np.argsort(found[:, 1], kind="stable")]
    present, firsts = np.unique(found[:, 1], return_index=True)
    sources = pool.sources[chosen]
    kept = np.concatenate(
        [group[_balanced(sources[group[:, 0]], settings)] for group in np.split(found, firsts[1:])]
    )
    kept[:, 1] = np.searchsorted(present, kept[:, 1])
    ordered = kept[np.argsort(kept[:, 0], kind="stable")]
    return Sample([words[number] for number in present], sentences, ordered)


def _balanced(sources: Array, settings: Sampling) -> Array:
    """Which of a word's shuffled occurrences to keep, so that no source has more than half."""
    sizes = np.bincount(sources)
    keep = np.ones(len(sources), bool)
    for source in np.flatnonzero((2 * sizes > settings.samples) & (sizes < len(sources))):
        others = len(sources) - sizes[source]
        limit = max(settings.samples - others, min(others, -(-settings.max_samples // 2)))
        keep[np.flatnonzero(sources == source)[limit:]] = False
    return np.flatnonzero(keep)[: settings.max_samples]
