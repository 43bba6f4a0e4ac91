"""Which images to transcribe, and which lines they already have."""

import os
from collections.abc import Iterable, Sequence
from hashlib import file_digest
from pathlib import Path

from rek_graph import files
from rek_graph.errors import InputError, RekError
from rek_graph.htr.images import IMAGE_SUFFIXES
from rek_graph.htr.scans import check_size, scan_size
from rek_graph.model.page import DEFAULT_ENGINE, Page, page_order

SEGMENTATION_SUFFIXES = (".xml", ".alto", ".page")


def engine_name(engine: str | None) -> str:
    """The name under which a transcription is stored."""
    name = (engine or DEFAULT_ENGINE).strip()
    if not name or not name.isprintable() or len(name) > 100:
        raise RekError(f"{name[:100]!r} cannot name an engine; use up to 100 printable characters")
    return name


def find_images(paths: files.Paths, engine: str) -> list[Page]:
    """A page without lines for each image, in the order of their names. One bad image refuses them all."""
    pages: dict[str, Page] = {}
    for path in files.find(paths, IMAGE_SUFFIXES):
        if other := pages.get(path.stem):
            raise InputError(path, f"{other.image} is also a page named {path.stem}; rename one, or leave it out")
        pages[path.stem] = Page(path.stem, (), (), os.path.abspath(path), *scan_size(path), str(path), engine)
    return sorted(pages.values(), key=lambda page: page_order(page.name))


def files_beside(pages: Iterable[Page]) -> list[Path]:
    """The XML files that are named as these pages' images are."""
    named = (Path(page.image).with_suffix(suffix) for page in pages for suffix in SEGMENTATION_SUFFIXES)
    return [path for path in named if path.is_file()]


def with_known_lines(pages: Sequence[Page], segmented: Iterable[Page]) -> list[Page]:
    """The pages with the regions and lines of the first page of the same name that has outlines, where there is one."""
    known: dict[str, Page] = {}
    for page in segmented:
        if any(line.polygon for line in page.lines):
            known.setdefault(page.name, page)

    def with_lines(page: Page) -> Page:
        if (source := known.get(page.name)) is None:
            return page
        check_size(source._replace(image=page.image), (page.width, page.height))
        return page._replace(lines=source.lines, regions=source.regions)

    return list(map(with_lines, pages))


def digest(path: files.StrPath | None) -> str:
    """What tells one model or image from another, whatever its name."""
    if path is None:
        return ""
    with open(path, "rb") as file:
        return file_digest(file, "sha256").hexdigest()[:24]
