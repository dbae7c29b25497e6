"""Drawing each word's sentences from a corpus.

The corpus is streamed twice: to count words, then to draw a pool of sentences whose size depends
on the vocabulary and N alone. The pool goes to disk in slices, each enough for 16 of a word's N
sentences, and one round samples one slice. So memory grows with neither the corpus nor N.
"""

import zlib
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO

import numpy as np

from motjuste.errors import MotjusteError
from motjuste.index.cover import Pool, Sample, cover, harvest
from motjuste.jobs.progress import Progress
from motjuste.languages.words import is_plain_word, word_pattern
from motjuste.maths.arrays import Array
from motjuste.text.sentences import read_sentences

_MAX_SOURCES = 32  # more files than this are dealt into groups, to keep memory flat
_POOL_PER_SAMPLE = 4
_SAMPLES_PER_ROUND = 16
_MAX_ROUNDS = 200  # each holds a file open, and macOS allows 256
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
    encoding: str | None = None

    @property
    def rounds(self) -> int:
        """How many parts the sample is drawn in."""
        return min(-(-self.samples // _SAMPLES_PER_ROUND), _MAX_ROUNDS)


def draw_samples(files: Sequence[Path], settings: Sampling, progress: Progress) -> Iterator[Sample]:
    """Sample a corpus, one round at a time. Words that it lacks are left out."""
    rng = np.random.default_rng(settings.seed)
    words, counts = _count(files, settings, progress)
    counts, wanted = _quotas(counts, settings)
    with ExitStack() as stack:
        slices = [stack.enter_context(TemporaryFile()) for _ in range(settings.rounds)]
        for source, sentence in _draw(files, words, counts, settings, rng, progress):
            # Dealt by its text, so that repeats of a sentence meet in one slice.
            encoded = sentence.encode()
            slices[zlib.crc32(encoded) % len(slices)].write(b"%d %s\n" % (source, encoded))

        def pool(number: int) -> Pool:
            return Pool.of(_read_slice(slices[number]), words, settings.lang, counts > 0)

        later = [pool(number).available().sum(axis=0) for number in range(1, len(slices))]
        kept, total = np.zeros(len(words), int), int(wanted.sum())

        def report(found: int) -> None:
            progress("Choosing sentences", int(np.minimum(kept, wanted).sum()) + found, total)

        for number in range(len(slices)):
            left, short = len(slices) - number, (wanted - kept).clip(0)
            # An even share, or more if the later slices could not supply the rest.
            quotas = np.maximum(-(-short // left), short - sum(later[number:]))
            least = np.maximum(quotas, settings.samples // len(slices))
            most = np.maximum(quotas, -(-(settings.max_samples - kept) // left))
            current = pool(number)
            chosen = cover(current, quotas, bool(settings.fallbacks), report)
            sample = harvest(current, chosen, least, most, rng)
            kept += np.bincount(sample.occurrences[:, 1], minlength=len(words))
            yield sample
        progress("Choosing sentences", total, total)


def _quotas(counts: Array, settings: Sampling) -> tuple[Array, Array]:
    """The counts without what the fallbacks are not needed for, and each word's own N."""
    main = len(counts) - bool(settings.fallbacks)
    in_main = counts[:main].sum(axis=0)
    wanted = np.where(
        in_main < settings.samples, settings.rare_samples or settings.samples, settings.samples
    )
    return np.concatenate([counts[:main], counts[main:] * (in_main < wanted)]), wanted


def _chunks(
    files: Sequence[Path], settings: Sampling, stage: str, progress: Progress
) -> Iterator[tuple[int, list[str]]]:
    """Runs of sentences, each with its source's number. The fallbacks are one last source."""
    main = len(files) - settings.fallbacks
    sizes = [path.stat().st_size for path in files]
    for number, path in enumerate(files):
        progress(stage, sum(sizes[:number]), sum(sizes))
        sentences = read_sentences(path, settings.lang, settings.encoding)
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
    for source, chunk in _chunks(files, settings, "Counting words", progress):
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


def _draw(
    files: Sequence[Path],
    words: list[str],
    counts: Array,
    settings: Sampling,
    rng: np.random.Generator,
    progress: Progress,
) -> Iterator[tuple[int, str]]:
    """Keep each sentence, with its source, by the chance that its rarest word calls for."""
    pattern = word_pattern(settings.lang)
    numbers = {word: number for number, word in enumerate(words)}
    # The second term gives a small file its share of a word that a large file is full of.
    # Among few files that share is up to half of N, and needs a margin.
    share = max(1, 8 / len(counts)) / (counts > 0).sum(axis=0)
    chances = settings.samples * (
        _POOL_PER_SAMPLE / counts.sum(axis=0) + share / np.maximum(counts, 1)
    )
    chances[counts == 0] = 0
    for source, chunk in _chunks(files, settings, "Drawing sentences", progress):
        chance = chances[source].tolist().__getitem__
        for sentence, draw in zip(chunk, rng.random(len(chunk)).tolist(), strict=True):
            known = [numbers[token] for token in pattern.findall(sentence) if token in numbers]
            if known and draw < max(map(chance, known)):
                yield source, sentence


def _read_slice(stream: IO[bytes]) -> Iterator[tuple[int, str]]:
    stream.seek(0)
    for line in stream:
        source, sentence = line[:-1].split(b" ", 1)
        yield int(source), sentence.decode()
