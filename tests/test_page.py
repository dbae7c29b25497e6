"""The writing page, in a real Chromium."""

import re

import pytest
from conftest import program
from playwright.sync_api import expect, sync_playwright

TEXT = "🎉🎉 It was a strange day."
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
pytestmark = pytest.mark.programs
expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program("chromium"))


@pytest.fixture
def page(browser, server):
    """A fresh page, which must end with no script error and no request to anywhere else."""
    address, faults = f"http://127.0.0.1:{server.port}/", []
    with browser.new_context() as context:
        page = context.new_page()
        page.on("pageerror", faults.append)
        page.on("dialog", faults.append)
        page.on(
            "request", lambda request: request.url.startswith(address) or faults.append(request)
        )
        page.goto(address, wait_until="networkidle")
        yield page
    assert faults == []


def draft(page):
    return page.get_by_label("Your text")


def click(page, word):
    page.mouse.click(*page.evaluate(CENTRE_OF, word))


def option(page, word):
    return page.get_by_role("listbox").get_by_role("option", name=re.compile(f"^{word},"))


def test_click_replace_and_undo_after_emoji(page):
    draft(page).fill(TEXT)
    click(page, "strange")
    option(page, "odd").hover()
    expect(page.locator("#preview")).to_have_text("🎉🎉 It was an odd day.")
    option(page, "odd").click()
    expect(draft(page)).to_have_value("🎉🎉 It was an odd day.")
    page.keyboard.press("ControlOrMeta+z")
    expect(draft(page)).to_have_value(TEXT)


def test_the_keyboard_alone_replaces_a_selected_phrase_and_the_button_undoes(page):
    draft(page).fill("At noon they gave up")
    for _ in "gave up":
        page.keyboard.press("Shift+ArrowLeft")
    page.keyboard.press("Control+Enter")
    expect(page.get_by_role("status")).to_contain_text("“gave up”")
    page.keyboard.press("ArrowDown")
    expect(draft(page)).to_have_attribute("aria-activedescendant", "option-1")
    word = page.locator("#preview strong").inner_text()
    page.keyboard.press("Enter")
    expect(draft(page)).to_have_value(f"At noon they {word}")
    page.get_by_role("button", name="Undo").click()
    expect(draft(page)).to_have_value("At noon they gave up")


def test_markup_in_the_text_stays_text(page):
    text = "<script>alert(1)</script> a strange <img src=x onerror=alert(2)> strange"
    draft(page).fill(text)
    page.get_by_role("switch", name="Repeats").check()
    click(page, "strange")
    option(page, "odd").hover()
    expect(page.locator("#preview")).to_contain_text("</script> an odd <img")
    assert page.locator("main script, main img").count() == 0
    page.keyboard.press("Enter")
    expect(draft(page)).to_have_value(text.replace("a strange", "an odd"))
    page.keyboard.press("ControlOrMeta+z")
    expect(draft(page)).to_have_value(text)


def test_a_late_answer_never_edits_text_that_has_changed(page):
    page.evaluate("""() => {
        const real = window.fetch;
        window.fetch = async (path, request) => {
            const answer = await (await real(path, {...request, signal: null})).json();
            await new Promise((resolve) => (window.release = resolve));
            return {ok: true, json: async () => answer};
        };
    }""")
    draft(page).fill(TEXT)
    click(page, "strange")
    while not page.evaluate("!!window.release"):
        page.wait_for_timeout(20)
    draft(page).fill("All new")
    page.evaluate("async () => { release(); await new Promise((done) => setTimeout(done)); }")
    page.keyboard.press("Enter")
    expect(page.get_by_role("listbox")).to_be_hidden()
    expect(draft(page)).to_have_value("All new\n")


def test_the_draft_and_the_switches_survive_a_reload(page):
    draft(page).fill("What a pleasant hue.")
    page.get_by_label("Spelling").select_option("uk")
    page.get_by_label("Theme").select_option("dark")
    page.get_by_role("switch", name="Simpler").check()
    page.reload()
    expect(draft(page)).to_have_value("What a pleasant hue.")
    expect(page.get_by_role("switch", name="Simpler")).to_be_checked()
    expect(page.locator("body")).to_have_css("background-color", "rgb(25, 27, 29)")
    click(page, "hue")
    expect(option(page, "colour")).to_be_visible()
    page.keyboard.press("Escape")
    expect(page.get_by_role("listbox")).to_be_hidden()


def test_repeats_are_marked_by_lemma(page):
    draft(page).fill("🎉 The storm came, and the storms left the town.")
    page.get_by_role("switch", name="Repeats").check()
    expect(page.locator("mark.repeat")).to_have_text(["storm", "storms"])


def test_the_list_fits_a_phone(page):
    page.set_viewport_size({"width": 340, "height": 640})
    draft(page).fill("It was all in all a very strange day.")
    click(page, "strange")
    expect(option(page, "odd")).to_be_visible()
    box = page.locator("#popover").bounding_box()
    assert 0 <= box["x"] <= 340 - box["width"]
    assert page.evaluate("document.documentElement.scrollWidth") <= 340


def test_the_language_picker_shows_only_when_there_is_a_choice(page):
    expect(page.get_by_label("Language").locator("option")).to_have_text(["English", "Italian"])
    page.route("**/health", lambda route: route.fulfill(json={"languages": ["en"]}))
    page.reload(wait_until="networkidle")
    expect(page.get_by_label("Language")).to_be_hidden()


def test_italian_replaces_an_elided_noun_with_its_article_and_adjective(page):
    page.get_by_label("Language").select_option("it")
    draft(page).fill("Ha venduto l’automobile vecchia.")
    click(page, "automobile")
    option(page, "veicolo").click()
    expect(draft(page)).to_have_value("Ha venduto il veicolo vecchio.")
