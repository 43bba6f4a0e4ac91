"""What a person sees in a terminal of 80 columns."""

import re
import sys

import pytest
import typer

from rek_graph.cli.main import app
from rek_graph.cli.options import Format
from rek_graph.cli.output import MOST_RULED_ROWS, print_table, show_progress
from rek_graph.model.table import Table

VERSE = "ויהי בימי שפט השפטים ויהי רעב בארץ וילך איש מבית לחם יהודה לגור בשדי מואב הוא ואשתו ושני בניו"


@pytest.fixture
def shown(capsys, monkeypatch):
    def lines(columns, *rows):
        monkeypatch.setenv("COLUMNS", "80")
        monkeypatch.setenv("TERM", "dumb")
        monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
        print_table(Table(columns, rows), Format.TABLE)
        return capsys.readouterr().out.splitlines()

    return lines


def test_no_heading_is_broken(shown):
    columns = ["book", "edition", "verses", "words", "entries", "citations", "witnesses", "problems", "mentions"]
    assert shown(columns, ["Ruth", "Letteris 1866", 85, 1294, 705, 5487, 312, 83, 0])[0].split() == columns


def test_too_many_columns_become_a_block_for_each_row(shown):
    columns = ["item", "kind", "blocking", "source", "text", "message", "suggestion"]
    lines = shown(columns, ["Ruth.2.11#14", "unanchored", True, "Ruth.txt:35", VERSE, "nothing fits " * 7, ""])
    assert [line.split() for line in lines[:2]] == [["item", "Ruth.2.11#14"], ["kind", "unanchored"]]


def test_bars_give_way_to_the_figures(shown):
    columns = ["book", "chapter", "words", "witnesses", "variants", "citations", "per_1000_words"]
    lines = shown([*columns, ""], ["Ruth", 3, 256, 89, 214, 1266, 835.9, "█" * 20])
    assert (lines[0].split(), lines[2].split()[-1]) == (columns, "835.9")


def test_wrapped_hebrew_is_kept_apart_on_each_of_its_lines(shown):
    lines = shown(["verse", "text", "uncertain"], ["Ruth.1.1", VERSE, [3, 14]])[2:]
    runs = [line.partition("\u2067")[2].partition("\u2069") for line in lines]
    assert len(runs) > 1
    assert all(closed for _, closed, _ in runs)
    assert " ".join(words for words, _, _ in runs) == VERSE


def test_results_printed_under_a_progress_bar_stay_on_standard_output(capsys, monkeypatch):
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    for word in show_progress(VERSE.split(), "[/an engine's name]", None):
        print(word)
    assert capsys.readouterr().out.split() == VERSE.split()


def test_the_help_fits_one_screen_and_names_every_command(rek, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    text = rek("--help").out
    assert len(text.splitlines()) <= 24
    assert max(map(len, text.splitlines())) <= 80
    listed = re.findall(r"^  (?:([a-z]+)  |[A-Z][a-z ]+  (.*))", text, re.MULTILINE)
    names = [name for first, others in listed for name in (first or others).split(", ")]
    assert sorted(names) == sorted(typer.main.get_command(app).commands)
    assert rek(fails=True).out.strip() == text.strip()


@pytest.mark.parametrize("form", [Format.TSV, Format.CSV, Format.TABLE])
def test_runs_are_printed_as_their_rows_are(capsys, form):
    rests = [("Ruth.1.1", "ויהי בימי", ""), ('a "b"', "=1,2", "x\ty")] * MOST_RULED_ROWS
    runs = [("18", rests), ("none", []), ('=Codex "x", א', rests[:2]), ("x", rests[:1])]
    table = Table(("witness", "verse", "text", "more"), [(first, *rest) for first, own in runs for rest in own])
    print_table(table, form)
    by_row = capsys.readouterr().out
    print_table(table, form, lambda formed: [(first, list(map(formed, own))) for first, own in runs])
    assert capsys.readouterr().out == by_row
    assert len(by_row.splitlines()) == len(table.rows) + 1
