"""`rek serve` in Chromium."""

import signal
import subprocess
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.sample import edited

REK = Path(sys.executable).with_name("rek")
CORRECTED = "ירד אל ירכתי הספונה וישכב וירדם"

expect.set_options(timeout=60_000)


@pytest.fixture
def page(browser, sample_db):
    """A tab on a running server. Neither may complain, and Ctrl-C must stop the server quietly."""
    command = [REK, "serve", "--port", "0", "--db", sample_db]
    with subprocess.Popen(
        command,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # a background job inherits it as ignored
    ) as server:
        try:
            address, complaints = server.stdout.readline().strip(), []
            assert address.startswith("http://127.0.0.1:")
            with browser.new_context(base_url=address) as context:
                tab = context.new_page()
                tab.goto(address)
                tab.on("console", lambda message: complaints.append(message.text))
                tab.on("pageerror", complaints.append)
                yield tab
            assert [text for text in complaints if "409" not in text] == []
            server.send_signal(signal.SIGINT)
            assert server.communicate(timeout=60)[1] == "The workbench is at this address. Ctrl-C stops it.\n"
            assert server.returncode == 0
        finally:
            server.kill()


def read_a_verse(page):
    page.goto("/")
    page.keyboard.press("/")
    page.keyboard.type("Jonah 1:1")
    with page.expect_navigation():
        page.keyboard.press("Enter")
    words = page.locator("[id='Jonah.1.1'] .word")
    assert words.nth(0).bounding_box()["x"] > words.nth(1).bounding_box()["x"]
    words.get_by_text("בן").click()
    page.keyboard.press("ArrowLeft")
    expect(page.locator("#dossier .printed")).to_have_text("אמתי — אמיתי 901, 902, 903 ; primo 907.")
    page.reload()
    lemma, reading, term = (part.bounding_box()["x"] for part in page.locator(".printed > *").all())
    assert lemma < reading < term, "the address alone opens the word, and its entry runs from the left"


def correct_a_line(page):
    page.get_by_role("link", name="Pages").click()
    with page.expect_navigation():
        page.get_by_role("link", name="Go through the lines in review").click()
    page.keyboard.press("e")
    expect(page.locator("#value")).to_have_value("ירד אל ירכתי הספינה וישכב וירדם")
    expect(page.get_by_role("button", name="Accept")).to_be_disabled()  # it would store another text than the field's
    page.keyboard.press("Escape")
    page.keyboard.press("b")
    expect(page.locator("#value")).to_have_value("ירד אל ירכתי הספנה וישכב וירדם")
    page.keyboard.press("Escape")
    with page.expect_navigation():
        page.keyboard.press("a")
    with page.expect_navigation():
        page.keyboard.press("u")
    expect(page.locator(".line .state")).to_have_text("review")
    page.keyboard.press("c")
    page.keyboard.press("ControlOrMeta+a")
    page.keyboard.type(CORRECTED)
    page.keyboard.press("Enter")
    expect(page.get_by_role("status")).to_contain_text(f"corrected to {CORRECTED}")


def anchor_an_entry(page):
    page.get_by_role("link", name="Review", exact=True).click()
    with page.expect_navigation():
        page.get_by_role("link", name="Jonah 1:15, entry 3").click()
    page.get_by_label("מזעפו").click()
    page.get_by_label("ויעמד").click()
    expect(page.locator(".anchoring :checked")).to_have_count(3)
    page.keyboard.press("n")
    expect(page.get_by_role("status")).to_contain_text("anchored at ויעמד הים מזעפו")


def test_decisions_made_in_the_browser_reach_the_next_export(page, rek, sample_db, tmp_path):
    read_a_verse(page)
    correct_a_line(page)
    anchor_an_entry(page)

    rek("export", "truth", "901", "--out", "truth", "--db", sample_db)
    assert "הספונה" in next(tmp_path.glob("truth/**/1r.xml")).read_text("utf-8")
    rek("export", "tei", "--all", "--out", "tei", "--db", sample_db)
    assert ">הספונה<" in (tmp_path / "tei/901.xml").read_text("utf-8")
    assert ">ברח<" in (tmp_path / "tei/905.xml").read_text("utf-8")

    rek("load", "apparatus", edited(tmp_path, "apparatus", "לאמר ‸ 908.", "לאמר ‸ 902."), "--db", sample_db)
    page.goto("/compare?passage=Jonah+1:1")
    page.get_by_role("button", name="902").click()
    page.get_by_role("button", name="Compare").click()
    expect(page.locator("td.omits")).to_have_count(1)


def test_a_narrow_window_keeps_the_sigla_in_view_and_the_page_in_its_width(page):
    page.set_viewport_size({"width": 390, "height": 900})
    for address in ("/pages", "/page?witness=901", "/compare?witnesses=901&passage=Jonah.1.3"):
        page.goto(address)
        assert page.evaluate("document.documentElement.scrollWidth") == 390, address
    expect(page.locator(".collation th", has_text="901").first).to_be_in_viewport()


def test_compare_cuts_no_letter_off_in_a_small_window(page):
    page.set_viewport_size({"width": 900, "height": 700})
    page.goto("/compare?witnesses=901,902,904,907&passage=Jonah.1")
    assert page.locator(".collation").evaluate("all => all.scrollWidth - all.clientWidth") == 0


LINE = "/page?witness=901&page=1r&line=l13"


def press(page, key):
    with page.expect_navigation():
        page.keyboard.press(key)


def type_over(page, text):
    page.keyboard.press("c")
    page.keyboard.press("ControlOrMeta+a")
    page.keyboard.type(text)


def test_no_tab_key_or_step_back_loses_work(page, rek, sample_db):
    assert "token" not in page.url
    other = page.context.new_page()
    for tab in (other, page):
        tab.goto(LINE)
    type_over(page, CORRECTED)
    page.keyboard.press("Escape")
    expect(page.get_by_role("button", name="Accept")).to_be_disabled()
    page.keyboard.press("a")
    press(page, "j")
    expect(page.locator(".elsewhere")).to_contain_text(CORRECTED)
    press(page, "k")
    expect(page.locator("#value")).to_have_value(CORRECTED)
    press(page, "Enter")
    expect(page.get_by_role("status")).to_contain_text("Saved")
    expect(page.locator(".elsewhere")).to_have_count(0)

    page.go_back()
    expect(page.locator(".line .state")).to_have_text("checked by a person")
    type_over(other, "ירד אל")
    press(other, "Enter")
    expect(other.get_by_role("alert")).to_contain_text(CORRECTED)
    expect(other.locator("#value")).to_have_value("ירד אל")
    other.keyboard.press("d")
    expect(other.locator("#value")).to_have_value(CORRECTED)

    page.goto("/review/item?id=Jonah.1.15%233")
    page.keyboard.press("y")
    page.keyboard.type("a slip")
    page.keyboard.press("Enter")
    type_over(page, "מזעפו ‸ 905.")
    press(page, "Enter")
    decisions = rek("review", "decisions", "--format", "tsv", "--db", sample_db).rows
    assert [(one["value"], one["reason"]) for one in decisions] == [(CORRECTED, ""), ("מזעפו ‸ 905.", "a slip")]


@pytest.mark.parametrize("db", ["embedded"], indirect=True)
def test_the_chosen_line_and_word_stay_in_view(page):
    page.goto(LINE)
    width = page.locator("polygon.chosen").bounding_box()["width"]
    page.keyboard.press("+")
    page.keyboard.press("+")
    press(page, "j")
    press(page, "k")
    assert page.locator("polygon.chosen").bounding_box()["width"] > 1.8 * width
    expect(page.locator("polygon.chosen")).to_be_in_viewport(ratio=0.5)
    page.keyboard.press("b")
    likeliest = page.get_by_role("button", name="Edit likeliest").get_attribute("value")
    expect(page.locator("#value")).to_have_value(likeliest)

    page.set_viewport_size({"width": 900, "height": 700})
    page.goto("/read/Jonah.1")
    word = page.locator("[id='Jonah.1.6'] .word").nth(3)
    word.click()
    expect(page.locator("#dossier .printed")).to_be_visible()
    for _ in range(2):
        chosen = word.bounding_box()
        assert 0 < chosen["y"] + chosen["height"] <= page.locator("aside").bounding_box()["y"]
        page.reload()


def test_a_reader_goes_round_the_views_and_loses_neither_place_nor_selection(page):
    page.set_viewport_size({"width": 1400, "height": 500})
    page.goto("/read/Jonah.1?without=905")
    page.locator("[id='Jonah.1.14']").get_by_text("נקיא").click()
    expect(page.locator("#dossier .readings .siglum")).to_have_text(["904", "906", "909", "907"])
    page.get_by_role("link", name="Leave out spelling").click()
    expect(page.get_by_role("link", name="Count spelling")).to_be_attached()
    page.get_by_text("Choose witnesses and variants").click()
    page.get_by_label("Hand").select_option("first")
    with page.expect_navigation():
        page.get_by_role("button", name="Show", exact=True).click()
    expect(page.locator(".word[aria-current]")).to_have_text("נקיא")
    expect(page.locator(".word[aria-current]")).to_be_in_viewport()

    page.locator("#dossier").get_by_role("link", name="907").click()
    expect(page.locator("p[id='Jonah.1.14']")).to_be_in_viewport()
    page.locator("aside").get_by_role("link", name="Compare").click()
    expect(page.get_by_label("Hand")).to_have_value("first")
    page.get_by_role("link", name="אמתי").click()
    expect(page.locator(".word[aria-current]")).to_have_text("אמתי")
    expect(page.locator(".chosen")).to_have_text(
        "Chosen: hand: first · spelling: no · witnesses: 907 · without: 905 · Clear"
    )


def test_the_field_keeps_the_page_and_leads_on_to_a_saved_chart(page):
    page.goto("/read/Jonah.1?word=Jonah.1.1.3")
    field = page.get_by_role("search").get_by_role("textbox")
    field.fill("Jo 1,3")
    field.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("Joel 1,3")
    expect(field).to_have_value("Jo 1,3")
    assert page.url.endswith("/read/Jonah.1?word=Jonah.1.1.3")
    field.fill("K904")
    field.press("Enter")
    expect(page.locator("h1")).to_have_text("Witness 904")
    page.get_by_role("link", name="Witnesses", exact=True).click()
    page.get_by_label("Find").fill("italian")
    page.keyboard.press("Enter")
    expect(page.locator("tbody th")).to_have_text(["907", "908"])
    page.goto("/query/nearest-relatives?witness=904")
    page.get_by_role("link", name="theirs").click()
    expect(page.locator("[aria-sort=descending]")).to_have_text("theirs")
    page.locator("figure img").evaluate("picture => picture.decode()")
    with page.expect_download() as saved:
        page.get_by_role("link", name="PNG").click()
    assert saved.value.suggested_filename == "nearest-relatives.png"
    page.locator("tr", has_text="905").locator(".evidence").click()
    expect(page.locator("h1")).to_have_text("Shared readings")
    page.locator(".evidence").first.click()
    expect(page.locator("#dossier .printed").first).to_contain_text("904")
