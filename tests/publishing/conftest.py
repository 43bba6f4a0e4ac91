import pytest

from rek_graph import api
from tests.sample import load_edition


@pytest.fixture(scope="session")
def ruth(corpus, tmp_path_factory):
    """Kennicott's Ruth, to be read only."""
    with api.open_graph(str(tmp_path_factory.mktemp("ruth") / "rek.db")) as graph:
        api.text.load(graph, corpus / "text/letteris/Ruth.utf8_txt")
        api.apparatus.load(graph, corpus / "kennicott/Ruth.txt")
        yield graph


@pytest.fixture(scope="session")
def jonah(tmp_path_factory):
    """The invented sample, to be read only."""
    with api.open_graph(str(tmp_path_factory.mktemp("jonah") / "rek.db")) as graph:
        yield load_edition(graph)
