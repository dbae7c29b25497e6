"""The writing page, in a real Chromium: asking for a word, and editing."""

import re

import pytest
from browsing import CENTRE_OF, click, draft, option
from conftest import program
from playwright.sync_api import expect

TEXT = "🎉🎉 It was a strange day."
pytestmark = pytest.mark.programs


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
    text = "<script>alert(1)</script> a strange day <img src=x onerror=alert(2)> we utilize"
    draft(page).fill(text)
    page.get_by_role("switch", name="Review").check()
    click(page, "strange")
    option(page, "odd").hover()
    expect(page.locator("#preview")).to_contain_text("</script> an odd day <img")
    expect(page.locator("#findings")).to_contain_text("alert(2)> we utilize")
    assert page.locator("main script, main img").count() == 0
    option(page, "odd").click()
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


def test_a_click_arms_nothing_so_enter_makes_a_line(page):
    draft(page).fill("It was strange")
    draft(page).click(position={"x": 500, "y": 15})
    expect(option(page, "odd")).to_be_visible()
    page.keyboard.press("Enter")
    expect(draft(page)).to_have_value("It was strange\n")


def test_enter_before_the_list_is_there_keeps_the_phrase(page):
    held = []
    page.route("**/page/suggest", lambda route: held.append(route))
    draft(page).fill("They gave up")
    page.keyboard.press("ControlOrMeta+a")
    page.keyboard.press("Control+Enter")
    page.keyboard.press("Enter")
    expect(page.get_by_role("status")).to_have_text("Looking…")
    expect(draft(page)).to_have_value("They gave up")
    held[0].fulfill(status=500, body="Internal Server Error")
    expect(page.locator("#note")).to_contain_text("The server failed (500). See its terminal")


def test_the_keys_work_after_a_switch_is_clicked(page):
    draft(page).fill(TEXT)
    click(page, "strange")
    expect(option(page, "odd")).to_be_visible()
    with page.expect_response("**/page/suggest"):
        page.get_by_role("switch", name="Formal").check()
    expect(option(page, "odd")).to_be_visible()
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    expect(draft(page)).not_to_have_value(re.compile("strange"))


def test_undo_and_redo_go_many_steps_and_typing_erases_nothing(page):
    draft(page).press_sequentially("a strange day")
    click(page, "strange")
    option(page, "odd").click()
    page.keyboard.press("ControlOrMeta+z")
    page.keyboard.type("r")
    expect(draft(page)).to_have_value("a stranger day")
    for name, text in [
        ("Undo", "a strange day"),
        ("Undo", "a strange "),
        ("Undo", "a "),
        ("Redo", "a strange "),
    ]:
        page.get_by_role("button", name=name).click()
        expect(draft(page)).to_have_value(text)


def test_the_list_has_its_gloss_other_senses_opposites_and_a_folded_tail(page):
    draft(page).fill("The lamp was too bright to read by.")
    click(page, "bright")
    expect(page.locator("#gloss")).to_contain_text("light")
    expect(page.locator("#opposites")).to_contain_text("dim")
    count = page.get_by_role("listbox").get_by_role("option").count()
    page.get_by_role("button", name="less likely").click()
    assert count < page.get_by_role("listbox").get_by_role("option").count() == 10
    page.get_by_role("button", name=re.compile("^or: .*(learn|intelligen|clever)")).click()
    expect(page.locator("#gloss")).to_contain_text(re.compile("learn|intelligen|clever"))
    page.keyboard.press("ArrowDown")
    expect(option(page, "(clever|smart|brilliant|intelligent)").first).to_be_visible()
    page.keyboard.press("ArrowLeft")
    expect(page.locator("#gloss")).not_to_contain_text(re.compile("learn|intelligen|clever"))


def test_the_caret_stays_in_view_and_a_reload_returns_there(page):
    draft(page).fill("A line.\n" * 200)
    for _ in range(30):
        page.keyboard.press("Enter")
    page.keyboard.type("The end")
    for reloads in (False, True):
        if reloads:
            page.reload(wait_until="networkidle")
        line, footer = (page.locator(x).last.bounding_box() for x in ("#mirror div", "footer"))
        assert 0 < line["y"] < footer["y"] - line["height"]
        expect(page.get_by_role("button", name="Download")).to_be_in_viewport()
    page.keyboard.type(".")
    expect(draft(page)).to_have_value(re.compile(r"The end\.$"))


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_axe_finds_nothing_serious(page, theme):
    from axe_playwright_python.sync_playwright import Axe

    def serious():
        violations = Axe().run(page).response["violations"]
        return [
            (x["id"], x["nodes"][0]["html"])
            for x in violations
            if x["impact"] in ("serious", "critical")
        ]

    page.get_by_label("Theme").select_option(theme)
    draft(page).fill("We utilize a very big lamp, and it is bright.")
    page.get_by_role("switch", name="Review").check()
    expect(page.locator("#findings li")).to_have_count(2)
    page.keyboard.press("F8")
    assert serious() == []
    click(page, "bright")
    expect(page.locator("#gloss")).to_be_visible()
    assert serious() == []
    page.get_by_role("button", name="Drafts").click()
    expect(page.get_by_role("dialog")).to_be_visible()
    assert serious() == []


def test_by_touch_on_a_phone(browser, server):
    with browser.new_context(
        viewport={"width": 360, "height": 640}, has_touch=True, is_mobile=True
    ) as phone:
        page = phone.new_page()
        page.goto(f"http://127.0.0.1:{server.port}/")
        draft(page).fill("It was a strange day.")
        page.touchscreen.tap(*page.evaluate(CENTRE_OF, "strange"))
        option(page, "odd").tap()
        for text in ("It was a strange day.", ""):
            page.get_by_role("button", name="Undo").tap()
            expect(draft(page)).to_have_value(text)


def test_editing_and_undo_in_firefox(server):
    from selenium import webdriver
    from selenium.webdriver import ActionChains, Keys
    from selenium.webdriver.support.wait import WebDriverWait

    options = webdriver.FirefoxOptions()
    options.add_argument("-headless")
    options.binary_location = program("firefox-esr")
    with webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver"))) as firefox:
        firefox.get(f"http://127.0.0.1:{server.port}/")
        area = firefox.find_element("id", "draft")

        def press(key):
            ActionChains(firefox).key_down(Keys.CONTROL).send_keys(key).key_up(
                Keys.CONTROL
            ).perform()
            return area.get_property("value")

        area.send_keys("It was a strange day.", Keys.LEFT * 7)
        press(Keys.ENTER)
        (odd,) = WebDriverWait(firefox, 30).until(
            lambda _: firefox.find_elements("css selector", "[aria-label^='odd,']")
        )
        odd.click()
        assert area.get_property("value") == "It was an odd day."
        assert [press(key) for key in "zzyy"] == [
            *("It was a strange day.", "It was a strange "),
            *("It was a strange day.", "It was an odd day."),
        ]
