"""Keeping aligned lines in step with the text and with decisions."""

from collections.abc import Collection, Sequence
from functools import cache
from typing import TYPE_CHECKING

from rek_graph.edition.testimony.storage import verses_near
from rek_graph.model.positions import END, STEP, book_of, position, span_of_books
from rek_graph.pages.align.storage import (
    link_lines,
    outcome_row,
    read_line_decisions,
    read_lines,
    read_rivals,
    read_running_text,
)
from rek_graph.store.graph import Reader, Transaction

if TYPE_CHECKING:  # NumPy is slow to import
    from rek_graph.pages.align.rivals import RivalsOf


def positions_near(reader: Reader, books: Sequence[str], verses: Collection[int] | None = None) -> range:
    """The positions in which a change to these verses can alter a witness's text, or else all those of the books."""
    near = [verse for book in books for verse in verses_near(reader, book, verses or ())]
    return range(min(near), max(near) + STEP) if near else span_of_books(books)


def with_lines(reader: Reader, within: range) -> list[str]:
    """The witnesses that have lines placed on these positions."""
    rows = reader.traverse("paged-witnesses", start=within.start, stop=within.stop) if within else ()
    return sorted(witness for (witness,) in rows)


def outdate(transaction: Transaction, books: Sequence[str], verses: Collection[int] | None = None) -> None:
    """Mark as stale the lines of these books whose witness's words have changed, and link the others to their tokens.

    A stale line whose words have come back is sound again. With `verses`, only the lines near them are looked at.
    """
    within, rivals_of = positions_near(transaction, books, verses), cache(lambda names: read_rivals(transaction, names))
    for witness in with_lines(transaction, within):
        _outdate(transaction, witness, within, rivals_of)


def _outdate(transaction: Transaction, witness: str, within: range, rivals_of: "RivalsOf") -> None:
    from rek_graph.pages.align.basis import Bases, reads_a_rival

    where = {"witness": witness, "verse": range(1, within.stop), "last_verse": range(within.start, END)}
    lines, decisions = read_lines(transaction, **where), read_line_decisions(transaction, witness)
    books = tuple(sorted({book_of(at) for one in lines for at in (one.line.verse, one.last_verse)}, key=position))
    bases, rows, links = Bases(read_running_text(transaction, witness, books)), [], []
    for stored in lines:
        line = bases.find(stored.line, stored.basis)
        positions = [] if line.stale else [bases.positions[word] for word in bases.span(line)]
        # What passed for a misreading may now be a form that other witnesses have.
        if positions and line.truth and line.edits and reads_a_rival(line, positions, rivals_of(books)):
            line, positions = line._replace(stale=True), []
        if line != stored.line:
            row = outcome_row(stored.id, stored._replace(line=line).decided(decisions))
            rows.append(row | {"offset": line.offset, "stale": line.stale})
        links.append((stored.id, positions))
    transaction.update("Line", rows)
    link_lines(transaction, links, **where)
