"""What a witness's text is, given its readings. The readings are invented."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rek_graph.edition.readings.lemmas import Certainty, Citation, Hand, Kind, Place
from rek_graph.edition.testimony.book import printed
from rek_graph.edition.testimony.changes import Doubt
from rek_graph.edition.testimony.conflicts import find_conflicts
from rek_graph.edition.witness import Evidence, Extent
from rek_graph.study.chapters import both_hands
from tests.witnesses.sample import REFERENCE, VERSES, at, reading, witness
from tests.witnesses.strategies import tangled_readings

FIRST, PRESENT = Hand.FIRST, Hand.PRESENT
ONE, TWO, THREE = VERSES.values()


def shown(book, verse=1, hand=PRESENT):
    """A verse with `?` after each uncertain word."""
    return " ".join(word.text + "?" * word.uncertain for word in book.verse(at(verse), hand).words)


def rows(book, hand=PRESENT):
    return book.rows(hand, None, tuple)


def evidence(book, word, hand=PRESENT):
    return next(own.evidence for own in book.verse(at(word[0]), hand).words if own.position == at(word))


def test_a_silent_witness_has_the_reference_text():
    assert [row[2] for row in rows(witness())] == [ONE, TWO, THREE]
    assert evidence(witness(), "1.1") is Evidence.SILENT


def test_a_witness_that_was_not_collated_has_only_its_cited_verses_and_words():
    book = witness(reading("3.3", "אישה"), extent=None)
    assert rows(book) == [("Ruth.1.3", "cited", "וימת אלימלך אישה נעמי", "")]
    assert (evidence(book, "3.3"), evidence(book, "3.4")) == (Evidence.ATTESTED, Evidence.UNKNOWN)


def test_a_lacuna_has_no_row_unless_the_witness_is_cited_in_it():
    book = witness(reading("3.3", ""), extent=Extent(True, {at(2): True, at(3): True}))
    assert [row[:2] for row in rows(book)] == [("Ruth.1.1", "collated"), ("Ruth.1.3", "cited")]


def test_an_omitted_verse_is_listed_without_text():
    assert rows(witness(reading("3.1-3.4", ""), extent=None)) == [("Ruth.1.3", "cited", "", "")]


@pytest.mark.parametrize(
    ("way", "first", "present"),
    [
        ({}, ("אישה", "attested"), ("אישה", "attested")),
        ({"hand": FIRST}, ("אישה", "attested"), ("איש", "inferred")),
        ({"hand": PRESENT}, ("איש", "unknown"), ("אישה", "attested")),
        ({"hand": FIRST, "certainty": Certainty.DOUBTFUL}, ("אישה", "doubtful"), ("איש", "inferred")),
        ({"certainty": Certainty.DOUBTFUL}, ("אישה", "doubtful"), ("אישה", "doubtful")),
        ({"place": Place.MARGIN}, ("איש", "silent"), ("איש", "silent")),
        ({"place": Place.QERE}, ("איש", "silent"), ("איש", "silent")),
    ],
    ids=["plain", "primo", "nunc", "forte", "videtur", "margin", "qere"],
)
def test_each_mark_gives_the_two_hands_their_words(way, first, present):
    book = witness(reading("3.3", "אישה", **way))
    assert [book.verse(at(3), hand).words[2][:2] for hand in (FIRST, PRESENT)] == [first, present]


def test_the_first_hand_under_an_erasure_is_lost_unless_primo_gives_it():
    erasure = reading("3.3", "איש", kind=Kind.ERASURE, hand=PRESENT)
    assert shown(witness(erasure), 3, FIRST) == "וימת אלימלך איש? נעמי"
    both = witness(erasure, reading("3.3", "אישה", hand=FIRST))
    assert shown(both, 3, FIRST) == "וימת אלימלך אישה נעמי"
    assert (shown(both, 3), evidence(both, "3.3")) == (THREE, Evidence.ATTESTED)


@pytest.mark.parametrize("before", ["א*יש", "*איש", "איש ***", "** איש"])
def test_lost_letters_make_the_first_hand_doubtful_and_stay_out_of_its_text(before):
    book = witness(reading("3.3", "איש", kind=Kind.ERASURE, before=before))
    assert (shown(book, 3, FIRST), shown(book, 3)) == ("וימת אלימלך איש? נעמי", THREE)
    assert book.verse(at(3), FIRST).words[2].gaps == before


def test_an_erased_letter_was_there_at_first():
    book = witness(reading("3.1", "ימת", before="וימת"))
    assert (shown(book, 3, FIRST), shown(book, 3)) == (THREE, "ימת אלימלך איש נעמי")


@pytest.mark.parametrize(
    ("readings", "text"),
    [
        ([("3.2-3.3", "איש אלימלך איש"), ("3.2", "אלמלך")], "וימת איש אלמלך איש נעמי"),
        ([("3.2-3.3", "אלימלך איש אלימלך איש"), ("3.3", "אש")], "וימת אלימלך אש? אלימלך אש? נעמי"),
        ([("3.2-3.3", "איש אלימלך"), ("3.3", "אש")], "וימת אש אלימלך נעמי"),
        ([("3.3", "אש"), ("3.3", "איש הזה")], "וימת אלימלך אש הזה נעמי"),
        ([("3.3", "את איש"), ("3.3", "איש הזה")], "וימת אלימלך את איש הזה נעמי"),
        ([("3.1-3.4", ""), ("3.2", "")], ""),
        ([("3.1-3.2", ""), ("3.2-3.3", "")], "נעמי"),
        ([("3.3", "איש איש"), ("3.3", "איש איש")], "וימת אלימלך איש איש נעמי"),
    ],
)
def test_overlapping_readings_combine(readings, text):
    own = [reading(*one) for one in readings]
    assert shown(witness(*own), 3) == shown(witness(*own), 3, FIRST) == text
    assert find_conflicts(REFERENCE, own) == []


@pytest.mark.parametrize(("other", "text"), [(("3.3", "אישה"), "וימת אלימלך אש? נעמי"), (("3.2-3.4", ""), "וימת אש?")])
def test_readings_that_cannot_both_be_true_conflict_and_are_doubtful(other, text):
    own = [reading("3.3", "אש", "901", "902"), reading(*other, "901", "903")]
    assert shown(witness(*(one._replace(citations=one.citations[:1]) for one in own)), 3) == text
    (conflict,) = find_conflicts(REFERENCE, own)
    assert (conflict.start, conflict.sigla) == (at("3.3"), ("901",))


def test_a_word_omitted_at_first_may_now_have_a_reading_of_its_own():
    own = [reading("3.3", "אש"), reading("3.3", "", hand=FIRST)]
    assert (shown(witness(*own), 3, FIRST), shown(witness(*own), 3)) == ("וימת אלימלך נעמי", "וימת אלימלך אש נעמי")
    assert find_conflicts(REFERENCE, own) == []


def test_a_witness_cited_both_plain_and_primo_is_doubtful_now():
    book = witness(reading("3.3", "אש")._replace(citations=(Citation("901"), Citation("901", FIRST))))
    assert (shown(book, 3, FIRST), shown(book, 3)) == ("וימת אלימלך אש נעמי", "וימת אלימלך אש? נעמי")


def test_an_omission_across_verses_shortens_both():
    assert [row[2] for row in rows(witness(reading("2.3-3.1", "")))[1:]] == ["ושם האיש", "אלימלך איש נעמי"]


def test_words_that_replace_a_lemma_across_verses_belong_to_the_first():
    found = rows(witness(reading("2.6-3.1", "נעמה ומת")))
    assert [row[2] for row in found[1:]] == ["ושם האיש אלימלך ושם אשתו נעמה ומת", "אלימלך איש נעמי"]


def test_repeating_two_verses_omits_neither():
    found = rows(witness(reading("2.1-3.4", f"{TWO} {THREE} {TWO} {THREE}")))
    assert [row[2] for row in found[1:]] == [f"{TWO} {THREE} {TWO}", THREE]


def test_verses_come_in_the_order_of_each_hand():
    book = witness(reading("2.1-3.4", "Ruth.1.3 Ruth.1.2", kind=Kind.VERSE_ORDER, hand=FIRST), extent=None)
    assert [row[0] for row in rows(book, FIRST)] == ["Ruth.1.3", "Ruth.1.2"]
    assert [row[0] for row in rows(book)] == ["Ruth.1.2", "Ruth.1.3"]


def test_words_under_an_unresolved_entry_are_doubtful():
    book = witness(reading("3.2-3.3", "", kind=Kind.UNRESOLVED))
    assert rows(book)[2][2:] == (THREE, "2 3")


def test_a_doubtful_omission_puts_its_doubt_on_the_word_before():
    assert shown(witness(reading("3.3", "", certainty=Certainty.DOUBTFUL)), 3) == "וימת אלימלך? נעמי"


def test_where_kennicotts_text_differs_only_the_cited_witnesses_are_sure():
    cited = reading("3.3", "איש")
    doubts = [Doubt(cited.start, cited.stop, cited.id[:-2], (cited.id,))]
    assert shown(witness(doubts=doubts), 3) == "וימת אלימלך איש? נעמי"
    assert shown(witness(reading("3.3", "אש", hand=FIRST), doubts=doubts), 3) == "וימת אלימלך איש? נעמי"
    assert shown(witness(reading("3.3", "אש"), doubts=doubts), 3) == "וימת אלימלך אש נעמי"
    assert evidence(witness(cited, doubts=doubts), "3.3") is Evidence.ATTESTED
    assert evidence(witness(cited._replace(kind=Kind.ERASURE), doubts=doubts), "3.3") is Evidence.DOUBTFUL


@given(tangled_readings(), st.sampled_from([FIRST, PRESENT]))
def test_the_quick_rows_say_what_the_words_say(readings, hand):
    book = witness(*readings)
    assert rows(book, hand) == [printed(verse) for verse in book.verses(hand)]


@given(tangled_readings())
def test_a_conflict_always_leaves_a_mark_in_the_text(readings):
    book = witness(*readings)
    for conflict in find_conflicts(REFERENCE, readings):
        words = [word for hand in (FIRST, PRESENT) for verse in book.verses(hand) for word in verse.words]
        assert any(word.uncertain for word in words), conflict


def test_a_transcribed_witness_attests_its_words_and_owes_nothing_to_kennicotts_text():
    lost = reading("3.1", "*", kind=Kind.UNRESOLVED)
    book = witness(lost, extent=Extent(False, {}, transcribed=True), doubts=[Doubt(at("3.3"), at("3.4"), "")])
    assert [word.evidence for word in book.verse(at(3), PRESENT).words] == ["unknown", *["attested"] * 3]


def test_a_first_hand_is_shown_where_its_word_has_moved_into_another_verse():
    moved = f"{THREE.split()[0]} {TWO.split()[-1]}"
    last = len(TWO.split())
    book = witness(reading(f"2.{last}-3.1", moved), reading("3.1", "ויומת", hand=FIRST))
    assert "ויומת" in shown(book, 2, FIRST)
    assert " ".join(part.word.text for part in both_hands(book, at(2), {}).first or ()) == shown(book, 2, FIRST)
