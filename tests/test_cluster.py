"""`--scheduler`, with a real Dask scheduler and two worker processes on loopback."""

import json
import os
import random
import socket
import subprocess
import sys
import time
from contextlib import ExitStack
from dataclasses import dataclass

import pytest
from distributed import Client
from tiny import SENTENCES

LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


@dataclass
class Cluster:
    address: str
    workers: list
    homes: list


def until(condition, *processes):
    deadline = time.monotonic() + 300
    while not condition():
        assert time.monotonic() < deadline
        assert all(process.poll() is None for process in processes)
        time.sleep(0.01)


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    """Each worker has its own working folder and cache, as if on another machine."""
    with ExitStack() as stack:

        def start(*arguments):
            home = tmp_path_factory.mktemp("node")
            process = subprocess.Popen(
                [sys.executable, "-m", "dask", *arguments, *LOOPBACK],
                cwd=home,
                env=os.environ | {"MOTJUSTE_CACHE": str(home)},
                stderr=stack.enter_context((home / "log").open("w")),
            )
            stack.callback(lambda: (process.kill(), process.wait()))
            return process, home

        scheduler, home = start("scheduler", "--port", "0", "--scheduler-file", "facts")
        until(lambda: (home / "facts").exists() and (home / "facts").read_text(), scheduler)
        address = json.loads((home / "facts").read_text())["address"]
        nodes = [start("worker", address, "--nthreads", "1", "--no-nanny") for _ in range(2)]
        with Client(address) as client:
            client.wait_for_workers(2, timeout=120)
        yield Cluster(address, *map(list, zip(*nodes, strict=True)))


@pytest.fixture(scope="module")
def options(tiny_model, tmp_path_factory):
    """A build of eight shards, with a model that only the driver has."""
    rng, words = random.Random(0), " ".join(SENTENCES).lower().replace(".", "").split()
    path = tmp_path_factory.mktemp("corpus") / "corpus.txt"
    path.write_text("".join(" ".join(rng.sample(words, 4)) + ".\n" for _ in range(4000)))
    sizes = ["--samples", 4000, "--engine", "onnx"]
    return ["index", "build", path, "--model", tiny_model("bert"), *sizes]


@pytest.fixture
def local(cli, options, tmp_path_factory):
    path = tmp_path_factory.getbasetemp() / "local.index"
    if not path.exists():
        assert cli(*options, "--out", path).status == 0
    return path.read_bytes()


@pytest.mark.models
def test_a_review_is_the_local_one(cli, cluster, tmp_path):
    (draft := tmp_path / "a.txt").write_text(
        ("We utilize it. " + "It was 1984. " * 200 + "\n\n") * 5
    )
    local = cli("review", draft, "--fast", "--json").records
    assert cli("review", draft, "--fast", "--json", "--scheduler", cluster.address).records == local
    assert len(local) == 5


def test_a_clusters_index_is_the_local_one(cli, cluster, options, local, tmp_path):
    assert cli(*options, "--scheduler", cluster.address, "--out", tmp_path / "i").status == 0
    assert (tmp_path / "i").read_bytes() == local
    assert all(any(home.glob("received/*/model.safetensors")) for home in cluster.homes)


def test_augmenting_on_a_cluster_gives_the_local_answers(cli, cluster, small_index, tmp_path):
    records = [json.dumps({"id": n, "text": text}) for n, text in enumerate(SENTENCES[:12])]
    (tmp_path / "in.jsonl").write_text("\n".join([*records, '{"id": 12}']))
    (tmp_path / "style.toml").write_text('keep = ["bought"]')
    command = ["augment", "--input", tmp_path / "in.jsonl", "--index", small_index, "--json"]
    command += ["--style", tmp_path / "style.toml", "--engine", "onnx"]
    here, there = cli(*command), cli(*command, "--scheduler", cluster.address)
    assert (there.status, there.records) == (1, here.records)
    assert there.records[0]["variants"]
    assert "Line 13" in there.records[-1]["error"]
    wrong = cli(*command, "--scheduler", cluster.address, "--method", "magic")
    assert (wrong.status, wrong.out) == (2, "")


def test_a_killed_driver_leaves_nothing_on_the_workers(cluster, options, tmp_path):
    command = [*options, "--scheduler", cluster.address, "--out", tmp_path / "i"]

    def toolboxes():
        held = client.run(lambda dask_worker: list(dask_worker.plugins)).values()
        return [name for names in held for name in names if name.startswith("motjuste")]

    with (
        Client(cluster.address) as client,
        subprocess.Popen([sys.executable, "-m", "motjuste", *map(str, command)]) as driver,
    ):
        until(lambda: len(toolboxes()) == 2, driver)
        driver.kill()
        until(lambda: not toolboxes())


def test_the_index_is_the_same_when_a_worker_is_killed_halfway(cluster, options, local, tmp_path):
    command = [*options, "--scheduler", cluster.address, "--out", tmp_path / "i"]
    with subprocess.Popen([sys.executable, "-m", "motjuste", *map(str, command)]) as driver:
        until(lambda: len(list(tmp_path.rglob("*.words.npy"))) >= 3, driver)
        cluster.workers[0].kill()
        assert not (tmp_path / "i").exists()
        assert driver.wait(300) == 0
    assert (tmp_path / "i").read_bytes() == local


def test_an_address_with_no_scheduler_is_explained(cli, options, tmp_path, monkeypatch):
    monkeypatch.setattr("motjuste.jobs.cluster._CONNECT_SECONDS", 0.5)
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))  # held, and not listening
        address = f"tcp://127.0.0.1:{ours.getsockname()[1]}"
        run = cli(*options, "--scheduler", address, "--out", tmp_path / "i")
    assert (run.status, "dask scheduler" in run.err) == (1, True)


def test_nothing_imports_dask_without_a_scheduler():
    script = (
        "import sys, motjuste.apps.cli, motjuste.records.bulk, motjuste.index.building;"
        "print(sorted({'dask', 'distributed'} & set(sys.modules)))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "[]"
