"""Every figure here is counted by hand from `invented.py`."""

import pytest

from rek_graph import api
from rek_graph.edition.readings.writing import store_lemmas
from rek_graph.errors import RekError
from tests.queries import invented


@pytest.fixture
def answers(tradition):
    """Checks a query's rows, and by their repr that no engine gives 2.0 for 2."""

    def check(name, expected, **parameters):
        def rounded(rows):
            return [repr([round(cell, 9) if isinstance(cell, float) else cell for cell in row]) for row in rows]

        assert rounded(api.queries.run(tradition, name, parameters).rows) == rounded(expected)

    return check


def test_a_book_without_an_apparatus_is_unknown_and_not_zero(answers):
    answers(
        "variants-by-book",
        [
            ["Obad", 2, 0.0, None, None, None, None],
            ["Ruth", 20, (10 * 5 + 5 * 4 + 5 * 3) / 20, 10, 17, 500.0, 1],
            ["Lam", 4, 0.0, 1, 1, 250.0, 0],
        ],
    )


@pytest.mark.parametrize(
    ("parameters", "variants", "citations"),
    [({"spelling": False}, 9, 13), ({"leningrad": True}, 10, 18), ({"hand": "first"}, 10, 17)],
)
def test_spelling_leningrad_and_the_first_hand_change_the_count(answers, parameters, variants, citations):
    answers(
        "variants-by-book", [["Ruth", 20, 4.25, variants, citations, 50.0 * variants, 1]], passage="Ruth", **parameters
    )


def test_variants_by_chapter(answers):
    answers(
        "variants-by-chapter",
        [["Ruth", 1, 10, 5.0, 5, 9, 500.0, 0], ["Ruth", 2, 10, 3.5, 5, 8, 500.0, 1]],
        passage="Ruth",
    )


def test_variants_by_verse(answers):
    rows = [["Ruth.1.2", 4, 5, 1, 1, 250.0, 0], ["Ruth.2.1", 5, 4, 2, 4, 400.0, 1]]
    answers("variants-by-verse", rows, passage="Ruth 1:2-2:1")
    answers(
        "variants-by-verse",
        [["Lam.1.1", 2, 0, 1, 1, 500.0, 0], ["Lam.1.2", 2, 0, None, None, None, None]],
        passage="Threni",
    )


def test_variants_by_kind(answers):
    counts = [("substitution", 4, 7), ("omission", 2, 2), ("addition", 1, 2), ("prefix", 1, 1)]
    counts += [("transposition", 1, 1), ("vowel-letter", 1, 4)]
    answers(
        "variants-by-kind", [[*row, 10.0 * row[1], int(row[0] == "transposition")] for row in counts], passage="Ruth"
    )
    answers("variants-by-kind", [], passage="Obadiah")


def test_a_witness_is_rated_only_where_it_is_collated(answers):
    answers(
        "variants-by-witness",
        [
            ["901", "Ashkenazic", 13, 20, 4, 0, 200.0, 0],
            ["902", "Ashkenazic", 14, 20, 4, 0, 200.0, 1],
            ["903", "Sephardic", 13, 15, 2, 0, 2000 / 15, 0],
            ["904", None, None, 10, 1, 1, 100.0, 0],
            ["905", "Italian", 15, 0, None, 3, None, None],
            ["1000", None, None, 20, 3, 0, 150.0, 0],
        ],
    )
    answers("variants-by-witness", [["905", "Italian", 15, 0, None, 1, None, None]], book="Lamentations")


def test_variants_by_script_and_century(answers):
    uncatalogued = [None, 2, 30, 4, 1, 4000 / 30, 0]
    scripts = [
        ["Ashkenazic", 2, 40, 8, 0, 200.0, 1],
        ["Italian", 1, 0, None, 3, None, None],
        ["Sephardic", 1, 15, 2, 0, 2000 / 15, 0],
    ]
    answers("variants-by-script", [*scripts, uncatalogued])
    centuries = [[13, 2, 35, 6, 0, 6000 / 35, 0], [14, 1, 20, 4, 0, 200.0, 1], [15, 1, 0, None, 3, None, None]]
    answers("variants-by-century", [*centuries, uncatalogued])


def test_departures_count_only_the_words_that_witnesses_have(answers):
    answers("departures-by-book", [["Ruth", 5, 85, 14, 14000 / 85, 1]])


def test_the_map_has_no_rate_where_a_witness_is_only_cited(answers):
    answers(
        "variant-map",
        [
            ["Ruth", 2, "901", 10, 2, 0, 200.0, 0],
            ["Ruth", 2, "902", 10, 2, 0, 200.0, 1],
            ["Ruth", 2, "903", 5, 1, 0, 200.0, 0],
            ["Ruth", 2, "904", 0, None, 1, None, None],
            ["Ruth", 2, "905", 0, None, 1, None, None],
            ["Ruth", 2, "1000", 10, 1, 0, 100.0, 0],
        ],
        passage="Ruth 2",
    )
    answers("variant-map", [], passage="Obad")


def test_agreeing_differing_and_omitting_are_counted_apart(answers):
    rows = [["Ruth.1.1.3", "שפט", 5, 6, 1, 4, 1, 500 / 6, 0], ["Ruth.1.1.6", "רעב", 3, 5, 2, 2, 1, 60.0, 0]]
    answers("most-disputed-words", rows, limit=2)


def test_a_lost_first_hand_is_not_known(answers):
    rows = [["Ruth.1.1.3", "שפט", 6, 6, 0, 5, 1, 100.0, 0], ["Ruth.1.1.6", "רעב", 2, 4, 2, 1, 1, 50.0, 0]]
    answers("most-disputed-words", rows, passage="Ruth 1:1", limit=2, hand="first")


def test_silence_shows_nothing_where_kennicott_had_another_text(answers):
    rows = [["Ruth.2.2.2", "רות", 2, 3, 1, 2, 0, 200 / 3, 0], ["Ruth.2.2.1", "ותאמר", 1, 3, 2, 1, 0, 100 / 3, 1]]
    answers("most-disputed-words", rows, passage="Ruth 2:2", limit=2)


def test_a_profile(answers):
    answers("witness-profile", [["Ruth", 10, 2, 1, 1, 100.0, 0, 0, 1, 0, 0, 1, 0]], witness="K904")
    rows = [["Ruth", 0, 4, None, 2, None, 1, 0, 0, 0, 0, 1, None], ["Lam", 0, 2, None, 1, None, 0, 0, 0, 0, 0, 1, None]]
    answers("witness-profile", rows, witness=905)


def test_singular_readings(answers):
    rows = [
        ["Ruth.2.1", 4, "איש גבור", "גבור איש", "transposition", "doubtful", 3],
        ["Ruth.2.2", 4, "נא", "נה", "substitution", "certain", 2],
    ]
    answers("singular-readings", rows, witness="902")


def test_a_reading_that_a_transcription_shares_is_not_singular(answers):
    answers("singular-readings", [], witness="901")
    answers("singular-readings", [["Ruth.1.2", 2, "האיש", "איש", "prefix", "certain", 4]], witness="1000")
    answers("singular-readings", [], witness="1000", leningrad=True)


def test_corrections(answers):
    answers("corrections", [["Ruth.1.1", 3, "שפט", "שפוט", "שפט", "toward", "certain"]], witness="903")
    answers("corrections", [], witness="903", spelling=False)
    answers("corrections", [["Ruth.2.2", 5, "השדה", None, "השדה", "toward", "certain"]], witness="901")
    rows = [
        ["Ruth.1.1", 6, "רעב", None, "רעד", "away", "certain"],
        ["Ruth.2.2", 4, "נא", "לא", "נה", "between", "certain"],
    ]
    answers("corrections", rows, witness="902")


def test_shared_readings(answers):
    spelling = ["Ruth.1.1", 3, "שפט", "שפוט", "vowel-letter", 2, "certain"]
    addition = ["Ruth.2.2", 2, "רות", "רות המואביה", "addition", 0, "certain"]
    answers("shared-readings", [spelling, addition], witnesses="K901, 1000")
    answers("shared-readings", [addition], witnesses=[901, 1000], exclusive=True)
    answers("shared-readings", [[*spelling[:-2], 1, "certain"]], witnesses="901 902 1000")


def test_relatives_are_compared_only_where_both_are_collated(answers):
    rows = [["1000", 2, 2, 1, 40.0], ["902", 2, 2, 2, 200 / 6], ["903", 1, 2, 1, 25.0], ["904", 0, 2, 1, 0.0]]
    answers("nearest-relatives", rows, witness="901", doubtful=True)
    answers("nearest-relatives", [["902", 2, 2, 1, 40.0], rows[0], *rows[2:]], witness="901")
    rows = [["901", 1, 1, 2, 25.0], ["902", 0, 2, 2, 0.0], ["904", 0, 1, 1, 0.0], ["1000", 0, 2, 2, 0.0]]
    answers("nearest-relatives", rows, witness="903")
    answers("nearest-relatives", [], witness="905")


def at_word(graph, passage, word, **parameters):
    rows = api.queries.run(graph, "who-reads-what", {"passage": passage} | parameters).rows
    assert all(number == len(witnesses) for *_, number, witnesses in rows)
    return [
        (status, text, evidence, " ".join(sigla)) for _, at, _, status, text, evidence, _, sigla in rows if at == word
    ]


def test_who_reads_a_word_inside_a_longer_omission(tradition):
    assert at_word(tradition, "Ruth 1:1", 3) == [
        ("agrees", "שפט", "inferred", "903"),
        ("differs", "שפוט", "attested", "901 902 905 1000"),
        ("omits", "", "attested", "904"),
        ("margin", "שפוט", "attested", "904"),
    ]
    assert at_word(tradition, "Ruth 1:1", 2) == [
        ("agrees", "בימי שפט השפטים ויהי", "inferred", "903"),
        ("omits", "", "attested", "904"),
        ("overlaps", None, "attested", "901 902 905 1000"),
    ]


def test_lost_unresolved_and_lacking_witnesses_are_unknown(tradition):
    assert at_word(tradition, "Ruth 1:1", 6, hand="first")[-1] == ("unknown", None, None, "902")
    assert at_word(tradition, "Ruth 1:2", 4) == [
        ("agrees", "אשתו", "attested", "1000"),
        ("agrees", "אשתו", "silent", "901 903 904"),
        ("unknown", None, "doubtful", "902"),
    ]
    assert at_word(tradition, "Ruth 2:2", 1) == [
        ("agrees", "ותאמר", "attested", "902 1000"),
        ("differs", "ויאמר", "attested", "905"),
        ("unknown", None, "doubtful", "901"),
        ("unknown", None, None, "903 904"),
    ]
    assert at_word(tradition, "Lam 1:1", 2) == [("differs", "ישבת", "attested", "905")]


def test_a_qere_in_the_margin_is_not_in_the_text(answers):
    answers("qere-in-text", [["Ruth.2.1.2", "מידע", "מודע", 3, ["901", "903", "904"], 0, ["904"]]])
    rows = [["903", 1, 1, 0, 100.0, 0], ["901", 2, 1, 0, 50.0, 0], ["902", 2, 0, 0, 0.0, 0], ["1000", 2, 0, 0, 0.0, 0]]
    answers("qere-in-text", [], min_support=9)
    answers("qere-in-text", [], kinds="spelling")
    answers("qere-by-witness", [*rows, ["904", 0, None, 1, None, None]])


def test_904_jumped_from_one_word_to_its_twin(answers):
    jump = ["Ruth.1.1", 2, "בימי שפט השפטים ויהי", "homoeoteleuton", "ויהי", "ויהי", 1, ["904"], 0]
    answers("homoeoteleuton", [jump])


def test_letter_exchanges(answers):
    rows = [["י", "ו", 1, 3], ["ב", "ד", 1, 2], ["א", "ה", 1, 1], ["ה", "ת", 1, 1], ["ת", "י", 1, 1]]
    answers("letter-exchanges", [[*row, 0] for row in rows])


def test_a_page_that_is_not_aligned_has_no_error_rate(answers):
    rows = [["901", "htr", "2", 4, 2, 1, 1, 0, 50.0, 12.5, 2.0], ["901", "htr", "10", 2, 0, 0, 0, 2, None, None, None]]
    answers("htr-by-page", rows)
    answers("htr-by-page", [], witness="902")
    answers("htr-by-witness", [["901", "htr", 2, 6, 2, 1, 1, 2, 200 / 6, 12.5, 2.0]])


@pytest.mark.parametrize(
    ("parameters", "message"),
    [
        ({"witness": "77"}, "unknown witness 77"),
        ({}, "give witness"),
        ({"witness": "901", "passage": "Ruth 9"}, "no verse of 'Ruth 9'"),
        ({"witness": "901", "passage": "Genesis"}, "no reference text of Gen"),
        ({"witness": "901", "passage": "Tobit"}, "unknown book 'Tobit'"),
        ({"witness": "901", "hand": "second"}, "hand must be one of present, first"),
        ({"witness": "901", "spelling": "maybe"}, "spelling must be true or false"),
        ({"witness": "901", "colour": "red"}, "has no parameter colour"),
    ],
)
def test_a_wrong_parameter_gets_one_clear_line(tradition, parameters, message):
    with pytest.raises(RekError, match=message):
        api.queries.run(tradition, "singular-readings", parameters)


def test_a_note_does_not_show_that_a_witness_has_the_words(graph):
    def store(transaction):
        invented.store(transaction)
        (lemma,) = invented.lemmas([("Ruth.1.1.6", 1, "note", "רעב", "904 905")], "notes")
        store_lemmas(transaction, [lemma._replace(state=invented.EntryState.NOTE)])
        invented.settle(transaction)

    graph.write(store)
    assert at_word(graph, "Ruth 1:1", 6)[1] == ("agrees", "רעב", "silent", "904")
    rows = api.queries.run(graph, "most-disputed-words", {"passage": "Ruth 1:1", "limit": 2}).rows
    assert rows[1][:5] == ["Ruth.1.1.6", "רעב", 3, 5, 2]
