import os
from concurrent.futures import Future

import pytest

from rek_graph import api, workers
from rek_graph.api import upkeep
from rek_graph.api.sample import SAMPLE
from rek_graph.apparatus import upkeep as anchoring
from rek_graph.edition.testimony.tables import read_tables, regrouped
from rek_graph.errors import RekError
from rek_graph.store.columns import tuples
from rek_graph.store.cypher import traversal
from tests.sample import contents, edited, load_all, load_edition, verse

EDITION = "Consonantal text (sample)"


def test_reloading_gives_the_same_graph_as_a_fresh_load(graph, tmp_path):
    api.text.load(graph, edited(tmp_path, "text", "ויהי דבר", "ויהי נא דבר"), edition=EDITION)
    api.apparatus.load(graph, edited(tmp_path, "apparatus", "904", "914"))
    load_edition(graph)
    with api.open_graph(tmp_path / "fresh.db") as fresh:
        assert contents(graph, tmp_path) == contents(load_edition(fresh), tmp_path)


def test_a_failed_load_changes_nothing(graph, tmp_path):
    before = contents(load_edition(graph), tmp_path)
    folder = edited(tmp_path, "text", "ויהי דבר", "ויהי נא דבר")
    (folder / "Ruth.txt").write_text("1:1 ויהי\n1:1 בימי", "utf-8")
    with pytest.raises(RekError, match=r"Ruth\.txt:2"):
        api.text.load(graph, folder, edition=EDITION)
    assert contents(graph, tmp_path) == before


def test_another_edition_needs_replace(embedded, tmp_path):
    load_edition(embedded)
    other = edited(tmp_path, "text", "ויהי דבר", "ויהי דברי")
    with pytest.raises(RekError, match="add --replace"):
        api.text.load(embedded, other)
    api.text.load(embedded, other, replace=True)
    assert verse(embedded, 901, "Jonah 1:1").text == "ויהי דברי יהוה אל יונה בן אמיתי לאמר"


def test_a_reload_makes_only_the_lines_that_it_outdates_stale(graph, tmp_path):
    load_all(graph)
    api.apparatus.load(graph, edited(tmp_path, "apparatus", "זאת — זה 901", "זאת — זו 901"))
    stale = [line for line in api.alignment.read(graph, "901") if line.stale]
    assert [("זה" in line.aligned.split(), line.truth) for line in stale] == [(True, "")]
    assert api.database.status(graph).pages[0].stale == 1


def test_removing_a_book_asks_about_decisions_and_kept_ones_apply_again(rek, graph, db):
    load_edition(graph)
    api.review.decide(graph, "Jonah.1.15#3", "anchor", "מזעפו")
    assert "nothing was removed" in rek("remove", "book", "Jonas", "--db", db, fails=True).err
    rek("remove", "book", "Jonas", "--db", db, stdin="n\n")
    assert api.database.status(graph) == ([], [], 1)
    assert verse(load_edition(graph), 905, "Jonah 1:15").text.endswith("ברח")
    rek("remove", "book", "Jonah", "--db", db, stdin="y\n")
    assert api.database.status(graph) == ([], [], 0)


def test_removing_pages_leaves_the_graph_as_it_was_without_them(rek, graph, db, tmp_path):
    before = contents(load_edition(graph), tmp_path)
    api.pages.load(graph, SAMPLE / "pages", "A codex")
    api.alignment.align(graph, "A codex")
    api.review.decide(graph, "A codex/1r/l1", "reject")
    rek("remove", "pages", "A codex", "--remove-decisions", "--db", db)
    assert contents(graph, tmp_path) == before


def test_a_decision_on_who_is_cited_changes_extents_at_once_and_its_undoing_leaves_no_witness(graph, corpus):
    api.text.load(graph, corpus / "text/wlc/Ruth.xml")
    api.apparatus.load(graph, corpus / "kennicott/Ruth.txt")
    before = api.witnesses.describe(graph)
    api.review.decide(graph, "Ruth.1.1#5", "correct", "השופטים 107, 129, 145, 166, 693, 694.")
    decided = api.witnesses.describe(graph)
    api.apparatus.load(graph, corpus / "kennicott/Ruth.txt")
    assert before != decided == api.witnesses.describe(graph)
    api.review.undo(graph)
    assert api.witnesses.describe(graph) == before


def test_decisions_in_a_long_book_store_the_testimony_that_a_reload_does(embedded, corpus, tmp_path):
    """Only the verses about a decision are worked out again, so these lie at the ends and by entries across verses."""
    api.text.load(embedded, corpus / "text/wlc/Eccl.xml")
    api.apparatus.load(embedded, corpus / "kennicott/Qohelet.txt")
    lemmas = api.apparatus.lemmas(embedded, "Eccl")
    across = [lemma for lemma in lemmas if lemma.last_verse > lemma.verse]
    for lemma in (lemmas[0], across[0], across[-1], lemmas[-1]):
        api.review.decide(embedded, lemma.id, "reject")
    api.review.decide(embedded, "Eccl.7.1.1", "correct", "טוב מאד")
    api.review.undo(embedded, 2)
    decided = contents(embedded, tmp_path)
    api.apparatus.load(embedded, corpus / "kennicott/Qohelet.txt")
    embedded.write(lambda transaction: upkeep.readings_changed(transaction, ["Eccl"]))
    assert contents(embedded, tmp_path) == decided


@pytest.mark.parametrize("every", [150, 2], ids=["a few entries", "half the verses"])
def test_an_edited_apparatus_gives_the_graph_of_a_fresh_load(graph, corpus, tmp_path, every):
    """Only what differs is written, and only the verses about it are worked out again."""
    lines = (corpus / "kennicott/Qohelet.txt").read_text("utf-8").splitlines()
    for at in range(3, len(lines), every):
        first, _, *rest = lines[at].replace(" 1,", " 5,").split("\t") + ([] if "\t" in lines[at] else [""])
        lines[at] = "\t".join([first, *rest])
    (tmp_path / "Qohelet.txt").write_text("\n".join(lines), "utf-8")
    with api.open_graph(tmp_path / "fresh.db") as fresh:
        for own in (fresh, graph):
            api.text.load(own, corpus / "text/wlc/Eccl.xml")
        api.apparatus.load(graph, corpus / "kennicott/Qohelet.txt")
        before = contents(graph, tmp_path)
        for own in (fresh, graph):
            api.apparatus.load(own, tmp_path / "Qohelet.txt")
        assert before != contents(graph, tmp_path) == contents(fresh, tmp_path)


def test_workers_give_the_graph_that_one_process_does(embedded, corpus, tmp_path, monkeypatch):
    def loaded(graph):
        api.text.load(graph, [corpus / "text/wlc/Ruth.xml", corpus / "text/wlc/Lam.xml"])
        api.apparatus.load(graph, [corpus / "kennicott/Ruth.txt", corpus / "kennicott/Threni.txt"])
        return contents(graph, tmp_path)

    alone = loaded(embedded)
    for least in ("apparatus.upkeep.ENTRIES", "edition.testimony.upkeep.VERSES", "edition.reference.formats.BYTES"):
        monkeypatch.setattr(f"rek_graph.{least}_FOR_WORKERS", 1)
    with api.open_graph(tmp_path / "spread.db") as spread:
        assert loaded(spread) == alone
        (tmp_path / "Jonah.xml").write_text("<osis>\n<verse/></osis>")
        with pytest.raises(RekError, match=r"Jonah\.xml:2: a verse needs an osisID"):
            api.text.load(spread, [corpus / "text/wlc/Ruth.xml", tmp_path / "Jonah.xml"])


@pytest.mark.parametrize("meanwhile", ["decision", "text"])
def test_what_is_written_while_books_are_anchored_ahead_is_heeded(graph, corpus, tmp_path, monkeypatch, meanwhile):
    def change(own):
        if meanwhile == "decision":
            api.review.decide(own, "Jonah.1.1.2", "correct", "נא דבר")
        else:
            api.text.load(own, edited(tmp_path, "text", "ויהי דבר", "ויהי נא דבר"), edition=EDITION)

    def write_after_a_change(*arguments):
        monkeypatch.undo()
        change(graph)
        graph.write_each(*arguments)

    (tmp_path / "Ruth.txt").write_text("1:1. השופטים 901.", "utf-8")
    api.text.load(graph, SAMPLE / "text", edition=EDITION)
    api.text.load(graph, corpus / "text/wlc/Ruth.xml")
    monkeypatch.setattr("rek_graph.apparatus.upkeep.ENTRIES_FOR_WORKERS", 1)
    monkeypatch.setattr("rek_graph.workers.CORES", 2)
    monkeypatch.setattr(graph, "write_each", write_after_a_change)
    api.apparatus.load(graph, [SAMPLE / "apparatus", tmp_path / "Ruth.txt"])
    assert verse(graph, 901, "Jonah 1:1").text == "ויהי נא דבר יהוה אל יונה בן אמיתי לאמר"
    assert verse(graph, 901, "Ruth 1:1").text.startswith("ויהי בימי שפט השופטים")


def test_an_interrupted_load_waits_for_no_other_book(embedded, corpus, tmp_path, monkeypatch):
    waiting, interrupted = Future(), Future()
    interrupted.set_exception(KeyboardInterrupt())
    begun = iter([interrupted, waiting])
    (tmp_path / "Ruth.txt").write_text("1:1. השופטים 901.", "utf-8")
    api.text.load(embedded, [SAMPLE / "text", corpus / "text/wlc/Ruth.xml"])
    monkeypatch.setattr(anchoring, "are_worth_workers", lambda _: True)
    monkeypatch.setattr(anchoring, "begin", lambda *_: next(begun))
    with pytest.raises(KeyboardInterrupt):
        api.apparatus.load(embedded, [SAMPLE / "apparatus", tmp_path / "Ruth.txt"])
    assert waiting.cancelled()


def test_a_load_whose_worker_is_killed_ends_with_one_line(rek, tmp_path, monkeypatch):
    rek("load", "text", SAMPLE / "text", "--db", db := tmp_path / "rek.db")
    monkeypatch.setattr(anchoring, "are_worth_workers", lambda _: True)
    monkeypatch.setattr(anchoring, "begin", lambda *_: workers.submit(os._exit, 9))
    assert "lack of memory" in rek("load", "apparatus", SAMPLE / "apparatus", "--db", db, fails=True).err


def test_a_load_regroups_its_rows_as_the_traversals_give_them(graph, corpus, monkeypatch):
    def rows(table):
        return sorted(tuple(sorted(cell) if isinstance(cell, list) else cell for cell in row) for row in tuples(table))

    made = []
    monkeypatch.setattr(anchoring, "regrouped", lambda packed: made.append(regrouped(packed)) or made[-1])
    api.text.load(graph, corpus / "text/wlc/Ruth.xml")
    api.apparatus.load(graph, corpus / "kennicott/Ruth.txt")
    stored = [*read_tables(graph, "Ruth"), graph.arrow(traversal("cited-places"), {"books": ["Ruth"]})]
    assert list(map(rows, made[0])) == list(map(rows, stored))
    assert min(map(len, stored)) > 300


def test_an_apparatus_may_have_no_reading_at_all(embedded, tmp_path):
    api.text.load(embedded, SAMPLE / "text")
    (tmp_path / "Jonah.txt").write_text("1:1. Com. incipit sectio.", "utf-8")
    assert api.apparatus.load(embedded, tmp_path / "Jonah.txt")[0][1:4] == (1, 0, 0)


def test_a_reload_that_changes_an_extent_reaches_the_lines_far_from_its_entries(embedded, corpus, tmp_path):
    """Without its citations in the last chapter, the witness is no longer taken for collated in the first."""

    def load(verses):
        entries = (f"{verse}. Com. ‸ 7.\n" for verse in verses)
        (tmp_path / "Ruth.txt").write_text("".join(entries), "utf-8")
        api.apparatus.load(embedded, tmp_path / "Ruth.txt", replace=True)

    verses = ["1:8", "1:18", "2:6", "2:16", "2:22", "3:3", "3:13", "4:1", "4:5", "4:9", "4:13", "4:18"]
    api.text.load(embedded, corpus / "text/wlc/Ruth.xml")
    load(verses)
    lines = [verse(embedded, 7, f"Ruth 1:{number}").text for number in (3, 4, 5)]
    (tmp_path / "1r.txt").write_text("\n".join(lines), "utf-8")
    api.pages.load(embedded, tmp_path / "1r.txt", "7")
    api.alignment.align(embedded, "7")
    load(verses[:7])
    reloaded = contents(embedded, tmp_path)
    embedded.write(lambda transaction: upkeep.readings_changed(transaction, ["Ruth"]))
    assert contents(embedded, tmp_path) == reloaded
    assert any(line.stale for line in api.alignment.read(embedded, "7"))
