"""What the field at the top of every view does with a text that opens no passage."""

from flask import redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from rek_graph import api
from rek_graph.edition.testimony.storage import require_witness
from rek_graph.errors import AmbiguousBookError, DatabaseError, RekError
from rek_graph.model.alphabets import alphabet_in
from rek_graph.model.books import alphabet_of
from rek_graph.model.passage import passage_and_caveat
from rek_graph.web.visit import given, graph


def seek(typed: str, error: RekError) -> ResponseReturnValue:
    """Go to the witness that it names, or search for its words. Failing that, say what is wrong and what was meant."""
    if isinstance(error, DatabaseError):
        raise error
    if siglum := _witness(typed):
        return redirect(url_for("witnesses.witness", siglum=siglum, at=given("at")))
    alphabets = {alphabet_of(book.book) for book in api.workbench.contents(graph())}
    are_words = alphabet_in(typed) in alphabets and not any(map(str.isdigit, typed))
    candidates = error.candidates if isinstance(error, AmbiguousBookError) else []
    if are_words and not candidates and not _is_passage(typed):
        return redirect(url_for("exploring.search", words=typed))
    message = f"there is no witness {typed}" if typed.lstrip("Kk ").isdecimal() else str(error)
    if candidates:
        message = message.partition("; write ")[0]
    page = render_template("astray.html", sought=typed, message=message, candidates=candidates, are_words=are_words)
    return page, 200 if given("inline") else 400


def caveat() -> str:
    """How the passage that led to this view was understood, if the same form can mean another."""
    typed = request.args.get("typed")
    return passage_and_caveat(typed)[1] if typed and _is_passage(typed) else ""


def _witness(typed: str) -> str | None:
    try:
        return require_witness(graph(), typed.strip(".\u200e\u200f"))
    except RekError:
        return None


def _is_passage(typed: str) -> bool:
    try:
        return bool(passage_and_caveat(typed))
    except RekError:
        return False
