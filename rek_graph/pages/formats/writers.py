"""Writes pages as ALTO 4.3 and PAGE 2019, valid against the schemas and as Kraken reads them."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby

from lxml import etree

from rek_graph import __version__
from rek_graph.pages.boxes.letters import WordBoxes
from rek_graph.pages.geometry import Box, format_points
from rek_graph.pages.page import Line, Page, Points, Region, right_to_left
from rek_graph.xmlfiles import Element, xml_text

ALTO = "http://www.loc.gov/standards/alto/ns-v4#"
PAGE = "http://schema.primaresearch.org/PAGE/gts/pagecontent/2019-07-15"

Boxes = Mapping[str, Sequence[WordBoxes]]
"""The words of some lines, by the line's id."""

_XSI = "http://www.w3.org/2001/XMLSchema-instance"
_NOT_IN_AN_ID = re.compile(r"[^A-Za-z0-9_.-]")
_NOT_IN_A_TYPE = re.compile(r"[;{}\\]")
_NO_DATE = "1970-01-01T00:00:00Z"
"""PAGE needs a date, and the same page must always give the same file."""


def write_alto(page: Page, boxes: Boxes | None = None, description: str = "", version: str = "4-3") -> bytes:
    """The page as ALTO. `page.image` is written as it is, and `description` says how the text was made.

    eScriptorium knows the versions up to `4-2`, which has no direction of writing.
    """
    ids = _Ids(page)
    root = _root(ALTO, "alto", f"http://www.loc.gov/standards/alto/v4/alto-{version}.xsd")
    _alto_description(_add(root, "Description"), page.image, description, ids)
    kinds = sorted(({region.type for region in page.regions} | {line.type for line in page.lines}) - {""})
    tags = {kind: ids.new("type") for kind in kinds}
    if tags:
        listed = _add(root, "Tags")
        for kind, tag in tags.items():
            _add(listed, "OtherTag", ID=tag, LABEL=kind, TYPE="type")
    size = {"WIDTH": page.width, "HEIGHT": page.height}
    sheet = _add(_add(root, "Layout"), "Page", ID=ids.new("page"), PHYSICAL_IMG_NR=1, **size)
    space = _add(sheet, "PrintSpace", HPOS=0, VPOS=0, **size)
    for region, lines in _blocks(page):
        block = _alto_part(space, "TextBlock", region.polygon, ID=ids.of(region.id), TAGREFS=tags.get(region.type))
        for line in lines:
            attributes = {
                "ID": ids.of(line.id),
                "BASELINE": format_points(line.baseline, " ") or None,
                "TAGREFS": tags.get(line.type),
                "BASEDIRECTION": "rtl" if version != "4-2" and right_to_left(line.text) else None,
            }
            _alto_words(_alto_part(block, "TextLine", line.polygon, **attributes), line, (boxes or {}).get(line.id))
    return _serialised(root)


def write_pagexml(page: Page, boxes: Boxes | None = None, description: str = "") -> bytes:
    """The page as PAGE. `page.image` is written as it is, and `description` says how the text was made."""
    ids = _Ids(page)
    root = _root(PAGE, "PcGts", f"{PAGE}/pagecontent.xsd")
    metadata = _add(root, "Metadata")
    about = {"Creator": f"rek-graph {__version__}", "Created": _NO_DATE, "LastChange": _NO_DATE}
    for name, text in (about | {"Comments": description}).items():
        _add(metadata, name, text)
    sheet = _add(root, "Page", imageFilename=page.image, imageWidth=page.width, imageHeight=page.height)
    for region, lines in _blocks(page):
        block = _page_part(sheet, "TextRegion", region.polygon, id=ids.of(region.id), custom=_custom(region.type))
        for line in lines:
            direction = "right-to-left" if right_to_left(line.text) else None
            attributes = {"id": ids.of(line.id), "custom": _custom(line.type), "readingDirection": direction}
            element = _page_part(block, "TextLine", line.polygon, **attributes)
            if len(line.baseline) > 1:
                _add(element, "Baseline", points=_page_points(line.baseline))
            _page_words(element, (boxes or {}).get(line.id, ()), ids)
            mean = sum(line.confidences) / len(line.confidences) if line.confidences else None
            _add(_add(element, "TextEquiv", conf=mean), "Unicode", line.text)
    return _serialised(root)


class _Ids:
    """XML ids: a line keeps its own wherever that is allowed, and none is used twice."""

    def __init__(self, page: Page) -> None:
        self._reserved = {line.id for line in page.lines} | {region.id for region in page.regions}
        self._used: set[str] = set()
        self._count = 0

    def of(self, name: str) -> str:
        allowed = _NOT_IN_AN_ID.sub("_", name)
        allowed = allowed if allowed[:1].isalpha() or allowed[:1] == "_" else "_" + allowed
        if not name or allowed in self._used or (allowed != name and allowed in self._reserved):
            return self.new(allowed if name else "block")
        self._used.add(allowed)
        return allowed

    def new(self, stem: str) -> str:
        while True:
            self._count += 1
            if (name := f"{stem}_{self._count}") not in self._used and name not in self._reserved:
                self._used.add(name)
                return name


def _blocks(page: Page) -> Iterator[tuple[Region, list[Line]]]:
    """Runs of lines in one region, which keep the reading order. Kraken needs every block to have a position."""
    regions = {region.id: region for region in page.regions}
    for name, run in groupby(page.lines, key=lambda line: line.region):
        region, lines = regions.get(name, Region(name)), list(run)
        points = [point for line in lines for point in (*line.polygon, *line.baseline)]
        yield region._replace(polygon=region.polygon or (Box.of(points).polygon if points else ())), lines


def _root(namespace: str, name: str, schema: str) -> Element:
    """eScriptorium refuses a file that does not name its schema."""
    located = {f"{{{_XSI}}}schemaLocation": f"{namespace} {schema}"}
    return etree.Element(f"{{{namespace}}}{name}", located, {None: namespace, "xsi": _XSI})


def _add(parent: Element, name: str, text: str | None = None, /, **attributes: object) -> Element:
    written = {
        key: f"{value:.4f}" if isinstance(value, float) else xml_text(str(value))
        for key, value in attributes.items()
        if value is not None
    }
    element = etree.SubElement(parent, f"{{{parent.nsmap[None]}}}{name}", written)
    element.text = text and xml_text(text)
    return element


def _serialised(root: Element) -> bytes:
    return etree.tostring(root, encoding="UTF-8", xml_declaration=True, pretty_print=True)


def _alto_description(element: Element, image: str, description: str, ids: _Ids) -> None:
    _add(element, "MeasurementUnit", "pixel")
    _add(_add(element, "sourceImageInformation"), "fileName", image)
    processing = _add(element, "Processing", ID=ids.new("processing"))
    if description:
        _add(processing, "processingStepDescription", description)
    software = _add(processing, "processingSoftware")
    _add(software, "softwareName", "rek-graph")
    _add(software, "softwareVersion", __version__)


def _alto_box(box: Box) -> dict[str, int]:
    return {"HPOS": box.left, "VPOS": box.top, "WIDTH": box.width, "HEIGHT": box.height}


def _alto_part(parent: Element, name: str, polygon: Points, /, **attributes: object) -> Element:
    element = _add(parent, name, **attributes, **(_alto_box(Box.of(polygon)) if polygon else {}))
    if polygon:
        _add(_add(element, "Shape"), "Polygon", POINTS=format_points(polygon, " "))
    return element


def _alto_words(element: Element, line: Line, words: Sequence[WordBoxes] | None) -> None:
    if not words:
        string = _add(element, "String", CONTENT=line.text, **(_alto_box(Box.of(line.polygon)) if line.polygon else {}))
        for letter, confidence in zip(line.text, line.confidences, strict=False):
            _add(string, "Glyph", CONTENT=letter, GC=float(confidence))
    for number, word in enumerate(words or ()):
        if number:
            _add(element, "SP")
        string = _add(element, "String", CONTENT=word.text, **_alto_box(word.box))
        for letter, box in zip(word.text, word.letters, strict=False):
            _add(string, "Glyph", CONTENT=letter, **_alto_box(box))


def _custom(kind: str) -> str | None:
    escaped = _NOT_IN_A_TYPE.sub(lambda mark: f"\\u{ord(mark[0]):04x}", kind)
    return f"structure {{type:{escaped};}}" if kind else None


def _page_points(points: Points) -> str:
    """PAGE has no negative coordinates, and no way to leave a position out."""
    return format_points(tuple((max(x, 0), max(y, 0)) for x, y in points)) if len(points) > 1 else "0,0 0,0"


def _page_part(parent: Element, name: str, polygon: Points, /, **attributes: object) -> Element:
    element = _add(parent, name, **attributes)
    _add(element, "Coords", points=_page_points(polygon))
    return element


def _page_words(line: Element, words: Sequence[WordBoxes], ids: _Ids) -> None:
    for word in words:
        element = _page_part(line, "Word", word.box.polygon, id=ids.new("word"))
        for letter, box in zip(word.text, word.letters, strict=False):
            _add(_add(_page_part(element, "Glyph", box.polygon, id=ids.new("glyph")), "TextEquiv"), "Unicode", letter)
        _add(_add(element, "TextEquiv"), "Unicode", word.text)
