"""Finding, reading and writing users' files. Every reader goes through here."""

import os
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO
from urllib.parse import quote

from rek_graph.errors import InputError

StrPath = str | os.PathLike[str]
Paths = StrPath | Iterable[StrPath]

MAX_FILE_BYTES = 200_000_000
MAX_LINES = 2_000_000
MAX_LINE_CHARACTERS = 100_000


def find(paths: Paths, suffixes: Collection[str]) -> list[Path]:
    """The named files, and those directly inside the named folders that end in one of the suffixes."""
    found: dict[Path, Path] = {}
    for path in map(Path, [paths] if isinstance(paths, str | os.PathLike) else paths):
        if not path.exists():
            raise InputError(path, "no such file or folder")
        members = [path]
        if path.is_dir():
            members = [
                member
                for member in sorted(path.iterdir())
                if member.suffix.lower() in suffixes and not member.name.startswith(".") and member.is_file()
            ]
            if not members:
                raise InputError(path, f"this folder holds no {', '.join(sorted(suffixes))} file")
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


def decode_lines(content: bytes, name: StrPath) -> list[str]:
    """The lines of UTF-8 text, without their endings."""
    if max(content.count(b"\n"), content.count(b"\r")) > MAX_LINES:
        raise InputError(name, f"the file has more than the limit of {MAX_LINES:,} lines")
    try:
        lines = [line.decode() for line in content.decode("utf-8-sig").encode().splitlines()]
    except UnicodeDecodeError as error:
        number = content.count(b"\n", 0, error.start) + 1
        raise InputError(name, "this is not UTF-8 text; save the file as UTF-8", number) from error
    for number, line in enumerate(lines, 1):
        if "\0" in line:
            raise InputError(name, "this is not UTF-8 text; save the file as UTF-8", number)
        if len(line) > MAX_LINE_CHARACTERS:
            raise InputError(name, f"the line is longer than the limit of {MAX_LINE_CHARACTERS:,} characters", number)
    return lines


def read_lines(path: Path) -> list[str]:
    """The lines of a UTF-8 text file, without their endings."""
    return decode_lines(read_bytes(path), path)


def file_name(text: str) -> str:
    """A name that stays inside its folder on any system. Different texts give different names."""
    name = "".join(letter if letter.isalnum() or letter in " ,." else quote(letter, safe="") for letter in text)
    return "%2E" + name[1:] if name.startswith(".") else name


def make_folder(path: Path) -> None:
    """Make a folder to write in, unless it is there."""
    try:
        path.mkdir(parents=True, exist_ok=True)
    except FileExistsError as error:
        raise InputError(path, "this is a file, not a folder") from error
    except OSError as error:
        raise InputError(path, f"cannot make this folder ({error.strerror})") from error


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """A file to write to, which takes the place of `path` only once it is complete."""
    if path.is_dir():
        raise InputError(path, "this is a folder; name a file")
    if path.exists() and not path.is_file():
        raise InputError(path, "this is a device or a pipe; name an ordinary file")
    make_folder(path.parent)
    draft = path.with_name(f".{path.name}.{os.getpid()}.part")
    try:
        file = draft.open("wb")
    except OSError as error:
        raise InputError(path, f"cannot write this file ({error.strerror})") from error
    try:
        with file:
            yield file
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
