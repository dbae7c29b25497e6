"""The VS Code client, built by its documented command and run in a real code-server."""

import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from conftest import program
from playwright.sync_api import expect

pytestmark = pytest.mark.programs


@pytest.fixture
def workbench(tmp_path, browser, fluent, monkeypatch):
    monkeypatch.setenv("EXTENSIONS_GALLERY", "{}")  # or it asks a marketplace for updates
    source = shutil.copytree(Path(__file__).parents[1] / "editors/vscode", tmp_path / "source")
    subprocess.run([program("npm"), "run", "package"], cwd=source, check=True, timeout=300)
    data, work = tmp_path / "data", tmp_path / "work"
    work.mkdir()
    (work / "note.md").write_text("We utilize a van.\n")
    command = [
        program("code-server"),
        "--user-data-dir",
        data,
        "--config",
        tmp_path / "config.yaml",
    ]
    command += ["--extensions-dir", tmp_path / "extensions"]
    subprocess.run([*command, "--install-extension", source / "motjuste.vsix"], check=True)
    command += ["--auth=none", "--bind-addr=127.0.0.1:0", "--disable-telemetry"]
    command += ["--disable-update-check", "--disable-workspace-trust"]

    def configure(path):
        settings = {"motjuste.command": str(path), "workbench.startupEditor": "none"}
        for scope in ("User", "Machine"):  # the command's path is a setting of the machine
            (data / scope).mkdir(exist_ok=True)
            (data / scope / "settings.json").write_text(json.dumps(settings))

    configure(tmp_path / "absent")
    with (
        subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process,
        browser.new_context() as context,
    ):
        try:
            address = next(
                filter(None, (re.search(r"http://127\S+", line) for line in process.stdout))
            )[0]
            context.route(lambda url: not url.startswith(address), lambda route: route.abort())
            page = context.new_page()
            page.goto(f"{address}?folder={work}")
            page.get_by_role("treeitem", name="note.md").dblclick(timeout=90_000)
            yield page, configure
        finally:
            process.terminate()


def test_it_says_what_to_install_and_then_applies_a_quick_fix(workbench):
    page, configure = workbench
    expect(page.locator(".notifications-toasts")).to_contain_text("pipx install", timeout=60_000)
    configure(Path(sys.executable).with_name("motjuste"))
    page.reload()
    page.get_by_role("treeitem", name="note.md").dblclick(timeout=90_000)
    expect(page.locator(".squiggly-hint")).to_be_attached(timeout=45_000)
    page.locator(".view-line").first.click(position={"x": 50, "y": 8})
    page.keyboard.press("Control+.")
    expect(page.get_by_text("utilize → use", exact=True)).to_be_visible(timeout=30_000)
    page.keyboard.press("Enter")
    expect(page.locator(".view-line").first).to_have_text("We use a van.")
