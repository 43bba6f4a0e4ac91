"""Loading and reading the transcriptions of a witness's pages."""

import os
from collections.abc import Collection
from typing import NamedTuple

from rek_graph import files
from rek_graph.edition.names import witness_named
from rek_graph.edition.spreading import in_bulk
from rek_graph.errors import InputError
from rek_graph.pages import storage as stored
from rek_graph.pages.align.rulings import replace_pages
from rek_graph.pages.formats.reading import read_page_files
from rek_graph.pages.page import Page, engine_name
from rek_graph.pages.proofreading import read_sent, was_sent
from rek_graph.progress import track
from rek_graph.store.graph import Graph, Reader, Transaction


class LoadedPages(NamedTuple):
    """What one load stored. `images` counts the pages whose image was found."""

    witness: str
    engine: str
    pages: int
    lines: int
    images: int


@in_bulk()
def load(
    graph: Graph,
    paths: files.Paths,
    witness: str,
    engine: str | None = None,
    *,
    images: files.StrPath | None = None,
    fingerprint: bool = False,
) -> LoadedPages:
    """Load ALTO, PAGE, hOCR, plain text, METS or zips of them as a witness's pages, all or none.

    A page is named by its file's stem. Loading it again replaces what `engine` had read on it, and keeps every
    decision. `images` is the folder of the images, where they are not near the files. `fingerprint` keeps a hash of
    each image, so that the pages can be relinked after the images have gone.
    """
    witness, named, engine = witness_named(graph, witness), bool(engine), engine_name(engine)
    pages = read_page_files(paths, engine, images, unpack=True)
    if fingerprint:
        from rek_graph.pages.images.fingerprints import with_fingerprint

        pages = [with_fingerprint(page) for page in track(pages, "Hashing")]

    def work(transaction: Transaction) -> None:
        sent = read_sent(transaction, witness)
        for page in () if named else pages:
            if was_sent(page, sent.get(page.name, {})) and not _is_stored(transaction, witness, page):
                advice = "load a person's changes with --corrected, or new HTR of its lines with --engine NAME"
                raise InputError(page.file, f"page {page.name} has the text that rek exported, not HTR; {advice}")
        replace_pages(transaction, witness, pages)

    graph.write(work)
    found = sum(os.path.isfile(page.image) for page in pages)
    return LoadedPages(witness, engine, len(pages), sum(len(page.lines) for page in pages), found)


def _is_stored(reader: Reader, witness: str, page: Page) -> bool:
    """Faultless HTR is the same as its best text, and may be loaded again."""
    return [own.lines for own in stored.read_pages(reader, witness, page.engine, [page.name])] == [page.lines]


def read(graph: Graph, witness: str, engine: str | None = None, names: Collection[str] | None = None) -> list[Page]:
    """One transcription of a witness's pages, or of those with these names, in the order of their names."""
    witness = witness_named(graph, witness)
    return graph.read(
        lambda reader: stored.read_pages(reader, witness, stored.choose_engine(reader, witness, engine), names)
    )


def engines(graph: Graph, witness: str) -> list[str]:
    """The names of a witness's transcriptions."""
    return stored.engines(graph, witness_named(graph, witness))
