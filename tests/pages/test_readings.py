"""A witness's accepted lines as a source of readings."""

from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rek_graph import api
from rek_graph.edition.catalogue.reports import with_pages
from rek_graph.edition.readings.lemmas import Hand
from rek_graph.edition.testimony.book import Base, WitnessBook
from rek_graph.edition.testimony.changes import Doubt, change_of
from rek_graph.edition.witness import COMPLETE, UNSURE, Extent
from rek_graph.errors import RekError
from rek_graph.model.positions import position
from rek_graph.pages.align.lines import AlignedLine, LineStatus
from rek_graph.pages.laying import Laid
from rek_graph.pages.readings import read_from_pages
from tests.align.scriptorium import page_of, save
from tests.sample import contents
from tests.witnesses.sample import at, witness
from tests.witnesses.strategies import tangled_readings
from tests.witnesses.test_one_answer import (
    VERSES,
    check_all,
)

TEXT = [
    *VERSES,
    "ויקם יונה לברח תרשישה מלפני יהוה וירד יפו וימצא אניה",
    "ויהוה הטיל רוח גדולה אל הים ויהי סער גדול בים",
]
PAGE = [
    "ויהי דבר ייי אל יונה בן {אמ}",
    "אמיתי לאמר קום לך נינוה העיר הג",
    "דולה וקרא עליה ויקם יונה לברוח תרשי'",
    "מלפני ייי וירד יפו וימצא אניה",
    "וייי הטיל רוח גדולה אל הים",
]


@pytest.fixture
def jonah(graph, tmp_path):
    """The apparatus has one of witness 1's variants, misses one, and has one that its page lacks. It is invented."""
    (tmp_path / "text.txt").write_text("".join(f"1:{at} {text}\n" for at, text in enumerate(TEXT, 1)), "utf-8")
    (tmp_path / "Jonah.txt").write_text("1:1. אמתי — אמיתי 1, 2.\n1:2. נינוה — ננוה 1, 2.\n", "utf-8")
    (tmp_path / "witnesses.csv").write_text("siglum,collated\n1,all\n2,all\n")
    api.text.load(graph, tmp_path / "text.txt", book="Jonah")
    api.witnesses.load_catalogue(graph, tmp_path / "witnesses.csv")
    api.apparatus.load(graph, tmp_path / "Jonah.txt", reverse=False)

    def paged(siglum):
        api.proofreading.load(graph, save([page_of(PAGE)], tmp_path / "pages"), siglum)
        api.alignment.align(graph, siglum)

    return paged


def rows(graph, query):
    return sorted(map(tuple, graph.run(query, {}).rows))


def texts(graph, siglum):
    return [(verse.status, verse.text, verse.uncertain) for verse in api.witnesses.reconstruct(graph, siglum)]


def test_the_page_wins_and_both_sources_are_kept(graph, jonah, tmp_path):
    jonah("1")
    assert [text for _, text, _ in texts(graph, "1")] == [
        text.replace("אמתי", "אמיתי").replace("לברח", "לברוח") for text in TEXT
    ]
    assert rows(
        graph, "MATCH (:Witness {id: '1'})-[:ATTESTS]->(r:Reading) RETURN r.source, r.text, r.page, r.line"
    ) == [
        ("Kennicott", "אמיתי", None, None),
        ("Kennicott", "ננוה", None, None),
        ("pages:1", "אמיתי", "1r", "l1"),
        ("pages:1", "לברוח", "1r", "l2"),
    ]
    assert rows(graph, "MATCH (t:Testimony) UNWIND t.witnesses AS w RETURN t.text, w") == [
        ("אמיתי", "1"), ("אמיתי", "2"), ("לברוח", "1"), ("ננוה", "2"),
    ]  # fmt: skip
    whys = [step.why for steps in api.witnesses.explain(graph, "1", "Jonah 1").values() for step in steps]
    assert "cited for ננוה, but its own page decides" in whys
    assert whys[whys.index("cited for ננוה, but its own page decides") - 1] == "read on line l1 of page 1r"
    assert "read on line l2 of page 1r; the apparatus does not cite it" in whys
    check_all(graph, "Jonah", tmp_path / "edition", step=5)


@pytest.fixture
def in_review(graph, jonah, tmp_path):
    """Witness 2's page has לברוח, which the apparatus misses, on a line that a stray digit keeps in review."""
    lines = [TEXT[0].replace("אמתי", "אמיתי"), TEXT[1].replace("נינוה", "ננוה"), *TEXT[2:]]
    lines = [line.replace("לברח", "לברוח 7") for line in lines]
    page = page_of(lines)
    page = page._replace(lines=tuple(one._replace(confidences=(1.0,) * len(one.text)) for one in page.lines))
    api.pages.load(graph, save([page], tmp_path / "read"), "2")
    (line,) = (line for line in api.alignment.align(graph, "2") if "לברוח" in line.htr)
    assert line.status == "review"
    assert ("לברח" in line.aligned, "לברוח" in line.best) == (True, True)
    return line


def third_word(graph):
    (verse,) = (verse for verse in api.witnesses.reconstruct(graph, "2") if "תרשישה" in verse.text)
    return verse.words[2].text, verse.words[2].evidence, len(verse.uncertain)


def test_a_line_in_review_casts_doubt_on_the_word_that_it_seems_to_have_otherwise(graph, in_review, tmp_path):
    assert third_word(graph) == ("לברח", "doubtful", 1)
    whys = [step.why for steps in api.witnesses.explain(graph, "2", "Jonah 1").values() for step in steps]
    assert sum("its page seems to differ" in why for why in whys) == 1
    check_all(graph, "Jonah", tmp_path / "edition", step=5)
    assert [line for line in api.alignment.align(graph, "2") if line.line == in_review.line] == [in_review]
    api.review.decide(graph, f"2/1r/{in_review.line}", "reject")
    assert third_word(graph) == ("לברח", "silent", 0)
    api.review.undo(graph)
    assert third_word(graph) == ("לברח", "doubtful", 1)


def test_the_doubt_goes_with_its_pages_though_no_line_was_accepted(graph, in_review, tmp_path):
    for line in api.alignment.read(graph, "2"):
        if line.truth:
            api.review.decide(graph, f"2/1r/{line.line}", "reject")
    assert third_word(graph) == ("לברח", "doubtful", 1)
    api.pages.load(graph, tmp_path / "read", "2")
    assert third_word(graph) == ("לברח", "silent", 0)


def test_accepting_a_line_in_review_keeps_the_scribes_word(graph, in_review):
    assert api.review.decide(graph, f"2/1r/{in_review.line}", "accept").value == in_review.best
    assert third_word(graph) == ("לברוח", "attested", 0)


def test_a_witness_known_only_from_pages_has_only_their_accepted_words(graph, jonah, tmp_path):
    jonah("X")
    assert texts(graph, "X")[2:] == [
        ("collated", TEXT[2].replace("לברח", "לברוח"), ()),
        ("cited", TEXT[3], (7, 8, 9, 10)),
    ]
    assert rows(graph, "MATCH (:Witness {id: 'X'})-[c:COLLATED_IN]->() RETURN c.words") == [(31,)]
    check_all(graph, "Jonah", tmp_path / "edition", step=5)
    api.review.decide(graph, "X/1r/l4", "reject")
    assert len(texts(graph, "X")) == 3


def test_a_broken_word_and_a_word_moved_to_the_next_line_give_no_reading(graph, jonah):
    jonah("X")
    api.review.decide(graph, "X/1r/l3", "correct", "[מל]פני ייי וירד יפו וימצא")
    api.review.decide(graph, "X/1r/l4", "correct", "אניה וייי הטיל רוח גדולה אל ה")
    assert rows(graph, "MATCH (r:Reading {source: 'pages:X'}) RETURN r.text") == [("אמיתי",), ("לברוח",)]
    assert [uncertain for *_, uncertain in texts(graph, "X")[2:]] == [(5, 10), (6, 7, 8, 9, 10)]


def test_the_audit_passes_over_a_broken_word_and_not_over_its_line(graph, jonah):
    jonah("1")
    api.review.decide(graph, "1/1r/l3", "correct", "[מל]פני ייי וירד [...] וימצא אוניה")
    found = [(one.expected, one.read) for one in api.alignment.audit(graph, "1").findings if one.line == "l3"]
    assert found == [("אניה", "אוניה")]


def test_words_that_change_places_and_spelling_are_one_reading(graph, jonah):
    jonah("X")
    api.review.decide(graph, "X/1r/l4", "correct", "וייי הטיל הים גדולה אל רח")
    assert rows(graph, "MATCH (r:Reading {line: 'l4'}) RETURN r.text") == [("הים גדולה אל רח",)]


def test_reloads_change_nothing_and_removing_the_pages_leaves_no_trace(graph, jonah, tmp_path):
    before = contents(graph, tmp_path)
    jonah("1")
    paged = contents(graph, tmp_path)
    api.apparatus.load(graph, tmp_path / "Jonah.txt", reverse=False)
    api.alignment.align(graph, "1")
    assert contents(graph, tmp_path) == paged
    source = (tmp_path / "text.txt").read_text("utf-8")
    for text in (source.replace(TEXT[2], "ויקם יונה"), source):
        (tmp_path / "text.txt").write_text(text, "utf-8")
        api.text.load(graph, tmp_path / "text.txt", book="Jonah", replace=True)
    assert contents(graph, tmp_path) == paged
    api.review.decide(graph, "Jonah.1.4.9", "correct", "רב")
    assert rows(graph, "MATCH (r:Reading {source: 'pages:1'}) RETURN r.text") == [("אמיתי",), ("לברוח",)]
    api.review.undo(graph)
    graph.write(lambda transaction: transaction.delete("Decision", scope="Jonah"))
    api.database.remove_pages(graph, "1", with_decisions=True)
    assert contents(graph, tmp_path) == before


def test_where_the_apparatus_has_another_text_only_the_page_attests_the_word():
    base = witness(doubts=[Doubt(at("1.2"), at("1.3"), "Ruth.1.1#1")]).base
    extent = with_pages(COMPLETE, Extent(False, {}, paged={at(1): 0b111}))
    words = WitnessBook("901", base, (), extent).verse(at(1), Hand.PRESENT).words
    assert [word.evidence for word in words[:3]] == ["silent", "attested", "silent"]


@given(tangled_readings(), st.sampled_from([COMPLETE, None]), st.randoms(use_true_random=False))
def test_whatever_the_apparatus_says_no_firm_word_on_an_accepted_line_is_other_than_the_lines(readings, extent, chance):
    cited = witness(*readings, extent=extent)
    known = [
        (verse, at, word)
        for verse in cited.full_order(Hand.PRESENT)
        for at, word in enumerate(Laid([cited], ()).words(verse))
    ]
    lines = []
    for start in range(0, len(known), 5):
        (verse, offset, _), words = known[start], [word for *_, word in known[start : start + 5]]
        truth = " ".join(chance.choice([word] * 5 + [word + "ה", f"{word} גם"]) for word in words)
        lines.append(AlignedLine("1r", f"l{start:03}", LineStatus.ACCEPTED, "", verse, offset, " ".join(words), truth))
    found = read_from_pages(Laid([cited], lines))
    own = [change_of(reading, reading.citations[0]) for lemma, _ in found.lemmas for reading in lemma.readings]
    pages = Extent(False, {at: True for at in cited.base.reference if at not in found.paged}, paged=found.paged)
    book = WitnessBook(
        "901", cited.base, sorted([*cited.changes, *own]), with_pages(extent, pages) if found.paged else extent
    )
    words = [word for verse in cited.full_order(Hand.PRESENT) for word in book.verse(verse, Hand.PRESENT).words]
    written = " ".join(line.truth for line in lines).split()
    assert not Counter(word.text for word in words if word.evidence not in UNSURE) - Counter(written)
    if all(map(book.is_shown, cited.base.reference)):
        assert [word.text for word in words] == written


@pytest.mark.parametrize(
    "text", ["הים אל גדולה רוח הטיל וייי", "םיה לא הלודג חור ליטה יייו", "יייו ליטה חור הלודג לא םיה"]
)
def test_a_correction_that_runs_backwards_is_refused(graph, jonah, text):
    jonah("1")
    last = api.alignment.read(graph, "1")[-1]
    with pytest.raises(RekError, match="backwards"):
        api.review.decide(graph, f"1/{last.page}/{last.line}", "correct", text)


@pytest.mark.parametrize(
    ("aligned", "typed", "shown"),
    [
        ("לנו ויפלו גורלות ויפל הגורל על", "על הגורל ויפל גורלות ויפלו לנו", False),
        ("לנו ויפלו גורלות ויפל", "לנו ויפלו גורלות הגורל ויפל", False),
        ("לנו ויפלו גורלות ויפל הגורל על", "לנו גורלות ויפלו ויפל הגורל על", True),
        ("לנו ויפלו גורלות ויפל הגורל על יונה", "לנו ויפלו גורלות ויפל יונה הגורל על", True),
    ],
)
def test_a_correction_shows_its_words_only_if_each_has_one_place(aligned, typed, shown):
    verse = position("Jonah", 1, 7)
    base = Base("Jonah", {verse: ["לנו", "ויפלו", "גורלות", "ויפל", "הגורל", "על", "יונה"]})
    line = AlignedLine("p", "l", LineStatus.ACCEPTED, typed, verse, 0, aligned, typed, corrected=True)
    found = read_from_pages(Laid([WitnessBook("1", base, [], COMPLETE)], [line]))
    assert (bool(found.paged), bool(found.lemmas)) == (shown, shown)
