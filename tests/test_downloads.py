"""Getting and keeping a model, with a stand-in for the hub on loopback."""

import hashlib
import json
import os
import shutil
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
from conftest import program

from motjuste import MotjusteError, Suggester
from motjuste.encoders import hub
from motjuste.encoders.loading import load_encoder
from motjuste.index.format import default_model
from motjuste.substitute.loading import BASELINE_MODEL, MULTILINGUAL_BASELINE_MODEL

PINNED, NEWER = "a" * 40, "b" * 40
FILES = ("config.json", "tokenizer.json", "tokenizer_config.json", "model.safetensors")
SUGGEST = [sys.executable, "-m", "motjuste", "suggest", "a [big] house"]


class Hub(BaseHTTPRequestHandler):
    def do_HEAD(self):
        *_, revision, name = self.path.split("/")
        self.server.asked.append(revision)
        folder = self.server.revisions.get(revision)
        data = Path(folder, name).read_bytes() if folder else b""
        self.send_response(200 if folder else 404)
        self.send_header("X-Repo-Commit", NEWER if revision == "main" else revision)
        self.send_header("ETag", hashlib.sha256(data).hexdigest())
        self.send_header("Content-Length", len(data))
        self.end_headers()
        return data

    def do_GET(self):
        data = self.do_HEAD()
        self.wfile.write(b"" if self.server.drops else data)

    def log_message(self, *arguments):
        pass


@pytest.fixture
def served(tiny_model, tmp_path, monkeypatch):
    """A hub that has the pinned model `our/tiny`, and an empty cache."""
    from huggingface_hub import constants

    files = {name: Path(tiny_model("bert"), name).read_bytes() for name in FILES}
    digests = {name: hashlib.sha256(data).hexdigest() for name, data in files.items()}
    monkeypatch.setattr(hub, "pins", lambda: {"our/tiny": {"revision": PINNED, "files": digests}})
    monkeypatch.setenv("HF_HUB_CACHE", str(tmp_path / "hub"))
    with ThreadingHTTPServer(("127.0.0.1", 0), Hub) as server:
        server.asked, server.drops, server.revisions = [], False, {PINNED: tiny_model("bert")}
        address = f"http://127.0.0.1:{server.server_port}"
        monkeypatch.setattr(constants, "ENDPOINT", address)
        monkeypatch.setattr(constants, "HF_HUB_OFFLINE", False)
        template = address + "/{repo_id}/resolve/{revision}/{filename}"
        monkeypatch.setattr(constants, "HUGGINGFACE_CO_URL_TEMPLATE", template)
        monkeypatch.setattr("time.sleep", lambda seconds: None)  # between the client's retries
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


def fingerprint(model, engine="onnx"):
    return load_encoder(model, engine).info.fingerprint


def test_every_default_model_is_pinned():
    defaults = {*map(default_model, ("en", "it")), BASELINE_MODEL, MULTILINGUAL_BASELINE_MODEL}
    assert defaults <= hub.pins().keys()


@pytest.mark.parametrize("engine", ["onnx", "torch"])
def test_a_new_upload_changes_nothing(served, tiny_model, engine):
    served.revisions["main"] = tiny_model("bert", seed=1)
    assert fingerprint("our/tiny", engine) == fingerprint(tiny_model("bert"))
    assert "main" not in served.asked


def test_a_mirror_with_only_main_serves_if_its_files_are_right(served, tiny_model):
    served.revisions = {"main": tiny_model("bert", seed=1)}
    with pytest.raises(MotjusteError, match="not that of revision"):
        fingerprint("our/tiny")
    served.revisions = {"main": tiny_model("bert")}
    assert fingerprint("our/tiny") == fingerprint(tiny_model("bert"))
    served.asked.clear()
    fingerprint("our/tiny")
    assert served.asked == []


def test_a_dropped_download_says_to_try_again(served):
    served.drops = True
    with pytest.raises(MotjusteError, match="broke off"):
        fingerprint("our/tiny")


def test_an_unusable_hub_cache_is_not_blamed_on_the_network(served, tmp_path):
    (tmp_path / "hub").write_text("a file")
    with pytest.raises(MotjusteError, match="Set HF_HOME"):
        fingerprint("our/tiny")


@pytest.mark.parametrize("damaged", ["layer-02.onnx", "words.npy", "manifest.json"])
def test_a_truncated_conversion_is_made_again(tiny_model, tmp_path, monkeypatch, damaged):
    monkeypatch.setenv("MOTJUSTE_CACHE", str(tmp_path))
    (before,) = load_encoder(tiny_model("bert")).encode(["a big house"], [4])
    (path,) = tmp_path.rglob(damaged)
    path.write_bytes(path.read_bytes()[: path.stat().st_size // 2])
    (after,) = load_encoder(tiny_model("bert")).encode(["a big house"], [4])
    assert (after.states == before.states).all()


def test_a_warm_cache_that_was_moved_is_only_read(served, tmp_path, monkeypatch):
    monkeypatch.setenv("MOTJUSTE_CACHE", str(tmp_path / "ours"))
    expected = fingerprint("our/tiny")
    shutil.copytree(tmp_path / "hub", tmp_path / "image" / "hub", copy_function=shutil.copyfile)
    monkeypatch.delenv("HF_HUB_CACHE")
    monkeypatch.setenv("HF_HOME", str(tmp_path / "image"))
    files = sorted(tmp_path.rglob("*"))
    served.asked.clear()
    assert fingerprint("our/tiny") == expected
    assert (sorted(tmp_path.rglob("*")), served.asked) == (files, [])


@pytest.fixture
def bare_home(tmp_path, fluent):
    """An environment with an empty home, beside the two warm caches."""
    fluent.suggest("a [big] house")
    (tmp_path / "home").mkdir()
    kept = {k: v for k, v in os.environ.items() if not k.startswith(("ORT_", "HF_", "XDG_"))}
    homes = dict.fromkeys(("HOME", "TMPDIR"), str(tmp_path / "home"))
    return kept | homes | {"HF_HUB_CACHE": str(hub._hub_cache())}


def test_a_run_leaves_nothing_outside_the_caches(bare_home):
    subprocess.run(SUGGEST, env=bare_home, cwd=bare_home["HOME"], check=True, capture_output=True)
    assert list(Path(bare_home["HOME"]).iterdir()) == []


@pytest.mark.programs
def test_the_whole_process_opens_no_connection(bare_home, tmp_path):
    watch = [program("strace"), "-f", "-qq", "-e", "trace=network,execve", "-o", tmp_path / "calls"]
    subprocess.run([*watch, *SUGGEST], env=bare_home, check=True, capture_output=True)
    calls = (tmp_path / "calls").read_text()
    assert "execve" in calls
    assert "AF_INET" not in calls


def test_the_libraries_are_told_not_to_report():
    code = "import motjuste, huggingface_hub.constants as c; print(c.HF_HUB_DISABLE_TELEMETRY)"
    bare = {k: v for k, v in os.environ.items() if "TELEMETRY" not in k}
    assert subprocess.check_output([sys.executable, "-c", code], env=bare).strip() == b"True"


def test_a_read_only_cache_needs_no_graph_of_the_index(fast, monkeypatch, tmp_path):
    expected = fast.suggest("a [big] house").to_dict()
    (tmp_path / "onnx").write_text("nothing can be written under this")
    encoder = load_encoder(default_model("en"))
    monkeypatch.setenv("MOTJUSTE_CACHE", str(tmp_path))
    found = Suggester.load(encoder=encoder, fast=True).suggest("a [big] house").to_dict()
    assert json.dumps(found) == json.dumps(expected)


@pytest.mark.models
def test_without_the_second_model_there_are_suggestions_and_one_notice(fluent, tmp_path):
    folder = hub.model_file(default_model("en"), "config.json").parent
    (tmp_path / "in.txt").write_text("She [bought] it.\nA [big] dog.\n")
    command = [*SUGGEST[:-1], "--input", tmp_path / "in.txt", "--json", "--model", folder]
    empty = os.environ | {"HF_HUB_CACHE": str(tmp_path / "empty"), "HF_HUB_OFFLINE": "1"}
    done = subprocess.run(command, env=empty, capture_output=True, text=True, check=True)
    assert json.loads(done.stdout.splitlines()[0])["suggestions"][0]["word"] == "purchased"
    assert done.stderr.count("The second model") == 1
