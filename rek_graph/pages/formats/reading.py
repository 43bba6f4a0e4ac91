"""Tells the formats apart, and reads any mixture of files, folders and zips as pages."""

import logging
import os
import posixpath
import re
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

from rek_graph import files, outputs
from rek_graph.errors import InputError, RekError
from rek_graph.pages.formats.alto import read_alto
from rek_graph.pages.formats.archives import Archive, open_archive
from rek_graph.pages.formats.hocr import read_hocr
from rek_graph.pages.formats.mets import read_mets
from rek_graph.pages.formats.pagexml import read_pagexml
from rek_graph.pages.formats.plaintext import read_plain_text
from rek_graph.pages.images.finding import ImageFinder, base_name, is_image
from rek_graph.pages.page import DEFAULT_ENGINE, PIXEL, Page, page_order, some_names
from rek_graph.progress import track
from rek_graph.xmlfiles import local_name, parse_xml

PAGE_SUFFIXES = (".xml", ".alto", ".page", ".hocr", ".html", ".htm", ".xhtml", ".txt")
SUFFIXES = (*PAGE_SUFFIXES, ".zip")
MAX_TAGS = 3_000_000
MAX_LINES = 2_000_000
MAX_CHARACTERS = 60_000_000
"""Tags are counted in one file, lines and characters in one load. The Bible has 1.5 million characters."""

_XML_READERS = {"alto": read_alto, "PcGts": read_pagexml}
_HTML = re.compile(rb"<html[\s>]|<!doctype\s+html", re.IGNORECASE)
_XML = re.compile(rb"(?:\xef\xbb\xbf)?\s*<(?:\?xml|alto|PcGts)")
_ROOT = re.compile(rb"<(?:\w+:)?(\w+)")
_EXPORT_NOTES = ("metadata.xml", "doc.xml", "log.txt")
"""What Transkribus puts beside the pages."""

log = logging.getLogger(__name__)


def read_page_files(
    paths: files.Paths, engine: str = DEFAULT_ENGINE, images: files.StrPath | None = None, *, unpack: bool = False
) -> list[Page]:
    """The pages in these files, folders and zips, in the order of their names. One bad file refuses them all.

    `images` is the folder of their images, where those are not near the files.
    With `unpack`, the images inside `export.zip` are copied to `export.images/` beside it.
    """
    reading = _Reading(images)
    named = [paths] if isinstance(paths, str | os.PathLike) else list(paths)
    alone = set(map(Path, named))
    for path in track(files.find(named, SUFFIXES), "Reading"):
        reading.add(path, named=path in alone)
    pages = reading.finish()
    if not pages:
        raise InputError(named[0] if named else "", "no transcription is here")
    if unpack:
        reading.unpack()
    if foreign := [page for page in pages if page.unit != PIXEL]:
        from rek_graph.pages.images.scans import in_pixels

        pages = [page for page in pages if page.unit == PIXEL] + in_pixels(foreign)
    return sorted((page._replace(engine=engine) for page in pages), key=lambda page: page_order(page.name))


def parse_transcription(content: bytes, file: str) -> list[Page] | dict[str, str]:
    """The pages in one file, named by its stem and with images as it names them; or what a METS file lists."""
    stem, suffix = os.path.splitext(base_name(file))
    if content.count(b"<") > MAX_TAGS:
        raise InputError(file, f"the file has more than the limit of {MAX_TAGS:,} tags; split it into pages")
    if _HTML.search(content, 0, 1000):
        pages = read_hocr(content, file)
    elif suffix.lower() == ".txt" and not _XML.match(content):
        pages = read_plain_text(content, file)
    elif is_image(file):
        raise InputError(file, "this is an image, not a transcription; `rek transcribe` reads images")
    else:
        root = parse_xml(content, file)
        if local_name(root) == "mets":
            return read_mets(root)
        if local_name(root) not in _XML_READERS:
            raise InputError(file, f"this is not ALTO, PAGE, hOCR or METS: it begins with <{local_name(root)}>")
        pages = _XML_READERS[local_name(root)](root, file)
    if not pages:
        raise InputError(file, "the file holds no page")
    if len(pages) == 1:
        return [_with_unique_ids(pages[0]._replace(name=pages[0].name or stem))]
    # One image cannot be that of several pages.
    shared = {image for image, count in Counter(page.image for page in pages).items() if count > 1}
    return [
        _with_unique_ids(
            page._replace(name=page.name or f"{stem}-{number}", image="" if page.image in shared else page.image)
        )
        for number, page in enumerate(pages, 1)
    ]


def _with_unique_ids(page: Page) -> Page:
    taken = {line.id for line in page.lines}
    if len(taken) == len(page.lines) and "" not in taken:
        return page
    seen, lines = {""}, []
    for number, line in enumerate(page.lines, 1):
        if line.id in seen:
            name = f"{line.id or 'line'}_{number}"
            while name in taken:
                name += "_"
            taken.add(name)
            line = line._replace(id=name)
        seen.add(line.id)
        lines.append(line)
    return page._replace(lines=tuple(lines))


class _Reading:
    """Gathers pages and errors, so that one run names every bad file."""

    def __init__(self, images: files.StrPath | None) -> None:
        self.finder, self.images_given = ImageFinder(images), images is not None
        self.pages: list[tuple[Page, str]] = []
        self.errors: list[InputError] = []
        self.seen: set[str] = set()
        self.lines = self.characters = 0
        self.listed_images: dict[str, str] = {}
        self.packed: dict[Path, dict[str, Path]] = {}

    def add(self, path: Path, *, named: bool = False) -> None:
        if (absolute := os.path.abspath(path)) in self.seen:
            return
        self.seen.add(absolute)
        try:
            if absolute != absolute.encode(errors="replace").decode():
                raise InputError(path, "this path is not UTF-8; rename the file or its folder")
            if path.suffix.lower() == ".zip":
                with open_archive(path) as archive:
                    self._add_archive(archive)
                return
            found = self._parse(files.read_bytes(path), str(path))
            if isinstance(found, dict):
                self._add_listed(path, found, named)
            else:
                self.pages += [(page, absolute) for page in found]
        except InputError as error:
            self.errors.append(error)

    def finish(self) -> list[Page]:
        self.errors += _namesakes(page for page, _ in self.pages)
        if self.errors:
            first, *others = self.errors
            more = f" (also unusable: {some_names([error.file for error in others])})" if others else ""
            raise InputError(first.file, first.message + more, first.line)
        return [self._with_image(page, source) if source else page for page, source in self.pages]

    def unpack(self) -> None:
        for path, targets in self.packed.items():
            with open_archive(path) as archive:
                archive.unpack(targets)

    def _parse(self, content: bytes, file: str) -> list[Page] | dict[str, str]:
        found = parse_transcription(content, file)
        for page in found if isinstance(found, list) else ():
            self.lines += len(page.lines) or 1
            self.characters += sum([len(line.text) for line in page.lines])
        if self.lines > MAX_LINES or self.characters > MAX_CHARACTERS:
            raise RekError(
                f"{file}: one load can take {MAX_LINES:,} lines or {MAX_CHARACTERS:,} characters; load fewer"
            )
        return found

    def _with_image(self, page: Page, source: str) -> Page:
        reference = self.listed_images.get(source) or page.image
        return page._replace(image=self.finder.find(reference, page.name, os.path.dirname(source)))

    def _add_listed(self, mets: Path, listed: dict[str, str], required: bool) -> None:
        """The files that a METS file lists must be there only if the user named it."""
        for name, image in listed.items():
            path = mets.parent / name
            if not name.lower().endswith(PAGE_SUFFIXES):
                continue
            if Path(name).anchor or ".." in Path(name).parts or "\0" in name:
                raise InputError(mets, f"it lists {name}, which is outside its folder")
            if image:
                self.listed_images[os.path.abspath(path)] = os.path.abspath(mets.parent / image)
            if path.is_file():
                self.add(path)
            elif required:
                raise InputError(mets, f"it lists {name}, which is not there")
            else:
                log.warning("%s lists %s, which is not there", mets, name)

    def _add_archive(self, archive: Archive) -> None:
        pages, listed = [], {}
        for name in archive.names:
            if not name.lower().endswith(PAGE_SUFFIXES) or base_name(name) in _EXPORT_NOTES:
                continue
            try:
                found = self._parse(archive.read(name), archive.place(name))
            except InputError as error:
                self.errors.append(error)
                continue
            if isinstance(found, dict):
                folder = posixpath.dirname(name)
                listed.update({posixpath.normpath(posixpath.join(folder, path)): found[path] for path in found})
            else:
                pages += found
        if not pages and not self.errors:
            raise InputError(archive.path, "the zip holds no ALTO, PAGE, hOCR or text file")
        if absent := sorted(path for path in listed.keys() - archive.names if path.lower().endswith(PAGE_SUFFIXES)):
            raise InputError(archive.path, f"its METS file lists {absent[0]}, which is not there")
        images = {archive.place(path): image for path, image in listed.items() if image}
        self._add_packed(archive, [page._replace(image=images.get(page.file, page.image)) for page in pages])

    def _add_packed(self, archive: Archive, pages: list[Page]) -> None:
        counts = Counter(map(base_name, archive.names))
        inside = {base_name(name): name for name in archive.names if is_image(name) and counts[base_name(name)] == 1}
        absolute = Path(os.path.abspath(archive.path))
        for page in pages:
            member = None if self.images_given else inside.get(base_name(page.image))
            if member:
                target = absolute.with_suffix(".images") / outputs.file_name(base_name(member))
                self.packed.setdefault(archive.path, {})[member] = target
                self.pages.append((page._replace(image=str(target)), ""))
            else:
                self.pages.append((page, str(absolute)))
        if alike := outputs.taken_for_one(list(map(base_name, self.packed.get(archive.path, ())))):
            raise InputError(archive.path, f"this system cannot keep apart the images {', '.join(alike)}; rename them")


def _namesakes(pages: Iterable[Page]) -> list[InputError]:
    first: dict[str, Page] = {}
    advice = "rename one, or load it with another --engine"
    return [
        InputError(page.file, f"{first[page.name].file} is also a page named {page.name}; {advice}")
        for page in pages
        if first.setdefault(page.name, page) is not page
    ]


def holds_pages(path: Path) -> bool:
    """Whether a file is a zip, or begins as ALTO, PAGE or METS does."""
    if path.suffix.lower() == ".zip":
        return True
    with path.open("rb") as file:
        root = _ROOT.search(re.sub(rb"(?s)<!--.*?-->|\0", b"", file.read(4096)))
    return root is not None and root[1] in (b"alto", b"PcGts", b"mets")
