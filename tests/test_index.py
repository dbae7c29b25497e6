import random
import struct
import subprocess
import sys
import time
from collections import Counter
from pathlib import Path

import numpy as np
import pytest
from conftest import SMALL_MODEL
from sklearn.cluster import KMeans

from motjuste import MotjusteError, Suggester
from motjuste.encoders.subwords import word_vector
from motjuste.index.building import build_index
from motjuste.index.clustering import kmeans
from motjuste.index.format import load_index, shipped_index
from motjuste.index.sampling import Sampling, draw_samples
from motjuste.index.tables import compress
from motjuste.jobs.progress import silent
from motjuste.maths.arrays import cosine, unit

FIXTURES = Path(__file__).parent / "fixtures"


def random_corpus(path, sentences, seed, words=300):
    rng = random.Random(seed)
    vocabulary = [f"{a}{b}{c}" for a in "bdgkmnprst" for b in "aeiou" for c in "lmnrst"][:words]
    weights = [1 / rank for rank in range(1, words + 1)]
    lines = [" ".join(rng.choices(vocabulary, weights, k=8)) + "." for _ in range(sentences)]
    path.write_text("\n".join(lines))
    return lines


def test_every_word_gets_its_sample_from_shared_sentences(tmp_path):
    lines = random_corpus(tmp_path / "a.txt", 6000, seed=0)
    (sample,) = draw_samples([tmp_path / "a.txt"], Sampling(samples=6, max_samples=9), silent)
    for sentence, word, start, end in sample.occurrences:
        assert sample.sentences[sentence][start:end] == sample.words[word]
    counts = np.bincount(sample.occurrences[:, 1])
    assert (len(counts), counts.min(), counts.max()) == (300, 6, 9)
    assert len(sample.sentences) < 300 * 6 / 3
    assert set(sample.sentences) <= set(lines)


def test_no_file_gives_more_than_half_of_a_words_sample(tmp_path):
    large = set(random_corpus(tmp_path / "large.txt", 9000, seed=0, words=20))
    random_corpus(tmp_path / "small.txt", 150, seed=1, words=20)
    (sample,) = draw_samples(
        sorted(tmp_path.iterdir()), Sampling(samples=8, max_samples=16), silent
    )
    totals = Counter(sample.occurrences[:, 1].tolist())
    ours = Counter(word for s, word, *_ in sample.occurrences if sample.sentences[s] in large)
    assert all(total >= 8 and ours[word] <= total / 2 for word, total in totals.items())


def test_a_fallback_only_tops_up_the_words_that_the_corpus_is_short_of(tmp_path):
    files = [tmp_path / "modern.txt", tmp_path / "old.txt"]
    files[0].write_text(
        "".join(f"Modern {n} has common{' scarce' * (n < 1)}.\n" for n in range(50))
    )
    files[1].write_text("".join(f"Old {n} has common scarce archaic.\n" for n in range(50)))
    (sample,) = draw_samples(files, Sampling(samples=8, fallbacks=1, rare_samples=3), silent)
    found = Counter(
        (sample.words[word], sample.sentences[s].split()[0]) for s, word, *_ in sample.occurrences
    )
    assert found["common", "Modern"] >= 8
    assert found["common", "Old"] == 0
    assert (found["scarce", "Modern"], found["archaic", "Old"]) == (1, 3)
    assert found["scarce", "Old"] >= 2


@pytest.mark.parametrize(("samples", "most"), [(17, 17), (50, 200), (100, 101)])
def test_rounds_together_give_each_word_its_n_or_all_that_it_has(tmp_path, samples, most):
    lines = random_corpus(tmp_path / "a.txt", 4000, seed=samples)
    (tmp_path / "b.txt").write_text("\n".join(lines[:500]))
    settings = Sampling(samples=samples, max_samples=most)
    rounds = list(draw_samples(sorted(tmp_path.iterdir()), settings, silent))
    assert len(rounds) == -(-samples // 16)
    sentences = [sentence for sample in rounds for sentence in sample.sentences]
    assert len(sentences) == len(set(sentences))
    assert max(len(sample.sentences) for sample in rounds) < 2 * len(sentences) / len(rounds)
    has = Counter(word for line in set(lines) for word in set(line[:-1].split()))
    got = Counter(sample.words[word] for sample in rounds for word in sample.occurrences[:, 1])
    assert all(min(samples, count) <= got[word] <= most for word, count in has.items())


def test_a_build_in_rounds_uses_every_occurrence_though_most_rounds_are_empty(
    tmp_path, small_encoder
):
    (tmp_path / "a.txt").write_text("The cat sat.\nThe dog ran.\nA cat ran home.\n")
    settings = Sampling(samples=300, max_samples=300)
    index = build_index([tmp_path / "a.txt"], tmp_path / "index", small_encoder, settings)
    assert index.words == ["cat", "ran", "dog", "home", "sat"]
    assert index.settings["occurrences"] == 7


def test_the_seed_decides_the_sample(tmp_path):
    files = [tmp_path / "a.txt"]
    random_corpus(files[0], 3000, seed=0)
    first, again, other = (
        list(next(draw_samples(files, Sampling(samples=2, seed=seed), silent)).sentences)
        for seed in (1, 1, 2)
    )
    assert first == again != other


def test_the_vocabulary_is_whole_lower_case_words(tmp_path):
    (tmp_path / "a.txt").write_text(
        "Maria didn't pay 42 at www.shop.com for the well-worn café.", "utf-8"
    )
    words = next(draw_samples([tmp_path / "a.txt"], Sampling(), silent)).words
    assert words == ["at", "café", "for", "pay", "the"]


@pytest.mark.parametrize("seed", range(5))
def test_kmeans_is_as_good_as_scikit_learns(seed):
    rng = np.random.default_rng(seed)
    points = rng.normal(size=(4, 20))[rng.integers(4, size=60)] * 3 + rng.normal(size=(60, 20))
    weights = kmeans(points @ points.T, 4, rng)
    error = np.square(points - (weights @ points)[weights.argmax(axis=0)]).sum()
    assert error == pytest.approx(KMeans(4, n_init=5, random_state=0).fit(points).inertia_, 1e-4)


def test_kmeans_makes_no_more_clusters_than_there_are_points():
    points = np.array([[1.0, 0], [1, 0], [0, 1]])
    means = kmeans(points @ points.T, 4, np.random.default_rng(0)) @ points
    assert sorted(means.tolist()) == [[0, 1], [1, 0]]


@pytest.mark.parametrize(("words", "dim"), [(1, 8), (50, 32), (400, 500)])
def test_compressed_vectors_stay_close_and_scan_as_they_decode(words, dim):
    rng = np.random.default_rng(dim)
    values = unit(rng.normal(size=(words, 3, dim)) / np.arange(1, dim + 1) ** 0.5).astype(
        np.float32
    )
    table, rows, query = compress(values), np.arange(words), values[0, 0]
    assert cosine(table.vectors(rows), values).mean() > 0.97
    np.testing.assert_allclose(table.products(query), table.vectors(rows) @ query, atol=1e-4)
    np.testing.assert_allclose(
        table.products_of(rows, query[None])[..., 0], table.products(query), atol=1e-4
    )


@pytest.mark.parametrize("keep_layers", [False, True])
def test_one_cluster_is_the_mean_of_the_layer_sums(tmp_path, small_encoder, keep_layers):
    texts = ["the ferryman slept", "one ferryman sang badly"]
    (tmp_path / "a.txt").write_text("\n".join(texts))
    options = {"clusters": 1, "compressed": False, "keep_layers": keep_layers}
    build_index([tmp_path / "a.txt"], tmp_path / "i", small_encoder, Sampling(), **options)
    index = load_index(tmp_path / "i")
    vectors = [word_vector(own, (4, 12)) for own in small_encoder.encode(texts, [3, 4])]
    expected = unit(np.sum(vectors, axis=(0, 1)))
    np.testing.assert_allclose(index.table.vectors(index.rows["ferryman"])[0], expected, atol=1e-3)


def test_a_killed_build_resumes_and_gives_the_same_file(tmp_path, tiny_model):
    random_corpus(tmp_path / "a.txt", 12_000, seed=0)
    command = [sys.executable, "-m", "motjuste", "index", "build", tmp_path / "a.txt"]
    command += ["--model", tiny_model("bert"), "--samples", "100", "--out"]
    subprocess.run([*command, tmp_path / "whole", "--jobs", "2"], check=True)

    work = tmp_path / "stopped.motjuste-work"
    with subprocess.Popen([*command, tmp_path / "stopped", "--jobs", "1"]) as process:
        while process.poll() is None and not list(work.glob("shards-*/000001.npy")):
            time.sleep(0.005)
        process.kill()
    assert not (tmp_path / "stopped").exists()
    kept = tmp_path / "kept"
    (first,) = work.glob("shards-*/000000.npy")
    stamp = first.stat().st_mtime_ns
    work.rename(kept)

    subprocess.run([*command, tmp_path / "stopped", "--work", kept], check=True)
    assert (kept / first.relative_to(work)).stat().st_mtime_ns == stamp
    assert (tmp_path / "stopped").read_bytes() == (tmp_path / "whole").read_bytes()
    assert not (tmp_path / "whole.motjuste-work").exists()


@pytest.mark.models
def test_a_users_vocabulary_reports_what_the_corpus_lacks(cli, corpus, tmp_path):
    (tmp_path / "words.txt").write_text("big\r\nlarge\r\n\r\nunicorn\r\n")
    options = ["--vocabulary", tmp_path / "words.txt", "--model", SMALL_MODEL, "--clusters", 2]
    run = cli("index", "build", corpus, *options, "--out", tmp_path / "i", "--json")
    assert (run.records[0]["words"], run.records[0]["clusters"]) == (2, 2)
    assert "unicorn" in run.err


def test_a_build_never_overwrites_its_corpus(cli, corpus):
    before = corpus.read_bytes()
    assert cli("index", "build", corpus, "--out", corpus).status == 2
    assert corpus.read_bytes() == before


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda data: data[: len(data) // 2], "truncated"),
        (lambda data: data[:10], "truncated"),
        (lambda data: b"", "not a motjuste index"),
        (lambda data: b"word 0.1 0.2\n" * 9, "not a motjuste index"),
        (lambda data: data[:999] + bytes([data[999] ^ 1]) + data[1000:], "checksum"),
        (lambda data: data[:16] + struct.pack("<I", 99) + data[20:], "format 99.*Upgrade"),
    ],
)
def test_a_spoiled_file_gets_a_clear_error(small_index, tmp_path, spoil, message):
    (tmp_path / "i").write_bytes(spoil(small_index.read_bytes()))
    with pytest.raises(MotjusteError, match=message):
        load_index(tmp_path / "i")


def test_an_index_refuses_other_weights(small_index, tiny_model):
    with pytest.raises(MotjusteError, match=r"built with .*MiniLM.*fingerprint"):
        Suggester.load(index=small_index, model=tiny_model("bert"))


@pytest.mark.parametrize("name", ["format-1-4-bit.index", "format-1-full.index"])
@pytest.mark.models
def test_every_released_format_opens_whole(name):
    suggester = Suggester.load(index=FIXTURES / name, method="paper", rerank="none")
    found = suggester.suggest("The teacher bought a [big] house.").suggestions
    assert {suggestion.word for suggestion in found[:2]} == {"large", "huge"}
    assert {suggestion.word for suggestion in found[2:]} == {"bought", "boat", "bank"}


def test_the_shipped_index_is_what_the_docs_say(cli):
    (facts,) = cli("index", "info", "--json").records
    assert (facts["words"], facts["clusters"], facts["layers"]) == (30_000, 4, [*range(3, 11)])
    assert (facts["settings"]["samples"], facts["settings"]["words_short_of_samples"]) == (16, 0)
    assert shipped_index("en").stat().st_size <= 25_000_000


def write_vectors(folder, vectors, header):
    for k, cluster in enumerate(vectors):
        lines = [f"{word} {' '.join(map(str, vector))}" for word, vector in cluster.items()]
        (folder / "K2" / f"K{k}").mkdir(parents=True)
        head = [f"{len(cluster)} 384"] * header
        (folder / "K2" / f"K{k}" / "vec2-5.txt").write_text("\n".join(head + lines))


@pytest.mark.parametrize("header", [True, False])
@pytest.mark.models
def test_published_vectors_are_imported(cli, tmp_path, header):
    a, b, c = np.random.default_rng(0).normal(size=(3, 384))
    write_vectors(tmp_path, [{"big": a, "huge": b}, {"big": c}], header)
    cli(
        "index",
        "import",
        tmp_path,
        "--model",
        SMALL_MODEL,
        "--out",
        tmp_path / "i",
        "--full-precision",
    )
    index = load_index(tmp_path / "i")
    assert (index.words, index.layers) == (["big", "huge"], (2, 3, 4, 5))
    np.testing.assert_allclose(index.table.values, unit(np.array([[a, c], [b, b]])), atol=1e-6)


@pytest.mark.models
def test_vectors_of_another_model_are_refused(cli, tmp_path):
    write_vectors(tmp_path, [{"big": [1, 2, 3]}, {"big": [3, 2, 1]}], header=False)
    run = cli("index", "import", tmp_path, "--model", SMALL_MODEL, "--out", tmp_path / "i")
    assert run.status == 1
    assert "line 1 has 3 values" in run.err
    assert not (tmp_path / "i").exists()
