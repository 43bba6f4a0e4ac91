"""What every view needs of the request that it answers."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, TypeVar, cast
from urllib.parse import urlencode

from flask import current_app, request

from rek_graph import api
from rek_graph.edition.review.decisions import Decision
from rek_graph.edition.review.topics import Outcome
from rek_graph.errors import AlreadyDecidedError, RekError
from rek_graph.study.questions.parameters import SELECTION

if TYPE_CHECKING:
    from rek_graph.edition.selection import Selection
    from rek_graph.store.graph import Graph

T = TypeVar("T")


class Leaf(NamedTuple, Generic[T]):
    """The part of a long list that one view shows. `start` counts from 0."""

    items: Sequence[T]
    start: int
    size: int
    total: int


def graph() -> "Graph":
    """The graph that is served."""
    return cast("Graph", current_app.config["GRAPH"])


def author() -> str | None:
    """Who decides, or None for the login name."""
    return cast("str | None", current_app.config["AUTHOR"])


def given(name: str) -> str:
    """A parameter of the address or a field of the form, or an empty string."""
    return request.values.get(name, "").strip()


def number(name: str) -> int:
    """A whole number in the address, or 0."""
    text = given(name) or "0"
    if not (text.isascii() and text.isdigit() and len(text) < 10):
        raise RekError(f"{name} must be a whole number")
    return int(text)


def selection() -> "Selection":
    """The selection that the address spells out, in the words of the command line."""
    return api.selection.Selection(**{word.name: word.value(given(word.name)) for word in SELECTION})


def selected() -> dict[str, str]:
    """The words of the selection that the address gives, to carry them into a link."""
    return {word.name: given(word.name) for word in SELECTION if given(word.name)}


def leaf(items: Sequence[T], size: int) -> Leaf[T]:
    """The items from the address's `from` on."""
    start = min(number("from"), max(len(items) - 1, 0))
    return Leaf(items[start : start + size], start, size, len(items))


def latest_decision() -> Outcome | None:
    """The decision that was just made or undone, which the address names."""
    return api.review.outcomes(graph(), [number("decided")])[0] if given("decided") else None


def decide(item: str, value: str = "", **options: Any) -> Decision:
    """Store what the form decides, if its item still has the text and the decision that the form saw."""
    seen: dict[str, Any] = {"text": given("text"), "seen": number("seen")}
    return api.review.decide(
        graph(), item, given("action"), value, author=author(), reason=given("reason"), **seen, **options
    )


def refusal(error: RekError) -> tuple[str, int]:
    """What to tell a person whose decision was not stored, and the status."""
    if isinstance(error, AlreadyDecidedError):
        return f"Not saved: {error}. The page now shows how it stands", 409
    return str(error), 400


def here(**changes: Any) -> str:
    """This view's address with some parameters changed, or left out if they are None."""
    parameters = {**request.args, "decided": None, "token": None, "typed": None, **changes}
    return "?" + urlencode({name: value for name, value in parameters.items() if value is not None})
