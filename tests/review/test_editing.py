"""The editor's own text."""

import pytest

from rek_graph import api
from rek_graph.edition.editing.choices import Choices
from rek_graph.errors import AlreadyDecidedError, RekError
from tests.sample import edited, load_edition, verse

FIRST = "ויהי דבר יהוה אל יונה בן אמתי לאמר"


def text(graph, passage):
    verses = api.editing.text(graph, passage).verses
    return " | ".join("".join(token.pointed + token.after for _, token, _ in own).strip() for own in verses.values())


def standings(graph):
    return [decision.standing for decision in api.review.decisions(graph)]


def waiting(graph):
    return [(item.id, item.kind) for item in api.editing.text(graph, "Jonah").unapplied]


def test_typed_punctuation_is_kept_or_refused(embedded, tmp_path):
    (tmp_path / "Jonah.txt").write_text(f"1:1 {FIRST}׃\n", "utf-8")
    (tmp_path / "Jude.txt").write_text("1:1 λόγος, καὶ φῶς.\n1:2 ζωή καὶ ὁδός.\n1:3 ἀμήν.\n", "utf-8")
    api.text.load(embedded, [tmp_path / "Jonah.txt", tmp_path / "Jude.txt"])
    api.review.decide(embedded, "Jonah.1.1.6-8", "conjecture", "בן־אמיתי ׀ לאמר")
    api.review.decide(embedded, "Jude.1.1.1-3", "choose", "λόγος καὶ, φῶς")
    api.review.decide(embedded, "Jude.1.2.2-1.3.1", "conjecture", "[ἢ] ὁδός; ἀμήν!")
    assert text(embedded, "Jonah").endswith("יונה בן־אמיתי ׀ לאמר׃")
    assert text(embedded, "Jude") == "λόγος καὶ, φῶς. | ζωή [ἢ] ὁδός; | ἀμήν!"
    assert text(embedded, "Jude 1:3") == "ἀμήν!"
    api.review.decide(embedded, "Jude.1.2.1", "conjecture", "ἀλλ\u1fbd ἡ ζωή")
    assert text(embedded, "Jude 1:2").startswith("ἀλλ\u1fbd ἡ ζωή ")
    assert all(map(Choices.is_sound, api.review.decisions(embedded)))
    with pytest.raises(RekError, match="the sign , cannot be kept"):
        api.review.decide(embedded, "Jonah.1.1.1", "conjecture", "והיה,")
    with pytest.raises(RekError, match="no conjecture"):
        api.review.decide(embedded, "Jude.1.1.1-3", "conjecture", "λόγος, καὶ φῶς")


def test_readings_conjectures_and_notes_make_a_text_and_change_no_witness(graph):
    load_edition(graph)
    before = [list(api.witnesses.reconstruct(graph, witness, "Jonah")) for witness in (901, 904, 908)]
    api.review.decide(graph, "Jonah.1.1.7", "choose", "אֲמִיתַּי", reason="the fuller spelling", author="dina")
    api.review.decide(graph, "Jonah.1.1#2", "choose", "^")
    api.review.decide(graph, "Jonah.1.1.2-3", "conjecture", "דבר אדני יהוה")
    api.review.decide(graph, "Jonah.1.1.5-7", "note", "Known from\n2 Kings 14:25.")
    api.review.decide(graph, "Jonah.1.2.8", "choose", "עליה", reason="the harder reading")

    assert text(graph, "Jonah 1:1") == "ויהי דבר אדני יהוה אל יונה בן אֲמִיתַּי"
    (words,) = api.editing.text(graph, "Jonah 1:1").verses.values()
    assert [word.token.text for word in words if word.choice] == ["אדני", "אמיתי"]
    assert [(one.basis, one.text, one.readings, one.note) for one in api.editing.text(graph, "Jonah").choices] == [
        ("conjecture", "דבר אדני יהוה", (), ""),
        ("note", "יונה בן אמתי", (), "Known from 2 Kings 14:25."),
        ("reading", "אמיתי", ("Jonah.1.1#1.1",), "the fuller spelling"),
        ("reading", "", ("Jonah.1.1#2.1",), ""),
        ("reference", "עליה", (), "the harder reading"),
    ]
    assert [list(api.witnesses.reconstruct(graph, witness, "Jonah")) for witness in (901, 904, 908)] == before
    linked = graph.run("MATCH (d:Decision {id: '3'})-[:ON_TOKEN]->(t:Token) RETURN t.text ORDER BY t.position", {})
    assert [word for (word,) in linked.rows] == ["דבר", "יהוה"]


def test_a_choice_replaces_the_one_it_saw_and_may_not_overlap_another(embedded):
    load_edition(embedded)
    api.review.decide(embedded, "Jonah.1.1.7", "choose", "אמיתי", seen=0)
    with pytest.raises(AlreadyDecidedError, match="decision 1"):
        api.review.decide(embedded, "Jonah.1.1.7", "conjecture", "מתי", seen=0)
    api.review.decide(embedded, "Jonah.1.1.7", "conjecture", "מתי", seen=1)
    api.review.decide(embedded, "Jonah.1.1.7", "note", "A name.", seen=0)
    assert (text(embedded, "Jonah 1:1").split()[6], standings(embedded)) == ("מתי", ["replaced", *["in force"] * 2])
    for item, action, value, message in (
        ("Jonah.1.1.6-7", "conjecture", "בנו", r"overlap Jonah\.1\.1\.7-7"),
        ("Jonah.1.1.8", "conjecture", "^", "is attested"),
        ("Jonah.1.1.8", "conjecture", "לאמר", "is attested"),
        ("Jonah.1.9.8", "conjecture", "השמים והארץ", r"is attested.*choose Jonah\.1\.9\.7-8"),
        ("Jonah.1.3.13", "choose", "^", r"choose from: Jonah\.1\.3\.13-16 \^"),
        ("Jonah.1.15.7-9", "choose", "^", "no reading"),
        ("Jonah.1.1.1", "conjecture", "", "give the words"),
        ("Jonah.1.1.1", "conjecture", "ויהי and", "give the words"),
        ("Jonah.1.1.1", "note", " ", "text of the note"),
        ("Jonah.1.1.1", "note", "a\0", "cannot hold"),
        ("Jonah.1.1.1", "note", "a" * 20_001, "limited to"),
        ("Jonah.1.15#3", "choose", "ברח", "no anchored entry"),
        ("Jonah.1.1#1", "classify", "prefix", "choose from accept, anchor, correct, reject$"),
        ("Jonah.1.1.3-2", "note", "x", "has no words"),
        ("Jonah.1.1.8-9", "note", "x", "has no words"),
        ("Jonah.1.1.1-2", "correct", "דבר", "choose from choose, conjecture, note"),
    ):
        with pytest.raises(RekError, match=message):
            api.review.decide(embedded, item, action, value)
    api.review.undo(embedded, 2)
    assert text(embedded, "Jonah 1:1").split()[6] == "אמיתי"


def test_a_span_may_cross_verses_or_take_one_whole(embedded):
    load_edition(embedded)
    api.review.decide(embedded, "Jonah.1.1.8-1.2.2", "conjecture", "ויאמר קום")
    api.review.decide(embedded, "Jonah.1.13.1-12", "choose", "^")
    assert text(embedded, "Jonah 1:1").endswith("אמתי ויאמר")
    assert text(embedded, "Jonah 1:2").startswith("קום אל נינוה")
    assert text(embedded, "Jonah 1:13") == ""


def test_a_choice_keeps_to_its_words_and_says_when_they_or_its_reading_have_gone(graph, tmp_path):
    load_edition(graph)
    api.review.decide(graph, "Jonah.1.1.7", "choose", "אמיתי")
    api.review.decide(graph, "Jonah.1.1.2", "correct", "^")
    assert text(graph, "Jonah 1:1") == "ויהי יהוה אל יונה בן אמיתי לאמר"
    api.review.decide(graph, "Jonah.1.1.6", "choose", "אמיתי", reason="again", seen=1)
    assert [(one.item, one.decision.standing) for one in api.review.outcomes(graph, [1, 3])] == [
        ("Jonah.1.1.6-6", "replaced"),
        ("Jonah.1.1.6-6", "in force"),
    ]
    api.review.undo(graph, 2)

    for item, action, value, why in (
        ("Jonah.1.1.7", "correct", "אמת", "the words אמתי are no longer there"),
        ("Jonah.1.1#1", "reject", "", "no witness has אמיתי"),
    ):
        api.review.decide(graph, item, action, value)
        (outdated,) = api.review.queue(graph, kind="outdated")
        assert why in outdated.message
        assert (waiting(graph), api.editing.text(graph, "Jonah").choices) == ([("decision-3", "outdated")], [])
        api.review.undo(graph)

    api.text.load(graph, edited(tmp_path, "text", "1:1 ויהי דבר", "1:1 ויהי כן דבר"), replace=True)
    api.apparatus.load(graph, edited(tmp_path, "apparatus", "1:1. ", "1:1. יונה ‸ 904. \t"))
    assert (text(graph, "Jonah 1:1"), waiting(graph)) == ("ויהי כן דבר יהוה אל יונה בן אמיתי לאמר", [])
    assert verse(graph, 904, "Jonah 1:1").words[-2].text == "אמתי"


@pytest.mark.parametrize(
    ("old", "item", "new"),
    [
        ("ויהי דבר דבר יהוה אל יונה בן אמתי לאמר", "Jonah.1.1.2", FIRST),
        (FIRST, "Jonah.1.1.4", "ויהי דבר יהוה על יונה בן אמתי לאמר אל"),
        (FIRST, "Jonah.1.1.4", "קום לך נא אל נינוה העיר"),
        (FIRST, "Jonah.1.1.2-3", "ויהי דבר אדני יהוה אל יונה בן אמתי לאמר"),
    ],
)
def test_a_choice_never_passes_to_a_like_word(embedded, tmp_path, old, item, new):
    api.text.load(embedded, edited(tmp_path, "text", FIRST, old))
    api.review.decide(embedded, item, "conjecture", "^")
    api.text.load(embedded, edited(tmp_path, "text", FIRST, new), replace=True)
    assert (text(embedded, "Jonah 1:1"), waiting(embedded)) == (new, [("decision-1", "outdated")])


def test_choices_travel_and_those_that_overlap_clash_in_both_copies(graph, tmp_path):
    def exchange(one, other):
        for source, target in ((one, other), (other, one), (one, other)):
            api.sharing.export_decisions(source, tmp_path / "d.jsonl", force=True)
            merged = api.sharing.load_decisions(target, tmp_path / "d.jsonl")
        assert merged[:3] == (0, 0, 0)

    with api.open_graph(tmp_path / "theirs.db") as theirs:
        for own, author, item, word in ((graph, "dina", "2-3", "דברו"), (theirs, "eli", "3-4", "אלי")):
            api.review.decide(load_edition(own), f"Jonah.1.1.{item}", "conjecture", word, author=author)
            api.review.decide(own, "Jonah.1.1.7", "choose", "אמיתי", author=author, reason=f"So {author}.")
            api.review.decide(own, "Jonah.1.1.1", "conjecture", word, author=author)
        exchange(graph, theirs)
        for own in (graph, theirs):
            assert text(own, "Jonah 1:1") == FIRST.replace("אמתי", "אמיתי")
            assert [kind for _, kind in waiting(own)] == ["clash"] * 4
            assert len(api.review.queue(own, kind="clash")) == 4
            (agreed,) = api.editing.text(own, "Jonah").choices
            assert (agreed.note, agreed.author) == ("So dina. So eli.", "dina, eli")
        api.review.undo(theirs, 1)
        api.review.decide(theirs, "Jonah.1.1.1", "conjecture", "והיה")
        exchange(theirs, graph)
        assert (text(graph, "Jonah 1:1"), waiting(graph)) == ("והיה דברו אל יונה בן אמיתי לאמר", [])

    api.backup.dump(graph, tmp_path / "dump.zip")
    with api.open_graph(tmp_path / "restored.db") as restored:
        api.backup.restore(restored, tmp_path / "dump.zip")
        assert api.editing.text(restored, "Jonah") == api.editing.text(graph, "Jonah")


def test_a_greek_conjecture_keeps_its_accents(embedded, tmp_path):
    (tmp_path / "John.txt").write_text("1:1 Ἐν ἀρχῇ ἦν ὁ λόγος, καὶ ὁ λόγος ἦν πρὸς τὸν θεόν.\n", "utf-8")
    api.text.load(embedded, tmp_path / "John.txt")
    api.review.decide(embedded, "John.1.1.4-5", "conjecture", "Θεὸς λόγος")
    assert text(embedded, "John").startswith("Ἐν ἀρχῇ ἦν Θεὸς λόγος, καὶ")
