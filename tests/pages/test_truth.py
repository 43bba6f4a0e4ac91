import json
import subprocess
import sys
from pathlib import Path

import pyarrow
import pytest
from hypothesis import given
from hypothesis import strategies as st
from lxml import etree

from rek_graph import api
from rek_graph.errors import RekError
from rek_graph.pages.align.storage import lines_to_review
from rek_graph.pages.boxes.letters import WordBoxes
from rek_graph.pages.formats.reading import parse_transcription, read_page_files
from rek_graph.pages.formats.writers import write_alto, write_pagexml
from rek_graph.pages.geometry import Box
from rek_graph.pages.page import Line, Page, Region
from rek_graph.pages.truth import validation_pages
from tests.pages.conftest import align_job

WRITERS = {"alto": write_alto, "page": write_pagexml}


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def accepted(graph):
    return {(line.page, line.line): line for line in api.alignment.read(graph, "Cam") if line.truth}


@pytest.mark.parametrize("schema", WRITERS)
@given(st.lists(st.tuples(st.text(max_size=3), st.text('אב <&"', max_size=8), st.sampled_from(["", "1", "r"]))))
def test_any_ids_and_text_give_valid_files_that_read_back(schemas, schema, lines):
    triangle = ((-5, 1), (9, 1), (9, 7))
    page = Page(
        "a",
        tuple(Line(name, text, (0.5,) * len(text), (), triangle, region) for name, text, region in lines),
        (Region("1", "a;b}"), Region("r")),
    )
    written = WRITERS[schema](page)
    schemas[schema].assertValid(etree.fromstring(written))
    assert [line.text for line in parse_transcription(written, "a.xml")[0].lines] == [text for _, text, _ in lines]


@pytest.mark.parametrize("schema", WRITERS)
def test_words_and_letters_are_written_with_their_boxes(schemas, schema):
    words = [WordBoxes("אב", (Box(30, 0, 40, 9), Box(20, 0, 30, 9))), WordBoxes("ג", (Box(0, 0, 10, 9),))]
    written = WRITERS[schema](Page("a", (Line("l", "אב ג"),)), {"l": words})
    schemas[schema].assertValid(root := etree.fromstring(written))
    assert len(root.findall(".//{*}Glyph")) == 3
    assert {"alto": b'HPOS="20" VPOS="0" WIDTH="20"', "page": b"20,0 40,0 40,9 20,9"}[schema] in written
    assert parse_transcription(written, "a.xml")[0].lines[0].text == "אב ג"


def test_only_accepted_and_corrected_lines_are_exported(graph, corpus, schemas, tmp_path):
    align_job(graph, corpus)
    rejected, doubtful = next(iter(accepted(graph))), lines_to_review(graph, "Cam")[0]
    api.review.decide(graph, "/".join(["Cam", *rejected]), "reject")
    api.review.decide(graph, f"Cam/{doubtful.page}/{doubtful.line}", "correct", "מה נורא")
    truths = accepted(graph)
    assert any(line.polygon for line in truths.values())
    for schema in WRITERS:
        exported = api.truth.export(graph, "Cam", tmp_path / "out", schema=schema)
        assert sorted(page.split for page in exported) == ["train", "validation"]
        for page in exported:
            schemas[schema].assertValid(etree.parse(page.file))
        lines = {(page.name, line.id): line for page in read_page_files(tmp_path / "out") for line in page.lines}
        assert rejected not in lines
        assert lines[doubtful.page, doubtful.line].text == "מה נורא"
        assert {key: line.text for key, line in lines.items()} == {key: line.truth for key, line in truths.items()}
        assert all(set(lines[key].polygon) == set(line.polygon) for key, line in truths.items() if line.polygon)


def test_stale_lines_are_left_out(aligned, tmp_path):
    def texts():
        api.truth.export(aligned, "Cam", tmp_path / "out")
        return {line.text for page in read_page_files(tmp_path / "out") for line in page.lines}

    assert "כי לא סגר דלתי בטני ויסתר עמל מעיני" in texts()

    api.review.decide(aligned, "Job.3.10.4", "correct", "דלתות")
    assert not any("ויסתר עמל" in text for text in texts())


def test_a_second_export_removes_only_its_own_outdated_files(aligned, corpus, tmp_path):
    out = tmp_path / "out"
    api.truth.export(aligned, "Cam", out)
    (out / "mine.xml").write_text("mine")
    first = contents(out)
    api.truth.export(aligned, "Cam", out)
    assert contents(out) == first
    api.pages.load(aligned, corpus / "cam1753/htr/0073B.xml", "Cam")
    api.truth.export(aligned, "Cam", out)
    assert first.keys() - contents(out).keys() == {"0073B.xml"}
    assert "0073B" not in (out / "train.lst").read_text() + (out / "validation.lst").read_text()


@pytest.mark.parametrize("exported", [False, True])
def test_somebody_elses_file_is_never_overwritten(aligned, tmp_path, exported):
    (out := tmp_path / "out").mkdir()
    if exported:
        api.truth.export(aligned, "Cam", out)
    (out / "0077B.xml").write_text("proofread by hand")
    before = contents(out)
    with pytest.raises(RekError, match=r"0077B\.xml"):
        api.truth.export(aligned, "Cam", out, schema="page")
    assert contents(out) == before


@given(st.sets(st.text(max_size=4), min_size=2), st.floats(0.01, 0.99))
def test_the_split_depends_on_the_names_alone_and_leaves_neither_side_empty(names, share):
    held_out = validation_pages(sorted(names), share)
    assert held_out == validation_pages(sorted(names, reverse=True), share)
    assert set() < held_out < names


@pytest.mark.usefixtures("kraken")
def test_ketos_compiles_every_line_of_both_formats(aligned, rek, tmp_path):
    lists = []
    for schema, split in (("alto", "train"), ("page", "validation")):
        rek("export", "truth", "Cam", "--out", schema, "--as", schema, "--db", aligned.name)
        lists += ["-F", tmp_path / schema / f"{split}.lst"]
    ketos = [Path(sys.executable).with_name("ketos"), "--workers", "0", "compile", "-o", tmp_path / "a.arrow"]
    subprocess.run([*ketos, *lists], check=True, capture_output=True, cwd=tmp_path.parent)
    compiled = pyarrow.ipc.open_file(tmp_path / "a.arrow").read_all()
    assert json.loads(compiled.schema.metadata[b"lines"])["type"] == "kraken_recognition_baseline"
    found = sorted(line["text"] for line in compiled["lines"].to_pylist())
    assert found == sorted(line.truth for line in accepted(aligned).values())
