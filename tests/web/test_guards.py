"""What the workbench refuses, and how it takes mistakes."""

import io
import shutil
import socket
from pathlib import Path
from urllib.parse import urlparse
from urllib.request import url2pathname

import pytest
from PIL import Image

from rek_graph import api
from rek_graph.api.sample import SAMPLE
from rek_graph.web.app import create_app
from tests.sample import edited
from tests.web.visitor import OWN

REJECTION = {"id": "Jonah.1.15#3", "action": "reject"}
MARKUP = '"><b id=x>'


def test_only_loopback_names_are_answered(embedded_site):
    secret = {"token": embedded_site.client.application.config["TOKEN"]}
    for host, status in {
        "localhost:8776": 200,
        "127.0.0.1": 200,
        "other.test": 400,
        "localhost.other.test": 400,
    }.items():
        for address in ("/", "/shared/keys.js"):
            with embedded_site.client.get(address, query_string=secret, headers={"Host": host}) as response:
                assert response.status_code == status
    assert "default-src 'none'" in embedded_site.client.get("/").headers["Content-Security-Policy"]


def test_only_those_who_know_the_secret_can_read_or_decide(embedded_site):
    app = embedded_site.client.application
    stranger, token = app.test_client(), app.config["TOKEN"]
    assert token != create_app(embedded_site.graph).config["TOKEN"]
    for address in (
        "/",
        "/read/Jonah.1",
        "/image?witness=901&page=1r",
        "/?token=",
        "/?token=א",
        f"/?token={token[:-1]}",
    ):
        refused = stranger.get(address)
        assert (refused.status_code, "Set-Cookie" in refused.headers) == (403, False), address
        assert "the whole address" in refused.text
    assert stranger.post("/review/item", data=REJECTION, headers=OWN).status_code == 403
    assert api.review.decisions(embedded_site.graph) == []

    welcome = stranger.get(f"/read/Jonah.1?token={token}")
    assert "HttpOnly" in welcome.headers["Set-Cookie"]
    assert token not in welcome.text
    assert stranger.get("/decisions").status_code == 200


def test_the_browser_is_opened_without_the_secret_among_its_arguments(rek, embedded_site, embedded_db, monkeypatch):
    opened = []

    def look(address):
        door = Path(url2pathname(urlparse(address).path))
        opened.extend([address, door, door.parent.stat().st_mode & 0o777, door.read_text("utf-8")])

    monkeypatch.setattr("webbrowser.open", look)
    monkeypatch.setattr("waitress.server.BaseWSGIServer.run", lambda server: server.close())
    printed = rek("serve", "--open", "--port", 0, "--db", embedded_db).out.strip()
    address, door, mode, content = opened
    assert (printed in content, "token" in address, mode, door.exists()) == (True, False, 0o700, False)


def test_only_its_own_pages_can_decide(embedded_site):
    for origin in ({}, {"Origin": "null"}, {"Origin": "http://other.test"}, {"Origin": "http://localhost:1"}):
        assert embedded_site.client.post("/review/item", data=REJECTION, headers=origin).status_code == 403
    embedded_site.open("/review/item", **REJECTION)
    assert api.review.decisions(embedded_site.graph) == []
    assert embedded_site.client.post("/review/item", data=REJECTION, headers=OWN).status_code == 303


def test_a_bad_address_gets_a_calm_message(site):
    for address, message in {
        "/read/Tobit.1": "Unknown book 'Tobit'",
        "/read/Jonah.9": "the book ends at Jonah 1:16",
        "/read/Ruth": "rek load text",
        "/read/Jonah.1?word=Jonah.1.1.99": "no word Jonah.1.1.99",
        "/word/Jonah.1.1%231": "is not a word",
        "/witness": "cannot name a witness",
        "/witness?siglum=77": "Unknown witness 77",
        "/compare?witnesses=,&passage=Jonah": "Choose from 1 to 50",
        "/compare?witnesses=901&passage=Jonah&hand=left": "Hand must be one of",
        "/page?witness=902": "rek load htr",
        "/page?witness=901&page=9r": "no page 9r",
        "/page?witness=901&line=x": "no line x",
        "/page?witness=901&decided=7": "no decision 7",
        "/page?witness=901&box=1,2": "four whole numbers",
        "/image?witness=901&page=../1r.xml": "no page",
        "/review?kind=odd": "no items of the kind",
        "/review?from=-1": "whole number",
        "/review/item?id=Jonah.1.1%239": "no entry",
        "/query/most-disputed-words?limit=many": "whole number",
        "/map?hand=left": "Hand must be one of",
        "/tree?witnesses=77": "Unknown witness 77",
        "/letters?letters=xyz": "not a Hebrew letter",
    }.items():
        assert message in site.open(address, 400).text, address
    assert "nothing at this address" in site.open("/nowhere", 404).text


def test_a_query_is_never_a_file(embedded_site, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "mine.cypher").write_text("RETURN 1 AS one")
    assert "No query is named" in embedded_site.open("/query/mine.cypher", 400).text
    embedded_site.open("/query/traversals%2Fchapters", 404)


def test_an_image_is_served_as_its_pixels_and_only_if_it_is_one(embedded_site, tmp_path):
    pages, address = shutil.copytree(SAMPLE / "pages", tmp_path / "pages"), "/image?witness=901&page=1r"
    api.pages.load(embedded_site.graph, pages, "901")
    Image.new("RGB", (900, 1500)).save(pages / "1r.jpg", comment="private")
    served = embedded_site.client.get(address).data
    assert Image.open(io.BytesIO(served)).size == (900, 1500)
    assert b"private" not in served
    (pages / "1r.jpg").write_text("private")
    assert "not an image" in embedded_site.open(address, 400).text
    (pages / "1r.jpg").unlink()
    assert "rek load htr --images" in embedded_site.open("/page", witness="901").text


def test_markup_in_any_source_stays_text(embedded_site, tmp_path):
    graph, escaped = embedded_site.graph, "&quot;&gt;&lt;b id=x&gt;"
    api.apparatus.load(graph, edited(tmp_path, "apparatus", "ברח 905.", f"ברח {MARKUP} 905."))
    (tmp_path / "catalogue.tsv").write_text(f"siglum\tshelfmark\tscript\n901\tA{MARKUP}\tA{MARKUP}\n", "utf-8")
    api.witnesses.load_catalogue(graph, tmp_path / "catalogue.tsv")
    alto = (SAMPLE / "pages/1r.xml").read_text("utf-8").replace("הספנה", escaped).replace('"l13"', f'"{escaped}"')
    shutil.copy(SAMPLE / "pages/1r.jpg", tmp_path)
    (tmp_path / "1r.xml").write_text(alto, "utf-8")
    api.pages.load(graph, tmp_path / "1r.xml", MARKUP, MARKUP)
    api.review.decide(graph, f"{MARKUP}/1r/{MARKUP}", "reject", author=MARKUP, reason=MARKUP)
    addresses = "/witnesses /witness?siglum=901 /compare /pages /review /review/item?id=Jonah.1.15%233 /decisions"
    for address in (*addresses.split(), "/decisions/1", "/word/Jonah.1.15.9", "/query/variants-by-script"):
        shown = embedded_site.open(address)
        assert "b id" in shown.text, address
        assert shown.root.xpath("//b | //*[@style] | //script[not(@src)]") == [], address
    assert embedded_site.open("/compare", 400, witnesses="901", passage=MARKUP).root.xpath("//b") == []


@pytest.mark.usefixtures("embedded_site")
def test_a_port_in_use_gets_one_line(rek):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        outcome = rek("serve", "--port", port, fails=True)
    assert outcome.err == f"error: cannot listen on port {port}: address already in use; choose another with --port\n"
