"""The processor time of a key in the page, in a draft of 20,000 words with findings on.

python benchmarks/keys.py ADDRESS DOCUMENT...
"""

import shutil
import sys
from itertools import cycle
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

WORDS, KEYS = 20_000, "and so on, and so forth " * 4


def main(address, *paths):
    text, parts = "", cycle(Path(path).read_text("utf-8") for path in paths)
    while len(text.split()) < WORDS:
        text += next(parts) + "\n"
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.goto(address)
        page.evaluate(
            "(text) => localStorage.setItem('motjuste.draft', JSON.stringify(text))", text
        )
        page.reload()
        page.get_by_role("switch", name="Review").check()
        expect(page.locator("#findings li").first).to_be_visible(timeout=60_000)
        expect(page.locator("#progress")).to_contain_text("findings", timeout=600_000)
        page.wait_for_load_state("networkidle")
        page.locator("#scroller").evaluate("(view) => (view.scrollTop = view.scrollHeight / 2)")
        page.mouse.click(400, 400)
        session = page.context.new_cdp_session(page)
        session.send("Performance.enable")

        def seconds():
            metrics = session.send("Performance.getMetrics")["metrics"]
            return next(metric["value"] for metric in metrics if metric["name"] == "ThreadTime")

        began = seconds()
        page.keyboard.type(KEYS, delay=80)
        cost = 1000 * (seconds() - began) / len(KEYS)
        print(f"{cost:.1f} ms a key, with {page.locator('#progress').inner_text()}")


if __name__ == "__main__":
    main(*sys.argv[1:])
