import bz2
import gzip
import lzma
import random
import textwrap
import unicodedata

import pytest

from motjuste import Edit, MotjusteError
from motjuste.index.building import corpus_files
from motjuste.storage.files import atomic
from motjuste.text.edits import match_case
from motjuste.text.files import read_text
from motjuste.text.sentences import MAX_SENTENCE, read_sentences, sentence_ends
from motjuste.text.spans import Target, find_target
from motjuste.text.windows import REACH, clean, sentence_around, window_around

PIECES = ["a", "é", "e\u0301", "猫", "🎉", " ", " ", "\t", "\r\n", ". T", "'", "-", "word"]


def noise(rng, most):
    return "".join(rng.choices(PIECES, k=rng.randrange(most)))


def test_offsets_count_code_points_in_the_text_without_brackets():
    rng = random.Random(0)
    for _ in range(300):
        left, right = noise(rng, 30), noise(rng, 30)
        target = find_target(f"{left}[big]{right}")
        assert target == Target(f"{left}big{right}", len(left), len(left) + 3)
        assert Edit(*target.span, "vast").apply(target.text) == f"{left}vast{right}"


@pytest.mark.parametrize("cut", [window_around, lambda target: sentence_around(target, "en")])
def test_a_window_keeps_its_target_and_stays_small(cut):
    rng = random.Random(1)
    for _ in range(300):
        left, word = noise(rng, 700), f"x{noise(rng, 4)}x"
        window = cut(Target(left + word + noise(rng, 700), len(left), len(left + word)))
        assert window.word == clean(word)
        assert len(window.text) <= 2 * REACH + len(word)


def test_a_long_sentence_stands_alone_and_a_short_one_gets_company():
    long = "The committee, which Dr. Lee chairs, [rejected] the offer after a long debate."
    alone = sentence_around(find_target(f"It rained. {long} We left."), "en")
    assert alone.text == find_target(long).text
    assert (
        sentence_around(find_target("It rained. We [left]. Odd."), "en").text
        == "It rained. We left. Odd."
    )


def test_a_note_in_brackets_is_not_the_target():
    target = find_target("See note [3] for a [good] example")
    assert (target.text, target.word) == ("See note [3] for a good example", "good")


def test_with_a_span_or_a_word_brackets_are_text():
    assert find_target("a [big] win", span=(8, 11)).word == "win"
    assert find_target("a [big] win", word="big").span == (3, 6)


def test_a_word_is_found_whole_in_any_case_and_normal_form():
    text = unicodedata.normalize("NFD", "Cafés and a Café")
    assert find_target(text, word="café").start == text.rindex("Caf")
    assert find_target("The bank by the bank", word="bank", nth=2).span == (16, 20)


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        ("", {}, "empty"),
        ("no brackets", {}, "no target"),
        ("empty [ ] brackets", {}, "no target"),
        ("[one] and [two]", {}, r"\[one\], \[two\]"),
        ("bank by bank", {"word": "bank"}, "--nth"),
        ("bank by bank", {"word": "bank", "nth": 3}, "from 1 to 2"),
        ("embankment", {"word": "bank"}, "not in the text"),
        ("short", {"span": (2, 9)}, "not within"),
        ("short", {"span": (1.5, "2")}, "whole numbers"),
        ("a b", {"span": (1, 2)}, "white space"),
        (f"[{'a' * 101}]", {}, "limit is 100"),
        pytest.param("a" * 1_000_001, {}, "limit is 1,000,000", id="too long"),
        (None, {}, "must be a string"),
    ],
)
def test_a_bad_target_says_what_to_do(text, options, message):
    with pytest.raises(MotjusteError, match=message):
        find_target(text, **options)


@pytest.mark.parametrize(
    ("model", "expected"),
    [("huge", "very big"), ("Huge", "Very big"), ("HUGE", "VERY BIG"), ("Gave Up", "Very Big")],
)
def test_letter_case_follows_the_target(model, expected):
    assert match_case("very big", model) == expected


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.encode(),
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: text.encode("utf-16-be"),
        lambda text: text.encode("cp1252"),
        lambda text: text.replace("\n", "\r\n").encode(),
        lambda text: text.replace("\n", "\r").encode(),
        lambda text: gzip.compress(text.encode("utf-16")),
        lambda text: lzma.compress(text.encode()),
        lambda text: bz2.compress(text.encode(), 1),
        lambda text: text.encode("utf-32"),
    ],
)
def test_a_file_reads_the_same_however_it_was_saved(tmp_path, save):
    text = "The café’s “menu” – €5.\nSecond line.\n"
    (tmp_path / "file").write_bytes(save(text))
    assert read_text(tmp_path / "file") == text


@pytest.mark.parametrize(
    ("content", "message"),
    [(lzma.compress(b"words " * 999)[:-20], "cut short"), (b"\x89PNG\0\0\0\rIHDR", "not a text")],
)
def test_an_unreadable_file_is_named(tmp_path, content, message):
    (tmp_path / "file").write_bytes(content)
    with pytest.raises(MotjusteError, match=message):
        read_text(tmp_path / "file")


@pytest.mark.parametrize("layout", ["lines", "paragraph", "wrapped"])
def test_sentences_are_the_same_in_any_layout(tmp_path, layout):
    sentences = [
        "Dr. Lee met J. Smith in the U.S. Army.",
        '"Was it late?" she asked.',
        "It was!",
    ] * 8
    prose = " ".join(sentences)
    text = {"lines": "\n".join(sentences), "paragraph": prose, "wrapped": textwrap.fill(prose, 50)}
    (tmp_path / "file").write_text(text[layout])
    assert list(read_sentences(tmp_path / "file", "en")) == sentences


def test_text_without_stops_is_cut_up(tmp_path):
    (tmp_path / "file").write_text("word " * 5000)
    pieces = list(read_sentences(tmp_path / "file", "en"))
    assert max(map(len, pieces)) <= MAX_SENTENCE
    assert " ".join(pieces).split() == ["word"] * 5000


def test_a_failed_write_leaves_the_old_file(tmp_path):
    (tmp_path / "file").write_text("old")
    with pytest.raises(KeyboardInterrupt), atomic(tmp_path / "file") as stream:
        stream.write(b"new")
        raise KeyboardInterrupt
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("Zażółć gęślą jaźń, to jest duży dom.", "iso8859_2"),
        ("Это очень большой дом у реки.", "cp1251"),
        ("È una città più bella, perché sì.", "mac_roman"),
    ],
)
def test_another_alphabet_is_read_and_the_guess_is_told(tmp_path, caplog, text, encoding):
    (tmp_path / "file").write_bytes(text.encode(encoding))
    assert read_text(tmp_path / "file") == text
    assert "--encoding" in caplog.text


def test_a_named_encoding_settles_what_the_bytes_cannot(tmp_path):
    (tmp_path / "file").write_bytes("Wałęsa".encode("iso8859_2"))
    assert read_text(tmp_path / "file", "ISO-8859-2") == "Wałęsa"
    with pytest.raises(MotjusteError, match=r"line 1.*--encoding"):
        read_text(tmp_path / "file", "utf-8")
    with pytest.raises(MotjusteError, match="no encoding"):
        read_text(tmp_path / "file", "rot13")


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "utf-16"])
@pytest.mark.parametrize("lead", [65_530, 65_533, 65_535, 200_000])
def test_a_letter_or_a_line_end_between_two_blocks_is_whole(tmp_path, encoding, lead):
    text = "a" * lead + "\r\nThe café’s “menu”.\r\n" * 3
    (tmp_path / "file").write_bytes(text.encode(encoding))
    assert read_text(tmp_path / "file") == text.replace("\r", "")


def test_a_corpus_folder_gives_only_its_real_files(tmp_path):
    for name in ("._a.txt", "a.txt", "B.TXT", "a.txt~", "c.txt.xz", "d.txt.bak"):
        (tmp_path / name).write_bytes(b"")
    assert [path.name for path in corpus_files([tmp_path])] == ["B.TXT", "a.txt", "c.txt.xz"]


@pytest.mark.parametrize(
    ("lang", "first"),
    [("en", "Smith et al. (2020) said so. "), ("it", "Parla l'avv. Rossi, a pag. 3 del testo. ")],
)
def test_an_abbreviation_ends_no_sentence(lang, first):
    assert list(sentence_ends(f"{first}Amen.", lang)) == [len(first)]
