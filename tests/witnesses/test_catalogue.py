"""Catalogues of witnesses. Those with sigla above 900 are invented."""

import openpyxl
import pytest

from rek_graph import api
from rek_graph.edition.catalogue.descriptions import century_of
from rek_graph.edition.catalogue.passages import passage_id, read_books, read_passages
from rek_graph.edition.catalogue.reader import read_catalogue_file
from rek_graph.edition.readings.writing import delete_lemmas
from rek_graph.edition.upkeep import restate
from rek_graph.errors import InputError, RekError
from tests.witnesses.sample import REFERENCE, reading, store


def catalogue(tmp_path, text):
    path = tmp_path / "witnesses.csv"
    path.write_text(text, "utf-8")
    return path


@pytest.mark.parametrize(
    ("date", "century"),
    [
        ("1304", 14),
        ("1300", 13),
        ("c. 1290", 13),
        ("1300-1399", 14),
        ("1294/95", 13),
        ("14th c. (?)", 14),
        ("2nd half of the 13th century", 13),
        ("s. XIV", 14),
        ("13th-14th c.", None),
        ("1290-1310", None),
        ("Unknown", None),
        ("5064", None),
        ("1300s", 14),
        ("early 1290's", 13),
        ("s. xiv", 14),
        ("saec. xiii ex.", 13),
        ("XIVe siècle", 14),
        ("s. xiii/xiv", None),
        ("fourteenth century", 14),
        ("12th c. (ff. 101-200)", 12),
        ("12th c., 300 leaves", 12),
        ("1304, vol. II", 14),
        ("not dated (vol. II)", None),
        ("14th c. (1290?)", 14),
        ("(1304)", 14),
        ("1298-02", None),
        ("1299/1301", None),
        ("5064 (1304)", 14),
        ("3rd March 1304", 14),
        ("1304-03-05", 14),
        ("Before 13th c. (?)", None),
        ("13th c. or 1450", None),
        ("700 AH", None),
        ("s. xiv1", 14),
        ("1300-1350", 14),
        ("1100s-1200s", None),
        ("3rd Adar 5064", None),
        ("12th c., fos. 101-200; 300 x 210 mm", 12),
    ],
)
def test_a_date_gives_a_century_only_if_it_names_one(date, century):
    assert century_of(date) == century


def test_books_and_passages_are_read_as_scholars_write_them():
    assert read_books("Threni, 1 Samuel; Song of Songs") == ("Lam", "1Sam", "Song")
    assert read_books("Megillot") == read_books("Song Ruth Lam Eccl Esth")
    passages = read_passages("Ruth 1:1-2:3; 4:18-22, Threni 5, 1 Samuel 2-3; Job")
    assert list(map(passage_id, passages)) == [
        "Ruth.1.1-Ruth.2.3",
        "Ruth.4.18-Ruth.4.22",
        "Lam.5",
        "1Sam.2-1Sam.3",
        "Job",
    ]


@pytest.mark.parametrize(
    ("cell", "passages"),
    [
        ("Ruth, 1:1-5", "Ruth.1.1-Ruth.1.5"),
        ("Ruth\n1:1\n2:3\n1 Samuel; 5", "Ruth.1.1 Ruth.2.3 1Sam.5"),
        ("Ruth; 1 Samuel 2ff; 1:3", "Ruth 1Sam.2ff 1Sam.1.3"),
    ],
)
def test_a_book_before_its_passages_is_not_lost_as_a_whole(cell, passages):
    assert " ".join(map(passage_id, read_passages(cell))) == passages


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("siglum,collated\n901,Ruth\n902,Tobit", "3: unknown book 'Tobit'"),
        ("siglum,lacunae\n901,Ruth 9", "2: the lacuna Ruth.9 is not in the reference text"),
        ('siglum,lacunae\n901,"Ruth 1, 3"', "one passage or two"),
        *((f"siglum,collated\n901,{cell}", "2: .* does not say which books") for cell in ("Yes", "no", "Ruth?")),
        ("siglum,lacunae\n901,Ruth -2:3", "2: 'Ruth -2:3' does not say where it begins"),
        ("siglum,date\n,1304", "2: this row has no siglum"),
        ("siglum,date\n#REF!,1304", "2: a spreadsheet has made #REF! of the cell under siglum"),
        ("siglum,ktiv_id\n901,9.90001E+17", "2: a spreadsheet has made 9.90001E.17 of the cell under ktiv_id"),
        *((f"siglum,date\n901,{day}", "2: .* made the day") for day in ("2026-12-13", "13.12.2026", "13-Dec")),
        *(
            (f'siglum,date\n"{name}",1304', "2: .* is not a siglum; give each witness a row")
            for name in ("901-903", "901, 902", "901 and 902", "901 (vol. 2)", "901*", "MS 901", "X:4-6", "Total")
        ),
        ("siglum,century\n901,1304", "not a number from 1 to 21"),
        ("siglum,colour\n901,red", "no column describes"),
        ("name,date\n901,1304", "no header row names the columns siglum"),
    ],
)
def test_a_bad_catalogue_says_where_and_why(tmp_path, text, message):
    with pytest.raises(InputError, match=message):
        read_catalogue_file(catalogue(tmp_path, text), {"Ruth": REFERENCE})


@pytest.mark.parametrize(
    "text",
    [
        *(f"siglum,date,lacunae\n{name},1304,Ruth 2" for name in ("Kenn. 901", "Kennicott no. 901", "901.", "901.0")),
        *(f'siglum,date,lacunae\n901,"{year}",Ruth 2' for year in ("1,304", "1.304", "1304.0", "1,304.00")),
        "\u200fSiglum,Date:,Lacunæ (verses)\n\u200f901,1304\u200e,Ruth 2\n\u200f,,",
    ],
)
def test_a_catalogue_as_it_is_typed_or_saved_reads_as_a_clean_one(tmp_path, text):
    clean = read_catalogue_file(catalogue(tmp_path, "siglum,date,lacunae\n901,1304,Ruth 2"), {})
    assert read_catalogue_file(catalogue(tmp_path, text), {}) == clean


def test_a_type_is_one_keyword_however_it_is_typed(tmp_path):
    (tmp_path / "witnesses.csv").write_text("siglum,type\n901,Manuscript.\n901,manuscript", encoding="utf-8")
    assert {own.type for own in read_catalogue_file(tmp_path / "witnesses.csv", {}).descriptions} == {"manuscript"}


def test_the_volumes_of_one_witness_are_one_description(corpus, embedded):
    loaded = {one.siglum: one for one in api.witnesses.load_catalogue(embedded, corpus / "digital-kennicott")}
    assert (loaded["4"].shelfmark, loaded["4"].date, loaded["4"].century) == ("Hunt. 11; Hunt. 12", "13th c.", 13)
    assert (loaded["693"].type, loaded["693"].century) == ("printed edition", 15)


def test_a_catalogue_sets_the_extent_and_a_later_one_can_take_it_back(graph, tmp_path):
    def verses():
        return [row[1:3] for row in api.witnesses.reconstruct(graph, 901).table().rows]

    store(graph, reading("1.3", "שפוט"))
    api.witnesses.load_catalogue(graph, catalogue(tmp_path, "Siglum;Date;Collated;Lacunae\nK901;1304;Ruth;Ruth 1:2"))
    assert verses() == [("Ruth.1.1", "collated"), ("Ruth.1.3", "collated")]
    (profile,) = api.witnesses.describe(graph)
    assert profile.books == (("Ruth", 1, True, False, ("Ruth.1.2",), ()),)

    api.witnesses.load_catalogue(graph, catalogue(tmp_path, "siglum,script\n901,Italian"))
    assert len(verses()) == 2
    (described,) = api.witnesses.load_catalogue(graph, catalogue(tmp_path, "siglum,date,collated\n901,,"))
    assert verses() == [("Ruth.1.1", "cited")]
    assert (described.century, described.script) == (14, "Italian")


def test_a_catalogue_leaves_a_transcriptions_extent_alone(embedded, tmp_path):
    store(embedded, reading("1.3", "שפוט"))
    row = {"id": "Mine", "collated": ["Ruth"], "lacunae": ["Ruth.1.3"]}
    embedded.write(lambda transaction: transaction.create("Witness", [row]))
    api.witnesses.load_catalogue(embedded, catalogue(tmp_path, "siglum,collated,lacunae\nMine,none,"))
    assert [row[1] for row in api.witnesses.reconstruct(embedded, "Mine").table().rows] == ["Ruth.1.1", "Ruth.1.2"]


def test_a_witness_goes_with_its_last_citation_unless_it_is_described(graph, tmp_path):
    def remove_apparatus(transaction):
        delete_lemmas(transaction, ["Ruth"])
        restate(transaction, ["Ruth"])

    store(graph, reading("1.3", "שפוט", "901", "902"))
    api.witnesses.load_catalogue(graph, catalogue(tmp_path, "siglum,collated\n902,none"))
    graph.write(remove_apparatus)
    assert [profile.description.siglum for profile in api.witnesses.describe(graph)] == ["902"]


def workbook(path, *sheets):
    book = openpyxl.Workbook()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    book.save(path)
    return path


def test_a_workbook_reads_as_its_csv_does(tmp_path):
    rows = [["My witnesses"], [], ["Siglum", "Date", "Lacunae"], [901, 1304.0, "Ruth 2"], ["902A", "s. xiv"]]
    (tmp_path / "a.csv").write_text("siglum,date,lacunae\n901,1304,Ruth 2\n902A,s. xiv,\n")
    found = read_catalogue_file(workbook(tmp_path / "a.xlsx", [["Notes", "on it"]], rows), {})
    assert found == read_catalogue_file(tmp_path / "a.csv", {})
    with pytest.raises(RekError, match="all hold such a table"):
        read_catalogue_file(workbook(tmp_path / "b.xlsx", rows, rows), {})
    (tmp_path / "c.xlsx").write_text("siglum,date")
    with pytest.raises(RekError, match="not a readable Excel workbook"):
        read_catalogue_file(tmp_path / "c.xlsx", {})


def test_a_merged_cell_holds_for_each_of_its_rows(tmp_path):
    rows = [["siglum", "shelfmark", "lacunae"], [901, "A", "Ruth 2"], [None, "B"], [902, "C"], [903, "D"]]
    book = openpyxl.load_workbook(workbook(tmp_path / "a.xlsx", rows))
    for cells in ("A2:A3", "C2:C4"):
        book.worksheets[1].merge_cells(cells)
    book.save(tmp_path / "a.xlsx")
    found = [(one.siglum, *one.lacunae) for one in read_catalogue_file(tmp_path / "a.xlsx", {}).descriptions]
    assert found == [("901", "Ruth.2"), ("901", "Ruth.2"), ("902", "Ruth.2"), ("903",)]


def test_a_number_whose_last_digits_a_workbook_has_lost_is_refused(tmp_path):
    with pytest.raises(InputError, match=r"a\.xlsx:2: a spreadsheet has made 9\.9"):
        read_catalogue_file(workbook(tmp_path / "a.xlsx", [["siglum", "ktiv_id"], [901, 9.90001234560205e17]]), {})


def test_other_columns_are_kept_through_volumes_later_catalogues_and_a_dump(graph, tmp_path):
    first = "siglum,date,Images,note\n901,1304,http://a.example/2,\n901,,http://a.example/1,seen: 1990\n"
    api.witnesses.load_catalogue(graph, catalogue(tmp_path, first))
    (loaded,) = api.witnesses.load_catalogue(graph, catalogue(tmp_path, "siglum,date,images,note\n901,,,torn: f. 3\n"))
    images = (("images", "http://a.example/1"), ("images", "http://a.example/2"))
    assert loaded.details == (*images, ("note", "torn: f. 3"))
    api.backup.dump(graph, tmp_path / "dump.zip")
    with api.open_graph(tmp_path / "copy.db") as copy:
        api.backup.restore(copy, tmp_path / "dump.zip")
        assert api.witnesses.describe(copy, "901")[0].description == loaded
