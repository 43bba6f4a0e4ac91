import pytest
from lxml import html

from rek_graph import api


def overall(outcome):
    return {row["engine"]: float(row["cer"]) for row in outcome.rows if row["page"] == "(all)"}


def test_a_folder_and_its_files_are_one_engine(rek, corpus):
    truth, htr = corpus / "cam1753/truth", corpus / "cam1753/htr"
    folder = rek("evaluate", truth, htr, "--format", "tsv")
    assert overall(folder) == {"htr": 306 / 2946}
    assert rek("evaluate", truth, *htr.iterdir(), "--format", "tsv").out == folder.out


def test_readings_of_one_page_are_several_engines(rek, corpus):
    engines = [corpus / "htr-formats" / name for name in ("0073B.tesseract.hocr", "0073B.raw.hocr")]
    rates = overall(rek("evaluate", corpus / "cam1753/truth", *engines, "--vote", "--format", "tsv"))
    assert rates["0073B.raw.hocr"] == 186 / 1566
    assert rates["0073B.raw.hocr"] <= rates["(vote)"] < 0.2 < rates["0073B.tesseract.hocr"]


def test_the_graph_gives_the_rates_of_the_files(rek, corpus, db):
    truth = corpus / "cam1753/truth"
    rek("load", "htr", corpus / "cam1753/htr", "--witness", "Cam", "--engine", "kraken", "--db", db)
    options = "--witness", "Cam", "--format", "tsv", "--db", db
    assert overall(rek("evaluate", truth, *options)) == {"kraken": 306 / 2946}
    rek("load", "htr", truth, "--witness", "Cam", "--engine", "true", "--db", db)
    assert overall(rek("evaluate", "true", *options)) == {"kraken": 306 / 2946}
    assert "neither a file nor a transcription" in rek("evaluate", "true", "calamari", *options, fails=True).err


def test_corrected_lines_can_be_the_truth(embedded, corpus):
    api.pages.load(embedded, corpus / "cam1753/htr/0073B.xml", "Cam")
    line = api.pages.read(embedded, "Cam")[0].lines[0]
    api.review.decide(embedded, f"Cam/0073B/{line.id}", "correct", line.text + "ת")
    (score,) = api.evaluation.evaluate_witness(embedded, "Cam", "corrected").engines
    assert score.characters == (1, 4)


@pytest.fixture
def report(rek, tmp_path):
    for folder in ("truth", "<i>engine"):
        (tmp_path / folder).mkdir()
    for name, read in {"good": "ויהי בימי", "fair": "ויהי כימי", "bad": "<script>x</script>"}.items():
        (tmp_path / "truth" / f"{name}.txt").write_text("ויהי בימי")
        (tmp_path / "<i>engine" / f"{name}.txt").write_text(read)
    rek("evaluate", "truth", "<i>engine", "--report", "report.html")
    return html.parse(tmp_path / "report.html")


def test_the_report_shows_the_best_the_worst_and_another_page_from_right_to_left(report):
    titles = [title.text_content().split()[:3] for title in report.xpath("//h3")[1:]]
    assert titles == [["Best", "page:", "good"], ["Worst", "page:", "bad"], ["Random", "page:", "fair"]]
    last = report.xpath("//table[@dir='rtl']")[-1]
    assert (last.xpath(".//del/text()"), last.xpath(".//ins/text()")) == (["ב"], ["כ"])


def test_the_report_needs_no_other_file_and_keeps_text_as_text(report):
    assert not report.xpath("//script | //i | //link | //*[@src]")
    assert "<script>x</script>" in report.getroot().text_content()
