import random

import pytest

from rek_graph.errors import DatabaseError
from rek_graph.store.columns import joined, of_columns

HOSTILE = "x'}) DETACH DELETE n // \" \\ \n א"


def witnesses(reader):
    return sorted(map(tuple, reader.select("Witness", ["id", "script"])))


KNOWN = {"evidence": "silent", "words": 1, "unknown_verses": 0}


def test_a_new_graph_is_empty(graph):
    assert witnesses(graph) == []
    assert graph.revision() == 0


def test_nodes_are_created_updated_and_deleted(graph):
    def change(transaction):
        transaction.ensure("Witness", ["1", "2", "3"])
        transaction.update("Witness", [{"id": "2", "script": HOSTILE}])
        transaction.delete("Witness", id="3")
        transaction.delete("Witness", id=[])

    graph.write(change)
    assert witnesses(graph) == [("1", None), ("2", HOSTILE)]
    assert graph.revision() == 1


def test_relationships_are_linked_and_unlinked(graph):
    def change(transaction):
        transaction.ensure("Witness", ["1", "2"])
        transaction.ensure("Book", ["Ruth"])
        transaction.link("COLLATED_IN", [{"from": w, "to": "Ruth", "inferred": w == "1"} | KNOWN for w in "12"])
        transaction.unlink("COLLATED_IN", target={"id": "Ruth"}, inferred=True)

    graph.write(change)
    assert graph.run("MATCH (w)-[:COLLATED_IN]->() RETURN w.id, sum(1)", {}).rows == [["2", 1]]


def test_a_failed_write_changes_nothing(graph):
    def change(transaction):
        transaction.ensure("Witness", ["2"])
        transaction.link("COLLATED_IN", [{"from": "2", "to": "no such book", "inferred": True} | KNOWN])

    graph.write(lambda transaction: transaction.ensure("Witness", ["1"]))
    with pytest.raises(DatabaseError):
        graph.write(change)
    assert witnesses(graph) == [("1", None)]


@pytest.mark.parametrize("few", [2, 500])
def test_replacing_leaves_just_the_new_rows_whatever_was_there(graph, monkeypatch, few):
    """`few` parts the rows that are written one by one from those that are copied, or written anew with their like."""
    monkeypatch.setattr("rek_graph.store.graph.MOST_NAMED", few)
    monkeypatch.setattr("rek_graph.store.embedded.FEWEST_COPIED", few)
    rng, books = random.Random(few), ["Ruth", "Lam", "Eccl"]
    graph.write(lambda transaction: transaction.ensure("Book", books))

    def replace(transaction):
        sigla = rng.sample("123456", rng.randrange(7))
        nodes = [
            {"id": name, "type": "ours", "script": rng.choice([None, HOSTILE]), "lacunae": rng.choice([[], ["a", "b"]])}
            for name in sigla
        ]
        links = [
            {"from": name, "to": book, "inferred": rng.random() < 0.2} | KNOWN
            for name in sigla
            for book in rng.choices(books, k=rng.randrange(3))
        ]
        transaction.replace("Witness", nodes, type="ours")
        transaction.relink(
            "COLLATED_IN", links, **rng.choice([{"target": {"id": books}}, {"source": {"type": "ours"}}])
        )
        return nodes, links

    graph.write(lambda transaction: transaction.ensure("Witness", ["other"]))
    for _ in range(12):
        nodes, links = graph.write(lambda transaction: [replace(transaction), replace(transaction)][1])
        stored = graph.columns("Witness", ["id", "type", "script", "lacunae"]).to_pylist()
        assert sorted(map(str, stored)) == sorted(map(str, [*nodes, dict.fromkeys(stored[0]) | {"id": "other"}]))
        stored = graph.columns("COLLATED_IN", ["from", "to", "inferred", *KNOWN]).to_pylist()
        assert sorted(map(str, stored)) == sorted(map(str, links))


@pytest.mark.parametrize("sizes", [(0, 3, 0, 2), (0, 900, 0, 900)])
def test_rows_after_an_empty_part_are_stored(embedded, sizes):
    names = iter(map(str, range(sum(sizes))))
    parts = [{"Witness": of_columns("Witness", {"id": [next(names) for _ in range(size)]})} for size in sizes]
    embedded.write(lambda transaction: transaction.add(joined(parts)))
    assert len(witnesses(embedded)) == sum(sizes)
