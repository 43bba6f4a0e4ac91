"""Backing a database up, and moving it between engines."""

from functools import partial
from pathlib import Path

from rek_graph.api.opening import up_to_date
from rek_graph.files import StrPath
from rek_graph.store.dump import restore_dump, write_dump
from rek_graph.store.graph import Graph


def dump(graph: Graph, path: StrPath, *, force: bool = False) -> dict[str, int]:
    """Write the whole graph to a zip file. Returns the number of nodes and relationships of each kind."""
    return graph.read(partial(write_dump, path=Path(path), force=force))


def restore(graph: Graph, path: StrPath) -> dict[str, int]:
    """Fill an empty database from a dump. Returns the number of nodes and relationships of each kind."""
    counts = restore_dump(graph, Path(path))
    up_to_date(graph)
    return counts
