"""The parts of Windows and macOS that can be tried anywhere. `benchmarks.systems` tries the rest."""

import os
from pathlib import Path
from unicodedata import normalize
from urllib.parse import unquote

import pytest

from rek_graph import api, outputs, system
from rek_graph.api.sample import SAMPLE
from rek_graph.pages.images.finding import ImageFinder
from rek_graph.store.address import connect
from tests.sample import load_edition


@pytest.mark.parametrize(
    ("text", "name"),
    [("con", "%63on"), ("NUL.1", "%4EUL.1"), ("Com1", "%43om1"), (".a", "%2Ea"), ("Conti", "Conti"), ("a:b", "a%3Ab")],
)
def test_no_file_is_named_as_a_device(text, name):
    assert outputs.file_name(text) == name


def test_sigla_that_differ_only_in_case_get_a_file_each(monkeypatch):
    monkeypatch.setattr(system, "IGNORES_CASE", True)
    assert outputs.file_names(["B", "b", "c"]) == {"B": "B", "b": "%62", "c": "c"}
    names = outputs.file_names(["Θ", "θ", "Ab", "aB", "é", "e\u0301"])
    assert len({name.lower() for name in names.values()}) == 6
    assert list(map(unquote, names.values())) == list(names)


def test_pages_that_differ_only_in_case_get_a_file_of_truth_each(embedded, tmp_path, monkeypatch):
    monkeypatch.setattr(system, "IGNORES_CASE", True)
    for name, page in (("B", "1r"), ("b", "1v")):
        (tmp_path / page).mkdir()
        (tmp_path / page / f"{name}.xml").write_bytes((SAMPLE / f"pages/{page}.xml").read_bytes())
    api.pages.load(load_edition(embedded), [tmp_path / "1r", tmp_path / "1v"], "901")
    api.alignment.align(embedded, "901")
    exported = api.truth.export(embedded, "901", tmp_path / "truth")
    assert {one.page: Path(one.file).name for one in exported} == {"B": "B.xml", "b": "%62.xml"}


def test_wildcards_are_filled_in_for_paths_alone(tmp_path, monkeypatch):
    monkeypatch.setattr(system, "WINDOWS", True)
    monkeypatch.chdir(tmp_path)
    Path("[1]").mkdir()
    for name in ("b.xml", "a.xml", "x", "[1]/c.xml"):
        Path(name).touch()
    assert system.expanded(["*.xml", "[1]/*"]) == ["a.xml", "b.xml", os.path.join("[1]", "c.xml")]
    assert system.expanded(typed := ["*", "?", "RETURN $PATH", "*.tif", "~"]) == typed


def test_an_image_is_found_however_its_accents_are_stored(tmp_path):
    (image := tmp_path / normalize("NFD", "Genèse.png")).touch()
    assert ImageFinder().find("Genèse.png", "1r", str(tmp_path)) == str(image)


def test_a_drive_is_not_a_server():
    assert Path(connect("C://data/rek.db").name).name == "rek.db"
