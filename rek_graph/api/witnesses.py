"""Witnesses: their texts, their descriptions, and how each word came about."""

from collections.abc import Iterator
from itertools import chain

from rek_graph.graph import text, witnesses
from rek_graph.graph.engine import Graph, Reader
from rek_graph.model.apparatus import Hand
from rek_graph.model.passage import Passage, parse_passage
from rek_graph.model.table import Table
from rek_graph.model.witness import WitnessVerse
from rek_graph.reconstruct.book import WitnessBook

COLUMNS = ("witness", "verse", "status", "text", "uncertain")


def reconstruct(
    graph: Graph,
    witness: str | int | None,
    passage: str | None = None,
    *,
    hand: str = "present",
    assume_complete: bool = False,
) -> Iterator[WitnessVerse]:
    """The verses of one witness, or of all if `witness` is None, with the evidence for each word."""
    books, wanted = _read(graph, witness, passage, assume_complete)
    return chain.from_iterable(book.verses(Hand(hand), wanted) for book in books)


def text_table(
    graph: Graph,
    witness: str | int | None,
    passage: str | None = None,
    *,
    hand: str = "present",
    assume_complete: bool = False,
) -> Table:
    """The same verses as a stream of plain rows, which is many times quicker."""
    books, wanted = _read(graph, witness, passage, assume_complete)
    return Table(COLUMNS, chain.from_iterable(book.rows(Hand(hand), wanted) for book in books))


def _read(
    graph: Graph, witness: str | int | None, passage: str | None, assume_complete: bool
) -> tuple[Iterator[WitnessBook], Passage | None]:
    wanted = parse_passage(passage) if passage else None

    def read(reader: Reader) -> Iterator[WitnessBook]:
        loaded = text.require_text(reader, [wanted.book] if wanted else [])
        sigla = witnesses.all_sigla(reader) if witness is None else [witnesses.require_witness(reader, witness)]
        tradition = witnesses.read_tradition(reader, sigla, [wanted.book] if wanted else loaded, assume_complete)
        return chain.from_iterable(map(tradition.books_of, sigla))

    return graph.read(read), wanted
