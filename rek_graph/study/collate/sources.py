"""Reading the texts to collate: plain files, or a spreadsheet of parallel sentences."""

import logging
import unicodedata
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from rek_graph import files
from rek_graph.errors import InputError, RekError
from rek_graph.spreadsheets import SUFFIXES as SPREADSHEETS
from rek_graph.spreadsheets import read_table

LABEL_COLUMNS = ("#", "id", "label", "line", "no", "number", "passage", "ref", "section", "sentence", "verse")
REMARK_COLUMNS = ("comment", "comments", "note", "notes", "remark", "remarks")
MAX_NAME_WORDS = 4
MAX_TEXT_BYTES = 20_000_000

_log = logging.getLogger(__name__)


def name_files(paths: files.Paths) -> dict[str, Path]:
    """Each text file by its stem, or by its path where two share a stem. A folder gives its .txt files."""
    found = files.find(paths, (".txt",))
    for path in found:
        if any(unicodedata.category(letter) in ("Cc", "Cs") for letter in path.stem):
            raise InputError(
                ascii(str(path)), "a text is named after its file, and this name cannot be printed; rename it"
            )
    stems = Counter(path.stem for path in found)
    return {path.stem if stems[path.stem] == 1 else str(path): path for path in found}


def read_text_files(paths: files.Paths) -> dict[str, str]:
    """The text of each file, by name. A whole text may stand on one line."""
    named = name_files(paths)
    if sum(path.stat().st_size for path in named.values()) > files.MAX_FILE_BYTES:
        raise RekError(f"the texts together are limited to {files.MAX_FILE_BYTES // 10**6} MB; collate them in parts")
    return {name: read_plain(path) for name, path in named.items()}


def read_plain(path: Path) -> str:
    """The text of one file."""
    if path.suffix.lower() in SPREADSHEETS:
        raise InputError(path, "a spreadsheet holds all its texts, one a column; give it alone")
    if path.suffix.lower() in (".xml", ".html", ".rtf"):
        raise InputError(path, "markup would be collated as words; save the text as plain UTF-8")
    _check_size(path)
    # Not `files.read_lines`, whose limit on a line's length is not meant for running text.
    return files.decode_text(files.read_bytes(path), path)


def _check_size(path: Path) -> None:
    if path.is_file() and path.stat().st_size > MAX_TEXT_BYTES:
        raise InputError(path, f"a file to collate is limited to {MAX_TEXT_BYTES // 10**6} MB; collate it in parts")


def read_parallel(path: Path, header: bool = True) -> tuple[list[str], list[tuple[str, list[str]]]]:
    """The names of the texts, and each row's label and sentences. Without a header the texts are numbered."""
    _check_size(path)
    rows, width = read_table(path)
    if not width:
        raise InputError(path, "no row has two texts; put each text in a column, under its name")
    start = next(at for at, (_, cells) in enumerate(rows) if sum(map(bool, cells)) > 1 and len(cells) >= width)
    if header:
        for number, _ in rows[:start]:
            _log.info("%s:%d: taken as a title, since it stands above the header", path, number)
        (number, names), rows = rows[start], rows[start + 1 :]
        _check_header(path, number, names)
    else:
        number, names = rows[0][0], [str(count) for count in range(1, width + 1)]
    if not rows:
        raise InputError(path, "no sentences under the header; without a header, use --no-header")
    labels = [at for at, name in enumerate(names) if name.casefold() in LABEL_COLUMNS or not (name or at)]
    remarks = [at for at, name in enumerate(names) if name.casefold() in REMARK_COLUMNS]
    for at in remarks:
        _log.warning("%s: the column %s is not taken for a text", path, names[at])
    columns = [at for at, name in enumerate(names) if name and at not in (*labels, *remarks)]
    if len(columns) < 2:
        raise InputError(path, "the header must name two texts or more, each over its own column", number)
    sentences = []
    for count, (number, cells) in enumerate((row for row in rows if row[1] != names), 1):
        if any(cell and at not in (*columns, *labels, *remarks) for at, cell in enumerate(cells)):
            raise InputError(path, "a cell stands under no name; name its column, or quote the sentence", number)
        cells += [""] * (len(names) - len(cells))
        label = " ".join(cells[at] for at in labels if cells[at])
        sentences.append((label or str(count), [cells[at] for at in columns]))
    return [names[at] for at in columns], sentences


def _check_header(path: Path, number: int, names: Sequence[str]) -> None:
    if any(len(name.split()) > MAX_NAME_WORDS for name in names):
        raise InputError(path, "the first row must name the texts; if it holds sentences, use --no-header", number)
    if repeated := sorted(name for name, count in Counter(names).items() if name and count > 1):
        raise InputError(path, f"the header names {', '.join(repeated)} twice", number)
