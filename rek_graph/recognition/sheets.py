"""Contact sheets of glyphs, and the page that says where each one comes from."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from importlib import resources
from pathlib import Path
from typing import NamedTuple

import jinja2
from PIL import Image, ImageDraw, ImageFont

from rek_graph import outputs
from rek_graph.errors import RekError
from rek_graph.model.alphabets import HEBREW
from rek_graph.pages.boxes.letters import Glyph
from rek_graph.pages.geometry import Box

GLYPH_HEIGHT = 64
SHEET_WIDTH, SHEET_HEIGHT = 1200, 1700

_GAP, _CAPTION, _HEADING, _LEAST_WIDTH = 8, 14, 34, 36
_NAMES = {letter: unicodedata.name(letter).removeprefix("HEBREW LETTER ").lower() for letter in HEBREW.letters}
_BY_NAME = {name: letter for letter, name in _NAMES.items()} | {"aleph": "א"}


class ContactSheet(NamedTuple):
    """A sheet's file, the rows at which groups begin on it, and each of its glyphs with its cell."""

    file: str
    headings: list[tuple[int, int]]
    cells: list[tuple[Glyph, Box]]


def letters_named(text: str) -> str:
    """One or two Hebrew letters, given as they are or by their names in Unicode, such as `final-mem`."""
    names = re.findall(r"(?:final[ -])?[a-z]+", text.lower())
    letters = "".join(_BY_NAME.get(name.replace("-", " "), "???") for name in names) or HEBREW.bare(text)
    if not 1 <= len(letters) <= 2 or len(HEBREW.words(text)) > (not names):
        raise RekError(f"{text[:40]!r} is not a Hebrew letter or a pair; give one such as א, אל, alef or final-mem")
    return letters


def cut_glyph(scan: Image.Image, box: Box) -> Image.Image:
    """What a box holds, at the height of the sheets' rows."""
    width = round(box.width * GLYPH_HEIGHT / box.height)
    return scan.crop(box).resize((min(max(width, 1), 4 * GLYPH_HEIGHT), GLYPH_HEIGHT), Image.Resampling.LANCZOS)


def write_sheets(glyphs: Sequence[Glyph], witness: str, letters: str, folder: Path, force: bool = False) -> list[Path]:
    """Write the page and its sheets, in place of any earlier ones of these letters."""
    name = "-".join(_NAMES[letter].replace(" ", "-") for letter in letters)
    stem, sizes = f"{outputs.file_name(witness)}-{name}", Counter(glyph.group for glyph in glyphs)
    sheets = list(_laid_out(glyphs, stem))
    environment = jinja2.Environment(autoescape=True, trim_blocks=True, lstrip_blocks=True)
    template = environment.from_string(resources.files(__package__).joinpath("sheets.html").read_text("utf-8"))
    page = template.render(witness=witness, letters=letters, sheets=sheets, sizes=sizes)
    with outputs.exporting(folder, f"the sheet of {name} in {witness}", force=force, prune=True) as drafts:
        (drafts / f"{stem}.html").write_bytes(page.encode())
        for sheet in sheets:
            _drawn(sheet, name, sizes).save(drafts / sheet.file, "PNG", compress_level=3)
    return [folder / f"{stem}.html", *(folder / sheet.file for sheet in sheets)]


def _laid_out(glyphs: Sequence[Glyph], stem: str) -> Iterator[ContactSheet]:
    """Rows run from the right, and each group begins a new one."""
    row, number = GLYPH_HEIGHT + _CAPTION + _GAP, 0
    sheet, x, y = ContactSheet("", [], []), 0, SHEET_HEIGHT
    for glyph in glyphs:
        width = max(glyph.image.width, _LEAST_WIDTH)
        begins = not sheet.cells or sheet.cells[-1][0].group != glyph.group
        if begins or x - width < _GAP:
            x, y = SHEET_WIDTH - _GAP, y + row
            if y + begins * _HEADING + row > SHEET_HEIGHT:
                if sheet.cells:
                    yield sheet
                number += 1
                sheet, y, begins = ContactSheet(f"{stem}-{number}.png", [], []), 0, True
            if begins:
                sheet.headings.append((glyph.group, y))
                y += _HEADING
        sheet.cells.append((glyph, Box(x - width, y, x, y + GLYPH_HEIGHT + _CAPTION)))
        x -= width + _GAP
    if sheet.cells:
        yield sheet


def _drawn(sheet: ContactSheet, name: str, sizes: Counter[int]) -> Image.Image:
    image = Image.new("RGB", (SHEET_WIDTH, sheet.cells[-1][1].bottom + _GAP), "#e9e6df")
    pen, small, large = ImageDraw.Draw(image), ImageFont.load_default(11), ImageFont.load_default(16)
    for group, y in sheet.headings:
        pen.text((SHEET_WIDTH - _GAP, y + _GAP), f"{name}, group {group} ({sizes[group]:,})", "black", large, "ra")
    for glyph, cell in sheet.cells:
        middle = (cell.left + cell.right) // 2
        image.paste(glyph.image, (middle - glyph.image.width // 2, cell.top))
        pen.text((middle, cell.top + GLYPH_HEIGHT + 1), str(glyph.number), "#444", small, "ma")
    return image
