import pytest

from rek_graph import api
from rek_graph.edition.review.storage import read_decisions
from rek_graph.errors import RekError
from rek_graph.pages.formats.reading import read_page_files
from rek_graph.pages.storage import delete_pages, line_id


def test_pages_come_back_as_they_were_read(graph, corpus):
    paths = [corpus / "cam1753/htr/0073B.xml", corpus / "htr-formats/bsb00084914_00007.xml"]
    assert api.pages.load(graph, paths, "K18") == ("18", "htr", 2, 105, 1)
    assert api.pages.read(graph, "18") == read_page_files(paths)


def test_loading_again_replaces_one_engines_lines_and_keeps_decisions(graph, tmp_path):
    def load(text, engine, name="1r"):
        (tmp_path / f"{name}.txt").write_text(text)
        api.pages.load(graph, tmp_path / f"{name}.txt", "W", engine)

    def lines(engine):
        return [line.text for page in api.pages.read(graph, "W", engine) for line in page.lines]

    load("אב\nגד", "a")
    load("הו", "a", "1v")
    load("זח", "b")
    decision = api.review.decide(graph, "W/1r/line_1", "correct", "אבא", engine="a")
    load("אב", "a")
    assert (lines("a"), lines("b")) == (["אב", "הו"], ["זח"])
    assert read_decisions(graph) == [decision]
    with pytest.raises(RekError, match="choose from a, b"):
        lines(None)
    graph.write(lambda transaction: delete_pages(transaction, "W", "a"))
    assert lines(None) == ["זח"]
    walk = "MATCH (:Witness)-[:HAS_PAGE]->(p:Page) OPTIONAL MATCH (p)-[:HAS_LINE]->(l:Line) RETURN p.id, l.id"
    assert list(map(tuple, graph.run(walk, {}).rows)) == [("W/1r", "W/1r/b/line_1")]


def test_bad_files_among_a_thousand_are_named_and_nothing_is_loaded(rek, tmp_path, embedded):
    for number in range(1000):
        (tmp_path / f"{number}.txt").write_text("" if number in (417, 800) else "אב")
    outcome = rek("load", "htr", tmp_path, "--witness", "W", "--db", embedded.name, fails=True)
    assert "417.txt: the file is empty" in outcome.err
    assert "800.txt" in outcome.err
    assert api.pages.engines(embedded, "W") == []


def test_slashes_in_names_do_not_make_two_lines_one():
    assert line_id("a/b", "c", "d", "e") != line_id("a", "b", "c", "d/e")
