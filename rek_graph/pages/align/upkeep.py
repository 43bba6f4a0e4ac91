"""Keeping aligned lines in step with the text and with decisions."""

from collections.abc import Collection, Mapping, Sequence
from functools import cache
from itertools import groupby
from typing import TYPE_CHECKING

from rek_graph.edition.testimony.storage import verses_near
from rek_graph.model.books import BOOK_NUMBER
from rek_graph.model.positions import STEP, book_of, span_of_books
from rek_graph.store.graph import Reader, Row, Transaction

if TYPE_CHECKING:
    from rek_graph.pages.align.rivals import RivalsOf
    from rek_graph.pages.align.storage import StoredLine


def positions_near(reader: Reader, books: Sequence[str], verses: Collection[int] | None = None) -> range:
    """The positions in which a change to these verses can alter a witness's text, or else all those of the books."""
    near = [verse for book in books for verse in verses_near(reader, book, verses or ())]
    return range(min(near), max(near) + STEP) if near else span_of_books(books)


def outdate(transaction: Transaction, books: Sequence[str], verses: Collection[int] | None = None) -> None:
    """Mark as stale the lines of these books whose witness's words have changed, and link the others to their tokens.

    A stale line whose words have come back is sound again. With `verses`, only the lines near them are looked at.
    """
    within = positions_near(transaction, books, verses)
    rows = transaction.traverse("placed-lines", start=within.start, stop=within.stop) if within else []
    if not rows:
        return
    from rek_graph.pages.align.storage import read_rivals, stored_lines

    placed = {row[0]: row for row in rows}
    rivals_of = cache(lambda names: read_rivals(transaction, names))
    for witness, group in groupby(stored_lines(row[3:] for row in rows), lambda stored: stored.witness):
        lines = [one for one in group if book_of(one.line.verse) in books or book_of(placed[one.id][1]) in books]
        if lines:
            _outdate_lines(transaction, witness, lines, placed, rivals_of)


def _outdate_lines(
    transaction: Transaction,
    witness: str,
    lines: Sequence["StoredLine"],
    placed: Mapping[str, Row],
    rivals_of: "RivalsOf",
) -> None:
    from rek_graph.pages.align.basis import Bases, reads_a_rival
    from rek_graph.pages.align.storage import link_lines, outcome_row, read_line_decisions, read_running_text

    names = {book_of(at) for stored in lines for at in (stored.line.verse, placed[stored.id][1])}
    books = tuple(sorted(names, key=BOOK_NUMBER.__getitem__))
    bases, decisions = Bases(read_running_text(transaction, witness, books)), read_line_decisions(transaction, witness)
    rows, links, misplaced = [], [], []
    for stored in lines:
        line, identifier = bases.find(stored.line, stored.basis), stored.id
        positions = [] if line.stale else [bases.positions[word] for word in bases.span(line)]
        # What passed for a misreading may now be a form that other witnesses have.
        if positions and line.truth and line.edits and reads_a_rival(line, positions, rivals_of(books)):
            line, positions = line._replace(stale=True), []
        if line != stored.line:
            row = outcome_row(identifier, stored._replace(line=line).decided(decisions))
            rows.append(row | {"offset": line.offset, "stale": line.stale})
        if (linked := set(placed[identifier][2] or ())) != set(positions):
            links.append((identifier, positions))
            misplaced += [identifier] if linked and not line.stale else []
    transaction.update("Line", rows)
    if any(row["stale"] for row in rows):
        transaction.unlink("ALIGNS_TO", source={"witness": witness, "stale": True})
    if misplaced:
        transaction.unlink("ALIGNS_TO", source={"id": misplaced})
    link_lines(transaction, links)
