"""Printing tables on standard output, and progress and remarks on standard error."""

import json
import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import Any

from rek_graph.cli.options import Format
from rek_graph.model.table import Table

MOST_RULED_ROWS = 1000
"""Rich takes a millisecond a row, so longer tables are printed as plain columns."""

_LETTER = "[\u0590-\u05ff\ufb1d-\ufb4f]"
# A dash ends a run, because in an entry what stands on its left comes first.
_HEBREW = re.compile(rf"{_LETTER}(?:[ *?\[\]\u034f\u200c\u200d]*{_LETTER})*")
_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f]")
_NEEDS_QUOTES = re.compile('[\t\r\n"]')


def print_table(table: Table, form: Format) -> None:
    """Print rows as they come. For `Format.TABLE` a cell may also be any Rich renderable."""
    {Format.TABLE: _print_for_people, Format.TSV: _print_tsv, Format.CSV: _print_csv, Format.JSON: _print_json}[form](
        table
    )


def say(message: str) -> None:
    """Tell the user something that is not a result."""
    print(isolated(message), file=sys.stderr)


def isolated(text: str) -> str:
    """Text fit for a terminal: no control characters, and each run of Hebrew kept apart from what stands beside it."""
    return _HEBREW.sub("\u2067\\g<0>\u2069", _CONTROL.sub(" ", text))


def show_progress(items: Iterable[Any], description: str, total: int | None) -> Iterator[Any]:
    """Count items on a bar that goes away when they end."""
    from rich.console import Console
    from rich.markup import escape
    from rich.progress import Progress

    # By default Rich sends what is printed meanwhile to the bar's console, even results that are meant for a file.
    with Progress(console=Console(stderr=True), transient=True, redirect_stdout=sys.stdout.isatty()) as bar:
        yield from bar.track(items, total, description=escape(isolated(description)))


def _plain(cell: object) -> str:
    if cell is None:
        return ""
    if isinstance(cell, bool):
        return "true" if cell else "false"
    if isinstance(cell, list | tuple):
        return " ".join(map(_plain, cell))
    return json.dumps(cell, ensure_ascii=False, default=str) if isinstance(cell, dict) else str(cell)


def _batches(rows: Iterable[Sequence[Any]]) -> Iterator[list[Sequence[Any]]]:
    stream = iter(rows)
    return iter(lambda: list(islice(stream, 2000)), [])


def _print_tsv(table: Table) -> None:
    def quoted(cell: object) -> str:
        text = _plain(cell)
        return '"' + text.replace('"', '""') + '"' if _NEEDS_QUOTES.search(text) else text

    for batch in _batches(chain([table.columns], table.rows)):
        # Joining plain text is ten times as quick as the csv module, and a whole Bible has millions of rows.
        try:
            block = "\n".join(map("\t".join, batch))
        except TypeError:
            block = '"'
        breaks = block.count("\t") + block.count("\n") + 1
        if '"' in block or "\r" in block or breaks != len(batch) * len(table.columns):
            block = "\n".join("\t".join(map(quoted, row)) for row in batch)
        sys.stdout.write(block + "\n")


def _print_csv(table: Table) -> None:
    from rek_graph.spreadsheets import write_csv

    rows = ([cell if type(cell) in (int, float) else _plain(cell) for cell in row] for row in table.rows)
    write_csv(sys.stdout, table.columns, rows)


def _print_json(table: Table) -> None:
    encode = json.JSONEncoder(ensure_ascii=False, default=str).encode
    opening = "[\n"
    for batch in _batches(table.rows):
        sys.stdout.write(opening + ",\n".join(encode(dict(zip(table.columns, row, strict=True))) for row in batch))
        opening = ",\n"
    sys.stdout.write("[]\n" if opening == "[\n" else "\n]\n")


def _print_for_people(table: Table) -> None:
    from rich.cells import cell_len
    from rich.console import Console
    from rich.protocol import is_renderable
    from rich.text import Text

    from rek_graph.ruled import ruled

    def shown(cell: Any) -> Any:
        if is_renderable(cell) and not isinstance(cell, str):
            return cell
        return Text(isolated(f"{cell:.4g}" if isinstance(cell, float) and abs(cell) < 1000 else _plain(cell)))

    rows = iter(table.rows)
    head = list(islice(rows, MOST_RULED_ROWS + 1))
    if len(head) > MOST_RULED_ROWS:
        widths = [max(cell_len(_plain(row[at])) for row in [table.columns, *head]) for at in range(len(table.columns))]
        for batch in _batches(chain([table.columns], head, rows)):
            lines = ("  ".join(map(str.ljust, map(isolated, map(_plain, row)), widths)).rstrip() for row in batch)
            sys.stdout.write("\n".join(lines) + "\n")
        return
    numeric = [all(type(row[at]) in (int, float, type(None)) for row in head) for at in range(len(table.columns))]
    console = Console(width=None if sys.stdout.isatty() else 10_000)
    console.print(ruled(console, list(map(shown, table.columns)), [list(map(shown, row)) for row in head], numeric))
