"""To eScriptorium and back: pages for a person to correct, and the corrections as decisions."""

import logging
import os
import zipfile
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from rek_graph import files, outputs
from rek_graph.api.review import TOPICS
from rek_graph.edition.names import witness_named
from rek_graph.edition.review.deciding import Deciding
from rek_graph.edition.review.items import Ruling
from rek_graph.errors import InputError, RekError
from rek_graph.pages import proofreading, storage
from rek_graph.pages.align.rulings import replace_pages
from rek_graph.pages.align.storage import aligned_engine, read_alignment, read_corrections
from rek_graph.pages.formats.reading import read_page_files
from rek_graph.pages.formats.writers import write_alto
from rek_graph.pages.images.finding import base_name
from rek_graph.pages.images.scans import with_outlines
from rek_graph.pages.merging import merge
from rek_graph.pages.page import Page, engine_name, some_names
from rek_graph.progress import track
from rek_graph.store.graph import Graph, Reader, Transaction

log = logging.getLogger(__name__)


class SentPage(NamedTuple):
    """One page of a zip for eScriptorium, which knows it by the name of its `image`."""

    page: str
    image: str
    lines: int
    file: str


class Corrections(NamedTuple):
    """What a person's files decided. `unchanged` counts the lines that are as they were sent or were decided before."""

    witness: str
    pages: int
    corrected: int
    rejected: int
    unchanged: int


def export(
    graph: Graph,
    witness: str,
    out: files.StrPath,
    *,
    engine: str | None = None,
    images: bool = True,
    force: bool = False,
) -> list[SentPage]:
    """Write a zip that eScriptorium imports: every line with its best text, and with its status as its type.

    `out` is the zip, or a folder for it. The graph keeps a record of the lines, to tell later which were changed.
    """
    witness, path = witness_named(graph, witness), Path(out)
    path = path if path.suffix.lower() == ".zip" else path / f"{outputs.file_name(witness)}.zip"
    outputs.check_replaceable(path, about := f"the pages of {witness} for proofreading", force=force)

    def work(transaction: Transaction) -> list[Page]:
        pages = _drawn(list(_as_shown(transaction, witness, aligned_engine(transaction, witness, engine))))
        proofreading.record_sent(transaction, witness, pages)
        return pages

    sent = []
    pages = graph.write(work)
    with (
        outputs.replacing(path, about, force=force) as file,
        zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive,
    ):
        for page in track(pages, "Writing"):
            image = base_name(page.image)
            if images and os.path.isfile(page.image):
                archive.write(page.image, image, zipfile.ZIP_STORED)
            archive.writestr(f"{Path(image).stem}.xml", write_alto(page._replace(image=image), version="4-2"))
            sent.append(SentPage(page.name, image, len(page.lines), str(path)))
    return sent


def load(
    graph: Graph,
    paths: files.Paths,
    witness: str,
    engine: str | None = None,
    *,
    images: files.StrPath | None = None,
    author: str | None = None,
) -> Corrections:
    """Load a person's text of a witness's pages as decisions on their lines, all or none.

    Of a page that `export` sent, only the lines that were changed count, and those whose type was set to `accepted` or
    `rejected`. Pages and lines that are new are stored, without HTR.
    """
    witness, typed = witness_named(graph, witness), read_page_files(paths, images=images, unpack=True)

    def work(transaction: Transaction) -> Counter[str]:
        known = storage.engines(transaction, witness)
        chosen = aligned_engine(transaction, witness, engine) if known else engine_name(engine)
        rulings = list(_rulings(transaction, witness, chosen, typed))
        deciding = Deciding(transaction, TOPICS, author, chosen)
        for page, ruling in rulings:
            try:
                deciding.take(ruling)
            except RekError as error:
                raise InputError(page.file, f"{ruling.item}: {error} (nothing was stored)") from error
        deciding.finish()
        return Counter(ruling.action for _, ruling in rulings)

    counts, lines = graph.write(work), sum(len(page.lines) for page in typed)
    return Corrections(witness, len(typed), counts["correct"], counts["reject"], max(lines - counts.total(), 0))


def _as_shown(reader: Reader, witness: str, engine: str) -> Iterator[Page]:
    lines, corrections = defaultdict(list), read_corrections(reader, witness, engine)
    for line in read_alignment(reader, witness, engine):
        lines[line.page].append(line)
    for page in storage.read_pages(reader, witness, engine):
        yield proofreading.to_send(page, lines[page.name], corrections.get(page.name, {}))


def _drawn(pages: Sequence[Page]) -> list[Page]:
    """eScriptorium needs an image's name for each page, and a baseline for each line."""
    outlined = (with_outlines(page) for page in pages if page.image)
    drawn = [page._replace(lines=tuple(line for line in page.lines if line.polygon)) for page in outlined]
    if not any(page.lines for page in drawn):
        raise RekError(
            "these pages have no images or no outlines, which eScriptorium needs; `rek transcribe` finds them"
        )
    if left := sum(len(page.lines) for page in pages) - sum(len(page.lines) for page in drawn):
        log.warning("%d lines have no outline or no image, and are left out", left)
    counts = Counter(Path(page.image).stem for page in drawn)
    if shared := [page.name for page in drawn if counts[Path(page.image).stem] > 1]:
        raise RekError(
            f"the images of {some_names(shared)} have one name, by which eScriptorium cannot tell them apart"
        )
    return drawn


def _rulings(transaction: Transaction, witness: str, engine: str, typed: Sequence[Page]) -> list[tuple[Page, Ruling]]:
    """Store the new pages, lines and outlines, and give the decisions. eScriptorium names a page after its image."""
    stored = {page.name: page for page in storage.read_pages(transaction, witness, engine)}
    names = {Path(page.image).stem: name for name, page in stored.items() if page.image} | {
        name: name for name in stored
    }
    shown = {page.name: page for page in _as_shown(transaction, witness, engine)} if stored else {}
    sent, decided = proofreading.read_sent(transaction, witness), read_corrections(transaction, witness, engine)
    changed, rulings = [], []
    for page in typed:
        name = names.get(page.name, page.name)
        if name not in sent and proofreading.was_sent(page, {}):
            advice = "load it into the database that exported it, which knows what was changed"
            raise InputError(page.file, f"page {name} has rek's own text, and was not exported from here; {advice}")
        empty = page._replace(name=name, lines=(), engine=engine)
        merged = merge(stored.get(name, empty), shown.get(name, empty), page)
        changed += [merged.page] * (merged.page != stored.get(name))
        rejected = {line.id for line in shown.get(name, empty).lines if line.type == proofreading.REJECTED}
        for line, action, text, reason in proofreading.proofread(merged.lines, sent.get(name, {}), merged.replaced):
            if text.strip() != decided.get(name, {}).get(line) if text else line not in rejected:
                rulings.append((page, Ruling(f"{witness}/{name}/{line}", action, text, reason=reason)))
    if changed:
        replace_pages(transaction, witness, changed)
        log.warning("%s got new lines or outlines; run `rek align %s`", some_names([p.name for p in changed]), witness)
    return rulings
