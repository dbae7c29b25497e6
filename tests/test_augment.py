import csv
import io
import itertools
import json
import random
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from tiny import SENTENCES

from motjuste import Edit, MotjusteError
from motjuste.substitute.tokens import retokenised, token_spans
from motjuste.text.edits import apply_all

REVIEW = "The film has a strange plot, but the acting is excellent and the ending surprised me."


def variants(suggester, text, **options):
    return next(suggester.augment([text], **options))


def test_variants_are_distinct_and_their_edits_make_them(fluent):
    found = variants(fluent, REVIEW, n=5)
    assert len({REVIEW, *(variant.text for variant in found)}) == 6
    for variant in found:
        assert len(variant.edits) == 2  # 15% of 16 words
        first, second = variant.edits
        assert first.apply(second.apply(REVIEW)) == variant.text


def test_a_short_text_gets_fewer_variants_and_no_copies(fluent):
    texts = [variant.text for variant in variants(fluent, "Nice work", n=50)]
    assert 0 < len(texts) == len(set(texts) - {"Nice work"}) < 50
    assert variants(fluent, "") == variants(fluent, REVIEW, rate=0) == []


def test_the_seed_alone_decides_and_global_state_is_untouched(fluent):
    before = random.getstate(), np.random.get_state()[1].tolist()
    alone = variants(fluent, REVIEW, seed=1)
    assert list(fluent.augment([*SENTENCES[:5], REVIEW], seed=1))[-1] == alone
    assert variants(fluent, REVIEW, seed=2) != alone
    assert (random.getstate(), np.random.get_state()[1].tolist()) == before


def test_texts_are_read_as_they_are_needed(fluent):
    assert next(fluent.augment(itertools.repeat(REVIEW)))
    with pytest.raises(MotjusteError, match="in a list"):
        fluent.augment(REVIEW)
    with pytest.raises(MotjusteError, match="from 0 to 1"):
        fluent.augment([REVIEW], rate=15)


@pytest.mark.parametrize(
    "part",
    [
        *(
            " not ",
            " never ",
            "Grace Hope",
            " three ",
            " 42 ",
            "https://big.example/great?small=big",
        ),
        *(
            "`big large`",
            "big_house",
            "bigHouse",
            "start(big)",
            "--quick",
            "#great",
            "<b>",
            "{big}",
        ),
        *("looked after", "piece of cake", "well-known"),
    ],
)
def test_what_carries_the_meaning_is_left_alone(fluent, part):
    found = variants(fluent, f"A strange man said {part.strip()} to the tiny child.", n=6, rate=1)
    assert found
    assert all(part in variant.text for variant in found)


def test_words_and_spans_can_be_protected(fluent):
    found = variants(fluent, (REVIEW, [(0, 8)]), rate=1, protect=["Strange plot"])
    assert found
    assert all(variant.text.startswith("The film has a strange plot") for variant in found)


def test_tags_follow_their_tokens_and_entities_stay(fluent):
    tokens = "The Great Wall is a huge structure and we quickly left".split()
    tags = [0, 1, 2, *[0] * 8]
    (found,) = fluent.augment_tokens([(tokens, tags)], rate=1)
    assert found
    for variant in found:
        assert variant.tokens != tokens
        assert [(t, tag) for t, tag in zip(variant.tokens, variant.tags, strict=True) if tag] == [
            ("Great", 1),
            ("Wall", 2),
        ]


def test_retokenising_agrees_with_editing_the_text():
    rng = random.Random(0)
    for _ in range(200):
        tokens = rng.choices(["a", "big", "é🎉", "."], k=9)
        spans = token_spans(tokens)
        firsts = sorted(rng.sample([0, 3, 6], 2))
        edits = [
            Edit(spans[i][0], spans[i + rng.randrange(3)][1], rng.choice(["x", "x y z"]))
            for i in firsts
        ]
        new, origins = retokenised(tokens, edits)
        assert " ".join(new) == apply_all(" ".join(tokens), edits)
        assert all(
            token in "xyz" or tokens[origin] == token
            for token, origin in zip(new, origins, strict=True)
        )


@pytest.mark.models
def test_conll_comes_out_as_conll(cli):
    rows = [
        "-DOCSTART- -X- O",
        "",
        "Maria NNP B-PER",
        "bought VBD O",
        "a DT O",
        "huge JJ O",
        "house NN O",
        "",
    ]
    run = cli("augment", "--input", "-", "-n", 2, stdin="\n".join(rows).encode())
    start, *found = (block.split("\n") for block in run.out.strip().split("\n\n"))
    assert (start, len(found)) == (rows[:1], 2)
    for lines in found:
        assert lines[0] == "Maria NNP B-PER"
        assert lines != rows[2:7]
        assert all(line.split()[2] == "O" for line in lines[1:])


@pytest.mark.models
def test_a_csv_keeps_its_other_columns(cli):
    run = cli(
        "augment",
        "--input",
        "-",
        "--column",
        "review",
        stdin=f'label,review\npos,"{REVIEW}"\n'.encode(),
    )
    rows = list(csv.DictReader(io.StringIO(run.out)))
    assert [(row["label"], row["variant"]) for row in rows] == [
        ("pos", "1"),
        ("pos", "2"),
        ("pos", "3"),
    ]
    assert (
        apply_all(REVIEW, [Edit(**edit) for edit in json.loads(rows[0]["edits"])])
        == rows[0]["review"]
    )


def test_every_content_word_gets_its_suggestions(fluent):
    text = "She bought a big house."
    results = list(fluent.suggest_all(text, 3, simpler=False))
    assert [result.target for result in results] == ["bought", "big", "house"]
    assert results[1] == fluent.suggest(text, 3, word="big")


def test_threads_and_neighbours_change_no_suggestion(fluent):
    texts = [sentence.replace("big", "[big]") for sentence in SENTENCES if "big" in sentence][:24]
    alone = [fluent.suggest(text) for text in texts]
    with ThreadPoolExecutor(6) as pool:
        assert list(pool.map(fluent.suggest, texts[::-1])) == alone[::-1]
