import pytest

from rek_graph import api
from rek_graph.edition.readings.lemmas import Trouble
from rek_graph.model.positions import position, token_id, verse_id
from rek_graph.pages.formats.writers import write_pagexml
from tests.printed.typesetting import as_pages, transcribed_entries, typeset, write_pages

REDEEMER = position("Ruth", 4, 1, 7)
FAMINE = position("Ruth", 1, 1, 6)


@pytest.fixture
def pages(corpus, references, tmp_path):
    """Ruth, printed with two words that the Leningrad Codex spells otherwise. One of them is invented."""
    text = {verse: list(words) for verse, words in references["Ruth"].items()}
    for at, word in {REDEEMER: "הגואל", FAMINE: "רעבון"}.items():
        text[at - at % 1000][at % 1000 - 1] = word
    sheets = typeset(transcribed_entries(corpus / "kennicott/Ruth.txt"), text)
    return write_pages(as_pages(sheets), tmp_path / "pages", write_pagexml)


def suggestions(graph):
    return {
        problem.start: problem.suggestion
        for problem in api.apparatus.problems(graph)
        if problem.trouble is Trouble.REFERENCE and "printed text" in problem.message
    }


def test_pages_give_the_same_witness_as_the_transcription(rek, corpus, pages, embedded_db):
    def witness(source):
        rek("load", "apparatus", source, "--db", embedded_db)
        return rek("reconstruct", "18", "--format", "tsv", "--db", embedded_db).rows

    rek("load", "text", corpus / "text/wlc/Ruth.xml", "--db", embedded_db)
    printed, typed = witness(pages), witness(corpus / "kennicott/Ruth.txt")
    assert [row["text"] for row in printed] == [row["text"] for row in typed]
    assert "6" in printed[0]["uncertain"].split()
    assert "6" not in typed[0]["uncertain"].split()


def test_silence_means_nothing_where_a_page_is_missing(graph, corpus, pages):
    def silent():
        verses = api.witnesses.reconstruct(graph, "18")
        return {verse_id(own.verse)[5:] for own in verses if any(word.evidence == "silent" for word in own.words)}

    for number in (1, 4, 13):
        (pages / f"p{number}.xml").unlink()
    api.text.load(graph, corpus / "text/wlc/Ruth.xml")
    api.apparatus.load(graph, pages)
    assert silent() >= {"1.10", "2.1", "2.9", "4.13"}
    assert silent().isdisjoint({"1.1", "1.9", "2.2", "2.4", "2.8", "4.14", "4.22"})
    last = max((item for item in api.review.queue(graph) if "page is missing" in item.text), key=lambda item: item.id)
    assert "add the page and load the apparatus again, or reject" in last.message
    api.review.decide(graph, last.id, "reject")
    assert "4.14" in silent()


def test_differences_outlive_anchoring_until_they_are_decided(graph, corpus, pages):
    api.text.load(graph, corpus / "text/wlc/Ruth.xml")
    api.apparatus.load(graph, pages)
    assert suggestions(graph) == {FAMINE: "רעבון", REDEEMER: "הגואל"}
    assert api.apparatus.lemmas(graph, "Ruth 1:1")[0].file == "p1.xml"

    api.review.decide(graph, token_id(REDEEMER), "correct", "הגואל")
    assert suggestions(graph) == {FAMINE: "רעבון"}
