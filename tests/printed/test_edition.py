"""We have no scans of the edition. These pages are typeset from the transcriptions of its apparatus."""

import pytest

from rek_graph.apparatus.printed.differences import differences
from rek_graph.apparatus.printed.edition import read_edition
from rek_graph.apparatus.printed.storage import PrintedText
from rek_graph.edition.catalogue.extents import BREAKS_OFF, RESUMES
from rek_graph.errors import InputError
from rek_graph.model.positions import position
from rek_graph.pages.geometry import Box
from rek_graph.pages.page import Line
from tests.printed.typesetting import TYPES, Sheet, as_pages, bare, transcribed_entries, typeset

RUTH_1_1 = [
    "ויהי בימי שפט השפטים ויהי רעב בארץ וילך איש",
    "מבית לחם יהודה לגור בשדי מואב הוא ואשתו ושני בניו",
    "ושם האיש אלימלך ושם אשתו נעמי ושם שני בניו מחלון",
    "וכליון אפרתים מבית לחם יהודה ויבאו שדי מואב ויהיו שם",
]


def entries_of(sheets, references, book=None, gaps=False, **layout):
    (source,) = read_edition(list(as_pages(sheets, **layout)), references, book).sources
    return [entry for entry in source.entries if gaps or entry.printed not in (BREAKS_OFF, RESUMES)]


def facts(entries):
    return [(entry.first, entry.last, bare(entry.printed)) for entry in entries]


@pytest.mark.parametrize(("file", "book"), [("Threni", "Lam"), ("Qohelet", "Eccl")])
def test_the_pages_give_every_entry_under_its_verse(corpus, references, file, book):
    entries = transcribed_entries(corpus / f"kennicott/{file}.txt")
    assert facts(entries_of(typeset(entries, references[book]), references, gaps=True)) == facts(entries)


def test_untyped_regions_and_a_scrambled_reading_order_change_nothing(references, lamentations):
    sheets = typeset(lamentations, references["Lam"], width=41)
    found = entries_of(sheets, references, types=dict.fromkeys(TYPES, "text"), shuffled=True)
    assert facts(found) == facts(lamentations)


def test_an_entry_keeps_the_page_and_line_where_it_begins(references, lamentations):
    sheets = typeset(lamentations, references["Lam"])
    pages = {page.file: page for page in as_pages(sheets)}
    for entry in entries_of(sheets, references):
        assert entry.printed.split()[0] in pages[entry.file].lines[entry.line - 1].text


def test_pages_from_the_middle_of_a_book_find_their_chapter(references, lamentations):
    found = entries_of(typeset(lamentations, references["Lam"])[12:15], references, gaps=True)
    assert (found[0].printed, found[-1].printed) == (RESUMES, BREAKS_OFF)
    located = [entry for entry in found[1:-2] if entry.first]
    assert len(located) > 100
    assert set(facts(located)) <= set(facts(lamentations))


def test_misnamed_pages_are_put_in_the_order_of_their_text(references, lamentations):
    pages = list(as_pages(typeset(lamentations, references["Lam"])))
    (source,) = read_edition(pages[::-1], references).sources
    assert facts(source.entries) == facts(lamentations)


def test_no_entry_is_joined_across_a_missing_page(references, lamentations):
    pages = list(as_pages(typeset(lamentations, references["Lam"])))
    (source,) = read_edition(pages[:3] + pages[4:], references).sources
    whole = facts(lamentations)
    gaps = [entry for entry in source.entries if entry.printed in (BREAKS_OFF, RESUMES)]
    assert [(entry.printed, entry.file) for entry in gaps] == [(BREAKS_OFF, "p3.xml"), (RESUMES, "p5.xml")]
    for first, last, printed in facts(entry for entry in source.entries if entry not in gaps):
        assert any(first in (None, true[0]) and last in (None, true[1]) and printed in true[2] for true in whole)


def test_a_missing_page_that_prints_less_than_two_verses_is_told_by_its_number(references):
    apparatus = ["1. בשדי — בשדה 170.", "2. וכיליון 245.", "2. אפרתים ‸ 18, 30."]
    texts = [RUTH_1_1[:2], RUTH_1_1[2:], [], ["וימת אלימלך איש נעמי", "ותשאר היא ושני בניה"]]
    pages = list(as_pages(list(map(Sheet, texts, ([line] for line in [*apparatus, "3. ותישאר 9, 94."])))))
    (source,) = read_edition(pages[:2] + pages[3:], references).sources
    assert (BREAKS_OFF, (1, 2)) in [(entry.printed, entry.first) for entry in source.entries]


@pytest.mark.parametrize("sides", [(100, 1050), (1050, 100)])
def test_an_untyped_samaritan_column_is_not_the_reference_text(references, sides):
    (page,) = as_pages([Sheet([], ["1. בשדי — בשדה 170."])])
    samaritan = [line.replace("שפט ", "שפוט ").replace("בשדי", "בשדה") for line in RUTH_1_1]
    lines = [
        Line(f"{left}-{row}", text, (), (), Box(left, 100 + 40 * row, left + 850, 136 + 40 * row).polygon, "text")
        for left, texts in zip(sides, (RUTH_1_1, samaritan), strict=True)
        for row, text in enumerate(texts)
    ]
    (text,) = read_edition([page._replace(lines=(*lines, *page.lines))], references).texts
    assert list(text.words) == " ".join(RUTH_1_1).split()


def test_a_number_after_an_abbreviation_is_a_siglum(references):
    apparatus = ["1. בשדי — י sup. ras.", "2. הוא — והוא 170.", "2. וכיליון 245."]
    found = entries_of([Sheet(RUTH_1_1, apparatus)], references)
    assert [(entry.first, entry.printed) for entry in found] == [
        ((1, 1), "בשדי — י sup. ras. 2."),
        ((1, 1), "הוא — והוא 170."),
        ((1, 2), "וכיליון 245."),
    ]


@pytest.mark.parametrize("hyphen", "-¬=\u00ad\u2010\u2e17")
def test_a_verse_may_begin_inside_a_line_and_latin_may_be_hyphenated(references, hyphen):
    found = entries_of([Sheet(RUTH_1_1, [f"1. ויהי lit. ma{hyphen}", "jorib. 4. 2. וכיליון 245."])], references)
    assert [(entry.first, entry.printed) for entry in found] == [
        ((1, 1), "ויהי lit. majorib. 4."),
        ((1, 2), "וכיליון 245."),
    ]


@pytest.mark.parametrize(("end", "number"), [("93", "2."), ("93,", "2."), ("93.", "2,"), ("93.", "2")])
def test_a_misread_full_stop_does_not_hide_a_verse(references, end, number):
    found = entries_of([Sheet(RUTH_1_1, [f"1. שפוט {end}", f"{number} וכיליון 245."])], references)
    assert [(entry.first, entry.printed) for entry in found] == [((1, 1), f"שפוט {end}"), ((1, 2), "וכיליון 245.")]


def test_entries_under_a_misread_number_get_no_verse(references):
    found = entries_of([Sheet(RUTH_1_1, ["1. שפוט 93.", "72. וכיליון 245."])], references)
    assert [entry.first for entry in found] == [(1, 1), None]


def test_neither_of_two_headings_with_one_number_is_believed(references):
    found = entries_of([Sheet(RUTH_1_1, ["1. שפוט 93.", "2. וכיליון 245.", "2. הוא 48, 89."])], references)
    assert [entry.first for entry in found] == [(1, 1), None, None]


def test_without_a_reference_zone_the_chapter_must_be_printed(references):
    found = entries_of([Sheet([], ["CAP. II.", "1. מודע 1, 2.", "2. אלך 17, 18."])], references, "Ruth")
    assert [entry.first for entry in found] == [(2, 1), (2, 2)]
    with pytest.raises(InputError, match="cannot tell which verses"):
        entries_of([Sheet([], ["1. מודע 1, 2."])], references, "Ruth")


TWO_COLUMNS = [Sheet(RUTH_1_1, ["1. שפוט 1, 2,", *(f"{n}, {n + 1}," for n in range(3, 60, 2)), "99."])]


def with_line(text, *box):
    (page,) = as_pages(TWO_COLUMNS)
    return page._replace(lines=(*page.lines, Line("x", text, (), (), Box(*box).polygon, "left")))


@pytest.mark.parametrize(
    "line",
    [
        ("V A R I Æ  L E C T I O N E S.", 700, 1460, 1300, 1496),
        ("3, 4,", 102, 1582, 978, 1618),
        ("", 400, 1577, 420, 1580),
    ],
    ids=["a spaced heading", "a line found twice", "a speck"],
)
def test_what_a_segmenter_adds_changes_no_entry(references, line):
    (source,) = read_edition([with_line(*line)], references).sources
    assert facts(source.entries) == facts(entries_of(TWO_COLUMNS, references, gaps=True))


@pytest.mark.parametrize(
    ("line", "message"),
    [
        (("7, 8, 55, 56,", 100, 2500, 1900, 2536), "this line runs across two columns"),
        (("", 100, 2500, 980, 2536), "this line of the apparatus has no text"),
    ],
)
def test_a_line_that_would_give_sigla_to_another_entry_is_refused(references, line, message):
    with pytest.raises(InputError, match=rf"p1\.xml:38: {message}"):
        read_edition([with_line(*line)], references)


@pytest.mark.parametrize("kind", ["footer", "reference"])
def test_a_column_of_apparatus_under_another_type_is_not_lost(references, kind):
    with pytest.raises(InputError, match=rf"p1\.xml:31: a region of the type {kind} holds apparatus"):
        entries_of(TWO_COLUMNS, references, types=TYPES | {"right": kind})


def test_a_page_that_is_given_twice_is_refused(references):
    (page,) = as_pages(TWO_COLUMNS)
    with pytest.raises(InputError, match=r"copy\.xml: this page has the same apparatus as p1\.xml"):
        read_edition([page, page._replace(name="copy", file="copy.xml")], references)


def test_a_page_without_an_apparatus_is_refused(references):
    page = next(as_pages([Sheet(RUTH_1_1, [])]))
    with pytest.raises(InputError, match="no apparatus"):
        read_edition([page], references)


@pytest.mark.parametrize(
    ("printed", "expected"),
    [
        ("שפוט השפטים ויהי רעב בארץ וילך איש", [(3, "שפוט")]),
        ("בימי שפט השפטים רעב בארץ וילך איש", [(5, "")]),
        ("ויהי בימי שפט השפטים ויהי רעב גדול בארץ פ", [(6, "רעב גדול")]),
        ("רעב בארץ וילך איש מביתלחם יהודה לגור בשדי מואב", [(10, "מביתלחם"), (11, "")]),
        ("ויהי רעב בארץ וילך איש מבית לחם", []),
    ],
)
def test_each_difference_is_a_correction_of_one_word(references, printed, expected):
    verse, words = position("Ruth", 1, 1), tuple(printed.split())
    found = differences(PrintedText("p1.xml", verse, verse, words, (1,) * len(words)), references["Ruth"])
    assert [(difference.position - verse, difference.printed) for difference in found] == expected


def test_an_untyped_column_of_long_readings_is_not_taken_for_text(references):
    apparatus = ["1. ויהי בימי שפט השפטים ויהי רעב בארץ וילך איש מבית לחם יהודה ‸ 4."]
    found = entries_of([Sheet(RUTH_1_1, apparatus)], references, types=dict.fromkeys(TYPES, "text"))
    assert [(entry.first, entry.printed) for entry in found] == [((1, 1), apparatus[0][3:])]


def test_apparatus_in_the_region_of_the_text_is_refused_and_not_lost(references):
    sheet = Sheet([*RUTH_1_1, "1. בשדה 14, 17.", "ושני ‸ 4."], ["2. וכיליון 245."])
    with pytest.raises(InputError, match=r"p1\.xml:6: a region holds both text and apparatus"):
        entries_of([sheet], references, types=dict.fromkeys(TYPES, "text"))
