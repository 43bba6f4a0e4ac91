"""Naming and writing files for users. Every writer goes through here.

An output takes the place of a file only if rek wrote that file, for the same purpose, and nobody has changed it since.
To know that, each folder that rek writes in has a record: a line for each file, with its name, purpose and digest.
"""

import hashlib
import json
import os
import re
import shutil
import unicodedata
from collections import Counter
from collections.abc import Callable, Collection, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import BinaryIO
from urllib.parse import quote

from rek_graph import system
from rek_graph.errors import InputError

RECORD = ".rek-outputs"
_DATABASE_BEGINS = b"LBUG"
_Recorded = tuple[str, str, str]
_AWKWARD = re.compile(r"(?ai)^\.|^(?=(con|prn|aux|nul|(com|lpt)[0-9¹²³]) *(\.|$)).")
"""The first letter of a name that is hidden, or that Windows keeps for a device."""


def file_name(text: str) -> str:
    """A name that stays inside its folder on any system. Different texts give different names."""
    name = "".join(letter if letter.isalnum() or letter in " ,." else quote(letter, safe="") for letter in text)
    return _AWKWARD.sub(lambda found: f"%{ord(found[0]):02X}", name)


def taken_for_one(texts: Collection[str]) -> list[str]:
    """Those of some different names that this system cannot tell from another of them, such as `B` and `b`."""

    def folded(text: str) -> str:
        return unicodedata.normalize("NFD", text).casefold() if system.IGNORES_CASE else text

    counts = Counter(map(folded, texts))
    return [text for text in texts if counts[folded(text)] > 1]


def file_names(texts: Collection[str], name: Callable[[str], str] = file_name) -> dict[str, str]:
    """The `name` of each of a folder's files. Where the system would take `B` and `b` for one, `b` is `%62`."""

    def spelled_out(text: str) -> str:
        return "".join(one if re.match("[A-Z0-9]", one) else "%" + one.encode().hex("%").upper() for one in text)

    return {text: name(text) for text in texts} | {text: spelled_out(text) for text in taken_for_one(texts)}


def make_folder(path: Path) -> None:
    """Make a folder to write in, unless it is there."""
    try:
        path.mkdir(parents=True, exist_ok=True)
    except FileExistsError as error:
        raise InputError(path, "this is a file, not a folder") from error
    except OSError as error:
        raise InputError(path, f"cannot make this folder ({error.strerror})") from error


@contextmanager
def replacing(path: Path, about: str = "an export", *, force: bool | None = None) -> Iterator[BinaryIO]:
    """A file to write to, which takes the place of `path` once it is complete, by the rule of `exporting`."""
    _check_kind(path)
    with exporting(path.parent, about, force=force) as drafts, (drafts / path.name).open("wb") as file:
        yield file


@contextmanager
def exporting(folder: Path, about: str, *, force: bool | None = None, prune: bool = False) -> Iterator[Path]:
    """An empty folder to write files and subfolders in. When all are complete they move to `folder`, or none does.

    `about` says what they are, as in "the TEI of Ruth 1". They replace only unchanged outputs that are about the same,
    unless `force` is true, and never a database. `force` is None if the command has no such option.
    `prune` also removes the earlier outputs about the same that are not written again.
    """
    made = [one for one in (folder, *folder.parents) if not one.exists()]
    make_folder(folder)
    try:
        # Not `mkdtemp`: on Windows what is made in a private folder stays private when it is moved out.
        (drafts := folder / f".rek-{os.urandom(6).hex()}.part").mkdir()
    except OSError as error:
        raise InputError(folder, f"cannot write in this folder ({error.strerror})") from error
    try:
        yield drafts
        with _alone_in(folder):
            _move_in(drafts, folder, about, force, prune)
    finally:
        shutil.rmtree(drafts, ignore_errors=True)
        with suppress(OSError):
            for one in made:
                one.rmdir()  # only if it stayed empty


def _move_in(drafts: Path, folder: Path, about: str, force: bool | None, prune: bool) -> None:
    new = {path.relative_to(drafts).as_posix(): _digest(path) for path in sorted(drafts.rglob("*")) if path.is_file()}
    before = _read_record(folder)
    outdated = {name for name, purpose, _ in before if prune and purpose == about and name not in new}
    outdated = {name for name in outdated if (folder / name).resolve().is_relative_to(folder.resolve())}
    if not new and not outdated:
        return
    for name in sorted({*new, *outdated}):
        _check(folder, name, new.get(name), before, about, force)
    # The record comes first, so that after an interruption the old and the new files are both known as ours.
    written = {(name, about, digest) for name, digest in new.items()}
    _write_record(folder, drafts, before | written)
    for name in outdated:  # first, since the system may take one for a new file of another letter case
        system.patiently(partial((folder / name).unlink, missing_ok=True))
    for name in new:
        make_folder((folder / name).parent)
        system.patiently(partial((drafts / name).replace, folder / name))
    _write_record(folder, drafts, written | {one for one in before if one[0] not in new and one[0] not in outdated})


def check_replaceable(path: Path, about: str, *, force: bool | None = None) -> None:
    """Refuse now what `replacing` would refuse in the end, for an export that also changes the graph."""
    _check(path.parent, path.name, None, _read_record(path.parent), about, force)


def _check(folder: Path, name: str, new: str | None, record: set[_Recorded], about: str, force: bool | None) -> None:
    """Nothing is lost either with a file that is empty, or that has the `new` digest already."""
    _check_kind(path := folder / name)
    system.check_closed(path)
    if force or not path.exists() or not path.stat().st_size:
        return
    if (found := _digest(path)) == new or (name, about, found) in record:
        return
    known = {digest: purpose for own, purpose, digest in sorted(record) if own == name}
    cause = "was changed after rek wrote it" if known else "is not from rek"
    cause = f"is {known[found]}, not {about}" if found in known else cause
    remedy = "" if force is None else ", write elsewhere, or give --force"
    raise InputError(path, f"this file {cause}, and would be lost; move it away{remedy}")


def _check_kind(path: Path) -> None:
    if path.is_dir():
        raise InputError(path, "this is a folder; name a file")
    if path.exists() and not path.is_file():
        raise InputError(path, "this is a device or a pipe; name an ordinary file")
    database = path.with_suffix("") if path.suffix in (".lock", ".draft", ".wal") else path
    if database.is_file():
        with database.open("rb") as file:
            if file.read(len(_DATABASE_BEGINS)) == _DATABASE_BEGINS:
                raise InputError(
                    path, f"this {'is' if path == database else 'belongs to'} a database; name another file"
                )


def _digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _read_record(folder: Path) -> set[_Recorded]:
    """A line that is damaged vouches for nothing, and so leaves its file safe."""
    recorded = set()
    path = folder / RECORD
    for line in path.read_bytes().splitlines() if path.is_file() and os.access(path, os.R_OK) else ():
        with suppress(ValueError, TypeError, RecursionError):
            name, about, digest = map(str, json.loads(line))
            recorded.add((name, about, digest))
    return recorded


def _write_record(folder: Path, drafts: Path, recorded: Collection[_Recorded]) -> None:
    (drafts / RECORD).write_text("".join(json.dumps(one) + "\n" for one in sorted(recorded)))
    with suppress(PermissionError):  # in a folder such as /tmp the record may be another user's
        system.patiently(partial((drafts / RECORD).replace, folder / RECORD))


@contextmanager
def _alone_in(folder: Path) -> Iterator[None]:
    """Waits for other commands that are moving files into the folder."""
    with ExitStack() as held:
        with suppress(OSError):  # not every file system has locks
            held.enter_context(system.locked(folder))
        yield
