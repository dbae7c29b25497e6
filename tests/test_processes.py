"""Pickling, forking, threads, and the ways of Windows."""

import copy
import os
import pickle
import subprocess
import sys
from pathlib import Path

import pytest
import typer

from motjuste import MotjusteError, Senses, Suggester
from motjuste.encoders.loading import load_encoder
from motjuste.storage.files import write_text

TEXT = "The teacher bought a [big] house."
linux = pytest.mark.skipif(sys.platform != "linux", reason="needs fork and affinity")


def python(code, *arguments, **environment):
    command = [sys.executable, "-c", code, *map(str, arguments)]
    return subprocess.check_output(command, env=os.environ | environment, text=True, timeout=120)


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda tool: pickle.loads(pickle.dumps(tool))])
def test_a_copy_answers_as_the_original(tiny_index, tiny_model, clone):
    for given in ({}, {"encoder": load_encoder(tiny_model("bert"))}, {"engine": "torch"}):
        suggester, senses = (kind.load(index=tiny_index, **given) for kind in (Suggester, Senses))
        assert clone(suggester).suggest(TEXT) == suggester.suggest(TEXT)
        assert (clone(senses).vector(TEXT) == senses.vector(TEXT)).all()


def test_a_pickle_is_small_and_the_same_in_any_process(tiny_index):
    code = """import motjuste, pickle, sys
print(pickle.dumps(motjuste.Suggester.load(index=sys.argv[1])).hex())"""
    first, second = (python(code, tiny_index, PYTHONHASHSEED=seed) for seed in "12")
    assert first == second
    assert len(first) < 2000


@linux
def test_a_forked_child_suggests_and_exits(tiny_index):
    code = f"""import motjuste, os, sys
tool = motjuste.Suggester.load(index=sys.argv[1])
expected = tool.suggest({TEXT!r})
if not os.fork():
    sys.exit(7 if tool.suggest({TEXT!r}) == expected else 1)
print(os.waitstatus_to_exitcode(os.wait()[1]))"""
    assert python(code, tiny_index, MOTJUSTE_THREADS="2") == "7\n"


@linux
def test_no_thread_leaves_the_allowed_processors(tiny_index):
    code = f"""import os, sys
os.sched_setaffinity(0, {{min(os.sched_getaffinity(0))}})
import motjuste
tool = motjuste.Suggester.load(index=sys.argv[1])
tool.suggest({TEXT!r})
print(len(set().union(*(os.sched_getaffinity(int(t)) for t in os.listdir("/proc/self/task")))))"""
    assert python(code, tiny_index) == "1\n"


def test_scores_are_the_same_with_any_number_of_threads(fluent):
    code = f"import motjuste; print(motjuste.Suggester.load().suggest({TEXT!r}))"
    runs = {python(code, OPENBLAS_NUM_THREADS=n, MOTJUSTE_THREADS=n) for n in "12"}
    assert runs == {f"{fluent.suggest(TEXT)}\n"}


def test_windows_is_told_to_leave_the_sentence_alone(cli, monkeypatch):
    seen = {}
    monkeypatch.setattr(typer.Typer, "__call__", lambda _, **given: sys.exit(seen.update(given)))
    cli("suggest", "It costs $HOME or %PATH%, a [big] sum.")
    assert seen["windows_expand_args"] is False


def test_a_file_in_use_is_not_blamed_on_disk_space(tmp_path, monkeypatch):
    def refuse(*_):
        raise PermissionError(13, "Access is denied")

    monkeypatch.setattr(Path, "replace", refuse)
    with pytest.raises(MotjusteError, match="Close any program"):
        write_text(tmp_path / "a.index", "")
