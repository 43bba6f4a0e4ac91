"""Witnesses' texts together with the places of their words on their own pages."""

import logging
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from rek_graph.edition.catalogue.reports import books_with_apparatus, cited_by_apparatus
from rek_graph.edition.reference.storage import loaded_books
from rek_graph.edition.testimony.book import WitnessBook
from rek_graph.edition.testimony.storage import Tradition, read_bases, read_tradition
from rek_graph.model.passage import Passage, parse_passage
from rek_graph.model.positions import STEP, book_of
from rek_graph.pages.align.lines import AlignedLine
from rek_graph.pages.laying import is_placed
from rek_graph.pages.page import DEFAULT_ENGINE
from rek_graph.pages.spots import with_spots
from rek_graph.store.graph import Reader

log = logging.getLogger(__name__)


class Paged(NamedTuple):
    """The aligned lines of one transcription of a witness's pages, and its books with those lines on them."""

    engine: str
    lines: Sequence[AlignedLine]
    books: Sequence[WitnessBook]

    @property
    def stale(self) -> int:
        """How many lines were aligned to a text that has changed since."""
        return sum(line.stale for line in self.lines)


class Texts(NamedTuple):
    """Some witnesses in some books. `paged` has those of them whose pages are loaded."""

    tradition: Tradition
    paged: Mapping[str, Paged]

    def books_of(self, siglum: str) -> Iterator[WitnessBook]:
        """The books in which something is known of a witness, in order."""
        return iter(self.paged[siglum].books) if siglum in self.paged else self.tradition.books_of(siglum)


def read_texts(
    reader: Reader,
    sigla: Sequence[str],
    books: Sequence[str],
    assume_complete: bool = False,
    engine: str | None = None,
    near: Passage | None = None,
    source: str | None = None,
) -> Texts:
    """What the apparatus and the pages say of these witnesses in these books, or what one `source` alone says.

    With `near`, only the pages and citations about it are read.
    """
    if source:
        return Texts(read_tradition(reader, sigla, books, assume_complete, source, near), {})
    engines = defaultdict(set)
    for siglum, name in reader.select("Layout", ["witness", "engine"], witness=list(sigla)):
        engines[siglum].add(name)
    paged = {
        siglum: _read_paged(reader, siglum, books, assume_complete, [engine] if engine else sorted(names), near)
        for siglum, names in engines.items()
        if engine is None or engine in names
    }
    unpaged = [one for one in sigla if one not in paged]
    return Texts(read_tradition(reader, unpaged, books, assume_complete, near=near), paged)


def warn_of_stale(siglum: str, lines: int) -> None:
    """Tell the user if lines are left out of a witness's text."""
    if lines:
        log.warning("%s stale lines of %s are left out; run `rek align` again", lines, siglum)


def why_unknown(reader: Reader, siglum: str, passage: str | None) -> str:
    """Why a witness has no verses, and what to do."""
    unknown = f"nothing is known of witness {siglum}" + (f" in {passage}" if passage else "")
    book = passage and parse_passage(passage).book
    if not cited_by_apparatus(reader, [siglum]):
        if reader.select("Layout", ["id"], witness=siglum):
            return f"{unknown}: no line of its pages is accepted{' there' if book else ''}; see `rek align {siglum}`"
        return f"{unknown}: no loaded apparatus cites it"
    if book and not books_with_apparatus(reader, [book]):
        return f"{unknown}: no apparatus of {book} is loaded"
    return f"{unknown}: it is neither cited nor collated there; --assume-complete takes its silence as agreement"


def placed_lines(
    reader: Reader, witness: str, engines: Sequence[str], near: tuple[int, int] | None = None
) -> tuple[str, Sequence[AlignedLine]]:
    """The transcription that speaks for a witness, and its lines: the first with any placed, from the default one.

    With `near`, a start and a stop, it is enough that the lines about those positions are there.
    """
    from rek_graph.pages.align.storage import read_alignment  # slow to import, and most witnesses have no pages

    pages = None
    if near and len(engines) == 1:  # choosing among several needs all their lines
        stretch = {"start": near[0] - STEP**2, "stop": near[1] + STEP**2}  # verses may be out of order
        pages = [page for (page,) in reader.traverse("pages-near", witness=witness, **stretch)]
    ordered = sorted(engines, key=lambda engine: (engine != DEFAULT_ENGINE, engine))
    alignments = ((engine, read_alignment(reader, witness, engine, pages)) for engine in ordered)
    return next((pair for pair in alignments if any(map(is_placed, pair[1]))), ("".join(ordered[:1]), []))


def books_under(
    reader: Reader,
    siglum: str,
    books: Sequence[str],
    lines: Sequence[AlignedLine],
    loaded: Sequence[str],
    assume_complete: bool = False,
) -> list[WitnessBook]:
    """The witness in each of these books that has lines, and in those into which or from which a line may run on."""
    begun = {book_of(verse) for verse in {line.verse for line in lines if is_placed(line)}}
    pairs = [pair for pair in zip(loaded, [*loaded[1:], *loaded[-1:]], strict=True) if pair[0] in begun]
    wanted = {book for pair in pairs if set(pair) & set(books) for book in pair}
    tradition = read_tradition(reader, [siglum], wanted, assume_complete)
    bases = {**tradition.bases, **read_bases(reader, sorted(wanted - tradition.bases.keys()))}
    return [tradition._replace(bases=bases).book(siglum, book) for book in loaded if book in bases]


def _read_paged(
    reader: Reader, siglum: str, books: Sequence[str], assume_complete: bool, engines: list[str], near: Passage | None
) -> Paged:
    engine, lines = placed_lines(reader, siglum, engines, near and (near.start, near.stop))
    loaded = list(loaded_books(reader))
    found = {
        book.base.book: book
        for book in with_spots(books_under(reader, siglum, books, lines, loaded, assume_complete), lines)
    }
    others = read_tradition(reader, [siglum], [book for book in books if book not in found], assume_complete)
    found |= {book.base.book: book for book in others.books_of(siglum)}
    return Paged(
        engine, lines, [found[book] for book in loaded if book in books and book in found and found[book].is_known]
    )
