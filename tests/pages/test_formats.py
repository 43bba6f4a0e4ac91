import shutil

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rek_graph.errors import InputError
from rek_graph.pages.formats.confidences import per_character
from rek_graph.pages.formats.reading import read_page_files

ALTO = """<alto xmlns="http://www.loc.gov/standards/alto/ns-v4#">
<Description><sourceImageInformation><fileName>{image}</fileName></sourceImageInformation></Description>
<Layout><Page WIDTH="100" HEIGHT="100"><PrintSpace><TextBlock>
{lines}</TextBlock></PrintSpace></Page></Layout></alto>"""
PAGE = """<PcGts xmlns="http://schema.primaresearch.org/PAGE/gts/pagecontent/2013-07-15">
<Page imageFilename="a.png" imageWidth="100" imageHeight="100">{}</Page></PcGts>"""


def alto(lines='<TextLine ID="l1"><String CONTENT="אב"/></TextLine>', image=""):
    return ALTO.format(lines=lines, image=image)


@pytest.fixture
def sample(corpus):
    def read(name):
        (page,) = read_page_files(corpus / "htr-formats" / name)
        return page

    return read


@pytest.fixture
def read(tmp_path):
    def written(content, name="page.xml"):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_page_files(tmp_path / name)

    return written


def texts(page):
    return [line.text for line in page.lines]


def letters(line):
    return [(letter, round(sure, 2)) for letter, sure in zip(line.text, line.confidences, strict=True) if letter != " "]


def test_every_sample_is_read_with_one_confidence_for_each_character(corpus):
    pages = read_page_files(corpus / "htr-formats")
    assert (len(pages), sum(len(page.lines) for page in pages)) == (44, 1365)
    assert all(len(line.confidences) in (0, len(line.text)) for page in pages for line in page.lines)


def test_krakens_three_formats_say_the_same(corpus, sample):
    (page,) = read_page_files(corpus / "cam1753/htr/0073B.xml")
    assert page.image == str(corpus / "cam1753/images/0073B.jpg")
    assert (page.lines[0].text, page.lines[0].confidences) == ("ידו", (0.2704, 0.3713, 0.3014))
    for other in (sample("0073B.raw.page.xml"), sample("0073B.raw.hocr")):
        assert (other.width, other.height) == (2312, 3040)
        for ours, theirs in zip(page.lines, other.lines, strict=True):
            assert (ours.id, ours.text.split(), ours.polygon) == (theirs.id, theirs.text.split(), theirs.polygon)
            assert [sure for _, sure in letters(ours)] == pytest.approx(
                [sure for _, sure in letters(theirs)], abs=0.011
            )


def test_tesseracts_two_formats_say_the_same(sample):
    hocr, as_alto = sample("0073B.tesseract.hocr"), sample("0073B.tesseract.alto.xml")
    assert texts(hocr) == texts(as_alto)
    assert letters(hocr.lines[0])[4] == ("ג", 0.66)
    assert hocr.lines[0].baseline == ((1098, 265), (1778, 262))


def test_glyphs_inside_a_whole_line_include_its_spaces(sample):
    line = sample("qumran-glyphs.alto.xml").lines[0]
    assert (line.text, len(line.confidences)) == (" חת דליתו ישתו ע ", 17)


@pytest.mark.parametrize(
    ("name", "ids"),
    [
        ("explicit_ro.xml", ["l3", "l4", "l1", "l2", "l5"]),
        ("missing_coords_ro.xml", ["tl_1", "tl_2", "tl_3", "tl_4"]),
        ("transkribus_test.xml", ["r2l1", "r2l2"]),
        ("bsb00084914_00007.xml", ["eSc_line_192895", "eSc_line_192874"]),
    ],
)
def test_lines_come_in_reading_order(sample, name, ids):
    assert [line.id for line in sample(name).lines][: len(ids)] == ids


def test_regions_keep_their_types(sample):
    assert [region.type for region in sample("pagexml_export_full_part1.xml").regions] == ["title", "body", "signature"]
    assert {region.type for region in sample("bsb00084914_00007.xml").regions} == {"Main", "Margin", "Paratext"}
    assert {region.type for region in sample("cPAS-2000.xml").regions} == {"Machine Printed text"}


def test_page_text_may_be_at_any_level_and_outside_the_reading_order(read):
    def text(content):
        return f"<TextEquiv><Unicode>{content}</Unicode></TextEquiv>"

    order = """<ReadingOrder><OrderedGroup><OrderedGroupIndexed index="1"><RegionRefIndexed index="0" regionRef="b"/>
    </OrderedGroupIndexed><RegionRefIndexed index="0" regionRef="c"/></OrderedGroup></ReadingOrder>"""
    words = f'<TextLine id="1"><Coords points="0,0 0,0"/><Word>{text("ג")}</Word><Word>{text("ד")}</Word></TextLine>'
    regions = zip("abc", (text("ה"), words, text("א&#10;ב")), strict=True)
    (page,) = read(PAGE.format(order + "".join(f'<TextRegion id="{n}">{inner}</TextRegion>' for n, inner in regions)))
    assert texts(page) == ["א", "ב", "ג ד", "ה"]
    assert page.lines[2].polygon == ()


def test_lines_with_no_id_or_the_same_id_are_all_kept(read):
    (page,) = read(
        alto("".join(f'<TextLine {name}><String CONTENT="א"/></TextLine>' for name in ('ID="a"', 'ID="a"', "")))
    )
    assert [line.id for line in page.lines] == ["a", "a_2", "line_3"]


def test_plain_text_is_the_same_however_it_was_saved(read):
    assert read("\ufeffאב גד \r\n\r\nהו\r\n", "a.TXT")[0].lines == read("אב גד\nהו", "b.txt")[0].lines
    assert [(page.name, texts(page)) for page in read("א\n\fב\n\f", "c.txt")] == [("c-1", ["א"]), ("c-2", ["ב"])]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.xml", "", "the file is empty"),
        ("a.xml", alto()[:-20], "not well-formed"),
        ("a.xml", "<TEI/>", "not ALTO, PAGE, hOCR or METS"),
        ("a.xml", alto('<TextLine BASELINE="1 2 x 4"/>'), "a.xml:4: 'x' is not a coordinate"),
        ("a.xml", alto('<TextLine HPOS="1e999"/>'), "not a coordinate"),
        ("a.xml", alto('<TextLine><String CONTENT="א" WC="high"/></TextLine>'), "'high' is not a confidence"),
        ("a.hocr", '<html><div class="ocr_page"><span class="ocr_line">אב', "cut off"),
        ("a.html", "<html><p>א</p></html>", "holds no page"),
        ("a.txt", "אב".encode("cp1255"), "not UTF-8"),
        ("a.jpg", b"\xff\xd8", "this is an image"),
        ("a.zip", b"PK", "not a whole zip"),
    ],
)
def test_a_bad_file_is_named_with_the_cause(read, name, content, message):
    with pytest.raises(InputError, match=message) as refusal:
        read(content, name)
    assert refusal.value.file.endswith(name)


@pytest.mark.parametrize(
    "root", [alto("<TextLine>&secret;</TextLine>"), '<html><p class="ocr_page">&secret;</p></html>']
)
def test_entities_are_never_resolved(read, tmp_path, root):
    (tmp_path / "secret").write_text("hidden")
    with pytest.raises(InputError, match="entities are not read"):
        read(f'<!DOCTYPE x [<!ENTITY secret SYSTEM "{(tmp_path / "secret").as_uri()}">]>{root}')


def test_two_files_with_one_stem_are_refused(read, tmp_path):
    read(alto(), "12r.xml")
    read("אב", "12r.txt")
    with pytest.raises(InputError, match="also a page named 12r"):
        read_page_files(tmp_path)


def test_pages_come_in_the_order_of_their_numbers(read, tmp_path):
    for name in ("10r", "2v", "2r"):
        read("אב", f"{name}.txt")
    assert [page.name for page in read_page_files(tmp_path)] == ["2r", "2v", "10r"]


@pytest.mark.parametrize(
    ("written", "place"),
    [
        ("scans/a.jpg", "work/scans/a.jpg"),
        ("a.jpg", "work/images/a.jpg"),
        ("C:\\scans\\a.tif", "work/xml/a.png"),
        ("", "work/xml/page.jpg"),
    ],
)
def test_an_image_is_found_near_its_file(read, tmp_path, written, place):
    (tmp_path / place).parent.mkdir(parents=True)
    (tmp_path / place).touch()
    assert read(alto(image=written), "work/xml/page.xml")[0].image == str(tmp_path / place)


def test_only_an_image_can_be_a_pages_image(read, tmp_path):
    (tmp_path / "notes.db").touch()
    assert read(alto(image="notes.db"))[0].image == ""


def test_mets_names_the_pages_and_their_images(corpus, read, tmp_path):
    mets = shutil.copy(corpus / "htr-formats/mets_with_images.xml", tmp_path)
    read(alto(), "default.xml")
    with pytest.raises(InputError, match=r"default2\.xml, which is not there"):
        read_page_files(mets)
    read(alto(), "default2.xml")
    assert [page.image for page in read_page_files(mets)] == [str(tmp_path / f"default{n}.png") for n in ("", 2)]
    assert read_page_files(tmp_path) == read_page_files(mets)


@given(st.lists(st.tuples(st.text("אב", min_size=1, max_size=4), st.floats(0, 1)), min_size=1))
def test_each_letter_keeps_its_words_confidence(words):
    text = " ".join(word for word, _ in words)
    found = per_character(text, [(word, (sure,) * len(word)) for word, sure in words])
    inked = [sure for letter, sure in zip(text, found, strict=True) if letter != " "]
    assert inked == [sure for word, sure in words for _ in word]
