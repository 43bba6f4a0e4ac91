"""Pages and lines as a recogniser transcribed them."""

import re
import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

from rek_graph.errors import RekError

DEFAULT_ENGINE = "htr"
PIXEL = "pixel"

Points = tuple[tuple[int, int], ...]

_DIGITS = re.compile("[0-9]+")


def engine_name(name: str | None) -> str:
    """A transcription's name as it is stored, or the default one."""
    engine = (name or DEFAULT_ENGINE).strip()
    if not engine or not engine.isprintable() or len(engine) > 100:
        raise RekError(f"{engine[:100]!r} cannot name an engine; use up to 100 printable characters")
    return engine


def page_order(name: str) -> tuple[str, str]:
    """Sorts pages by name, with numbers as numbers: `2v` comes before `10r`."""
    return _DIGITS.sub(lambda digits: digits[0].zfill(20), name), name


def some_names(names: Sequence[str], most: int = 10) -> str:
    """The names of pages or files, for a message."""
    return ", ".join(names[:most]) + (f" and {len(names) - most} more" if len(names) > most else "")


def right_to_left(text: str) -> bool:
    """Whether most of the text's letters are of a script that runs from right to left."""
    directions = list(map(unicodedata.bidirectional, text))
    return directions.count("R") + directions.count("AL") > directions.count("L")


class Region(NamedTuple):
    """A zone of a page, such as a column or a margin. `type` is as the file names it."""

    id: str
    type: str = ""
    polygon: Points = ()


class Line(NamedTuple):
    """One line, with its `text` as the file gives it, in reading order.

    `confidences` holds one value from 0 to 1 for each character of `text`, or none at all. Where rek read the line
    itself, `emissions` is the whole output that goes with them, packed by `emissions.pack`.
    """

    id: str
    text: str
    confidences: tuple[float, ...] = ()
    baseline: Points = ()
    polygon: Points = ()
    region: str = ""
    type: str = ""
    emissions: str = ""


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
    unit: str = PIXEL
    """What its file measures in. A page is in pixels once it is loaded."""
