"""Witnesses: their texts, their descriptions, and how each word came about."""

import logging
from collections.abc import Callable, Iterator, Sequence
from itertools import chain

from rek_graph import files
from rek_graph.edition import names
from rek_graph.edition.catalogue import storage as catalogue
from rek_graph.edition.readings.lemmas import Hand, hand_named
from rek_graph.edition.reference import storage as text
from rek_graph.edition.selection import EVERYTHING, Selection, choose
from rek_graph.edition.spreading import in_bulk
from rek_graph.edition.testimony import storage as witnesses
from rek_graph.edition.testimony.added_verses import added_verses, numbered_verses
from rek_graph.edition.testimony.book import Printed, WitnessBook, printed
from rek_graph.edition.testimony.explanation import Step, explain_verse
from rek_graph.edition.witness import Description, Profile, WitnessVerse
from rek_graph.errors import RekError
from rek_graph.model.passage import Passage
from rek_graph.model.table import Table
from rek_graph.pages import witness_texts as page_texts
from rek_graph.store.graph import Graph, Reader, T, Transaction

COLUMNS = ("witness", "verse", "status", "text", "uncertain")

log = logging.getLogger(__name__)


class Reconstruction:
    """Some witnesses' texts in one hand. It needs no open database, and may be gone through any number of times."""

    def __init__(self, texts: page_texts.Texts, sigla: Sequence[str], passage: Passage | None, hand: Hand) -> None:
        self._texts, self._sigla, self._passage, self._hand = texts, sigla, passage, hand

    def __iter__(self) -> Iterator[WitnessVerse]:
        """The verses, with the evidence for each word."""
        return chain.from_iterable(map(self._verses, self._books()))

    def table(self) -> Table:
        """The same verses as a stream of rows of text, which is many times quicker."""
        runs: Iterator[tuple[str, list[tuple[str, ...]]]] = self.runs(tuple)
        return Table(COLUMNS, chain.from_iterable(map((siglum,).__add__, rests) for siglum, rests in runs))

    def runs(self, form: Callable[[Printed], T]) -> Iterator[tuple[str, list[T]]]:
        """Those rows by witness and book: its siglum, and the `form` of the other cells of each. Like rows share it."""
        for book in self._books():
            if added_verses(book.changes):
                yield book.siglum, [form(printed(verse)) for verse in self._verses(book)]
            else:
                yield book.siglum, book.rows(self._hand, self._passage, form)

    def _verses(self, book: WitnessBook) -> Iterator[WitnessVerse]:
        return numbered_verses(book, self._hand, self._passage)

    def _books(self) -> Iterator[WitnessBook]:
        return chain.from_iterable(map(self._texts.books_of, self._sigla))


def reconstruct(
    graph: Graph,
    witness: str | int | None,
    passage: str | None = None,
    *,
    hand: str = "present",
    assume_complete: bool = False,
    source: str | None = None,
    selection: Selection = EVERYTHING,
) -> Reconstruction:
    """The verses of one witness, or of all if `witness` is None, in each witness's own order.

    `hand` is `present` or `first`. A verse of which nothing is known is left out, unless `assume_complete` takes every
    silence as agreement. With a `source`, only what that says counts. A `selection` narrows all the witnesses to some.
    """

    def read(reader: Reader) -> Reconstruction:
        wanted = witnesses.require_passage(reader, passage)
        books = [wanted.book] if wanted else list(text.require_text(reader))
        sigla, texts = _texts(reader, witness, books, assume_complete, source, selection)
        for siglum, paged in texts.paged.items():
            page_texts.warn_of_stale(siglum, paged.stale)
        return Reconstruction(texts, sigla, wanted, hand_named(hand))

    with in_bulk():
        return graph.read(read)


def _texts(
    reader: Reader,
    witness: str | int | None,
    books: Sequence[str],
    assume_complete: bool,
    source: str | None,
    selection: Selection = EVERYTHING,
) -> tuple[list[str], page_texts.Texts]:
    sigla = _chosen(reader, witness, source := source and names.require_source(reader, source), selection)
    return sigla, page_texts.read_texts(reader, sigla, books, assume_complete, source=source)


def _chosen(
    reader: Reader, witness: str | int | None, source: str | None, selection: Selection = EVERYTHING
) -> list[str]:
    if selection.narrows:
        if witness is not None:
            raise RekError("name one witness, or select some, but not both")
        return list(choose(reader, selection._replace(source=source or selection.source, leningrad=True)).witnesses)
    if witness is None:
        return names.reported_by(reader, source) if source else witnesses.all_sigla(reader)
    return [witnesses.require_reported(reader, witness, source)]


def why_unknown(graph: Graph, witness: str | int, passage: str | None = None, *, source: str | None = None) -> str:
    """A sentence that says why a witness has no verses, and what to do."""
    return page_texts.why_unknown(graph, witnesses.require_witness(graph, witness, source), passage)


def explain(
    graph: Graph,
    witness: str | int,
    passage: str,
    *,
    hand: str = "present",
    assume_complete: bool = False,
    source: str | None = None,
) -> dict[int, list[Step]]:
    """How each word came about, down to the printed entries, by the position of its verse."""
    from rek_graph.apparatus.faults import repairs_for
    from rek_graph.edition.readings.storage import read_lemmas, read_problems

    def read(reader: Reader) -> dict[int, list[Step]]:
        wanted = witnesses.require_passage(reader, passage)
        if wanted is None:
            raise RekError("name the verse to explain, such as Ruth.1.1")
        (siglum,), texts = _texts(reader, witness, [wanted.book], assume_complete, source)
        book = next(texts.books_of(siglum), None)
        book = book or WitnessBook(siglum, witnesses.read_bases(reader, [wanted.book])[wanted.book], (), None)
        lemmas = read_lemmas(reader, *wanted)
        entries = {reading.id: one for one in lemmas for reading in one.readings} | {one.id: one for one in lemmas}
        verses = filter(wanted.holds, book.full_order(hand_named(hand)))
        repairs = repairs_for(siglum, read_problems(reader, [wanted.book]))
        return {verse: explain_verse(book, verse, hand_named(hand), entries, repairs) for verse in verses}

    return graph.read(read)


def describe(
    graph: Graph, witness: str | int | None = None, *, source: str | None = None, selection: Selection = EVERYTHING
) -> list[Profile]:
    """Every witness in the order of their sigla, or those selected, or only one, with its description and extent."""

    def read(reader: Reader) -> list[Profile]:
        if witness is None and not source and not selection.narrows:
            return catalogue.read_profiles(reader)
        return catalogue.read_profiles(
            reader, _chosen(reader, witness, source and names.require_source(reader, source), selection)
        )

    return graph.read(read)


def load_catalogue(graph: Graph, paths: files.Paths, *, source: str | None = None) -> list[Description]:
    """Load descriptions from CSV or TSV. With a `source`, the sigla of the rows are that source's.

    Empty cells keep what is stored, except under `collated`, `lacunae` and `same_as`.
    """
    from rek_graph.api import upkeep
    from rek_graph.edition.catalogue.reader import SUFFIXES, read_catalogue_file

    references = text.read_references(graph)
    loaded = {witness for (witness,) in graph.select("Witness", ["id"])}
    descriptions: list[Description] = []
    replaced: set[tuple[str, str]] = set()
    for path in files.find(paths, SUFFIXES):
        own, fields, others = read_catalogue_file(path, references, names.catalogued(graph, source), loaded)
        descriptions += own
        replaced.update(
            (one.siglum, field) for one in own for field in fields if field in ("collated", "lacunae", "same_as")
        )
        if others:
            log.info("%s: the columns %s are kept and shown, but nothing rests on them", path, ", ".join(others))

    def store(transaction: Transaction) -> None:
        declared, joins = catalogue.read_declared(transaction), names.read_joins(transaction)
        catalogue.store_catalogue(transaction, descriptions, replaced)
        if (joined := names.read_joins(transaction) != joins) or catalogue.read_declared(transaction) != declared:
            upkeep.catalogue_changed(transaction, joined)

    graph.write(store)
    return list(catalogue.read_catalogue(graph, sorted({one.siglum for one in descriptions})).values())
