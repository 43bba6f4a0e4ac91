"""The editor's forms in the word panel of Read. They are sent to the chapter's own address, which keeps its options."""

from functools import partial
from typing import Any

from flask import g, make_response, redirect, request, url_for
from flask.typing import ResponseReturnValue

from rek_graph import api
from rek_graph.edition.readings.kinds import REWORDINGS
from rek_graph.edition.readings.lemmas import Kind
from rek_graph.edition.review.decisions import Action
from rek_graph.errors import RekError
from rek_graph.web import reading, visit
from rek_graph.web.review import check_words
from rek_graph.web.visit import author, given, graph, latest_decision

views = reading.views
"""Read, to which this module adds."""


@views.context_processor
def _for_templates() -> dict[str, Any]:
    mistake = g.get("mistake", "")
    return {
        "editors_text": partial(api.editing.text, graph()),
        "editors_options": partial(api.editing.options, graph()),
        "KINDS_OF_READING": [kind for kind in Kind if kind in REWORDINGS],
        "mistake": mistake,
        "latest": None if mistake else latest_decision(),
    }


@views.post("/read/<passage>")
def edit(passage: str) -> ResponseReturnValue:
    """Store a choice, a conjecture, a note or a reading's kind, or take one back."""
    word = given("word")
    try:
        number = _decide(word)
    except RekError as error:
        g.mistake, status = visit.refusal(error)
        return make_response(reading.chapter(passage), status)
    return redirect(
        url_for(".chapter", passage=passage, word=word, decided=number, _anchor=word.rpartition(".")[0]), 303
    )


def _decide(word: str) -> int:
    """A button's value is its action, and then any item and words that belong to it."""
    action, _, rest = given("action").partition(" ")
    if action == "undo":
        return api.review.decide(graph(), rest, action).id
    check_words(api.editing.options(graph(), word).words.values())
    item, value, reason = given("span"), given("value"), given("reason")
    if action == Action.CHOOSE:
        item, _, value = rest.partition(" ")
    elif action == Action.CLASSIFY:
        item = rest
    elif action == Action.NOTE:
        value, reason = reason, ""
    seen = request.form.get(f"seen {'note ' * (action == Action.NOTE)}{item}", 0, int)
    return api.review.decide(graph(), item, action, value, author=author(), reason=reason, seen=seen).id
