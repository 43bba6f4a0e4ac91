"""A second apparatus of Ruth, which is invented, beside an invented one of Kennicott's with the same numbers."""

import pytest

from rek_graph import api
from rek_graph.errors import RekError
from tests.sources.small import text, written
from tests.witnesses.test_one_answer import HANDS, Rebuilt, check_who_reads_what

RUTH = "1:1 ויהי בימי שפט השפטים\n1:2 ושם האיש אלימלך\n"
KENNICOTT = "1:1. שפט — שפוט 18, 304.\n1:2. ושם ‸ 18.\n"
SECOND = "1:1. שפט — שפוט 304.\tהשפטים — השופטים 304, 1200.\n1:2. האיש ‸ 18.\n"


@pytest.fixture
def two(embedded, tmp_path):
    return both(embedded, tmp_path)


def both(graph, folder):
    api.text.load(graph, written(folder, "Ruth.txt", RUTH))
    api.apparatus.load(graph, written(folder, "Ruth K.txt", KENNICOTT))
    api.witnesses.load_catalogue(graph, written(folder, "k.csv", "siglum,collated\n18,Ruth\n304,Ruth\n"))
    api.apparatus.load(graph, written(folder, "Ruth R.txt", SECOND), source="de Rossi")
    return graph


def join(graph, folder, rows="18,deRossi:304\n"):
    api.witnesses.load_catalogue(graph, written(folder, "same.csv", "siglum,same_as\n" + rows))


def test_clashing_numbers_stay_apart_until_a_catalogue_joins_them(graph, tmp_path):
    both(graph, tmp_path)
    assert text(graph, 18) == "ויהי בימי שפוט השפטים | האיש אלימלך"
    assert text(graph, 304) == "ויהי בימי שפוט השפטים | ושם האיש אלימלך"
    assert text(graph, "deRossi:304") == text(graph, 304, source="DE ROSSI") == "_ _ שפוט השופטים"
    assert text(graph, 1200) == "_ _ _ השופטים"
    join(graph, tmp_path)
    assert text(graph, 18) == text(graph, "deRossi:304") == "ויהי בימי שפוט השופטים? | האיש אלימלך"
    assert text(graph, 18, source="Kennicott") == "ויהי בימי שפוט השפטים | האיש אלימלך"
    (item,) = api.review.queue(graph)
    assert item.id == "Ruth.1.1#deRossi:2"
    assert item.message == "the sources differ on 18: Kennicott gives השפטים, deRossi gives השופטים"
    for hand in HANDS:
        check_who_reads_what(graph, "Ruth", hand, Rebuilt(graph, "Ruth", hand))
    stored = graph.select("Testimony", ["witnesses", "sources"], text="שפוט")
    assert sorted(map(list, stored)) == [[["18"], ["Kennicott", "deRossi"]], [["304"], ["Kennicott"]]]
    counts = [api.queries.run(graph, "variants-by-book", {"source": name}).rows for name in ("Kennicott", "derossi")]
    assert [next(iter(rows))[3] for rows in counts] == [2, 3]
    api.database.remove_source(graph, "derossi")
    assert text(graph, 18) == "ויהי בימי שפוט השפטים | האיש אלימלך"
    assert [one.description.siglum for one in api.witnesses.describe(graph)] == ["18", "304"]
    assert api.review.queue(graph) == []


def test_direction_marks_are_no_part_of_a_catalogue_s_sigla(graph, tmp_path):
    join(both(graph, tmp_path), tmp_path, "\u200e18,deRossi:304\u200f\n")
    assert text(graph, 18) == text(graph, "deRossi:304") == "ויהי בימי שפוט השופטים? | האיש אלימלך"


def test_the_order_of_loading_does_not_matter(two, tmp_path):
    join(two, tmp_path)
    with api.open_graph(tmp_path / "other.db") as other:
        api.text.load(other, tmp_path / "Ruth.txt")
        api.witnesses.load_catalogue(other, [tmp_path / "same.csv", tmp_path / "k.csv"])
        api.apparatus.load(other, tmp_path / "Ruth R.txt", source="deRossi")
        api.apparatus.load(other, tmp_path / "Ruth K.txt")
        for graph, name in ((two, "a.zip"), (other, "b.zip")):
            api.backup.dump(graph, tmp_path / name)
    assert (tmp_path / "a.zip").read_bytes() == (tmp_path / "b.zip").read_bytes()


def test_an_empty_cell_parts_them_again(two, tmp_path):
    join(two, tmp_path)
    join(two, tmp_path, "18,\n")
    assert text(two, 18, "Ruth 1:1") == "ויהי בימי שפוט השפטים"
    assert text(two, "deRossi:304") == "_ _ שפוט השופטים"


def test_a_full_collation_disputes_by_its_silence_and_keeps_that_meaning(two, tmp_path):
    api.apparatus.load(two, tmp_path / "Ruth R.txt", source="deRossi", silence="agreement")
    api.apparatus.load(two, tmp_path / "Ruth R.txt", source="deRossi")
    assert text(two, 1200) == "ויהי בימי שפט השופטים | ושם האיש אלימלך"
    join(two, tmp_path, "deRossi:304,18\n")
    assert text(two, 18, "Ruth 1:2") == "האיש? אלימלך"
    assert [item.id for item in api.review.queue(two, source="Kennicott")] == ["Ruth.1.2#1"]


@pytest.mark.parametrize(("action", "word"), [("accept", "השופטים"), ("reject", "השפטים")])
def test_a_decision_ends_a_dispute(two, tmp_path, action, word):
    join(two, tmp_path)
    api.review.decide(two, "Ruth.1.1#deRossi:2", action)
    assert text(two, 18, "Ruth 1:1") == f"ויהי בימי שפוט {word}"
    assert api.review.queue(two) == []
    assert api.database.decisions_on_source(two, "deRossi") == 1 > api.database.decisions_on_source(two, "Kennicott")


def test_a_decision_falls_on_one_source_though_another_prints_the_same(two, tmp_path):
    api.apparatus.load(two, tmp_path / "Ruth K.txt", source="copy")
    api.review.decide(two, "Ruth.1.1#copy:1", "reject")
    assert "שפוט" in text(two, 18)
    assert "שפוט" not in text(two, "copy:18")


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ("18,deRossi:304\n304,deRossi:304\n", "stands with both 18 and 304"),
        ("18,deRossi:304; deRossi:18\n", "one witness of 18 and 304 of deRossi"),
        ("18,304\n", "write the source of 304"),
    ],
)
def test_a_catalogue_that_cannot_be_true_is_refused(two, tmp_path, rows, message):
    with pytest.raises(RekError, match=message):
        join(two, tmp_path, rows)
    assert text(two, "deRossi:304") == "_ _ שפוט השופטים"


def test_a_siglum_of_two_sources_needs_one(two, tmp_path):
    api.apparatus.load(two, tmp_path / "Ruth R.txt", source="mine")
    with pytest.raises(RekError, match="write deRossi:1200 or mine:1200"):
        text(two, 1200)


def test_kennicotts_real_witnesses_are_untouched_by_a_second_apparatus(embedded, corpus, tmp_path):
    api.text.load(embedded, corpus / "text/wlc/Ruth.xml")
    api.apparatus.load(embedded, corpus / "kennicott/Ruth.txt")
    before, queue = list(api.witnesses.reconstruct(embedded, None)), api.review.queue(embedded)
    second = written(tmp_path, "Ruth.txt", SECOND + "1:3. אלימלק ‸ 1, 18.\n")
    api.apparatus.load(embedded, second, source="deRossi", silence="agreement")
    assert [verse for verse in api.witnesses.reconstruct(embedded, None) if ":" not in verse.witness] == before
    assert {item.id for item in queue} <= {item.id for item in api.review.queue(embedded)}


def test_tei_and_collations_of_one_source(rek, embedded_db, tmp_path):
    with api.open_graph(embedded_db) as graph:
        join(both(graph, tmp_path), tmp_path)
    for source, has in (("Kennicott", False), ("derossi", True)):
        options = "--source", source, "--db", embedded_db
        assert ("השופטים" in rek("collate", "304", "18", "--format", "json", *options).out) is has
        rek("export", "tei", "--all", "--out", tmp_path / source, *options)
        rek("export", "tei", "--edition", "--out", tmp_path / f"{source} edition", *options)
        for path in (tmp_path / source / "18.xml", tmp_path / f"{source} edition/edition.xml"):
            tei = path.read_text("utf-8")
            assert ("השופטים" in tei, "Ruth R.txt" in tei, "Ruth K.txt" not in tei) == (has, has, has)
    assert len(list((tmp_path / "Kennicott").glob("*.xml"))) == 2


def test_the_commands_take_a_source(rek, embedded_db, tmp_path):
    with api.open_graph(embedded_db) as graph:
        both(graph, tmp_path)
    options = "--format", "tsv", "--db", embedded_db
    assert rek("status", "--sources", *options).out.splitlines()[1:] == [
        "Kennicott\tRuth\t2\t3\t2\t2",
        "deRossi\tRuth\t3\t4\t3\t0",
    ]
    listed = rek("witnesses", "--source", "deRossi", *options).out.splitlines()[1:]
    assert [line.split("\t")[0] for line in listed] == ["deRossi:18", "deRossi:304", "deRossi:1200"]
    rek("remove", "source", "Kennicott", "--db", embedded_db)
    assert "are deRossi" in rek("reconstruct", "--all", "--source", "Kennicott", *options, fails=True).err


def test_each_word_in_which_a_sources_own_text_differs_is_doubtful_in_its_silent_witnesses(embedded, tmp_path):
    api.text.load(embedded, written(tmp_path, "Ruth.txt", RUTH))
    path = written(tmp_path, "Ruth R.txt", "1:1. שפוט השופטים — שפט השפטים 1, 2.\n1:2. האיש ‸ 3.\n")
    api.apparatus.load(embedded, path, source="X", silence="agreement", reverse=False)
    assert text(embedded, 3, "Ruth 1:1") == "ויהי בימי שפט? השפטים?"


def test_a_dispute_ends_when_a_reload_leaves_its_witness_one_source(embedded, tmp_path):
    api.text.load(embedded, written(tmp_path, "Ruth.txt", RUTH))
    api.apparatus.load(embedded, written(tmp_path, "Ruth K.txt", KENNICOTT))
    api.apparatus.load(embedded, written(tmp_path, "Ruth R.txt", "1:1. שפט — ישפט 304.\n"), source="de Rossi")
    join(embedded, tmp_path, "304,deRossi:304\n")
    assert len(api.review.queue(embedded)) == 2
    api.apparatus.load(embedded, written(tmp_path, "Ruth K.txt", KENNICOTT.replace(", 304", "")))
    assert text(embedded, 304) == "_ _ ישפט _"
    assert api.review.queue(embedded) == []


def test_a_catalogue_whose_zeros_may_be_lost_makes_no_witness(embedded, tmp_path):
    def load(rows):
        path = written(tmp_path, "k.csv", "siglum,type\n" + "".join(f"{row},codex\n" for row in rows))
        return [own.siglum for own in api.witnesses.load_catalogue(embedded, path, source="X")]

    api.text.load(embedded, written(tmp_path, "Jude.txt", "1:1 λόγος καὶ φῶς\n"))
    entries = written(tmp_path, "Jude app.txt", "Sigla: 4-5a\n1:1 καὶ 01 ] ἢ 33 4-5a\n")
    api.apparatus.load(embedded, entries, source="X")
    with pytest.raises(RekError, match=r"k.csv:3: a spreadsheet may have made 1 of 01; .* write X:1"):
        load(["33", "1"])
    assert load(["X:1"]) == ["X:1"]
    assert sorted(load(["1", "01", "4-5a"])) == ["X:01", "X:1", "X:4-5a"]
