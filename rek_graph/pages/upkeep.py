"""Keeping the readings that a witness's pages give in step with its lines."""

from collections.abc import Collection, Sequence

from rek_graph.edition.readings.writing import store_lemmas
from rek_graph.edition.reference.storage import loaded_books
from rek_graph.edition.sources import Source, SourceKind
from rek_graph.edition.upkeep import restate
from rek_graph.model.positions import END, STEP, book_of, position, span_of_books, verse_of
from rek_graph.pages.align.lines import AlignedLine
from rek_graph.pages.align.upkeep import positions_near, with_lines
from rek_graph.pages.laying import Laid, speaks
from rek_graph.pages.readings import FromPages, read_from_pages
from rek_graph.pages.storage import engines, has_spoken, read_paged_words
from rek_graph.pages.witness_texts import books_under, placed_lines
from rek_graph.store.graph import Transaction

_READING = ("id", "start", "stop", "text", "page", "line")
EVERYWHERE = range(END)


def lines_changed(
    transaction: Transaction, witness: str, within: range = EVERYWHERE, lines: Sequence[AlignedLine] | None = None
) -> None:
    """Work out again what a witness's pages say `within` some positions.

    `lines` are all those of a transcription that was just aligned, which saves reading them.
    """
    known = engines(transaction, witness)
    if lines is None or len(known) > 1:
        near = None if within == EVERYWHERE else (within.start, within.stop)
        lines = placed_lines(transaction, witness, known, near)[1]
    speaking = list(filter(speaks, lines))
    if not speaking and not has_spoken(transaction, witness):
        return
    old = read_paged_words(transaction, witness)
    loaded = list(loaded_books(transaction))
    books = books_under(transaction, witness, loaded, speaking, loaded)
    found = read_from_pages(Laid([book.without_pages() for book in books], speaking))
    paged = {verse: bits for verse, bits in old.items() if verse not in within}
    paged |= {verse: bits for verse, bits in found.paged.items() if verse in within}
    changed = {verse for verse, _ in old.items() ^ paged.items()} | _replace(transaction, witness, found, within)
    if changed:
        restate(transaction, sorted(set(map(book_of, changed)), key=position), changed, paged={witness: paged})


def text_changed(transaction: Transaction, books: Sequence[str], verses: Collection[int] | None) -> None:
    """Remove what pages said of words that are no longer the same. `readings_changed` must follow."""
    within = range(min(verses), max(verses) + STEP) if verses else span_of_books(books)
    for witness in with_lines(transaction, within):
        _replace(transaction, witness, FromPages({}, ()), within)


def readings_changed(transaction: Transaction, books: Sequence[str], verses: Collection[int] | None = None) -> None:
    """Lines in these books may have become stale or sound again, or the citations under them are others."""
    within = positions_near(transaction, books, verses)
    for witness in with_lines(transaction, within):
        lines_changed(transaction, witness, within)


def migrate(transaction: Transaction) -> None:
    """In format 1, pages gave no readings."""
    readings_changed(transaction, list(loaded_books(transaction)))


def _replace(transaction: Transaction, witness: str, found: FromPages, within: range) -> set[int]:
    """Store the lemmas that differ from the stored ones, and give their verses."""
    source = Source(SourceKind.PAGES, witness).id
    new = {
        (own.id, own.start, own.stop, own.text, spot.page, spot.line): lemma
        for lemma, spot in found.lemmas
        for own in lemma.readings
        if own.start in within
    }
    touching = {"start": range(within.stop), "stop": range(within.start + 1, END)}
    old = set(map(tuple, transaction.select("Reading", _READING, source=source, **touching)))
    changed = {verse_of(start) for _, start, *_ in old ^ new.keys()}
    if gone := sorted(name for name, *_ in old - new.keys()):
        transaction.delete("Reading", id=gone)
        transaction.delete("Lemma", id=[name.rpartition(".")[0] for name in gone])
    if added := [row for row in new if row not in old]:
        store_lemmas(transaction, [new[row] for row in added])
        transaction.update("Reading", ({"id": name, "page": page, "line": line} for name, *_, page, line in added))
    return changed
