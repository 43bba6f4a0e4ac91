"""Fitting a table to the terminal, without breaking an id, a number or a run of Hebrew."""

from collections.abc import Sequence
from typing import Any

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

LONGEST_UNBROKEN = 30
"""A longer word, such as a path, may be broken across lines."""

_OPEN, _CLOSE = "\u2067", "\u2069"
_GAP, _NARROW_GAP = 3, 2

Cells = Sequence[Any]


def ruled(console: Console, names: Sequence[Text], rows: Sequence[Cells], numeric: Sequence[bool]) -> Table:
    """A table of Rich renderables. One that has too many columns for the console becomes a block for each row.

    A last column with no name, such as a chart's bars, only illustrates, and is the first thing to go.
    """
    columns = list(zip(names, *rows, strict=True))
    widths = [max(_width(console, cell) for cell in column) for column in columns]
    narrow = sum(widths) + _GAP * (len(widths) - 1) > console.width
    if narrow:
        least = [_least_width(column, width) for column, width in zip(columns, widths, strict=True)]
        if (spare := console.width - sum(least) - _NARROW_GAP * (len(widths) - 1)) < 0:
            if len(names) > 1 and not names[-1]:
                return ruled(console, names[:-1], [row[:-1] for row in rows], numeric[:-1])
            return _blocks(console, names, rows)
        wanted = max(sum(widths) - sum(least), spare, 1)
        widths = [low + (full - low) * spare // wanted for low, full in zip(least, widths, strict=True)]
        rows = [[_wrapped(console, *cell) for cell in zip(row, widths, strict=True)] for row in rows]
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, padding=(0, 1, 0, int(not narrow)))
    for name, right, width in zip(names, numeric, widths, strict=True):
        table.add_column(name, justify="right" if right else "left", overflow="fold", max_width=width)
    for row in rows:
        table.add_row(*row)
    return table


def _width(console: Console, cell: Any) -> int:
    return cell.cell_len if isinstance(cell, Text) else console.measure(cell).maximum


def _least_width(column: Cells, width: int) -> int:
    """Room for the longest word, and for prose enough to be read."""
    words = (word for cell in column if isinstance(cell, Text) for word in cell.plain.split())
    longest = max((len(word.strip(_OPEN + _CLOSE)) for word in words), default=1)
    return min(width, max(min(longest, LONGEST_UNBROKEN), min(width // 4, 20)))


def _blocks(console: Console, names: Sequence[Text], rows: Sequence[Cells]) -> Table:
    width = max(1, console.width - max(name.cell_len for name in names) - _NARROW_GAP)
    blocks = Table.grid(padding=(0, _NARROW_GAP))
    blocks.add_column(style="bold", no_wrap=True)
    blocks.add_column(overflow="fold")
    for number, row in enumerate(rows):
        if number:
            blocks.add_row()
        for name, cell in zip(names, row, strict=True):
            if cell:
                blocks.add_row(name, _wrapped(console, cell, width))
    return blocks


def _wrapped(console: Console, cell: Any, width: int) -> Any:
    """A terminal orders each line by itself, so a run of Hebrew that is left open would draw in the next column."""
    if not isinstance(cell, Text) or cell.cell_len <= width:
        return cell
    lines, is_open = [], False
    for line in cell.wrap(console, width, overflow="fold"):
        line.rstrip()
        whole = Text.assemble(_OPEN * is_open, line)
        is_open = whole.plain.count(_OPEN) > whole.plain.count(_CLOSE)
        lines.append(whole + _CLOSE * is_open)
    return Text("\n").join(lines)
