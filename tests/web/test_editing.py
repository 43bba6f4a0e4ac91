"""The editor's forms in Read."""

from playwright.sync_api import expect

from rek_graph import api
from tests.web.test_browser import page  # noqa: F401

WORD = "/read/Jonah.1?spelling=no&word=Jonah.1.1.7"


def test_a_reading_is_chosen_noted_and_undone_and_a_second_tab_is_refused(site):
    one, other = site.open(WORD), site.open(WORD)
    one = site.press(one, "Read אמיתי", reason="<b>fuller</b>")
    assert (one.of_class("edited"), one.of_class("departure")) == (["אמתי"], ["אמתי ] read אמיתי <b>fuller</b>"])
    assert one.arguments["spelling"] == "no"
    assert "chose אמיתי for אמתי" in one.of_class("notice")[0]

    other = site.press(other, "Save the conjecture", 409, value="מתי", reason="shorter")
    assert "decision 1 by tester" in other.of_class("mistake")[0]
    assert other.root.xpath("//input[@name='value']/@value | //textarea/text()") == ["shorter", "מתי"]
    one = site.press(one, "Save the note alone", reason="A name.")
    assert len(one.of_class("departure")) == 2
    assert (
        site.open(site.open("/decisions").link("the editor\u2019s text of Jonah 1:1")).arguments["word"]
        == "Jonah.1.1.7"
    )
    assert site.press(site.open(WORD), "Undo").of_class("departure") == ["אמתי ] A name."]


def test_a_page_whose_verse_was_corrected_decides_nothing_and_a_lost_choice_is_shown(embedded_site):
    site = embedded_site
    stale = site.press(site.open(WORD), "Read אמיתי")
    api.review.decide(site.graph, "Jonah.1.1.7", "correct", "^")
    shown = site.press(stale, "Save the conjecture", 409, value="מתי")
    assert "you typed: מתי" in shown.of_class("mistake")[0]
    assert (shown.of_class("edited"), shown.root.xpath("//input[@name='value']/@value")) == ([], [""])
    assert "not applied: the words אמתי are no longer there" in shown.of_class("departure")[0]
    site.press(site.open(shown.link("not applied")), "Undo")
    assert site.open(WORD).of_class("departure") == []


def test_a_reading_is_reclassified_in_the_panel(embedded_site):
    site = embedded_site
    one, other = site.open(WORD), site.open(WORD)
    one = site.press(one, "Classify", value="substitution")
    assert "classified אמיתי as substitution" in one.of_class("decision")[0]
    assert one.texts("//details//option[@selected]")[0] == "substitution"
    site.press(other, "Classify", 409, value="prefix")
    assert site.press(one, "Undo").texts("//details//option[@selected]")[0] == "vowel letter"


def test_a_conjecture_outlasts_a_look_at_another_word_and_reaches_the_terminal(page, rek, sample_db):  # noqa: F811
    def click(word):
        page.locator("[id='Jonah.1.1'] .word").get_by_text(word).click()
        expect(page.locator(".headword h2")).to_have_text(word)

    page.goto("/read/Jonah.1")
    click("דבר")
    page.get_by_label("From this word to").select_option(label="2. יהוה")
    page.get_by_label("Conjecture").fill("דברו")
    page.get_by_label("Note").fill("One word, misread.")
    expect(page.get_by_role("button", name="Save the note alone")).to_be_disabled()
    click("לאמר")
    page.get_by_role("button", name="Omit").click()
    expect(page.locator(".departure")).to_have_text("לאמר ] omitted")
    expect(page.locator(".elsewhere")).to_contain_text("דברו")
    click("דבר")
    page.get_by_label("Conjecture").press("Enter")
    expect(page.locator(".word.edited")).to_have_text(["דבר", "יהוה", "לאמר"])
    expect(page.locator(".elsewhere")).to_have_count(0)
    expect(page.get_by_label("Conjecture")).to_have_value("")

    def printed(*options):
        return rek("review", "text", "Jonah 1:1", *options, "--format", "tsv", "--db", sample_db).rows

    assert printed() == [{"verse": "Jonah.1.1", "text": "ויהי דברו אל יונה בן אמתי"}]
    assert [(row["item"], row["note"]) for row in printed("--choices")] == [
        ("Jonah.1.1.2-3", "One word, misread."),
        ("Jonah.1.1.8-8", ""),
    ]
    page.locator(".editing").get_by_role("button", name="Undo").click()
    expect(page.locator(".word.edited")).to_have_text(["לאמר"])
    assert printed("--words")[1] == {"item": "Jonah.1.1.2", "text": "דבר", "decision": ""}


def test_a_correction_typed_for_a_word_that_has_moved_is_not_offered_for_its_neighbour(embedded_site):
    stale = embedded_site.open("/review/item", id="Jonah.1.1.6")
    api.review.decide(embedded_site.graph, "Jonah.1.1.2", "correct", "^")
    shown = embedded_site.press(stale, "Save the correction", 409, value="בין")
    assert "you typed: בין" in shown.of_class("mistake")[0]
    assert shown.root.xpath("//input[@name='value']/@value") == ["אמתי"]


def test_a_note_in_hebrew_is_shown_whole_and_one_that_quotes_hebrew_is_not(embedded_site):
    api.review.decide(embedded_site.graph, "Jonah.1.1.2", "note", "ראו 14, וגם BHS")
    api.review.decide(embedded_site.graph, "Jonah.1.1.3", "note", "יהוה 901, but אדני elsewhere")
    for address in ("/read/Jonah.1", "/decisions"):
        assert set(embedded_site.open(address).texts("//q/bdi[@dir='rtl']")) == {"ראו 14, וגם BHS", "יהוה", "אדני"}
