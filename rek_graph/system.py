"""What Linux, macOS and Windows do differently with files."""

import logging
import os
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

WINDOWS = sys.platform == "win32"
PATIENT_SECONDS = 3.0

log = logging.getLogger(__name__)


@contextmanager
def locked(path: Path, waiting: str = "") -> Iterator[None]:
    """Takes turns with all who lock this file, and says `waiting` if it must wait. A killed process loses its turn."""
    # Locking needs no right to write the file, so it does not matter which user made it.
    handle = os.open(path, os.O_RDONLY | os.O_CREAT | getattr(os, "O_NOFOLLOW", 0), 0o644)
    try:
        if sys.platform != "win32":
            with suppress(PermissionError):
                os.fchmod(handle, os.fstat(handle).st_mode | 0o444)  # whatever the umask
        if not _lock(handle, wait=False):
            if waiting:
                log.warning("%s", waiting)
            while not _lock(handle, wait=True):
                time.sleep(0.05)
        yield
    finally:
        os.close(handle)


def _lock(handle: int, *, wait: bool) -> bool:
    """Windows is never asked to wait, since it would give up after ten seconds, and not hear Ctrl-C meanwhile."""
    try:
        if sys.platform == "win32":
            import msvcrt

            msvcrt.locking(handle, msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.flock(handle, fcntl.LOCK_EX | (0 if wait else fcntl.LOCK_NB))
    except (BlockingIOError, PermissionError):  # the second is how Windows says it
        return False
    return True


def flush(path: Path) -> None:
    """Waits until the file is on the disk."""
    with path.open("rb+") as file:
        os.fsync(file.fileno())
        if sys.platform == "darwin":  # where that leaves it in the drive's own cache
            import fcntl

            with suppress(OSError):  # not every file system can do more
                fcntl.fcntl(file, fcntl.F_FULLFSYNC)


def patiently(change: Callable[[], object], seconds: float = PATIENT_SECONDS) -> None:
    """Rename or delete a file. Windows refuses while a virus scanner or a backup has it open, which soon passes."""
    deadline = time.monotonic() + seconds
    while True:
        try:
            change()
            return
        except PermissionError as error:
            if not WINDOWS:
                raise
            if time.monotonic() > deadline:
                reason = "the file is open in another program, or may not be changed"
                raise PermissionError(error.errno, reason, error.filename2 or error.filename) from error
            time.sleep(0.05)
