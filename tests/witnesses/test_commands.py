"""`rek reconstruct`, `rek explain` and `rek witnesses`."""

import json

import pytest

from rek_graph import api
from rek_graph.edition.readings.lemmas import Hand, Place, Problem, Trouble
from tests.witnesses.sample import VERSES, reading, store

SURE = reading("1.7", "בארץ", "902")
READINGS = (
    reading("1.3", "שפוט", "901", "1000"),
    SURE,
    reading("3.2", ""),
    reading("3.3", "אש", hand=Hand.PRESENT),
    reading("3.4", "נעמה", place=Place.MARGIN),
)
DIFFERS = Problem(SURE.id[:-2], Trouble.REFERENCE, False, "differs", SURE.start, SURE.stop)


@pytest.fixture
def small(rek, embedded, embedded_db):
    store(embedded, *READINGS, problems=[DIFFERS])
    return lambda *arguments, **more: rek(*arguments, "--db", embedded_db, **more)


def test_texts_come_by_traversal_in_the_order_of_sigla(rek, db, graph):
    store(graph, *READINGS, problems=[DIFFERS])

    def rows(*arguments):
        return [tuple(row.values()) for row in rek("reconstruct", *arguments, "--format", "tsv", "--db", db).rows]

    assert rows("K901", "Ruth 1:3", "--hand", "first") == [("901", "Ruth.1.3", "cited", "וימת איש נעמי", "2")]
    assert [row[:2] for row in rows("--all")] == [
        ("901", "Ruth.1.1"),
        ("901", "Ruth.1.3"),
        ("902", "Ruth.1.1"),
        ("1000", "Ruth.1.1"),
    ]
    assert [(row[0], row[2], row[4]) for row in rows("--all", "Ruth.1.1", "--assume-complete")] == [
        ("901", "collated", "7"),
        ("902", "collated", ""),
        ("1000", "collated", "7"),
    ]


def test_json_gives_each_words_evidence(small):
    (verse,) = json.loads(small("reconstruct", 901, "Ruth.1.3", "--assume-complete", "--format", "json").out)
    assert [(word["token"], word["evidence"]) for word in verse["words"]] == [
        ("Ruth.1.3.1", "silent"),
        ("Ruth.1.3.3", "attested"),
        ("Ruth.1.3.4", "silent"),
    ]


def test_the_terminal_marks_doubtful_and_lost_words(small):
    shown = small("reconstruct", 901, "--assume-complete", "--hand", "first").out
    assert "בארץ?" in shown
    assert "[איש]" in shown


def test_a_suspect_reading_is_doubtful(embedded):
    store(embedded, reading("3.3", "אש")._replace(suspect=True))
    assert [row[4] for row in api.witnesses.reconstruct(embedded, 901).table().rows] == ["3"]


def test_explain_traces_words_omissions_and_margins_to_their_entries(small):
    rows = small("explain", 901, "Ruth.1.3", "--format", "tsv").rows
    assert [(row["n"], row["word"], row["reference"], row["evidence"], row["entry"]) for row in rows] == [
        ("1", "וימת", "וימת", "unknown", ""),
        ("", "", "אלימלך", "", "אלימלך — ‸ 901."),
        ("2", "אש", "איש", "attested", "איש — אש 901."),
        ("", "", "נעמי", "", "נעמי — נעמה 901."),
        ("3", "נעמי", "נעמי", "unknown", ""),
    ]
    assert (rows[2]["file"], rows[2]["line"], rows[3]["why"]) == ("invented.txt", "3", "in the margin: נעמה")


def test_explain_does_not_call_a_word_that_is_kept_omitted(embedded):
    store(embedded, reading("3.1-3.2", "וימת"))
    kept, omitted, *_ = next(iter(api.witnesses.explain(embedded, 901, "Ruth.1.3").values()))
    assert (kept.why, omitted.why) == ("cited for fewer words, of which this is one", "cited for an omission")


def test_explain_names_the_entry_that_puts_the_reference_text_in_doubt(small):
    last = small("explain", 901, "Ruth.1.1", "--assume-complete", "--format", "tsv").rows[-1]
    assert (last["evidence"], last["entry"]) == ("doubtful", "בארץ — בארץ 902.")


def test_a_verse_of_which_nothing_is_known_has_no_row_and_a_reason(small):
    outcome = small("reconstruct", 901, "Ruth.1.2", "--format", "tsv")
    assert outcome.rows == []
    assert "--assume-complete" in outcome.err
    (row,) = small("explain", 901, "Ruth.1.2", "--format", "tsv").rows
    assert (row["word"], row["reference"], row["evidence"]) == ("", VERSES["Ruth.1.2"], "unknown")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((999,), "unknown witness 999"),
        (("901marg",), "901marg is the margin of 901, not a witness; `rek explain 901 VERSE`"),
        (("901*",), "901* is a state of 901"),
        (("999marg",), "unknown witness 999marg"),
        ((901, "Tobit 1"), "unknown book 'Tobit"),
        ((901, "Job 1"), "no reference text of Job"),
        ((901, "Ruth 1:9"), "the chapter ends at Ruth.1.3"),
        ((901, "Ruth 2"), "the book ends at Ruth.1.3"),
        ((), "name one witness"),
        ((901, "Ruth", "--all"), "name one witness"),
    ],
)
def test_a_mistake_gets_one_line(small, arguments, message):
    outcome = small("reconstruct", *arguments, fails=True)
    assert message in outcome.err
    assert (outcome.out, outcome.err.count("\n")) == ("", 1)


def test_the_real_apparatus_shows_its_lacunae_and_its_spot_checks(corpus, rek, embedded, embedded_db):
    api.text.load(embedded, [corpus / "text/wlc" / name for name in ("Ruth.xml", "Lam.xml", "Jonah.xml")])
    api.apparatus.load(embedded, [corpus / "kennicott" / name for name in ("Ruth.txt", "Threni.txt")])
    listed = {row["witness"]: row for row in rek("witnesses", "--format", "tsv", "--db", embedded_db).rows}
    assert (listed["18"]["inferred_collated"], listed["18"]["inferred_lacunae"]) == ("Ruth Lam", "")
    assert listed["224"]["inferred_lacunae"] == "Ruth.1.1-Ruth.2.3"
    assert listed["30"]["inferred_lacunae"] == "Lam.3.31-Lam.5.22"
    assert not any(row["inferred_collated"] for row in listed.values() if int(row["citations"]) < 20)
    # No apparatus of Jonah is loaded, so there is no silence to take as agreement.
    assert len(list(api.witnesses.reconstruct(embedded, 224, assume_complete=True))) == 85 + 154


def test_a_difference_seen_on_the_printed_page_puts_a_word_in_doubt_without_an_entry(graph):
    store(graph, reading("1.3", "שפוט"))
    row = {"id": "printed", "book": "Ruth", "trouble": "reference", "start": SURE.start, "stop": SURE.stop}
    graph.write(lambda transaction: transaction.create("Problem", [row]))
    assert [verse.uncertain for verse in api.witnesses.reconstruct(graph, 901, "Ruth 1:1", assume_complete=True)] == [
        (7,)
    ]


def test_the_list_gives_a_catalogues_other_columns_last_and_loads_again_unchanged(small, tmp_path):
    (tmp_path / "a.csv").write_text("siglum,date,pages,images\n901,1304,212,https://example.org/901\n")
    small("load", "witnesses", tmp_path / "a.csv")
    listed = small("witnesses", "901", "--format", "csv")
    assert listed.out.splitlines()[0].endswith("inferred_lacunae,images,catalogue_pages")
    (tmp_path / "b.csv").write_text(small("witnesses", "902", "--format", "csv").out, "utf-8")
    small("load", "witnesses", tmp_path / "b.csv")
    assert small("witnesses", "902", "--format", "csv").out == (tmp_path / "b.csv").read_bytes().decode()
