import pytest
from hypothesis import given
from hypothesis import strategies as st

from rek_graph.model.aligner.differences import carry_boundary
from rek_graph.model.positions import token_id
from tests.entities.sample import TEXT, mapped, read, sentence, write, write_treebank


@pytest.fixture
def extent(tmp_path):
    """Where some words of a sentence lie in a verse: fit, letters, word numbers, and the letters left out."""

    def find(tree, words, verse, written=None):
        first, _, last = words.partition("-")
        treebank = write(tmp_path / "a.conllu", sentence("1:1", tree, written))
        spans = write(tmp_path / "spans.txt", f"1:{first}-1:{last or first} p1")
        ((fit, tokens, before, after, text),) = mapped(read(treebank, spans), {"1:1": verse})
        return fit, text, [at % 1000 for at in tokens], before, after

    return find


@pytest.mark.parametrize(
    ("tree", "words", "verse", "expected"),
    [
        ("שם אשת+ו", "3", "שם אשתו", ("exact", "ו", [2], 3, 0)),
        ("שם ו+אשת+ו", "3", "שם ואשתו", ("exact", "אשת", [2], 1, 1)),
        ("מ+בית ־/PUNCT לחם", "2-4", "מבית לחם", ("exact", "בית לחם", [1, 2], 1, 0)),
        ("על ה+גאולה", "2-3", "על הגאלה", ("spelling", "הגאלה", [2], 0, 0)),
        ("ושמת שמלתי+ך", "3", "ושמת שמלתך=שמלתיך", ("spelling", "ך", [2], 4, 0)),
        ("ותשכב מרגלת+ו", "3", "ותשכב מרגלותיו=מרגלתו", ("spelling", "ו", [2], 7, 0)),
        ("לאה בא גד", "3", "לאה בגד=בא־גד", ("spelling", "גד", [2], 1, 0)),
        ("את כדרלעמר מלך", "2", "את כדר לעמר מלך", ("spelling", "כדר לעמר", [2, 3], 0, 0)),
        ("ויט אהל+ו", "3", "ויט אָהֳלֹה", ("spelling", "ה", [2], 3, 0)),
        ("מלך צבוים", "2", "מלך צביים", ("similar", "צביים", [2], 0, 0)),
        ("האיש ה+טוב", "1-3", "האיש ההוא הטוב", ("similar", "האיש הטוב", [1, 3], 0, 0)),
    ],
)
def test_a_mention_finds_its_letters(extent, tree, words, verse, expected):
    assert extent(tree, words, verse) == expected


@pytest.mark.parametrize(
    ("tree", "words", "verse"),
    [
        ("אשר תאמרי אל+י אעשה", "4", "אשר תאמרי אעשה"),
        ("ויאמר יהוה אל משה", "2", "ויאמר אלהים אל משה"),
        ("ויקח את בנ+ו", "4", "ויקח את בני"),
        ("ויט אהל+ו", "3", "ויט אָהֳלָהּ"),
        ("וילך איש מבית לחם יהודה", "2", "ויקח בעז עשרה איש מזקני העיר"),
        ("נעמי ס/PUNCT", "2", "נעמי"),
    ],
    ids=["read but not written", "another name", "his is not my", "his is not her", "another verse", "a mark"],
)
def test_a_mention_is_never_put_on_another_word(extent, tree, words, verse):
    assert extent(tree, words, verse) == ("unmapped", "", [], 0, 0)


def test_an_article_that_merged_with_its_preposition_has_no_letter(extent):
    assert extent("ל/ADP+ה/DET+איש", "2-3", "לאיש", {1: "לָאִישׁ"}) == ("exact", "איש", [1], 1, 0)
    assert extent("ל/ADP+ה/DET+הר", "2-3", "להר", {1: "לָהָר"}) == ("exact", "הר", [1], 1, 0)


def test_verses_that_are_numbered_one_further_are_found(tmp_path):
    annotation = read(*write_treebank(tmp_path).iterdir())
    later = dict(zip(["1:1", "1:2", "1:3", "1:4"], ["ויהי רעב בארץ", *TEXT.values()], strict=True))
    extents = mapped(annotation, later)
    assert {extent.fit for extent in extents} == {"exact"}
    assert token_id(extents[-1].tokens[0]) == "Ruth.1.4.6"


def test_two_sentences_of_one_verse_each_keep_their_own_naomi(tmp_path):
    treebank = write(tmp_path / "a.conllu", sentence("1:1", "ותאמר נעמי"), sentence("1:1", "ותאמר נעמי ל+ה"))
    annotation = read(treebank, write(tmp_path / "spans.txt", "1:2-1:2 p1", "2:2-2:2 p1"))
    extents = mapped(annotation, {"1:1": "ותאמר נעמי ותאמר נעמי לה"})
    assert [token_id(extent.tokens[0]) for extent in extents] == ["Ruth.1.1.2", "Ruth.1.1.4"]


@given(st.text("אבגד", min_size=2, max_size=6), st.text("כמנ", min_size=1, max_size=3), st.data())
def test_a_vowel_letter_in_the_stem_does_not_move_the_suffix(stem, suffix, data):
    at = data.draw(st.integers(1, len(stem) - 1))
    full = stem[:at] + "ו" + stem[at:] + suffix
    assert full[carry_boundary(stem + suffix, full, len(stem)) :] == suffix
