"""Finding the lines of a page with Kraken."""

import logging
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Any

from kraken.configs import SegmentationInferenceConfig
from kraken.tasks import SegmentationTaskModel
from PIL import Image

from rek_graph.errors import InputError
from rek_graph.files import StrPath
from rek_graph.model.page import Line, Page, Points, Region
from rek_graph.training.line_ends import with_whole_ends
from rek_graph.training.recogniser import DEVICE

# Kraken prints a geometry library's complaint for each speck that it cannot outline.
logging.getLogger("kraken.lib.segmentation").setLevel(logging.ERROR)


class Segmenter:
    """A segmentation model, or Kraken's own, which is loaded when the first page needs it."""

    def __init__(self, path: StrPath | None = None) -> None:
        self.path = path

    @cached_property
    def _model(self) -> Any:
        try:
            return SegmentationTaskModel.load_model(self.path)
        except (ValueError, RuntimeError) as error:
            raise InputError(self.path or "", "this is not a Kraken segmentation model") from error

    def segment(self, page: Page, scan: Image.Image) -> Page:
        """The page with its regions and its empty lines. Kraken's random ids give way to numbered ones."""
        config = SegmentationInferenceConfig(text_direction="horizontal-rl", accelerator=DEVICE.type, device=1)
        found = self._model.predict(scan, config)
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
        return with_whole_ends(page._replace(lines=lines, regions=regions), scan)


def _points(points: Iterable[Sequence[float]]) -> Points:
    return tuple((round(x), round(y)) for x, y in points)
