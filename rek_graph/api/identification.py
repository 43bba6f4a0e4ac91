"""Naming the passage on unlabelled pages, and the witness that they come from."""

from collections import defaultdict
from collections.abc import Collection

import numpy as np

from rek_graph import files
from rek_graph.edition.readings.lemmas import Hand
from rek_graph.edition.reference.storage import read_references, require_text
from rek_graph.edition.testimony.storage import all_sigla, read_tradition
from rek_graph.model.positions import book_of, verse_id
from rek_graph.pages.align import identity
from rek_graph.pages.align.arrays import ints, offsets
from rek_graph.pages.align.lines import Identification
from rek_graph.pages.align.text import RunningText
from rek_graph.pages.align.verdicts import Alignment
from rek_graph.pages.formats.reading import read_page_files
from rek_graph.store.graph import Graph, Reader


def identify(graph: Graph, paths: files.Paths, *, each: bool = False) -> list[Identification]:
    """Find the passages in these HTR files and rank the witnesses by their agreement. Nothing is stored.

    The pages are taken as leaves of one manuscript, which gives one result, or with `each` one by one.
    """
    pages = read_page_files(paths)
    bounds = offsets(ints(len(page.lines) for page in pages))
    groups = [(at, at + 1) for at in range(len(pages))] if each else [(0, len(pages))]

    def work(reader: Reader) -> list[Identification]:
        require_text(reader)
        alignment = Alignment(pages, RunningText(read_references(reader)))
        leaves = [identity.Leaves(alignment, np.arange(bounds[start], bounds[stop])) for start, stop in groups]
        wordings = _wordings(reader, {verse for own in leaves for verse in own.verses})
        return [
            identity.identify([page.name for page in pages[start:stop]], own, wordings)
            for (start, stop), own in zip(groups, leaves, strict=True)
        ]

    return graph.read(work)


def _wordings(reader: Reader, verses: Collection[int]) -> identity.Wordings:
    sigla, wanted = all_sigla(reader), {verse_id(verse): verse for verse in verses}
    tradition = read_tradition(reader, sigla, sorted(set(map(book_of, verses))))
    wordings: dict[int, dict[str, str]] = defaultdict(dict)
    for siglum in sigla:
        for book in tradition.books_of(siglum):
            for verse, _, text, _ in book.rows(Hand.PRESENT, None, tuple):
                if verse in wanted:
                    wordings[wanted[verse]][siglum] = text
    return wordings
