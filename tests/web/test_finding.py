"""The field at the top, the list of witnesses, sorting, the evidence behind a row, and pictures to save."""

from urllib.parse import urljoin

import pytest

from rek_graph import api
from rek_graph.edition.readings.writing import store_lemmas
from rek_graph.web import answers, exploring
from tests.queries import invented
from tests.web.visitor import OWN, Visitor

SIGLA = "//tbody/tr/th"


@pytest.mark.parametrize(
    ("typed", "address"),
    [
        ("\u200fיונה א׳, ג׳", "/read/Jonah.1"),
        ("Ion. I, 3f.", "/read/Jonah.1"),
        ("Jona.1.1.3", "/read/Jonah.1?word=Jonah.1.1.3"),
        ("k904", "/witness?siglum=904&at=Jonah.1"),
        ("בן אמתי", "/search?words="),
    ],
)
def test_the_field_takes_a_passage_a_siglum_or_words(site, typed, address):
    assert site.open("/read", passage=typed, at="Jonah.1").address.startswith(f"http://localhost{address}")


def test_a_mistake_keeps_the_typing_and_offers_what_was_meant(embedded_site):
    astray = embedded_site.open("/read", 400, passage="Jo 1,3")
    assert astray.root.xpath("//input[@name='passage']/@value") == ["Jo 1,3"]
    assert embedded_site.open(astray.link("Jonah 1,3")).address.endswith("/read/Jonah.1")
    assert "No reference text of Song of Songs" in embedded_site.open("/read", 400, passage="Ct 2").text
    assert "no witness 77" in embedded_site.open("/read", 400, passage="77").text
    assert "/search" in embedded_site.open("/read", 400, passage="דברים").link("Search for"), "a book, and a word"
    assert "some mean 1 Samuel" in embedded_site.open("/read/Jonah.1", typed="1 Reg 1").of_class("notice")[0]


def test_witnesses_are_found_chosen_and_sorted(site):
    assert site.open("/witnesses", words="sephardic 13TH").texts(SIGLA) == ["905"]
    assert site.open("/witnesses", words="K903").texts(SIGLA) == ["903"]
    chosen = site.open("/witnesses", century="12-13", without="902", book="Jonas", sort="-date")
    assert chosen.texts(SIGLA) == ["901", "905", "904"]
    assert "3 of 9" in chosen.text
    mistaken = site.open("/witnesses", 400, words="codex", script="Gothic")
    assert mistaken.root.xpath("//input[@name='words']/@value") == ["codex"]


def test_the_list_says_where_a_witness_has_text_and_how_that_is_known(site, tmp_path):
    (tmp_path / "more.csv").write_text("siglum,collated,lacunae,date\n901,,,\n902,Jonah,Jon 1:15ff.,\n1000,,,1200\n")
    api.witnesses.load_catalogue(site.graph, tmp_path / "more.csv")
    shown = site.open("/witnesses")
    columns = shown.texts("//thead/tr/*")
    rows = {name: dict(zip(columns, shown.texts(f"//tr[th='{name}']/*"), strict=True)) for name in shown.texts(SIGLA)}
    known = ("Collated", "Inferred to be collated", "Only cited")
    assert [[rows[name][column] for column in known] for name in ("901", "902", "909")] == [
        ["", "Jonah", ""],
        ["Jonah*", "", ""],
        ["", "", "Jonah"],
    ]
    assert rows["1000"][""] == "no text"
    assert site.open(shown.root.xpath("//tr[th='909']/td/a/@href")[0]).root.xpath("//p[starts-with(@id, 'Jonah.1.')]")
    assert "1000" not in site.open("/witnesses", book="Jonah").texts(SIGLA)


def test_only_a_web_address_in_the_catalogue_becomes_a_link(embedded_site, tmp_path):
    rows = "901,https://example.org/1?a=b,990000708160205171\n902,javascript:alert(1),990001\n"
    (tmp_path / "images.csv").write_text(f"siglum,Images,Ktiv ID\n{rows}")
    api.witnesses.load_catalogue(embedded_site.graph, tmp_path / "images.csv")
    links = ["https://example.org/1?a=b", "https://www.nli.org.il/en/manuscripts/NNL_ALEPH990000708160205171/NLI"]
    outside = "//main//a[not(starts-with(@href, '/') or starts-with(@href, '?') or starts-with(@href, '#'))]/@href"
    assert embedded_site.open("/witnesses").root.xpath(outside) == links
    assert embedded_site.open("/witness", siglum="901").root.xpath(outside) == links
    other = embedded_site.open("/witness", siglum="902")
    assert (other.root.xpath(outside), other.of_class("detail")) == ([], ["javascript:alert(1)", "990001"])


def test_a_table_is_sorted_whole_before_it_is_cut(embedded_site, monkeypatch):
    monkeypatch.setattr(exploring, "ROWS", 3)
    first = embedded_site.open("/query/variants-by-verse", sort="-verse")
    assert first.texts("//tbody/tr/td[1]") == ["Jonah 1:16", "Jonah 1:15", "Jonah 1:14"]
    later = embedded_site.open(first.link("Later"))
    assert later.texts("//tbody/tr/td[1]")[0] == "Jonah 1:13"
    most = max(row[3] for row in api.queries.run(embedded_site.graph, "variants-by-verse").rows)
    assert embedded_site.open(later.link("variants")).texts("//tbody/tr/td[4]")[0] == str(most)
    assert embedded_site.client.get(later.link("CSV")).text.splitlines()[1].startswith("Jonah.1.16,")
    assert "only these are sorted" in embedded_site.open("/query/most-disputed-words", limit=2).text


@pytest.mark.parametrize("way", ["per_1000_words", "-per_1000_words"])
def test_unknown_values_come_last_either_way(embedded_site, way):
    assert embedded_site.open("/query/variants-by-witness", sort=way).texts("//tbody/tr/td[1]")[-1] == "909"


def test_every_column_of_every_list_sorts(embedded_site):
    for item in api.review.queue(embedded_site.graph)[:2]:
        api.review.decide(embedded_site.graph, item.id, "reject")
    for address in (
        "/witnesses",
        "/witness?siglum=901",
        "/map",
        "/search?words=אל*",
        "/pages",
        "/review",
        "/decisions",
    ):
        shown = embedded_site.open(address)
        for link in shown.root.xpath("(//thead)[1]//th/a[@class='sorter']/@href"):
            other = embedded_site.open(urljoin(shown.address, link))
            assert other.root.xpath("//th/@aria-sort"), link
            assert sorted(other.texts("//tbody/tr")) == sorted(shown.texts("//tbody/tr"))
        assert not shown.root.xpath("//thead//th[not(a[@class='sorter'])]"), address
    assert embedded_site.open("/decisions", sort="id").texts("//tbody/tr/td[1]") == ["1", "2"]
    rates = list(map(int, embedded_site.open("/map", sort="-1").texts("//tbody/tr/td")))
    assert rates == sorted(rates, reverse=True)


def test_every_row_of_every_query_leads_on(embedded_site):
    values = {"witness": "901", "witnesses": "901, 902", "passage": "Jonah 1:1"}
    for question in api.queries.named():
        if "entit" not in question.name:
            needed = {one.name: values[one.name] for one in question.parameters if one.default is None}
            shown = embedded_site.open(f"/query/{question.name}", **needed)
            assert not shown.root.xpath("//tbody/tr[not(.//a[not(@class='siglum')])]"), question.name
            for link in shown.root.xpath("//tbody/tr[1]//a[not(@class='siglum')]/@href"):
                embedded_site.open(link)


@pytest.mark.parametrize("chosen", [{}, {"spelling": "false", "hand": "first", "passage": "Jonah 1:2-9"}])
def test_a_count_leads_to_as_many_readings(site, chosen):
    for name in ("nearest-relatives", "variants-by-witness", "letter-exchanges", "variant-map"):
        own = {"witness": "901", "passage": "Jonah"} | chosen
        taken = {one.name for one in api.queries.find(name).parameters}
        shown = site.open(f"/query/{name}", **{key: own[key] for key in own.keys() & taken})
        link = shown.root.xpath("//a[@class='evidence']")[0]
        assert len(site.open(link.get("href")).root.xpath("//tbody/tr")) == int(link.text), name


def test_a_count_of_qere_leads_to_its_own_places_and_elsewhere_to_the_others(graph):
    def store(transaction):
        invented.store(transaction)
        store_lemmas(transaction, list(invented.lemmas([("Ruth.2.2.3", 1, "substitution", "אלך", "903")], "more")))
        invented.settle(transaction)

    graph.write(store)
    site = Visitor(graph)
    links = site.open("/query/qere-by-witness").root.xpath("//tr[td[1][contains(., '903')]]//a[@class='evidence']")
    places = [site.open(link.get("href")).texts("//tbody/tr/td[3]") for link in links]
    assert ([link.text for link in links], places) == (["1", "1"], [["מודע"], ["אלך"]])


def test_a_row_of_a_script_a_century_or_a_fragment_leads_to_its_own_rows_alone(embedded_site, tmp_path):
    (tmp_path / "more.csv").write_text("siglum,script,lacunae\n901,Italian (?),Jon 1:1-5\n902,,\n")
    api.witnesses.load_catalogue(embedded_site.graph, tmp_path / "more.csv")
    for name in ("variants-by-script", "variants-by-century", "variants-by-witness"):
        for link in embedded_site.open(f"/query/{name}", min_support=2).root.xpath("//a[@class='evidence']"):
            behind = embedded_site.open(link.get("href"))
            assert len(behind.root.xpath("//tbody/tr")) == int(link.text_content()), behind.address
    assert len(embedded_site.open(behind.link("Show all")).root.xpath("//tbody/tr")) >= int(link.text_content())
    assert "no column 'ink'" in embedded_site.open("/query/variants-by-book", 400, only="ink:red").text


def test_sorting_does_not_ask_again_unless_the_graph_has_changed(site, monkeypatch):
    asked, run = [], api.queries.run
    monkeypatch.setattr(api.queries, "run", lambda *words: asked.append(words) or run(*words))
    site.open(site.open("/query/variants-by-witness").link("century"))
    assert len(asked) == 1
    api.review.decide(site.graph, api.review.queue(site.graph)[0].id, "reject")
    site.open("/query/variants-by-witness", sort="century")
    assert len(asked) == 2


def test_a_family_leads_to_its_shared_readings(embedded_site):
    shared = embedded_site.open(embedded_site.open("/tree").link("All that they share"))
    assert shared.texts("//tbody/tr/td[6]")[0] == "0", "those that no other witness has come first"


@pytest.mark.parametrize("address", ["/tree", "/query/variants-by-kind?spelling=false"])
def test_a_picture_is_saved_even_after_its_page_is_forgotten(embedded_site, address):
    shown, get = embedded_site.open(address), embedded_site.client.get
    saved = get(shown.link("SVG"))
    assert (saved.mimetype, saved.headers["Content-Disposition"][:10]) == ("image/svg+xml", "attachment")
    embedded_site.client.application.extensions[answers.__name__].clear()
    assert get(shown.link("SVG")).data == saved.data
    assert get(shown.link("PDF")).data.startswith(b"%PDF")
    assert get(shown.link("SVG").replace("svg", "exe")).status_code == 400


def test_a_form_that_is_too_long_is_refused_calmly(embedded_site):
    refused = embedded_site.client.post("/page?witness=901", data={"value": "x" * 500_000}, headers=OWN)
    assert (refused.status_code, "more text than a form can take" in refused.text) == (413, True)
