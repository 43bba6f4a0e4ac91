"""Reads ALTO, versions 2 to 4."""

from collections.abc import Iterator, Mapping

from rek_graph.errors import InputError
from rek_graph.pages.formats.confidences import ReadText, evenly, join_pieces, per_character
from rek_graph.pages.formats.markup import blamed, namespace
from rek_graph.pages.geometry import Box, outline, parse_points, pixel
from rek_graph.pages.page import PIXEL, Line, Page, Points, Region
from rek_graph.xmlfiles import Element

UNITS = (PIXEL, "mm10", "inch1200")


def read_alto(root: Element, file: str) -> list[Page]:
    """The file's pages, still without names, and with their images as the file names them."""
    return list(_Alto(root, file).pages())


class _Alto:
    def __init__(self, root: Element, file: str) -> None:
        self.root, self.file, self.ns = root, file, namespace(root)
        self.types = self._types()
        self.order = self._reading_order()

    def pages(self) -> Iterator[Page]:
        ns = self.ns
        image = self.root.findtext(f"{ns}Description/{ns}sourceImageInformation/{ns}fileName", "").strip()
        unit = self.root.findtext(f"{ns}Description/{ns}MeasurementUnit", "").strip().lower() or PIXEL
        if unit not in UNITS:
            raise InputError(self.file, f"its MeasurementUnit is {unit[:40]!r}; ALTO has {', '.join(UNITS)}")
        for page in self.root.iterfind(f"{ns}Layout/{ns}Page"):
            regions, lines = [], []
            for number, block in enumerate(page.iter(ns + "TextBlock"), 1):
                with blamed(self.file, block):
                    kind = self._type(block) or next(filter(None, map(self._type, block.iterancestors())), "")
                    region = Region(block.get("ID") or f"region_{number}", kind, self._polygon(block))
                regions.append(region)
                lines += [(line, region.id) for line in block.iterchildren(ns + "TextLine")]
            if self.order:
                lines.sort(key=lambda pair: self._rank(pair[0]))
            with blamed(self.file, page):
                width, height = pixel(page.get("WIDTH")), pixel(page.get("HEIGHT"))
            read = tuple(self._line(*pair) for pair in lines)
            yield Page("", read, tuple(regions), image, width, height, self.file, unit=unit)

    def _types(self) -> Mapping[str, str]:
        """Kraken also keeps languages and splits as tags, which its TYPE tells apart."""
        return {
            tag.get("ID", ""): tag.get("LABEL", "")
            for tag in self.root.iterfind(f"{self.ns}Tags/*")
            if tag.tag != self.ns + "OtherTag" or tag.get("TYPE", "type").lower() in ("type", "region", "block", "line")
        }

    def _type(self, element: Element) -> str:
        tags = element.get("TAGREFS")
        kind = next(filter(None, map(self.types.get, tags.split())), "") if tags else ""
        return kind or element.get("TYPE", "")

    def _reading_order(self) -> Mapping[str, int]:
        """Where the file offers several orders, the first counts."""
        order: dict[str, int] = {}
        for reference in self.root.iterfind(f"{self.ns}ReadingOrder//{self.ns}ElementRef"):
            for name in reference.get("REF", "").split():
                order.setdefault(name, len(order))
        return order

    def _rank(self, line: Element) -> tuple[int, int]:
        """An order may name a line, its words or its block. Lines that it leaves out come last."""
        own, block = (
            min(self.order.get(element.get("ID", ""), len(self.order)) for element in elements)
            for elements in ((line, *line), line.iterancestors())
        )
        return min(own, block), own

    def _polygon(self, element: Element) -> Points:
        for shape in element.iterchildren(self.ns + "Shape"):
            for polygon in shape:
                if points := parse_points(polygon.get("POINTS")):
                    return outline(points)
        box = alto_box(element)
        return box.polygon if box.width > 0 and box.height > 0 else ()

    def _line(self, line: Element, region: str) -> Line:
        with blamed(self.file, line):
            polygon = self._polygon(line)
            text, confidences = join_pieces([self._word(word) for word in line.iterchildren(self.ns + "String")])
            for hyphen in line.iterchildren(self.ns + "HYP"):
                mark = hyphen.get("CONTENT", "-")
                text, confidences = text + mark, confidences + confidences[-1:] * len(mark)
            return Line(line.get("ID", ""), text, confidences, _baseline(line), polygon, region, self._type(line))

    def _word(self, word: Element) -> ReadText:
        text = word.get("CONTENT", "")
        if len(word):
            glyphs = [(glyph.get("CONTENT", ""), glyph.get("GC")) for glyph in word.iterchildren(self.ns + "Glyph")]
            if confidences := per_character(text, [(content, evenly(content, number)) for content, number in glyphs]):
                return text, confidences
        digits = word.get("CC", "").replace(" ", "")
        if digits.isdecimal() and len(digits) == len(text):
            return text, tuple(1 - int(digit) / 9 for digit in digits)
        return text, evenly(text, word.get("WC"))


def _baseline(line: Element) -> Points:
    written = line.get("BASELINE", "").strip()
    if not written or " " in written or "," in written:
        return parse_points(written)
    # Before version 4.2 a baseline is one height.
    left, width, height = pixel(line.get("HPOS")), pixel(line.get("WIDTH")), pixel(written)
    return ((left, height), (left + width, height)) if width > 0 and height else ()


def alto_box(element: Element) -> Box:
    """The rectangle that an element's attributes give. One that is not given has no area."""
    left, top, width, height = (pixel(element.get(name)) for name in ("HPOS", "VPOS", "WIDTH", "HEIGHT"))
    return Box(left, top, left + width, top + height)
