"""The TEI of one witness. The readings are invented."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from lxml import etree

from rek_graph.edition.readings.lemmas import Certainty, Hand, Kind, Place
from rek_graph.edition.witness import COMPLETE, Description, Extent
from rek_graph.entities.annotation import Entity, EntityType, Fit, Mention, Reach
from rek_graph.pages.align.lines import AlignedLine, LineStatus
from rek_graph.pages.boxes.letters import LineBoxes, WordBoxes
from rek_graph.pages.geometry import Box
from rek_graph.pages.page import Line, Page
from rek_graph.pages.spots import with_spots
from rek_graph.publish.tei.facsimile import Facsimile
from rek_graph.publish.tei.header import Sources
from rek_graph.publish.tei.mentions import References
from rek_graph.publish.tei.witness import witness_document
from tests.tei.reading_back import find, read_back, text_of
from tests.witnesses.sample import VERSES, at, reading, witness
from tests.witnesses.strategies import tangled_readings

SOURCES = [Sources("Ruth", "WLC", "Ruth.xml", ["invented.txt"])]
SQUARE = ((0, 0), (90, 0), (90, 9), (0, 9))


def document(book, lines=(), boxes=(), mentions=(), description=None):
    names = dict.fromkeys(line.page for line in lines)
    pages = [
        Page(name, tuple(Line(one.line, "", (), SQUARE[:2], SQUARE) for one in lines if one.page == name), (),
             f"/scans/{name} a.jpg", 100, 200, f"{name}.xml")
        for name in names
    ]  # fmt: skip
    facsimile = Facsimile(pages, lines, {(one.page, one.line): one for one in boxes})
    books = with_spots([book], lines)
    return "".join(
        witness_document(description or Description("901"), books, SOURCES, facsimile, References(mentions))
    ).encode()


def tei(*readings, extent=COMPLETE, **more):
    return etree.fromstring(document(witness(*readings, extent=extent), **more))


def line(name, place, aligned, status=LineStatus.ACCEPTED, page="1r", **more):
    truth = aligned if status is LineStatus.ACCEPTED else ""
    verse, offset = place
    return AlignedLine(page, name, status, "", at(verse), offset, aligned, truth)._replace(**more)


def mention(entity, *words, category="name", **part):
    extent = Reach(Fit.EXACT, tuple(map(at, words)), **part)
    return Mention(Entity(entity, EntityType.PERSON, "נעמי"), at(words[0][0]), (0,), 0, "", category, "", extent)


def own_words(root):
    return text_of(find(root, "//t:w[not(ancestor::t:supplied)]"))


def test_a_variant_stands_in_place_with_the_reference_text_as_its_lemma():
    (app,) = find(tei(reading("3.3", "אישה")), "//t:ab[@n='Ruth.1.3']/t:app")
    assert (text_of(find(app, "t:lem")), text_of(find(app, "t:rdg[@wit='#K901']/t:w"))) == ("איש", "אישה")


def test_a_correction_is_a_substitution_whose_result_is_inferred():
    (subst,) = find(tei(reading("3.3", "אישה", hand=Hand.FIRST)), "//t:subst")
    assert text_of(find(subst, "t:del/t:w")) == "אישה"
    assert text_of(find(subst, "t:add/t:w[@ana='#evidence.inferred']")) == "איש"


def test_a_lost_first_hand_is_supplied():
    root = tei(reading("3.3", "אישה", hand=Hand.PRESENT))
    assert text_of(find(root, "//t:del/t:supplied[@reason='lost']/t:w")) == "איש"


def test_erased_letters_are_gaps_and_doubtful_words_are_unclear():
    root = tei(
        reading("3.3", "איש", kind=Kind.ERASURE, before="א**יש"), reading("1.1", "ויהיו", certainty=Certainty.DOUBTFUL)
    )
    assert find(root, "//t:w/t:del/t:gap/@quantity") == ["2"]
    assert text_of(find(root, "//t:unclear[not(@ana)]")) == "ויהיו"


@pytest.mark.parametrize("before", ["א**יש", "** איש"])
def test_a_word_in_or_beside_which_letters_are_erased_is_unclear_in_the_first_hand(before):
    root = tei(reading("3.3", "איש", kind=Kind.ERASURE, before=before))
    assert text_of(find(root, "//t:unclear[@ana='#hand.first']/t:w[@ana='#evidence.attested']")) == "איש"


def test_a_margin_is_a_note_and_holds_no_word_of_the_text():
    root = tei(reading("3.3", "אישה", place=Place.MARGIN))
    assert text_of(find(root, "//t:note[@place='margin']/t:q")) == "אישה"
    assert own_words(root) == " ".join(VERSES.values())


def test_words_that_were_not_collated_are_never_plain():
    root = tei(reading("3.3", "אישה"), reading("3.1", "", kind=Kind.UNRESOLVED), extent=None)
    assert own_words(root) == "אישה"
    assert find(root, "//t:gap[@unit='verse']/@n") == ["Ruth.1.1-Ruth.1.2"]


def test_the_header_describes_the_witness_whatever_its_text_holds(validate):
    described = Description("Or. <4445> & א", "printed edition", 'Ms "1"\x0b', "9th c.", "Oriental", "A", "B", "C", 9)
    book = witness(reading("3.3", "אישה"), extent=Extent(True, {at(2): True}))
    book.siglum = described.siglum
    root = validate(document(book, description=described))
    assert find(root, "//t:witness[1]/@n") == [described.siglum]
    assert find(root, "//t:origDate/@notBefore") == ["0801"]
    assert "inferred from long silences: Ruth.1.2" in text_of(find(root, "//t:samplingDecl"))


def test_lines_break_among_the_witnesss_own_words_and_words_point_to_their_boxes(validate):
    lines = [line("a", (3, 0), "וימת את"), line("b", (3, 2), "אלימלך נעמי")]
    words = tuple(WordBoxes(text, (Box(left, 0, left + 5, 9),) * len(text)) for left, text in ((50, "וימת"), (9, "את")))
    book = witness(reading("3.2", "את אלימלך"), reading("3.3", ""))
    root = validate(document(book, lines, [LineBoxes("1r", "a", words)]))
    assert [text_of(find(lb, "following::t:w[1]")) for lb in find(root, "//t:lb")] == ["וימת", "אלימלך"]
    (zone,) = find(root, "//t:zone[concat('#', @xml:id) = //t:w[. = 'את']/@facs]")
    assert (zone.get("ulx"), [letter.get("n") for letter in zone]) == ("9", ["א", "ת"])


def test_mentions_follow_the_witnesss_own_words(validate):
    mentions = [
        mention("p1", "2.5", "2.6", category="phrase"),
        mention("p2", "2.5", category="pronoun", letters_before=3, text="ו"),
        mention("p2", "3.2"),
        mention("p1", "3.4"),
    ]
    book = witness(reading("2.5", "אשתו היא"), reading("3.2", "אלמלך"), reading("3.4", ""))
    root = validate(document(book, mentions=mentions))
    assert [(rs.get("ref"), text_of(find(rs, ".//t:w"))) for rs in find(root, "//t:rs")] == [
        ("#entity.p1", "אשתו היא נעמי"),
        ("#entity.p2", "אשתו"),
        ("#entity.p2", "אלמלך"),
    ]
    assert not find(tei(reading("2.5", "אשה"), mentions=mentions[1:2]), "//t:rs")


@given(tangled_readings(), st.sampled_from([COMPLETE, None, Extent(True, {at(2): True})]))
def test_the_tei_reads_back_to_both_hands(readings, extent):
    book = witness(*readings, extent=extent)
    for hand in (Hand.FIRST, Hand.PRESENT):
        assert read_back(document(book), hand) == [row[::2] for row in book.rows(hand, None, tuple)]


@given(tangled_readings(), st.sampled_from([COMPLETE, None]))
def test_any_readings_give_valid_tei_with_pages_and_mentions(validate, readings, extent):
    book = witness(*readings, extent=extent)
    words = book.verse(at(2), Hand.PRESENT).text.split()
    lines = [line(f"l{n}", (2, n), " ".join(words[n : n + 2])) for n in range(0, len(words), 2)]
    root = validate(document(book, lines, mentions=[mention("p1", "2.5", "2.6", "3.1"), mention("p2", "2.6")]))
    assert len(find(root, "//t:lb")) == len(lines) * book.knows(at(2))


@pytest.mark.parametrize("hand", [Hand.FIRST, Hand.PRESENT])
def test_each_hand_keeps_its_order_of_verses(hand):
    book = witness(reading("2.1-3.4", "Ruth.1.3 Ruth.1.2", kind=Kind.VERSE_ORDER, hand=hand))
    assert [verse for verse, _ in read_back(document(book), hand)] == ["Ruth.1.1", "Ruth.1.3", "Ruth.1.2"]


@pytest.mark.parametrize(("name", "language"), [("רות", ' xml:lang="hbo"'), ("Ruth", ""), ("Ῥούθ", ""), ("راعوث", "")])
def test_only_a_hebrew_name_is_marked_as_hebrew(name, language):
    references = References([])
    references._used.add(Entity("e1", EntityType.PERSON, name))
    assert f"<persName{language}>{name}</persName>" in references.stand_off()
