"""Results that print as tables."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple


class Table(NamedTuple):
    """Named columns and their rows, which may be a stream that can be read only once."""

    columns: Sequence[str]
    rows: Iterable[Sequence[Any]]


Runs = Callable[[Callable[[Sequence[str]], bytes]], Iterable[tuple[str, Sequence[bytes]]]]
"""A table's rows in runs that have one first cell. The other cells are given in a form that the caller asks for, which
is made only once for those that many runs have."""
