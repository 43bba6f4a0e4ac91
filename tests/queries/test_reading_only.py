import pytest
from hypothesis import given
from hypothesis import strategies as st

from rek_graph import api
from rek_graph.errors import DatabaseError, RekError
from rek_graph.store.guard import read_only


@pytest.mark.parametrize(
    "text",
    [
        "CREATE (:Witness {id: 'x'})",
        "MATCH (w:Witness) SET w.script = 'x'",
        "match (w:Witness) detach delete w",
        "MATCH (w) WITH w /* a comment */ REMOVE w.script",
        "WITH 1 AS one MERGE (:Witness {id: 'x'})",
        "MATCH (w) FOREACH (x IN [1] | CREATE (:Witness))",
        "CALL { INSERT (:Witness) }",
        "COPY (MATCH (w:Witness) RETURN w.id) TO '{folder}/out.csv'",
        "EXPORT DATABASE '{folder}/out'",
        "ATTACH '{folder}/other.db' AS other (dbtype lbug)",
        "LOAD FROM '{folder}/in.csv' RETURN *",
        "WITH 1 AS one LOAD CSV FROM 'file:///in.csv' AS row RETURN row",
        "RETURN 1; COPY (RETURN 1) TO '{folder}/out.csv'",
        "RETURN 1 // a comment\r; CHECKPOINT",
        "RETURN '\\\\'; CHECKPOINT",
        "RETURN 'a\\u0027 AS a CREATE (n) RETURN \\u0027b'",
        "WITH 1AS one RETURN one",
        "CALL threads=1",
        "CALL db.clearQueryCaches()",
        "CALL `db`.`labels`()",
        "RETURN apoc.cypher.runFirstColumnSingle('RETURN 1', {})",
        "RETURN `apoc.version`()",
        "USE system SHOW USERS",
        "DROP INDEX rek_Verse_id",
        "BEGIN TRANSACTION",
        "RETURN 'never closed",
        "// nothing",
    ],
)
def test_what_is_more_than_reading_never_reaches_the_engine(tradition, tmp_path, text):
    revision = tradition.revision()
    with pytest.raises(RekError) as refusal:
        api.queries.cypher(tradition, text.replace("{folder}", str(tmp_path)))
    assert not isinstance(refusal.value, DatabaseError)
    assert tradition.revision() == revision
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("text", ["INSTALL json", "ALTER USER neo4j SET PASSWORD 'x'", "GRANT ROLE a TO b"])
def test_the_guard_refuses_extensions_and_administration(text):
    with pytest.raises(RekError, match="can only read"):
        read_only(text)


def test_the_engine_itself_refuses_to_change_the_graph(tradition):
    with pytest.raises(DatabaseError):
        tradition.run("MATCH (w:Witness) SET w.script = 'x'", {})


def test_refused_words_are_harmless_in_strings_comments_and_names(tradition):
    text = "/* CREATE; */ RETURN 'SET; // DELETE' AS `set`, $m.load; // COPY"
    assert api.queries.cypher(tradition, text, {"m": {"load": 2}}) == (["set", "$m.load"], [["SET; // DELETE", 2]])


@given(st.text(st.characters(exclude_characters="\\"), max_size=30))
def test_any_string_passes_unchanged(text):
    query = "RETURN '{}'".format(text.replace("'", "\\'"))
    assert read_only(query) == query


def test_columns_are_named_as_the_query_spells_them(tradition):
    answer = api.queries.cypher(
        tradition, "MATCH (b:Book) RETURN DISTINCT count(*), sum(b.words), size([1, 2]) LIMIT 1"
    )
    assert answer == (["count(*)", "sum(b.words)", "size([1, 2])"], [[3, 26, 2]])


def test_nodes_relationships_and_paths_are_alike_on_both_engines(tradition):
    text = "MATCH (w:Witness {id: '903'})-[k:LACKS]->(v:Verse), p = (b)-[:HAS_VERSE]->(v) RETURN w, k, p, b, v"
    ((witness, lacks, path, book, verse),) = api.queries.cypher(tradition, text).rows
    assert list(witness.items()) == [
        ("_label", "Witness"),
        ("id", "903"),
        ("century", 13),
        ("details", []),
        ("same_as", []),
        ("script", "Sephardic"),
        ("sort_key", "0000000903"),
        ("supplied", False),
    ]
    assert lacks == {"_type": "LACKS", "inferred": False}
    assert repr(path) == repr([book, {"_type": "HAS_VERSE"}, verse])  # as text, because 0 == False
