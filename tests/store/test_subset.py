"""What the embedded engine refuses. `test_local_neo4j.py` compares what it answers."""

import pytest

from rek_graph import api
from rek_graph.errors import RekError
from tests.sample import load_edition

MEANS = "MATCH (v:Verse)-[:HAS_TOKEN]->(t) WITH v, avg(size(t.text)) AS mean"


@pytest.fixture(scope="module")
def jonah(tmp_path_factory):
    with api.open_graph(tmp_path_factory.mktemp("subset") / "rek.db") as graph:
        yield load_edition(graph)


@pytest.mark.parametrize(
    ("query", "construct"),
    [
        ("MATCH (v:Verse) RETURN [x IN [1] | x]", "a list comprehension (UNWIND the list instead)"),
        ("WITH 1 AS x RETURN [x IN [1, 2]]", "a list comprehension"),
        ("WITH true AS `x` RETURN true IN [ `x` in [false]]", "a list comprehension"),
        ("MATCH (v:Verse) RETURN v {.id}", "v {.id}` in line 1"),
        ("MATCH (t:Testimony) RETURN any(s IN t.witnesses WHERE s > '4')", "unless its test is `s IN` another"),
        ("MATCH (t:Testimony) RETURN all(s IN t.witnesses WHERE s IN [4])", "all() or none()"),
        ("MATCH (v:Verse) RETURN range(1, v.position)", "on which the engines differ"),
        ("MATCH (v:Verse) RETURN range(null, v.words)", "on which the engines differ"),
        ("MATCH (v:Verse) RETURN substring(v.id, -v.words)", "on which the engines differ"),
        ("MATCH (v:Verse) RETURN left(v.id, null)", "on which the engines differ"),
        ("MATCH (v:Verse) RETURN percentileCont(v.words, 50)", "from 0 to 1"),
        ("MATCH (v:Verse) RETURN split(v.id + '.', '..')", "one letter twice"),
        ("MATCH (v:Verse) RETURN v.id ASx", "ASx"),
        ("MATCH (w:Witness) WHERE w.id = 901 RETURN w", "a comparison of text and an integer"),
        ("MATCH (w:witness) RETURN w", "the label witness, which no node has"),
        ("MATCH (w:Witness) RETURN w.ID", "the property ID, which no Witness has"),
        ("MATCH (w:Witness) RETURN W.id", "the name W"),
        ("MATCH (w:Witness)<-[:ATTESTS]-(r) RETURN w", "does not run that way"),
        ("MATCH (w:Witness) RETURN count((w)-[:ATTESTS]->())", "a pattern as a value"),
        ("MATCH (s:Source)-[:REPORTS]->(w)<-[:REPORTS]-(s) RETURN w", "between the same two nodes"),
        ("MATCH (n) RETURN count(n)", "leaves a label, a type or a direction open"),
        ("MATCH (a:Token)-[:NEXT*2]-(b) RETURN b", "a direction open"),
        ("MATCH (t:Token) RETURN list_extract([1], 1)", "the function list_extract()"),
        (r"MATCH (t:Token) WHERE t.text =~ '(.)\\1' RETURN t", "in a regular expression"),
        ("MATCH (t:Token) WHERE t.text =~ '.*+' RETURN t", "the regular expression"),
        ("MATCH (t:Token) WHERE t.text =~ '((.{99}){99}){99}' RETURN t", "on which the engines differ"),
        ("MATCH (t:Token) RETURN collect(t.text)[0]", "collected in no stated order"),
        ("MATCH (t:Token) WITH t ORDER BY t.id RETURN collect(DISTINCT t.text)", "collect(DISTINCT) of sorted rows"),
        ("MATCH (v:Verse) WITH v ORDER BY v.id MATCH (v)-[:HAS_TOKEN]->(t) RETURN collect(v.id)", "relies on an"),
        ("UNWIND [1, 2] AS a UNWIND [1, 2, 3] AS b RETURN a LIMIT 2", "relies on an"),
        ("MATCH (v:Verse) WITH 1 AS one SKIP 5 RETURN one", "WITH of constants alone"),
        ("MATCH (v:Verse) WITH v ORDER BY v.id UNWIND [1, 2] AS n RETURN v.id SKIP 1", "relies on an"),
        ("UNWIND [1, 2, 3] AS x RETURN -x AS x ORDER BY -x", "x may have its old meaning"),
        ("UNWIND [true, false] AS x WITH NOT x AS x WHERE (NOT `x`) RETURN x", "x may have its old meaning"),
        ("MATCH p = (:Lemma)-[:HAS_READING]->() RETURN p", "the property line has two types"),
        ("MATCH p = (:Witness)-[:LACKS]->() RETURN p", "the property supplied has two types"),
        ("MATCH p = (:Verse)-[:HAS_TOKEN]->(:Token)-[:NEXT*0..2]->() RETURN p", "a part of no steps"),
        ("MATCH (v:Verse) RETURN v.words + count(*)", "make it a column of its own"),
        ("MATCH (v:Verse) RETURN 0.0 / (v.words - v.words)", "a division by zero"),
        ("MATCH (v:Verse) RETURN v.words + 9007199254740993 > 0.5", "on which the engines differ"),
        ("MATCH (v:Verse) RETURN coalesce(v.words + 9007199254740993, 0.5)", "on which the engines differ"),
        ("MATCH (v:Verse) RETURN coalesce(v.words, 0.5) * 9007199254740993", "on which the engines differ"),
        ("MATCH (v:Verse) RETURN toUpper('ß' + v.id)", "on which the engines differ"),
        ("MATCH (v:Verse) RETURN split(v.id + '😀', '')", "on which the engines differ"),
        ("MATCH (v:Verse) WITH avg(v.chapter - v.chapter) AS mean RETURN mean > 0", "on which the engines differ"),
        ("MATCH (l:Lemma) RETURN l.verse, avg(l.confidence)", "avg() of floats"),
        (f"{MEANS} WHERE mean IN [3.5, 4.0] RETURN v.id", "IN with a mean"),
        (f"{MEANS} RETURN 3.5 IN collect(mean)", "IN with a mean"),
        (f"{MEANS} RETURN count(DISTINCT mean)", "DISTINCT of a mean"),
        (f"{MEANS} RETURN mean, count(*)", "grouping by a mean or a sum of floats (round() it first)"),
        (f"{MEANS} RETURN mean UNION RETURN 0.5 AS mean", "UNION of a mean"),
        ("MATCH (t:Token) WITH count(*) AS inf RETURN inf + 1", "inf, which is a number in Cypher"),
        ("MATCH (t:Token) RETURN t.text, count(*) AS NaN ORDER BY NaN", "write it `NaN`"),
        ("MATCH (w:Witness) OPTIONAL MATCH (w)-[:LACKS]->(v) RETURN v, count(*)", "may have left null"),
        ("MATCH (w:Witness) OPTIONAL MATCH (w)-[:LACKS]->(v) WHERE w.script IS NULL RETURN v", "earlier names alone"),
        ("MATCH (w:Witness) OPTIONAL MATCH (w)-[k:LACKS]->() WHERE w.supplied OR k.inferred RETURN k", "earlier null"),
        ("RETURN " + "(" * 5000 + "1" + ")" * 5000, "more than 100 levels"),
        ("RETURN " + "round(" * 30 + "1.5" + ")" * 30, "so long an expression"),
    ],
    ids=lambda value: value[:60],
)
def test_a_refusal_names_the_construct_and_the_command(jonah, query, construct):
    with pytest.raises(RekError, match="`rek neo4j start`") as refusal:
        api.queries.cypher(jonah, query)
    assert construct in str(refusal.value)


def test_a_refused_query_prints_nothing(jonah, rek):
    assert rek("cypher", "CALL db.labels()", "--db", jonah.name, fails=True).out == ""


def test_a_file_under_a_shipped_name_is_still_the_users(jonah, tmp_path):
    (path := tmp_path / "variants-by-book.cypher").write_text("RETURN ['a', 'b'][1] AS second")
    assert api.queries.run(jonah, path).rows == [["b"]]
