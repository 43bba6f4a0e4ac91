"""The apparatus in the graph, on both engines."""

import pytest

from rek_graph import api
from rek_graph.edition.readings.lemmas import Trouble
from rek_graph.errors import InputError, RekError
from tests.apparatus.verses import anchored

APPARATUS = (
    "1:3. וימות 1, 2 ; primo 3.\t?! 4.\tבניה — ה ‸ 659Q.\n1:3, 4. וישאו בניה ‸ 5.\n"
    "1:5. מחלן 2 marg. — מחלון * 7.\tהאשה 8.\n1:9. שם ‸ 1."
)


def witnesses(graph):
    return sorted(siglum for (siglum,) in graph.select("Witness", ["id"]))


def test_the_graph_gives_back_what_was_anchored(graph, ruth, write):
    api.text.load(graph, ruth)
    (loaded,) = api.apparatus.load(graph, write("Ruth.txt", APPARATUS))
    expected = anchored(APPARATUS)
    assert loaded[:7] == ("Ruth", 7, 7, 9, 8, 3, 0)
    assert api.apparatus.lemmas(graph, "Ruth") == expected.lemmas
    assert sorted(api.apparatus.problems(graph)) == sorted(expected.problems)
    assert [problem.trouble for problem in api.apparatus.problems(graph, "Ruth 1:3")] == [Trouble.UNPARSED]
    covered = graph.run("MATCH (l:Lemma)-[:COVERS]->(t:Token) WHERE l.id = 'Ruth.1.3#4' RETURN t.id ORDER BY t.id", {})
    assert [name for (name,) in covered.rows] == ["Ruth.1.3.8", "Ruth.1.4.1"]


def test_loading_a_book_again_replaces_it_and_a_failed_load_changes_nothing(graph, ruth, write):
    api.text.load(graph, ruth)
    api.apparatus.load(graph, write("Ruth.txt", APPARATUS))
    api.apparatus.load(graph, write("Ruth.txt", "1:5. גם ‸ 2."), replace=True)
    with pytest.raises(InputError, match="no entries found"):
        api.apparatus.load(graph, [write("Ruth.txt", APPARATUS), write("Ruth 2.txt", "nothing")])
    assert [lemma.printed for lemma in api.apparatus.lemmas(graph, "Ruth")] == ["גם ‸ 2."]
    assert api.apparatus.problems(graph) == []
    assert witnesses(graph) == ["2"]


def test_several_files_of_one_book_load_together_in_any_order(embedded, ruth, write):
    api.text.load(embedded, ruth)
    paths = [write("Ruth-b.txt", "1:3. וימות 1.\n1:5. גם ‸ 2."), write("Ruth-a.txt", "1:3. וימות 1.\tהיא ‸ 3.")]
    api.apparatus.load(embedded, paths)
    lemmas = api.apparatus.lemmas(embedded, "Ruth")
    assert [(lemma.file, lemma.text) for lemma in lemmas] == [
        ("Ruth-a.txt", "וימת"),
        ("Ruth-a.txt", "היא"),
        ("Ruth-b.txt", "גם"),
    ]
    api.apparatus.load(embedded, paths[::-1])
    assert api.apparatus.lemmas(embedded, "Ruth") == lemmas


def test_the_command_names_what_is_wrong_in_one_line(rek, ruth, write):
    def error(*arguments):
        (line,) = rek("load", "apparatus", *arguments, fails=True).err.splitlines()
        return line

    assert "rek load text" in error(write("Ruth.txt", APPARATUS))
    rek("load", "text", ruth)
    assert "no reference text of Lam" in error(write("Threni.txt", APPARATUS))
    assert "add --book" in error(write("draft.txt", APPARATUS))
    assert "unknown book" in error("draft.txt", "--book", "Tobit")
    assert "no such file" in error("missing.txt")
    assert "Ruth.txt:2: no verse 1:23 in the reference text (chapter 1 has 5)" in error(
        write("Ruth.txt", "\n1:23. גם ‸ 1.")
    )
    (row,) = rek("load", "apparatus", "draft.txt", "--book", "Ruth", "--not-reversed", "--format", "tsv").rows
    assert (row["book"], row["entries"], row["phrases"]) == ("Ruth", "7", "in reading order")


def test_another_books_apparatus_is_refused(embedded, corpus):
    api.text.load(embedded, corpus / "text/wlc/Eccl.xml")
    with pytest.raises(RekError, match="most entries fit no word of Eccl"):
        api.apparatus.load(embedded, corpus / "kennicott/Ruth.txt", "Eccl")
