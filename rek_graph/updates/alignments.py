"""Finding the alignments that a change has outdated."""

from collections.abc import Sequence

from rek_graph.graph.engine import Transaction


def outdate(transaction: Transaction, books: Sequence[str]) -> None:
    """Mark as stale the lines of these books whose witness's words have changed."""
