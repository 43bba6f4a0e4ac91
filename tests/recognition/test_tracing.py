"""Finding lines from the ink alone. This needs no Kraken."""

import numpy as np
import pytest
from PIL import Image

from rek_graph.pages.formats.reading import read_page_files
from rek_graph.recognition.ruling import line_pitch
from rek_graph.recognition.tracing import trace, trace_margins


@pytest.mark.parametrize(("scale", "degrees"), [(1, 0), (0.22, 0), (1.7, 0), (0.5, 4), (0.5, -4)])
def test_a_column_has_its_thirty_lines_at_any_scale_and_slope(corpus, scale, degrees):
    grey = Image.open(corpus / "manuscripts/BSB2/images/004_000_01.jpg").convert("L")
    grey = grey.resize((round(grey.width * scale), round(grey.height * scale)))
    grey = grey.rotate(degrees, Image.Resampling.BILINEAR, expand=True, fillcolor=190)
    (column,), covered = trace(grey, line_pitch(grey))
    assert len(column) == 30
    assert covered > 0.9
    assert np.diff([line.baseline[-1][1] for line in column]) == pytest.approx(87 * scale, rel=0.25)


def test_a_page_gives_its_columns_from_the_right_and_its_masorah_apart(corpus):
    (page,) = read_page_files(corpus / "cam1753/truth/0073B.xml")
    grey = Image.open(page.image).convert("L")
    right, left = trace(grey, pitch := line_pitch(grey)).columns
    assert (len(right), len(left)) == (26, 26)
    assert min(line.baseline[0][0] for line in right) > max(line.baseline[-1][0] for line in left)
    middles = np.array([np.mean(line.baseline, 0) for line in right + left])
    assert all((abs(middles - np.mean(line.baseline, 0)) < (200, 25)).all(1).any() for line in page.lines)
    assert list(map(len, trace_margins(grey, pitch, right + left))) == [3, 4]


@pytest.mark.parametrize("size", [(1, 1), (3, 900), (900, 3), (600, 800)])
def test_an_empty_image_has_no_lines(size):
    blank = Image.new("L", size, 220)
    assert line_pitch(blank) is None
    assert trace(blank, 30).columns == []
