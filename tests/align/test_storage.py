import random
import re

import pytest

from rek_graph import api
from rek_graph.errors import RekError
from rek_graph.model.positions import position
from rek_graph.pages.align.objections import Objection, objection_in
from rek_graph.pages.align.rulings import unfit_line_decisions
from rek_graph.pages.align.storage import code_objections, read_running_text
from tests.align.scriptorium import page_of, recognised, ruled, save

FIRST = "ויהי דבר יהוה אל יונה בן אמתי"
THIRD = "וקרא עליה כי עלתה רעתם לפני"
VARIED = "וקרא עליה כי עלתה רעהם לפני"


class Jonah:
    """Witness 950's page of the first twelve lines. Its scribe has one variant, on line `l2`."""

    def __init__(self, graph, sample, folder):
        self.graph, self.folder = graph, folder
        self.source = (sample / "text" / "Jonah.txt").read_text("utf-8")
        self.load_text(self.source)
        self.texts = ruled(read_running_text(graph, "950").words)[:12]
        assert self.texts[:3:2] == [FIRST, THIRD]
        self.texts[2] = VARIED
        self.load_page(self.texts)
        self.aligned = api.alignment.align(graph, "950")

    def load_text(self, source):
        (self.folder / "Jonah.txt").write_text(source, "utf-8")
        api.text.load(self.graph, self.folder / "Jonah.txt", replace=True)

    def load_apparatus(self, entries):
        (self.folder / "entries.txt").write_text(entries, "utf-8")
        api.apparatus.load(self.graph, self.folder / "entries.txt", book="Jonah")

    def load_page(self, texts, engine=None):
        api.pages.load(self.graph, save([page_of(texts)], self.folder / "pages"), "950", engine)

    def lines(self, engine=None):
        return {line.line: line for line in api.alignment.read(self.graph, "950", engine)}

    def stale(self):
        return [name for name, line in self.lines().items() if line.stale]

    def cypher(self, query):
        return [tuple(row) for row in self.graph.run(query, {}).rows]

    def links(self):
        return sorted(self.cypher("MATCH (l:Line)-[:ALIGNS_TO]->(t:Token) RETURN l.name, t.position, t.text"))

    def stored(self, name):
        return self.cypher(f"MATCH (l:Line {{name: '{name}'}}) RETURN l.status, l.truth, l.edits, l.length")[0]


@pytest.fixture
def jonah(graph, sample, tmp_path):
    return Jonah(graph, sample, tmp_path)


def test_an_alignment_is_stored_whole_and_aligning_again_changes_nothing(jonah):
    links = jonah.links()
    assert list(jonah.lines().values()) == jonah.aligned
    assert " ".join(text for line, _, text in links if line == "l0") == FIRST
    assert jonah.stored("l0") == ("accepted", FIRST, 0, len(FIRST))
    assert jonah.stored("l2") == ("review", "", 1, len(THIRD))
    assert api.alignment.align(jonah.graph, "K950") == jonah.aligned
    assert jonah.links() == links


def test_a_correction_is_respelled_and_outlives_reloads_and_realignment(jonah):
    assert [item.id for item in api.review.queue(jonah.graph, witness="950")] == ["950/1r/l2"]
    api.review.decide(jonah.graph, "950/1r/l2", "correct", " וּקְרָא עליה כִּי־עלתה  רעהם לפני׃")
    assert jonah.stored("l2") == ("accepted", VARIED, 0, len(VARIED))
    assert not api.review.queue(jonah.graph, witness="950")
    jonah.load_text(jonah.source.replace("עלתה", "עלה"))
    assert (jonah.lines()["l2"].truth, jonah.stale()) == (VARIED, [])
    jonah.load_page(jonah.texts)
    assert jonah.lines()["l2"].truth == VARIED
    line = api.alignment.align(jonah.graph, "950")[2]
    assert (line.status, line.truth, line.corrected) == ("accepted", VARIED, True)


def test_undoing_a_decision_gives_back_the_one_before_and_then_the_alignment(jonah):
    api.review.decide(jonah.graph, "950/1r/l2", "accept")
    api.review.decide(jonah.graph, "950/1r/l2", "reject")
    assert (jonah.lines()["l2"].reason, jonah.stored("l2")[:2]) == ("rejected", ("review", ""))
    assert not api.review.queue(jonah.graph, witness="950")
    api.review.undo(jonah.graph)
    assert jonah.stored("l2") == ("accepted", VARIED, 0, len(VARIED))
    api.review.undo(jonah.graph)
    assert (list(jonah.lines().values()), jonah.stored("l2")) == (jonah.aligned, ("review", "", 1, len(THIRD)))


def test_a_correction_follows_a_new_reading_of_its_line_but_not_another_line(jonah, caplog):
    decision = api.review.decide(jonah.graph, "950/1r/l2", "correct", VARIED)
    jonah.load_page([text.replace("עליה", "עלוה") for text in jonah.texts], "second")
    assert api.alignment.align(jonah.graph, "950", "second")[2].truth == VARIED
    for engine in (None, "second"):
        jonah.load_page(jonah.texts[1:], engine)
    line = api.alignment.align(jonah.graph, "950")[2]
    assert (line.status, line.truth, line.reason) == ("review", "", "the line has changed since it was decided")
    assert unfit_line_decisions(jonah.graph, "950") == [decision]


def test_a_reload_outdates_only_the_lines_whose_words_it_changes(jonah):
    links = jonah.links()
    jonah.load_text(jonah.source)
    assert (jonah.stale(), jonah.links()) == ([], links)
    jonah.load_text(jonah.source.replace("1:3 ויקם יונה", "1:3 ויקם יונה הנביא"))
    assert jonah.stale() == ["l3"]
    assert jonah.stored("l3") == ("review", "", 0, 0)
    assert jonah.lines()["l4"] == jonah.aligned[4]._replace(offset=jonah.aligned[4].offset + 1)
    assert [(line, text) for line, _, text in jonah.links()] == [(x, text) for x, _, text in links if x != "l3"]
    with pytest.raises(RekError, match="1r/l3 is stale"):
        api.review.decide(jonah.graph, "950/1r/l3", "accept")
    jonah.load_text(jonah.source)
    assert (list(jonah.lines().values()), jonah.links()) == (jonah.aligned, links)


def test_a_word_put_between_two_lines_outdates_both(jonah):
    jonah.load_text(jonah.source.replace("בן אמתי", "בן אמתי הנביא"))
    assert jonah.stale() == ["l0", "l1"]


def test_a_word_put_before_a_books_first_line_outdates_it(jonah, corpus):
    api.text.load(jonah.graph, corpus / "text/wlc/Obad.xml")
    api.alignment.align(jonah.graph, "950")
    api.review.decide(jonah.graph, "Jonah.1.1.1", "correct", "נא ויהי")
    assert jonah.stale() == ["l0"]
    api.review.undo(jonah.graph)
    assert not jonah.stale()


def test_a_passage_with_f_is_aligned_into_the_next_chapter(embedded, sample, tmp_path):
    jonah = Jonah(embedded, sample, tmp_path)
    jonah.load_text(re.sub(r"(?m)^1:(\d+)", r"\1:1", jonah.source))
    aligned = api.alignment.align(embedded, "950", passages="Jonah 1:1f")
    assert (aligned[2].verse, aligned[2].aligned) == (position("Jonah", 2, 1), THIRD)


def test_an_apparatus_outdates_the_lines_where_it_cites_the_witness(jonah):
    jonah.load_apparatus("1:1. אמתי — אמיתי 950.\n1:2. נינוה — ננוה 951.\n")
    assert jonah.stale() == ["l0"]
    line = api.alignment.align(jonah.graph, "950")[0]
    assert (line.aligned, line.truth) == (FIRST[:-2] + "יתי", FIRST)
    assert not jonah.stale()


def test_a_decision_on_an_entry_reaches_the_lines_in_all_its_chapters(jonah):
    jonah.load_text(re.sub(r"(?m)^1:(\d+)", r"\1:1", jonah.source))
    jonah.load_apparatus("1:1-3:1. לאמר --(31)-- יהוה ‸ 950.\n")
    api.review.decide(jonah.graph, "Jonah.1.1#1", "reject")
    aligned = api.alignment.align(jonah.graph, "950")
    api.review.undo(jonah.graph)
    assert jonah.stale() == [line.line for line in aligned if line.verse < position("Jonah", 4)]
    assert [verse.text for verse in api.witnesses.reconstruct(jonah.graph, "950", "Jonah 3")] == [""]
    api.review.decide(jonah.graph, "Jonah.1.1#1", "reject")
    assert list(jonah.lines().values()) == aligned


def test_a_new_apparatus_outdates_a_line_that_reads_with_another_witness(graph, sample, tmp_path):
    jonah = Jonah(graph, sample, tmp_path)
    chance = random.Random(1)
    noisy = [recognised(text, 0.1, chance)[0] for text in ruled(read_running_text(graph, "950").words)[1:]]
    jonah.load_page([FIRST.replace("דבר", "דכר"), *noisy])
    assert api.alignment.align(graph, "950")[0].truth == FIRST
    jonah.load_apparatus("1:1. דבר — דכר 951.")
    assert jonah.stale() == ["l0"]


def test_removing_a_book_leaves_no_truth_but_a_persons(jonah):
    api.review.decide(jonah.graph, "950/1r/l2", "correct", VARIED)
    api.database.remove_book(jonah.graph, "Jonah")
    assert [line.truth for line in jonah.lines().values() if line.truth] == [VARIED]
    assert jonah.cypher("MATCH (l:Line) WHERE l.status = 'accepted' RETURN l.truth") == [(VARIED,)]


def test_a_decision_that_cannot_be_meant_is_refused(embedded, sample, tmp_path):
    jonah = Jonah(embedded, sample, tmp_path)
    for line, action, text, message in (
        ("l99", "accept", "", "950 has no line l99 on page 1r"),
        ("l2", "anchor", "", "accept, correct"),
        ("l2", "correct", "abc", "no Hebrew letters"),
        ("l2", "accept", VARIED, "takes no value"),
        ("l2", "correct", "א" * 30_000, "20,000 characters"),
    ):
        with pytest.raises(RekError, match=message):
            api.review.decide(embedded, f"950/1r/{line}", action, text)
    assert list(jonah.lines().values()) == jonah.aligned


def test_lines_of_format_1_get_the_codes_of_their_messages(jonah):
    codes = "MATCH (l:Line) RETURN l.id, l.objection"
    stored = sorted(jonah.cypher(codes))
    jonah.graph.write(lambda write: write.update("Line", [{"id": line, "objection": ""} for line, _ in stored]))
    jonah.graph.write(code_objections)
    assert sorted(jonah.cypher(codes)) == stored
    assert all(objection_in(code.reason("אב", "גד", "הו")) is code for code in Objection)


def test_the_signs_that_a_person_types_in_a_line_give_the_witness_no_false_word(embedded, sample, tmp_path):
    jonah = Jonah(embedded, sample, tmp_path)
    api.review.decide(embedded, "950/1r/l0", "correct", "ויהי ד?ר יהוה אל-יונה xx אמתי")
    assert jonah.lines()["l0"].truth == "ויהי דר יהוה אל יונה אמתי"
    (verse,) = api.witnesses.reconstruct(embedded, "950", "Jonah 1:1")
    assert (verse.text, list(verse.uncertain)) == (f"{FIRST} לאמר", [2, 6])


def test_a_round_bracket_without_its_partner_is_refused(embedded, sample, tmp_path):
    jonah = Jonah(embedded, sample, tmp_path)
    for slip in ("דב(ר", "דב)ר(", "דבר)"):
        with pytest.raises(RekError, match="round bracket"):
            api.review.decide(embedded, "950/1r/l0", "correct", FIRST.replace("דבר", slip))
    api.review.decide(embedded, "950/1r/l0", "correct", FIRST.replace("דבר", "דב(ר)") + " (")
    assert jonah.lines()["l0"].truth == FIRST.replace("דבר", "דב")
