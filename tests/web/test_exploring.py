"""Queries, the map, the tree and the letters, on the invented sample."""

from rek_graph import api
from tests.web.visitor import Visitor


def test_every_query_has_a_form_and_an_answer(embedded_site):
    values = {"witness": "901", "witnesses": "901, 902", "passage": "Jonah 1:1", "entity": "p1"}
    for question in api.queries.named():
        needed = {one.name: values[one.name] for one in question.parameters if one.default is None}
        shown = embedded_site.open(f"/query/{question.name}", 400 if "entity" in needed else 200, **needed)
        fields = shown.root.xpath("//main//form//*/@name")
        assert fields == [parameter.name for parameter in question.parameters]
        why_not = " ".join(shown.of_class("empty") + shown.of_class("mistake"))
        assert shown.of_class("answer") or "rek load" in why_not or why_not == "There are none."


def test_an_answer_has_a_table_a_chart_and_a_spreadsheet(site):
    answer = site.open("/query/variants-by-script")
    assert "Ashkenazic" in answer.texts("//table/tbody/tr/td[1]")
    assert answer.root.xpath("//figure/img/@src")
    assert site.client.get(answer.link("CSV")).text.startswith("\ufeffscript,")
    assert site.open("/query/who-reads-what").of_class("answer") == [], "it waits for its passage"


def test_the_map_gives_no_rate_to_a_witness_that_was_not_collated(site):
    shown = site.open("/map")
    assert shown.texts("//table/tbody/tr/th") == [str(siglum) for siglum in range(901, 909)]
    assert shown.texts("//details[not(@class='selection')]")[0].endswith("no rate909")
    assert "Witness 901" in site.open(shown.root.xpath("//table/tbody/tr/td/a/@href")[0]).text


def test_the_tree_finds_the_invented_families(site):
    families = site.open("/tree").texts("//aside//dd")
    assert any(family.startswith("904, 905, 906") for family in families)


def test_each_glyph_leads_to_its_line(site):
    gallery = site.open("/letters", letters="final-kaf", page="*")
    glyphs = gallery.root.xpath("//p[@class='glyphs']/a")
    assert glyphs
    assert all("ך" in glyph.text_content() for glyph in glyphs)
    assert glyphs[0].text_content() in site.open(glyphs[0].get("href")).of_class("versions")[0]


def test_empty_views_name_the_command_that_fills_them(graph):
    site = Visitor(graph)
    commands = {"/": "load text", "/pages": "load htr", "/letters": "boxes", "/decisions": "review"}
    commands |= {"/query/htr-by-page": "align", "/query/entities-by-type": "load entities"}
    commands |= dict.fromkeys(("/witnesses", "/compare", "/review", "/map", "/tree"), "load apparatus")
    for address, command in commands.items():
        assert f"rek {command}" in site.open(address).texts("//p[@class='empty']/code"), address


def test_search_says_who_has_a_word_among_the_selected(embedded_site):
    page = embedded_site.open("/search?words=אמתי&any_spelling=yes&witnesses=901,904")
    assert page.texts("//tbody/tr/td[2]") == ["אמיתי", "אמתי"]
    assert page.texts("//tbody/tr/td[4]") == ["901", "904"]


def test_the_tree_says_which_named_witnesses_it_leaves_out(site):
    drawn = site.open("/tree", witnesses="901,904,905,906,909")
    refused = site.open("/tree", 400, witnesses="901,904,909")
    said = ["Left out, as not known to be collated in this passage: 909"]
    assert drawn.of_class("absent") == refused.of_class("absent") == said


def test_only_sigla_are_linked_as_witnesses(site):
    letters = site.open("/query/letter-exchanges")
    assert letters.texts("//tbody/tr")
    assert letters.of_class("siglum") == []
    assert "901" in site.open("/query/variants-by-witness").of_class("siglum")


def test_the_title_of_a_chart_of_rates_promises_no_count():
    rates = [one for one in api.queries.named() if one.chart and one.chart.value == "per_1000_words"]
    assert rates
    for question in rates:
        title = question.chart.title or question.summary
        assert "1,000" in title
        assert "count" not in title
