"""The apparatus's review queue, and the record of decisions."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from operator import attrgetter
from typing import Any

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from rek_graph import api
from rek_graph.edition.review.decisions import Decision, Topic
from rek_graph.edition.review.items import KINDS, LINE, OF_DECISIONS, Item
from rek_graph.errors import AlreadyDecidedError, RekError
from rek_graph.model.positions import verse_id
from rek_graph.web import visit
from rek_graph.web.sorting import in_order
from rek_graph.web.visit import given, graph, latest_decision, leaf

ROWS = 100

_OF_ITEMS = {"place": attrgetter("verse"), **{name: attrgetter(name) for name in ("kind", "text", "message")}}
_OF_OUTCOMES = {
    name: attrgetter(f"decision.{name}") for name in ("id", "subject", "about", "action", "author", "time", "standing")
}

views = Blueprint("review", __name__)


@views.get("/review")
def queue() -> ResponseReturnValue:
    """What needs a person, worst first."""
    items = api.review.queue(graph(), given("passage") or None, kind="apparatus")
    counts = Counter(item.kind for item in items)
    shown = leaf(in_order(_of_kind(items), _OF_ITEMS), ROWS)
    return render_template(
        "queue.html",
        shown=shown,
        counts={kind: counts[kind] for kind in KINDS if counts[kind]},
        has_readings=bool(items) or any(book.has_readings for book in api.workbench.contents(graph())),
        latest=latest_decision(),
    )


@views.get("/review/item")
def item() -> ResponseReturnValue:
    """One entry or reference word."""
    return _shown()


@views.post("/review/item")
def decide() -> ResponseReturnValue:
    """Store a decision on it, and move to the next in the queue."""
    name, action, value, at = given("id"), given("action"), "", ""
    try:
        if action == "anchor":
            value, at = _clicked()
        elif action == "correct":
            value = given("value").replace("\u200e", "")
        if "#" not in name:
            check_words(api.workbench.case(graph(), name).words.values())
        decision = visit.decide(name, value, at=at)
    except RekError as error:
        mistake, status = visit.refusal(error)
        return _shown(mistake), status
    (outcome,) = api.review.outcomes(graph(), [decision.id])
    if given("queued") and not (outcome.left_open and value):
        onward = _following(decision)
        return redirect(url_for(".item" if onward else ".queue", id=onward, decided=decision.id, **_filters()), 303)
    return redirect(_subject(decision, decided=decision.id) or url_for(".decisions", decided=decision.id), 303)


def check_words(words: Iterable[str]) -> None:
    """A word's id counts through its verse, so after a correction it may name another word, even a like one.

    What was typed is quoted, and must not be put back into a form that may now be another word's.
    """
    if given("words").split() != list(words):
        typed = [text for text in (given("value"), given("reason")) if text not in ("", given("shown"))]
        quoted = f" (you typed: {'; '.join(typed)})" if typed else ""
        raise AlreadyDecidedError(f"the words of this verse have changed since you opened the page{quoted}")


@views.get("/decisions")
def decisions() -> ResponseReturnValue:
    """Every decision, the latest first."""
    numbers = api.review.numbers(graph())[::-1]
    if given("sort"):
        numbers = [one.decision.id for one in in_order(api.review.outcomes(graph())[::-1], _OF_OUTCOMES)]
    shown = leaf(numbers, ROWS)
    outcomes = sorted(api.review.outcomes(graph(), shown.items), key=lambda one: shown.items.index(one.decision.id))
    return render_template("decisions.html", shown=shown, outcomes=outcomes, latest=latest_decision())


@views.get("/decisions/<int:number>")
def subject(number: int) -> ResponseReturnValue:
    """Go to what a decision is about."""
    decision = api.workbench.decision(graph(), number)
    if address := _subject(decision):
        return redirect(address)
    if decision.topic is Topic.REFERENCE:
        return redirect(url_for("reading.find", passage=verse_id(decision.verse)))
    raise RekError(f"what decision {number} was about is no longer loaded")


@views.post("/decisions/<int:number>/undo")
def undo(number: int) -> ResponseReturnValue:
    """Take a decision back, and return to its subject or to the list that offered it."""
    decision = api.review.undo(graph(), number)
    if given("list") == "queue":
        return redirect(url_for(".queue", decided=number), 303)
    address = None if given("list") else _subject(decision, decided=number)
    return redirect(address or url_for(".decisions", decided=number), 303)


def _filters() -> dict[str, Any]:
    return {name: given(name) or None for name in ("passage", "kind")}


def _of_kind(items: Sequence[Item]) -> list[Item]:
    if (kind := given("kind")) and (kind not in KINDS or kind == LINE):
        raise RekError(f"the apparatus has no items of the kind {kind!r}")
    return [item for item in items if kind in ("", item.kind)]


def _shown(mistake: str = "") -> str:
    case = api.workbench.case(graph(), given("id"))
    passage = given("passage") or case.item.verse.partition(".")[0]
    queued = _of_kind(api.review.queue(graph(), passage, kind="apparatus")) if case.item.kind else []
    names = [item.id for item in queued if item.kind not in OF_DECISIONS]
    at = names.index(case.item.id) if case.item.id in names else None
    return render_template(
        "item.html",
        case=case,
        evidence=[] if case.lemma else api.workbench.dossier(graph(), case.item.id).lemmas,
        clicked=request.form.getlist("word", int) if given("words").split() == list(case.words.values()) else (),
        names=names,
        at=at,
        scope=passage,
        filters=_filters(),
        latest=None if mistake else latest_decision(),
        mistake=mistake,
    )


def _following(decision: Decision) -> str | None:
    """The item that was next in the queue. If the decision has renumbered that, the first that waits in its verse."""
    name, verse = given("next"), verse_id(decision.verse)
    if decision.topic is Topic.REFERENCE and name.startswith(f"{verse}."):
        return next((item.id for item in api.review.queue(graph(), verse, kind="reference")), None)
    return name or None


def _clicked() -> tuple[str, str]:
    """The words from the first that was clicked to the last, as the person saw them, and their numbers."""
    numbers = request.form.getlist("word", int)
    if not numbers:
        raise RekError("click the first and the last word of the lemma, and then anchor it")
    first, last = min(numbers), max(numbers)
    return " ".join(given("words").split()[first - 1 : last]), f"{first}-{last}"


def _subject(decision: Decision, **parameters: Any) -> str | None:
    if decision.topic in (Topic.KIND, Topic.TEXT):
        word, verse = re.split("[=-]", api.workbench.item_of(graph(), decision) or "")[0], verse_id(decision.verse)
        return url_for("reading.chapter", passage=verse, word=word, _anchor=verse, **parameters) if word else None
    if decision.topic is not Topic.LINE:
        name = api.workbench.item_of(graph(), decision)
        return name and url_for(".item", id=name, **parameters, **_filters())
    page, _, line = decision.subject.partition("/")
    engines = api.workbench.engines_with_line(graph(), decision)
    if not engines:
        return None
    engine = given("engine") if given("engine") in engines else engines[0]
    only = given("only") or None
    return url_for("pages.page", witness=decision.scope, engine=engine, only=only, page=page, line=line, **parameters)
