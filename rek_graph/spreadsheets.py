"""Tables as spreadsheets save and open them: CSV, TSV and Excel workbooks."""

import csv
import io
import re
import warnings
import zipfile
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from datetime import datetime, time, timedelta
from itertools import chain
from pathlib import Path
from typing import BinaryIO, NamedTuple, TextIO

from rek_graph.errors import InputError
from rek_graph.files import MAX_FILE_BYTES, MAX_LINES, read_bytes, read_lines
from rek_graph.model.normalising import INVISIBLE

WORKBOOK = ".xlsx"
SUFFIXES = (".csv", ".tsv", WORKBOOK)
MAX_CELLS = 5_000_000

NumberedRow = tuple[int, list[str]]
"""A filled row's line number and cells."""

_SEPARATORS = ",|;\t"  # in a tie the last wins, since sentences hold it least often
_FORMULA = re.compile(r"'*\s*[=+\-@\t\r]")
_WHOLE_NUMBER = re.compile(r"^(\d+)[.,]00?$")
_SPOILT = re.compile(r"#(?:NAME\?|REF!|VALUE!|DIV/0!|NUM!|N/A|ERROR!|#{3,})|Err:\d+|\d[.,]\d+[Ee]\+\d\d")
_MERGED = re.compile(rb'<(?:\w+:)?mergeCell ref="([A-Z]{1,3})(\d+):[A-Z]+(\d+)"')


def write_csv(out: TextIO, columns: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Write CSV with a BOM, by which spreadsheets know UTF-8, and an apostrophe before text that would be a formula."""
    out.write("\ufeff")
    write_rows(out, chain([columns], rows))


def write_rows(out: TextIO, rows: Iterable[Sequence[object]]) -> None:
    """Write more rows of such a file."""
    csv.writer(out, lineterminator="\n").writerows(map(_as_text, row) for row in rows)


def write_table(file: BinaryIO, suffix: str, columns: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Write a workbook if the file's name ends so, and otherwise CSV."""
    if suffix.lower() != WORKBOOK:
        file.write(csv_text(columns, rows).encode())
        return
    from openpyxl import Workbook
    from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE

    book = Workbook()
    (sheet,) = book.worksheets
    for row in (columns, *rows):
        sheet.append([ILLEGAL_CHARACTERS_RE.sub("\ufffd", str("" if cell is None else cell)) for cell in row])
    for cell in (cell for row in sheet.iter_rows() for cell in row):
        cell.data_type, cell.number_format = "s", "@"  # neither a formula now, nor a time of day once 1:3 is typed
    sheet.freeze_panes = "A2"
    book.save(file)


def csv_text(columns: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    """What `write_csv` writes."""
    write_csv(out := io.StringIO(), columns, rows)
    return out.getvalue()


class Sheet(NamedTuple):
    """A table's filled rows, and how many cells most of them have. If a header was asked for, it is the first row."""

    rows: list[NumberedRow]
    width: int


def read_table(
    path: Path, headers: Collection[Collection[str]] = (), lines: Sequence[str] | None = None, *, fill: bool = False
) -> Sheet:
    """The table in a file, or in its `lines`. With `headers`, it begins at the first row that has all the names of one.

    Of the separators, or of a workbook's sheets, it takes the one that has the header and most rows of one width.
    With `fill`, a cell that is merged with those below it stands in each of their rows.
    """
    if workbook := path.suffix.lower() == WORKBOOK and lines is None:
        readings = _worksheets(path, fill)
    else:
        lines = read_lines(path) if lines is None else lines
        readings = {separator: _split(lines, separator) for separator in _SEPARATORS}
    found: list[tuple[int, int, str, Sheet, list[tuple[int, str]]]] = []
    for name, (rows, faults) in readings.items():
        starts = (at for at, (_, cells) in enumerate(rows) if any(set(one) <= set(names(cells)) for one in headers))
        if (start := next(starts, None) if headers else 0) is not None:
            widths = Counter(len(cells) for _, cells in rows[start:] if sum(map(bool, cells)) > 1)
            faults = [(line, fault) for line, fault in faults if not headers or line > rows[start][0]]
            width, count = widths.most_common(1)[0] if widths else (0, 0)
            found.append((count, len(found), name, Sheet(rows[start:], width), faults))
    if not found:
        raise NoHeaderError(path, f"no header row names the columns {', '.join(next(iter(headers)))}")
    if workbook and len(tables := [name for count, _, name, *_ in found if count]) > 1:
        raise InputError(path, f"the sheets {', '.join(tables)} all hold such a table; keep one, or hide the others")
    *_, sheet, faults = max(found)
    for line, fault in faults:
        raise InputError(path, f"cannot read this row ({fault}); check its quotation marks", line)
    return sheet


class NoHeaderError(InputError):
    """No row of a table has the names that were asked for."""


def read_records(path: Path, *headers: Collection[str]) -> Iterator[tuple[int, dict[str, str]]]:
    """Each filled row below the header, with its line number, and its cells by the `names` of their columns.

    Direction marks and the decimals of a whole number are dropped. A cell that a spreadsheet has spoilt is refused.
    """
    (start, header), *rows = read_table(path, headers, fill=True).rows
    columns = names(header)
    if repeated := sorted({name for name in columns if name and columns.count(name) > 1}):
        raise InputError(path, f"the header names {', '.join(repeated)} twice", start)
    for number, cells in rows:
        if any(cells[len(columns) :]):
            advice = "quote a cell that holds the separator"
            raise InputError(path, f"{len(cells)} cells under {len(columns)} columns; {advice}", number)
        cells = [_WHOLE_NUMBER.sub(r"\1", INVISIBLE.sub("", cell).strip()) for cell in cells]
        for name, cell in zip(columns, cells, strict=False):
            if name and _SPOILT.fullmatch(cell):
                advice = "format the column as text, and type it again"
                raise InputError(path, f"a spreadsheet has made {cell} of the cell under {name}; {advice}", number)
        if any(cells) and names(cells) != columns:
            yield number, dict.fromkeys(columns, "") | dict(zip(columns, cells, strict=False))


def names(cells: Sequence[str]) -> list[str]:
    """A header's cells in lower case, with underscores for spaces."""
    return ["_".join(INVISIBLE.sub("", cell).lower().split()) for cell in cells]


_Reading = tuple[list[NumberedRow], list[tuple[int, str]]]
"""The rows, and the lines that could not be read, each with the reason."""


def _split(lines: Sequence[str], separator: str) -> _Reading:
    reader = csv.reader((line + "\n" for line in lines), delimiter=separator, strict=True)
    rows, faults = [], []
    while (number := reader.line_num + 1) <= len(lines):
        try:
            if any(cells := [_from_text(cell.strip()) for cell in next(reader)]):
                rows.append((number, cells))
        except csv.Error as error:
            faults.append((number, str(error)))
    return rows, faults


def _worksheets(path: Path, fill: bool) -> dict[str, _Reading]:
    from openpyxl import load_workbook

    content = io.BytesIO(read_bytes(path))
    try:
        if sum(member.file_size for member in zipfile.ZipFile(content).infolist()) > MAX_FILE_BYTES:
            raise InputError(path, f"the workbook unpacks to more than the limit of {MAX_FILE_BYTES // 10**6} MB")
        with warnings.catch_warnings(action="ignore"):  # of styles and extensions that the library drops
            sheets = [
                one for one in load_workbook(content, read_only=True, data_only=True) if one.sheet_state == "visible"
            ]
            for sheet in sheets:
                sheet.reset_dimensions()  # some programs state them wrongly
            found = {sheet.title: _cells(path, sheet.iter_rows(values_only=True)) for sheet in sheets}
            for sheet in sheets if fill else ():
                # In this mode the library does not say which cells are merged.
                with sheet._get_source() as source:  # type: ignore[attr-defined]
                    _fill_merged(found[sheet.title], source.read())
            return {title: (rows, []) for title, rows in found.items()}
    except InputError:
        raise
    except Exception as error:  # the library lets the errors of zip, XML and its own checks through
        raise InputError(path, f"this is not a readable Excel workbook ({error})") from error


def _cells(path: Path, values: Iterable[Sequence[object]]) -> list[NumberedRow]:
    rows, count = [], 0
    for number, row in enumerate(values, 1):
        if (count := count + len(row)) > MAX_CELLS or number > MAX_LINES:
            raise InputError(path, f"a sheet is limited to {MAX_CELLS:,} cells and {MAX_LINES:,} rows", number)
        if any(cells := list(map(_as_typed, row))):
            rows.append((number, cells))
    width = max((len(cells) for _, cells in rows), default=0)
    if width * len(rows) > MAX_CELLS:
        raise InputError(path, f"a sheet is limited to {MAX_CELLS:,} cells")
    return [(number, cells + [""] * (width - len(cells))) for number, cells in rows]


def _fill_merged(rows: Sequence[NumberedRow], xml: bytes) -> None:
    from openpyxl.utils import column_index_from_string

    numbers = [number for number, _ in rows]
    for letters, top, bottom in _MERGED.findall(xml):
        column, first = column_index_from_string(letters.decode()) - 1, bisect_left(numbers, int(top))
        for _, cells in rows[first + 1 : bisect_right(numbers, int(bottom))]:
            if numbers[first] == int(top) and column < len(cells):
                cells[column] = rows[first][1][column]


def _as_typed(value: object) -> str:
    """Excel stores 18 as a number, and chapter and verse such as 1:3 or 25:3 as hours and minutes."""
    if isinstance(value, time):
        return f"{value.hour}:{value.minute}"
    if isinstance(value, timedelta):
        return "{}:{}".format(*divmod(round(value.total_seconds() / 60), 60))
    if isinstance(value, datetime):
        return value.date().isoformat()
    if isinstance(value, float) and value.is_integer() and value < 10**15:  # a spreadsheet keeps no more digits
        return str(int(value))
    return "" if value is None else str(value).strip()


def _as_text(cell: object) -> object:
    return "'" + cell if isinstance(cell, str) and _FORMULA.match(cell) else cell


def _from_text(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell
