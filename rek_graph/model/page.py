"""Pages and lines as a recogniser transcribed them."""

from typing import NamedTuple

DEFAULT_ENGINE = "htr"

Points = tuple[tuple[int, int], ...]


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
