"""The review queue as a spreadsheet that goes out and comes back."""

import re
from collections.abc import Iterable
from pathlib import Path

from rek_graph.edition.review.decisions import Action
from rek_graph.edition.review.items import Item, Ruling
from rek_graph.errors import InputError
from rek_graph.model.table import Table
from rek_graph.outputs import replacing
from rek_graph.spreadsheets import read_records, write_table

_ANSWERS = ("action", "value", "at", "reason")
_DATE = re.compile(r"\d+([-./])\d+\1\d+|\d+[-. ]+[A-Za-zä]{3}|[A-Za-zä]{3}[- ]\d+|\d{5}")


def as_sheet(items: Iterable[Item]) -> Table:
    """The items, with empty columns for the answers."""
    later = Item._fields.index("seen")  # columns that programs count on keep their places
    columns = ("item", *Item._fields[1:later], *_ANSWERS, *Item._fields[later:])
    return Table(columns, [(*item[:later], *[""] * len(_ANSWERS), *item[later:]) for item in items])


def write_sheet(path: Path, items: Iterable[Item], force: bool = False) -> None:
    """Write the items as CSV, or as a workbook if the name ends in `.xlsx`."""
    with replacing(path, "a review sheet", force=force) as file:
        write_table(file, path.suffix, *as_sheet(items))


def read_sheet(path: Path) -> dict[int, Ruling]:
    """The rows that have an answer, by their line."""
    rulings = {}
    for line, row in read_records(path, ("item", "action")):
        item, action, value, at, text, reason, seen, shown = (row.get(field, "") for field in Ruling._fields)
        if action and not re.fullmatch(r"[0-9]{0,9}", seen):
            raise InputError(path, f"`seen` must stay the number that was exported, and is {seen[:20]!r}", line)
        if action and "???" in text and text.isascii():
            raise InputError(path, "its letters have become question marks; save the sheet as CSV UTF-8 or xlsx", line)
        if at and action and action.lower() != Action.ANCHOR:
            raise InputError(
                path, f"`at` is only for an anchor; to {action} the item too, do that in a second step", line
            )
        if action.lower() == Action.ANCHOR and (date := next(filter(_DATE.fullmatch, (at, value)), None)):
            advice = "put the words in `value`, and in `at` only the first one's number"
            raise InputError(path, f"a spreadsheet has made the date {date} of the numbers; {advice}", line)
        suggestion = row.get("suggestion") if text or shown else None  # a row that was added by hand showed nothing
        ruling = Ruling(item, action, value, at, text, reason, int(seen) if action and seen else None, suggestion)
        if ruling.action:
            rulings[line] = ruling
        elif value or at or reason:
            raise InputError(path, "this row has a value but no action; put what you decide under `action`", line)
    return rulings
