"""Finding the lines of a page with one of Kraken's segmentation networks, which follow any layout but are slow."""

import logging
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from typing import Any

from kraken.configs import SegmentationInferenceConfig
from kraken.tasks import SegmentationTaskModel
from PIL import Image, ImageStat

from rek_graph.errors import InputError
from rek_graph.files import StrPath
from rek_graph.pages.align.arrays import ints
from rek_graph.pages.align.columns import lay_out
from rek_graph.pages.geometry import outlined
from rek_graph.pages.images.scans import MAX_PIXELS
from rek_graph.pages.page import Line, Page, Points, Region
from rek_graph.recognition.line_ends import with_whole_ends
from rek_graph.recognition.recogniser import DEVICE

_LINES_A_PAGE = 60  # with fewer, the network breaks lines at their word gaps; with more, it misses lines

log = logging.getLogger(__name__)


class Network:
    """A segmentation model, or Kraken's own, which is loaded when the first page needs it."""

    def __init__(self, path: StrPath | None = None) -> None:
        self.path = path

    @cached_property
    def _model(self) -> Any:
        try:
            return SegmentationTaskModel.load_model(self.path)
        except (ValueError, RuntimeError) as error:
            raise InputError(self.path or "", "this is not a Kraken segmentation model") from error

    def segment(self, page: Page, scan: Image.Image, pitch: float | None) -> Page:
        """The page with its regions and its empty lines. Kraken's random ids give way to numbered ones."""
        config = SegmentationInferenceConfig(text_direction="horizontal-rl", accelerator=DEVICE.type, device=1)
        with _plain_warnings(page):
            found = self._model.predict(_at_scale(scan, pitch), config)
        zones = [(kind, zone) for kind, members in sorted(found.regions.items()) for zone in members]
        names = {zone.id: f"region_{number}" for number, (_, zone) in enumerate(zones, 1)}
        lines = tuple(
            Line(
                f"line_{number}",
                "",
                baseline=_points(line.baseline),
                polygon=_points(line.boundary or ()),
                region=names[line.regions[0]] if line.regions else "",
                type=line.tags["type"][0]["type"],
            )
            for number, line in enumerate(found.lines, 1)
        )
        regions = tuple(Region(names[zone.id], kind, _points(zone.boundary)) for kind, zone in zones)
        return with_whole_ends(
            page._replace(lines=tuple(outlined(line, scan.size) for line in lines), regions=regions), scan
        )


def _at_scale(scan: Image.Image, pitch: float | None) -> Image.Image:
    """Kraken scales every image to one height, where large letters shatter their lines. Such a page is lengthened."""
    height = min(round(_LINES_A_PAGE * (pitch or 0)), MAX_PIXELS // scan.width)
    if height <= scan.height:
        return scan
    sheet = Image.new(scan.mode, (scan.width, height), tuple(ImageStat.Stat(scan).median))
    sheet.paste(scan)
    return sheet


def numbered_by_columns(page: Page, lengths: Sequence[int]) -> Page:
    """The page's lines, which have these numbers of letters, numbered by columns from the right. Scraps come last."""
    order = dict.fromkeys([*lay_out([page], ints(lengths)).order.tolist(), *range(len(page.lines))])
    return page._replace(
        lines=tuple(page.lines[at]._replace(id=f"line_{number}") for number, at in enumerate(order, 1))
    )


@contextmanager
def _plain_warnings(page: Page) -> Iterator[None]:
    """Kraken reports a line that it cannot outline in a geometry library's words, and without its page."""

    def reword(record: logging.LogRecord) -> bool:
        if lost := record.getMessage().startswith("Polygonizer failed"):
            log.warning("%s: Kraken could not outline one line, and left it out", page.name)
        return not lost

    logging.getLogger("kraken").addFilter(reword)
    try:
        yield
    finally:
        logging.getLogger("kraken").removeFilter(reword)


def _points(points: Iterable[Sequence[float]]) -> Points:
    return tuple((round(x), round(y)) for x, y in points)
