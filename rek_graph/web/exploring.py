"""Search, the named queries, the map of variants, the tree of witnesses and the gallery of letters."""

from collections import defaultdict
from io import BytesIO
from itertools import groupby
from typing import TYPE_CHECKING, Any

from flask import Blueprint, render_template, request, send_file
from flask.typing import ResponseReturnValue

from rek_graph import api
from rek_graph.errors import RekError
from rek_graph.model.sigla import siglum_order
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
    """What there is to ask."""
    return render_template("explore.html", questions=api.queries.named())


@views.get("/search")
def search() -> ResponseReturnValue:
    """Who has some words, and where."""
    if not given("words"):
        return render_template("search.html")
    try:
        hits = api.search.find(
            graph(), given("words"), given("passage"), any_spelling=bool(given("any_spelling")), selection=selection()
        )
    except RekError as error:
        return render_template("search.html", mistake=str(error)), 400
    return render_template("search.html", shown=leaf(hits, HITS), verses=len({hit.verse for hit in hits}))


@views.get("/query/<name>")
def query(name: str) -> ResponseReturnValue:
    """A named query's form, and its answer once nothing is missing."""
    question = api.queries.find(name)
    values = {parameter.name: given(parameter.name) for parameter in question.parameters}
    shown: dict[str, Any] = {}
    if all(values[parameter.name] for parameter in question.parameters if parameter.default is None):
        try:
            answer = api.queries.run(graph(), question, values)
        except RekError as error:
            return render_template("query.html", question=question, mistake=str(error)), 400
        if given("format") == "csv":
            content = BytesIO(api.workbench.as_csv(answer).encode())
            return send_file(content, "text/csv", as_attachment=True, download_name=f"{question.name}.csv")
        rows = list(answer.rows)
        chart = api.queries.chart(question, answer, "svg", values) if question.chart and rows else None
        numeric = [any(type(cell) in (int, float) for cell in column) for column in zip(*rows, strict=True)]
        shown = {"columns": answer.columns, "numeric": numeric, "shown": leaf(rows, ROWS), "chart": chart}
        # A column of this name may hold something else, such as the letter that a witness has.
        if "witness" in answer.columns:
            named = {str(cell) for row in rows if (cell := row[answer.columns.index("witness")])}
            shown["of_sigla"] = named <= {one.description.siglum for one in api.workbench.listings(graph())}
        shown["why_empty"] = "" if rows else api.queries.why_empty(graph(), question, values)
    return render_template("query.html", question=question, **shown)


@views.get("/map")
def variant_map() -> ResponseReturnValue:
    """A book's variants, with a row for each witness and a column for each chapter."""
    books = [book for book in api.workbench.contents(graph()) if book.has_readings]
    if not books:
        return render_template("map.html", books=books)
    book = api.workbench.chapter(graph(), given("book") or books[0].book).contents
    shown = leaf(book.chapters, MAP_CHAPTERS)
    passage = f"{book.book} {shown.items[0]}-{shown.items[-1]}"
    answer = api.queries.run(graph(), "variant-map", {"passage": passage, **selected()})
    rows: dict[str, dict[int, Any]] = defaultdict(dict)
    for row in answer.rows:
        cell = dict(zip(answer.columns, row, strict=True))
        rows[cell["witness"]][cell["chapter"]] = cell
    collated = {name: own for name, own in rows.items() if any(cell["words"] for cell in own.values())}
    return render_template(
        "map.html",
        books=books,
        book=book,
        shown=shown,
        rows=sorted(collated.items(), key=lambda row: siglum_order(row[0])),
        only_cited=sorted(rows.keys() - collated.keys(), key=siglum_order),
    )


@views.get("/tree")
def tree() -> ResponseReturnValue:
    """The witnesses of a passage, joined by their similarity."""
    books = [book.book for book in api.workbench.contents(graph()) if book.has_readings]
    passage = given("passage") or "".join(books[:1])
    if not books:
        return render_template("tree.html", passage="")
    shown: dict[str, Any] = {"passage": passage}
    try:
        matrix = api.stemma.matrix(graph(), passage, selection=selection())
        shown["absent"] = matrix.absent
        stemma = api.stemma.build(matrix)
    except RekError as error:
        return render_template("tree.html", mistake=str(error), **shown), 400 if request.args else 200
    figures = ["stemma", "kinship", *["allegiance"] * bool(stemma.findings.allegiances)]
    pictures = {figure: api.stemma.picture(stemma, "svg", figure) for figure in figures}
    return render_template("tree.html", stemma=stemma, pictures=pictures, **shown)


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
