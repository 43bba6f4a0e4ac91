"""Links keep the passage, the word and the selection."""

from urllib.parse import parse_qsl, urlsplit

from rek_graph import api

CHOSEN = {"hand": "first", "spelling": "no", "without": "903"}
TAKING = ("/read", "/witness", "/compare", "/search", "/query", "/map", "/tree", "/explore")


def test_every_link_between_the_views_of_the_text_keeps_the_selection(site):
    for address, own in {
        "/read/Jonah.1": {"word": "Jonah.1.1.7"},
        "/word/Jonah.1.1.7": {},
        "/witness": {"siglum": "907"},
        "/compare": {"witnesses": "901,907", "passage": "Jonah 1:1"},
        "/search": {"words": "אמיתי"},
        "/query/who-reads-what": {"passage": "Jonah 1:1"},
        "/witnesses": {},
        "/map": {},
        "/explore": {},
    }.items():
        links = map(urlsplit, site.open(address, **own, **CHOSEN).root.xpath("//a/@href"))
        onward = [link for link in links if link.path.startswith(TAKING)]
        assert onward
        for link in onward:
            assert CHOSEN.items() <= dict(parse_qsl(link.query)).items(), (address, link)


def test_a_form_sends_along_what_it_has_no_field_for(embedded_site):
    shown = embedded_site.open("/read/Jonah.1", points="yes", doubtful="yes", **CHOSEN)
    for form in shown.root.xpath("//form[not(@method)]"):
        sent = form.form_values()
        assert len(sent) == len(dict(sent))
        assert {"hand": "first", "without": "903", "points": "yes", "doubtful": "yes"}.items() <= dict(sent).items()
    assert shown.of_class("chosen") == ["Chosen: hand: first · spelling: no · without: 903 · Clear"]
    assert embedded_site.open(shown.link("Clear")).of_class("chosen") == []


def test_links_keep_the_book_the_verse_and_the_word(embedded_site, corpus):
    api.text.load(embedded_site.graph, corpus / "text/wlc/Ruth.xml")
    word = embedded_site.open("/read/Jonah.1", word="Jonah.1.14.14")
    assert word.link("904").endswith("passage=Jonah.1.14#Jonah.1.14")
    assert "word=Jonah.1.14.14" in word.link("Leave out spelling")
    explore = embedded_site.open(embedded_site.open("/read/Ruth.2").link("Explore"))
    assert explore.link("Map of variants").endswith("?book=Ruth")
    assert explore.link("Tree of witnesses").endswith("?passage=Ruth")
    compared = embedded_site.open("/compare", witnesses="902", passage="Jonah 1:5")
    assert embedded_site.open(compared.link("וירדם")).texts("//a[@aria-current='true']") == ["וירדם"]


def test_compare_has_the_next_and_the_previous_chapter(embedded_site, corpus):
    api.text.load(embedded_site.graph, corpus / "text/wlc/Ruth.xml")
    shown = embedded_site.open("/compare", witnesses="901,907", passage="Ruth 2:3-5", hand="first")
    for way, first in {"prev": "Ruth 1:1", "next": "Ruth 3:1"}.items():
        other = embedded_site.open("/compare" + shown.root.xpath("//a[@rel=$way]/@href", way=way)[0])
        assert (other.texts("//h2")[0], other.arguments["hand"]) == (first, "first")


def test_a_parameter_of_a_query_is_not_taken_for_the_selection(embedded_site):
    shared = embedded_site.open("/query/shared-readings", witnesses="904,905", spelling="no")
    assert shared.link("Search").endswith("/search?spelling=no")
    explore = embedded_site.open("/explore", type="manuscript")
    assert "type=" not in explore.link("Entities most mentioned")
    assert "type=manuscript" in explore.link("Variants by book")
