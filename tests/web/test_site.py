"""The static site in Chromium, from a folder."""

import json
import re
import shutil
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from rek_graph import api
from rek_graph.edition.selection import Selection
from tests.web.visitor import Visitor

ODD = '</script><!--<b>&"../x, 1'
ROWS = """([words, any]) => JSON.stringify(find(words, any).map(
    (hit) => [hit.verse, hit.word, hit.found, hit.reference, ...hit.lists.map(members)]))"""
VERSES = """(html) => [...(html ? new DOMParser().parseFromString(html, "text/html") : document)
    .querySelectorAll(".witness p[id], .witness .first, .witness .note")]
    .map((verse) => verse.outerHTML.replace(/ href="[^"]*"|\\s+/g, ""))"""


@pytest.fixture
def page(browser):
    """A tab that may not complain, nor ask for anything but files."""
    with browser.new_context() as context:
        tab, complaints = context.new_page(), []
        tab.on("console", lambda message: complaints.append(message.text))
        tab.on("pageerror", complaints.append)
        tab.on("request", lambda request: request.url.startswith("file:") or complaints.append(request.url))
        yield tab
    assert complaints == []


@pytest.fixture(scope="module")
def ruth(corpus, tmp_path_factory):
    with api.open_graph(tmp_path_factory.mktemp("ruth") / "rek.db") as graph:
        api.text.load(graph, [corpus / "text" / "letteris" / "Ruth.utf8_txt"])
        api.apparatus.load(graph, [corpus / "kennicott" / "Ruth.txt"])
        yield graph


def export(graph, folder, passage, **selection):
    return api.publishing.export_edition(graph, folder / "site", passage, Selection(**selection)).as_uri()


@pytest.mark.parametrize("selection", [{}, {"hand": "first", "without": "1,18,107"}])
def test_search_gives_the_answers_of_the_command(page, ruth, tmp_path, selection):
    page.goto(export(ruth, tmp_path, "Ruth 1:12-2:3", **selection) + "/search.html")
    for words in ("את", "ו*ה", "בֵּית־לֶחֶם", "אשר *", "* אל *ה", "מאב", "ו?אמר [לרנ]*", "שמ", "?* ?*", "?*"):
        for any_spelling in (False, True)[: 1 + ("*" not in words)]:
            hits = api.search.find(
                ruth, words, "Ruth 1:12-2:3", any_spelling=any_spelling, selection=Selection(**selection)
            )
            assert json.loads(page.evaluate(ROWS, [words, any_spelling])) == [
                [*hit[:4], *map(list, hit[4:])] for hit in hits
            ]


def test_a_witness_is_marked_as_in_the_workbench(page, ruth, tmp_path):
    site, workbench = export(ruth, tmp_path, "Ruth 1:1-2:5"), Visitor(ruth)
    for siglum in ("1", "2", "4", "17", "67", "110", "117", "151", "384"):
        page.goto(f"{site}/Ruth.1.witness.html?siglum={siglum}")
        served = workbench.client.get(f"/witness?siglum={siglum}&passage=Ruth.1").text
        assert page.evaluate(VERSES) == page.evaluate(VERSES, served) != []
    page.goto(f"{site}/Ruth.1.witness.html?siglum=224")
    expect(page.locator(".witness p")).to_have_text([re.compile("nothing is known")] * 22)
    page.keyboard.press("j")
    expect(page).to_have_title(re.compile("Witness 224, Ruth 2 ·"))


def test_from_a_search_to_a_word_and_on_to_a_witness(page, sample_db, tmp_path):
    with api.open_graph(sample_db) as graph:
        page.goto(export(graph, tmp_path, "Jonah", without="901") + "/index.html")
        (hit,) = api.search.find(graph, "זבחים", "Jonah 1", selection=Selection(without="901"))
    page.get_by_role("link", name="Search").click()
    page.get_by_label("Words").fill("זבחים")
    page.keyboard.press("Enter")
    page.get_by_role("link", name="Jonah 1:16").click()
    expect(page.locator(".headword span")).to_have_text(f"Jonah 1:16, word {hit.word}")
    expect(page.locator("#dossier .readings .siglum")).to_have_text(list(hit.witnesses))
    assert "901" not in page.locator("#dossier").text_content()
    page.keyboard.press("ArrowLeft")
    expect(page.locator(".headword span")).to_have_text(f"Jonah 1:16, word {hit.word + 1}")
    page.keyboard.press("ArrowRight")
    page.locator("#dossier .readings .siglum").first.click()
    expect(page.locator("p:target .differs")).to_have_text("זבחים")
    expect(page.locator("p:target")).to_be_in_viewport()
    assert page.evaluate("document.fonts.ready.then((fonts) => [...fonts].map((one) => one.status))") == ["loaded"]


def test_users_text_stays_text(page, sample_file, embedded_db, tmp_path):
    (tmp_path / "odd.txt").write_text("1:1 ויהי דבר יהוה אל יונה בן אמיתי לאמר\n", "utf-8")
    with api.open_graph(shutil.copy(sample_file, embedded_db)) as graph:
        api.collation.add_witness(graph, [tmp_path / "odd.txt"], ODD, "Jonah")
        api.review.decide(graph, "Jonah.1.1.2", "conjecture", "אמר", reason=ODD)
        site = api.publishing.export_edition(graph, tmp_path / "site", "Jonah 1:1-3", title=ODD).as_uri()
    for name, shown in {
        "index.html": "h1",
        "witnesses.html": "dt:last-of-type",
        "Jonah.1.edition.html": ".apparatus >> nth=0",
        "Jonah.1.html": "small.editors",
        "Jonah.1.html?word=Jonah.1.1.7": "#dossier",
        "Jonah.1.witness.html?" + urlencode({"siglum": ODD}): "h1",
        "search.html?words=אמיתי": "tbody",
    }.items():
        page.goto(f"{site}/{name}")
        expect(page.locator(shown)).to_contain_text(ODD)
        assert page.locator("b").count() == 0
    page.goto(f"{site}/Jonah.1.html")
    expect(page.locator("span.editors")).to_contain_text("⟨אמר⟩")


def test_a_users_files_stay(rek, sample_file, tmp_path):
    def run(*options, fails=False):
        return rek("export", "edition", "Jonah", "-o", "site", "--db", sample_file, *options, fails=fails).err

    (tmp_path / "site").mkdir()
    (mine := tmp_path / "site" / "mine.html").write_text("mine")
    assert "index.html" in run()
    run("--no-spelling")
    (style := tmp_path / "site" / "assets" / "site.css").write_text("mine")
    assert "would be lost" in run(fails=True)
    assert "--assume-complete is not for it" in run("--assume-complete", fails=True)
    assert mine.read_text() == style.read_text() == "mine"
