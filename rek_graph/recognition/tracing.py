"""Finding the lines of a page in columns from its ink alone, in a small part of the time that a network takes."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from PIL import Image
from scipy import ndimage, signal

from rek_graph.pages.align.arrays import Ints, Reals
from rek_graph.pages.geometry import Box
from rek_graph.pages.page import Line, Points
from rek_graph.recognition.lines import ABOVE, BELOW
from rek_graph.recognition.ruling import PITCH, blocks, body_rows, ink_of, line_pitch, ridges, runs, slopes, smoothed

_OVERRUN = 3 * PITCH  # how far a line may run on beyond its column
_AROUND = np.arange(-PITCH * 2 // 3, PITCH * 2 // 3 + 1)  # the rows about a line's middle
_CORNER = np.array([2, 6])
_MOST_PIXELS = 30_000_000


class Traced(NamedTuple):
    """The lines of each column in reading order, and the share of the page's writing that they cover."""

    columns: list[list[Line]]
    covered: float


class _Course(NamedTuple):
    """The row of a line's foot at each of its columns, and the height of its letters."""

    columns: Ints
    foot: Reals
    body: float


def trace(grey: Image.Image, pitch: float) -> Traced:
    """The lines that are about `pitch` pixels apart."""
    size = max(2, round(grey.width * PITCH / pitch)), max(2, round(grey.height * PITCH / pitch))
    if size[0] * size[1] > _MOST_PIXELS:
        return Traced([], 0)
    ink = ink_of(grey.resize(size, Image.Resampling.BILINEAR, reducing_gap=2), PITCH * 2 // 3)
    # The grain of the parchment becomes 0, and the usual ink 1.
    dark = max(float((ink**3).sum() / max((ink**2).sum(), 1e-9)), 0.08)
    ink = ((ink - 0.25 * dark) / (0.65 * dark)).clip(0, 1)
    angle = np.arctan(slopes(ink)[1])
    ink = np.asarray(Image.fromarray(ink).rotate(np.degrees(angle), Image.Resampling.BILINEAR, expand=True))
    turn = np.array([[np.cos(angle), np.sin(angle)], [-np.sin(angle), np.cos(angle)]])

    def on_page(columns: Reals, rows: Reals) -> Points:
        points = (np.c_[columns, rows] + 0.5 - np.divide(ink.shape[::-1], 2)) @ turn + np.divide(size, 2)
        points = (points * grey.size / size).round().clip(0, np.subtract(grey.size, 1))
        return tuple((int(x), int(y)) for x, y in points)

    def outlined(course: _Course) -> Line:
        count = max(2, round(len(course.columns) / (3 * PITCH)) + 1)
        columns = np.linspace(course.columns[0], course.columns[-1], count)
        foot = np.interp(columns, course.columns, course.foot)
        # Kraken rounds off an outline between its points, so each corner has others close to it.
        edge = np.sort([*columns, *(columns[0] + _CORNER), *(columns[-1] - _CORNER)])
        upper, lower = (on_page(edge, np.interp(edge, columns, foot) + by * course.body) for by in (-1 - ABOVE, BELOW))
        return Line("", "", baseline=on_page(columns, foot), polygon=upper + lower[::-1])

    found, falls = blocks(ink), slopes(ink)[0]
    columns = [list(_courses(ink, falls, block, _room(block, found, ink.shape[1]))) for block in found]
    covered = _covered(ink, [course for column in columns for course in column])
    return Traced([list(map(outlined, column)) for column in columns if column], covered)


def trace_margins(grey: Image.Image, pitch: float, text: Sequence[Line]) -> list[list[Line]]:
    """The blocks of smaller script, such as the masorah magna, that stand above and below these lines."""
    box = Box.of([point for line in text for point in line.polygon])
    left, right = max(0, round(box.left - 3 * pitch)), min(grey.width, round(box.right + 3 * pitch))
    found = []
    for top, bottom in ((0, box.top), (box.bottom, grey.height)):
        margin = grey.crop((left, top, right, bottom))
        if margin.height > pitch and (own := line_pitch(margin)) and pitch / 4 < own < pitch:
            found += [[_moved(line, left, top) for line in block] for block in trace(margin, own).columns if block[1:]]
    return found


def _moved(line: Line, right: int, down: int) -> Line:
    baseline, polygon = (tuple((x + right, y + down) for x, y in points) for points in (line.baseline, line.polygon))
    return line._replace(baseline=baseline, polygon=polygon)


def _room(block: Box, others: list[Box], width: int) -> Ints:
    """The columns of pixels that a block's lines may reach: at most halfway to the next block."""
    before = [(other.right + block.left) // 2 for other in others if other.right <= block.left]
    after = [(other.left + block.right) // 2 for other in others if other.left >= block.right]
    return np.arange(max(0, block.left - _OVERRUN, *before), min(width, block.right + _OVERRUN, *after))


def _courses(ink: Reals, falls: Reals, block: Box, columns: Ints) -> Iterator[_Course]:
    """The lines of one block, from the top. It is first flattened along its slopes, so that a line is a row."""
    rows = _streamlines(falls, block, columns)
    flat = _sampled(ink, rows, columns)
    inside = (columns >= block.left) & (columns < block.right)
    filled = ndimage.maximum_filter1d(flat, PITCH // 4, 1)  # the gaps in and between letters are closed
    beat = ridges(filled[:, inside], 0.5 * PITCH)
    profile = np.cbrt((beat.clip(0) ** 3).mean(1))  # with cubes, a line of one word counts too
    middles, _ = signal.find_peaks(profile, height=0.15 * np.percentile(profile, 90), distance=0.62 * PITCH)
    middles = middles[(middles >= PITCH) & (middles < len(flat) - PITCH)]
    if not len(middles):
        return
    shapes = np.array([filled[middle + _AROUND][:, inside].mean(1) for middle in middles])
    usual = np.median(shapes[profile[middles] >= np.median(profile[middles])], 0)
    top, foot = _body(usual)
    courses, steps = {}, np.arange(len(columns))
    for at, middle in enumerate(middles):
        course = middle + _drift(filled, middle, usual)
        if extent := _extent(_sampled(flat, course + np.arange(top + 0.5, foot)[:, None], steps), inside):
            courses[at] = _Course(columns[extent], _sampled(rows, course + foot, steps)[extent], foot - top)
    # The masorah above and below a column has lines of another shape, and runs on beyond it or stands apart from it.
    for at in {*list(courses)[:3], *list(courses)[-3:]}:
        first, last = courses[at].columns[[0, -1]]
        if max(block.left - first, last - block.right) > 1.2 * PITCH and not _alike(shapes[at], usual):
            del courses[at]
    lines = np.array(list(courses), int)
    for group in np.split(lines, np.flatnonzero(np.diff(middles[lines]) > 1.4 * PITCH) + 1):
        if 2 * len(group) > len(lines) or (len(group) and _alike(shapes[group].mean(0), usual)):
            yield from (courses[at] for at in group)


def _alike(shape: Reals, usual: Reals) -> bool:
    (top, foot), (usual_top, usual_foot) = _body(shape), _body(usual)
    return bool(0.75 < (foot - top) / (usual_foot - usual_top) < 1.3 and np.corrcoef(shape, usual)[0, 1] > 0.75)


def _streamlines(falls: Reals, block: Box, columns: Ints) -> Reals:
    """From each row at the block's middle, the rows that the writing's slope leads to on either side."""
    start = np.arange(block.top - 2 * PITCH, block.bottom + 2 * PITCH, dtype=np.float32)
    rows, middle = np.tile(start[:, None], len(columns)), len(columns) // 2
    for way, stop in ((1, len(columns)), (-1, -1)):
        for at in range(middle + way, stop, way):
            before = rows[:, at - way]
            rows[:, at] = before + way * falls[before.clip(0, len(falls) - 1).astype(int), columns[at]]
    return rows


def _sampled(values: Reals, rows: Reals, columns: Ints) -> Reals:
    sampled: Reals = ndimage.map_coordinates(values, np.broadcast_arrays(rows, columns), order=1)
    return sampled


def _body(usual: Reals) -> tuple[float, float]:
    """Where the letters' bodies begin and end, in rows from a line's middle, given the usual ink of the rows."""
    top, foot = np.add(body_rows(usual, PITCH // 5 | 1), _AROUND[0])
    top, foot = min(top, -0.12 * PITCH), max(foot, 0.12 * PITCH)
    return top, foot + 0.07 * (foot - top)  # legs taper, and end below most of the ink


def _drift(filled: Reals, middle: int, usual: Reals) -> Reals:
    """How many rows one line strays from its row at each column, by where it is most like the usual line."""
    shifts = np.arange(-PITCH // 4, PITCH // 4 + 1)
    likeness = smoothed(np.stack([(usual - usual.mean()) @ filled[middle + _AROUND + by] for by in shifts]), 0, PITCH)
    likeness += 0.3 * likeness.mean(1, keepdims=True)
    drift: Reals = ndimage.gaussian_filter1d(shifts[likeness.argmax(0)].astype(float), PITCH, mode="nearest")
    return drift


def _extent(band: Reals, inside: np.ndarray) -> slice | None:
    """The columns from a line's first word to its last, given the rows of its letters' bodies. None if it has none.

    A word is a run of ink that somewhere reaches from the top of the band to its foot, which a note's letters do not.
    """
    body, third = len(band), max(1, len(band) // 3)
    inked = ndimage.maximum_filter1d(band.sum(0) > 0.12 * body, body // 2 | 1)
    reach = ndimage.maximum_filter1d(band, 3, 1)
    tall = (reach.mean(0) > 0.55) & (np.minimum(reach[:third].mean(0), reach[-third:].mean(0)) > 0.35)
    words = [(start, stop) for start, stop in runs(inked) if tall[start:stop].any() and inside[start:stop].any()]
    if sum(tall[start:stop].sum() for start, stop in words) < 0.6 * body:
        return None
    return slice(max(0, words[0][0] - body // 4), words[-1][1] + body // 4)


def _covered(ink: Reals, courses: list[_Course]) -> float:
    """The share that lies on these lines of all that looks like a line of their size."""
    writing = ridges(ink, 0.5 * PITCH).clip(0) ** 2
    total = writing.sum()
    for columns, foot, body in courses:
        rows = (foot + np.arange(-1.5 * body, 0.5 * body)[:, None]).clip(0, len(ink) - 1).astype(int)
        writing[rows, columns] = 0
    return float(1 - writing.sum() / max(total, 1e-9))
