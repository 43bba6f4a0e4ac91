"""Anchoring the apparatus in the graph: when it is loaded, and again when its text or a decision changes."""

from collections.abc import Collection, Mapping, Sequence

from rek_graph.anchor.book import Anchored, anchor_entries
from rek_graph.anchor.decisions import misfits
from rek_graph.graph import apparatus
from rek_graph.graph.decisions import decisions_in_force
from rek_graph.graph.engine import Reader, Transaction
from rek_graph.graph.text import read_references
from rek_graph.model.apparatus import Entry
from rek_graph.model.decision import Decision, Topic
from rek_graph.progress import track


def replace_entries(transaction: Transaction, entries: Mapping[str, Sequence[Entry]]) -> dict[str, Anchored]:
    """Anchor each book's entries under the decisions in force, and store them in place of its printed apparatus."""
    anchored = _anchor(transaction, entries)
    apparatus.delete_lemmas(transaction, list(entries))
    lemmas = [lemma for book in anchored.values() for lemma in book.lemmas]
    apparatus.store_lemmas(transaction, lemmas, [problem for book in anchored.values() for problem in book.problems])
    return anchored


def reanchor(transaction: Transaction, books: Sequence[str], verses: Collection[int] | None = None) -> None:
    """Anchor these books' entries again, or only some verses', under the decisions in force."""
    if entries := apparatus.read_entries(transaction, books):
        replace_entries(transaction, entries)


def unfit_decisions(reader: Reader, books: Sequence[str]) -> list[Decision]:
    """The decisions in force on these books' entries that anchoring ignores, because the entry or its words changed."""
    decisions = decisions_in_force(reader, Topic.ENTRY, books)
    decided = sorted({decision.scope for decision in decisions})
    entries, references = apparatus.read_entries(reader, decided), read_references(reader, decided)
    return sorted(
        decision
        for book in decided
        for decision in misfits(
            [own for own in decisions if own.scope == book], entries.get(book, ()), references.get(book, {})
        )
    )


def _anchor(reader: Reader, entries: Mapping[str, Sequence[Entry]]) -> dict[str, Anchored]:
    books = list(entries)
    references = read_references(reader, books)
    decisions = [*decisions_in_force(reader, Topic.ENTRY, books), *decisions_in_force(reader, Topic.REFERENCE, books)]
    return {
        book: anchor_entries(entries[book], references.get(book, {}), [own for own in decisions if own.scope == book])
        for book in track(books, "Anchoring")
    }
