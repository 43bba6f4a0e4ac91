import csv

import pytest

from rek_graph import api
from rek_graph.errors import RekError
from tests.sample import load_all, verse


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
