"""Vowel points and accents, drawn with dots and strokes, since the fonts most like a scribe's have none."""

import unicodedata
from random import Random

from PIL.ImageDraw import ImageDraw

from rek_graph.pages.geometry import Box
from rek_graph.recognition.fonts import BODY

Stroke = tuple[float, float, float, float]
"""From one place to another, in sevenths of a letter's height, rightwards and downwards. A dot has no length."""

_SHEVA: list[Stroke] = [(0, 0, 0, 0), (0, 1.5, 0, 1.5)]
_TSERE: list[Stroke] = [(-1, 0, -1, 0), (1, 0, 1, 0)]
_PATAH: list[Stroke] = [(-1.6, 0, 1.6, 0)]
_SEGOL = [*_TSERE, (0, 1.5, 0, 1.5)]
_QAMETS = [*_PATAH, (0, 1.4, 0, 1.6)]
_HATEF: list[Stroke] = [(2.6, 0, 2.6, 0), (2.6, 1.5, 2.6, 1.5)]
_DOT = _SHEVA[:1]
VOWELS: dict[str, list[Stroke]] = {
    "\u05b0": _SHEVA,
    "\u05b1": _SEGOL + _HATEF,
    "\u05b2": _PATAH + _HATEF,
    "\u05b3": _QAMETS + _HATEF,
    "\u05b4": _DOT,
    "\u05b5": _TSERE,
    "\u05b6": _SEGOL,
    "\u05b7": _PATAH,
    "\u05b8": _QAMETS,
    "\u05bb": [(-1.2, 0, -1.2, 0), (0, 1, 0, 1), (1.2, 2, 1.2, 2)],
}
DAGESH, RAFE = "\u05bc", "\u05bf"
_DOTS_ABOVE = {"\u05b9": 0.0, "\u05ba": 0.0, "\u05c1": 0.95, "\u05c2": 0.1}
_BELOW = (220, 222, 22)  # Unicode's combining classes of the accents under a letter, and of meteg


def draw_mark(pen: ImageDraw, mark: str, letter: Box, nib: float, random: Random) -> None:
    """Put a point or an accent at a letter, whose box is that of its body."""
    middle, width = (letter.left + letter.right) / 2, letter.width
    above, below = letter.top - 0.22 * BODY, letter.bottom + 0.2 * BODY
    if mark in VOWELS:
        strokes, x, y = VOWELS[mark], middle, below
    elif mark == DAGESH:
        strokes, x, y = _DOT, middle if width > BODY / 2 else letter.left - nib, letter.top + 0.5 * BODY
    elif mark == RAFE:
        strokes, x, y = _PATAH, middle, above
    elif mark in _DOTS_ABOVE:
        strokes, x, y = _DOT, letter.left + _DOTS_ABOVE[mark] * width, above
    else:
        under = unicodedata.combining(mark) in _BELOW
        reach = random.uniform(0.5, 3) * (1 if under else -1)
        strokes = [(0, 0, random.uniform(-2, 2), reach) for _ in range(random.choice((1, 1, 2)))]
        x, y = letter.left + random.uniform(-0.1, 0.6) * width, below if under else above
    x, y, unit = x + random.gauss(0, 1.5), y + random.gauss(0, 1.2), BODY / 7
    for x0, y0, x1, y1 in strokes:
        draw_stroke(pen, (x + x0 * unit, y + y0 * unit), (x + x1 * unit, y + y1 * unit), nib)


def draw_stroke(pen: ImageDraw, start: tuple[float, float], end: tuple[float, float], nib: float) -> None:
    """A stroke with round ends."""
    pen.line([start, end], 255, round(1.5 * nib))
    pen.circle(start, nib, 255)
    pen.circle(end, 0.8 * nib, 255)
