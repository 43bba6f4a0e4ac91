import pytest
import udapi

from rek_graph import api
from rek_graph.errors import InputError
from rek_graph.model.positions import token_id
from tests.entities.sample import read, write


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


@pytest.mark.parametrize("renumbered", [False, True])
def test_spans_are_not_counted_across_the_missing_end_of_a_chapter(embedded, tmp_path, renumbered):
    verses = {"1:1": "ויהי בימי", "1:2": "ושם האיש", "2:1": "ולנעמי מודע", "2:2": "ותאמר רות"}
    api.text.load(embedded, write(tmp_path / "Ruth.txt", *map(" ".join, verses.items())))
    numbers = {"1:1": "1:1", "2:1": "1:2" if renumbered else "2:1", "2:2": "2:2"}
    rows = (
        f"# sent_id = Ruth-{number}\n"
        + "".join(f"{at}\t{word}\t_\tNOUN\t_\t_\t0\troot\t_\t_\n" for at, word in enumerate(verses[own].split(), 1))
        for number, own in numbers.items()
    )
    files = [write(tmp_path / "ruth.conllu", *rows), write(tmp_path / "ruth.spans.txt", "2:2-2:2 p1")]
    if renumbered:
        api.entities.load(embedded, files)
        assert [mention.extent.text for mention in api.entities.mentions(embedded)] == ["האיש"]
    else:
        with pytest.raises(InputError, match=r"unbroken only as far as Ruth\.1\.1"):
            api.entities.load(embedded, files)
