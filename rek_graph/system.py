"""What Linux, macOS and Windows do differently with files, the console and the shell."""

import errno
import glob
import io
import logging
import os
import re
import shlex
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

WINDOWS = sys.platform == "win32"
IGNORES_CASE = sys.platform in ("win32", "darwin")
PATIENT_SECONDS = 3.0

log = logging.getLogger(__name__)


@contextmanager
def locked(path: Path, waiting: str = "") -> Iterator[None]:
    """Takes turns at a folder or a lock file, and says `waiting` if it must wait. A killed process loses its turn."""
    if WINDOWS and path.is_dir():  # which cannot be locked there, so one file of the user's stands for all folders
        import tempfile

        path = Path(tempfile.gettempdir(), "rek-folders.lock")
    # Locking needs no right to write the file, so it does not matter which user made it.
    making = 0 if path.is_dir() else os.O_CREAT | getattr(os, "O_NOFOLLOW", 0)
    handle = os.open(path, os.O_RDONLY | making, 0o644)
    try:
        if sys.platform != "win32" and making:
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


def check_closed(path: Path) -> None:
    """Refuse now a file that Windows would not let be replaced, as when Excel shows it."""
    if WINDOWS and path.exists():
        patiently(lambda: path.rename(path))


def prepare_streams() -> None:
    """UTF-8 and plain line feeds, so that a pipe or a file gets the same bytes everywhere."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace", newline="\n")
    if sys.platform == "win32":
        import ctypes

        if isinstance(sys.stdin, io.TextIOWrapper):
            sys.stdin.reconfigure(encoding="utf-8", errors="surrogateescape")
        # The older console shows colours only when it is asked to. -11 is standard output, and 4 that mode.
        kernel, mode = ctypes.windll.kernel32, ctypes.c_ulong()
        if kernel.GetConsoleMode(console := ctypes.c_void_p(kernel.GetStdHandle(-11)), ctypes.byref(mode)):
            kernel.SetConsoleMode(console, mode.value | 4)


def is_closed_pipe(error: OSError) -> bool:
    """Whether the program that read our output has gone, which Windows calls an invalid argument."""
    return isinstance(error, BrokenPipeError) or (WINDOWS and error.errno == errno.EINVAL and not error.filename)


def expanded(arguments: list[str]) -> list[str]:
    """With `~` and wildcards filled in, which the shells of Windows leave to the program.

    Only what has a folder or an ending is taken for a path, so a query, a search or a reading stays as it was typed.
    """
    if not WINDOWS:
        return arguments
    filled = []
    for argument in arguments:
        argument = os.path.expanduser(argument) if argument.startswith(("~/", "~\\")) else argument
        is_pattern = re.search(r"[*?]", argument) and re.search(r"[/\\]|\.[\w*?]+$", argument)
        filled += (sorted(glob.glob(argument.replace("[", "[[]"))) if is_pattern else []) or [argument]
    return filled


def quoted(argument: str) -> str:
    """As the user would type it in a command."""
    if WINDOWS:
        return argument if re.fullmatch(r"[\w.:/\\-]+", argument) else '"' + argument.replace('"', '""') + '"'
    return shlex.quote(argument)
