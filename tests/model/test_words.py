"""Aligning, comparing and locating words."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rek_graph.edition.readings.kinds import classify
from rek_graph.edition.readings.lemmas import Kind
from rek_graph.entities.annotation import Fit
from rek_graph.entities.pairing import match_words
from rek_graph.model.aligner.differences import differing
from rek_graph.model.aligner.readings import pair_words
from rek_graph.model.alphabets import HEBREW
from rek_graph.model.locations import VERSES, last_verse, read_identifier
from rek_graph.model.normalising import normalised
from rek_graph.model.text import Token

texts = st.lists(st.sampled_from(["את", "כל", "אשר", "ואת", "שמר", "שומר", "בית"]), min_size=1, max_size=40)


@pytest.mark.parametrize(
    ("word", "other", "spelling"),
    [
        ("שמר", "שומר", True),
        ("שמרו", "שמר", False),
        ("שמר", "ושמר", False),
        ("הוא", "היא", False),
        ("בנו", "בני", False),
    ],
)
def test_only_a_vowel_letter_inside_a_word_is_a_matter_of_spelling(word, other, spelling):
    assert HEBREW.respelled(word, other) is HEBREW.respelled(other, word) is spelling
    assert (classify(word, other) is Kind.VOWEL_LETTER) is spelling
    assert ([match.fit for match in match_words([word], [Token(other)])] == [Fit.SPELLING]) is spelling


@given(texts, texts)
def test_the_differing_stretches_turn_one_text_into_the_other(words, base):
    rebuilt = list(base)
    for ours, theirs in reversed(list(differing(words, base))):
        rebuilt[theirs.start : theirs.stop] = words[ours.start : ours.stop]
    assert rebuilt == words


@pytest.mark.parametrize(
    ("lemma", "reading", "pairs"),
    [
        ("אעשה", "אלי אעשה", [(0, True), (0, False)]),
        ("בית לחם", "לחם בית", [(1, False), (0, False)]),
        ("מה יהיה", "מיהיה", [(1, False)]),
        ("כל אשר שמר", "שומר כל", [(2, False), (0, False)]),
    ],
)
def test_each_word_of_a_reading_finds_its_word_of_the_lemma(lemma, reading, pairs):
    assert pair_words(lemma.split(), reading.split()) == pairs


def test_a_word_written_as_two_is_matched_with_both():
    (match,) = match_words(["ביתלחם"], [Token("בית"), Token("לחם")])
    assert match == (range(1), range(2), Fit.SPELLING)


def test_normalising_overlooks_only_what_it_is_asked_to():
    assert normalised("\u200fΛο\u0301γος,  ﬡֶת־כל") == "Λόγος, ﬡֶת־כל"
    assert normalised("\u200fΛόγος,  ﬡֶת־כל", True, True, True) == "λογοσ את כל"
    assert normalised("कि", diacritics=True) == "कि"


@pytest.mark.parametrize(("text", "last"), [("3", (1, 3)), ("3–5", (1, 5)), ("3, 4 et 5", (1, 5)), ("22-2:1", (2, 1))])
def test_the_last_of_some_verses(text, last):
    assert last_verse(re.fullmatch(VERSES, text), 1) == last


def test_an_id_names_a_verse_a_word_or_an_entry():
    assert read_identifier("Ruth.1.2.3") == (31001002000, 31001002003, None)
    assert read_identifier("ruth.1.2#3") == (31001002000, None, "3")
    assert read_identifier("Rurh.1.2") is None
