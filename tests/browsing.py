"""Driving the writing page in a real Chromium."""

import re

from playwright.sync_api import expect

CENTRE_OF = """(word) => {
    const mirror = document.getElementById("mirror");
    const walker = document.createTreeWalker(mirror, NodeFilter.SHOW_TEXT);
    while (!walker.nextNode().data.includes(word));
    const [node, range] = [walker.currentNode, document.createRange()];
    range.setStart(node, node.data.indexOf(word));
    range.setEnd(node, node.data.indexOf(word) + word.length);
    const box = range.getBoundingClientRect();
    return [box.x + box.width / 2, box.y + box.height / 2];
}"""
expect.set_options(timeout=30_000)


def draft(page):
    return page.get_by_label("Your text")


def click(page, word):
    page.mouse.click(*page.evaluate(CENTRE_OF, word))


def option(page, word):
    return page.get_by_role("listbox").get_by_role("option", name=re.compile(f"^{word},"))


def open_file(page, path):
    page.locator("#file").set_input_files(path)
    expect(page.locator("#about")).to_contain_text(path.name)


def downloaded(page, path):
    with page.expect_download() as download:
        page.get_by_role("button", name="Download").click()
    download.value.save_as(path)
    return path
