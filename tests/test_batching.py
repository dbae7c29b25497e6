"""Many targets and records share the model's batches, and no result shows it."""

import json
import random
import threading
from functools import partial
from pathlib import Path

import numpy as np
import pytest
from tiny import SENTENCES
from tqdm import tqdm

from motjuste.encoders.loading import load_encoder
from motjuste.encoders.onnx_model import OnnxModel, Pass
from motjuste.encoders.reading import Reading
from motjuste.errors import UsageError
from motjuste.jobs.batching import abreast, groups, together
from motjuste.records.bulk import Answerer, Job, Source
from motjuste.suggesting.answers import each_record
from motjuste.text.spans import Target

WRITTEN = Path(__file__).parents[1] / "labels" / "en" / "written.jsonl"
TEXTS = [json.loads(line)["text"] for line in WRITTEN.read_text("utf-8").splitlines()[::150]]


@pytest.fixture
def batches(monkeypatch):
    """The passes of each batch that any model runs."""
    seen, run = [], OnnxModel._batch
    monkeypatch.setattr(OnnxModel, "_batch", lambda m, batch: seen.append(batch) or run(m, batch))
    return seen


@pytest.mark.parametrize("seed", range(5))
def test_each_task_gets_its_own_answers_in_the_callers_thread(seed):
    rng, sizes, threads = random.Random(seed), [], set()
    plans = [[rng.sample(range(99), rng.randrange(3)) for _ in range(n % 4)] for n in range(30)]

    def doubled(numbers):
        sizes.append(len(numbers))
        return [2 * number for number in numbers]

    def negated(numbers):
        return [-number for number in numbers]

    def task(plan):
        threads.add(threading.get_ident())
        return [together(negated, together(doubled, numbers)) for numbers in plan]

    assert list(abreast(task, plans)) == [[[-2 * n for n in ns] for ns in plan] for plan in plans]
    assert max(sizes) > 2
    assert threads == {threading.get_ident()}


def test_a_tasks_error_is_raised_in_its_place():
    answers = abreast(lambda n: 6 // together(list, [n])[0], [3, 0, 2])
    assert next(answers) == 2
    with pytest.raises(ZeroDivisionError):
        next(answers)


def test_an_interruption_ends_every_task_that_has_begun():
    begun, ended = set(), set()

    def task(number):
        begun.add(number)
        try:
            if number == 5:
                raise KeyboardInterrupt
            together(list, [number])
        finally:
            ended.add(number)

    with pytest.raises(KeyboardInterrupt):
        list(abreast(task, range(20)))
    assert begun == ended >= {0, 5}


def test_a_stream_with_a_progress_bar_is_not_read_ahead(fast):
    read = []
    variants = fast.augment(tqdm((read.append(text) or text for text in TEXTS), disable=True))
    assert [len(read) for _ in zip(range(5), variants, strict=False)] == [1, 2, 3, 4, 5]


def test_groups_grow_and_what_was_read_before_a_fault_is_kept():
    def items():
        yield from range(9)
        raise UsageError("cut short")

    found = []
    with pytest.raises(UsageError):
        found.extend(groups(items(), lambda before: min(before + 1, 4)))
    assert found == [[0], [1, 2], [3, 4, 5, 6], [7, 8]]


@pytest.mark.parametrize("kind", ["bert", "mpnet", "electra"])
def test_candidates_of_many_sentences_share_a_batch_to_the_last_bit(tiny_model, kind, batches):
    rng = random.Random(0)
    words = ["car", "two small chairs", "an enormous boat", "sold"]
    cases = [(text, rng.sample(words, rng.randint(1, 4))) for text in rng.sample(SENTENCES, 20)]

    def swapped(encoder):
        return lambda case: Reading(encoder, Target(case[0], 4, 7), [2, 5], True).swap(case[1])

    alone = [*map(swapped(load_encoder(tiny_model(kind))), cases)]
    assert max(map(len, batches)) == 1
    for one, other in zip(
        alone, abreast(swapped(load_encoder(tiny_model(kind))), cases), strict=True
    ):
        np.testing.assert_array_equal(one, other)
    assert max(sum(bool(one.past) for one in batch) for batch in batches) > 1


def test_all_the_targets_of_a_sentence_share_its_one_pass(fluent, batches):
    text = "The cautious board rejected a generous offer after a long and bitter debate."
    results = list(fluent.suggest_all(text))
    assert sum(one.remembers for batch in batches for one in batch) == 1
    assert max(sum(bool(one.past) for one in batch) for batch in batches) > 1
    assert results == [fluent.suggest(text, span=(r.start, r.end)) for r in results]


@pytest.mark.models
@pytest.mark.parametrize("name", ["fluent", "fast"])
def test_a_list_is_varied_as_a_stream_is_but_in_fewer_batches(request, name, batches):
    suggester = request.getfixturevalue(name)
    streamed, count = list(suggester.augment(iter(TEXTS))), len(batches)
    assert list(suggester.augment(TEXTS)) == streamed
    assert len(batches) - count < count


@pytest.mark.models
def test_a_files_records_share_batches_and_keep_their_own_errors(cli, fluent, tmp_path, batches):
    lines = [f"They {verb} the plan." for verb in ["[dropped]", "[liked]", "none", "[hid]"] * 4]
    (path := tmp_path / "in.txt").write_text("\n".join(lines))
    records = cli("suggest", "--input", path, "--json").records
    assert max(map(len, batches)) > 1
    for number, (line, record) in enumerate(zip(lines, records, strict=True), 1):
        if "[" in line:
            assert record == json.loads(json.dumps(fluent.suggest(line).to_dict()))
        else:
            assert record["error"].startswith(f"Line {number}:")


def test_an_unforeseen_error_costs_no_earlier_answer(tmp_path):
    (path := tmp_path / "in.txt").write_text("".join(f"{40 - number}\n" for number in range(60)))
    answer = partial(each_record, None, task=lambda _, record: {"share": 1 / int(record["text"])})
    job, answers = Job(Source(path, form="text"), "share", lambda: Answerer(answer, lambda: 2)), []
    with pytest.raises(ZeroDivisionError):
        answers.extend(job.answers())
    assert answers == [{"share": 1 / number} for number in range(40, 0, -1)]


def test_a_conversion_by_the_first_release_still_runs():
    model = OnnxModel(Path(__file__).parent / "fixtures" / "conversion-0.1", pytest.fail, 1)
    parts = np.array([0, 7, 9, 2]), np.arange(4), np.zeros((1, 4, 4), np.float32), [1]
    expected = [-0.81, -0.4311, 1.5977, 0.2387, -0.4659, 0.9752, -1.7292, 0.6246]
    for states, _ in model.run([Pass(*parts), Pass(*parts)]):
        np.testing.assert_allclose(states[1, 0], expected, atol=1e-3)
