"""No view, and no collation, shows as agreement or as fact what is neither."""

import json

import pytest
from lxml import etree

from rek_graph import api
from rek_graph.publish.html.typography import cited, places
from tests.sample import edited
from tests.web.test_reading import row
from tests.web.visitor import Visitor


@pytest.fixture(scope="module")
def real(corpus, tmp_path_factory):
    with api.open_graph(tmp_path_factory.mktemp("real") / "rek.db") as graph:
        api.text.load(graph, [corpus / f"text/wlc/{book}.xml" for book in ("Ruth", "Lam")])
        api.apparatus.load(graph, [corpus / f"kennicott/{book}.txt" for book in ("Ruth", "Threni")])
        yield Visitor(graph)


def test_compare_says_that_4_has_lamentations_3_in_another_order(real):
    shown = real.open("/compare", witnesses="1,4", passage="Lam 3:45-52")
    note = "↕ 4 has the verses in the order Lamentations 3:49, 3:50, 3:51, 3:46, 3:47, 3:48"
    assert shown.of_class("order") == [note] * 6
    assert shown.texts("//tr[@class='reordered']/th") == ["4"] * 6


def test_every_form_of_a_collation_has_the_order_of_the_verses(real):
    collation = api.collation.collate_witnesses(real.graph, ["1", "4"], "Lam 3:45-46")
    note = "4 has the verses in the order 3:49, 3:50, 3:51, 3:46, 3:47, 3:48"
    for form in (api.collation.as_text, api.collation.as_html, api.collation.as_tei):
        assert "".join(form(collation)).count(note) == 1
    assert {(row[0], *row[-1]) for row in api.collation.as_table(collation).rows} == {("Lam.3.45",), ("Lam.3.46", "4")}
    before, moved = json.loads("".join(api.collation.as_json(collation)))["sections"]
    assert "verse_order" not in before
    assert moved["verse_order"][0]["verses"][0] == "Lam.3.49"


def test_compare_keeps_the_verses_that_nobody_has_and_collate_names_them(site, caplog):
    shown = site.open("/compare", witnesses="909", passage="Jonah 1:3-6")
    assert shown.texts("//h2") == [f"Jonah 1:{verse}" for verse in (3, 4, 5, 6)]
    assert [cell for cell in row(shown, "909") if cell[1] != "unknown"] == [("ויראו", "differs spelling")]
    assert not caplog.messages
    api.collation.collate_witnesses(site.graph, ["909"], "Jonah 1:3-6")
    assert caplog.messages == ["left out, as none of the texts is known there: Jonah.1.3-Jonah.1.4, Jonah.1.6"]


def test_an_inferred_word_is_not_plain_agreement(site):
    assert ("אמתי", "agrees inferred") in row(site.open("/compare", witnesses="907", passage="Jonah 1:1"), "907")
    collation = api.collation.collate_witnesses(site.graph, ["907"], "Jonah 1:1")
    assert "אמתי(inf.)" in "".join(api.collation.as_text(collation))
    assert [row[1] for row in api.collation.as_table(collation).rows if row[-2] == ["907"]] == [7]
    tei = etree.fromstring("".join(api.collation.as_tei(collation)).encode())
    assert [(one.text, one.get("wit")) for one in tei.xpath("//*[@cert='medium']")] == [("אמתי", "#w2")]


def marked(site, siglum, verse, **selection):
    shown = site.open("/compare", witnesses=siglum, passage=f"Jonah 1:{verse}", **selection)
    return [cell for cell in row(shown, siglum) if cell[1] != "agrees"]


def test_an_addition_a_spelling_and_another_word_look_different(site):
    assert marked(site, "902", 9) == [("והארץ", "adds")]
    assert marked(site, "902", 5) == [("ויטילו", "differs spelling"), ("וישכב", "adds")]
    assert marked(site, "908", 9) == [("אני", "differs")]
    assert marked(site, "908", 7) == [("בשל", "differs spelling"), ("מי", "differs spelling")]
    witness = site.open("/witness", siglum="902")
    assert witness.of_class("adds", "//article") == ["וישכב", "והארץ"]
    assert witness.of_class("spelling", "//p[@id='Jonah.1.5']") == ["ויטילו"]


def test_compare_takes_the_selection(site):
    assert marked(site, "902", 5, spelling="no") == [("וישכב", "adds")]
    assert marked(site, "908", 9, kinds="omission") == [("אני", "differs uncounted")]
    assert marked(site, "908", 9, min_support="2") == [("אני", "differs uncounted")]
    assert marked(site, "907", 1, hand="first") == [("אמיתי", "differs spelling")]
    api.selection.name_group(site.graph, "South", api.selection.Selection(script="Italian"))
    for words in ({"script": "Italian"}, {"witnesses": "south"}, {"century": "14-15", "without": "903, 906, 909"}):
        assert site.open("/compare", passage="Jonah 1:1", **words).of_class("siglum") == ["907", "908"]


@pytest.mark.parametrize("passage", ["Ruth 3:10", "Lam 1:12-13", "Lam 2:5-6"])
def test_a_word_beside_its_variant_or_respelled_in_a_repetition_still_has_a_kind(real, passage):
    shown = real.open("/compare", witnesses="19,95,102,111,129", passage=passage, kinds="verse-order")
    assert shown.of_class("adds", "//table")
    for look in ("adds", "differs", "omits", "moved"):
        assert not shown.texts(f"//td[contains(@class, '{look}') and not(contains(@class, 'uncounted'))]")


def test_the_place_goes_through_the_list_to_a_witness_that_has_it(real):
    listed = real.open(real.open("/read/Lam.2").link("Witnesses"))
    for siglum, chapter in {"4": "Lamentations 2", "573": "Lamentations 3", "7": "Ruth"}.items():
        witness = real.open(listed.root.xpath("//th/a[.=$siglum]/@href", siglum=siglum)[0])
        assert witness.of_class("subtitle")[0].startswith(chapter)
        assert real.open(witness.link("Read")).texts("//h1") == witness.of_class("subtitle")


def test_the_witness_view_and_compare_say_what_reconstruct_does(real):
    for siglum in ("4", "18", "109", "573"):
        verses = api.witnesses.reconstruct(real.graph, siglum, "Lam 3")
        words = [word for verse in verses for word in verse.words]
        shown = real.open("/witness", siglum=siglum, passage="Lam 3")
        assert [text.strip("[]") for text in shown.texts("//article//p[@id]/a")] == [word.text for word in words]
        known = [word.text for word in words if word.evidence != "unknown"]
        cells = row(real.open("/compare", witnesses=siglum, passage="Lam 3"), siglum)
        assert sorted(text for text, _ in cells if text.isalpha()) == sorted(known)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("Ruth 1:21f.", "Ruth 1:21-22"),
        ("Ruth 1:22f.", "Ruth 1:22-2:1"),
        ("Rt 1,20-22s", "Ruth 1:20-2:1"),
        ("Ruth 4:22f.", "Ruth 4:22"),
    ],
)
def test_f_takes_the_verse_that_comes_next_in_the_text(real, typed, meant):
    graph = real.graph
    for ask in (
        lambda passage: api.text.verses(graph, passage),
        lambda passage: api.apparatus.lemmas(graph, passage),
        lambda passage: list(api.witnesses.reconstruct(graph, "4", passage)),
        lambda passage: api.collation.collate_witnesses(graph, ["4"], passage),
        lambda passage: api.queries.run(graph, "variants-by-verse", {"passage": passage}),
        lambda passage: api.queries.browser_text("variants-by-verse", {"passage": passage}, graph),
        lambda passage: real.open("/query/variants-by-chapter", passage=passage).root.xpath("//tbody//a/@href"),
    ):
        assert ask(typed) == ask(meant)


def test_an_omission_that_began_in_the_verse_before_is_not_agreement(real):
    rows = api.queries.run(real.graph, "who-reads-what", {"passage": "Lam 2:20"}).rows
    assert {status for _, word, _, status, *_, sigla in rows if 1 < word < 8 and "180" in sigla} == {"omits"}


def test_a_lacuna_with_f_reaches_into_the_next_chapter(embedded_site, corpus, tmp_path):
    graph = embedded_site.graph
    api.text.load(graph, corpus / "text/wlc/Ruth.xml")
    (tmp_path / "Ruth.txt").write_text("1:1. רעב ‸ 901.", "utf-8")
    api.apparatus.load(graph, tmp_path / "Ruth.txt")
    (tmp_path / "more.csv").write_text("siglum,collated,lacunae\n901,Ruth,Ruth 1:22f.\n")
    api.witnesses.load_catalogue(graph, tmp_path / "more.csv")
    (profile,) = api.witnesses.describe(graph, "901")
    assert [book.lacunae for book in profile.books if book.book == "Ruth"] == [("Ruth.1.22-Ruth.2.1",)]


def test_the_word_panel_takes_the_selection(site):
    word = site.open("/word/Jonah.1.1.7", witnesses="902,904", spelling="no")
    assert word.texts("//dl[@class='readings']/div") == ["אמיתי vowel letter; not counted 902"]
    assert word.of_class("siglum") == ["902", "904"]
    assert "One entry cites only witnesses that are not chosen" in word.text


def test_read_counts_either_hand_unless_one_is_chosen(embedded_site):
    for hand, shaded in {"": True, "first": True, "present": False}.items():
        shown = embedded_site.open("/read/Jonah.1", witnesses="907", hand=hand)
        assert ("אמתי" in shown.of_class("shade-1")) == shaded


def test_inferred_collation_is_not_stated_as_fact(real):
    word = real.open("/word/Ruth.1.1.3")
    assert "Agreeing" not in word.text
    assert "1" in word.of_class("siglum", "//details[contains(summary, 'whose collation here is inferred')]")
    assert "For 4, that collation is inferred" in real.open("/compare", witnesses="4,573", passage="Ruth 1:1").text
    assert "not cited, and inferred to be collated" in real.open("/witness", siglum="4").text


def test_a_witness_opens_where_it_has_text_and_says_where_that_is(real):
    shown = real.open("/witness", siglum="573")
    assert shown.of_class("subtitle") == ["Ruth 3"]
    assert shown.texts("//details[@class='whereabouts']/span") == ["Ruth (3–4)", "Lamentations (3)"]
    assert shown.of_class("lacking") == ["1", "2"]
    assert shown.of_class("lost") == ["1 nothing is known of verses 1–2", "4 nothing is known of verses 4–18"]
    assert real.open("/witness", siglum="573", passage="Lam").of_class("subtitle") == ["Lamentations 3"]
    assert "of witness 573 in Ruth 1:" in real.open("/witness", siglum="573", passage="Ruth.1").of_class("empty")[0]


def test_a_witness_says_what_its_notes_say_and_prints_no_id(real):
    assert real.open("/witness", siglum="4").of_class("note")[0].endswith(": ויהי בימי שפט lit. majorib.")
    shown = real.open("/witness", siglum="4", passage="Lam 3")
    assert shown.text.count("another order of verses: Lamentations 3:49, 3:50, 3:51, 3:46, 3:47, 3:48") == 1
    assert shown.of_class("number", "//p[@class='reordered']") == ["49", "50", "51", "46", "47", "48"]
    assert "Lam." not in shown.text


def test_a_note_in_the_margin_is_quoted_too(site, tmp_path):
    api.apparatus.load(site.graph, edited(tmp_path, "apparatus", "lit. maj. 902.", "lit. maj. 902, 903 marg."))
    for siglum in ("902", "903"):
        assert site.open("/witness", siglum=siglum).of_class("note")[-1].endswith("lit. maj.")


def test_only_the_ids_of_chapters_and_verses_are_reworded():
    assert places("in 1Sam.2, and Ruth.1.1-Ruth.2.3.") == "in 1 Samuel 2, and Ruth 1:1–2:3."
    assert places(kept := "Ruth.1.txt, in/Ruth.1, Ruth.1.1#3, Ruth.1.2.3 and v1.2") == kept


def test_a_span_of_one_word_is_cited_as_that_word():
    assert [cited(f"Lam.2.18.4-{last}") for last in (4, 6)] == [
        "Lamentations 2:18, word 4",
        "Lamentations 2:18, word 4\u20136",
    ]


def test_witnesses_cited_for_the_reference_word_are_not_called_a_note(real):
    (item, *_) = api.review.queue(real.graph, "Ruth", kind="reference")
    assert "only a note" not in real.open(f"/word/{item.id}").text
