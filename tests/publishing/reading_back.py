"""Reading a PDF as an eye does: by where each letter stands, whatever order the file keeps it in."""

import io
import re
from typing import NamedTuple

from pdfminer.converter import PDFPageAggregator
from pdfminer.layout import LTChar
from pdfminer.pdfinterp import PDFPageInterpreter, PDFResourceManager
from pdfminer.pdfpage import PDFPage

from rek_graph.model.positions import chapter_and_verse
from rek_graph.publish.critical import wording

_LETTERS = re.compile("[^א-ת׃]")
_INVISIBLE = re.compile(r"[\s\u200e\u202b\u202c\u2060]|\(cid:\d+\)")


class PrintedPage(NamedTuple):
    letters: str
    """The consonants and ends of verses of its text, read from right to left."""
    apparatus: str
    """Without spaces."""


def glyphs(content):
    """For each page, what is visible, with its place and size."""
    resources = PDFResourceManager()
    device = PDFPageAggregator(resources)
    for page in PDFPage.get_pages(io.BytesIO(content)):
        PDFPageInterpreter(resources, device).process_page(page)
        shown = (one for one in device.get_result() if isinstance(one, LTChar) and one.adv)
        yield [(text, *one.matrix[4:], one.size) for one in shown if (text := _INVISIBLE.sub("", one.get_text()))]


def lines(some):
    """From top to bottom, each from left to right. A raised mark belongs to the line below it."""
    found = []
    for glyph in sorted(some, key=lambda one: one[2]):
        if not found or glyph[2] - found[-1][0][2] > 6:
            found.append([])
        found[-1].append(glyph)
    return ["".join(one[0] for one in sorted(line, key=lambda one: one[1])) for line in reversed(found)]


def hebrew_pages(path):
    for visible in glyphs(path.read_bytes()):
        if text := [
            (letter, *rest) for sign, *rest in visible if 14 < rest[2] < 16 and (letter := _LETTERS.sub("", sign))
        ]:
            foot = [one for one in visible if one[3] < 8.7 and one[2] < min(own[2] for own in text) - 10]
            turned = (re.sub("[א-ת…]+", lambda run: run[0][::-1], line) for line in lines(foot))
            yield PrintedPage("".join(line[::-1] for line in lines(text)), "".join(turned))


def plain_text(content):
    return "".join(one[0] for page in glyphs(content) for one in page)


def expected(edition, verse):
    """A verse as it should be read back."""
    chapter, number = chapter_and_verse(verse.position)
    label = f"{chapter}:{number}" if number == 1 or verse is edition.verses[0] else str(number)
    notes = "|".join("".join(phrase.text for phrase in note) for note in wording.verse_notes(edition, verse))
    return PrintedPage("".join(word.text for word in verse.words), _INVISIBLE.sub("", notes and label + notes))
