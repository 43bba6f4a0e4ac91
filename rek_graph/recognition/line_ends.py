"""Kraken's lines often stop short of their first or last letters. The ink shows where they really end."""

import numpy as np
from PIL import Image

from rek_graph.pages.align.arrays import Reals
from rek_graph.pages.geometry import outlined
from rek_graph.pages.outlines import extended
from rek_graph.pages.page import Line, Page
from rek_graph.recognition.strips import BODY, MARGIN, Survey

_REACH = 7 * BODY
_GAP = 3 * BODY // 4
"""A blank this long ends a line: it is wider than a space, and narrower than the way to a note in the margin."""


def with_whole_ends(page: Page, scan: Image.Image) -> Page:
    """The page with each level line drawn out to where its writing ends, or halfway to the next line in its row."""
    grey = scan.convert("L")
    lines = [outlined(line, scan.size) for line in page.lines]
    ends = np.array([(*min(line.baseline), *max(line.baseline)) for line in lines if line.baseline]).reshape(-1, 4)

    def whole(line: Line) -> Line:
        if not line.polygon:
            return line
        (left, left_y), (right, right_y) = line.baseline[0], line.baseline[-1]
        if right - left <= 4 * abs(right_y - left_y):
            return line
        survey = Survey(grey, line)
        height = survey.body_height()
        inked = (survey.strip(height, _REACH).ink[:, MARGIN:-MARGIN] > 0.5).sum(1) >= 2
        at_start = _run(inked[:_REACH][::-1]) * height / BODY
        at_end = _run(inked[-_REACH:]) * height / BODY
        at_start = _shared(at_start, ends[(abs(ends[:, 1] - right_y) < height) & (ends[:, 2] > right), 0] - right)
        at_end = _shared(at_end, left - ends[(abs(ends[:, 3] - left_y) < height) & (ends[:, 0] < left), 2])
        polygon, baseline = extended(page, line, at_start, at_end)
        return line._replace(polygon=polygon, baseline=baseline)

    return page._replace(lines=tuple(map(whole, lines)))


def _run(inked: np.ndarray) -> int:
    """How far the writing goes on, with a little to spare. Ink that never ends is a stain or the page's edge."""
    blank = np.flatnonzero(np.convolve(inked, np.ones(_GAP), "valid") == 0)
    return int(blank[0]) + BODY // 4 if len(blank) and blank[0] else 0


def _shared(wanted: float, distances: Reals) -> float:
    nearest = float(distances.min(initial=10**9))
    return wanted if wanted < nearest else max(0, nearest / 2)
