"""Doing the same for each of many books."""

import gc
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from importlib import import_module
from typing import TYPE_CHECKING, TypeVar

from rek_graph.model.books import FIRST_OWN, WORK_OF, Work, add_work

if TYPE_CHECKING:
    from concurrent.futures import Future

Job = TypeVar("Job")
Result = TypeVar("Result")


def spread(work: Callable[[Job], Result], jobs: Iterable[Job], long: bool) -> Iterator[Result]:
    """Like `map`, but in other processes if the work is so `long` that they are worth starting."""
    if are_worth_workers(long):
        from rek_graph import workers

        return workers.in_workers(_sent(work), jobs)
    return map(partial(_do, work, ()), jobs)


def are_worth_workers(long: bool) -> bool:
    """Whether the jobs are long, and there are several cores."""
    if long:
        from rek_graph.workers import CORES

    return long and CORES > 1


def begin(work: Callable[[Job], Result], job: Job) -> "Future[Result]":
    """Start a job in another process."""
    from rek_graph import workers

    return workers.submit(_sent(work), job)


def warm_up(*modules: str) -> None:
    """Have the other processes start and import these, while their jobs are made ready."""
    from rek_graph import workers

    for _ in range(workers.CORES):
        workers.submit(_import, modules)


def _import(modules: Iterable[str]) -> None:
    for name in modules:
        import_module(name)


def _sent(work: Callable[[Job], Result]) -> Callable[[Job], Result]:
    return partial(_do, work, [named for named in WORK_OF.values() if named.first >= FIRST_OWN])


def _do(work: Callable[[Job], Result], known: Iterable[Work], job: Job) -> Result:
    for named in known:  # another process knows only the works that come with the program
        add_work(named)
    with in_bulk():
        return work(job)


@contextmanager
def in_bulk() -> Iterator[None]:
    """Rests the garbage collector, which would scan a whole book's entries again and again and find no cycles."""
    enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if enabled:
            gc.enable()
