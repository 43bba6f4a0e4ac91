import json

import pytest

from rek_graph.edition.reference.formats import read_text
from rek_graph.edition.reference.lines import read_verse_lines
from rek_graph.errors import InputError
from rek_graph.model.alphabets import HEBREW
from rek_graph.model.positions import position_of


def words(book, verse):
    return " ".join(token.text for token in book.verses[position_of(verse)])


def qeres(book):
    return {
        (at, token.text, HEBREW.bare(token.qere), HEBREW.bare(token.qere_after))
        for at, tokens in book.verses.items()
        for token in tokens
        if token.qere or token.qere_after
    }


def read(tmp_path, content, name="Ruth.txt", book=None):
    (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return read_text(tmp_path / name, book)


@pytest.fixture(scope="module")
def wlc(corpus):
    return read_text(corpus / "text/wlc/Ruth.xml")[0]


def test_osis_keeps_the_ketiv_with_its_qere_and_lexeme(wlc):
    token = wlc.verses[position_of("Ruth.1.8")][9]
    assert (token.text, HEBREW.bare(token.qere), token.lexeme) == ("יעשה", "יעש", "6213 a")
    assert len(wlc.verses) == 85


def test_a_qere_without_a_ketiv_is_no_token(wlc):
    assert words(wlc, "Ruth.3.5") == "ותאמר אליה כל אשר תאמרי אעשה"
    assert HEBREW.bare(wlc.verses[position_of("Ruth.3.5")][4].qere_after) == "אלי"


def test_a_large_letter_stays_inside_its_word(corpus):
    assert words(read_text(corpus / "text/wlc/Deut.xml")[0], "Deut.6.4") == "שמע ישראל יהוה אלהינו יהוה אחד"


def test_uxlc_has_the_words_and_qeres_of_wlc(corpus, wlc):
    (uxlc,) = read_text(corpus / "text/other/Ruth.uxlc.xml")
    assert [[t.text for t in v] for v in uxlc.verses.values()] == [[t.text for t in v] for v in wlc.verses.values()]
    assert qeres(wlc) <= qeres(uxlc)


def test_sefaria_markup_is_not_text(corpus):
    (book,) = read_text(corpus / "text/other/Ruth.sefaria.csv")
    assert (book.edition, len(book.verses)) == ("Miqra according to the Masorah", 85)
    assert words(book, "Ruth.3.5") == "ותאמר אליה כל אשר תאמרי אעשה"
    assert words(book, "Ruth.3.12").startswith("ועתה כי אמנם כי אם גאל")
    assert words(book, "Ruth.4.17").endswith("אבי דוד")
    assert (position_of("Ruth.2.1"), "מידע", "מודע", "") in qeres(book)


def test_letteris_marks_are_not_words(corpus):
    books = [read_text(path)[0] for path in sorted((corpus / "text/letteris").iterdir())]
    assert [(book.id, len(book.verses)) for book in books] == [("Eccl", 222), ("Lam", 154), ("Ruth", 85)]
    assert words(books[2], "Ruth.1.10") == "ותאמרנה לה כי אתך נשוב לעמך"


@pytest.mark.parametrize(
    "content",
    [
        "1:1 ויהי בימי\n1:2 ושם האיש",
        "\ufeffמגילת רות\r\n\r\n1:1. ויהי בימי׃ פ\r\n1:2.\tושם־האיש\r\n",
        'book;chapter;verse;text\n"RUTH";"1";"2";"ושם האיש"\nruth;1;1;ויהי בימי\n;;;\n',
        "Ruth.1.1 ויהי בימי\rRuth.1.2 ושם האיש",
        "1:1 ויהי-בימי\n1:2 ושם\u2013האיש",
        "1:1 ויהי בימי 1:2 ושם האיש",
        "1:1 ויהי בימי׃ 2 ושם האיש׃",
        "verse,text,note\n1:1,ויהי בימי,כתב יד פגום\n1:2,ושם האיש,",
        "note\tText\tVerse\tChapter\nפגום\tויהי בימי\t1\t1\n\tושם האיש\t2\t1",
        "1:1\tויהי בימי\tsee 2:3\n1:2\tושם האיש\n1:3\t—",
        "Ruth\nרות\nSome version\nhttps://example.org\n\nרות\n\n\nChapter 1\n\nויהי בימי\nושם האיש\n",
        "Chapter 1\n2 ושם האיש\n1 ויהי בימי",
        "1:1 ויהי בימי׃ ²ושם⁷ האיש",
        "1:1 ויהי בימי2 ושם האיש",
        "1:1 | ויהי בימי | see 2:3\n1:2;ושם האיש;",
        "1:1 ויהי ס בימי {ר} פ\u200f\n1:2 נ ושם*(בספרי תימן ושמ) האיש׃ פפפ",
    ],
)
def test_verse_lines_as_people_type_them(tmp_path, content):
    (book,) = read(tmp_path, content)
    assert [words(book, "Ruth.1.1"), words(book, "Ruth.1.2")] == ["ויהי בימי", "ושם האיש"]
    assert list(book.verses) == sorted(book.verses)


@pytest.mark.parametrize(
    ("content", "name", "message"),
    [
        ("1:1 ויהי\nבימי", "Ruth.txt", "Ruth.txt:2: this line has no chapter and verse"),
        ("1:1 ויהי\n1:1 בימי", "Ruth.txt", "Ruth.txt:2: Ruth 1:1 is given twice"),
        ("1:1 ויהי\n1:2", "Ruth.txt", "Ruth.txt:2: Ruth 1:2 has no Hebrew words"),
        ("1:1 ויהי", "notes.txt", "notes.txt:1: .* give --book"),
        ("Tobit 1:1 ויהי", "x.txt", "x.txt:1: unknown book 'Tobit'"),
        ("1:1 ויהי".encode("cp1255"), "Ruth.txt", "Ruth.txt:1: this is not UTF-8"),
        ("1:1,ויהי בימי,כתב יד פגום", "Ruth.csv", "Ruth.csv:1: several columns have words"),
        ("1:1 ויהי בימי 5 ושם", "Ruth.txt", "Ruth.txt:1: 5 may begin another verse"),
        ("1:1 | ויהי בימי | חסר", "Ruth.txt", "several columns have words"),
        ("1:1,ויהי בימי,חסר", "Ruth.txt", "several columns have words"),
        ("1:1 ויהי בימי (LXX: ביום)", "Ruth.txt", "a note in Latin letters"),
        ("1:1 ויהי בימי׃ ב ושם האיש", "Ruth.txt", "ב seems to number a verse"),
        ("Chapter 1\n1 ויהי\nבימי", "Ruth.txt", "Ruth.txt:3: this line has no number"),
        ("1:8 אִמָּהּ [יעשה] (יַעַשׂ) יְהוָה", "Ruth.txt", "may be the ketiv or the qere"),
        ("1:8 הוא לא (לו) יהוה", "Ruth.txt", "may be the ketiv or the qere"),
        ("1:8 אמה יעשה {יעש} יהוה", "Ruth.txt", "may be a note"),
        ("1:8 יַעַשׂ (כתיב: יעשה) יְהוָה", "Ruth.txt", "may be a note"),
        ("1:1-2 ויהי בימי", "Ruth.txt", "not a range"),
        ("1:8 יַעַשׂ (יעשה) יְהוָה", "Ruth.txt", "may be the ketiv or the qere"),
        ("Chapter 1\nויהי\nושם\n\nוימת", "Ruth.txt", "Ruth.txt:4: this empty line may stand for a verse"),
        ('{"text": ["ויהי"]}', "Ruth.json", "not Sefaria's download"),
        ("[" * 100_000, "Ruth.json", "not JSON"),
        (b"%PDF-1.7 1:1", "Ruth.pdf", "this is a PDF"),
        (b"PK\x03\x04 word/document.xml", "Ruth.docx", "this is a Word document"),
        ("verse,text\n#REF!,ויהי\n1:2,ושם", "Ruth.csv", "Ruth.csv:2: this line has no chapter and verse"),
        ("1:1000 ויהי", "Ruth.txt", "limited to 998"),
        (" \n", "Ruth.txt", "the file is empty"),
        ("<osis>\n<verse", "Ruth.xml", "Ruth.xml:2: not well-formed XML"),
        ('<!DOCTYPE osis [<!ENTITY a "b">]><osis>&a;</osis>', "Ruth.xml", "entities are not read"),
        ("<a>" * 300 + "</a>" * 300, "Ruth.xml", "depth"),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else None,
)
def test_bad_files_are_named_with_their_line(tmp_path, content, name, message):
    with pytest.raises(InputError, match=message):
        read(tmp_path, content, name)


@pytest.mark.parametrize(
    ("verse", "written", "qere"),
    [
        ("חִיִּיתַנִי (מיורדי) [מִיָּרְדִי־]בוֹר", "חייתני מיורדי בור", ("מיורדי", "מירדי", "")),
        ("אמה יעשה [יעש] יהוה", "אמה יעשה יהוה", ("יעשה", "יעש", "")),
        ("אמה יעשה[יעש] יהוה", "אמה יעשה יהוה", ("יעשה", "יעש", "")),
        ("אמה יעשה (יעש) יהוה", "אמה יעשה יהוה", ("יעשה", "יעש", "")),
        ("אוכל לגאול־[לגאל־] לי", "אוכל לגאול לי", ("לגאול", "לגאל", "")),
        ("יצא העיר [חצר] התיכנה", "יצא העיר התיכנה", ("העיר", "חצר", "")),
        ("אשר תאמרי [אלי] אעשה", "אשר תאמרי אעשה", ("תאמרי", "", "אלי")),
        ("יִדְרֹךְ (ידרך) הַדֹּרֵךְ", "ידרך ידרך הדרך", None),
        ("אמה *יעשה **יַעַשׂ יהוה", "אמה יעשה יהוה", ("יעשה", "יעש", "")),
        ("אִמָּהּ [יַעֲשֶׂה כ] (יַעַשׂ ק) יְהוָה", "אמה יעשה יהוה", ("יעשה", "יעש", "")),
        ("אִמָּהּ (יַעֲשֶׂה) [יַעַשׂ] יְהוָה", "אמה יעשה יהוה", ("יעשה", "יעש", "")),
        ("אמה יעשה (קרי: יעש) יהוה", "אמה יעשה יהוה", ("יעשה", "יעש", "")),
        ("מִצְרַיִם ובעפלים (ובטחרים) וּבַגָּרָב", "מצרים ובעפלים ובגרב", ("ובעפלים", "ובטחרים", "")),
        ("עַד־מְאֹד׃<br><small>[השיבנו יהוה אליך]</small>", "עד מאד", None),
        ("ו[י]אמר לה", "ויאמר לה", None),
    ],
)
def test_a_qere_is_never_a_word_of_the_text(tmp_path, verse, written, qere):
    (book,) = read(tmp_path, f"1:1 {verse}")
    assert (words(book, "Ruth.1.1"), [found[1:] for found in qeres(book)]) == (written, [qere] * bool(qere))


def test_sefaria_s_three_downloads_are_one_text(corpus, tmp_path):
    (book,) = read_text(path := corpus / "text/other/Ruth.sefaria.csv")
    chapters = [[], [], [], []]
    for verse in read_verse_lines(path, None)[1]:
        chapters[verse.chapter - 1].append(verse.text)
    body = "".join(f"\nChapter {number}\n\n" + "\n".join(own) + "\n" for number, own in enumerate(chapters, 1))
    downloads = {
        "a.json": json.dumps({"title": "Ruth", "versionTitle": book.edition, "text": chapters}),
        "a.txt": f"Ruth\nרות\n{book.edition}\nhttps://example.org\n\nרות\n\n{body}",
    }
    downloads["b.txt"] = downloads["a.txt"].replace("\n\n", "\n\u200f\n")  # as a right-to-left editor leaves them
    for name, content in downloads.items():
        assert read(tmp_path, content, name) == [book._replace(file=name)]


def test_a_folder_s_other_files_are_named(rek, tmp_path):
    (folder := tmp_path / "texts").mkdir()
    (folder / "Jonah.docx").write_text("PK")
    assert "only Jonah.docx" in rek("load", "text", folder, fails=True).err
    (folder / "Ruth.txt").write_text("1:1 ויהי")
    assert "passed over Jonah.docx" in rek("load", "text", folder).err


def test_a_part_of_a_book_displaces_the_whole_only_when_asked(rek, tmp_path):
    (tmp_path / "Ruth.txt").write_text("".join(f"1:{number} ויהי\n" for number in range(1, 11)))
    rek("load", "text", "Ruth.txt")
    (tmp_path / "Ruth.txt").write_text("1:1 ויהי")
    assert "drop 9 of the 10 loaded verses of Ruth" in rek("load", "text", "Ruth.txt", fails=True).err
    assert rek("load", "text", "Ruth.txt", "--replace", "--format", "tsv").rows[0]["verses"] == "1"
