"""The edition under a selection, and with the editor's text. The readings are invented."""

from rek_graph import api
from tests.publishing.test_apparatus import notes
from tests.sample import load_edition
from tests.tei.reading_back import find, text_of


def apparatus(root):
    return [
        [(text_of(find(one, "t:w")), one.get("wit", "").replace("#K", "").replace("#source.reference", "Ref"))
         for one in find(app, "t:lem | t:rdg")]
        for app in find(root, "//t:app")
    ]  # fmt: skip


def test_a_spelling_that_is_left_out_agrees_and_another_variant_does_not(rek, embedded, validate, tmp_path):
    load_edition(embedded)
    options = "--witnesses", "901,904,905,908", "--db", embedded.name
    rek("export", "tei", "--edition", "Jonah 1:16", "--out", "a", "--no-spelling", *options)
    assert apparatus(validate((tmp_path / "a/edition.xml").read_bytes())) == [
        [("זבח", "901 908 Ref"), ("זבחים", "904 905")],
        [("וידרו", "901 904 905 Ref"), ("ונדרו", "908")],
    ]
    rek("export", "edition", "Jonah 1:16", "-o", "b.xml", "--kinds", "vowel-letter", *options)
    assert apparatus(validate((tmp_path / "b.xml").read_bytes())) == [[("וידרו", "904 905 Ref"), ("וידורו", "901")]]


def test_the_editors_words_are_the_lemma(rek, embedded, validate, tmp_path):
    load_edition(embedded)
    api.review.decide(embedded, "Jonah.1.1.7", "choose", "אמיתי", reason="<fuller> & later")
    api.review.decide(embedded, "Jonah.1.1.2-3", "conjecture", "דברי אל")
    rek("export", "edition", "Jonah 1:1", "-o", "a.xml", "--witnesses", "901,904", "--db", embedded.name)
    root = validate((tmp_path / "a.xml").read_bytes())
    assert apparatus(root) == [[("דברי אל", ""), ("דבר יהוה", "901 904 Ref")], [("אמיתי", "901"), ("אמתי", "904 Ref")]]
    assert find(root, "//t:lem/@type") == ["conjecture"]
    assert find(root, "//t:note[@type='editorial']/t:seg/text()") == ["<fuller> & later"]


def test_the_text_is_pointed_and_other_points_alone_are_a_departure(rek, embedded, validate, tmp_path):
    (tmp_path / "Ruth.txt").write_text("1:1 וַיְהִ֗י בִּימֵי֙ שְׁפֹ֣ט עַל־הָאָֽרֶץ׃ {פ}\n", "utf-8")
    api.text.load(embedded, tmp_path / "Ruth.txt")
    (tmp_path / "Ruth.txt").write_text("1:1. הארץ ‸ 901.\n", "utf-8")
    api.apparatus.load(embedded, tmp_path / "Ruth.txt")
    api.review.decide(embedded, "Ruth.1.1.1", "choose", "וַיְהִי")
    api.review.decide(embedded, "Ruth.1.1.2", "choose", "בְּיַמֵּי")
    api.review.decide(embedded, "Ruth.1.1.3", "conjecture", "שָׁפַט")
    rek("export", "edition", "Ruth", "-o", "a.xml", "--db", embedded.name)
    root = validate((tmp_path / "a.xml").read_bytes())
    assert find(root, "//t:ab/t:w/text()") == ["וַיְהִ֗י", "עַל"]
    assert [app[0][0] for app in apparatus(root)] == ["בְּיַמֵּי", "שָׁפַט", "הָאָֽרֶץ"]
    assert apparatus(root)[1] == [("שָׁפַט", ""), ("שפט", "Ref")]
    assert find(root, "//t:ab/t:pc/text() | //t:milestone/@type") == ["־", "׃", "open"]
    assert notes(embedded, "Ruth")[:2] == ["בימי ed. ] aliter punct. Ref.", "שפט conj. ] aliter punct. Ref."]
