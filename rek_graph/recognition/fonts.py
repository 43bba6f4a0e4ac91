"""Finding Hebrew fonts, and drawing their letters."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageFont

from rek_graph import files
from rek_graph.errors import InputError
from rek_graph.model.alphabets import HEBREW

BODY = 32
"""The height in pixels of a drawn letter such as ח."""

BOOK_HANDS = ("keter", "stam", "sileot", "ezra", "frankrue", "drugulin", "shofar", "hadasim", "david", "sbl", "taamey")
"""What the file names of fonts that follow a scribe's square hand contain."""


class Sort(NamedTuple):
    """One letter of a font: its ink, and how far below the top of ח it begins."""

    ink: Image.Image
    top: int


def find_fonts(paths: Sequence[files.StrPath] = ()) -> list[Path]:
    """The fonts in these files or folders, or else the installed fonts that are most like a scribe's hand, if any."""
    from matplotlib import font_manager

    if paths:
        given = files.find(paths, (".ttf", ".otf", ".pfa", ".pfb", ".woff"))
        if unfit := [path for path in given if not _has_hebrew(path)]:
            raise InputError(unfit[0], "this is not a font with all the Hebrew letters")
        return sorted(given, key=lambda path: path.name)
    installed = sorted(map(Path, font_manager.findSystemFonts()), key=lambda path: (path.name, path))
    named = [path for path in installed if any(name in path.name.lower() for name in BOOK_HANDS)]
    return [path for path in named if _has_hebrew(path)]


def _has_hebrew(path: Path) -> bool:
    from matplotlib.ft2font import FT2Font

    try:
        return set(map(ord, HEBREW.letters)) <= FT2Font(str(path)).get_charmap().keys()
    except (RuntimeError, OSError):
        return False


@cache
def typeface(font: Path) -> dict[str, Sort]:
    """Each letter of a font, at the size where ח is `BODY` high."""

    def sized(size: float) -> ImageFont.FreeTypeFont:
        return ImageFont.truetype(font, size, layout_engine=ImageFont.Layout.BASIC)

    _, top, _, bottom = sized(200).getbbox("ח")
    face = sized(200 * BODY / (bottom - top))
    drawn = {}
    for letter in HEBREW.letters:
        sheet = Image.new("L", (4 * BODY, 4 * BODY))
        ImageDraw.Draw(sheet).text((BODY, BODY - face.getbbox("ח")[1]), letter, 255, face)
        box = sheet.getbbox() or (0, 0, 1, 1)
        drawn[letter] = Sort(sheet.crop(box), box[1] - BODY)
    return drawn
