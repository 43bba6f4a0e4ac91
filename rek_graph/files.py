"""Finding and reading users' files. Every reader goes through here."""

import logging
import os
from collections.abc import Collection, Iterable
from pathlib import Path

from rek_graph.errors import InputError

StrPath = str | os.PathLike[str]
Paths = StrPath | Iterable[StrPath]

MAX_FILE_BYTES = 200_000_000
MAX_LINES = 2_000_000
MAX_LINE_CHARACTERS = 100_000

_NOT_TEXT = {
    b"%PDF-": "a PDF",
    b"{\\rtf": "a document in RTF",
    b"\xd0\xcf\x11\xe0": "a Word or Excel file of the old kind, or one with a password",
    b"PK\x03\x04": "a zip",
}
_ZIPPED = {b"word/": "a Word document", b"xl/workbook": "an Excel workbook", b"opendocument": "a LibreOffice document"}
_COMPANIONS = (".jpg", ".jpeg", ".png", ".tif", ".tiff", ".jp2", ".webp", ".db", ".lock")

_log = logging.getLogger(__name__)


def find(paths: Paths, suffixes: Collection[str]) -> list[Path]:
    """The named files, and those directly inside the named folders that end in one of the suffixes.

    A warning names a folder's other files, unless they are images or accompany images.
    """
    found: dict[Path, Path] = {}
    for path in map(Path, [paths] if isinstance(paths, str | os.PathLike) else paths):
        if not path.exists():
            raise InputError(path, "no such file or folder")
        members = [path]
        if path.is_dir():
            inside = [one for one in sorted(path.iterdir()) if not one.name.startswith((".", "~$")) and one.is_file()]
            members = [one for one in inside if one.suffix.lower() in suffixes]
            others = [one.name for one in inside if one.suffix.lower() not in (*suffixes, *_COMPANIONS)]
            kinds, passed = ", ".join(sorted(suffixes)), ", ".join(others[:5]) + " and more" * (len(others) > 5)
            if not members:
                raise InputError(path, f"this folder holds no {kinds} file" + f", only {passed}" * bool(others))
            if others and ".png" not in suffixes:
                _log.warning("%s: passed over %s, since only %s files are read", path, passed, kinds)
        for member in members:
            found.setdefault(member.resolve(), member)
    return list(found.values())


def read_bytes(path: Path) -> bytes:
    """The content of a file that is neither empty nor too large."""
    try:
        if path.stat().st_size > MAX_FILE_BYTES:
            raise InputError(path, f"the file is larger than the limit of {MAX_FILE_BYTES // 10**6} MB")
        content = path.read_bytes()
    except OSError as error:
        raise InputError(path, (error.strerror or "cannot be read").lower()) from error
    if not content or content.isspace():
        raise InputError(path, "the file is empty")
    return content


def check_text(content: bytes, name: StrPath) -> None:
    """Refuse a document that people take for text, by its name."""
    for beginning, kind in _NOT_TEXT.items():
        if content.startswith(beginning):
            zipped = (named for part, named in _ZIPPED.items() if kind == "a zip" and part in content)
            raise InputError(name, f"this is {next(zipped, kind)}, not text; save it as plain text or CSV, in UTF-8")


def decode_text(content: bytes, name: StrPath) -> str:
    """UTF-8 text, with each line ending as a line feed."""
    check_text(content, name)
    content = content.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    try:
        text, fault = content.decode(), content.find(b"\0")
    except UnicodeDecodeError as error:
        text, fault = "", error.start
    if fault >= 0:
        raise InputError(name, "this is not UTF-8 text; save the file as UTF-8", content.count(b"\n", 0, fault) + 1)
    return text.removeprefix("\ufeff")


def decode_lines(content: bytes, name: StrPath) -> list[str]:
    """The lines of UTF-8 text, without their endings."""
    text = decode_text(content, name)
    if text.count("\n") > MAX_LINES:
        raise InputError(name, f"the file has more than the limit of {MAX_LINES:,} lines")
    lines = text.removesuffix("\n").split("\n") if text else []
    for number, line in enumerate(lines, 1):
        if len(line) > MAX_LINE_CHARACTERS:
            raise InputError(name, f"the line is longer than the limit of {MAX_LINE_CHARACTERS:,} characters", number)
    return lines


def read_lines(path: Path) -> list[str]:
    """The lines of a UTF-8 text file, without their endings."""
    return decode_lines(read_bytes(path), path)
