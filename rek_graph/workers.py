"""Spreading a long job over the cores."""

import gc
import os
import sys
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, Future
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

import loky  # unlike multiprocessing, it does not run the caller's script again in each worker

T = TypeVar("T")

CORES: int = min(loky.cpu_count(), 8)
ONE_THREAD = {"OPENBLAS_NUM_THREADS": "1"}
IDLE_SECONDS = 15
"""Workers wait so long for the next stage of a job, which saves starting them again."""


def in_workers(work: Callable[..., T], *arguments: Iterable[Any]) -> Iterator[T]:
    """Like `map`, in other processes."""
    return _workers().map(work, *arguments)


def submit(work: Callable[..., T], *arguments: Any) -> Future[T]:
    """Start one job in another process."""
    return _workers().submit(work, *arguments)


def _workers() -> Executor:
    # They are started anew if the folder or the environment has changed.
    started = {"initializer": _start, "initargs": (os.getpid(), Path.cwd()), "env": os.environ | ONE_THREAD}
    workers: Executor = loky.get_reusable_executor(CORES, timeout=IDLE_SECONDS, **started)
    return workers


def _start(parent: int, folder: Path) -> None:
    def leave_when_orphaned() -> None:
        if sys.platform == "win32":  # where an orphan keeps its parent's number
            import psutil

            with suppress(psutil.NoSuchProcess):
                psutil.Process(parent).wait()
        else:
            while os.getppid() == parent:
                time.sleep(0.5)
        os._exit(1)

    os.chdir(folder)
    gc.set_threshold(200_000)
    # A killed command cannot stop its workers, which would wait for ever.
    threading.Thread(target=leave_when_orphaned, daemon=True).start()
