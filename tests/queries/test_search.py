import re
from collections import defaultdict

import pytest

from rek_graph import api
from rek_graph.edition.selection import Selection
from rek_graph.edition.witness import Evidence
from rek_graph.errors import RekError
from rek_graph.model.positions import verse_id
from rek_graph.study.search.patterns import word_patterns


def found(graph, words, *passage, any_spelling=False, **selection):
    hits = api.search.find(graph, words, *passage, any_spelling=any_spelling, selection=Selection(**selection))
    return [(*hit[:4], *map(" ".join, hit[4:])) for hit in hits]


def test_a_word_is_found_as_it_is_spelled_or_in_any_spelling(tradition):
    short, full = (
        ("Ruth.1.1", 3, "שפט", True, "903", "", "901 902 904 1000"),
        ("Ruth.1.1", 3, "שפוט", False, "901 902 905 1000", "", "903 904"),
    )
    assert found(tradition, "שְׁפֹ֣ט") == [short]
    assert found(tradition, "שפט", any_spelling=True) == [full, short]
    assert found(tradition, "שפוט", "Ruth 1", hand="first", script="Sephardic")[0][4] == "903"


def test_an_omission_brings_words_together(tradition):
    assert [(hit[1], hit[4]) for hit in found(tradition, "ויהי רעב")] == [(1, "904"), (5, "1000")]


def test_doubtful_and_unknown_witnesses_neither_have_a_word_nor_read_otherwise(tradition):
    assert found(tradition, "אשתו") == [("Ruth.1.2", 4, "אשתו", True, "901 903 904 1000", "902", "")]
    assert found(tradition, "אלכה") == [("Ruth.2.2", 3, "אלכה", True, "901 902 1000", "", "")]
    assert found(tradition, "חזון") == [("Obad.1.1", 1, "חזון", True, "", "", "")]


@pytest.mark.parametrize(
    ("typed", "fits", "unfit"),
    [
        ("מלך*", "מלכים", "המלך"),
        ("ו?אמר", "ותאמר", "ואמר"),
        ("מר[אה]", "מרה", "מרו"),
        ("(ΛΟΓΟΣ),", "λόγος", "λόγου"),
        ("δι’", "διʼ", "διά"),
        ("Caesar.", "caesar", "caesare"),
    ],
)
def test_patterns(typed, fits, unfit):
    (pattern,) = word_patterns(typed)
    assert re.fullmatch(pattern, fits)
    assert not re.fullmatch(pattern, unfit)


@pytest.mark.parametrize("typed", ["", "* *", "'\\", "א[ב", "*א*ב*ג*", "א" * 501])
def test_what_is_no_search_is_refused(typed):
    with pytest.raises(RekError):
        word_patterns(typed)


def test_the_command(rek, tradition_db):
    outcome = rek("search", "רות המ*", "Ruth", "--without", 901, "--db", tradition_db, "--format", "tsv")
    assert [(row["found"], row["witnesses"]) for row in outcome.rows] == [("רות המואביה", "1000")]
    assert "--any-spelling" in rek("search", "דוד", "--db", tradition_db).err


def test_a_search_finds_what_the_rebuilt_texts_have(embedded, corpus):
    api.text.load(embedded, [corpus / "text" / "wlc" / "Ruth.xml"])
    api.apparatus.load(embedded, [corpus / "kennicott" / "Ruth.txt"])
    for hand in ("present", "first"):
        verses = list(api.witnesses.reconstruct(embedded, None, hand=hand))
        for typed in ("את", "ו*ה", "בית לחם", "אשר *", "* אל *ה"):
            fits, rebuilt = [re.compile(one).fullmatch for one in word_patterns(typed)], defaultdict(set)
            for witness, verse, _, words in verses:
                for run in zip(*(words[at:] for at in range(len(fits))), strict=False):
                    if all(fit(word.text) for fit, word in zip(fits, run, strict=True)):
                        rebuilt[verse_id(verse), " ".join(word.text for word in run), witness] |= {
                            word.evidence for word in run
                        }
            hits = api.search.find(embedded, typed, selection=Selection(hand=hand))
            firm, doubtful = ({(hit.verse, hit.found, name) for hit in hits for name in hit[at]} for at in (4, 5))
            sure = {key for key, own in rebuilt.items() if own.isdisjoint({Evidence.DOUBTFUL, Evidence.UNKNOWN})}
            assert sure - firm - doubtful == set()
            assert (firm | doubtful) - rebuilt.keys() == set()
            assert len(sure - firm) <= len(sure) / 500
