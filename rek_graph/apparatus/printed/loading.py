"""Reading transcribed pages of Kennicott's edition. `api.apparatus.load` stores them."""

import logging
from collections.abc import Sequence
from pathlib import Path

from rek_graph.apparatus.printed.differences import differences
from rek_graph.apparatus.printed.edition import Edition, read_edition
from rek_graph.edition.reference.storage import read_references, require_text
from rek_graph.model.books import book_id
from rek_graph.model.positions import book_of, verse_id
from rek_graph.pages.formats.reading import read_page_files
from rek_graph.store.engine import Graph

log = logging.getLogger(__name__)


def read(graph: Graph, paths: Sequence[Path], book: str | None = None) -> Edition:
    """The entries on these pages, and the reference text as they print it. Nothing is stored."""
    if not paths:
        return Edition()
    pages, book = read_page_files(paths), book and book_id(book)
    require_text(graph, [book] if book else [])
    references = read_references(graph)
    edition = read_edition(pages, references, book)
    for text in edition.texts:
        for difference in differences(text, references[book_of(text.verse)]):
            if difference.printed is None:
                verse = verse_id(difference.position)
                log.warning(
                    "%s:%d: part of %s is lost or garbled, and is not compared", text.file, difference.line, verse
                )
    return edition
