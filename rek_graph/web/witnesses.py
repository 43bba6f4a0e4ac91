"""One witness, and several side by side."""

from io import BytesIO
from operator import attrgetter
from typing import Any

from flask import Blueprint, g, render_template, send_file
from flask.typing import ResponseReturnValue

from rek_graph import api
from rek_graph.edition.witness import VerseStatus
from rek_graph.errors import RekError
from rek_graph.model.passage import parse_passage
from rek_graph.model.positions import STEP, position
from rek_graph.outputs import file_name
from rek_graph.study.chapters import Whereabouts
from rek_graph.web.cells import cells, reference_cells
from rek_graph.web.keeping import place
from rek_graph.web.sorting import in_order
from rek_graph.web.visit import given, graph, selection

views = Blueprint("witnesses", __name__)


@views.get("/witness")
def witness() -> ResponseReturnValue:
    """One witness's description and extent, and a chapter of its text."""
    (profile,) = api.witnesses.describe(graph(), given("siglum"))
    siglum = profile.description.siglum
    whereabouts = api.workbench.whereabouts(graph(), siglum)
    wishes = [given("passage")] if given("passage") else [*place().values(), ""]
    passage = next(filter(None, (_opening(whereabouts, wish) for wish in wishes)), given("passage"))
    passage = passage or api.workbench.first_on_pages(graph(), siglum) or ""
    chapter = api.workbench.chapter(graph(), passage) if passage else None
    if chapter and not place().get("passage", "").startswith(f"{chapter.id}."):
        g.opened = chapter.id
    verses = api.workbench.both_hands(graph(), siglum, chapter.id) if chapter else []
    unknown = "" if verses else api.witnesses.why_unknown(graph(), siglum, chapter.id if chapter else None)
    shown: dict[str, Any] = {"chapter": chapter, "verses": verses, "unknown": unknown, "whereabouts": whereabouts}
    books = in_order(profile.books, {name: attrgetter(name) for name in ("book", "citations", "collated")})
    return render_template("witness.html", profile=profile, books=books, **shown)


@views.get("/tei")
def tei() -> ResponseReturnValue:
    """A witness's TEI, whole or of one passage."""
    (profile,) = api.witnesses.describe(graph(), given("siglum"))
    siglum, passage = profile.description.siglum, given("passage")
    document = BytesIO(api.tei.document(graph(), siglum, passage or None))
    name = file_name("-".join(filter(None, (siglum, passage)))) + ".xml"
    return send_file(document, "application/tei+xml", as_attachment=True, download_name=name)


@views.get("/compare")
def compare() -> ResponseReturnValue:
    """Chosen witnesses under the reference text."""
    shown: dict[str, Any] = {"cells": cells, "reference_cells": reference_cells, "zip": zip}
    try:
        if (chosen := selection()).narrows and given("passage"):
            shown["compared"] = api.workbench.compare(graph(), "", given("passage"), selection=chosen)
            shown["chapter"] = api.workbench.chapter(graph(), given("passage"))
    except RekError as error:
        shown["mistake"] = str(error)
    listings = [] if "compared" in shown else api.workbench.listings(graph())
    return render_template("compare.html", listings=listings, **shown), 400 if "mistake" in shown else 200


def _opening(whereabouts: Whereabouts, passage: str) -> str:
    """The first chapter of a passage, or of all, in which a witness is collated, or else cited; if there is one."""
    wanted = parse_passage(passage) if passage else None
    chapters = [
        (status is VerseStatus.CITED, f"{book}.{number}")
        for book, own in whereabouts.items()
        for number, status in own.items()
        if not wanted or wanted.start - STEP**2 < position(book, number) < wanted.stop
    ]
    return min(chapters, key=lambda chapter: chapter[0])[1] if chapters else ""
