import csv

import pytest

from rek_graph import api
from rek_graph.errors import RekError
from tests.sample import load_all, load_edition, verse


@pytest.fixture
def sample(embedded, embedded_db, monkeypatch):
    monkeypatch.setenv("REK_DB", embedded_db)
    return load_all(embedded)


def fill_in(path, answers, delimiter=","):
    with path.open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    for row, answer in zip(rows, answers, strict=False):
        row.update(answer)
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        writer = csv.DictWriter(file, rows[0], delimiter=delimiter)
        writer.writeheader()
        writer.writerows(rows)


def test_a_sheet_goes_out_and_comes_back(rek, sample, tmp_path):
    waiting = len(rek("review", "--format", "tsv").rows)
    rek("review", "export", "queue.csv")
    answers = [{"action": "Anchor", "value": "מזעפו", "at": "9,0"}, {"action": "\u200freject ", "seen": "0.0"}]
    fill_in(tmp_path / "queue.csv", answers, ";")
    assert "changed after rek wrote it" in rek("review", "export", "queue.csv", fails=True).err
    assert len(rek("review", "apply", "queue.csv", "--format", "tsv").rows) == 2
    assert verse(sample, 905, "Jonah 1:15").text.endswith("ברח")
    assert len(rek("review", "--format", "tsv").rows) == waiting - 2


@pytest.mark.parametrize(
    ("answers", "message"),
    [
        ([{"action": "reject"}, {"action": "acept"}], "queue.csv:3: cannot 'acept'"),
        ([{"action": "reject", "text": "another entry"}], "queue.csv:2: Jonah.1.15#3 has changed"),
        ([{"value": "מזעפו"}], "queue.csv:2: this row has a value but no action"),
        ([{"action": "accept", "at": "9"}], "queue.csv:2: `at` is only for an anchor"),
        ([{"action": "anchor", "at": "05-Mar"}], "queue.csv:2: a spreadsheet has made the date 05-Mar"),
        ([{"action": "reject", "reason": "#NAME?"}], "queue.csv:2: a spreadsheet has made #NAME? of the cell"),
        ([{"action": "reject", "text": "????? 905."}], "queue.csv:2: its letters have become question marks"),
    ],
)
def test_a_sheet_with_one_bad_row_stores_nothing(rek, sample, tmp_path, answers, message):
    rek("review", "export", "queue.csv")
    fill_in(tmp_path / "queue.csv", answers)
    assert message in rek("review", "apply", "queue.csv", fails=True).err
    assert api.review.decisions(sample) == []


def test_the_terminal_asks_again_after_a_bad_answer_and_saves_at_once(rek, sample):
    outcome = rek("review", "ask", "--author", "a reader", stdin="n\n40\nn\n9\nq\n")
    assert "among the 9 words" in outcome.err
    assert [(made.value, made.author) for made in api.review.decisions(sample)] == [("מזעפו", "a reader")]
    assert rek("review", "undo", "--author", "a reader", "--format", "tsv").rows[0]["undone"] == "true"


def test_a_sheet_accepts_a_line_only_with_the_text_that_it_shows(embedded, tmp_path):
    load_all(embedded)
    item = next(one for one in api.review.queue(embedded, witness="901") if one.kind == "line" and one.suggestion)

    def apply(suggestion):
        row = f"{item.id},{item.text},{suggestion},accept"
        (tmp_path / "q.csv").write_text(f"item,text,suggestion,action\n{row}", "utf-8")
        return api.review.apply_sheet(embedded, tmp_path / "q.csv")

    for earlier in ("", item.suggestion + "ו", item.suggestion.replace(" ", "", 1)):
        with pytest.raises(RekError, match="aligned again"):
            apply(earlier)
    assert [one.value for one in apply(item.suggestion)] == [item.suggestion]


STORED, SHOWN = "יונה אל — קקק דדד 901, 902, 903, 904, 905, 906.", "אל יונה — דדד קקק 901, 902, 903, 904, 905, 906."


@pytest.fixture
def turned(embedded, embedded_db, monkeypatch, tmp_path):
    """An entry that is in the queue, and whose file stores phrases last word first."""
    monkeypatch.setenv("REK_DB", embedded_db)
    load_edition(embedded)
    (tmp_path / "Jonah.txt").write_text(f"1:1. {STORED[:-1]}, 906.", "utf-8")
    api.apparatus.load(embedded, tmp_path / "Jonah.txt", reverse=True, replace=True)
    return embedded


def test_an_entry_is_shown_in_the_order_that_a_retyping_takes(rek, turned, tmp_path):
    texts = [
        rek("review", "--format", "tsv").rows[0]["text"],
        next(row["entry"] for row in rek("explain", "905", "Jonah.1.1", "--format", "tsv").rows if row["entry"]),
        api.workbench.case(turned, "Jonah.1.1#1").item.text,
    ]
    for text in texts:
        made = rek("review", "decide", "Jonah.1.1#1", "correct", text.replace("דדד", "דדו"), "--format", "tsv")
        assert "יהוה דדו קקק בן" in verse(turned, 905, "Jonah 1:1").text
        assert made.rows[0]["about"] == text
        rek("review", "undo")
    api.review.decide(turned, "Jonah.1.1#1", "reject")
    (tmp_path / "Jonah.txt").write_text("1:1. יונה אל ‸ 905.", "utf-8")
    api.apparatus.load(turned, tmp_path / "Jonah.txt", reverse=True, replace=True)
    assert [item.text for item in api.review.queue(turned, kind="outdated")] == texts[:1]


@pytest.mark.parametrize(
    ("value", "cause"),
    [
        (STORED.replace("דדד", "דדו"), "last word first"),
        ("יונה אל ‸ 905.", "last word first"),
        ("אל יונה — דדד קקק 901, 902, … 906.", "cut short"),
        ("אל יונה — דדד קקק 901, 902, 9…", "cut short"),
    ],
)
def test_a_retyping_that_was_copied_from_the_file_or_a_shortened_entry_is_refused(turned, value, cause):
    with pytest.raises(RekError, match=f"{cause}.*{SHOWN[:-1]}"):
        api.review.decide(turned, "Jonah.1.1#1", "correct", value)


def test_an_earlier_sheet_still_applies_and_a_new_one_may_turn_a_phrase(turned, tmp_path):
    def apply(text, value):
        row = f"Jonah.1.1#1;{text[:-1]}, 906.;correct;{value}"
        (tmp_path / "q.csv").write_text(f"item;text;action;value\n{row}", "utf-8")
        api.review.apply_sheet(turned, tmp_path / "q.csv")
        return verse(turned, 905, "Jonah 1:1").text

    with pytest.raises(RekError, match=r"q\.csv:2: .* last word first"):
        apply(STORED, STORED)
    assert "דדד קקק" in apply(STORED, SHOWN)
    assert "קקק דדד" in apply(SHOWN, "אל יונה — קקק דדד 905.")


def test_explain_names_each_reference_word_as_a_decision_does(rek, turned):
    api.review.decide(turned, "Jonah.1.1#1", "correct", "דבר ‸ 905.")
    rows = rek("explain", "905", "Jonah.1.1", "--format", "tsv").rows
    assert [(row["n"], row["token"]) for row in rows[:3]] == [
        ("1", "Jonah.1.1.1"),
        ("", "Jonah.1.1.2"),
        ("2", "Jonah.1.1.3"),
    ]


def test_an_anchors_summary_says_which_of_two_like_words_it_means(sample):
    made = api.review.decide(sample, "Jonah.1.15#3", "anchor", at="6")
    assert "to anchor הים (occurrence 1 of 2)" in made.summary


@pytest.mark.parametrize("word", ["אמ?תי", "[אמתי]", "אמ(י)תי", "אמ*י", "אמ'", "אמ--י", "אמ...", "^ אמתי"])
def test_a_reference_word_loses_no_sign_of_doubt_in_silence(sample, word):
    with pytest.raises(RekError, match="would be lost"):
        api.review.decide(sample, "Jonah.1.1.7", "correct", word)


def test_a_reference_word_may_be_typed_with_points_and_punctuation(sample):
    assert api.review.decide(sample, "Jonah.1.1.7", "correct", "\u2067בֶּן־אֲמִתַּי\u05c3\u2069").value == "בן אמתי"
