"""The ruling of a page, from its ink: how far apart the lines are, how they slope, and where the columns stand."""

import numpy as np
from PIL import Image
from scipy import ndimage, signal

from rek_graph.pages.align.arrays import Reals
from rek_graph.pages.geometry import Box

PITCH = 24
"""The rows from one line to the next in the reduced image on which lines are found. Other sizes follow from it."""

_SURVEYED = 1600  # pixels on the longer side, when the pitch is sought
_LEAST_PITCH = 7
_STRIPS = 8
_NARROWEST = 2 * PITCH


def ink_of(grey: Image.Image, stroke: int) -> Reals:
    """From 0 to 1, how much darker each pixel is than the parchment about it (a black top-hat filter).

    What is wider than `stroke` pixels, such as a stain or the table under the book, is no ink.
    """
    pixels = np.asarray(grey, np.float32)
    parchment = ndimage.grey_closing(pixels, stroke)
    usual = max(float(np.percentile(parchment[::4, ::4], 80)), 1)
    ink: Reals = (parchment - pixels) / np.maximum(parchment, 0.6 * usual) * (parchment > 0.35 * usual)
    return ink


def line_pitch(grey: Image.Image) -> float | None:
    """The pixels from one line to the next, or None if nothing repeats down the page.

    It is the first strong peak of the autocorrelation of the ink in upright strips, which are narrow so that a slope
    does not matter. Larger script has more ink, so the main text outweighs the masorah.
    """
    factor = -(-max(grey.size) // _SURVEYED)
    small = grey.reduce(factor)
    ink = ink_of(small, max(9, max(small.size) // 60))
    profiles = np.stack([strip.mean(1) for strip in np.array_split(ink, min(_STRIPS, small.width), 1)])
    profiles -= ndimage.gaussian_filter1d(profiles, max(small.size) / 40, 1)
    power = np.abs(np.fft.rfft(profiles, 2 * small.height)) ** 2
    likeness = np.fft.irfft(power.sum(0))[: small.height * 2 // 3 + 1]
    lags, peaks = signal.find_peaks(likeness / max(likeness[0], 1e-9), height=0.08, prominence=0.15)
    strong = lags[
        (peaks["peak_heights"] > 0.6 * peaks["peak_heights"].max(initial=0)) & (lags * factor >= _LEAST_PITCH)
    ]
    return float(strong[0] * factor) if len(strong) else None


def ridges(ink: Reals, along: float) -> Reals:
    """High along the middle of a line of the page's size, and low between two. It is blurred so far `along` them."""
    blurred = smoothed(ink, 0, along)
    return smoothed(blurred, 0.17 * PITCH, 0) - smoothed(blurred, 0.45 * PITCH, 0)


def slopes(ink: Reals) -> tuple[Reals, float]:
    """How many rows the writing falls for each column, about each pixel and on the whole (the structure tensor)."""
    down, across = np.gradient(ridges(ink, 0.6 * PITCH))
    falls, weights = np.negative(down * across), np.square(down)
    usual = float(falls.sum() / max(weights.sum(), 1e-9))
    prior = 0.1 * weights.mean() + 1e-12
    reach = 2 * PITCH, 1.5 * PITCH
    return (smoothed(falls, *reach) + prior * usual) / (smoothed(weights, *reach) + prior), usual


def blocks(ink: Reals) -> list[Box]:
    """The columns of an upright page, from the right: where ink and blank alternate at the pitch (a Gabor filter)."""
    wave = np.exp(2j * np.pi * np.arange(len(ink)) / PITCH)[:, None]
    beat = ridges(ink, 0.25 * PITCH)
    strength = np.hypot(*(smoothed(beat * part.astype(np.float32), 0.8 * PITCH, 0) for part in (wave.real, wave.imag)))
    strength = smoothed(strength, 1.2 * PITCH, 0)
    usual = (strength**3).sum() / max((strength**2).sum(), 1e-12)
    patches, _ = ndimage.label(strength > 0.42 * usual)
    found: list[Box] = []
    for number, (rows, columns) in enumerate(ndimage.find_objects(patches), 1):
        patch = patches[rows, columns] == number
        # A note in the margin may join two columns, but only for a line or two.
        for left, right in runs(patch.sum(0) > 0.3 * patch.sum(0).max()):
            filled = np.flatnonzero(patch[:, left:right].any(1)) + rows.start
            if right - left >= _NARROWEST:
                found.append(Box(columns.start + left, filled[0], columns.start + right, filled[-1] + 1))
    return sorted(_stacked(found), key=lambda block: -block.right)


def _stacked(found: list[Box]) -> list[Box]:
    """Blocks that stand above one another are one column, with a gap in it. The largest gives its width."""
    columns: list[Box] = []
    for block in sorted(found, key=lambda block: -block.height * block.width):
        shared = [at for at, column in enumerate(columns) if block.left < column.right and column.left < block.right]
        for at in shared:
            top, bottom = min(columns[at].top, block.top), max(columns[at].bottom, block.bottom)
            columns[at] = columns[at]._replace(top=top, bottom=bottom)
        if not shared:
            columns.append(block)
    return columns


def body_rows(profile: Reals, waist: int) -> tuple[float, float]:
    """The top and the foot of the letters' bodies, given the ink in each row about a line.

    Between a heavy roof and a heavy base there may be only hairlines. So a dip of fewer than `waist` rows is filled, or
    else the roofs would be taken for the whole letters.
    """
    rows = np.arange(0, len(profile) - 1, 1 / 8)
    filled = np.interp(rows, np.arange(len(profile)), ndimage.grey_closing(profile, waist, mode="nearest"))
    inked = filled >= 0.55 * profile.max() + 0.45 * profile.min()
    start, stop = max(runs(inked), key=lambda run: filled[run[0] : run[1]].sum(), default=(0, len(rows)))
    return float(rows[start]), float(rows[stop - 1])


def runs(marked: np.ndarray) -> list[tuple[int, int]]:
    """The start and the stop of each run of true values."""
    return [(run.start, run.stop) for (run,) in ndimage.find_objects(ndimage.label(marked)[0])]


def smoothed(values: Reals, down: float, across: float) -> Reals:
    """Nearly a Gaussian blur of these deviations, from two box filters, whose time does not grow with their size."""
    size = [2 * round(1.22 * deviation) + 1 for deviation in (down, across)]
    blurred: Reals = ndimage.uniform_filter(ndimage.uniform_filter(values, size), size)
    return blurred
