"""Pages and Review, on the invented sample."""

import shutil

import pytest

from rek_graph import api
from rek_graph.api.sample import SAMPLE
from rek_graph.pages.storage import store_pages
from tests.sample import edited, verse

ALIGNED = "ירד אל ירכתי הספינה וישכב וירדם"
WRITTEN = "ירד אל ירכתי הספנה וישכב וירדם"


def line(site):
    return next(one for one in api.alignment.read(site.graph, "901", pages=["1r"]) if one.line == "l13")


def open_line(site):
    return site.open("/page", witness="901", page="1r", line="l13")


def test_a_page_shows_its_lines_by_state_and_marks_the_differences(site):
    page = site.open(site.open("/pages").link("Go through the lines in review (1)"))
    assert page.root.xpath("//polygon[contains(@class, 'chosen')]/@class") == ["review chosen"]
    assert len(page.root.xpath("//polygon[@class='unplaced']")) == 1
    assert page.texts("//div[@class='versions']/p") == [WRITTEN, WRITTEN, ALIGNED]
    assert page.texts("//div[@class='versions']//mark") == ["י"]


def test_deciding_a_line_moves_on_and_undoing_comes_back(site):
    after = site.press(open_line(site), "Accept")
    assert (line(site).truth, after.arguments["line"]) == (WRITTEN, "l14")
    back = site.press(after, "Undo")
    assert (line(site).status, back.arguments["line"]) == ("review", "l13")
    site.press(back, "Save")
    assert line(site).truth == WRITTEN, "a correction starts from the HTR"
    site.press(open_line(site), "Reject")
    assert "1 rejected" in open_line(site).text
    assert "in review" not in site.open("/pages").text
    assert [decision.author for decision in api.review.decisions(site.graph)] == ["tester"] * 3


def test_the_last_line_of_a_page_leads_to_the_next_page(embedded_site):
    last = api.alignment.read(embedded_site.graph, "901", pages=["1r"])[-1].line
    page = embedded_site.open("/page", witness="901", page="1r", line=last)
    assert embedded_site.press(page, "Reject").arguments["page"] == "1v"


def test_a_refused_correction_keeps_what_was_typed(embedded_site):
    refused = embedded_site.press(open_line(embedded_site), "Save", 400, value="shalom")
    assert "no Hebrew letters" in refused.text
    assert refused.root.get_element_by_id("value").value == "shalom"


def test_a_stale_page_decides_nothing(embedded_site, tmp_path):
    site, graph = embedded_site, embedded_site.graph
    page, item = open_line(site), site.open("/review/item", id="Jonah.1.15#3")
    api.apparatus.load(graph, edited(tmp_path, "apparatus", "ברוח — ברח 905.", "הים ‸ 905."))
    assert "has changed" in site.press(item, "Reject", 400).text
    api.apparatus.load(graph, edited(tmp_path, "apparatus", "וישכב bis 902.", "וישכב ‸ 901."))
    api.alignment.align(graph, "901")
    assert "aligned again" in site.press(page, "Accept", 400).text
    pages = shutil.copytree(SAMPLE / "pages", tmp_path / "pages")
    (pages / "1r.xml").write_text((pages / "1r.xml").read_text("utf-8").replace("הספנה", "הסמנה"), "utf-8")
    api.pages.load(graph, pages, "901")
    assert "has changed" in site.press(page, "Reject", 400).text
    assert api.review.decisions(graph) == []


def test_an_entry_is_anchored_retyped_and_restored(site):
    item = site.open(site.open("/review").link("Jonah 1:15, entry 3"))
    assert "Click the first and the last word" in site.press(item, "Anchor", 400).of_class("mistake")[0]
    queue = site.press(item, "Anchor", word=["8", "9"])
    assert verse(site.graph, "905", "Jonah 1:15").text.endswith("ויעמד ברח")
    assert "Nothing here needs a person" in queue.text
    item = site.press(queue, "Undo")
    site.press(item, "Save the correction", value="מזעפו\u200e ‸ 905.")
    assert verse(site.graph, "905", "Jonah 1:15").text.endswith("ויעמד הים")
    log = site.press(site.open("/decisions"), "Undo")
    assert len(log.of_class("undone")) == 2
    assert "unanchored 1" in site.open("/review").text


def test_a_reference_word_is_corrected(site, tmp_path):
    api.apparatus.load(site.graph, edited(tmp_path, "apparatus", "אמתי — אמיתי 901", "אמיתי — אמתי 901"))
    item = site.open(site.open("/review", kind="reference").link("Jonah 1:1, word 7"))
    site.press(item, "Save the correction", value="אמיתי")
    assert "בן אמיתי" in site.open("/read/Jonah.1").text
    site.press(site.open("/decisions/1"), "Undo")
    assert "בן אמתי" in site.open("/read/Jonah.1").text


def test_an_entry_stored_last_word_first_is_shown_in_reading_order(embedded_site, tmp_path):
    (tmp_path / "Jonah.txt").write_text("1:1. יונה אל — טצגז קקק דדד ‸ 905.", "utf-8")
    api.apparatus.load(embedded_site.graph, tmp_path / "Jonah.txt", reverse=True, replace=True)
    item = embedded_site.open("/review/item", id="Jonah.1.1#1")
    embedded_site.press(item, "Reject")
    for shown in (item, embedded_site.open("/decisions")):
        assert "אל יונה — דדד קקק טצגז ‸ 905." in shown.text


def test_an_outdated_decision_is_undone_from_the_queue(embedded_site, tmp_path):
    api.review.decide(embedded_site.graph, "Jonah.1.15#3", "reject")
    api.apparatus.load(embedded_site.graph, edited(tmp_path, "apparatus", "ברוח — ברח 905.", "מזעפו ‸ 905."))
    assert "no longer loaded" in embedded_site.open("/decisions/1", 400).text
    queue = embedded_site.open("/review")
    assert "outdated 1" in queue.text
    assert "Nothing here needs a person" in embedded_site.press(queue, "Undo").text


def test_a_second_tab_is_refused_and_shown_the_first_decision(site):
    for shown, save in ((open_line(site), "Save"), (site.open("/review/item", id="Jonah.1.15#3"), "Save the")):
        first = "הים מזעפו" if save == "Save" else "מזעפו ‸ 905."
        site.press(shown, save, value=first, reason="so the image")
        for label in ("Accept", "Reject"):
            assert first in site.press(shown, label, 409).of_class("mistake")[0]
        refused = site.press(shown, save, 409, value="יונה ‸ 905.", reason="mine")
        assert f"corrected to {first} so the image" in refused.of_class("decision")[0]
        assert refused.root.get_element_by_id("value").value.replace("\u200e", "") == "יונה ‸ 905."
        site.press(refused, save)
    decisions = [(one.reason, one.standing) for one in api.review.decisions(site.graph)]
    assert decisions == [("so the image", "replaced"), ("mine", "in force")] * 2
    log = site.open("/decisions")
    assert log.texts("//tbody/tr/td[2]") == ["Jonah 1:15, entry 3"] * 2 + ["901, page 1r, line l13"] * 2
    assert log.texts("//tbody/tr/td[7]") == ["in force", "replaced"] * 2
    assert "Decision 1 is replaced" in site.open("/decisions", decided=1).text


def test_a_doubled_word_is_not_removed_twice_from_two_tabs(embedded_site):
    api.review.decide(embedded_site.graph, "Jonah.1.1.2", "correct", "ויהי")
    shown = embedded_site.open("/review/item", id="Jonah.1.1.1")
    embedded_site.press(shown, "Save the", value="^")
    embedded_site.press(shown, "Save the", 409, value="^")
    assert verse(embedded_site.graph, "904", "Jonah 1:1").text.startswith("ויהי יהוה")


def test_a_decision_that_leaves_an_entry_blocked_says_so(embedded_site):
    item = embedded_site.open("/review/item", id="Jonah.1.15#3")
    after = embedded_site.press(item, "Save the", value="קקקק ‸ 905.")
    assert "still not applied" in after.of_class("waiting")[0]
    assert after.arguments["id"] == "Jonah.1.15#3"
    assert "stay in doubt" in embedded_site.press(after, "Accept").of_class("waiting")[0]
    item = embedded_site.open("/review/item", id="Jonah.1.15#3")
    assert embedded_site.press(item, "Anchor", word="9").of_class("waiting") == []


def test_decisions_lead_to_their_own_word_after_one_is_removed(embedded_site):
    api.review.decide(embedded_site.graph, "Jonah.1.1.6", "correct", "בין")
    api.review.decide(embedded_site.graph, "Jonah.1.1.2", "correct", "^")
    shown = embedded_site.open("/decisions/1")
    assert (shown.arguments["id"], shown.of_class("differs")) == ("Jonah.1.1.5", ["בין"])
    assert "corrected to בין" in shown.of_class("decision")[0]
    assert embedded_site.open("/review/item", id="Jonah.1.1.2").of_class("decision") == []
    assert "/read/Jonah.1" in embedded_site.open("/decisions/2").address
    assert embedded_site.open("/decisions").texts("//tbody/tr/td[2]") == ["a word of Jonah 1:1", "Jonah 1:1, word 5"]


def test_a_persons_acceptance_is_told_from_the_programs_and_keeps_a_correction(embedded_site):
    assert "accepted by the program" in embedded_site.open("/page", witness="901", page="1r", line="l12").text
    embedded_site.press(open_line(embedded_site), "Save", value="ירד אל ירכתי הספונה")
    embedded_site.press(open_line(embedded_site), "Accept")
    assert line(embedded_site).truth == "ירד אל ירכתי הספונה"
    assert "checked by a person" in open_line(embedded_site).text
    assert len(open_line(embedded_site).root.xpath("//polygon[contains(@class, 'checked')]")) == 1


@pytest.mark.parametrize("greek", [False, True])
def test_lines_come_in_reading_order_whatever_the_file_has(embedded_site, greek):
    (page,) = api.pages.read(embedded_site.graph, "901", names=["1r"])
    right = [one for one in page.lines if len(one.text) > 20][:6]
    if greek:
        right = [one._replace(text="και εγενετο λογος κυριου προς ιωναν") for one in right]
    left = [
        one._replace(id=f"left{at}", baseline=tuple((x - 1000, y) for x, y in one.baseline))
        for at, one in enumerate(right)
    ]
    mixed = tuple(one for pair in zip(left, right, strict=True) for one in pair)
    embedded_site.graph.write(lambda transaction: store_pages(transaction, "901", [page._replace(lines=mixed)]))
    shown = embedded_site.open("/page", witness="901", page="1r")
    names = [address.rpartition("line=")[2] for address in shown.root.xpath("//ol[@class='lines']//@href")]
    assert names == [one.id for one in ((*left, *right) if greek else (*right, *left))]
    assert shown.link("Next").endswith(f"line={names[1]}")


def test_back_from_a_page_is_the_last_line_before_and_the_list_counts_checked_lines_apart(site):
    last = site.open(site.open("/page", witness="901", page="1v").link("Back"))
    assert "Line 23 of 23" in last.text
    site.press(last, "Accept")
    assert site.open("/pages").texts("//tr[th='1r']/td")[:2] == ["20", "1"]


def test_a_glyph_leads_to_its_own_box(embedded_site):
    box = api.glyphs.find(embedded_site.graph, "901", "א", pages=["1r"])[0].box
    (address,) = embedded_site.open("/letters").root.xpath("(//p[@class='glyphs']/a)[1]/@href")
    marks = embedded_site.open(address).root.xpath("//rect[@class='glyph']")
    assert [(int(mark.get("x")), int(mark.get("y"))) for mark in marks] == [(box.left, box.top)] * 2


def test_an_anchor_says_which_of_two_like_words_it_is_at(embedded_site):
    api.review.decide(embedded_site.graph, "Jonah.1.3#2", "anchor", "תרשישה", at="4")
    assert "anchored at תרשישה (occurrence 1 of 2)" in embedded_site.open("/decisions").text


def test_a_rejected_entry_is_not_shown_as_a_reading(embedded_site):
    assert "decision" not in embedded_site.open("/word/Jonah.1.1.8").of_class("lemma")[0]
    api.review.decide(embedded_site.graph, "Jonah.1.1#2", "reject")
    (shown,) = embedded_site.open("/word/Jonah.1.1.8").of_class("lemma")
    assert "only a note" in shown
    assert "The readings follow the editor\u2019s decision" in shown
