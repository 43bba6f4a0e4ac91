"""`rek neo4j`, and the embedded engine's answers beside those of its copy. One server serves the whole module."""

import json
import shutil
import stat
from pathlib import Path

import neo4j
import psutil
import pytest
from playwright.sync_api import expect, sync_playwright

from rek_graph import api
from rek_graph.errors import RekError
from rek_graph.store.local_neo4j.copy import LocalCopy
from rek_graph.store.server import Login, ServerGraph
from rek_graph.store.subset.answers import answer
from rek_graph.store.subset.terms import OutsideError
from tests import neo4j_server
from tests.needs import need
from tests.sample import contents
from tests.store import both_engines, much_cited

OUTSIDE = "MATCH (b:Book) WITH collect(b.id) AS ids RETURN size([id IN ids WHERE id <> '']) AS books"
TRAPS = Path(__file__).with_name("traps.cypher").read_text("utf-8").splitlines()
REQUIRED = {"witness": "4", "witnesses": "4,18", "passage": "Ruth 1:1", "book": "Ruth", "entity": "p549"}


@pytest.fixture(scope="module")
def started(corpus, tmp_path_factory):
    """The cache folder of a running local Neo4j, and the graph of which it holds a copy."""
    folder = tmp_path_factory.mktemp("local")
    with api.open_graph(folder / "rek.db") as graph:
        much_cited.load(graph, corpus, folder)
        with pytest.MonkeyPatch.context() as patch:
            patch.setenv("REK_CACHE", neo4j_server.cache_with_jars(folder))
            server = LocalCopy().server
            api.neo4j.start(graph)
        yield folder, graph
    server.stop(at_once=True)


@pytest.fixture
def source(started, monkeypatch):
    monkeypatch.setenv("REK_CACHE", str(started[0]))
    return started[1]


@pytest.fixture
def copy(source):
    state = api.neo4j.status()
    with ServerGraph(state.address, Login("neo4j", Path(state.password_file).read_text().strip(), None)) as graph:
        yield graph


def test_the_copy_holds_all_that_the_graph_does(source, copy, tmp_path):
    assert contents(copy, tmp_path) == contents(source, tmp_path)


def test_it_listens_on_loopback_and_keeps_its_password_to_the_user(source):
    server = LocalCopy().server
    listening = [link for link in server.process().net_connections() if link.status == psutil.CONN_LISTEN]
    assert [link.laddr.ip.removeprefix("::ffff:") for link in listening] == ["127.0.0.1"] * 2
    assert [stat.S_IMODE(path.stat().st_mode) for path in (server.home, server.password_file)] == [0o700, 0o600]
    with pytest.raises(RekError, match="refused the login"):
        ServerGraph(server.uri, Login("neo4j", "neo4j", None))


def test_random_queries_of_the_subset_have_the_rows_that_neo4j_gives(source):
    counts = "MATCH (w:Witness)-[:ATTESTS]->() WITH w, count(*) AS n WHERE n > 2048 RETURN w.id ORDER BY w.sort_key"
    assert api.queries.cypher(source, counts).rows == [[siglum] for siglum in much_cited.MUCH_CITED]
    compared = list(both_engines.compare(source, LocalCopy().server, 200))
    assert [query for query, rows, same in compared if not same] == []
    assert sum(bool(rows) for _, rows, _ in compared) > 60


@pytest.mark.parametrize("line", range(1, len(TRAPS)))
def test_where_the_engines_differ_the_rows_are_those_of_neo4j(source, copy, line):
    query = TRAPS[line]
    assert both_engines.same_rows(query, answer(source.latest(), query, {}), copy.reader.run(query, {})), query


@pytest.mark.parametrize("asked", api.queries.named(), ids=lambda asked: asked.name)
def test_a_named_query_gives_rows_on_real_books_and_the_same_on_both_engines(source, copy, asked):
    given = {wanted.name: REQUIRED[wanted.type] for wanted in asked.parameters if wanted.default is None}
    ours = api.queries.run(source, asked, given)
    assert both_engines.same_rows("RETURN ORDER BY", ours, api.queries.run(copy, asked, given))
    if passages := [wanted.name for wanted in asked.parameters if wanted.type == "passage"]:
        ours = api.queries.run(source, asked, {passages[0]: "Ruth"} | given)
    assert ours.rows


def test_a_query_outside_the_subset_runs_there(source, copy):
    assert api.queries.cypher(source, OUTSIDE) == (["books"], [[4]])
    steps = "MATCH (:Token {id: 'Ruth.1.1.1'})-[steps:NEXT*2]->(t:Token) RETURN steps, t.text"
    assert api.queries.cypher(source, steps).rows == [[[{"_type": "NEXT"}] * 2, "שפט"]]


def test_a_cycle_that_is_planned_as_an_intersection_runs_there(source):
    cycle = "MATCH (w:Witness)-[:LACKS]->()<-[:HAS_VERSE]-(b) MATCH (b)<-[:COLLATED_IN]-(w) RETURN b.id, count(*)"
    with pytest.raises(OutsideError, match="a plan with INTERSECT"):
        answer(source.latest(), cycle, {})
    lacking = "MATCH ()-[:LACKS]->(v:Verse) RETURN v.book, count(*)"
    assert sorted(api.queries.cypher(source, cycle).rows) == sorted(api.queries.cypher(source, lacking).rows) != []


def test_a_named_query_runs_in_neo4j_browser(source, rek):
    need(shutil.which("chromium"), "chromium is not on PATH")
    (state,) = json.loads(rek("neo4j", "start", "--db", source.name, "--format", "json").out)
    parameters, _, query = rek(
        "query", "entities-most-mentioned", "Ruth 2", "--browser", "--db", source.name
    ).out.partition("\n\n")
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.set_default_timeout(120_000)
        page.route(lambda address: "127.0.0.1" not in address, lambda route: route.abort())
        page.goto(state["browser"])
        page.get_by_test_id("username").fill("neo4j")
        page.get_by_test_id("password").fill(Path(state["password_file"]).read_text().strip())
        page.get_by_test_id("connect").click()
        expect(page.get_by_text("You are connected as")).to_be_visible(timeout=120_000)
        for command, shown in (
            (parameters, page.locator("[data-testid=multi-statement-list-icon][title*=success]").nth(1)),
            (query, page.get_by_text('"person"').first),
        ):
            page.locator("#monaco-main-editor textarea").focus()
            page.keyboard.insert_text(command)
            page.get_by_test_id("editor-Run").click()
            expect(shown).to_be_visible(timeout=120_000)


def test_it_never_answers_from_a_copy_that_differs(source, rek):
    """Last in the module, because it changes the graph and stops the server."""
    assert "up to date" in rek("neo4j", "status").out
    api.database.remove_book(source, "Mic")
    assert "out of date" in rek("neo4j", "status").out
    assert api.queries.cypher(source, OUTSIDE).rows == [[3]]
    server = LocalCopy().server
    with neo4j.GraphDatabase.driver(server.uri, auth=("neo4j", server.password)) as driver:
        driver.execute_query("CREATE (:Book {id: 'mine'})")
    assert "somebody has written" in rek("cypher", OUTSIDE, "--db", source.name, fails=True).err
    assert "has stopped" in rek("neo4j", "stop").err
    assert "not running" in rek("neo4j", "status").out
    assert "rek neo4j start" in rek("cypher", OUTSIDE, "--db", source.name, fails=True).err
