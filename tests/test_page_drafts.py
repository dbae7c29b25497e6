"""The writing page, in a real Chromium: drafts, files and reviews."""

import json
import re
from pathlib import Path

import pytest
from browsing import click, downloaded, draft, open_file, option
from playwright.sync_api import expect
from word import characters, is_ours, part, run, write_docx

from motjuste import Document

pytestmark = pytest.mark.programs
FAULTY = "🎉 We utilize it in order to win.\n\nPrior to lunch, we utilize a van."


def findings(page):
    return page.locator("#findings mark")


def saved(page):
    stored = page.evaluate("({ ...localStorage })")
    return sorted(json.loads(value)["text"] for key, value in stored.items() if "drafts." in key)


def other_tab(page):
    tab = page.context.new_page()
    tab.goto(page.url, wait_until="networkidle")
    return tab


@pytest.mark.parametrize("name", ["page-0.1", "page-format-1"])
def test_what_an_earlier_version_stored_opens_whole(page, name):
    values = json.loads((Path(__file__).parent / "fixtures" / f"{name}.json").read_text())
    page.evaluate("(values) => Object.assign(localStorage, values)", values)
    for _ in range(2):
        page.reload()
        expect(draft(page)).to_have_value(re.compile("^Kept from .*: we utilize it. 🎉$"))
        expect(page.get_by_label("Spelling")).to_have_value("uk")
        expect(findings(page)).to_have_text(["utilize"])
    assert len(saved(page)) == 1


def test_an_older_tab_follows_the_newer_one(page):
    draft(page).fill("One.")
    page.reload()
    draft(other_tab(page)).fill("One. Much more work.")
    expect(draft(page)).to_have_value("One. Much more work.")
    draft(page).press("!")
    page.reload()
    assert [text.replace("!", "") for text in saved(page)] == ["One. Much more work."]


def test_tabs_that_write_at_once_both_keep_their_text(page):
    draft(page).fill("One.")
    page.reload()
    page.add_init_script("addEventListener('storage', (event) => event.stopImmediatePropagation())")
    page.reload()
    draft(tab := other_tab(page)).fill("One. Theirs.")
    tab.reload()
    draft(page).fill("One. Ours.")
    expect(page.get_by_role("status")).to_contain_text("Both are kept")
    assert saved(page) == ["One. Ours.", "One. Theirs."]


def test_select_all_and_a_stray_key_can_be_taken_back_after_a_reload(page):
    draft(page).fill("A whole morning's work.")
    page.keyboard.press("ControlOrMeta+a")
    page.keyboard.press("x")
    page.get_by_role("button", name="Drafts").click()
    expect(page.get_by_role("button", name="Restore")).to_be_visible()
    page.reload()
    page.get_by_role("button", name="Drafts").click()
    page.get_by_role("button", name="Restore").click()
    expect(draft(page)).to_have_value("A whole morning's work.")


def test_a_failure_to_save_stays_on_show(page):
    page.evaluate("() => { Storage.prototype.setItem = () => { throw new Error('full'); }; }")
    draft(page).fill("It was a strange day.")
    click(page, "strange")
    option(page, "odd").click()
    expect(page.get_by_role("alert")).to_contain_text("cannot save this draft")


@pytest.mark.parametrize(
    ("name", "encoding"), [("a.md", "utf-16"), ("a.tex", "cp1252"), ("a.txt", "utf-8-sig")]
)
def test_a_file_comes_back_byte_for_byte_but_for_the_edits(page, tmp_path, name, encoding):
    text = "A café.\r\n\r\nWe utilize it.\nIt ends so.\r\n"
    (source := tmp_path / name).write_bytes(text.encode(encoding))
    draft(page).fill("What I had before.")
    open_file(page, source)
    findings(page).click()
    page.get_by_role("button", name="use", exact=True).click()
    page.reload()
    back = downloaded(page, tmp_path / "back")
    assert back.read_bytes() == text.replace("utilize", "use").encode(encoding)
    assert "What I had before." in saved(page)


def test_a_dropped_file_opens_and_a_bad_one_says_why(page):
    drop = """([name, text]) => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([text], name));
        document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
    }"""
    page.evaluate(drop, ["a.md", "We utilize `utilize`."])
    expect(findings(page)).to_have_count(1)
    page.evaluate(drop, ["a.pdf", "%PDF-1.7"])
    expect(page.get_by_role("status")).to_contain_text("is a PDF")
    expect(draft(page)).to_have_value("We utilize `utilize`.")


def test_a_word_file_takes_no_typing_and_comes_back_with_tracked_changes(page, tmp_path):
    code = run("utilize", '<w:rFonts w:ascii="Consolas"/>')
    source = write_docx(
        tmp_path / "a.docx",
        run("Call ") + code,
        run("It was a strange day, and we ") + run("utilize it.", "<w:i/>"),
    )
    open_file(page, source)
    expect(findings(page)).to_have_count(1)
    draft(page).press("x")
    page.keyboard.press("F8")
    page.keyboard.press("Enter")
    click(page, "strange")
    option(page, "odd").click()
    back = downloaded(page, tmp_path / "back.docx")
    assert Document.open(back).text == "Call utilize\nIt was an odd day, and we use it."
    assert characters(back) == characters(source)
    assert ["".join(x.itertext()) for x in part(back).iter("{*}ins") if is_ours(x)] == [
        "an odd",
        "use",
    ]


def test_findings_can_be_accepted_dismissed_and_kept_by_keyboard(page):
    draft(page).fill(FAULTY)
    page.get_by_role("switch", name="Review").check()
    expect(findings(page)).to_have_text(["utilize", "in order to", "Prior to", "utilize"])
    expect(page.locator("#mirror mark.wordy")).to_have_count(4)
    expect(page.locator("#checks .wordy")).to_have_text("Wordy 4")
    for key in ("F8", "ArrowDown", "1", "d", "k"):
        page.keyboard.press(key)
    expect(draft(page)).to_have_value(FAULTY.replace("in order to", "to"))
    page.reload(wait_until="networkidle")
    expect(page.locator("#progress")).to_have_text("No findings")
    page.get_by_text("Kept terms").click()
    page.get_by_role("button", name="Report “utilize” again").click()
    expect(findings(page)).to_have_text(["utilize", "utilize"])
    page.get_by_role("checkbox", name="Wordy").uncheck()
    expect(findings(page)).to_have_count(0)


def test_findings_follow_the_typing_and_only_those_in_view_are_painted(page):
    page.get_by_role("switch", name="Review").check()
    draft(page).fill("We utilize it.\n\n" * 60)
    expect(findings(page)).to_have_count(60)
    assert 0 < page.locator("#mirror mark").count() < 30
    page.keyboard.type("Prior to lunch we left.")
    expect(findings(page).last).to_have_text("Prior to")
    expect(page.locator("#mirror mark").last).to_have_text("Prior to")


def test_the_keys_stay_with_the_panel_until_escape(page):
    draft(page).fill("We utilize it in order to win.")
    page.get_by_role("switch", name="Review").check()
    expect(findings(page)).to_have_count(2)
    page.keyboard.press("F8")
    with page.expect_response("**/page/review"):
        page.keyboard.press("1")
    expect(page.locator("#findings .current p + * button").first).to_be_focused()
    for key in ("d", "d", "Escape"):
        page.keyboard.press(key)
    expect(findings(page)).to_have_count(0)
    expect(draft(page)).to_have_value("We use it in order to win.")
    expect(draft(page)).to_be_focused()


def test_a_review_goes_on_when_the_server_is_back(page):
    page.route("**/page/review", lambda route: route.abort())
    page.get_by_role("switch", name="Review").check()
    draft(page).fill("We utilize it.")
    expect(page.locator("#progress")).to_contain_text("does not answer")
    page.unroute("**/page/review")
    expect(findings(page)).to_have_count(1)


def test_a_draft_keeps_its_language(page):
    language = page.get_by_role("combobox", name="Language")
    language.select_option("it")
    draft(page).fill("La casa è grande.")
    page.get_by_role("button", name="Drafts").click()
    page.get_by_role("button", name="New draft").click()
    language.select_option("en")
    page.get_by_role("button", name="Drafts").click()
    page.locator("#draft-list").get_by_role("button", name="Open").click()
    expect(language).to_have_value("it")
    page.reload(wait_until="networkidle")
    expect(language).to_have_value("it")
