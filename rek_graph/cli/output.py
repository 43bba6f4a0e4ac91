"""Printing tables on standard output, and progress and remarks on standard error."""

import io
import json
import re
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import chain, islice
from typing import Any

from rek_graph.cli.options import Format
from rek_graph.model.table import Runs, Table

MOST_RULED_ROWS = 1000
"""Rich takes a millisecond a row, so longer tables are printed as plain columns."""

_LETTER = "[\u0590-\u05ff\ufb1d-\ufb4f]"
# A dash ends a run, because in an entry what stands on its left comes first.
_HEBREW = re.compile(rf"{_LETTER}(?:[ *?\[\]\u034f\u200c\u200d]*{_LETTER})*")
_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f]")
_NEEDS_QUOTES = re.compile('[\t\r\n"]')


_Rows = Sequence[Sequence[Any]]


def print_table(table: Table, form: Format, runs: Runs | None = None) -> None:
    """Print rows as they come, or else from `runs`, if that gives the same ones.

    For `Format.TABLE` a cell may also be any Rich renderable.
    """
    rows = iter(table.rows)
    head = list(islice(rows, MOST_RULED_ROWS + 1))
    if form is Format.JSON:
        _print_json(table.columns, chain(head, rows))
    elif form is Format.TABLE and len(head) <= MOST_RULED_ROWS:
        _print_ruled(table.columns, head)
    else:
        lines: Callable[[_Rows], str] = _tsv if form is Format.TSV else _csv
        if form is Format.TABLE:
            lines = partial(_padded, _widths([table.columns, *head]))
        sys.stdout.write(("\ufeff" if form is Format.CSV else "") + lines([table.columns]))
        if runs:
            _print_runs(runs, lines)
        else:
            sys.stdout.writelines(map(lines, _batches(chain(head, rows))))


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


def _print_runs(runs: Runs, lines: Callable[[_Rows], str]) -> None:
    def opening(first: str) -> str:
        return lines([(first, "x")]).removesuffix("x\n")

    empty = len(opening(""))
    sys.stdout.flush()
    for first, rests in runs(lambda rest: lines([("", *rest)])[empty:].encode(errors="replace")):
        sys.stdout.buffer.write(opening(first).encode(errors="replace").join([b"", *rests]))


def _tsv(rows: _Rows) -> str:
    # Joining plain text is ten times as quick as the csv module, and a whole Bible has millions of rows.
    try:
        block = "\n".join(map("\t".join, rows))
    except TypeError:
        block = '"'
    if '"' in block or "\r" in block or block.count("\t") + block.count("\n") + 1 != len(rows) * len(rows[0]):
        block = "\n".join("\t".join(map(_quoted, row)) for row in rows)
    return block + "\n"


def _quoted(cell: object) -> str:
    text = _plain(cell)
    return '"' + text.replace('"', '""') + '"' if _NEEDS_QUOTES.search(text) else text


def _csv(rows: _Rows) -> str:
    from rek_graph.spreadsheets import write_rows

    out = io.StringIO()
    write_rows(out, ([cell if type(cell) in (int, float) else _plain(cell) for cell in row] for row in rows))
    return out.getvalue()


def _widths(rows: _Rows) -> list[int]:
    from rich.cells import cell_len

    return [max(cell_len(_plain(cell)) for cell in column) for column in zip(*rows, strict=True)]


def _padded(widths: Sequence[int], rows: _Rows) -> str:
    return "".join("  ".join(map(str.ljust, map(isolated, map(_plain, row)), widths)).rstrip() + "\n" for row in rows)


def _print_json(columns: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
    encode = json.JSONEncoder(ensure_ascii=False, default=str).encode
    opening = "[\n"
    for batch in _batches(rows):
        sys.stdout.write(opening + ",\n".join(encode(dict(zip(columns, row, strict=True))) for row in batch))
        opening = ",\n"
    sys.stdout.write("[]\n" if opening == "[\n" else "\n]\n")


def _print_ruled(columns: Sequence[str], rows: _Rows) -> None:
    from rich.console import Console
    from rich.protocol import is_renderable
    from rich.text import Text

    from rek_graph.ruled import ruled

    def shown(cell: Any) -> Any:
        if is_renderable(cell) and not isinstance(cell, str):
            return cell
        return Text(isolated(f"{cell:.4g}" if isinstance(cell, float) and abs(cell) < 1000 else _plain(cell)))

    numeric = [all(type(row[at]) in (int, float, type(None)) for row in rows) for at in range(len(columns))]
    console = Console(width=None if sys.stdout.isatty() else 10_000)
    console.print(ruled(console, list(map(shown, columns)), [list(map(shown, row)) for row in rows], numeric))
