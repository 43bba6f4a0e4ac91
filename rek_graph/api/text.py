"""Loading the reference text."""

from collections.abc import Sequence

from rek_graph import files
from rek_graph.graph import text
from rek_graph.graph.engine import Graph, Transaction
from rek_graph.model.text import Book
from rek_graph.progress import track
from rek_graph.reference.formats import SUFFIXES, read_text
from rek_graph.updates import cascade


def load(graph: Graph, paths: files.Paths) -> list[text.LoadedBook]:
    """Load the books in these files or folders."""
    books = [book for path in track(files.find(paths, SUFFIXES), "Reading") for book in read_text(path)]
    graph.write_each(books, store)
    loaded = text.loaded_books(graph)
    return [loaded[book.id] for book in books]


def store(transaction: Transaction, books: Sequence[Book]) -> None:
    """Put books in place of the loaded ones."""
    loaded = text.loaded_books(transaction)
    replaced = [book.id for book in books if book.id in loaded]
    text.delete_books(transaction, replaced)
    text.store_books(transaction, books)
    if replaced:
        cascade.text_changed(transaction, replaced)
