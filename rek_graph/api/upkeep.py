"""What must follow each kind of change, in order, inside its transaction. Only this module knows all the subjects."""

from collections.abc import Collection, Mapping, Sequence

from rek_graph.apparatus import collations
from rek_graph.apparatus import upkeep as apparatus
from rek_graph.apparatus.printed import upkeep as printed
from rek_graph.apparatus.rulings import Entries
from rek_graph.edition import upkeep as edition
from rek_graph.edition.editing.choices import Choices
from rek_graph.edition.readings.classifying import Kinds, settle_kinds
from rek_graph.edition.reference import upkeep as reference
from rek_graph.edition.reference.rulings import Words
from rek_graph.edition.reference.storage import loaded_books
from rek_graph.edition.reference.writing import PackedBook, pack_book
from rek_graph.edition.review.decisions import Decision
from rek_graph.edition.review.topics import relink
from rek_graph.edition.testimony.tables import Regrouped
from rek_graph.entities import upkeep as entities
from rek_graph.model.text import Book
from rek_graph.pages import upkeep as pages
from rek_graph.pages.align import upkeep as lines
from rek_graph.store.graph import Transaction
from rek_graph.study.transcriptions import upkeep as transcriptions


def replace_books(transaction: Transaction, books: Sequence[Book | PackedBook], replace: bool = False) -> None:
    """Store books in place of the loaded ones."""
    packed = [pack_book(book) if isinstance(book, Book) else book for book in books]
    if changed := reference.replace_books(transaction, packed, replace):
        text_changed(transaction, changed)


def words_decided(transaction: Transaction, decisions: Sequence[Decision]) -> None:
    """These decisions on reference words were made or undone."""
    books, verses = _loaded(transaction, decisions)
    if books:
        reference.apply_corrections(transaction, verses)
        text_changed(transaction, books, verses)


def text_changed(transaction: Transaction, books: Sequence[str], verses: Collection[int] | None = None) -> None:
    """These books' Book, Verse and Token nodes were made anew, or only some verses' words were corrected."""
    pages.text_changed(transaction, books, verses)
    apparatus.reanchor(transaction, books, verses)
    collations.recollate(transaction, books)
    transcriptions.recollate(transaction, books)
    entities.remap(transaction, books)
    if verses is not None:  # a word's lexeme bears on the kinds of readings all through its book
        verses = {*verses, *settle_kinds(transaction, books)}
    readings_changed(transaction, books, verses)


def entries_decided(transaction: Transaction, decisions: Sequence[Decision]) -> None:
    """These decisions on entries were made or undone."""
    books, verses = _loaded(transaction, decisions)
    if books:
        apparatus.reanchor(transaction, books, verses)
        collations.recollate(transaction, books)
        readings_changed(transaction, books, verses)


def kinds_decided(transaction: Transaction, decisions: Sequence[Decision]) -> None:
    """These decisions on the kinds of readings were made or undone. No witness's text changes."""
    books, verses = _loaded(transaction, decisions)
    edition.restate(transaction, books, verses | settle_kinds(transaction, books))


def catalogue_changed(transaction: Transaction, joined: bool) -> None:
    """What a catalogue states of extents changed, and perhaps which sigla are `joined` in one witness."""
    books = list(loaded_books(transaction))
    if joined:
        collations.recollate(transaction, books)
    readings_changed(transaction, books)


def _loaded(transaction: Transaction, decisions: Sequence[Decision]) -> tuple[list[str], set[int]]:
    books = sorted({decision.scope for decision in decisions} & loaded_books(transaction).keys())
    return books, {decision.verse for decision in decisions if decision.scope in books}


def readings_changed(
    transaction: Transaction,
    books: Sequence[str],
    verses: Collection[int] | None = None,
    fresh: Mapping[str, Regrouped] | None = None,
) -> None:
    """These books' lemmas, readings or citations changed: everywhere, or only in some verses. See `restate`."""
    printed.compare(transaction, books)
    verses, swayed = edition.restate(transaction, books, verses, fresh=fresh)
    lines.outdate(transaction, books, verses)
    pages.readings_changed(transaction, books, verses)
    for rules in (Words, Entries, Kinds, Choices):
        relink(transaction, rules, books)
    if swayed:
        readings_changed(transaction, swayed)
