import pytest
import udapi

from rek_graph import api
from rek_graph.model.positions import token_id
from tests.entities.sample import read


@pytest.fixture
def loaded(graph, corpus):
    api.text.load(graph, [corpus / "text/wlc/Gen.xml", corpus / "text/wlc/Ruth.xml"])
    return api.entities.load(graph, corpus / "entities")


def test_genesis_has_the_published_figures_and_its_export_loads_back(graph, loaded, tmp_path):
    genesis, _ = loaded
    assert (genesis.mentions, genesis.entities) == (7473, 1495)
    assert genesis.mapped / genesis.mentions >= 0.995
    by_type = api.queries.run(graph, "entities-by-type", {"passage": "Genesis"}).rows
    assert (len(by_type), tuple(by_type[0])) == (10, ("person", 477, 4842))
    (his,) = [m for m in api.entities.mentions(graph, "Gen 9:21") if m.category == "pronoun"]
    assert (his.form, his.extent.text, token_id(his.start)) == ("ו", "ה", "Gen.9.21.7")

    path = api.entities.export(graph, tmp_path)
    mentions = api.entities.mentions(graph)
    assert len(udapi.Document(str(path)).coref_mentions) == len(mentions)
    assert [mention[:-1] for mention in read(path).mentions] == [mention[:-1] for mention in mentions]
