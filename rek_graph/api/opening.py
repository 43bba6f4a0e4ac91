"""Opening a database."""

from rek_graph.graph.address import open_graph

__all__ = ["open_graph"]
