"""What an edition has between its words is stored, and is never guessed."""

import json

import pytest

from rek_graph import api
from rek_graph.apparatus.p5.document import read_p5
from rek_graph.edition.reference.formats import read_text
from rek_graph.model.passage import parse_passage
from rek_graph.model.text import Token, punctuated
from rek_graph.publish.critical.building import read_edition
from rek_graph.xmlfiles import read_xml


def printed(tokens):
    return "".join(token.pointed + token.after for token in tokens).strip()


@pytest.mark.parametrize(
    ("line", "stored"),
    [
        ("Ruth 1:1 ושם שני־בניו ׀ מחלון׃ {פ}", "ושם שני־בניו ׀ מחלון׃ פ"),
        ("Ruth 1:1 ושם, שני-בניו | מחלון - וכליון: ס", "ושם שני־בניו ׀ מחלון וכליון׃ ס"),
        ("Ruth 1:1 את־(שמלתך) [שמלתיך]־על הגרן", "את־שמלתך־על הגרן"),
        ("Ruth 1:1 (בנימן) [בני־מן] פרץ", "בנימן פרץ"),
        ("Ruth 1:1 תאמרי־[אלי]־אעשה׃", "תאמרי אעשה׃"),
        ("Eph 1:1 (ἐν ⸀Χριστῷ,) χάριτί ἐστε— καὶ ἀπ’ αὐτοῦ ·", "(ἐν ⸀Χριστῷ,) χάριτί ἐστε— καὶ ἀπ’ αὐτοῦ ·"),
    ],
)
def test_a_verse_keeps_its_signs(tmp_path, line, stored):
    (tmp_path / "text.txt").write_text(line, "utf-8")
    assert [printed(verse) for verse in read_text(tmp_path / "text.txt")[0].verses.values()] == [stored]


def test_three_formats_of_ruth_have_the_same_signs(corpus):
    files = ("wlc/Ruth.xml", "other/Ruth.uxlc.xml", "other/Ruth.sefaria.csv")
    osis, uxlc, sefaria = (
        [token.punctuation for verse in read_text(corpus / "text" / name)[0].verses.values() for token in verse]
        for name in files
    )
    assert osis == uxlc == sefaria
    assert osis.count("־") == (corpus / "text" / files[0]).read_text("utf-8").count("x-maqqef")


@pytest.mark.parametrize(
    ("old", "new", "result"),
    [
        ("על־ פני תהום׃", ["אל", "פני", "מים"], "אל־פני מים׃"),
        ("על־ פני תהום׃", ["על כל", "פני", "תהום רבה"], "על כל פני תהום רבה׃"),
        ("על־ פני תהום׃", ["על", "", "תהום"], "על תהום׃"),
        ("על־ פני־ תהום׃", ["על", "פני", ""], "על־פני׃"),
        ("(ἐν Χριστῷ,) καὶ, ἡμᾶς.", ["σὺν", "κυρίῳ", "καὶ", ""], "(σὺν κυρίῳ,) καὶ."),
    ],
)
def test_changed_words_take_the_signs_that_still_hold(old, new, result):
    words = [word.rstrip("־׃,.)") for word in old.split()]
    tokens = [Token(a.lstrip("("), a, punctuation=b.removeprefix(a)) for a, b in zip(words, old.split(), strict=True)]
    changed = punctuated(tokens, [[Token(word, word) for word in own.split()] for own in new])
    assert printed(token for own in changed for token in own) == result


def test_a_text_that_was_stored_without_signs_has_none_until_it_is_loaded_again(graph, tmp_path, caplog):
    (path := tmp_path / "Ruth.txt").write_text("1:1 על־פני תהום׃\n1:2 את־האור כי־טוב׃\n", "utf-8")
    api.text.load(graph, path)
    api.review.decide(graph, "Ruth.1.1.3", "correct", "המים")
    api.review.decide(graph, "Ruth.1.2.1", "conjecture", "אל")

    def as_in_format_1(transaction):
        before = json.dumps([[word, word, "", "", ""] for word in ("על", "פני", "תהום")])
        transaction.update("Token", [{"id": name, "punctuation": None} for (name,) in tokens])
        transaction.update("Verse", [{"id": "Ruth.1.1", "uncorrected": before}])
        transaction.update("Book", [{"id": "Ruth", "digest": "of the words alone"}])

    def text():
        return [printed(word.token for word in verse) for verse in api.editing.text(graph, "Ruth").verses.values()]

    tokens = graph.select("Token", ["id"])
    graph.write(as_in_format_1)
    api.review.decide(graph, "Ruth.1.1.2", "correct", "פנים")
    assert text() == ["על פנים המים", "אל האור כי טוב"]
    read_edition(graph, parse_passage("Ruth"))
    assert "stored without punctuation" in caplog.text
    api.text.load(graph, path)
    assert text() == ["על־פנים המים׃", "אל־האור כי־טוב׃"]
    assert {one.standing for one in api.review.decisions(graph)} == {"in force"}


def test_tei_gives_its_signs_as_text_or_in_pc(tmp_path):
    (path := tmp_path / "Eph.xml").write_text(
        '<TEI xmlns="http://www.tei-c.org/ns/1.0"><listWit><witness n="A"/></listWit><text><body><ab n="Eph.1.1">'
        "<pc>[</pc><w>ἐν</w> <w>Ἐφέ<pc>-</pc>σῳ</w><pc>]</pc><pc>,</pc> καὶ πιστοῖς·</ab></body></text></TEI>",
        "utf-8",
    )
    (book,) = read_p5(path, read_xml(path)).texts
    assert list(map(printed, book.verses.values())) == ["[ἐν Ἐφέσῳ], καὶ πιστοῖς·"]
