from random import Random

import numpy as np
import pytest
from PIL import Image, ImageDraw

from rek_graph.pages.geometry import Box, outlined
from rek_graph.pages.page import Line, Page
from rek_graph.recognition.boundaries import boundary_errors
from rek_graph.recognition.letters import Sighting, cut_letters
from rek_graph.recognition.line_ends import with_whole_ends
from rek_graph.recognition.ruling import line_pitch
from rek_graph.recognition.shapes import group_by_shape
from rek_graph.recognition.strips import Survey, straighten
from rek_graph.recognition.tracing import trace


def sighted(invented, lag=0):
    chance, seen, known = Random(0), [], []
    for line, strip in zip(invented.lines, straighten(invented.scan, invented.lines), strict=True):
        known.append(boxes := [box for word in invented.known[line.id] for box in word.letters])
        middles = [np.abs(strip.spine[:, 0] - (box.left + box.right) / 2).argmin() for box in boxes]
        seen.append(Sighting(strip, line.text, np.array([at + lag + chance.uniform(-3, 3) for at in middles])))
    return seen, known


def test_a_line_whose_boxes_would_be_a_letter_off_gets_none(invented):
    seen, _ = sighted(invented)
    seen[4] = seen[4]._replace(text=seen[4].letters[1:] + "א")
    cuts = cut_letters(seen)
    assert cuts[4] is None
    assert sum(spans is not None for spans in cuts) >= 8


def test_heavy_roofs_over_hairlines_are_not_taken_for_the_whole_letters(corpus):
    grey = Image.open(corpus / "manuscripts/Berlin1215/images/036_001_01.jpg").convert("L")
    (column,) = trace(grey, pitch := line_pitch(grey)).columns
    assert 0.35 < np.median([Survey(grey, line).body_height() for line in column]) / pitch < 0.6


@pytest.mark.parametrize("lag", [-30, -14, 0, 14, 30])
def test_letters_are_cut_at_their_edges_though_the_peaks_lie_letters_away(invented, lag):
    seen, known = sighted(invented, lag)
    errors = [
        max(abs(found.left - box.left), abs(found.right - box.right))
        for line, spans, boxes in zip(seen, cut_letters(seen), known, strict=True)
        if spans is not None
        for letter, span, box in zip(line.letters, spans, boxes, strict=True)
        for found in [line.strip.box(letter, *span, invented.scan.size)]
    ]
    assert len(errors) > 0.8 * sum(map(len, known))
    assert np.mean(np.array(errors) <= 5) > 0.95


def test_a_line_that_stops_short_is_drawn_out_to_its_last_letter(invented):
    line, words = invented.lines[0], invented.known["l0"]
    (_, top, right, bottom), short = Box.of(line.polygon), words[-1].letters[1].left
    foot = line.baseline[0][1]
    clipped = line._replace(polygon=Box(short, top, right, bottom).polygon, baseline=((short, foot), (right, foot)))
    (whole,) = with_whole_ends(Page("1", (clipped,), (), "", *invented.scan.size), invented.scan).lines
    assert -20 <= Box.of(whole.polygon)[0] - words[-1].box.left <= 0
    assert whole.baseline[0][0] < words[-1].box.left


def test_an_outline_is_kept_on_the_page_and_gets_a_baseline():
    line = outlined(Line("l", "", polygon=Box(-5, 10, 120, 50).polygon), (100, 100))
    assert Box.of(line.polygon) == (0, 10, 99, 50)
    assert line.baseline == ((0, 40), (99, 40))
    assert outlined(Line("l", "", polygon=Box(200, 10, 220, 50).polygon), (100, 100)).polygon == ()


def test_boundary_errors_are_counted_left_and_right_on_the_words_both_have():
    found = [("אב", Box(102, 0, 140, 9)), ("גד", Box(70, 0, 86, 9))]
    correct = [("אב", Box(100, 0, 140, 9)), ("חט", Box(0, 0, 40, 9)), ("גד", Box(50, 0, 90, 9))]
    left, right, both = boundary_errors([(found, correct)])
    assert left == ("left", 2, (2 + 20) / 2, (2 + 20) / 2, 11 / 20, 1 / 2, 1)
    assert right == ("right", 2, 4 / 2, -4 / 2, 2 / 20, 1, 1)
    assert (both.boundaries, both.within_half) == (4, 3 / 4)


def test_two_shapes_fall_into_two_groups_the_commoner_first():
    def drawn(closed, shift):
        image = Image.new("L", (40, 60), 255)
        corners = [(8, 10 + shift), (32, 10), (32, 50)] + closed * [(8, 50), (8, 10)]
        ImageDraw.Draw(image).line(corners, 0, 6)
        return image

    images = [drawn(at % 3 == 0, at % 4) for at in range(12)]
    assert [sorted(group) for group in group_by_shape(images, 2)] == [[1, 2, 4, 5, 7, 8, 10, 11], [0, 3, 6, 9]]
    assert group_by_shape([images[0]] * 3, 5) == [[0, 1, 2]]
