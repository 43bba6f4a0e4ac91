"""Reads hOCR, as Tesseract, Kraken and OCRopus write it."""

import re
from collections.abc import Iterator

from lxml import etree

from rek_graph.errors import InputError
from rek_graph.files import decode_text
from rek_graph.pages.formats.confidences import ReadText, confidence, evenly, join_pieces, per_character
from rek_graph.pages.formats.markup import blamed
from rek_graph.pages.geometry import Box, outline, parse_points, pixel
from rek_graph.pages.page import Line, Page, Points, Region
from rek_graph.xmlfiles import Element

_LINES = {"ocr_line", "ocrx_line", "ocr_header", "ocr_footer", "ocr_caption", "ocr_textfloat"}
_REGIONS = {"ocr_carea", "ocrx_block", "ocr_column"}
_WORDS = {"ocrx_word", "ocr_word"}
_PROPERTY = re.compile(r'(\w+)\s+("[^"]*"|[^;]*)')


def read_hocr(content: bytes, file: str) -> list[Page]:
    """The file's pages, still without names, and with their images as the file names them."""
    lowered = decode_text(content, file).lower()
    if "<!entity" in lowered:
        raise InputError(file, "XML entities are not read; write their text in place")
    # An HTML parser would read the first half of a file as if it were all of it.
    if "</html>" not in lowered:
        raise InputError(file, "the file is cut off: it has no closing </html>")
    parser = etree.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True)
    root = etree.fromstring(content, parser)
    if root is None or parser.error_log.filter_from_fatals():
        raise InputError(file, "this HTML is too damaged or too deeply nested to read")
    return [_page(page, file) for page in _having(root, {"ocr_page"})]


def _page(page: Element, file: str) -> Page:
    # The standard asks for percentages, but Kraken writes fractions.
    with blamed(file, page):
        numbers = (number for inner in page.iter() for number in _properties(inner).get("x_confs", "").split())
        top = 100.0 if any(float(number) > 1 for number in numbers) else 1.0
        width, height = Box.of(_polygon(page) or [(0, 0)])[2:]
        regions = {
            block: Region(block.get("id") or f"region_{number}", block.get("data-region-type", ""), _polygon(block))
            for number, block in enumerate(_having(page, _REGIONS), 1)
        }
    lines = []
    for line in _having(page, _LINES):
        if next(_having(line, _LINES), None) is None:
            region = next((regions[block].id for block in line.iterancestors() if block in regions), "")
            with blamed(file, line):
                lines.append(_line(line, region, top))
    image = _properties(page).get("image", "").strip('"')
    return Page("", tuple(lines), tuple(regions.values()), image, width, height, file)


def _line(line: Element, region: str, top: float) -> Line:
    words = [_word(word, top) for word in _having(line, _WORDS)]
    text, confidences = join_pieces(words) if words else _word(line, top)
    if "".join(text.split()) != "".join(_content(line).split()):
        text, confidences = " ".join(_content(line).split()), ()
    kind = next(name for name in _classes(line) if name in _LINES).partition("_")[2]
    return Line(
        line.get("id", ""), text, confidences, _baseline(line), _polygon(line), region, "" if kind == "line" else kind
    )


def _word(word: Element, top: float) -> ReadText:
    properties = _properties(word)
    glyphs = [(_content(glyph), _properties(glyph).get("x_conf")) for glyph in _having(word, {"ocrx_cinfo"})]
    text = "".join(content for content, _ in glyphs) or _content(word)
    if "\n" in text:
        text = " ".join(text.split())
    if len(numbers := properties.get("x_confs", "").split()) == len(text):
        return text, tuple(confidence(number, top) for number in numbers)
    finest = per_character(text, [(content, evenly(content, number, 100)) for content, number in glyphs])
    return text, finest or evenly(text, properties.get("x_wconf"), 100)


def _baseline(line: Element) -> Points:
    """The file gives a slope, and an offset from the box's lower left corner."""
    properties = _properties(line)
    box, terms = parse_points(properties.get("bbox")), properties.get("baseline", "").split()
    if not box or len(terms) != 2:
        return ()
    left, _, right, bottom = Box.of(box)
    slope, offset = map(float, terms)
    return tuple((x, pixel(str(bottom + offset + slope * (x - left)))) for x in (left, right))


def _polygon(element: Element) -> Points:
    properties = _properties(element)
    return outline(parse_points(properties.get("poly")) or parse_points(properties.get("bbox")))


def _having(element: Element, classes: set[str]) -> Iterator[Element]:
    return (inner for inner in element.iterdescendants() if not classes.isdisjoint(_classes(inner)))


def _classes(element: Element) -> list[str]:
    return element.get("class", "").split()


def _properties(element: Element) -> dict[str, str]:
    return {name: value.strip() for name, value in _PROPERTY.findall(element.get("title", ""))}


def _content(element: Element) -> str:
    return "".join(element.itertext())
