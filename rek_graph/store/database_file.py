"""The embedded database's file. It is only ever read: a write changes a copy, the draft, which then takes its place.

Windows renames no file over one that is open. But Ladybug shares the right to rename what it reads, so there the old
file steps aside: the draft is renamed *ready*, the old file *old*, and the ready one takes its name. Whoever finds a
ready draft and no database does that last step, so neither a reader nor a kill finds the database gone.
"""

import errno
import os
import shutil
import sys
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from pathlib import Path

from rek_graph import system
from rek_graph.errors import DatabaseError

WAITING_SECONDS = 30.0
"""So long may a program that copies the database keep a finished write waiting, on Windows."""


def file_state(path: Path | None) -> str:
    """Changes whenever the file is written or replaced, and is empty if there is none."""
    if path is None:
        return ""
    while True:
        with suppress(FileNotFoundError, NotADirectoryError):
            status = path.stat()
            return f"{status.st_ino} {status.st_mtime_ns} {status.st_size}"
        if not _beside(path, "draft.ready").exists() and not path.exists():
            return ""
        _finish(path)


@contextmanager
def drafting(path: Path, name: str) -> Iterator[Path]:
    """Where to change the database, once other writers are done. It is a copy, or no file if the database is new."""
    draft = _beside(path, "draft")
    try:
        if path.exists() and not os.access(path, os.W_OK):
            raise OSError(errno.EACCES, os.strerror(errno.EACCES))
        path.parent.mkdir(parents=True, exist_ok=True)
        waiting = f"waiting for another command to finish writing {name}"
        with system.locked(_beside(path, "lock"), waiting), _cleared(path):
            with ThreadPoolExecutor(1) as meanwhile:
                flushing = None
                if path.exists():
                    _copy(path, draft)
                    flushing = meanwhile.submit(system.flush, draft)  # or the first checkpoint would wait for it
                yield draft
            if flushing:
                flushing.result()  # the system reports a failed write to the first flush alone
            system.flush(draft)
            _put_in_place(draft, path)
    except OSError as error:
        raise DatabaseError(f"cannot write {name}: {error.strerror}; it is unchanged") from error


def _beside(path: Path, ending: str) -> Path:
    return path.with_name(f"{path.name}.{ending}")


def _copy(path: Path, draft: Path) -> None:
    """With the file's mode, and its group and owner as far as we may, so that the other users keep their access."""
    shutil.copy(path, draft)
    if sys.platform != "win32":
        status = path.stat()
        with suppress(PermissionError):
            os.chown(draft, -1, status.st_gid)
            os.chown(draft, status.st_uid, -1)


def _put_in_place(draft: Path, path: Path) -> None:
    try:
        draft.replace(path)
    except PermissionError:
        system.patiently(lambda: draft.replace(_beside(path, "draft.ready")), WAITING_SECONDS)
        if path.exists():
            old = _beside(path, f"draft.{os.urandom(4).hex()}.old")  # the last one may still be open
            system.patiently(lambda: path.rename(old), WAITING_SECONDS)
        _finish(path)


def _finish(path: Path) -> None:
    """The last step of stepping aside. It needs no lock, since a ready draft is whole."""
    ready = _beside(path, "draft.ready")
    try:
        with suppress(FileNotFoundError):  # there is nothing to finish, or another command was quicker
            system.patiently(lambda: path.exists() or ready.rename(path), WAITING_SECONDS)
    except OSError as error:
        if not path.exists():
            raise DatabaseError(f"the database is whole in {ready}; rename that to {path.name}") from error


@contextmanager
def _cleared(path: Path) -> Iterator[None]:
    """Clears the draft and the files beside it, before in case a killed writer left them, and after."""

    def clear() -> None:
        _finish(path)
        for left in path.parent.iterdir():
            if left.name == draft or left.name.startswith(draft + "."):
                if left.suffix == ".old":
                    with suppress(OSError):  # Windows may keep it until its last reader has gone
                        left.unlink()
                else:
                    system.patiently(left.unlink)

    draft = _beside(path, "draft").name
    clear()
    try:
        yield
    finally:
        with suppress(OSError):  # the next writer tries again
            clear()
