import io
import random
from pathlib import Path

import networkx as nx
import numpy as np
import pytest
from Bio import Phylo
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.stemma import edit_distance_splits, splits, true_splits
from rek_graph import api
from rek_graph.errors import RekError
from rek_graph.study.kinship.joining import join
from rek_graph.study.kinship.matrix import UNKNOWN, Matrix, VariationPlace
from rek_graph.study.kinship.tree import as_newick


def matrix_of(states):
    table = np.array(list(states.values()), np.int16)
    return Matrix(list(states), [VariationPlace(str(at), ("", "")) for at in range(table.shape[1])], table)


def copied(exemplar, errors, chance):
    return [1 if chance.random() < errors else state for state in exemplar]


def three_families():
    chance = random.Random(1)
    ancestors = {family: copied([0] * 2000, 0.04, chance) for family in "ABC"}
    return {f"{name}{at}": copied(text, 0.02 * at, chance) for name, text in ancestors.items() for at in (1, 2, 3, 4)}


def test_distances_count_only_the_places_that_both_have(tradition):
    stemma = api.stemma.build(api.stemma.matrix(tradition), min_places=3)
    assert stemma.witnesses == ["901", "902", "903", "904", "1000"]
    assert stemma.places[0].tolist() == [7, 7, 5, 3, 7]
    assert stemma.distances[0].tolist() == [0, 3 / 7, 2 / 5, 2 / 3, 3 / 7]


@given(st.integers(3, 12), st.randoms(use_true_random=False))
def test_distances_that_fit_a_tree_give_that_tree(count, chance):
    true, loose = nx.Graph(), list(range(count))
    while len(loose) > 1:
        chance.shuffle(loose)
        fork = count + true.number_of_edges()
        true.add_weighted_edges_from((loose.pop(), fork, chance.randint(1, 9)) for _ in range(2))
        loose.append(fork)
    distances = nx.floyd_warshall_numpy(true, sorted(true))[:count, :count]
    found = nx.Graph((branch.node, branch.fork, {"weight": branch.length}) for branch in join(distances))
    assert nx.floyd_warshall_numpy(found, sorted(found))[:count, :count] == pytest.approx(distances)


def test_careless_and_careful_copies_stay_with_their_family():
    stemma = api.stemma.build(matrix_of(three_families()))
    families = [[f"{name}{at}" for at in (1, 2, 3, 4)] for name in "ABC"]
    assert stemma.families == families
    assert sorted(sorted(node.witnesses()) for node in stemma.tree.walk() if node.support == 100) == families


def test_unrelated_copies_have_no_families():
    chance = random.Random(2)
    stemma = api.stemma.build(matrix_of({f"W{at}": copied([0] * 2000, 0.05, chance) for at in range(20)}))
    assert stemma.families == []


def test_identical_witnesses_get_no_invented_forks():
    stemma = api.stemma.build(matrix_of({name: [0] * 20 for name in "ABCD"} | {"E": [1] * 20}))
    assert as_newick(stemma).startswith(b"(A:0.000000,B:0.000000,C:0.000000,D:0.000000,E:1.000000)")


def test_a_witness_with_nothing_in_common_with_another_is_left_out():
    states = three_families()
    states["A1"][:1500], states["B1"][1000:] = [UNKNOWN] * 1500, [UNKNOWN] * 1000
    assert api.stemma.build(matrix_of(states)).left_out == ["A1"]
    with pytest.raises(RekError, match="no three witnesses have 5000 places"):
        api.stemma.build(matrix_of(states), min_places=5000)


def test_odd_names_survive_newick():
    names = ["Vat. ebr. 448", "O'Neill (2)", "a_b:c", "כתר"]
    stemma = api.stemma.build(matrix_of(dict(zip(names, three_families().values(), strict=False))))
    tree = Phylo.read(io.StringIO(as_newick(stemma).decode()), "newick")
    assert sorted(leaf.name for leaf in tree.get_terminals()) == sorted(names)


def test_the_command_writes_one_tree_in_every_form_and_calls_it_similarity(rek, tradition_db):
    outcome = rek("stemma", "Ruth", "--min-places", 4, "--out", "out", "--db", tradition_db, "--format", "tsv")
    assert "left out, with fewer than 4 places in common with some other witness: 904" in outcome.err
    names = [row["witness"] for row in outcome.rows]
    assert [leaf.name for leaf in Phylo.read("out/stemma.nwk", "newick").get_terminals()] == names
    graph = nx.read_graphml("out/stemma.graphml")
    assert nx.is_tree(graph)
    assert sorted(nx.get_node_attributes(graph, "label").values()) == ["1000", "901", "902", "903"]
    written = [Path(f"out/stemma.{ending}").read_text("utf-8") for ending in ("svg", "nwk", "graphml")]
    assert all("not proven descent" in text for text in [outcome.err, *written])


def test_notre_besoin_has_no_fewer_true_splits_than_by_edit_distance(corpus):
    folder = corpus / "collation" / "besoin"
    paths = sorted(folder.glob("*.txt"))
    stemma = api.stemma.build(api.stemma.matrix_of_texts(paths))
    assert as_newick(api.stemma.build(api.stemma.matrix_of_texts(paths[::-1]))) == as_newick(stemma)
    for true in true_splits(folder / "stemma.dot"):
        assert len(true & splits(stemma)) >= len(true & edit_distance_splits(folder, by_word=True)) > 0


def test_a_tree_without_support_has_no_labels_at_its_forks():
    newick = as_newick(api.stemma.build(matrix_of(three_families()), support=False))
    forks = Phylo.read(io.StringIO(newick.decode()), "newick").get_nonterminals()
    assert {(fork.name, fork.confidence) for fork in forks} == {(None, None)}
