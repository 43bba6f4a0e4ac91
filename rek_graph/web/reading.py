"""Reading the reference text, and opening its words."""

from typing import Any

from flask import Blueprint, redirect, render_template, url_for
from flask.typing import ResponseReturnValue

from rek_graph import api
from rek_graph.errors import RekError
from rek_graph.model.locations import read_identifier
from rek_graph.model.passage import passage_and_caveat
from rek_graph.model.positions import chapter_and_verse, token_id, verse_id
from rek_graph.web.seeking import seek
from rek_graph.web.visit import given, graph, selection

views = Blueprint("reading", __name__)


@views.get("/")
def contents() -> ResponseReturnValue:
    """The books and their chapters."""
    return render_template("contents.html", books=api.workbench.contents(graph()), database=graph().name)


@views.get("/read")
def find() -> ResponseReturnValue:
    """Go to a passage as it was typed, to the id of a word, or to whatever else the field names."""
    passage, word = given("passage"), None
    if not passage:
        return redirect(url_for(".contents"))
    if (named := read_identifier(passage)) and named.word:
        passage, word = verse_id(named.verse), token_id(named.word)
    try:
        found, ((_, start, _), caveat) = api.workbench.chapter(graph(), passage), passage_and_caveat(passage)
    except RekError as error:
        return seek(given("passage"), error)
    verse = verse_id(start) if chapter_and_verse(start)[1] else None
    return redirect(url_for(".chapter", passage=found.id, word=word, typed=passage if caveat else None, _anchor=verse))


@views.get("/read/<passage>")
def chapter(passage: str) -> ResponseReturnValue:
    """A chapter, with one word opened if the address names it."""
    found = api.workbench.chapter(graph(), passage)
    verses = api.workbench.variation(graph(), found.id, **_counting())
    dossier = api.workbench.dossier(graph(), given("word"), **_counting()) if given("word") else None
    pointed = any(
        own.pointed + own.punctuation not in ("", own.text) for words in verses.values() for _, own, *_ in words
    )
    return render_template("chapter.html", chapter=found, verses=verses, dossier=dossier, pointed=pointed)


@views.get("/word/<word>")
def word(word: str) -> ResponseReturnValue:
    """The panel of one word alone, which the script puts beside the chapter."""
    return render_template("word.html", dossier=api.workbench.dossier(graph(), word, **_counting()))


def _counting() -> dict[str, Any]:
    """A variant of either hand counts, unless the address names one."""
    return {"selection": selection(), "either_hand": not given("hand")}
