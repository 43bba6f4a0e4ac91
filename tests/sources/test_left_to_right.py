"""Greek pages, simulated from an edition that the SBLGNT's apparatus gives, and Greek in the exports and views."""

import pytest
from lxml import etree

from rek_graph import api
from rek_graph.errors import RekError
from rek_graph.model.alphabets import ALPHABETS
from rek_graph.pages.align.spelling import spelled
from rek_graph.pages.page import Page
from rek_graph.recognition.lines import SQUARE_MODEL
from tests.align.scriptorium import line_at, manuscript, ruled, save
from tests.sources.small import text, written

TEXT = "1:1 Παῦλος ἀπόστολος Χριστοῦ Ἰησοῦ διὰ θελήματος ⸀θεοῦ τοῖς ἁγίοις τοῖς οὖσιν ἐν Ἐφέσῳ καὶ πιστοῖς\n"


@pytest.fixture
def ephesians(embedded, corpus):
    api.text.load(embedded, corpus / "sblgnt/text/Eph.txt")
    api.apparatus.load(embedded, corpus / "sblgnt/apparatus/Eph.txt", source="SBLGNT")
    return embedded, ruled(text(embedded, "RP", "Eph 1-2").replace("|", "").split(), 36)


def test_noisy_pages_get_the_witnesss_words_with_their_accents(ephesians, tmp_path):
    graph, true = ephesians
    before = [verse.text for verse in api.witnesses.reconstruct(graph, "RP")]
    api.pages.load(graph, save(manuscript(true, 0.1, alphabet=ALPHABETS["greek"]), tmp_path / "pages"), "RP")
    lines = api.alignment.align(graph, "RP")
    assert sum(line.aligned == one for line, one in zip(lines, true, strict=True)) >= 0.98 * len(true)
    accepted = [line.truth == one for line, one in zip(lines, true, strict=True) if line.truth]
    assert all(accepted)
    assert len(accepted) > 0.7 * len(true)
    assert [verse.text for verse in api.witnesses.reconstruct(graph, "RP")] == before
    assert not any(line.stale for line in api.alignment.read(graph, "SBLGNT:RP"))


def test_columns_run_from_the_left_and_bare_pages_get_bare_truth(ephesians, tmp_path):
    graph, true = ephesians
    bare = [spelled(one) for one in true[:24]]
    lines = [line_at(f"l{at}", one, at % 12, *((100, 1000), (1200, 2100))[at // 12]) for at, one in enumerate(bare)]
    page = Page("1r", tuple(sorted(lines, key=lambda line: line.baseline[0][::-1])), width=2200, height=9000)
    api.pages.load(graph, save([page], tmp_path / "pages"), "RP")
    assert {line.line: line.truth for line in api.alignment.align(graph, "RP")} == {
        f"l{at}": one for at, one in enumerate(true[:24])
    }
    api.truth.export(graph, "RP", tmp_path / "truth")
    (path,) = (tmp_path / "truth").glob("*.xml")
    assert {one.get("CONTENT") for one in etree.parse(path).iterfind(".//{*}String")} == set(bare)
    assert "Consonantal" not in path.read_text("utf-8")
    api.review.decide(graph, "RP/1r/l0", "correct", true[0].replace("ἀπόστολος", "δοῦλος"))
    assert text(graph, "RP", "Eph 1:1").startswith("Παῦλος δοῦλος Ἰησοῦ Χριστοῦ")


def test_tei_and_the_workbench_say_that_greek_runs_left_to_right(embedded, tmp_path):
    from rek_graph.publish.html.typography import cited, writing

    api.text.load(embedded, written(tmp_path, "Eph.txt", TEXT))
    api.apparatus.load(embedded, written(tmp_path, "Eph app.txt", "1:1 θεοῦ A ] κυρίου B\n"), source="X")
    root = etree.fromstring(api.tei.document(embedded, "B"))
    assert list(root.find("{*}text").attrib.values()) == ["grc", "direction: ltr"]
    assert "Kennicott" not in "".join(root.itertext())
    ((_, blocks),) = api.workbench.compare(embedded, "B", "Eph 1:1").verses
    assert "κυρίου" in [cells[1].text for places in blocks for cells in places]
    assert writing("Eph.1") == writing("θεοῦ") == 'lang="grc" dir="ltr"'
    assert cited("3John.1.2#X:1") == "3 John 1:2, entry 1"


def test_identify_tells_greek_witnesses_apart_by_their_letters_and_not_their_accents(ephesians, tmp_path):
    graph, true = ephesians
    (found,) = api.identification.identify(
        graph, save(manuscript(true, 0.05, alphabet=ALPHABETS["greek"]), tmp_path / "p")
    )
    best = found.candidates[0]
    assert (found.verdict, best.witness) == ("identified", "SBLGNT:RP")
    assert best.differs <= 2 < best.agrees


def test_boxes_refuse_greek_pages_and_training_finds_a_sources_siglum(ephesians, tmp_path):
    graph, true = ephesians
    api.pages.load(graph, save(manuscript(true[:24], alphabet=ALPHABETS["greek"]), tmp_path / "pages"), "RP")
    api.alignment.align(graph, "RP")
    with pytest.raises(RekError, match="only in Hebrew"):
        api.boxes.find(graph, "RP", SQUARE_MODEL)
    with pytest.raises(RekError, match="image of page 0001 was not found"):
        api.training.train(graph, "RP", out=tmp_path / "models")
