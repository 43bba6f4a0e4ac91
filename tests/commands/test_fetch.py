import shutil
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

from rek_graph import api


@pytest.fixture
def mirror(corpus, tmp_path, monkeypatch):
    """A loopback server with the files of Ruth, to which both collections are cut down."""
    folder = tmp_path / "mirror"
    folder.mkdir()
    for name in ("kennicott/Ruth.txt", "text/letteris/Ruth.utf8_txt", "text/wlc/Ruth.xml"):
        shutil.copyfile(corpus / name, folder / name.rpartition("/")[2])
    every = api.downloads.sources

    def of_ruth(collection):
        return [s._replace(files={n: h for n, h in s.files.items() if n.startswith("Ruth")}) for s in every(collection)]

    monkeypatch.setattr(api.downloads, "sources", of_ruth)
    monkeypatch.setenv("REK_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield folder, f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


def test_the_collections_name_five_books_and_all_thirty_nine():
    assert [len(source.files) for name in ("megillot", "wlc") for source in api.downloads.sources(name)] == [5, 5, 39]


def test_fetch_shows_terms_loads_and_then_needs_no_network(rek, mirror):
    folder, address = mirror
    fetched = rek("fetch", "megillot", "--mirror", address, "--format", "tsv")
    assert "GPL-3.0" in fetched.err
    assert [(row["edition"], row["entries"]) for row in fetched.rows] == [("Letteris 1866", "705")]
    assert "keeps its text from Letteris" in rek("fetch", "wlc", "--mirror", address).err
    shutil.rmtree(folder)
    replaced = rek("fetch", "wlc", "--replace", "--mirror", address, "--format", "tsv")
    assert [(row["edition"], row["entries"]) for row in replaced.rows] == [("Westminster Leningrad Codex", "705")]


def test_a_file_with_the_wrong_checksum_is_not_loaded(rek, mirror, tmp_path):
    folder, address = mirror
    (folder / "Ruth.txt").write_text("1:1. altered")
    assert "cannot download Ruth.txt" in rek("fetch", "megillot", "--mirror", address, fails=True).err
    assert not (tmp_path / "rek.db").exists()
