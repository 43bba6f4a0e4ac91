"""Sorting a page's lines into the reference text, the apparatus and what is neither, each in reading order."""

import logging
import re
from collections import defaultdict
from collections.abc import Callable, Container, Sequence
from enum import Enum
from itertools import combinations, pairwise
from typing import NamedTuple

from rapidfuzz.distance import LCSseq

from rek_graph.apparatus.source import single_spaced, visible
from rek_graph.errors import InputError
from rek_graph.model.alphabets import HEBREW
from rek_graph.pages.geometry import Box
from rek_graph.pages.images.finding import base_name
from rek_graph.pages.page import Line, Page

_SAMARITAN = "sam[ae]r"
_FURNITURE = re.compile(rf"(?i)head|title|catch|custos|signature|quire|number|folio|footer|stamp|{_SAMARITAN}")
_APPARATUS = re.compile(r"(?i)appar|varia|lection|footnote")
_REFERENCE = re.compile(r"(?i)refer|bibl|hebr")
_HEADING = re.compile(r"(?i)\W*vari\w{1,3}lect\w*\W*")
_SIGLA = re.compile(r"\d[A-Z]? ?[,;.]")
_ONLY_APPARATUS = re.compile(r"\d[A-Z]? ?, ?\d|[‸∾]|\b(?:primo|nunc|forte)\b")
_HEBREW_WORD = re.compile("[א-ת][\u0591-\u05bd\u05bf-\u05c7א-ת]+")

log = logging.getLogger(__name__)


class Zone(Enum):
    """What a region holds."""

    REFERENCE = "reference text"
    APPARATUS = "apparatus"
    FURNITURE = "headers, catchwords and the like"


class PrintedLine(NamedTuple):
    """A line's text, with its page's file and its number on that page, from 1."""

    text: str
    file: str
    number: int
    box: Box | None = None


class Zones(NamedTuple):
    """One page's lines, sorted."""

    page: Page
    reference: list[PrintedLine]
    apparatus: list[PrintedLine]


def sort_into_zones(page: Page) -> Zones:
    """A region goes by its type. Where the type says nothing, as Kraken's `text`, it goes by what it holds."""
    types = {region.id: region.type for region in page.regions}
    regions: dict[str, list[PrintedLine]] = defaultdict(list)
    for number, line in enumerate(page.lines, 1):
        text = single_spaced(visible(re.sub(r"\u00ad\s*$", "-", line.text)))
        if not _FURNITURE.search(line.type) and not _HEADING.fullmatch(text.replace(" ", "")):
            regions[line.region].append(PrintedLine(text, base_name(page.file), number, _box(line)))
    zones: dict[Zone, list[PrintedLine]] = defaultdict(list)
    for region, lines in regions.items():
        filled = [line for line in lines if line.text]
        zone = _by_type(types.get(region, ""), filled) or _by_content(filled)
        if zone is Zone.APPARATUS:
            _check_transcribed(lines)
        for own in filled:
            if not any(_doubles(own, other) for other in zones[zone]):
                zones[zone].append(own)
    return Zones(page, _in_order(zones[Zone.REFERENCE], -1), _in_order(zones[Zone.APPARATUS], 1))


def without_samaritan(zones: Zones, loaded_pairs: Callable[[], Container[tuple[str, str]]]) -> Zones:
    """Of two columns that print one passage, the Samaritan has more pairs of words that the loaded text lacks."""
    columns = [{line for _, line in column} for column in _columns(zones.reference)]
    words = [HEBREW.words(" ".join(line.text for line in zones.reference if line in own)) for own in columns]
    keys, skipped = [list(map(HEBREW.skeleton, own)) for own in words], set[PrintedLine]()

    def fit(at: int) -> tuple[float, int]:
        return sum(pair in loaded_pairs() for pair in pairwise(words[at])) / len(words[at]), len(words[at])

    for a, b in combinations(range(len(columns)), 2):
        if 2 * LCSseq.similarity(keys[a], keys[b]) > max(min(len(keys[a]), len(keys[b])), 4):
            skipped |= columns[min(a, b, key=fit)]
    return zones._replace(reference=[line for line in zones.reference if line not in skipped])


def without_catchword(lines: Sequence[PrintedLine], following: Sequence[PrintedLine]) -> Sequence[PrintedLine]:
    """An apparatus without its last line, if that stands alone at the right and the next page begins with it."""
    if len(lines) < 2 or not following or not (box := lines[-1].box) or not (above := lines[-2].box):
        return lines
    alone = box.left > above.left + 2 * box.height and 2 * box.top > above.top + above.bottom
    words = lines[-1].text.split()
    return lines[:-1] if alone and following[0].text.split()[: len(words)] == words else lines


def _box(line: Line) -> Box | None:
    return Box.of(line.polygon or line.baseline) if line.polygon or line.baseline else None


def _doubles(line: PrintedLine, other: PrintedLine) -> bool:
    """Whether a line was found twice, as it is where two regions overlap."""
    if line.text != other.text or not (a := line.box) or not (b := other.box):
        return False
    return a.stacked(b) and abs(a.top + a.bottom - b.top - b.bottom) <= min(a.height, b.height)


def _check_transcribed(lines: Sequence[PrintedLine]) -> None:
    """Without a line, one entry would get the sigla of another. A short one that is empty is taken for a speck."""
    widest = max((line.box.width for line in lines if line.box), default=0)
    for line in lines:
        if not line.text and line.box and 2 * line.box.width > widest:
            raise InputError(line.file, "this line of the apparatus has no text; transcribe or delete it", line.number)


def _by_type(kind: str, lines: Sequence[PrintedLine]) -> Zone | None:
    patterns = {Zone.FURNITURE: _FURNITURE, Zone.APPARATUS: _APPARATUS, Zone.REFERENCE: _REFERENCE}
    zone = next((zone for zone, pattern in patterns.items() if pattern.search(kind)), None)
    marked = [line for line in lines if _ONLY_APPARATUS.search(line.text)]
    if (
        zone not in (None, Zone.APPARATUS)
        and 2 * len(marked) > len(lines) > 1
        and not re.search(_SAMARITAN, kind.lower())
    ):
        message = f"a region of the type {kind} holds apparatus; give it the type apparatus, or delete it"
        raise InputError(lines[0].file, message, marked[0].number)
    return zone


def _by_content(lines: Sequence[PrintedLine]) -> Zone:
    text = " ".join(line.text for line in lines)
    sigla, words = len(_SIGLA.findall(text)), len(_HEBREW_WORD.findall(text))
    if sigla and (words or sigla >= 5) and 3 * sigla >= words:
        return Zone.APPARATUS
    marked = [line for line in lines if _ONLY_APPARATUS.search(line.text)]
    if 2 * len(marked) > len(lines):
        return Zone.APPARATUS
    if len(marked) > 1:  # one alone may be a misreading
        advice = "give each a region of its own, or give this one a type"
        raise InputError(lines[0].file, f"a region holds both text and apparatus; {advice}", marked[0].number)
    if words >= 3:
        return Zone.REFERENCE
    if len(text.split()) > 8:
        log.warning("%s:%d: skipped a region that is neither text nor apparatus", lines[0].file, lines[0].number)
    return Zone.FURNITURE


def _in_order(lines: list[PrintedLine], direction: int) -> list[PrintedLine]:
    """By column and row, since a segmenter's own order often runs across the columns. -1 is right to left."""
    if not all(line.box for line in lines):
        return lines
    columns = _columns(lines)
    for column in columns if direction > 0 else ():  # verse is set in halves, and its long lines do cross them
        _check_gutter(column)
    return [line for column in columns[::direction] for row in _rows(column) for _, line in sorted(row)[::direction]]


def _columns(lines: Sequence[PrintedLine]) -> list[list[tuple[Box, PrintedLine]]]:
    columns: list[list[tuple[Box, PrintedLine]]] = []
    edge = 0.0
    for box, line in sorted((line.box, line) for line in lines if line.box):
        slack = min(box.height, box.width) / 3
        if not columns or box.left + slack > edge:
            columns.append([])
        columns[-1].append((box, line))
        edge = max(edge, box.right - slack)
    return columns


def _check_gutter(column: list[tuple[Box, PrintedLine]]) -> None:
    """A few lines across the gutter make one column of two, whose lines would then be read by turns."""
    for gutter in {box.right for box, _ in column}:
        across = [line for box, line in column if box.left < gutter < box.right]
        left = sum(box.right <= gutter for box, _ in column)
        if across and 3 * len(across) <= min(left, len(column) - left - len(across)):
            advice = "split or shorten it, or give it the type heading if it is one"
            raise InputError(across[0].file, f"this line runs across two columns; {advice}", across[0].number)


def _rows(column: list[tuple[Box, PrintedLine]]) -> list[list[tuple[Box, PrintedLine]]]:
    """The wide spaces between entries often make several lines of one."""
    rows: list[list[tuple[Box, PrintedLine]]] = []
    for box, line in sorted(column, key=lambda placed: placed[0].top + placed[0].bottom):
        if not rows or not all(_beside(other, box) for other, _ in rows[-1]):
            rows.append([])
        rows[-1].append((box, line))
    return rows


def _beside(a: Box, b: Box) -> bool:
    return (b.top + b.bottom) / 2 <= a.bottom and not a.stacked(b)
