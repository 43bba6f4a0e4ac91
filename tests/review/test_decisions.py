import pytest

from rek_graph import api
from rek_graph.api.sample import SAMPLE
from rek_graph.errors import RekError
from tests.sample import contents, edited, load_all, load_edition, verse

UNANCHORED = "Jonah.1.15#3"
EDITION = "Consonantal text (sample)"


def kinds(graph, **options):
    return [(item.id, item.kind) for item in api.review.queue(graph, **options)]


def test_an_anchor_applies_the_reading_outlives_reloads_and_is_undone(graph, tmp_path):
    load_edition(graph)
    assert kinds(graph) == [(UNANCHORED, "unanchored")]
    doubtful = verse(graph, 905, "Jonah 1:15")
    assert any(word.uncertain for word in doubtful.words)

    made = api.review.decide(graph, UNANCHORED, "anchor", at="9", author="a reader")
    assert (made.value, made.at, made.author) == ("מזעפו", "Jonah.1.15.9", "a reader")
    api.apparatus.load(graph, SAMPLE / "apparatus")
    api.text.load(graph, edited(tmp_path, "text", "ויהי דבר", "ויהי נא דבר"), edition=EDITION)
    assert verse(graph, 905, "Jonah 1:15").text.endswith("ויעמד הים ברח")
    assert kinds(graph) == []

    assert api.review.undo(graph, author="a reader").undone
    assert verse(graph, 905, "Jonah 1:15") == doubtful
    assert kinds(graph) == [(UNANCHORED, "unanchored")]


def test_a_retyped_entry_is_applied_and_a_rejected_one_changes_nothing(embedded):
    load_edition(embedded)
    api.review.decide(embedded, UNANCHORED, "correct", "מזעפו — מזעמו 905.")
    assert verse(embedded, 905, "Jonah 1:15").text.endswith("מזעמו")
    api.review.decide(embedded, UNANCHORED, "reject")
    assert verse(embedded, 905, "Jonah 1:15").text.endswith("מזעפו")
    api.review.undo(embedded)
    assert verse(embedded, 905, "Jonah 1:15").text.endswith("מזעמו")


def test_a_decision_on_an_entry_that_has_changed_is_flagged_and_not_applied(embedded, tmp_path):
    load_edition(embedded)
    api.review.decide(embedded, UNANCHORED, "anchor", "מזעפו")
    api.apparatus.load(embedded, edited(tmp_path, "apparatus", "ברוח — ברח 905", "ברוח — ברח 904"))
    assert kinds(embedded) == [("decision-1", "outdated"), (UNANCHORED, "unanchored")]
    assert "ברח" not in verse(embedded, 904, "Jonah 1:15").text


@pytest.mark.parametrize("value", ["בין", "בן בן", "^"])
def test_a_corrected_reference_word_reaches_silent_witnesses_and_is_undone(graph, tmp_path, value):
    load_edition(graph)
    before = contents(graph, tmp_path)
    api.review.decide(graph, "Jonah.1.1.6", "correct", value)
    expected = " ".join(f"ויהי דבר יהוה אל יונה {value.strip('^')} אמיתי לאמר".split())
    assert verse(graph, 901, "Jonah 1:1").text == expected
    walk = "MATCH (:Token)-[:NEXT]->(:Token) RETURN count(*)"
    assert graph.run(walk, {}).rows == [[api.text.books(graph)[0].words - 1]]

    api.review.undo(graph)
    after = contents(graph, tmp_path)
    assert {name: after[name] for name in before if name != "manifest.json"}.items() <= before.items()


def test_a_corrected_word_outlives_a_reload_unless_the_word_has_changed(embedded, tmp_path):
    load_edition(embedded)
    api.review.decide(embedded, "Jonah.1.1.6", "correct", "בין")
    api.text.load(embedded, edited(tmp_path, "text", "קום לך", "קום ולך"), edition=EDITION)
    assert "יונה בין" in verse(embedded, 904, "Jonah 1:1").text
    api.text.load(embedded, edited(tmp_path, "text", "יונה בן", "יונה בר"), edition=EDITION)
    assert "יונה בר" in verse(embedded, 904, "Jonah 1:1").text
    assert ("decision-1", "outdated") in kinds(embedded)


def test_a_hyphen_in_a_correction_parts_words_as_a_maqaf_does(embedded):
    assert api.review.decide(load_edition(embedded), "Jonah.1.1.1", "correct", "ויהי-נא").value == "ויהי נא"


def test_a_second_correction_counts_words_as_they_stand_now(embedded):
    load_edition(embedded)
    api.review.decide(embedded, "Jonah.1.1.1", "correct", "ויהי נא")
    assert api.review.decide(embedded, "Jonah.1.1.3", "correct", "דברי").subject == "Jonah.1.1.2"
    api.review.decide(embedded, "Jonah.1.1.2", "accept")
    assert verse(embedded, 904, "Jonah 1:1").text.startswith("ויהי נא דברי יהוה")


def test_a_corrected_line_outlives_realignment(graph):
    load_all(graph)
    item = next(item for item in api.review.queue(graph, witness=901) if "הספנה" in item.suggestion)
    written = item.suggestion.replace("הספנה", "הספנא")
    api.review.decide(graph, item.id, "correct", written, text=item.text)
    api.pages.load(graph, SAMPLE / "pages", "901")
    assert written in [line.truth for line in api.alignment.align(graph, "901")]
    assert item.id not in dict(kinds(graph))
    api.review.undo(graph)
    assert item.id in dict(kinds(graph))


def test_answers_that_cannot_be_taken_are_refused(embedded):
    load_edition(embedded)
    for item, action, value, message in [
        (UNANCHORED, "anchor", "הים", "more than once; say whether it is at 6 or 8"),
        (UNANCHORED, "anchor", "נינוה", "does not have"),
        (UNANCHORED, "anchor", "8-12", "among the 9 words"),
        (UNANCHORED, "correct", "", "not an entry"),
        (UNANCHORED, "accept", "הים", "takes no value"),
        (UNANCHORED, "delete", "", "choose from"),
        ("Jonah.1.15#9", "accept", "", "no entry"),
        ("Jonah.1.1.9", "accept", "", "no word"),
        ("Jonah.1.1.1", "correct", "vayehi", "give the words"),
        ("Ruth.1.1.1", "accept", "", "no reference text of Ruth"),
        ("decision-7", "undo", "", "no decision 7"),
        ("901/1r/l1", "accept", "", "no pages of 901"),
        ("what", "accept", "", "not an item"),
    ]:
        with pytest.raises(RekError, match=message):
            api.review.decide(embedded, item, action, value)
    assert api.review.decisions(embedded) == []


def test_an_entry_that_stands_twice_is_not_decided_for_both(embedded, tmp_path):
    load_edition(embedded)
    (tmp_path / "Jonah.txt").write_text("1:3. תרשישה ‸ 901.\tתרשישה ‸ 901.", encoding="utf-8")
    api.apparatus.load(embedded, tmp_path / "Jonah.txt", replace=True)
    with pytest.raises(RekError, match=r"Jonah\.txt:1 has this entry twice"):
        api.review.decide(embedded, "Jonah.1.3#2", "reject")


def test_an_anchor_stays_on_its_word_when_a_correction_moves_a_like_word_into_its_place(embedded, tmp_path):
    load_edition(embedded)
    (tmp_path / "Jonah.txt").write_text("1:3. וירד ‸ 901.", encoding="utf-8")
    api.apparatus.load(embedded, tmp_path / "Jonah.txt", replace=True)
    api.review.decide(embedded, "Jonah.1.3#1", "anchor", at="15")
    api.review.decide(embedded, "Jonah.1.3.1", "correct", "ויקם" + " נא" * 8)
    assert "וירד יפו וימצא אניה באה תרשיש ויתן שכרה בה" in verse(embedded, 901, "Jonah 1:3").text
