"""Pages and lines as a recogniser transcribed them."""

import re
from typing import NamedTuple

DEFAULT_ENGINE = "htr"

Points = tuple[tuple[int, int], ...]
Box = tuple[int, int, int, int]
"""Left, top, right and bottom, in pixels."""

_DIGITS = re.compile("[0-9]+")


def page_order(name: str) -> tuple[str, str]:
    """Sorts pages by name, with numbers as numbers: `2v` comes before `10r`."""
    return _DIGITS.sub(lambda digits: digits[0].zfill(20), name), name


class Region(NamedTuple):
    """A zone of a page, such as a column or a margin. `type` is as the file names it."""

    id: str
    type: str = ""
    polygon: Points = ()


class Line(NamedTuple):
    """One line, with its `text` as the file gives it, in reading order.

    `confidences` holds one value from 0 to 1 for each character of `text`, or none at all.
    """

    id: str
    text: str
    confidences: tuple[float, ...] = ()
    baseline: Points = ()
    polygon: Points = ()
    region: str = ""
    type: str = ""


class Page(NamedTuple):
    """One engine's transcription of one page. `image` is a path, resolved against the file's folder, or empty."""

    name: str
    lines: tuple[Line, ...]
    regions: tuple[Region, ...] = ()
    image: str = ""
    width: int = 0
    height: int = 0
    file: str = ""
    engine: str = DEFAULT_ENGINE
    fingerprint: str = ""


class WordBox(NamedTuple):
    """Where a word of a line stands. `letters` holds a box for each of its characters, or none at all."""

    text: str
    box: Box
    letters: tuple[Box, ...] = ()
