"""The list of witnesses."""

import unicodedata
from typing import Any

from flask import Blueprint, render_template
from flask.typing import ResponseReturnValue

from rek_graph import api
from rek_graph.edition.catalogue.descriptions import TEXT_FIELDS, address_of
from rek_graph.edition.catalogue.listings import Listing
from rek_graph.edition.selection import choose
from rek_graph.errors import RekError
from rek_graph.model.books import BOOK_NUMBER, book_id
from rek_graph.model.sigla import siglum
from rek_graph.web.sorting import in_order
from rek_graph.web.visit import given, graph, selection

views = Blueprint("catalogue", __name__)
views.add_app_template_global(address_of)


@views.get("/witnesses")
def listed() -> ResponseReturnValue:
    """The witnesses that are chosen, have text in a book, and have some words in their descriptions."""
    everyone, rows, mistake = api.workbench.listings(graph()), [], ""
    try:
        chosen = set(choose(graph(), selection()._replace(leningrad=True)).witnesses)
        book, words = given("book") and book_id(given("book")), _plain(given("words")).split()
        rows = [one for one in everyone if one.description.siglum in chosen and all(_has(one, word) for word in words)]
        if book:
            rows = [one for one in rows if book in (*one.collated, *one.cited)]
    except RekError as error:
        mistake = str(error)
    columns = {
        "siglum": lambda one: one.description.siglum,
        "kept_at": lambda one: one.description.settlement + one.description.repository,
        "shelfmark": lambda one: one.description.shelfmark,
        "date": lambda one: one.description.century and (one.description.century, one.description.date),
        "script": lambda one: one.description.script,
        "collated": lambda one: one.stated or None,
        "inferred": lambda one: one.inferred or None,
        "cited": lambda one: one.cited or None,
    }
    books = sorted({book for one in everyone for book in (*one.collated, *one.cited)}, key=BOOK_NUMBER.__getitem__)
    described = any(getattr(one.description, field) for one in everyone for field in TEXT_FIELDS)
    shown: dict[str, Any] = {"everyone": everyone, "books": books, "described": described, "mistake": mistake}
    page = render_template("catalogue.html", rows=in_order(rows, columns), **shown)
    return page, 400 if mistake else 200


def _has(one: Listing, word: str) -> bool:
    """Whether a word is the witness's siglum, or stands in its description."""
    about = one.description
    cells = [*(getattr(about, field) for field in TEXT_FIELDS), *about.same_as]
    cells += [cell for column, cell in about.details if not address_of(column, cell)]
    is_siglum = word.isprintable() and siglum(word[:100]).casefold() == about.siglum.casefold()
    return is_siglum or word in _plain(" ".join([about.siglum, *cells]))


def _plain(text: str) -> str:
    letters = unicodedata.normalize("NFKD", text.casefold().replace(",", " "))
    return "".join(char for char in letters if unicodedata.category(char) not in ("Mn", "Cf"))
