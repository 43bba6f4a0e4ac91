"""Read, Witnesses and Compare, on the invented sample."""

from hypothesis import given
from hypothesis import strategies as st
from lxml import etree, html

from rek_graph import api
from rek_graph.publish.html.typography import cited, entry, mixed, prose
from tests.sample import edited


def verse(number):
    return f"//p[@id='Jonah.1.{number}']"


def row(shown, siglum):
    cells = shown.root.xpath("//tr[normalize-space(th) = $siglum]/td", siglum=siglum)
    return [(cell.text_content(), cell.get("class")) for cell in cells]


def test_words_are_shaded_by_the_witnesses_that_differ(site):
    chapter = site.open(site.open("/").link("Jonah"))
    assert chapter.texts(verse(1)) == ["1 ויהי דבר יהוה אל יונה בן אמתי לאמר"]
    assert chapter.of_class("shade-2", verse(1)) == ["אמתי"]
    assert chapter.of_class("shade-1", verse(1)) == ["לאמר"]
    assert "לפני" in chapter.of_class("shade-0", verse(2)), "an erasure is no variant"
    assert "ויתן" in chapter.of_class("shade-1", verse(3))
    assert site.open(chapter.link("Leave out spelling")).of_class("shade-2", verse(1)) == []


def test_a_word_tells_who_differs_omits_agrees_and_is_unknown(site):
    word = site.open("/read", passage="Jonah.1.1.7")
    assert word.texts("//dl[@class='readings']/div") == [
        "אמיתי vowel letter 901, 902, 903; first hand 907",
        "אמיתי vowel letter 901",
    ]
    assert word.of_class("source")[-1] == "Read on page 1r of witness 901"
    assert word.of_class("printed") == ["אמתי — אמיתי 901, 902, 903 ; primo 907."]
    agreeing, unknown = word.texts("//section[@class='others']/details")
    assert agreeing.startswith("Agreeing: 4")
    assert agreeing.endswith("904, 905, 906, 908")
    assert unknown.endswith("1 not known to be collated here 909")
    assert site.open("/word/Jonah.1.1.8").of_class("omits") == ["omitted"]


def test_a_word_that_kennicott_may_not_have_had_shows_no_agreement(embedded_site, tmp_path):
    api.apparatus.load(embedded_site.graph, edited(tmp_path, "apparatus", "אמתי — אמיתי 901", "אמיתי — אמתי 901"))
    word = embedded_site.open("/read/Jonah.1", word="Jonah.1.1.7")
    assert word.of_class("doubtful", verse(1)) == ["אמתי"]
    assert "Agreeing" not in word.text
    assert embedded_site.open(word.link("Review the word")).of_class("printed") == word.of_class("printed")


def test_a_word_names_its_entity(embedded_site, corpus):
    api.text.load(embedded_site.graph, corpus / "text/wlc/Ruth.xml")
    api.entities.load(embedded_site.graph, corpus / "entities")
    word = embedded_site.open("/read/Ruth.1", word="Ruth.1.2.3")
    assert word.of_class("entities") == ["אלימלך names Elimelech person"]
    assert "variants are unknown" in word.text
    assert "Ruth 4:9" in embedded_site.open(word.link("Elimelech")).text


def test_a_witness_shows_both_hands_and_its_certainty(site):
    witness = site.open(site.open("/witnesses").link("907"))
    assert "Invented codex G" in witness.text
    assert witness.of_class("inferred", verse(1)) == ["אמתי"]
    first_hands = witness.of_class("first")
    assert first_hands[0] == "first hand ויהי דבר יהוה אל יונה בן אמיתי לאמר"
    assert "[אל]" in first_hands[1], "what stood before a *nunc* is lost"
    assert site.open("/witness", siglum="K908").of_class("omits", verse(1)) == ["‸ לאמר"]
    assert site.open("/witness", siglum="906").of_class("differs", verse(4)) == ["גדולה", "רוח", "על"]
    assert "האלהים: in the margin: יהוה" in site.open("/witness", siglum="905").of_class("note")


def test_an_uncollated_witness_has_only_its_cited_words(embedded_site):
    witness = embedded_site.open("/witness", siglum="909")
    assert witness.texts(verse(1)) == []
    assert witness.of_class("lost")[0].startswith("1 nothing is known")
    assert witness.texts(verse(5) + "/a[not(@class='unknown')]") == ["ויראו"]


def test_the_tei_of_a_witness_is_a_download(site):
    response = site.client.get(site.open("/witness", siglum="901").link("TEI of Jonah"))
    assert response.headers["Content-Disposition"] == "attachment; filename=901-Jonah.xml"
    assert "אמיתי" in "".join(etree.fromstring(response.data).itertext())


def test_compared_witnesses_are_judged_against_the_reference_text(site):
    compared = site.open("/compare", witnesses="901, 902, 908, 909,", passage="Jonah 1:1")
    assert row(compared, "901")[-2:] == [("אמיתי", "differs spelling"), ("לאמר", "agrees")]
    assert row(compared, "908")[-2:] == [("אמתי", "agrees"), ("‸", "omits")]
    assert set(row(compared, "909")) == {("?", "unknown")}
    transposed = row(site.open("/compare", witnesses="906", passage="Jonah 1:4"), "906")
    assert {look for _, look in transposed} == {"agrees", "differs", "moved"}


def test_a_witness_known_only_from_its_pages_can_be_read_and_compared(embedded_site):
    api.pages.load(embedded_site.graph, api.sample.SAMPLE / "pages/1v.xml", "Or. 12/3")
    api.alignment.align(embedded_site.graph, "Or. 12/3")
    assert "נדרים" in embedded_site.open(embedded_site.open("/witnesses").link("Or. 12/3")).text
    compared = embedded_site.open("/compare", witnesses="Or. 12/3", passage="Jonah 1:16")
    assert ("יהוה", "agrees") in row(compared, "Or. 12/3")


def test_hebrew_phrases_are_kept_apart_from_sigla_and_latin():
    root = html.fromstring(f"<p>{entry('בשל מי — חפ*צת * 907, 908 ; primo 3.')}</p>")
    assert [(part.tag, part.text) for part in root] == [("bdi", "בשל מי"), ("bdi", "חפ*צת *"), ("i", "primo")]


def test_places_are_cited_as_scholars_write_them():
    assert cited("1Sam.2.3#4") == "1 Samuel 2:3, entry 4"
    assert cited("Lam.1.5-Lam.2.3") == "Lamentations 1:5–2:3"


@given(st.text("אב <>&\"'‸*primo1"))
def test_setting_text_neither_changes_it_nor_makes_markup_of_it(text):
    for filtered in (mixed(text), entry(text), prose(text.replace("*", ""))):
        root = etree.fromstring(f"<p>{filtered}</p>")
        assert {part.tag for part in root.iter()} <= {"p", "bdi", "i", "span"}
        assert "".join(root.itertext()) in (text, text.replace("*", ""))


def test_a_doubtful_omission_does_not_look_certain(embedded_site, tmp_path):
    api.apparatus.load(embedded_site.graph, edited(tmp_path, "apparatus", "לאמר ‸ 908.", "לאמר ‸ 908 ; videtur 902."))
    compared = embedded_site.open("/compare", witnesses="902, 908", passage="Jonah 1:1")
    assert [row(compared, siglum)[-1] for siglum in ("902", "908")] == [("‸?", "omits doubtful"), ("‸", "omits")]
    assert embedded_site.open("/witness", siglum="902").of_class("doubtful", verse(1))[-1] == "‸? לאמר"
