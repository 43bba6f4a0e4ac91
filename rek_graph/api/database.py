"""Opening a database, and seeing what is in it."""

from rek_graph.graph.address import open_graph

__all__ = ["open_graph"]
