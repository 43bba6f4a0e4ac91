"""Collating the stored full transcriptions with the reference text again."""

from collections.abc import Sequence

from rek_graph.graph.engine import Transaction


def recollate(transaction: Transaction, books: Sequence[str]) -> None:
    """Replace the lemmas that these books have from transcriptions."""
