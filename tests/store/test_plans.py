"""The engines' plans: Ladybug's on more citations than it reads at once, and Neo4j's use of indexes."""

import re
from importlib.resources import files

import pytest

from rek_graph import api
from rek_graph.errors import DatabaseError, RekError
from rek_graph.store import schema
from rek_graph.store.cypher import traversal

CITATIONS, FIRST_HAND = 6000, 600
PATH = "-[a:ATTESTS]->(r:Reading)<-[:HAS_READING]-(l:Lemma)"


@pytest.fixture(scope="module")
def much_cited(tmp_path_factory):
    ids = list(map(str, range(CITATIONS)))

    def fill(transaction):
        for label, names in (("Witness", ["18"]), ("Lemma", ids), ("Reading", ids)):
            transaction.ensure(label, names)
        transaction.link("HAS_READING", ({"from": name, "to": name} for name in ids))
        cited = {"from": "18", "certainty": "certain", "place": "text"}
        transaction.link("ATTESTS", (cited | {"to": n, "hand": "first" if n[-1] == "3" else "both"} for n in ids))

    with api.open_graph(tmp_path_factory.mktemp("graph") / "rek.db") as graph:
        graph.write(fill)
        yield graph


@pytest.mark.parametrize(
    "pattern",
    [
        f"MATCH (:Witness {{id: '18'}}){PATH} WHERE a.hand = 'both'",
        f"MATCH (w:Witness){PATH} WHERE w.id IN ['18', '4'] AND a.hand <> 'first'",
        "MATCH (:Witness {id: '18'})-[:ATTESTS {hand: 'both', place: 'text'}]->(r)<-[:HAS_READING]-(l)",
        "MATCH (w {id: '18'})-[a:ATTESTS {hand: toLower('BOTH')}]->(r) MATCH (r)<-[:HAS_READING]-(l) WHERE l.id <> ','",
    ],
)
def test_a_condition_holds_for_every_citation(much_cited, pattern):
    assert api.queries.cypher(much_cited, f"{pattern} RETURN count(l.id)").rows == [[CITATIONS - FIRST_HAND]]


def test_a_plan_that_filters_between_steps_is_refused(much_cited):
    start = "MATCH (first:Lemma {id: '1'}) OPTIONAL MATCH (:Witness {id: '18'})"
    with pytest.raises(RekError, match="filters between two steps"):
        api.queries.cypher(much_cited, f"{start}{PATH} WHERE a.hand = 'both' RETURN count(l.id)")


def test_ladybug_still_has_the_fault(much_cited):
    query = f"MATCH (:Witness {{id: '18'}}){PATH} WHERE a.hand = 'both' RETURN count(l.id)"
    assert much_cited.latest().execute(query, {}).rows != [[CITATIONS - FIRST_HAND]]
    with pytest.raises(DatabaseError, match="would give wrong rows"):
        much_cited.run(query, {})


def operators(plan):
    return [plan, *(operator for child in plan.get("children", ()) for operator in operators(child))]


def test_neo4j_finds_each_id_of_a_traversal_in_an_index(neo4j_db):
    names = [file.name.removesuffix(".cypher") for file in (files("rek_graph.queries") / "traversals").iterdir()]
    many = "|".join(label for label, declared in schema.nodes().items() if declared.placed)
    sought = [(name, label) for name in names for label in re.findall(rf":({many}) \{{id: ", traversal(name))]
    assert ("testimonies", "Testimony") in sought
    with api.open_graph(neo4j_db) as graph:
        graph.declare_indexes()
        for name, label in sought:
            with graph._session() as session:
                plan = session.run(f"EXPLAIN {graph.traversal(name)}").consume().plan
            seeks = [own["args"]["Details"] for own in operators(plan) if "IndexSeek" in own["operatorType"]]
            assert any(f":{label}(id" in details for details in seeks), name
