"""The rows are worked out by hand from `tests/queries/invented.py`."""

import csv
from itertools import product
from pathlib import Path

import pytest
from Bio.Nexus import Nexus

from rek_graph import api
from rek_graph.edition.selection import Selection, choose
from rek_graph.edition.testimony.record import Testimony as Said
from rek_graph.edition.witness import Evidence
from rek_graph.errors import RekError
from rek_graph.model.passage import parse_passage
from rek_graph.model.positions import token_id
from rek_graph.store.columns import tuples
from rek_graph.study.kinship.tabulation import read_evidenced, tabulate

PLACES = ["1.1.2", "1.1.3", "1.1.6", "1.2.2", "2.1.2", "2.2.2", "2.2.4"]
COLLATED = {"901": "0120110", "902": "0120001", "903": "00101??", "904": "1-00???", "1000": "0101010"}


def rows(matrix):
    symbols = "0123456789-?"
    return {name: "".join(symbols[at] for at in row) for name, row in zip(matrix.witnesses, matrix.states, strict=True)}


def test_agreeing_omitting_and_unknown_are_three_things(tradition):
    matrix = api.stemma.matrix(tradition)
    assert [place.at for place in matrix.places] == [f"Ruth.{at}" for at in PLACES]
    assert matrix.places[2].readings == ("רעב", "", "רעד")
    assert rows(matrix) == COLLATED


def test_a_cited_witness_is_known_only_at_its_citations(tradition):
    found = rows(api.stemma.matrix(tradition, "Ruth 2", collated_only=False, doubtful=True))
    assert found == {"901": "10?10", "902": "01001", "903": "10???", "904": "1????", "905": "??1??", "1000": "00010"}


def test_a_lost_first_hand_is_unknown_and_its_own_reading_overrides_an_unmarked_one(tradition):
    assert rows(api.stemma.matrix(tradition, "Ruth 1:1", "902, 903", hand="first")) == {"902": "1?", "903": "11"}
    assert api.stemma.matrix(tradition, "Ruth 2:2", "902", hand="first").places == [("Ruth.2.2.4", ("נא", "לא"))]
    with pytest.raises(RekError, match="no collated witness has a variant"):
        api.stemma.matrix(tradition, "Ruth 2:1", "902")


def test_spelling_and_leningrad_can_be_left_out_or_in(tradition):
    found = rows(api.stemma.matrix(tradition, "Ruth 1", spelling=False, leningrad=True, collated_only=False))
    assert (found["901"], found["L"], "905" in found) == ("020", "??1", False)


def test_assuming_completeness_takes_silence_as_agreement(tradition):
    assert rows(api.stemma.matrix(tradition, "Lam", "901 905", assume_complete=True)) == {"901": "0", "905": "1"}
    of_source = api.stemma.matrix(tradition, "Lam", "901 905", assume_complete=True, source="Kennicott")
    assert rows(of_source) == {"901": "0", "905": "1"}


def test_biopython_reads_the_nexus_file_and_the_csv_says_the_same(rek, tradition_db):
    rek("export", "matrix", "--out", "out", "--db", tradition_db)
    nexus = Nexus.Nexus("out/matrix.nex")
    assert (nexus.missing, nexus.gap) == ("?", "-")
    assert {name[1:]: "".join(state["d"][0] for state in states) for name, states in nexus.matrix.items()} == COLLATED
    table = list(csv.DictReader(Path("out/matrix.csv").read_text("utf-8-sig").splitlines()))
    assert table[2]["readings"] == "0=רעב | 1=‸ | 2=רעד"
    assert [row["904"] for row in table] == ["1", "gap", "0", "0", "", "", ""]


def test_a_gap_in_a_plain_text_is_one_place_however_long(tmp_path):
    texts = {"A": "a b c d e f g h", "B": "a b c x e f g h", "C": "a b g h", "D": "a b c e f g h", "E": "a b [...] h"}
    for name, text in texts.items():
        (tmp_path / f"{name}.txt").write_text(text)
    matrix = api.stemma.matrix_of_texts(tmp_path)
    assert [place.readings for place in matrix.places] == [("c d e f", ""), ("d", "x"), ("d", "")]
    assert rows(matrix) == {"A": "000", "B": "010", "C": "1--", "D": "0-1", "E": "???"}


def test_too_many_texts_are_refused_before_they_are_aligned(tmp_path):
    for number in range(601):
        (tmp_path / f"{number}.txt").write_text("a rose")
    with pytest.raises(RekError, match="up to 600 texts"):
        api.stemma.matrix_of_texts(tmp_path)


def test_the_matrix_counts_the_variants_that_the_selection_does(tradition):
    """The rule is written twice: for single testimonies, and for arrays of them."""
    options = {
        "min_support": (1, 2, 3),
        "hand": ("first", "present"),
        "without": ("", "901"),
        "spelling": (True, False),
        "doubtful": (True, False),
        "source": ("", "Kennicott"),
    }
    whole = read_evidenced(tradition, choose(tradition, Selection()), [parse_passage("Ruth")])
    said = list(map(Said._make, tuples(whole.testimonies)))
    for values in product(*options.values()):
        chosen = choose(tradition, Selection(**dict(zip(options, values, strict=True))))
        variants = chosen.variants(
            own for own in said if chosen.selection.doubtful or own.evidence == Evidence.ATTESTED
        )
        matrix = tabulate(whole._replace(chosen=chosen, extents={}), collated_only=False)
        assert {
            (place.at, place.readings[state], witness)
            for witness, states in zip(matrix.witnesses, matrix.states, strict=True)
            for place, state in zip(matrix.places, states, strict=True)
            if state > 0
        } == {(token_id(own.start), own.text, witness) for own in variants for witness in own.witnesses}, values
