import shutil
from importlib.util import find_spec

import pytest
from lxml import etree

from rek_graph import api
from tests.needs import need


@pytest.fixture(scope="session")
def schemas(corpus):
    files = {"alto": "alto-4-3.xsd", "page": "pagecontent.xsd"}
    return {name: etree.XMLSchema(etree.parse(corpus / "schemas" / file)) for name, file in files.items()}


@pytest.fixture
def kraken():
    need(find_spec("kraken"), "Kraken is not installed")


def align_job(graph, corpus):
    api.text.load(graph, corpus / "text/wlc/Job.xml")
    api.pages.load(graph, corpus / "cam1753/htr", "Cam")
    api.alignment.align(graph, "Cam")
    return graph


@pytest.fixture(scope="session")
def _aligned_file(corpus, tmp_path_factory):
    with api.open_graph(str(tmp_path_factory.mktemp("aligned") / "rek.db")) as graph:
        return align_job(graph, corpus).name


@pytest.fixture
def aligned(_aligned_file, embedded_db):
    """An embedded graph with two real pages of Job, aligned."""
    with api.open_graph(shutil.copy(_aligned_file, embedded_db)) as graph:
        yield graph
