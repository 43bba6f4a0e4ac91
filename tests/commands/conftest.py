import shutil
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import NamedTuple

import pytest

from rek_graph import api

SERVED = ("kennicott/Ruth.txt", "text/letteris/Ruth.utf8_txt", "text/wlc/Ruth.xml", "text/wlc/Ps.xml")


class Mirror(NamedTuple):
    folder: Path
    address: str


@pytest.fixture
def mirror(corpus, tmp_path, monkeypatch):
    """A loopback server with a few of the files that `rek fetch` knows, to which its collections are cut down."""
    folder = tmp_path / "mirror"
    folder.mkdir()
    served = {Path(shutil.copyfile(corpus / name, folder / Path(name).name)).name for name in SERVED}
    whole = api.downloads.sources

    def cut_down(collection):
        return [one._replace(files={n: one.files[n] for n in served if n in one.files}) for one in whole(collection)]

    monkeypatch.setattr(api.downloads, "sources", cut_down)
    monkeypatch.setenv("REK_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield Mirror(folder, f"http://127.0.0.1:{server.server_port}")
        server.shutdown()
