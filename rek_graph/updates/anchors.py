"""Anchoring the stored apparatus again."""

from collections.abc import Collection, Sequence

from rek_graph.graph.engine import Transaction


def reanchor(transaction: Transaction, books: Sequence[str], verses: Collection[int] | None = None) -> None:
    """Anchor these books' entries again, or only some verses', under the decisions in force."""
