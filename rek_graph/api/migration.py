"""Bringing a database of format 1 up to format 2.

The engine adds the new labels and properties, as null. The steps here fill them in from what is stored. Only the books
with decisions on entries change otherwise. A server commits them a book at a time and records the new format last, so
after a kill they all run again: each must give the same graph when it is repeated.
"""

import logging
from collections.abc import Callable, Sequence

from rek_graph.api import upkeep
from rek_graph.apparatus.footing import add_footings
from rek_graph.apparatus.migration import add_codes
from rek_graph.edition import migration as edition
from rek_graph.edition.reference.rulings import Words
from rek_graph.edition.reference.writing import name_works
from rek_graph.edition.review.decisions import Topic
from rek_graph.edition.review.migration import identify_decisions
from rek_graph.edition.review.storage import read_decisions
from rek_graph.edition.review.topics import relink
from rek_graph.pages import upkeep as pages
from rek_graph.pages.align.rulings import Lines
from rek_graph.pages.align.storage import code_objections
from rek_graph.store.graph import FORMAT, Graph, Transaction


def _apply_decisions(transaction: Transaction, books: Sequence[str]) -> None:
    """Format 1 applied only the latest decision on an entry, and linked none to what it is about."""
    upkeep.entries_decided(transaction, read_decisions(transaction, topic=Topic.ENTRY.value, scope=books))
    relink(transaction, Words, books)


def _link_lines(transaction: Transaction) -> None:
    relink(transaction, Lines, [witness for (witness,) in transaction.select("Witness", ["id"])])


FOR_THE_GRAPH: Sequence[Callable[[Transaction], None]] = (
    edition.describe_sigla,
    code_objections,
    identify_decisions,
    _link_lines,
)
"""These run first, in order."""
FOR_BOOKS: Sequence[Callable[[Transaction, Sequence[str]], None]] = (
    edition.assign_sources,
    name_works,
    edition.record_testimony,
    add_codes,
    add_footings,
    _apply_decisions,
)

_FIRST, _LAST = "first", "last"

log = logging.getLogger(__name__)


def migrate(graph: Graph) -> None:
    """Run every step, and say so."""
    was = graph.format()
    # Until the write begins, a file has only the labels and properties of its own format.
    books = [book for _, book in sorted(map(tuple, graph.select("Book", ["position", "id"])))]
    graph.write_each([_FIRST, *books, _LAST], _migrate)
    log.info("%s was migrated from format %d to %d, which earlier releases cannot open", graph.name, was, FORMAT)


def _migrate(transaction: Transaction, parts: Sequence[str]) -> None:
    if transaction.format() == FORMAT:  # another command has done it meanwhile
        return
    for step in FOR_THE_GRAPH if _FIRST in parts else ():
        step(transaction)
    if books := [part for part in parts if part not in (_FIRST, _LAST)]:
        for book_step in FOR_BOOKS:
            book_step(transaction, books)
    if _LAST in parts:
        pages.migrate(transaction)
        transaction.set_format(FORMAT)
