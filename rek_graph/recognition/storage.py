"""Which model and image each page's transcription was made from, so that no page is read twice."""

import time
from collections.abc import Iterable, Mapping, Sequence
from functools import partial

from rek_graph.pages.align.rulings import replace_pages
from rek_graph.pages.page import Page
from rek_graph.pages.storage import layout_id
from rek_graph.store.graph import Graph, Reader, Transaction

SECONDS_BETWEEN_WRITES = 10


def read_digests(reader: Reader, witness: str, engine: str) -> dict[str, str]:
    """The digest of each page that was recognised here, by its name. Pages that were loaded from files have none."""
    rows = reader.select("Layout", ["page", "recognised"], witness=witness, engine=engine)
    return {page: digest for page, digest in rows if digest}


def store_as_done(graph: Graph, witness: str, pages: Iterable[Page], digests: Mapping[str, str]) -> dict[str, int]:
    """Store pages every few seconds, and when the work is broken off. Gives the number of each one's lines."""
    waiting: list[tuple[Page, str]] = []
    lines, last_write = {}, time.monotonic()
    try:
        for page in pages:
            waiting.append((page, digests[page.name]))
            lines[page.name] = len(page.lines)
            if time.monotonic() - last_write > SECONDS_BETWEEN_WRITES:
                graph.write(partial(_store_recognised, witness=witness, pages=waiting))
                waiting, last_write = [], time.monotonic()
    finally:
        if waiting:
            graph.write(partial(_store_recognised, witness=witness, pages=waiting))
    return lines


def _store_recognised(transaction: Transaction, witness: str, pages: Sequence[tuple[Page, str]]) -> None:
    replace_pages(transaction, witness, [page for page, _ in pages])
    transaction.update(
        "Layout", ({"id": layout_id(witness, page.name, page.engine), "recognised": digest} for page, digest in pages)
    )
