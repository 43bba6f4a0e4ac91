"""Mapping stored mentions onto the reference text again."""

from collections.abc import Sequence

from rek_graph.graph.engine import Transaction


def remap(transaction: Transaction, books: Sequence[str]) -> None:
    """Link these books' mentions to their tokens."""
