"""Links that keep their place: between the views of the text, each carries the selection and the passage along.

Flask calls `keep` for every address that it builds, so no template has to remember them. What a link names itself wins.
"""

from collections.abc import Container
from typing import Any

from flask import g, request

from rek_graph import api
from rek_graph.edition.catalogue.passages import passage_id
from rek_graph.errors import RekError
from rek_graph.model.passage import parse_passage
from rek_graph.study.questions.parameters import SELECTION
from rek_graph.web.visit import given

VIEWS = {
    **dict.fromkeys(("reading.contents", "reading.find", "reading.chapter", "reading.word", "reading.edit")),
    **dict.fromkeys(("exploring.search", "exploring.query")),  # a passage would narrow their answers
    **dict.fromkeys(("catalogue.listed", "witnesses.witness"), ("at", "passage")),  # a witness may not have it
    **dict.fromkeys(("witnesses.compare", "exploring.index"), ("passage", "passage")),
    "exploring.variant_map": ("book", "book"),
    "exploring.tree": ("passage", "book"),
}
"""The views that take part, and for those that open at a place: their parameter, and how much of the place it takes."""


def keep(endpoint: str, values: dict[str, Any]) -> None:
    """Add to the `values` of a link what its view shares with the one that is shown."""
    if endpoint not in VIEWS or not request or request.endpoint not in VIEWS:
        return
    if "carried" not in g:
        g.carried = kept(), place()
    words, at = g.carried
    if words:
        own = _own_words(values["name"]) if endpoint == "exploring.query" else ()
        values |= {name: value for name, value in words.items() if name not in values and name not in own}
    if (taken := VIEWS[endpoint]) and values.get(taken[0]) is None and not values.get("passage"):
        values[taken[0]] = at.get(taken[1])


def kept() -> dict[str, str]:
    """What this address chooses of the selection and the points. The hand has no default, since Read can show both."""
    if request.endpoint not in VIEWS:
        return {}
    own = _own_words((request.view_args or {})["name"]) if request.endpoint == "exploring.query" else ()
    defaults = {word.name: word.default for word in SELECTION} | {"hand": "", "points": ""}
    return {name: given(name) for name, usual in defaults.items() if given(name) not in ("", usual) and name not in own}


def place() -> dict[str, str]:
    """The passage and the book that this view shows, or has `opened`, or that the reader was last `at`."""
    arguments = request.view_args or {}
    text = g.get("opened") or arguments.get("passage") or arguments.get("word", "").rpartition(".")[0]
    # Not from a form, which may be too long to read.
    text = text or next(filter(None, map(request.args.get, ("passage", "book", "at"))), "")
    try:
        passage = parse_passage(text)
    except RekError:
        return {}
    return {"passage": passage_id(passage), "book": passage.book}


def _own_words(query: str) -> Container[str]:
    """A query's own parameters, which may have the names of the selection's words, as an entity's `type` has."""
    try:
        return api.queries.find(query).own
    except RekError:
        return ()
