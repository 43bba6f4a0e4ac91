import neo4j
import pytest

from rek_graph import api
from tests.queries import invented


@pytest.fixture(scope="module")
def tradition_db(tmp_path_factory):
    """The path of an embedded database that holds the invented apparatus."""
    path = tmp_path_factory.mktemp("tradition") / "rek.db"
    with api.open_graph(path) as graph:
        graph.write(invented.store)
    return path


@pytest.fixture(scope="module", params=["embedded", "neo4j"])
def tradition(request):
    """The invented apparatus on each engine in turn, loaded once a module."""
    if request.param == "embedded":
        with api.open_graph(request.getfixturevalue("tradition_db")) as graph:
            yield graph
        return
    uri, password = request.getfixturevalue("neo4j_login")
    with neo4j.GraphDatabase.driver(uri, auth=("neo4j", password)) as driver:
        driver.execute_query("MATCH (n {rek: true}) DETACH DELETE n")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("NEO4J_PASSWORD", password)
        for name in ("NEO4J_USERNAME", "NEO4J_DATABASE"):
            patch.delenv(name, raising=False)
        graph = api.open_graph(uri)
    with graph:
        graph.write(invented.store)
        yield graph
