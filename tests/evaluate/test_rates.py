import random

import jiwer
import pytest
from hypothesis import given
from hypothesis import strategies as st

from rek_graph.errors import RekError
from rek_graph.model.alphabets import HEBREW
from rek_graph.pages.evaluate.pages import pair_pages
from rek_graph.pages.evaluate.pairing import cut, pair_lines
from rek_graph.pages.evaluate.rates import Leniency, character_error_rate
from rek_graph.pages.evaluate.scores import VOTE, Method, score_engines, score_page
from rek_graph.pages.evaluate.vote import vote
from rek_graph.pages.geometry import Box, scale_page
from rek_graph.pages.page import Line, Page

RUTH = [
    "ויהי בימי שפט השפטים ויהי רעב בארץ",
    "וילך איש מבית לחם יהודה לגור",
    "בשדי מואב הוא ואשתו ושני בניו",
    "ושם האיש אלימלך ושם אשתו נעמי",
]


def page(*texts, name="a"):
    return Page(name, tuple(Line(str(at), text) for at, text in enumerate(texts)))


def placed(*lines):
    """Lines from their text, left, right and row."""
    boxes = ((text, Box(left, 50 * row, right, 50 * row + 55).polygon) for text, left, right, row in lines)
    return Page("a", tuple(Line(str(at), text, polygon=box) for at, (text, box) in enumerate(boxes)), (), "", 1000, 500)


def rate(truth, htr, **method):
    return score_page(page(truth), page(htr), Method(**method)).characters.rate


def misread(texts, noise, seed):
    chance = random.Random(seed)

    def letter(true):
        return true if chance.random() > noise else chance.choice(["", true * 2, *chance.sample(HEBREW.letters, 3)])

    return [" ".join("".join(map(letter, text)).split()) for text in texts]


def test_the_rate_is_over_the_truth_or_over_the_longer_text():
    assert rate("אבג", "אבדהו") == 3 / 3
    assert rate("אבג", "אבדהו", longer=True) == 3 / 5
    assert character_error_rate([("אב", "אב"), ("גדה", "ג")]) == 2 / 5


def test_points_case_and_punctuation_count_unless_they_are_ignored():
    assert rate("בֵּית", "בית") == 2 / 5
    assert rate("בֵּית", "בית", graphemes=True) == 1 / 3
    assert rate("בֵּית \ufb4f", "בית אל", ignore=Leniency(points=True)) == 0
    assert rate("Ruth", "ruth") == 1 / 4
    assert rate("Ruth", "ruth", ignore=Leniency(case=True)) == 0
    assert rate("את־שם׃", "את שם", ignore=Leniency(punctuation=True)) == 0


def test_the_order_of_marks_and_invisible_characters_never_count():
    assert rate("\u05d1\u05bc\u05b5 א", "\u200f\ufb31\u05b5\u00a0 א ") == 0


@pytest.mark.parametrize("noise", [0.03, 0.1, 0.4])
def test_plain_text_has_jiwers_rates(noise):
    truth = RUTH * 6
    htr = misread(truth, noise, 1)
    by_line = score_page(page(*truth), page(*htr), Method())
    assert (by_line.characters.rate, by_line.words.rate) == (jiwer.cer(truth, htr), jiwer.wer(truth, htr))
    whole = score_page(page(*truth), page(*htr), Method(whole_page=True))
    assert whole.characters.rate == jiwer.cer(" ".join(truth), " ".join(htr))


def test_a_lost_and_an_extra_line_do_not_put_the_rest_out_of_step():
    score = score_page(page(*RUTH), page(*RUTH[1:], "קק"), Method())
    assert [pair.htr for pair in score.pairs[1:]] == RUTH[1:]


@pytest.mark.parametrize("htr", [[" ".join(RUTH)], " ".join(RUTH).split(), RUTH[::2] + RUTH[1::2]])
def test_other_line_breaks_and_interleaved_columns_are_no_errors(htr):
    assert score_page(page(*RUTH), page(*htr), Method()).characters.edits == 0


def test_an_extra_line_of_plain_text_is_an_error():
    assert score_page(page(*RUTH), page(*RUTH, "קקק"), Method()).characters.edits == 3


def test_split_and_merged_lines_are_paired_by_their_places_at_any_scale():
    truth = placed((RUTH[0], 550, 900, 0), (RUTH[1], 550, 900, 1), (RUTH[2], 100, 450, 0), (RUTH[3], 100, 450, 1))
    htr = placed(
        ("יהודה לגור", 550, 690, 1),
        (f"{RUTH[0]} {RUTH[2]}", 100, 900, 0),
        ("וילך איש מבית לחם", 700, 900, 1),
        ("מסורה", 100, 900, 6),
    )
    pairs, outside = pair_lines(truth, scale_page(htr, 2000, 1000))
    assert ([pair.htr for pair in pairs], outside) == ([*RUTH[:3], ""], ["מסורה"])


@given(st.lists(st.text("אבג", min_size=1), min_size=1), st.text("אבג "))
def test_cutting_loses_no_letter(truths, text):
    parts = cut(truths, text)
    assert len(parts) == len(truths)
    assert "".join(parts).replace(" ", "") == text.replace(" ", "")


def test_confusions_come_commonest_first():
    (score,) = score_engines([page("דוד ילד")], {"e": [page("רור יל")]}, Method()).engines
    assert score.confusions == [("ד", "ר", 2), ("ד", "", 1)]


def test_the_majority_wins_and_confidence_breaks_a_tie():
    assert vote([("אבגד", ()), ("אכגדה", ()), ("בגד", ())]) == "אבגד"
    assert vote([("דן", (0.9, 0.4)), ("רו", (0.4, 0.9))]) == "דו"


def test_three_engines_voting_make_less_than_half_the_errors_of_the_best():
    truth = RUTH * 6
    engines = {str(seed): [page(*misread(truth, 0.1, seed))] for seed in range(3)}
    voted, best, *_ = score_engines([page(*truth)], engines, Method(), vote=True).engines
    assert voted.engine == VOTE
    assert 2 * voted.characters.edits < best.characters.edits


def test_engines_are_compared_on_the_pages_that_all_have():
    truth = [page("אב", name=name) for name in ("1", "2", "3")]
    evaluation = score_engines(truth, {"all": truth, "some": truth[:2]}, Method())
    assert ([len(score.pages) for score in evaluation.engines], evaluation.left_out) == ([2, 2], ["3"])
    with pytest.raises(RekError, match="no true page is in every transcription"):
        score_engines(truth, {"other": [page("אב", name="9")]}, Method())


def test_suffixes_do_not_keep_pages_apart_but_numbers_do():
    paired = pair_pages([page(name="1r.gt"), page(name="MS.12")], [page(name="1r.ocr"), page(name="MS.13")])
    assert {name: found.name for name, found in paired.items()} == {"1r.gt": "1r.ocr"}
