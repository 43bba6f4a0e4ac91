from itertools import islice
from random import Random

import numpy as np
import pytest

from rek_graph.errors import InputError
from rek_graph.pages.emissions import ALPHABET
from rek_graph.pages.page import Line, Page
from rek_graph.recognition.fonts import find_fonts
from rek_graph.recognition.lines import PADDING
from rek_graph.recognition.rendering import rendered_lines
from rek_graph.recognition.schedule import MOST_TRAINING_LINES, Round, best_round, has_stalled, training_pages
from rek_graph.recognition.scribe import Scribe


def test_a_scribe_writes_from_the_right_and_each_box_holds_its_letter(fonts):
    ink, words = Scribe(fonts, Random(1)).write(["וַיְהִ֗י", "בִּימֵי֙"])
    assert [word.text for word in words] == ["ויהי", "בימי"]
    boxes = [box for word in words for box in word.letters]
    assert [box.right for box in boxes] == sorted((box.right for box in boxes), reverse=True)
    assert all(np.asarray(ink.crop(box)).mean() > 40 for box in boxes)


def test_rendered_lines_have_consonants_as_text_and_the_models_height(fonts):
    samples = list(islice(rendered_lines(["וַיְהִ֗י", "בימי", "שְׁפֹ֣ט", "יהוה", "אל"], fonts, 48), 60))
    assert all(set(sample.text) <= set(ALPHABET) for sample in samples)
    assert all(sample.crop.shape[:2] == (1, 48) and not sample.crop[..., :PADDING].any() for sample in samples)


def test_the_same_words_give_the_same_lines(fonts):
    one, other = (islice(rendered_lines(["ויהי", "בימי"], [], 48), 3) for _ in range(2))
    assert all(a.text == b.text and np.array_equal(a.crop, b.crop) for a, b in zip(one, other, strict=True))


def test_a_file_that_is_no_hebrew_font_is_refused(tmp_path):
    (tmp_path / "hand.ttf").write_text("not a font")
    with pytest.raises(InputError, match=r"hand\.ttf: this is not a font with all the Hebrew letters"):
        find_fonts([tmp_path])


def test_the_best_round_has_the_fewest_errors_or_else_the_most_lines():
    assert (
        best_round([Round(0, 0, 50, 0, 9, 0.1), Round(1, 50, 40, 0, 9, 0.02), Round(2, 40, 60, 0, 9, 0.03)]).round == 1
    )
    assert best_round([Round(0, 0, 50, 0), Round(1, 50, 40, 0)]).round == 0


def test_training_stops_when_a_round_neither_mends_errors_nor_wins_lines():
    start = Round(0, 0, 100, 0, 9, 0.05)
    assert not has_stalled([start])
    assert not has_stalled([start, Round(1, 90, 100, 0, 9, 0.03)])
    assert not has_stalled([start, Round(1, 90, 120, 0)])
    assert has_stalled([start, Round(1, 90, 103, 0, 9, 0.048)])


def test_a_long_manuscript_is_trained_on_runs_of_pages_from_all_through_it():
    pages = [Page(str(number), (Line("l", ""),) * 100) for number in range(800)]
    assert training_pages(pages[:200]) == pages[:200]
    chosen = [int(page.name) for page in training_pages(pages)]
    assert len(chosen) * 100 == MOST_TRAINING_LINES
    assert (chosen[:11], chosen[-1]) == ([*range(10), 40], 769)
