"""Reads PAGE, in any of its namespaces."""

import re
from collections.abc import Iterator
from math import inf

from rek_graph.pages.formats.confidences import ReadText, evenly, join_pieces, per_character
from rek_graph.pages.formats.markup import blamed, namespace
from rek_graph.pages.geometry import outline, parse_points, pixel
from rek_graph.pages.page import Line, Page, Points, Region
from rek_graph.xmlfiles import Element

_CUSTOM_TYPE = re.compile(r"\b(?:structure|type)\s*\{(?:[^{}]{0,200};)?\s*type:([^;{}]*)")
_CUSTOM_INDEX = re.compile(r"\breadingOrder\s*\{\s*index:\s*(\d{1,9})")
_ESCAPE = re.compile(r"\\u(00[2-7][0-9a-fA-F])")


def read_pagexml(root: Element, file: str) -> list[Page]:
    """The file's page, still without a name, and with its image as the file names it."""
    reader = _PageXml(root, file)
    return [reader.page(page) for page in root.iterchildren(reader.ns + "Page")]


class _PageXml:
    def __init__(self, root: Element, file: str) -> None:
        self.file, self.ns = file, namespace(root)

    def page(self, page: Element) -> Page:
        regions, lines = [], []
        for number, element in enumerate(self._regions(page), 1):
            with blamed(self.file, element):
                region = Region(element.get("id") or f"region_{number}", _type(element), self._polygon(element))
                lines += self._lines(element, region.id)
            regions.append(region)
        with blamed(self.file, page):
            width, height = pixel(page.get("imageWidth")), pixel(page.get("imageHeight"))
        return Page("", tuple(lines), tuple(regions), page.get("imageFilename", "").strip(), width, height, self.file)

    def _regions(self, page: Element) -> list[Element]:
        """In reading order. Those that it leaves out come last."""
        order: dict[str, int] = {}
        for group in page.iterchildren(self.ns + "ReadingOrder"):
            with blamed(self.file, group):
                for name in _references(group):
                    order.setdefault(name, len(order))

        def rank(region: Element) -> tuple[float, float]:
            named = (order.get(element.get("id", "")) for element in (region, *region.iterancestors()))
            top = [region, *region.iterancestors()][-3] if region is not page else page
            return next((at for at in named if at is not None), inf), _index(top)

        holders = (
            element.getparent() if element.tag == self.ns + "TextLine" else element
            for element in page.iter(self.ns + "TextRegion", self.ns + "TextLine")
        )
        return sorted((region for region in dict.fromkeys(holders) if region is not None), key=rank)

    def _lines(self, region: Element, name: str) -> list[Line]:
        lines = [self._line(line, name) for line in sorted(region.iterchildren(self.ns + "TextLine"), key=_index)]
        if any(line.text for line in lines) or any(self._text(inner)[0] for inner in self._inner(region)):
            return lines
        texts = [text for text in self._text(region)[0].splitlines() if text.strip()]
        if len(texts) == len(lines):
            return [line._replace(text=text) for line, text in zip(lines, texts, strict=True)]
        return lines + [Line(f"{name}_l{number}", text, region=name) for number, text in enumerate(texts, 1)]

    def _inner(self, region: Element) -> Iterator[Element]:
        return region.iterdescendants(self.ns + "TextRegion", self.ns + "TextLine")

    def _line(self, line: Element, region: str) -> Line:
        with blamed(self.file, line):
            text, confidences = self._from_parts(
                line, join_pieces([self._word(word) for word in line.iterchildren(self.ns + "Word")])
            )
            baseline = self._points(line, "Baseline")
            return Line(line.get("id", ""), text, confidences, baseline, self._polygon(line), region, _type(line))

    def _word(self, word: Element) -> ReadText:
        glyphs = [self._text(glyph) for glyph in word.iterchildren(self.ns + "Glyph")]
        text = "".join([content for content, _ in glyphs])
        return self._from_parts(word, (text, per_character(text, glyphs)))

    def _from_parts(self, element: Element, parts: ReadText) -> ReadText:
        """An element's own text counts, with the finer confidences of its parts if they spell the same."""
        text, confidences = self._text(element)
        return (text, per_character(text, [parts]) or confidences) if text else parts

    def _text(self, element: Element) -> ReadText:
        choices = list(element.iterchildren(self.ns + "TextEquiv"))
        if not choices:
            return "", ()
        chosen = min(choices, key=lambda choice: int(choice.get("index", 0))) if len(choices) > 1 else choices[0]
        text = chosen.findtext(self.ns + "Unicode") or chosen.findtext(self.ns + "PlainText") or ""
        return text, evenly(text, chosen.get("conf"))

    def _polygon(self, element: Element) -> Points:
        return outline(self._points(element, "Coords"))

    def _points(self, element: Element, name: str) -> Points:
        for child in element.iterchildren(self.ns + name):
            # Before 2013 each point is an element.
            return parse_points(child.get("points")) or tuple((pixel(p.get("x")), pixel(p.get("y"))) for p in child)
        return ()


def _references(group: Element) -> Iterator[str]:
    if name := group.get("regionRef"):
        yield name
    for member in sorted(group, key=lambda member: int(member.get("index", 0))):
        yield from _references(member)


def _index(element: Element) -> float:
    match = _CUSTOM_INDEX.search(element.get("custom", ""))
    return int(match[1]) if match else inf


def _type(element: Element) -> str:
    match = _CUSTOM_TYPE.search(element.get("custom", ""))
    return _ESCAPE.sub(lambda code: chr(int(code[1], 16)), match[1].strip()) if match else element.get("type", "")
