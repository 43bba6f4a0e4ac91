"""Checking a page's lines against its image."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import partial
from operator import attrgetter
from typing import Any

from flask import Blueprint, Response, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from rek_graph import api
from rek_graph.errors import RekError
from rek_graph.pages.align.corrections import proposal
from rek_graph.pages.geometry import Box
from rek_graph.pages.proofs import CHECKED, Progress, Proof, ProofLine
from rek_graph.web import visit
from rek_graph.web.sorting import in_order
from rek_graph.web.visit import given, graph, latest_decision

STATES = ("accepted", CHECKED, "review", "rejected", "unplaced", "unaligned")

views = Blueprint("pages", __name__)


@views.get("/pages")
def transcriptions() -> ResponseReturnValue:
    """Every loaded page, with how far its lines have got."""
    columns: dict[str, Any] = {"page": attrgetter("page"), **{state: partial(_lines_in, state) for state in STATES}}
    ordered, found = partial(in_order, columns=columns), api.workbench.transcriptions(graph())
    return render_template("transcriptions.html", transcriptions=found, states=STATES, ordered=ordered)


def _lines_in(state: str, page: Progress) -> int:
    return page.states.get(state, 0)


@views.get("/page")
def page() -> ResponseReturnValue:
    """A page and one of its lines."""
    proof = _proof()
    return _shown(proof, _chosen(proof))


@views.post("/page")
def decide() -> ResponseReturnValue:
    """Store a decision on a line, and move on."""
    proof, action = _proof(), given("action")
    if not given("line") or (chosen := _chosen(proof)) is None:
        raise RekError("name the line to decide")
    line = chosen.line
    try:
        value = given("value") if action == "correct" else ""
        name = f"{proof.witness}/{line.page}/{line.line}"
        decision = visit.decide(name, value, engine=proof.engine, suggestion=given("suggestion"))
    except RekError as error:
        mistake, status = visit.refusal(error)
        return _shown(proof, chosen, mistake), status
    onward = _neighbour(proof, chosen, 1) or {"page": line.page, "line": line.line}
    return redirect(_address(proof, **onward, decided=str(decision.id)), 303)


@views.get("/image")
def image() -> ResponseReturnValue:
    """A loaded page's image. The address names the page, never a file."""
    picture = api.workbench.page_image(graph(), given("witness"), given("page"), given("engine") or None)
    response = Response(picture, mimetype="image/jpeg")
    response.add_etag()
    return response.make_conditional(request)


def _proof() -> Proof:
    return api.workbench.proof(graph(), given("witness"), given("page") or None, given("engine") or None)


def _steps(proof: Proof) -> Sequence[ProofLine]:
    """The lines at which moving on stops."""
    return [one for one in proof.lines if one.waits or not given("only")]


def _chosen(proof: Proof) -> ProofLine | None:
    if not (name := given("line")):
        steps = _steps(proof) or proof.lines
        return steps[-1 if given("last") else 0] if steps else None
    for one in proof.lines:
        if one.line.line == name:
            return one
    raise RekError(f"page {proof.page} has no line {name}")


def _neighbour(proof: Proof, chosen: ProofLine, way: int) -> dict[str, str] | None:
    """The next step forward or back: a line of this page, or else another page."""
    steps, lines, pages = _steps(proof), proof.lines[::way], proof.pages[::way]
    for one in lines[lines.index(chosen) + 1 :]:
        if one in steps:
            return {"page": proof.page, "line": one.line.line}
    for other in pages[[one.page for one in pages].index(proof.page) + 1 :]:
        if other.states.get("review") if given("only") else other.states:
            return {"page": other.page} | ({"last": "yes"} if way < 0 else {})
    return None


def _address(proof: Proof, **place: str) -> str:
    parameters: dict[str, Any] = {
        "witness": proof.witness,
        "engine": proof.engine,
        "only": given("only") or None,
        **place,
    }
    return url_for("pages.page", **parameters)


def _marked_box() -> Box | None:
    """The letters that the address points at."""
    if given("box") and not re.fullmatch(r"(-?[0-9]{1,6},){3}-?[0-9]{1,6}", given("box")):
        raise RekError("box must be four whole numbers: left, top, right and bottom")
    return Box(*map(int, given("box").split(","))) if given("box") else None


def _shown(proof: Proof, chosen: ProofLine | None, mistake: str = "") -> str:
    back, onward = (chosen and _neighbour(proof, chosen, way) for way in (-1, 1))
    return render_template(
        "page.html",
        proof=proof,
        chosen=chosen,
        back=back and _address(proof, **back),
        onward=onward and _address(proof, **onward),
        address=lambda **place: _address(proof, **place),
        counts=Counter(CHECKED if one.line.corrected else one.state for one in proof.lines),
        box=_marked_box(),
        proposal=proposal,
        differences=api.workbench.differences,
        latest=None if mistake else latest_decision(),
        mistake=mistake,
    )
