"""Putting a reference text in place, with its corrections."""

from collections.abc import Collection, Sequence

from rek_graph.edition.dropping import check_kept
from rek_graph.edition.reference import storage as text
from rek_graph.edition.reference.corrections import corrected
from rek_graph.edition.reference.writing import PackedBook, correct_verse, delete_books, store_books
from rek_graph.edition.review.decisions import Topic
from rek_graph.edition.review.storage import decisions_in_force
from rek_graph.errors import RekError
from rek_graph.model.positions import STEP, book_of, verse_id
from rek_graph.model.text import Book
from rek_graph.store.graph import Reader, Transaction


def check_editions(reader: Reader, books: Sequence[Book | PackedBook]) -> None:
    """Refuse books that would displace another edition, or drop much of the loaded one."""
    loaded = text.loaded_books(reader)
    for book in books:
        if book.id in loaded and (edition := loaded[book.id].edition) != book.edition:
            raise RekError(f"{book.id} is loaded from {edition}; to put {book.edition} in its place, add --replace")
        if book.id in loaded:
            old = [verse for (verse,) in reader.select("Verse", ["position"], book=book.id)]
            check_kept(f"verses of {book.id}", old, iter(book.verses))


def replace_books(transaction: Transaction, books: Sequence[PackedBook], replace: bool = False) -> list[str]:
    """Store books in place of the loaded ones, with their corrections. Gives those that changed."""
    if not replace:
        check_editions(transaction, books)
    digests = {row[0]: row[1] for row in transaction.select("Book", ["id", "digest"])}
    changed = [book for book in books if digests.get(book.id) != book.digest]
    names = [book.id for book in changed]
    delete_books(transaction, [name for name in names if name in digests])
    store_books(transaction, changed)
    decisions = decisions_in_force(transaction, Topic.REFERENCE, names)
    apply_corrections(transaction, {decision.verse for decision in decisions})
    return names


def apply_corrections(transaction: Transaction, verses: Collection[int]) -> None:
    """Bring verses into step with the decisions now in force on their words."""
    decisions = decisions_in_force(transaction, Topic.REFERENCE, sorted({book_of(verse) for verse in verses}))
    for verse in sorted(verses):
        if uncorrected := text.read_uncorrected(transaction, verse):
            own = [decision for decision in decisions if decision.verse == verse]
            tokens = [token for _, token in corrected(uncorrected, own)]
            if not 0 < len(tokens) < STEP - 1:
                raise RekError(f"{verse_id(verse)} must keep from 1 to {STEP - 2} words")
            correct_verse(transaction, verse, tokens, uncorrected)
