import shutil

import pytest
from playwright.sync_api import sync_playwright

from rek_graph import api
from tests.needs import need
from tests.sample import load_all
from tests.web.visitor import Visitor


@pytest.fixture(scope="module")
def browser():
    need(shutil.which("chromium"), "chromium is not on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))


@pytest.fixture(scope="session")
def sample_file(tmp_path_factory):
    path = tmp_path_factory.mktemp("sample") / "rek.db"
    with api.open_graph(path) as graph:
        load_all(graph)
    return path


@pytest.fixture
def sample_db(db, sample_file):
    """The address of the whole sample, on each engine in turn."""
    if "://" in db:
        with api.open_graph(db) as graph:
            load_all(graph)
    else:
        shutil.copy(sample_file, db)
    return db


@pytest.fixture
def site(sample_db):
    with api.open_graph(sample_db) as graph:
        yield Visitor(graph)


@pytest.fixture
def embedded_site(sample_file, embedded_db):
    """For what does not depend on the engine."""
    with api.open_graph(shutil.copy(sample_file, embedded_db)) as graph:
        yield Visitor(graph)
