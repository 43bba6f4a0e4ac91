"""A work and an alphabet are data: Greek and a book in it need no code."""

from pathlib import Path

import pytest

from rek_graph import api
from rek_graph.edition.catalogue.passages import read_books
from rek_graph.edition.readings.kinds import classify
from rek_graph.edition.readings.lemmas import Kind
from rek_graph.errors import RekError
from rek_graph.model import books
from rek_graph.model.alphabets import ALPHABETS, HEBREW
from rek_graph.model.books import Work, add_work, book_in_file_name, own_book
from rek_graph.model.passage import parse_passage
from rek_graph.model.positions import position_of, token_id

GREEK, LATIN = ALPHABETS["greek"], ALPHABETS["latin"]


def test_the_books_of_the_hebrew_bible_keep_their_numbers():
    assert [position_of(name) for name in ("Gen.1.1", "Ruth.1.2.3", "2Chr.1.1")] == [
        1001001000,
        31001002003,
        39001001000,
    ]
    assert read_books("Megillot") == ("Song", "Ruth", "Lam", "Eccl", "Esth")
    assert len(read_books("Hebrew Bible")) == 39


def test_a_greek_book_is_loaded_by_the_rules_of_its_alphabet(graph, tmp_path):
    (tmp_path / "III John.txt").write_text("1:1 Ὁ πρεσβύτερος Γαΐῳ τῷ ἀγαπητῷ,\n", "utf-8")
    (tmp_path / "Ruth.txt").write_text("1:1 ויהי בימי\n", "utf-8")
    api.text.load(graph, [tmp_path / "III John.txt", tmp_path / "Ruth.txt"])
    (tokens,) = api.text.verses(graph, "3 John 1:1").values()
    assert [token.text for token in tokens] == ["Ὁ", "πρεσβύτερος", "Γαΐῳ", "τῷ", "ἀγαπητῷ"]
    assert [(token.pointed, token.punctuation) for token in tokens][-2:] == [("τῷ", ""), ("ἀγαπητῷ", ",")]
    assert sorted(map(tuple, graph.select("Book", ["id", "work", "script"]))) == [
        ("3John", "New Testament", "greek"),
        ("Ruth", "Hebrew Bible", "hebrew"),
    ]
    assert token_id(parse_passage("3 John 1:1").start + 2) == "3John.1.1.2"


@pytest.mark.parametrize(
    ("lemma", "reading", "kind"),
    [
        ("ὑμῶν", "ἡμῶν", Kind.SUBSTITUTION),
        ("Δαυὶδ", "δαυειδ", Kind.ORTHOGRAPHY),
        ("ἦλθεν", "ηλθε", Kind.ORTHOGRAPHY),
        ("Χριστοῦ Ἰησοῦ", "ιησου χριστου", Kind.TRANSPOSITION),
        ("Ὁ λόγος", "Καὶ ὁ λόγος", Kind.ADDITION),
        ("Vitae", "uite", Kind.ORTHOGRAPHY),
    ],
)
def test_words_are_compared_by_the_rules_of_their_alphabet(lemma, reading, kind):
    assert classify(lemma, reading) is kind


def test_a_work_that_a_file_names_hides_no_other():
    assert own_book("Ephesians", GREEK) == "Eph"
    assert [own_book(title, LATIN) for title in ("Ruth", "Ruth 1", "Lectio 2, de Fide")] == [
        "RuthLatin",
        "Ruth1Latin",
        "Lectio2DeFide",
    ]
    assert parse_passage("Ruth 1").book == book_in_file_name("Ruth rev.txt") == "Ruth"
    assert token_id(parse_passage("Lectio 2, de Fide 3:4-5").start + 1) == "Lectio2DeFide.3.4.1"


@pytest.mark.parametrize(("first", "names"), [(31, ["Tob", "Tobit"]), (6000, ["Rth", "Ruth"]), (6000, ["3John", "3"])])
def test_a_work_cannot_take_the_number_or_name_of_another_book(first, names):
    with pytest.raises(RekError, match="has the name or number of"):
        add_work(Work("other", "Other", "greek", first, [names]))
    assert 6000 not in books.NUMBERED_BOOK


@pytest.mark.parametrize(("word", "other"), [("דבר", "רכד"), ("בן", "גנ"), ("עץ", "צע"), ("שפוט", "שפמ")])
def test_words_of_look_alikes_have_one_outline(word, other):
    assert HEBREW.outline(word) == HEBREW.outline(other) != HEBREW.outline("אל")


def test_a_book_of_format_1_is_given_its_work_and_alphabet(graph):
    api.backup.restore(graph, Path(__file__).parent.parent / "formats/1.zip")
    assert list(map(tuple, graph.select("Book", ["work", "script"]))) == [("Hebrew Bible", "hebrew")]
