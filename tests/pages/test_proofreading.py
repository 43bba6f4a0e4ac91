"""To eScriptorium and back."""

import zipfile

import pytest
from lxml import etree
from PIL import Image

from rek_graph import api
from rek_graph.errors import InputError
from rek_graph.pages.formats.reading import read_page_files
from rek_graph.pages.formats.writers import write_alto
from rek_graph.pages.geometry import Box
from tests.align.conftest import sample  # noqa: F401
from tests.align.scriptorium import line_at, page_of, save

LINES = ["ויהי דבר יהוה אל יונה בן אמתי", "לאמר קום לך אל נינוה העיר הגדולה", "וקרא עליה כי עלתה רעתם לפני"]
LINES += ["ויקם יונה לברח תרשישה מלפני", "יהוה וירד יפו וימצא אניה באה"]
READ = [LINES[0].replace("דבר", "דכר"), *LINES[1:], "folio 1"]
POINTED = "וַיְהִי דְּבַר־יְהוָה אֶל יוֹנָה בֶן אֲמִיתַּי"


@pytest.fixture
def sent(graph, sample, tmp_path):  # noqa: F811
    """The page as it stands in the zip. Its image has another name than it has."""
    Image.new("L", (2200, 900)).save(tmp_path / "scan 7.png")
    page = page_of(READ)._replace(image=str(tmp_path / "scan 7.png"), height=900)
    api.text.load(graph, sample / "text")
    api.pages.load(graph, save([page], tmp_path / "htr"), "X")
    api.alignment.align(graph, "X")
    api.proofreading.export(graph, "X", tmp_path / "out")
    return read_page_files(tmp_path / "out" / "X.zip")[0]


def back(graph, folder, page, **changed):
    lines = tuple(one for line in page.lines for one in changed.get(line.id, lambda line: [line])(line))
    return api.proofreading.load(graph, save([page._replace(lines=lines)], folder / "back"), "X")


def test_the_zip_has_what_escriptorium_asks_for(sent, schemas, tmp_path):
    with zipfile.ZipFile(tmp_path / "out" / "X.zip") as archive:
        assert archive.namelist() == ["scan 7.png", "scan 7.xml"]
        root = etree.fromstring(archive.read("scan 7.xml"))
    schemas["alto"].assertValid(root)
    (location,) = root.xpath("//*/@xsi:schemaLocation", namespaces={"xsi": root.nsmap["xsi"]})
    assert location.split(" ")[-1] == "http://www.loc.gov/standards/alto/v4/alto-4-2.xsd"
    assert root.findtext("Description/sourceImageInformation/fileName", None, root.nsmap) == "scan 7.png"
    assert all(line.baseline and line.polygon for line in sent.lines)
    assert [line.text for line in sent.lines[1:]] == READ[1:]
    assert [line.type for line in sent.lines] == ["review", *["accepted"] * 4, "unplaced"]


def test_only_what_the_person_changed_comes_back_as_decisions(graph, sent, tmp_path):
    assert back(graph, tmp_path, sent)[2:] == (0, 0, 6)
    changes = {
        "l0": lambda line: [line._replace(text=POINTED)],
        "l2": lambda line: [line._replace(type="rejected")],
        "l4": lambda line: [line._replace(text="יהוה וירד יפו וימצא אניה [בא]ה")],
    }
    assert back(graph, tmp_path, sent, **changes)[2:] == (2, 1, 3)
    assert back(graph, tmp_path, sent, **changes)[2:] == (0, 0, 6)
    lines = api.alignment.read(graph, "X")
    assert [line.htr for line in lines] == READ
    assert [line.truth for line in lines if line.corrected] == [LINES[0][:-2] + "יתי", "יהוה וירד יפו וימצא אניה ה"]
    assert graph.run("MATCH (d:Decision {subject: '1r/l0'}) RETURN d.value", {}).rows[0][0] == POINTED
    api.proofreading.export(graph, "X", tmp_path / "out")
    assert read_page_files(tmp_path / "out" / "X.zip")[0].lines[0].text == POINTED


def test_our_own_text_is_no_decision_after_the_alignment_has_changed_and_is_never_htr(graph, sent, tmp_path):
    api.pages.load(graph, tmp_path / "htr", "X")
    api.pages.load(graph, save([page_of([text.replace("ר", "ד") for text in READ])], tmp_path / "htr"), "X")
    assert back(graph, tmp_path, sent._replace(name="1r"))[2:] == (0, 0, 6)
    with pytest.raises(InputError, match="--corrected"):
        api.pages.load(graph, tmp_path / "back", "X")
    vouched = back(graph, tmp_path, sent._replace(name="1r"), l0=lambda line: [line._replace(type="accepted")])
    assert vouched.corrected == 1


def test_a_line_that_the_person_split_is_replaced_by_its_pieces(graph, sent, tmp_path):
    pieces = [line_at("a", "וקרא עליה", 2, 700, 1000), line_at("b", "כי עלתה רעותם לפני", 2, 100, 690)]
    assert back(graph, tmp_path, sent, l2=lambda _: pieces)[2:4] == (2, 1)
    lines = {line.line: line for line in api.alignment.align(graph, "X")}
    assert (lines["l2"].reason, lines["b"].htr, lines["b"].truth) == ("rejected", "", pieces[1].text)


def test_typed_pages_are_placed_by_their_text_which_is_gone_if_it_is_undone(graph, sample, tmp_path):  # noqa: F811
    header = "--------------- Leaf (recto) (1r (a).jpg) ---------------"
    (tmp_path / "typed.txt").write_text("\n".join([header, *LINES]), "utf-8")
    api.text.load(graph, sample / "text")
    assert api.proofreading.load(graph, tmp_path / "typed.txt", "X").corrected == 5
    lines = api.alignment.align(graph, "X")
    assert [(line.page, line.htr, line.aligned, line.truth) for line in lines] == [("1r (a)", "", x, x) for x in LINES]
    api.review.undo(graph)
    assert [line.status for line in api.alignment.read(graph, "X")] == ["accepted"] * 4 + ["review"]


def test_typed_text_finds_its_lines_on_a_page_that_was_read(graph, sent, tmp_path):
    (tmp_path / "1r.txt").write_text("\n".join([POINTED, "לאמור קום לך אל ננוה העיר הגדלה"]), "utf-8")
    api.proofreading.load(graph, tmp_path / "1r.txt", "X")
    assert [line.line for line in api.alignment.read(graph, "X") if line.corrected] == ["l0", "l1"]


def test_escriptoriums_text_export_is_read_as_its_pages(corpus):
    pages = read_page_files(corpus / "faults" / "escriptorium-export.txt")
    assert [(page.name, len(page.lines)) for page in pages] == [("1r", 1), ("1v", 1)]


@pytest.mark.parametrize("unit", ["mm10", "inch1200"])
def test_alto_in_another_unit_is_scaled_to_its_image_or_has_no_outlines(unit, tmp_path, caplog):
    written = write_alto(page_of(LINES)._replace(image="1r.png", height=1100))
    (tmp_path / "1r.xml").write_bytes(written.replace(b">pixel<", f">{unit}<".encode()))
    assert not read_page_files(tmp_path)[0].lines[0].polygon
    assert f"measured in {unit}" in caplog.text
    Image.new("L", (1100, 550)).save(tmp_path / "1r.png")
    assert Box.of(read_page_files(tmp_path)[0].lines[0].polygon) == (50, 20, 500, 60)
