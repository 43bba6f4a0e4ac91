"""The order of a table's rows. The address gives it, as `sort=date` or `sort=-date`, and `tables.html` asks for it."""

import re
from collections.abc import Callable, Iterable, Mapping
from typing import Any, TypeVar

from rek_graph.model.alphabets import HEBREW
from rek_graph.model.books import BOOK_NUMBER
from rek_graph.web.visit import given

T = TypeVar("T")


def in_order(rows: Iterable[T], columns: Mapping[str, Callable[[T], Any]]) -> list[T]:
    """All the rows, so call it before a table is cut into parts. An unknown value comes last either way."""
    if not (cell := columns.get(given("sort").removeprefix("-"))):
        return list(rows)
    cells = [(cell(row), row) for row in rows]
    known = [one for one in cells if one[0] not in (None, "")]
    known.sort(key=lambda one: _natural(one[0]), reverse=given("sort").startswith("-"))
    return [row for _, row in known] + [row for value, row in cells if value in (None, "")]


def _natural(value: Any) -> tuple[Any, ...]:
    """Numbers by size, also inside a siglum or a place; books in the Bible's order; lists by their length."""
    if isinstance(value, int | float):
        return 0, value
    if not isinstance(value, str):
        return 1, len(value), list(map(_natural, value))
    book, _, place = value.partition(".")
    text = HEBREW.medial((place if book in BOOK_NUMBER else value).casefold())
    parts = [int(part) if at % 2 else part for at, part in enumerate(re.split(r"(\d{1,18})", text))]
    return (2, BOOK_NUMBER[book], parts) if book in BOOK_NUMBER else (3, parts)
