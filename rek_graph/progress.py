"""Long jobs report their progress here; an interface decides whether and how to show it."""

from collections.abc import Callable, Iterable
from contextvars import ContextVar
from typing import Any, TypeVar

T = TypeVar("T")
Display = Callable[[Iterable[Any], str, int | None], Iterable[Any]]

display: ContextVar[Display | None] = ContextVar("display", default=None)


def track(items: Iterable[T], description: str, total: int | None = None) -> Iterable[T]:
    """The same items, counted on the current display."""
    show = display.get()
    return show(items, description, total) if show else items
