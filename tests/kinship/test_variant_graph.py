import shutil
import subprocess

import networkx as nx
import pytest

from rek_graph import api
from rek_graph.edition.witness import Evidence, VerseStatus, WitnessVerse, Word
from rek_graph.model.positions import position_of
from rek_graph.study.kinship.variant_graph import as_dot, variant_graph
from tests.needs import need


def walk(graph, siglum):
    def has(own):
        return siglum in f"{own['witnesses']}, {own['doubtful']}".split(", ")

    own = graph.edge_subgraph((a, b) for a, b, edge in graph.edges(data=True) if has(edge))
    return " ".join(graph.nodes[node]["label"] for node in nx.topological_sort(own))


@pytest.mark.parametrize(
    ("passage", "siglum", "text"),
    [
        ("Ruth 1:1", "901", "start ויהי בימי שפוט השפטים ויהי רעד end"),
        ("Ruth 1:1", "904", "start ויהי רעב end"),
        ("Ruth 2:1", "902", "start ולנעמי מידע לאישה גבור איש end"),
        ("Ruth 2:2", "1000", "start ותאמר רות המואביה אלכה נא השדה end"),
        ("Ruth 2", "903", "start ולנעמי מודע לאישה איש גבור"),
    ],
)
def test_a_witness_is_a_walk_as_far_as_it_is_known(tradition, passage, siglum, text):
    graph = api.stemma.variant_graph(tradition, passage)
    assert nx.is_directed_acyclic_graph(graph)
    assert walk(graph, siglum) == text


def test_a_cited_witness_has_only_its_cited_words(tradition):
    words = api.stemma.variant_graph(tradition, "Ruth 1:1").nodes.values()
    assert [(word["label"], word["witnesses"]) for word in words if "905" in word["witnesses"]] == [
        ("שפוט", "901, 902, 905, 1000")
    ]


def test_graphviz_and_networkx_read_the_files(rek, tradition_db):
    need(shutil.which("dot"), "Graphviz is not installed")
    rek("export", "graph", "Ruth 1:1", "--out", "out", "--db", tradition_db)
    graph = nx.read_graphml("out/Ruth.1.1.graphml")
    plain = subprocess.run(["dot", "-Tplain", "out/Ruth.1.1.dot"], capture_output=True, check=True, text=True).stdout
    assert len(graph) == plain.count("\nnode ") == 2 + 6 + 2
    assert graph.number_of_edges() == plain.count("\nedge ") == 7 + 2 + 2 + 1 + 1


def test_a_name_stays_text_in_dot():
    need(shutil.which("dot"), "Graphviz is not installed")
    name, verse = 'a"];x->y\\', 31_001_001_000
    own = WitnessVerse(name, verse, VerseStatus.COLLATED, (Word("ב", Evidence.ATTESTED, verse + 1),))
    dot = as_dot(variant_graph("Ruth 1:1", {verse: ["א"]}, {name: [own]}))
    plain = subprocess.run(["dot", "-Tplain"], input=dot, capture_output=True, check=True).stdout
    assert plain.count(b"\nnode ") == 4


@pytest.mark.parametrize(("verse", "word", "direction"), [("Ruth.1.1", "ויהי", b"RL"), ("John.1.1", "Ἐν", b"LR")])
def test_a_drawing_runs_as_its_script_does(verse, word, direction):
    assert b"rankdir=" + direction in as_dot(variant_graph(verse, {position_of(verse): [word]}, {}))
