import errno
import resource
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import neo4j
import pytest

from benchmarks.kills import kill_writers
from rek_graph import api
from rek_graph.api.sample import SAMPLE
from rek_graph.errors import DatabaseError
from rek_graph.store import server
from tests import neo4j_server
from tests.sample import contents, edited, load_all, load_edition, verse

REK = Path(sys.executable).with_name("rek")


def test_killed_writers_leave_every_book_whole(db, tmp_path):
    assert kill_writers(db, tmp_path, kills=3)["sound"] == 3


@pytest.mark.parametrize("room", [0.5, 1.0], ids=["while copying", "while writing"])
def test_a_full_disk_leaves_the_database_as_it_was(embedded, tmp_path, room):
    before = contents(load_edition(embedded), tmp_path)
    limit = int(Path(embedded.name).stat().st_size * room)
    (tmp_path / "Ps.txt").write_text("".join(f"{n // 99 + 1}:{n % 99 + 1} {'אשרי האיש ' * 9}\n" for n in range(3000)))
    load = subprocess.run(
        [REK, "load", "text", tmp_path / "Ps.txt", "--db", embedded.name],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (limit, limit)),
        capture_output=True,
        text=True,
    )
    assert (load.returncode, load.stderr) == (
        1,
        f"error: cannot write {embedded.name}: File too large; it is unchanged\n",
    )
    assert contents(embedded, tmp_path) == before
    assert not list(tmp_path.glob("*.draft*"))


def test_a_copy_that_did_not_reach_the_disk_does_not_replace_the_database(embedded, tmp_path, monkeypatch):
    before = contents(load_edition(embedded), tmp_path)
    failures = [OSError(errno.EIO, "Input/output error")]

    def fail_once(descriptor):
        if failures:
            raise failures.pop()

    monkeypatch.setattr("os.fsync", fail_once)
    with pytest.raises(DatabaseError, match="Input/output error; it is unchanged"):
        embedded.write(lambda transaction: transaction.ensure("Witness", ["new"]))
    assert contents(embedded, tmp_path) == before


def test_readers_see_the_old_graph_during_a_write_and_a_second_writer_waits(graph, db):
    load_edition(graph)
    writing, go_on = threading.Event(), threading.Event()

    def slow(transaction):
        transaction.delete("Reading", book="Jonah")
        transaction.ensure("Witness", ["first"])
        writing.set()
        go_on.wait(60)

    with api.open_graph(db) as other, ThreadPoolExecutor() as pool:
        first = pool.submit(graph.write, slow)
        writing.wait(60)
        second = pool.submit(other.write, lambda transaction: transaction.ensure("Witness", ["second"]))
        assert "אמיתי" in verse(other, 901, "Jonah 1:1").text
        assert not second.done()
        go_on.set()
        first.result(), second.result()
        assert len(other.select("Witness", ["id"], id=["first", "second"])) == 2


def test_a_newer_format_is_refused(graph, db):
    graph.write(lambda transaction: transaction.update("RekGraph", [{"id": "rek", "format": 3}]))
    with pytest.raises(DatabaseError, match="has format 3, and this rek-graph reads up to 2"):
        api.database.status(api.open_graph(db))


@pytest.mark.parametrize("content", [b"a scholar's notes", b""])
def test_a_file_that_is_no_database_is_refused_and_left_alone(tmp_path, content):
    (tmp_path / "notes").write_bytes(content)
    with pytest.raises(DatabaseError, match="cannot open"), api.open_graph(tmp_path / "notes") as graph:
        load_edition(graph)
    assert (tmp_path / "notes").read_bytes() == content


@pytest.mark.parametrize("link", ["(t)<-[:REFERS_TO]-(:Note {theirs: true})", "(t)-[:PUNS_ON {theirs: true}]->(t)"])
def test_a_relationship_that_somebody_drew_to_our_node_is_not_lost(neo4j_db, neo4j_login, link):
    with (
        neo4j.GraphDatabase.driver(neo4j_db, auth=("neo4j", neo4j_login[1])) as driver,
        api.open_graph(neo4j_db) as graph,
    ):
        api.text.load(graph, SAMPLE / "text")
        try:
            driver.execute_query(f"MATCH (t:Token {{id: 'Jonah.1.1.2'}}) CREATE {link}")
            with pytest.raises(DatabaseError, match=r"Token Jonah\.1\.1\.2, and with it a relationship"):
                api.database.remove_book(graph, "Jonah")
            assert [book.id for book in api.text.books(graph)] == ["Jonah"]
        finally:
            driver.execute_query("MATCH (n {theirs: true}) DETACH DELETE n")
            driver.execute_query("MATCH ()-[r {theirs: true}]->() DELETE r")
        api.database.remove_book(graph, "Jonah")


def test_other_programs_nodes_are_neither_read_nor_changed(neo4j_db, neo4j_login, tmp_path):
    theirs = "MATCH (n {theirs: true}) RETURN labels(n), properties(n), count { (n)--() } ORDER BY labels(n)"
    with neo4j.GraphDatabase.driver(neo4j_db, auth=("neo4j", neo4j_login[1])) as driver:
        try:
            driver.execute_query(
                "CREATE (:Book {id: 'Jonah', theirs: true})-[:HAS_VERSE]->(:Verse {book: 'Jonah', theirs: true}),"
                "(:Witness {id: '901', theirs: true}), (:Token {book: 'Jonah', theirs: true})"
            )
            before = driver.execute_query(theirs).records
            with api.open_graph(neo4j_db) as graph:
                assert api.text.books(graph) == []
                load_all(graph)
                api.text.load(graph, edited(tmp_path, "text", "קום לך", "קום ולך"), replace=True)
                assert "ולך" in verse(graph, 901, "Jonah 1:2").text
                api.database.remove_book(graph, "Jonah")
            assert driver.execute_query(theirs).records == before
        finally:
            driver.execute_query("MATCH (n {theirs: true}) DETACH DELETE n")


def test_a_server_that_goes_away_is_reported_and_has_every_book_whole(neo4j_login, tmp_path, monkeypatch):
    monkeypatch.setattr(server, "RETRY_SECONDS", 0.1)
    with neo4j_server.running(tmp_path / "neo4j") as own:
        monkeypatch.setenv("NEO4J_PASSWORD", own.password)

        def dying(transaction):
            transaction.delete("Token", book="Jonah")
            own.stop(at_once=True)

        with api.open_graph(own.uri) as graph:
            before = contents(load_edition(graph), tmp_path)
            with pytest.raises(DatabaseError, match="cannot reach Neo4j"):
                graph.write(dying)
        own.start(browser=False, detached=False)
        with api.open_graph(own.uri) as graph:
            assert contents(graph, tmp_path) == before


def test_the_embedded_engine_works_under_a_cap_on_memory(tmp_path):
    cap = 6 << 30
    demo = [REK, "demo", "--out", tmp_path]
    subprocess.run(demo, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (cap, cap)), check=True)
    assert (tmp_path / "tei" / "901.xml").exists()


def test_a_server_that_runs_out_of_memory_says_how_much_it_needs(neo4j_db, monkeypatch):
    monkeypatch.setattr("rek_graph.store.server.RETRY_SECONDS", 0)
    with api.open_graph(neo4j_db) as graph, pytest.raises(DatabaseError, match="a long book needs a heap of 2 GB"):
        graph.run("UNWIND range(1, 100000) AS i RETURN size(collect(toString(i) + $text))", {"text": "א" * 20_000})
