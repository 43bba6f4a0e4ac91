"""Spreading a long job over the cores."""

import gc
import os
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from typing import Any, TypeVar

import loky  # unlike multiprocessing, it does not run the caller's script again in each worker

T = TypeVar("T")

CORES: int = loky.cpu_count()


def in_workers(work: Callable[..., T], *arguments: Iterable[Any], most: int = CORES) -> Iterator[T]:
    """Like `map`, in up to `most` other processes."""
    with loky.ProcessPoolExecutor(min(most, CORES), initializer=_start, initargs=(os.getpid(),)) as workers:
        yield from workers.map(work, *arguments)


def _start(parent: int) -> None:
    def leave_when_orphaned() -> None:
        while os.getppid() == parent:
            time.sleep(0.5)
        os._exit(1)

    gc.set_threshold(200_000)
    # A killed command cannot stop its workers, which would wait for ever.
    threading.Thread(target=leave_when_orphaned, daemon=True).start()
