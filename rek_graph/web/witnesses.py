"""One witness, and several side by side."""

from io import BytesIO

from flask import Blueprint, render_template, send_file
from flask.typing import ResponseReturnValue

from rek_graph import api
from rek_graph.edition.witness import Profile
from rek_graph.errors import RekError
from rek_graph.files import file_name
from rek_graph.web.visit import given, graph

views = Blueprint("witnesses", __name__)


@views.get("/witness")
def witness() -> ResponseReturnValue:
    """One witness's description and extent, and a chapter of its text."""
    (profile,) = api.witnesses.describe(graph(), given("siglum"))
    siglum = profile.description.siglum
    passage = given("passage") or _first_known(profile)
    chapter = api.workbench.chapter(graph(), passage) if passage else None
    verses = api.workbench.both_hands(graph(), siglum, chapter.id) if chapter else []
    unknown = "" if verses else api.witnesses.why_unknown(graph(), siglum, chapter.id if chapter else None)
    return render_template("witness.html", profile=profile, chapter=chapter, verses=verses, unknown=unknown)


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
    compared, mistake = None, ""
    if given("witnesses") and given("passage"):
        try:
            hand = given("hand") or "present"
            compared = api.workbench.compare(graph(), given("witnesses"), given("passage"), hand=hand)
        except RekError as error:
            mistake = str(error)
    listings = [] if compared else api.workbench.listings(graph())
    page = render_template("compare.html", compared=compared, mistake=mistake, listings=listings)
    return page, 400 if mistake else 200


def _first_known(profile: Profile) -> str | None:
    if profile.books:
        return min(profile.books, key=lambda book: not book.collated).book
    return api.workbench.first_on_pages(graph(), profile.description.siglum)
