"""Opening the image of a page."""

import logging
import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import islice

import numpy as np
from PIL import ExifTags, Image, ImageSequence

from rek_graph.errors import InputError, RekError
from rek_graph.files import StrPath
from rek_graph.pages.geometry import MAX_COORDINATE, outlined, same_shape, scale_page
from rek_graph.pages.page import PIXEL, Page, some_names

MAX_PIXELS = 170_000_000

log = logging.getLogger(__name__)


def scan_size(path: StrPath) -> tuple[int, int]:
    """An image's width and height, without decoding it."""
    with _opened(path) as image:
        return image.size


def open_scan(path: StrPath, least: int | None = None) -> Image.Image:
    """An image in 8-bit grey or in RGB. As in Kraken, its pixels are taken as stored, whatever EXIF says.

    With `least`, a JPEG may come in grey and reduced to that many pixels a side, which is much quicker.
    """
    with _opened(path) as image:
        if least:
            image.draft("L", (least, least))
        if image.mode.startswith(("I", "F")):  # Pillow's own conversion clips 16 bits to white
            deep = np.asarray(image, np.float32)
            return Image.fromarray((deep * (255 / max(float(deep.max()), 1e-6))).clip(0).round().astype(np.uint8))
        if image.has_transparency_data:
            return Image.alpha_composite(Image.new("RGBA", image.size, "white"), image.convert("RGBA")).convert("RGB")
        return image.convert("L" if image.mode in ("1", "L") else "RGB")


def check_segmentable(path: StrPath) -> None:
    """Refuse an image of which Kraken would see only the first page, or see the page on its side."""
    with _opened(path) as image:
        if image.getexif().get(ExifTags.Base.Orientation, 1) > 1:
            raise InputError(path, "the image is stored turned, and only its EXIF sets it upright; save it upright")
        # The further frames of a pyramidal TIFF are reduced copies.
        width, frames = image.width, islice(ImageSequence.Iterator(image), 1, 2)
        if image.format == "TIFF" and any(3 * frame.width > 2 * width for frame in frames):
            raise InputError(path, "this file holds several pages; save each as a file of its own")


def page_scan(page: Page) -> Image.Image:
    """The image that a page's coordinates refer to."""
    check_scan(page)
    return open_scan(page.image)


def check_scan(page: Page) -> tuple[int, int]:
    """The size of a page's image. Refuses one that is missing, or has another size than the one that was segmented."""
    if not os.path.isfile(page.image):
        image = f"the image {page.image}" if page.image else "the image"
        raise RekError(f"{image} of page {page.name} was not found; load it again with `rek load htr --images DIR`")
    check_size(page, size := scan_size(page.image))
    return size


def in_pixels(pages: Sequence[Page]) -> list[Page]:
    """Pages that are measured in millimetres or inches, scaled to their images. Without one, they have no outlines."""
    scaled, lost = [], []
    for page in pages:
        size = scan_size(page.image) if os.path.isfile(page.image) else None
        if size and page.width and same_shape((page.width, page.height), size):
            scaled.append(scale_page(page, *size))
            continue
        lines = tuple(line._replace(baseline=(), polygon=()) for line in page.lines)
        regions = tuple(region._replace(polygon=()) for region in page.regions)
        lost.append(page._replace(lines=lines, regions=regions, width=0, height=0))
    if lost:
        names, unit = some_names([page.name for page in lost]), lost[0].unit
        problem = "which only an image of the page's proportions turns into pixels"
        log.warning("%s: measured in %s, %s; their outlines are left out (see --images)", names, unit, problem)
    return [page._replace(unit=PIXEL) for page in (*scaled, *lost)]


def check_size(page: Page, size: tuple[int, int]) -> None:
    """Refuse an image that cannot be the one that the page's coordinates refer to."""
    if page.width and page.height and size != (page.width, page.height):
        sizes = f"{size[0]}×{size[1]}, but page {page.name} was segmented at {page.width}×{page.height}"
        raise InputError(page.image, f"the image is {sizes}; `rek relink` moves pages to another scan")


@contextmanager
def _opened(path: StrPath) -> Iterator[Image.Image]:
    try:
        with Image.open(path) as image:
            if image.width * image.height > MAX_PIXELS:
                raise Image.DecompressionBombError
            yield image
    except Image.DecompressionBombError as error:
        raise InputError(path, f"the image is larger than the limit of {MAX_PIXELS // 10**6} megapixels") from error
    except FileNotFoundError as error:
        raise InputError(path, "no such image") from error
    except (OSError, SyntaxError, ValueError) as error:
        raise InputError(path, "this image is damaged, or is not an image") from error


def with_outlines(page: Page) -> Page:
    """The page as Kraken and eScriptorium need it: each line with a baseline, and an outline that lies on the image."""
    if os.path.isfile(page.image):
        width, height = check_scan(page)
        page = page._replace(width=width, height=height)
    size = page.width or MAX_COORDINATE, page.height or MAX_COORDINATE
    return page._replace(lines=tuple(outlined(line, size) if line.polygon else line for line in page.lines))
