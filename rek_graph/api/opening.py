"""Opening a database."""

from rek_graph.edition.reference.storage import loaded_books
from rek_graph.files import StrPath
from rek_graph.store.address import connect
from rek_graph.store.graph import FORMAT, Graph


def open_graph(address: StrPath | None = None) -> Graph:
    """Open a file, or a `neo4j://` or `bolt://` address. The default is `REK_DB`, or else `rek.db`."""
    return up_to_date(connect(address))


def up_to_date(graph: Graph) -> Graph:
    """The graph, migrated first if it has an earlier format."""
    if graph.format() < FORMAT:
        from rek_graph.api.migration import migrate  # imports every subject

        migrate(graph)
    loaded_books(graph)  # the works that files have named
    return graph
