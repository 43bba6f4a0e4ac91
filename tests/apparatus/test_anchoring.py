"""Invented entries on Ruth 1:1-5."""

import pytest

from rek_graph.edition.readings.kinds import classify
from rek_graph.edition.readings.lemmas import EntryState, Hand, Kind, Trouble
from rek_graph.model.positions import position_of
from tests.apparatus.verses import RUTH, anchored


def results(apparatus):
    return [(reading.replaces, reading.text) for lemma in apparatus.lemmas for reading in lemma.readings]


@pytest.mark.parametrize(
    ("entry", "lemma", "text"),
    [
        ("1:5. מחלן 1.", "מחלון", "מחלן"),
        ("1:5. וימותו — ו 2° ‸ 1.", "וימותו", "וימתו"),
        ("1:5. וימותו — 2° ו ‸ 1.", "וימותו", "וימתו"),
        ("1:5. וימותו — ו 2° et 3° ‸ 1.", "וימותו", "וימת"),
        ("1:5. וימותו — ו 2° primo י 1.", "וימותו", "וימיתו"),
        ("1:5. וכליון — י et ן ‸ 1.", "וכליון", "וכלו"),
        ("1:5. ומאישה — ה ‸ fin. lin. 1.", "ומאישה", "ומאיש"),
        ("1:5. מחלון - ותשאר ‸ 1.", "מחלון וכליון ותשאר", ""),
        ("1:5. האשה --(2)-- מחלון ‸ 1.", "מחלון וכליון ותשאר האשה", ""),
        ("1:5. גם ter 1.", "גם", "גם גם גם"),
        ("1:5. שניהם גם — גם ‸ 1.", "גם שניהם", "שניהם"),
        ("1:5. גמשניהם 1.", "גם שניהם", "גמשניהם"),
        ("1:5. ומחלון כליון ∾ 1.", "מחלון וכליון", "כליון ומחלון"),
        ("1:5. ^ גם 1.", "גם", ""),
        ("1:5. מַחְלוֹן ― מחלן 1.", "מחלון", "מחלן"),
        ("1:3. Totum comma, post נעמי, ‸ 1.", "ותשאר היא ושני בניה", ""),
        ("1:3, 4. וישאו בניה ‸ 1.", "בניה וישאו", ""),
    ],
)
def test_a_sound_entry_is_applied_without_a_problem(entry, lemma, text):
    apparatus = anchored(entry)
    assert results(apparatus) == [(lemma, text)]
    assert not apparatus.problems


@pytest.mark.parametrize(
    ("entry", "lemma", "text"),
    [
        ("1:5. מחלון ‸ — 1.", "מחלון", ""),
        ("1:5. מחלן — 1.", "מחלון", "מחלן"),
        ("1:5. — מחלן 1.", "מחלון", "מחלן"),
        ("1:5. מחלון — מחלן — 1.", "מחלון", "מחלן"),
        ("1:5. מחלון — primo — מחלן 1.", "מחלון", "מחלן"),
        ("1:5. מחלון — ו — ‸ 1.", "מחלון", "מחלן"),
        ("1:5. מחלון -- מחלן 1.", "מחלון", "מחלן"),
        ("1:5. מחלון — ו 1.", "מחלון", "מחלן"),
        ("1:5. מחלון prmo מחלן 1.", "מחלון", "מחלן"),
        ("1:5. מחלן 1 primo.", "מחלון", "מחלן"),
        ("1:5. מחלון --- האשה ‸ 1.", "מחלון וכליון ותשאר האשה", ""),
        ("1:5. וימותו — ו ‸ 1.", "וימותו", "וימתו"),
        ("1:5. עמחלון 1, 2.", "מחלון", "עמחלון"),
        ("1:5. מהלן 1.", "מחלון", "מהלן"),
    ],
)
def test_a_slip_that_can_be_seen_through_is_flagged_and_leaves_its_words_doubtful(entry, lemma, text):
    apparatus = anchored(entry)
    assert results(apparatus) == [(lemma, text)]
    assert apparatus.lemmas[0].readings[0].suspect
    assert apparatus.problems
    assert not any(problem.blocking for problem in apparatus.problems)


@pytest.mark.parametrize(
    "entry",
    [
        "1:5. מחלון — 1.",
        "1:5. מחלון 1.",
        "1:5. מחלן 2 — 1.",
        "1:5. מחלון — ק ‸ 1.",
        "1:5. מחלון — ו 2° ‸ 1.",
    ],
)
def test_a_lost_reading_blocks_only_its_own_word(entry):
    apparatus = anchored(entry)
    assert (apparatus.change(1).kind, apparatus.words(apparatus.change(1))) == (Kind.UNRESOLVED, "מחלון")
    assert apparatus.problems[0].blocking


def test_the_order_of_entries_chooses_among_equal_words():
    apparatus = anchored("1:2. אלימלך ‸ 1.\tושם ‸ 2.\tנעמי ‸ 3.")
    assert apparatus.change(2).start == position_of("Ruth.1.2.4")
    assert apparatus.lemmas[1].runner_up.endswith("ושם")
    assert 0.9 < apparatus.lemmas[1].confidence < apparatus.lemmas[0].confidence


def test_a_tie_is_left_to_a_person():
    apparatus = anchored("1:2. אלימלך ‸ 1.\tושם ‸ 2.")
    assert apparatus.troubles() == {("ambiguous", True)}
    assert apparatus.words(apparatus.change(2)) == "ושם אשתו נעמי ושם"


def test_an_occurrence_mark_outweighs_the_order():
    assert anchored("1:2. נעמי ‸ 1.\tושם 1° ‸ 2.").lemmas[1].start == position_of("Ruth.1.2.1")


def test_et_joins_two_places():
    assert anchored("1:2. ושם 1° et 3° ‸ 1.").text(1, "Ruth.1.2").startswith("האיש אלימלך ושם אשתו נעמי שני")
    assert "אשתו ושם שני בניו וכליון" in anchored("1:2. נעמי et מחלון ‸ 1.").text(1, "Ruth.1.2")


@pytest.mark.parametrize(("damaged", "state"), [("?! 2, 3.", EntryState.UNPARSED), ("‸ 2, 3.", EntryState.UNANCHORED)])
def test_an_entry_without_a_place_leaves_its_neighbours_and_the_words_between_them(damaged, state):
    apparatus = anchored(f"1:3. וימות 9.\n1:5. מחלן 1.\t{damaged}\tהאשה ‸ 4.")
    lemma = apparatus.lemmas[2]
    assert (lemma.state, lemma.file, lemma.line, lemma.printed) == (state, "Ruth.txt", 2, damaged)
    assert apparatus.change(3).kind is Kind.UNRESOLVED
    assert apparatus.words(apparatus.change(3)).startswith("מחלון וכליון ותשאר האשה")
    assert "מחלן" in apparatus.text(1, "Ruth.1.5")
    assert "האשה" not in apparatus.text(4, "Ruth.1.5")


@pytest.mark.parametrize("entry", ["מחלן 1 ותישאר 3.", "מחלן 1 ותשאר — ותישאר 3.", "מחלן 1 — ותשאר — ותישאר 3."])
def test_an_entry_that_runs_into_the_next_still_changes_the_right_words(entry):
    apparatus = anchored(f"1:5. {entry}")
    assert results(apparatus) == [("מחלון", "מחלן"), ("ותשאר", "ותישאר")]
    assert apparatus.troubles() == {("slip", False)}


def test_a_range_follows_its_count_into_the_next_verse():
    apparatus = anchored("1:4. וישבו --(5)-- שניהם ‸ 1.")
    assert apparatus.lemmas[0].text == "וישבו שם כעשר שנים וימותו גם שניהם"
    assert apparatus.troubles() == {("slip", False)}


@pytest.mark.parametrize("entry", ["נעמי lineola notatur 1.", "נעמי — נעומי aliter 1."])
def test_unknown_latin_leaves_its_verse_doubtful(entry):
    apparatus = anchored(f"1:3. {entry}")
    assert (apparatus.change(1).kind, apparatus.words(apparatus.change(1))) == (Kind.UNRESOLVED, RUTH[1, 3])
    assert apparatus.troubles() == {("unparsed", True)}


def test_unknown_latin_about_the_size_of_letters_is_a_note():
    assert anchored("1:3. נעמי lit. maj. rubris 1.").change(1).kind is Kind.NOTE


def test_a_qualifier_ends_at_the_semicolon_and_never_reaches_back():
    apparatus = anchored("1:5. מחלן 1, primo 2, 3 ; 4 ; nunc 5.")
    hands = [apparatus.change(siglum).hand for siglum in range(1, 6)]
    assert hands == [Hand.BOTH, Hand.FIRST, Hand.FIRST, Hand.BOTH, Hand.PRESENT]


def test_one_witness_cannot_have_two_readings_of_a_word():
    assert anchored("1:5. מחלן 1, 2 — מחליון 2.").troubles() == {("conflict", False)}
    assert not anchored("1:5. מחלן 1, 2 — מחליון 2 marg.").problems
    assert not anchored("1:5. וכליון מחלון bis 2.\tמחלן 2.").problems


def test_many_witnesses_for_the_reference_word_show_that_kennicotts_text_differs():
    (problem,) = anchored("1:5. מחלון 1, 2, 3, 4, 5, 6, 7, 8, 9, 10.").problems
    assert (problem.trouble, problem.blocking, problem.suggestion) == (Trouble.REFERENCE, False, "מחלן")


def test_letters_are_dropped_from_kennicotts_lemma_where_it_differs():
    apparatus = anchored("1:4. מואביות — ו 1° ‸ 1.")
    assert [(problem.trouble, problem.suggestion) for problem in apparatus.problems] == [(Trouble.REFERENCE, "מואביות")]
    assert apparatus.change(1)[3:5] == (Kind.NOTE, "מאביות")


def test_a_mistyped_lemma_does_not_pass_into_the_text():
    apparatus = anchored("1:5. מהלון bis 1.")
    assert results(apparatus) == [("מחלון", "מחלון מחלון")]
    assert apparatus.troubles() == {("slip", False)}


@pytest.mark.parametrize(
    ("lemma", "reading", "kind"),
    [
        ("שפט", "שפוט", Kind.VOWEL_LETTER),
        ("הוא", "והוא", Kind.PREFIX),
        ("הוא", "היא", Kind.SUBSTITUTION),
        ("תגערו", "תגרעו", Kind.TRANSPOSITION),
        ("אעשה", "אלי אעשה", Kind.ADDITION),
        ("למה", "למה למה", Kind.REPETITION),
        ("בית לחם", "בית", Kind.OMISSION),
    ],
)
def test_kinds_of_change(lemma, reading, kind):
    assert classify(lemma, reading) is kind
