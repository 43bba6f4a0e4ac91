"""Where each witness's silence means agreement."""

from collections.abc import Sequence

from rek_graph.graph.engine import Transaction


def restate(transaction: Transaction, books: Sequence[str]) -> None:
    """Replace these books' COLLATED_IN and LACKS, from the catalogue or else from the citations."""
