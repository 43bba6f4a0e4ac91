"""Seeing what a database holds, and taking things out of it."""

from functools import partial

from rek_graph.api.status import SourceStatus, Status, read_sources, read_status
from rek_graph.edition.names import witness_named
from rek_graph.model.books import book_id
from rek_graph.store.graph import Graph


def status(graph: Graph) -> Status:
    """The books and pages that are loaded, with their counts."""
    return graph.read(read_status)


def decisions_on_book(graph: Graph, book: str) -> int:
    """How many decisions and annotators' answers concern a book."""
    from rek_graph.api import removal

    return graph.read(partial(removal.decisions_on_book, book=book_id(book)))


def sources(graph: Graph) -> list[SourceStatus]:
    """Each source in each book that it reports."""
    return graph.read(read_sources)


def decisions_on_source(graph: Graph, source: str, book: str | None = None) -> int:
    """How many decisions concern an apparatus's entries, in one book or in all."""
    from rek_graph.api import removal

    return graph.read(partial(removal.decisions_on_source, source=source, book=book and book_id(book)))


def remove_source(graph: Graph, source: str, book: str | None = None, *, with_decisions: bool = False) -> None:
    """Remove an apparatus from one book or from all. Decisions that are kept apply again when it is loaded again."""
    from rek_graph.api import removal

    graph.write(
        partial(removal.remove_source, source=source, book=book and book_id(book), with_decisions=with_decisions)
    )


def decisions_on_pages(graph: Graph, witness: str | int, engine: str | None = None) -> int:
    """How many decisions would be left without their lines if these pages were removed."""
    from rek_graph.api import removal

    return graph.read(partial(removal.decisions_on_pages, witness=witness_named(graph, witness), engine=engine))


def remove_book(graph: Graph, book: str, *, with_decisions: bool = False) -> None:
    """Remove a book's text and apparatus. Decisions that are kept apply again when it is loaded again."""
    from rek_graph.api import removal

    graph.write(partial(removal.remove_book, book=book_id(book), with_decisions=with_decisions))


def remove_pages(graph: Graph, witness: str | int, engine: str | None = None, *, with_decisions: bool = False) -> None:
    """Remove a witness's pages, or one engine's lines of them. Decisions that are kept apply again on reloading."""
    from rek_graph.api import removal

    graph.write(
        partial(
            removal.remove_pages, witness=witness_named(graph, witness), engine=engine, with_decisions=with_decisions
        )
    )
