"""motjuste among other data tools. The recipes are run as docs/pipelines.md has them."""

import datetime
import re
import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest

from motjuste import MotjusteError

MANUAL = (Path(__file__).parents[1] / "docs" / "pipelines.md").read_text("utf-8")
RECIPES = dict(re.findall(r"^## (.*)\n(?s:[^#]*?)```python\n(?s:(.*?))```", MANUAL, re.M))
TEXTS = ["The film has a strange plot.", "The acting is excellent.", "What a dull ending."]


def run_recipe(name, folder, check=""):
    (folder / "recipe.py").write_text(f"{RECIPES[name]}\n{check}", "utf-8")
    done = subprocess.run(
        [sys.executable, "recipe.py"], cwd=folder, capture_output=True, text=True, timeout=300
    )
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.mark.models
def test_datasets_maps_in_two_processes_and_its_cache_holds(tmp_path, monkeypatch):
    monkeypatch.setenv("HF_DATASETS_CACHE", str(tmp_path / "cache"))
    pd.DataFrame({"text": TEXTS * 2}).to_csv(tmp_path / "reviews.csv", index=False)
    check = "assert all(row['variants'] for row in varied)\nprint(varied.cache_files)"
    first = run_recipe("Hugging Face datasets", tmp_path, check)
    files = {path: path.stat().st_mtime_ns for path in tmp_path.rglob("cache-*.arrow")}
    assert run_recipe("Hugging Face datasets", tmp_path, check) == first
    assert {path: path.stat().st_mtime_ns for path in tmp_path.rglob("cache-*.arrow")} == files
    assert len(files) == 2


@pytest.mark.models
@pytest.mark.parametrize(
    ("name", "check"),
    [
        ("pandas", "assert [len(variants) for variants in frame['variants']] == [2, 0]"),
        ("spaCy", "assert 'an odd' in [s.edit.text for s in doc[3]._.suggestions]"),
        ("Your own filter", "assert variants and all(keeps_the_label(text, v) for v in variants)"),
    ],
)
def test_a_recipe_works(tmp_path, name, check):
    assert run_recipe(name, tmp_path, check).strip()


@pytest.mark.parametrize("dtype", [object, "string"])
def test_a_missing_value_has_no_variants(fast, dtype):
    series = pd.Series([TEXTS[0], None, float("nan"), pd.NA], index=[9, 8, 7, 6], dtype=dtype)
    assert [len(variants) for variants in fast.augment(series, n=1)] == [1, 0, 0, 0]


def test_a_bad_item_is_named_by_its_position_and_a_table_is_refused(fast):
    with pytest.raises(MotjusteError, match=r"Item 1 .* not int"):
        list(fast.augment([TEXTS[0], 7]))
    with pytest.raises(MotjusteError, match="one column"):
        fast.augment(pd.DataFrame({"text": TEXTS}))


def test_a_filter_sees_each_variant_once_and_others_are_tried(fast):
    seen = []

    def all_but_the_first(text, variant):
        seen.append((text, variant.text))
        return len(seen) > 1

    (variants,) = fast.augment(TEXTS[:1], n=2, filter=all_but_the_first)
    assert [(TEXTS[0], variant.text) for variant in variants] == seen[1:]
    assert (len(set(seen)), list(variants[0].to_dict())) == (3, ["text", "edits"])


@pytest.mark.models
def test_parquet_goes_through_with_its_types(cli, tmp_path):
    day = datetime.date(2020, 1, 2)
    source = pd.DataFrame(
        {"text": [*TEXTS, None], "day": day, "raw": b"\xff", "label": [0, 1, 0, 1]}
    )
    source.to_parquet(tmp_path / "in.parquet")
    done = cli(
        "augment",
        "--fast",
        "-n",
        1,
        "--input",
        tmp_path / "in.parquet",
        "--output",
        tmp_path / "out.parquet",
    )
    written = pd.read_parquet(tmp_path / "out.parquet")
    assert (done.status, list(written["variant"])) == (1, [1, 1, 1, 0])
    pd.testing.assert_frame_equal(written[["day", "raw", "label"]], source[["day", "raw", "label"]])
    assert not set(written["text"][:3]) & set(TEXTS)


def test_a_damaged_parquet_file_gets_a_message(cli, tmp_path):
    (tmp_path / "in.parquet").write_bytes(b"PAR1 and no more")
    done = cli("augment", "--input", tmp_path / "in.parquet")
    assert (done.status, "as Parquet" in done.err) == (1, True)


@pytest.mark.models
def test_several_processes_write_the_same_file(cli, tmp_path):
    (tmp_path / "in.txt").write_text("\n".join(TEXTS * 4))
    for jobs in (1, 2):
        cli(
            "augment",
            "--input",
            tmp_path / "in.txt",
            "--jobs",
            jobs,
            "--output",
            tmp_path / f"{jobs}.jsonl",
        )
    assert (tmp_path / "1.jsonl").read_text() == (tmp_path / "2.jsonl").read_text()
    assert (tmp_path / "2.jsonl").read_text().count("edits") == 36
