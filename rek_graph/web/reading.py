"""Reading the reference text, and opening its words."""

from typing import Any

from flask import Blueprint, redirect, render_template, url_for
from flask.typing import ResponseReturnValue

from rek_graph import api
from rek_graph.model.passage import parse_passage
from rek_graph.model.positions import chapter_and_verse, verse_id
from rek_graph.web.visit import given, graph, selection

views = Blueprint("reading", __name__)


@views.get("/")
def contents() -> ResponseReturnValue:
    """The books and their chapters."""
    return render_template("contents.html", books=api.workbench.contents(graph()), database=graph().name)


@views.get("/read")
def find() -> ResponseReturnValue:
    """Go to a passage as it was typed, or to the id of a word."""
    passage, word = given("passage"), None
    if not passage:
        return redirect(url_for(".contents"))
    if passage.count(".") == 3 and passage.replace(".", "").isalnum():
        passage, word = passage.rpartition(".")[0], passage
    found, start = api.workbench.chapter(graph(), passage), parse_passage(passage).start
    verse = verse_id(start) if chapter_and_verse(start)[1] else None
    return redirect(url_for(".chapter", passage=found.id, word=word, _anchor=verse))


@views.get("/read/<passage>")
def chapter(passage: str) -> ResponseReturnValue:
    """A chapter, with one word opened if the address names it."""
    found = api.workbench.chapter(graph(), passage)
    verses = api.workbench.variation(graph(), found.id, **_counting())
    dossier = api.workbench.dossier(graph(), given("word"), **_counting()) if given("word") else None
    pointed = any(word.token.pointed not in ("", word.token.text) for words in verses.values() for word in words)
    return render_template("chapter.html", chapter=found, verses=verses, dossier=dossier, pointed=pointed)


@views.get("/word/<word>")
def word(word: str) -> ResponseReturnValue:
    """The panel of one word alone, which the script puts beside the chapter."""
    return render_template("word.html", dossier=api.workbench.dossier(graph(), word, **_counting()))


def _counting() -> dict[str, Any]:
    """A variant of either hand counts, unless the address names one."""
    return {"selection": selection(), "either_hand": not given("hand")}
