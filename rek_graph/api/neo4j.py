"""The local Neo4j, which holds a copy of an embedded graph and answers the Cypher that the embedded engine may not."""

from rek_graph.errors import RekError
from rek_graph.store.embedded import EmbeddedGraph
from rek_graph.store.graph import Graph
from rek_graph.store.local_neo4j.copy import LocalCopy
from rek_graph.store.local_neo4j.copy import ServerState as ServerState


def start(graph: Graph) -> ServerState:
    """Start it with a copy of this graph, or bring its copy up to date. The first start downloads Neo4j."""
    if not isinstance(graph, EmbeddedGraph):
        raise RekError(f"{graph.name} is on Neo4j already; the local one is for a database in a file")
    LocalCopy().start(graph.latest())
    return status()


def stop() -> bool:
    """Stop it, and say whether it was running."""
    return LocalCopy().stop()


def status() -> ServerState:
    """Whether it runs, where, and whether its copy is up to date."""
    return LocalCopy().state()
