"""What must follow each kind of change, in order."""

from collections.abc import Collection, Sequence

from rek_graph.graph.engine import Transaction
from rek_graph.updates import alignments, anchors, extents, mentions, transcriptions


def text_changed(transaction: Transaction, books: Sequence[str]) -> None:
    """These books' Book, Verse and Token nodes were made anew, so every relationship to them is gone."""
    anchors.reanchor(transaction, books)
    transcriptions.recollate(transaction, books)
    mentions.remap(transaction, books)
    apparatus_changed(transaction, books)


def apparatus_changed(transaction: Transaction, books: Sequence[str], verses: Collection[int] | None = None) -> None:
    """These books' lemmas, readings or citations changed: everywhere, or only in some verses."""
    if verses is None:
        extents.restate(transaction, books)
    alignments.outdate(transaction, books)
