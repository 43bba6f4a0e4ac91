"""Choosing the engine by the database's address."""

import os
from pathlib import Path

from rek_graph.files import StrPath
from rek_graph.store.graph import Graph

DEFAULT_DATABASE = "rek.db"


def connect(address: StrPath | None = None) -> Graph:
    """The database at an address, or else the default one, in whatever format it has."""
    name = os.fspath(address or os.environ.get("REK_DB") or DEFAULT_DATABASE)
    # Each engine takes a while to import, and a command needs only one.
    if "://" in name and name.index("://") != 1:  # one letter is a drive
        from rek_graph.store.server import ServerGraph

        return ServerGraph(name)
    from rek_graph.store.embedded import EmbeddedGraph

    return EmbeddedGraph(Path(name))
