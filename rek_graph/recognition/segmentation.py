"""Finding a page's lines: by tracing its ink where that works, and else with Kraken's network."""

import logging
from collections.abc import Sequence
from functools import cached_property
from threading import Lock

import numpy as np
from PIL import Image

from rek_graph.files import StrPath
from rek_graph.pages.geometry import Box
from rek_graph.pages.page import Line, Page, Region
from rek_graph.recognition.baselines import Network, numbered_by_columns
from rek_graph.recognition.lines import SQUARE_MODEL
from rek_graph.recognition.recogniser import Recogniser
from rek_graph.recognition.ruling import line_pitch
from rek_graph.recognition.tracing import Traced, trace, trace_margins

LEAST_COVERED = 0.65
"""Traced lines are doubted if they leave more of the writing out. Masorah makes up to a fifth of it."""
LEAST_LEGIBLE = 0.4
"""They are doubted too if a smaller share of their letters is read with confidence."""

_SURE = 0.9
_LINES_TRIED = 6

log = logging.getLogger(__name__)


class Segmenter:
    """Finds lines with the Kraken segmentation model at `path`, or else in whichever way suits each page."""

    def __init__(self, path: StrPath | None = None) -> None:
        self.path, self._network, self._turn = path, Network(path), Lock()

    @cached_property
    def _judge(self) -> Recogniser:
        # Always the same model, so that a page's lines do not depend on which model is to read them.
        return Recogniser.load(SQUARE_MODEL)

    def segment(self, page: Page, scan: Image.Image) -> Page:
        """The page with its regions and its empty lines, in reading order."""
        grey = scan.convert("L")
        pitch = line_pitch(grey)
        traced = trace(grey, pitch) if pitch and not self.path else Traced([], 0)
        lines = [line for column in traced.columns for line in column]
        quick = _with_lines(page, traced.columns, trace_margins(grey, pitch, lines) if pitch and lines else [])
        tried = self._judge.recognise(grey, lines[:: len(lines) // _LINES_TRIED + 1])
        if traced.covered >= LEAST_COVERED and _legible(tried) > LEAST_LEGIBLE * sum(len(line.text) for line in tried):
            return quick
        with self._turn:  # the network needs gigabytes of memory for a page
            slow = self._network.segment(page, scan, pitch)
        read = self._judge.recognise(grey, slow.lines)
        if _legible(self._judge.recognise(grey, quick.lines)) > _legible(read):
            return quick
        if not slow.lines:
            log.warning("%s: no line was found", page.name)
        return numbered_by_columns(slow, [len(line.text) for line in read])


def _legible(lines: Sequence[Line]) -> int:
    return sum(int(np.greater(line.confidences, _SURE).sum()) for line in lines)


def _with_lines(page: Page, columns: Sequence[Sequence[Line]], margins: Sequence[Sequence[Line]]) -> Page:
    """A region for each column, and after those for each block of smaller script, with the types of SegmOnto."""
    lines: list[Line] = []
    regions = []
    for number, block in enumerate([*columns, *margins], 1):
        box = Box.of([point for line in block for point in line.polygon])
        regions.append(
            Region(f"region_{number}", "MainZone" if number <= len(columns) else "MarginTextZone", box.polygon)
        )
        lines += [line._replace(region=regions[-1].id, type="default") for line in block]
    numbered = (line._replace(id=f"line_{number}") for number, line in enumerate(lines, 1))
    return page._replace(lines=tuple(numbered), regions=tuple(regions))
