"""What must follow each kind of change, in order. Each step replaces what it derived before."""

from collections.abc import Collection, Sequence

from rek_graph.graph.engine import Transaction
from rek_graph.updates import alignments, anchors, extents, mentions, printed, transcriptions


def text_changed(transaction: Transaction, books: Sequence[str], verses: Collection[int] | None = None) -> None:
    """These books' Book, Verse and Token nodes were made anew, or only some verses' words were corrected."""
    anchors.reanchor(transaction, books, verses)
    transcriptions.recollate(transaction, books)
    mentions.remap(transaction, books)
    apparatus_changed(transaction, books, verses)


def entries_decided(transaction: Transaction, books: Sequence[str], verses: Collection[int]) -> None:
    """A decision on an entry of these verses was made or undone."""
    anchors.reanchor(transaction, books, verses)
    apparatus_changed(transaction, books, verses)


def apparatus_changed(transaction: Transaction, books: Sequence[str], verses: Collection[int] | None = None) -> None:
    """These books' lemmas, readings or citations changed: everywhere, or only in some verses."""
    printed.compare(transaction, books)
    if verses is None:
        extents.restate(transaction, books)
    alignments.outdate(transaction, books, verses)
