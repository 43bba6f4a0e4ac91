import pytest

from rek_graph import api
from rek_graph.apparatus.migration import add_codes
from rek_graph.model.positions import position

FORMAT_1 = {
    ("slip", "no comma parts the sigla 384 and 651"): "no-comma",
    ("slip", "siglum 109 follows 168, so one of them may be mistyped"): "sigla-order",
    ("slip", "the lemma הוליך is taken to be הוליד"): "lemma",
    ("slip", "יהודה may be mistyped for יהוה"): "reading",
    ("ambiguous", "its place is against the order of the entries"): "against-order",
    ("unanchored", "no verse 1:23 in the reference text (chapter 1 has 22)"): "no-verse",
}


@pytest.fixture
def loaded(graph, ruth, write):
    api.text.load(graph, ruth)
    api.apparatus.load(graph, write("Ruth.txt", "1:1. לחם ‸ 17 18.\nאלימלך ‸ 4.\n1:3. היא ‸ 5."))
    return graph


def test_a_problem_and_a_moved_entry_have_codes(loaded):
    assert {problem.code for problem in api.apparatus.problems(loaded)} == {"no-comma", "location"}
    assert [lemma.relocation for lemma in api.apparatus.lemmas(loaded, "Ruth 1")] == ["", "no-location", ""]


def test_the_messages_of_format_1_give_the_codes(loaded):
    rows = [
        {
            "id": f"Ruth.1.5#{at}!1",
            "book": "Ruth",
            "start": position("Ruth", 1, 5),
            "trouble": trouble,
            "message": message,
        }
        for at, (trouble, message) in enumerate(FORMAT_1)
    ]
    loaded.write(lambda transaction: transaction.create("Problem", rows))
    loaded.write(lambda transaction: add_codes(transaction, ["Ruth"]))
    found = {(trouble, text): code for trouble, text, code in loaded.select("Problem", ["trouble", "message", "code"])}
    assert found.items() >= FORMAT_1.items()
