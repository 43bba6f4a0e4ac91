"""Results that print as tables."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple


class Table(NamedTuple):
    """Named columns and their rows, which may be a stream that can be read only once."""

    columns: Sequence[str]
    rows: Iterable[Sequence[Any]]
