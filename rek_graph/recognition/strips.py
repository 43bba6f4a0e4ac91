"""Straightening lines so that the bodies of their letters fill the same rows, and finding the way back to the page."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageDraw
from scipy import ndimage

from rek_graph.pages.align.arrays import Reals
from rek_graph.pages.geometry import Box
from rek_graph.pages.page import Line
from rek_graph.recognition.ruling import body_rows

BODY = 20
"""The rows of a strip from the top to the foot of a letter such as ח."""
MARGIN = 4
"""The rows above and below those."""

_OVERHANG = 2 * BODY  # an outline often clips a line's first or last letter
_SURVEY_ROWS = 64
_ASCENDS, _DESCENDS = "ל", "ךןףץק"


class Strip(NamedTuple):
    """A line's ink from 0 to 1, by column from the right and by row.

    `spine` is the place on the page of each column's middle, and `down` the way on the page from one row to the next.
    The line's own outline runs from column `start` to `stop`.
    """

    ink: Reals
    spine: Reals
    down: Reals
    start: float
    stop: float

    def box(self, letter: str, first: int, stop: int, size: tuple[int, int]) -> Box:
        """The box on the page of a letter that fills these columns."""
        above = BODY * (1.3 if letter in _ASCENDS else 0.62)
        below = BODY * (1.2 if letter in _DESCENDS else 0.62)
        ends = self.spine[[max(first - 1, 0), min(stop, len(self.spine) - 1)]]
        corners = np.concatenate([ends - above * self.down, ends + below * self.down])
        if abs(self.down[1]) > 4 * abs(self.down[0]):  # a slight slope must not widen the box
            corners[:, 0] = np.tile(ends[:, 0], 2)
        left, top = np.clip(corners.min(0).round(), 0, np.subtract(size, 1))
        right, bottom = np.clip(corners.max(0).round(), (left + 1, top + 1), size)
        return Box(int(left), int(top), int(right), int(bottom))


def straighten(scan: Image.Image, lines: Sequence[Line]) -> list[Strip]:
    """The strips of a page's outlined lines. Their letters are taken to be of one size."""
    grey = scan.convert("L")
    surveys = [Survey(grey, line) for line in lines]
    heights = [survey.body_height() for survey in surveys]
    return [survey.strip(float(np.median(heights))) for survey in surveys]


class Survey:
    """A line in coordinates of its own: along its baseline against the reading, and down from it."""

    def __init__(self, grey: Image.Image, line: Line) -> None:
        baseline, polygon = np.array(line.baseline, float), np.array(line.polygon, float)
        chord = baseline[-1] - baseline[0]
        along = chord / np.hypot(*chord) if chord.any() else np.array([1.0, 0.0])
        self.axes = np.array([along, [-along[1], along[0]]])
        baseline, outline = baseline @ self.axes.T, polygon @ self.axes.T
        self.baseline = baseline[baseline[:, 0].argsort()].T
        outline[:, 1] -= np.interp(outline[:, 0], *self.baseline)
        self.grey, (self.left, top), (self.right, bottom) = grey, outline.min(0), outline.max(0)
        self.step = max(bottom - top, 8) / _SURVEY_ROWS
        self.columns = np.arange(self.left, self.right + self.step, self.step)
        self.rows = top + self.step * np.arange(_SURVEY_ROWS)
        mask = Image.new("1", (len(self.columns), _SURVEY_ROWS))
        ImageDraw.Draw(mask).polygon([tuple(point) for point in (outline - (self.left, top)) / self.step], 1)
        inside = np.asarray(mask).T
        pixels = self._sample(self.columns, self.rows[None], self.step)
        self.dark, self.light = np.percentile(pixels[inside] if inside.any() else pixels, (4, 75))
        self.ink = self._as_ink(pixels) * inside

    def body_height(self) -> float:
        """The height in pixels of a letter such as ח."""
        profile = ndimage.maximum_filter1d(self.ink, _SURVEY_ROWS // 4, 0).mean(0)
        top, foot = body_rows(profile, _SURVEY_ROWS // 5)
        return float(max(foot - top, _SURVEY_ROWS // 4) * self.step)

    def strip(self, height: float, overhang: int = _OVERHANG) -> Strip:
        """The strip for letters of this height, which follows the writing where it strays from the baseline."""
        rows, step = max(1, round(height / self.step)), height / BODY
        band = ndimage.uniform_filter1d(self.ink, rows, 1, mode="constant")
        nearby = ndimage.gaussian_filter1d(band, 2 * rows, 0) + 0.2 * band.mean(0)
        middles = ndimage.gaussian_filter1d(self.rows[nearby.argmax(1)], rows, mode="nearest")
        columns = np.arange(self.right + overhang * step, self.left - overhang * step, -step)
        middles = np.interp(columns, self.columns, middles)
        offsets = step * (np.arange(BODY + 2 * MARGIN) - (BODY - 1) / 2 - MARGIN)
        ink = self._as_ink(self._sample(columns, middles[:, None] + offsets, step))
        spine = self._on_page(columns, middles[:, None])[:, 0]
        return Strip(ink.astype(np.float16), spine, self.axes[1] * step, overhang, len(columns) - overhang)

    def _on_page(self, columns: Reals, rows: Reals) -> Reals:
        down = rows + np.interp(columns, *self.baseline)[:, None]
        points: Reals = columns[:, None, None] * self.axes[0] + down[..., None] * self.axes[1]
        return points

    def _sample(self, columns: Reals, rows: Reals, step: float) -> Reals:
        points = self._on_page(columns, rows)
        left, top = np.clip(points.min((0, 1)), 0, np.subtract(self.grey.size, 1)).astype(int)
        right, bottom = np.clip(points.max((0, 1)) + 2, (left + 1, top + 1), self.grey.size).astype(int)
        patch = ndimage.gaussian_filter(np.asarray(self.grey.crop((left, top, right, bottom)), np.float32), 0.4 * step)
        where = [points[..., 1] - top - 0.5, points[..., 0] - left - 0.5]
        return np.asarray(ndimage.map_coordinates(patch, where, order=1, mode="nearest"))

    def _as_ink(self, pixels: Reals) -> Reals:
        return np.asarray(((self.light - pixels) / max(self.light - self.dark, 1)).clip(0, 1))
