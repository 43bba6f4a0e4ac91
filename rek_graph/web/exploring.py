"""Search, the named queries, the map of variants, the tree of witnesses and the gallery of letters."""

from collections import defaultdict
from functools import partial
from importlib import import_module
from io import BytesIO
from itertools import groupby
from operator import attrgetter, itemgetter
from threading import Thread
from typing import TYPE_CHECKING, Any

from flask import Blueprint, render_template, request, send_file
from flask.typing import ResponseReturnValue

from rek_graph import api
from rek_graph.errors import RekError
from rek_graph.model.sigla import siglum_order
from rek_graph.model.table import Table
from rek_graph.study.search.finding import Hit
from rek_graph.web import evidence
from rek_graph.web.answers import picture, remembered
from rek_graph.web.sorting import in_order
from rek_graph.web.visit import given, graph, leaf, selected, selection

if TYPE_CHECKING:
    from PIL.Image import Image

ROWS = 300
HITS = 50
MAP_CHAPTERS = 20
GLYPHS_OF_A_GROUP = 120

views = Blueprint("exploring", __name__)


@views.get("/explore")
def index() -> ResponseReturnValue:
    """What there is to ask. While that is read, the tree's libraries take their half second to load."""
    Thread(target=import_module, args=["rek_graph.api.stemma"]).start()
    return render_template("explore.html", questions=api.queries.named())


@views.get("/search")
def search() -> ResponseReturnValue:
    """Who has some words, and where."""
    if not given("words"):
        return render_template("search.html")
    try:
        options = {"any_spelling": bool(given("any_spelling")), "selection": selection()}
        hits = remembered(api.search.find, given("words"), given("passage"), **options)
    except RekError as error:
        return render_template("search.html", mistake=str(error)), 400
    hits = in_order(hits, {column: attrgetter(column) for column in Hit._fields})
    return render_template("search.html", shown=leaf(hits, HITS), verses=len({hit.verse for hit in hits}))


@views.get("/query/<name>")
def query(name: str) -> ResponseReturnValue:
    """A named query's form, and its answer once nothing is missing."""
    question = api.queries.find(name)
    values = {parameter.name: given(parameter.name) for parameter in question.parameters}
    if not all(values[parameter.name] for parameter in question.parameters if parameter.default is None):
        return render_template("query.html", question=question)
    try:
        columns, every = remembered(api.queries.run, name, values)
    except RekError as error:
        return render_template("query.html", question=question, mistake=str(error)), 400
    found = list(every)
    rows = in_order(evidence.only(columns, found), {column: itemgetter(at) for at, column in enumerate(columns)})
    answer = Table(columns, rows)
    if given("format") == "csv":
        content = BytesIO(api.workbench.as_csv(answer).encode())
        return send_file(content, "text/csv", as_attachment=True, download_name=f"{question.name}.csv")
    if given("format"):
        return picture(question.name, partial(api.queries.chart, question, answer, parameters=values))
    cells = dict(zip(columns, zip(*rows, strict=True), strict=False))
    # A column of this name may hold something else, such as the letter that a witness has.
    named = set(cells.get("witness", ()))
    return render_template(
        "query.html",
        question=question,
        columns=columns,
        numeric={column for column, own in cells.items() if any(type(cell) in (int, float) for cell in own)},
        shown=leaf(rows, ROWS),
        links=lambda row: evidence.links(question.name, dict(zip(columns, row, strict=True))),
        of_sigla=bool(named) and named <= {siglum for (siglum,) in graph().select("Witness", ["id"])},
        greatest=question.chart and max(filter(None, cells.get(question.chart.value, ())), default=1),
        at_limit=len(found) == question.values(values).get("limit"),
        why_empty="none of the answer's rows is such" if found else api.queries.why_empty(graph(), question, values),
    )


@views.get("/map")
def variant_map() -> ResponseReturnValue:
    """A book's variants, with a row for each witness and a column for each chapter."""
    books = [book for book in api.workbench.contents(graph()) if book.has_readings]
    if not books:
        return render_template("map.html", books=books)
    book = api.workbench.chapter(graph(), given("book") or books[0].book).contents
    shown = leaf(book.chapters, MAP_CHAPTERS)
    passage = f"{book.book} {shown.items[0]}-{shown.items[-1]}"
    answer = remembered(api.queries.run, "variant-map", {"passage": passage, **selected()})
    cells = itemgetter(*map(answer.columns.index, ("witness", "chapter", "per_1000_words", "variants", "words")))
    collated: dict[str, dict[int, Any]] = defaultdict(dict)
    cited = set()
    for witness, chapter, *figure in map(cells, answer.rows):
        cited.add(witness)
        if figure[-1]:
            collated[witness][chapter] = figure
    rates = {str(chapter): partial(_rate, chapter=chapter) for chapter in shown.items}
    return render_template(
        "map.html",
        books=books,
        book=book,
        shown=shown,
        rows=in_order(
            sorted(collated.items(), key=lambda row: siglum_order(row[0])), {"witness": itemgetter(0), **rates}
        ),
        only_cited=sorted(cited - collated.keys(), key=siglum_order),
    )


def _rate(row: tuple[str, dict[int, Any]], chapter: int) -> Any:
    return row[1].get(chapter, [None])[0]


@views.get("/tree")
def tree() -> ResponseReturnValue:
    """The witnesses of a passage, joined by their similarity."""
    books = [book.book for book in api.workbench.contents(graph()) if book.has_readings]
    passage = given("passage") or "".join(books[:1])
    if not books:
        return render_template("tree.html", passage="")
    shown: dict[str, Any] = {"passage": passage}
    figure = given("format") and (given("figure") or "stemma")
    try:
        matrix = remembered(api.stemma.matrix, passage, selection=selection())
        shown["absent"] = matrix.absent
        # Only the tree's own picture needs the support of its branches, which takes longest.
        support = figure == "stemma"
        stemma = remembered(lambda *_: api.stemma.build(matrix, support=support), passage, selection(), support)
    except RekError as error:
        return render_template("tree.html", mistake=str(error), **shown), 400 if request.args else 200
    if figure:
        return picture(f"{figure}-{passage}", partial(api.stemma.picture, stemma, figure=figure))
    return render_template("tree.html", stemma=stemma, **shown)


@views.get("/letters")
def letters() -> ResponseReturnValue:
    """The instances of a letter in a witness's hand, grouped by their shapes."""
    boxed = api.workbench.boxed_pages(graph())
    if not boxed:
        return render_template("letters.html", boxed=boxed)
    witness = given("witness") or next(iter(boxed))[0]
    engines = [engine for name, engine in boxed if name == witness]
    engine = given("engine") if given("engine") in engines else next(iter(engines), None)
    pages = boxed.get((witness, engine or ""), [])
    page = "" if given("page") == "*" else given("page") if given("page") in pages else "".join(pages[:1])
    form = {"boxed": boxed, "witness": witness, "engine": engine, "engines": engines, "pages": pages, "page": page}
    try:
        glyphs = api.glyphs.find(graph(), witness, given("letters") or "א", engine, pages=[page] if page else None)
    except RekError as error:
        return render_template("letters.html", mistake=str(error), **form), 400
    groups = [list(members) for _, members in groupby(glyphs, lambda glyph: glyph.group)]
    return render_template("letters.html", groups=groups, most=GLYPHS_OF_A_GROUP, png=_png, **form)


def _png(image: "Image") -> bytes:
    out = BytesIO()
    image.save(out, "PNG", compress_level=1)
    return out.getvalue()
