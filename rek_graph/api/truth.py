"""Exporting ground truth for training a recogniser."""

import logging
import os
from collections import defaultdict
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from rek_graph import files, outputs
from rek_graph.edition.names import witness_named
from rek_graph.errors import RekError
from rek_graph.pages.align.spelling import is_spelled
from rek_graph.pages.align.storage import aligned_engine
from rek_graph.pages.boxes.letters import WordBoxes
from rek_graph.pages.boxes.storage import read_boxes
from rek_graph.pages.formats.writers import Boxes, write_alto, write_pagexml
from rek_graph.pages.images.scans import with_outlines
from rek_graph.pages.page import Page, some_names
from rek_graph.pages.truth import read_truth, validation_pages
from rek_graph.progress import track
from rek_graph.store.graph import Graph, Reader

_WRITERS = {"alto": write_alto, "page": write_pagexml}
_DESCRIPTION = "{} truth of witness {}: lines accepted by alignment, or corrected by a person."

log = logging.getLogger(__name__)


class ExportedPage(NamedTuple):
    """One file of ground truth. `split` is `train` or `validation`."""

    page: str
    split: str
    lines: int
    file: str


def export(
    graph: Graph,
    witness: str,
    out: files.StrPath,
    *,
    engine: str | None = None,
    schema: str = "alto",
    validation: float = 0.1,
    force: bool = False,
) -> list[ExportedPage]:
    """Write a witness's accepted and corrected lines as `alto` or `page`, one file a page.

    `train.lst` and `validation.lst` list the files for `ketos`; `validation` is the share of pages that is held out.
    Files that an earlier export left in `out` are replaced or removed, and no others are touched.
    """
    witness, folder = witness_named(graph, witness), Path(out)
    if schema not in _WRITERS:
        raise RekError(f"ground truth is written as alto or page, not as {schema}")
    if not 0 <= validation < 1:
        raise RekError("the validation share must be at least 0 and below 1, such as 0.1")
    pages, boxes = graph.read(lambda reader: _read(reader, witness, engine))
    held_out = validation_pages([page.name for page in pages], validation)
    hebrew = all(is_spelled(line.text) for page in pages for line in page.lines)
    description = _DESCRIPTION.format("Consonantal ground" if hebrew else "Ground", witness)
    contents, exported, stems = {}, [], outputs.file_names([page.name for page in pages], _stem)
    for page in track(pages, "Writing"):
        name, split = stems[page.name] + ".xml", "validation" if page.name in held_out else "train"
        contents[name] = _WRITERS[schema](_for_kraken(page, folder), boxes.get(page.name), description)
        exported.append(ExportedPage(page.name, split, len(page.lines), str(folder / name)))
    if pages or (folder / outputs.RECORD).is_file():  # with no lines left, an earlier export's files must still go
        with outputs.exporting(folder, f"ground truth of {witness}", force=force, prune=True) as drafts:
            for name, content in (contents | _lists(exported)).items():
                (drafts / name).write_bytes(content)
    if not pages:
        raise RekError(f"{witness} has no accepted or corrected lines; run `rek align {witness}`, then `rek review`")
    _warn_of_gaps(pages)
    return exported


def _read(reader: Reader, witness: str, engine: str | None) -> tuple[list[Page], Mapping[str, Boxes]]:
    engine = aligned_engine(reader, witness, engine)
    boxes: dict[str, dict[str, Sequence[WordBoxes]]] = defaultdict(dict)
    for (page, line), boxed in read_boxes(reader, witness, engine).items():
        boxes[page][line] = boxed.words
    return read_truth(reader, witness, engine), boxes


def _stem(page: str) -> str:
    """A page's name is a file's stem already, but a restored database may hold any text."""
    plain = page.isprintable() and not page.startswith(".") and not set(page) & set('/\\:*?"<>|%')
    return page if plain else outputs.file_name(page)


def _for_kraken(page: Page, folder: Path) -> Page:
    """Kraken reads an image's path from the file's folder."""
    image = page.image and os.path.realpath(page.image)
    with suppress(ValueError):  # there is no image, or it is on another drive
        image = os.path.relpath(image, folder.resolve())
    return with_outlines(page)._replace(image=image.replace(os.sep, "/"))


def _lists(exported: Sequence[ExportedPage]) -> dict[str, bytes]:
    """`ketos` reads the paths in a list from wherever it is run, so they are absolute."""
    return {
        f"{split}.lst": b"".join(
            os.fsencode(Path(one.file).resolve()) + b"\n" for one in exported if one.split == split
        )
        for split in ("train", "validation")
        if exported
    }


def _warn_of_gaps(pages: Sequence[Page]) -> None:
    if names := [page.name for page in pages if not os.path.isfile(page.image)]:
        log.warning("no image to train on for %s; see `rek load htr --images` and `rek relink`", some_names(names))
    if count := sum(not line.polygon for page in pages for line in page.lines):
        log.warning("%d of the lines have no outline, so Kraken will skip them", count)
