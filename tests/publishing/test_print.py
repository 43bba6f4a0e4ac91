"""The edition as PDF and as LaTeX."""

import re
import shutil
import subprocess

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from lxml import etree
from rapidfuzz.distance import LCSseq

from rek_graph import api
from rek_graph.edition.selection import Selection
from rek_graph.edition.witness import Description
from rek_graph.model.passage import parse_passage
from rek_graph.publish.critical.building import read_edition
from rek_graph.publish.critical.latex import as_latex
from rek_graph.publish.critical.model import ListedWitness, Support
from rek_graph.publish.critical.pdf import as_pdf
from rek_graph.publish.tei.documents import edition_pieces
from tests.needs import need
from tests.publishing.reading_back import expected, hebrew_pages, plain_text
from tests.sample import load_edition

MARKUP = r"""\input{x} #panic("x") $a_1^2$ 5% & ~ <b> ]] @c *d* `e` // -- ^^5c }{"""
_PIECES = st.lists(st.sampled_from([*MARKUP.split(), *MARKUP, "\n\n", "\0", "\u202e"]), min_size=1, max_size=8)


def xelatex(path, runs):
    need(shutil.which("xelatex"), "XeLaTeX is not installed")
    for _ in range(runs):
        command = ["xelatex", "-interaction=nonstopmode", "-halt-on-error", path.name]
        done = subprocess.run(command, cwd=path.parent, capture_output=True, text=True, errors="replace")
        assert done.returncode == 0, done.stdout[-2000:]
    assert "Missing character" not in done.stdout
    return path.with_suffix(".pdf")


def test_each_page_of_ruth_has_its_verses_entries_once_and_in_order(ruth, tmp_path):
    path = api.publishing.export_edition(ruth, tmp_path / "ruth.pdf", "Ruth")
    edition = read_edition(ruth, parse_passage("Ruth"))
    verses = [expected(edition, verse) for verse in edition.verses]
    for page in hebrew_pages(path):
        own, verses = verses[: page.letters.count("׃")], verses[page.letters.count("׃") :]
        assert page.apparatus == "".join(verse.apparatus for verse in own)
        # A letter that is one glyph with its dagesh cannot be told from the glyph alone.
        letters = "".join(f"{verse.letters}׃" for verse in own)
        assert LCSseq.similarity(page.letters, letters) > max(0.98 * len(page.letters), 0.8 * len(letters))
    assert not verses


def test_the_latex_compiles_to_the_same_text_and_apparatus(embedded, tmp_path):
    load_edition(embedded)
    api.review.decide(embedded, "Jonah.1.1.2", "conjecture", "דברי", reason=MARKUP)
    path = api.publishing.export_edition(embedded, tmp_path / "out/jonah.tex", "Jonah", title=MARKUP)
    assert {one.name for one in path.parent.glob("[!.]*")} == {"jonah.tex", "SILEOT.ttf", "SILEOT-licence.txt"}
    edition = read_edition(embedded, parse_passage("Jonah"))
    verses = [expected(edition, verse) for verse in edition.verses]
    pages = list(hebrew_pages(xelatex(path, 3)))
    assert list(map("".join, zip(*pages, strict=True))) == list(map("".join, zip(*verses, strict=True)))


def test_greek_is_set_from_left_to_right(embedded, corpus, tmp_path, caplog):
    api.text.load(embedded, corpus / "sblgnt/text/Eph.txt")
    api.apparatus.load(embedded, corpus / "sblgnt/apparatus/Eph.txt", source="SBLGNT")
    pdf, tex = (api.publishing.export_edition(embedded, tmp_path / name, "Eph 1:14-15") for name in ("a.pdf", "b.tex"))
    assert "boxes" not in caplog.text
    for printed in (plain_text(path.read_bytes()) for path in (pdf, xelatex(tex, 2))):
        assert re.search("15.γ.πηντ.ν]om.WH", printed)
        assert "κληρονομ" in printed


def saying(graph, words):
    """An edition with these words wherever a user's text can stand."""
    edition = read_edition(graph, parse_passage("Jonah 1:1"))
    (verse,) = edition.verses
    entry = verse.entries[0]._replace(notes=[words], support=[Support(words)])
    verse = verse._replace(entries=[entry], words=[verse.words[0]._replace(printed=words)])
    witness = ListedWitness(Description(words, shelfmark=words), "collated")
    return edition._replace(
        title=words, verses=[verse], witnesses=[witness], groups={words: ["901", "902"]}, credits=[words]
    )


@settings(max_examples=12)
@given(_PIECES.map(lambda pieces: f"A{''.join(pieces)}Z"))
def test_users_text_stays_text(jonah, words):
    visible = re.sub(r"[\s\0\u202e]", "", words)
    assert plain_text(as_pdf(saying(jonah, words))).count(visible) >= 8
    escaped = re.compile(r"\\[#$%&_{}]|\\symbol\{\d+\}")
    marked, clean = (
        re.findall(r"[\\{}$&#^_%]|\n", escaped.sub("", as_latex(saying(jonah, own)))) for own in (words, "A")
    )
    assert marked == clean
    tei = etree.fromstring(
        "".join(edition_pieces(jonah, parse_passage("Jonah 1:1"), Selection(), False, words)).encode()
    )
    assert re.sub(r"[\s\ufffd\u202e]", "", tei.findtext(".//{*}title")) == visible


def test_a_character_that_no_font_has_is_reported(jonah, caplog):
    assert as_pdf(saying(jonah, "字")).startswith(b"%PDF")
    assert "printed as boxes" in caplog.text


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["Jonah", "-o", "j.docx"], "name a"),
        (["Jonah", "-o", "j.pdf", "--format", "tei"], "j.pdf is no name for the format tei"),
        (["Jonah 9", "-o", "j.pdf"], "no verse of"),
        (["Jonah", "-o", "mine.tex"], "is not from rek"),
    ],
)
def test_the_command_refuses_and_writes_nothing(rek, embedded, tmp_path, arguments, message):
    load_edition(embedded)
    (tmp_path / "mine.tex").write_text("mine")
    assert message in rek("export", "edition", *arguments, "--db", embedded.name, fails=True).err
    assert not list(tmp_path.glob("j.*"))
    assert (tmp_path / "mine.tex").read_text() == "mine"


def test_a_note_in_hebrew_runs_from_the_right_as_a_whole(embedded, tmp_path):
    load_edition(embedded)
    api.review.decide(embedded, "Jonah.1.1.2", "note", "ראו 14, וגם BHS ad loc שם")
    pdf, tex = (api.publishing.export_edition(embedded, tmp_path / name, "Jonah 1:1") for name in ("a.pdf", "b.tex"))
    for (page,) in map(hebrew_pages, (pdf, xelatex(tex, 3))):
        assert "]שםBHSadlocוגם,14ראו|" in page.apparatus
