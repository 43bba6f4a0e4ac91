"""Asking the graph questions: the named queries, a query in a file of your own, or Cypher as text."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from rek_graph.edition.testimony import storage as witnesses
from rek_graph.entities.annotation import TREEBANK
from rek_graph.errors import RekError
from rek_graph.files import StrPath
from rek_graph.model.table import Table
from rek_graph.outputs import replacing
from rek_graph.store import values
from rek_graph.store.graph import Graph, Reader
from rek_graph.store.guard import read_only
from rek_graph.study.questions import charts, question, resolving, silence
from rek_graph.study.questions.question import Question as Question


def named() -> list[Question]:
    """The queries that come with rek-graph, each with its description and typed parameters."""
    return [question.shipped(name) for name in question.shipped_names()]


def find(name: str) -> Question:
    """The query with this name. It never opens a file of the user's, so the name may come from anyone."""
    return question.shipped(name)


def read(path: StrPath) -> Question:
    """The query in a `.cypher` file of your own."""
    return question.read(path)


def run(graph: Graph, query: str | Path | Question, parameters: Mapping[str, object] | None = None) -> Table:
    """Answer a query, given by its name, the `Path` of its file, or itself.

    Parameters are written as on the command line, such as `{"witness": "K18", "passage": "Ruth 1"}`, or as Python
    numbers, booleans and lists. One that is left out, None or empty takes its default. The words of a selection are
    among them, such as `{"script": "Sephardic", "min_support": 2}`.
    """
    asked = _question(query)
    given = asked.values(parameters or {})
    ours = asked.name in question.shipped_names() and asked.cypher == find(asked.name).cypher

    def answer(reader: Reader) -> Table:
        resolved = resolving.resolve(asked, given, reader)
        for passage in asked.passages(parameters or {}):
            witnesses.require_passage(reader, passage)
        # The suite compares the shipped queries on both engines, so they need not keep to the embedded subset.
        found = _plain((reader.run if ours else reader.ask)(read_only(asked.cypher), question.for_engine(resolved)))
        if not found.rows:
            _require_names(reader, asked.of_type("annotation", given), asked.of_type("entity", given))
        return found

    return graph.read(answer)


def cypher(graph: Graph, text: str, parameters: Mapping[str, Any] | None = None) -> Table:
    """Answer one statement of Cypher that only reads. Nodes, relationships and paths come as dicts and lists.

    The rows are those that Neo4j gives. What the embedded engine is not known to answer alike runs on the local Neo4j,
    or raises a `RekError` if that is not running.
    """
    return _plain(graph.ask(read_only(text), parameters or {}))


def why_empty(graph: Graph, query: str | Path | Question, parameters: Mapping[str, object] | None = None) -> str:
    """A sentence that says why a query has no rows: that there are none, or what is not known or not loaded."""
    asked = _question(query)
    given = asked.values(parameters or {})
    return graph.read(lambda reader: silence.why_empty(reader, asked, resolving.resolve(asked, given, reader)))


def why_no_rows(graph: Graph, text: str) -> str:
    """The same for a statement of Cypher."""
    return graph.read(lambda reader: silence.why_no_rows(reader, text))


def browser_text(
    query: str | Path | Question, parameters: Mapping[str, object] | None = None, graph: Graph | None = None
) -> str:
    """The `:param` command that sets these parameters in Neo4j Browser, and then the query.

    Groups, a choice of witnesses and a least support are looked up in the `graph`.
    """
    asked = _question(query)
    whole = [name for name, wanted in asked.own.items() if wanted.type == "integer"]
    command = question.browser_command(resolving.resolve(asked, asked.values(parameters or {}), graph), whole)
    return f"{command}\n\n{asked.cypher}" if asked.parameters else asked.cypher


def chart(
    query: str | Path | Question, answer: Table, form: str = "svg", parameters: Mapping[str, object] | None = None
) -> bytes:
    """A bar chart of a query's answer, as `svg`, `pdf` or `png`. Only a query whose `chart` is set has one.

    Given the `parameters` that it was run with, the caption says what was counted.
    """
    asked = _question(query)
    if asked.chart is None:
        raise RekError(f"{asked.name} has no chart; a header line such as `// chart: variants by book` gives one")
    title = asked.chart.title or asked.summary
    return charts.draw(title, asked.chart, answer, form, resolving.caption(asked, parameters))


def save_chart(
    query: str | Path | Question,
    answer: Table,
    path: StrPath,
    *,
    force: bool = False,
    parameters: Mapping[str, object] | None = None,
) -> None:
    """Write the chart to a file whose name ends in `.svg`, `.pdf` or `.png`."""
    picture = chart(query, answer, Path(path).suffix[1:].lower(), parameters)
    with replacing(Path(path), "a chart", force=force) as file:
        file.write(picture)


def _question(query: str | Path | Question) -> Question:
    if isinstance(query, Question):
        return query
    return find(query) if isinstance(query, str) else read(query)


def _require_names(reader: Reader, annotations: list[str], entities: list[str]) -> None:
    """A mistyped name would pass for an entity that is never mentioned."""
    from rek_graph.entities.mention_storage import read_entities
    from rek_graph.entities.naming import require_entity
    from rek_graph.entities.sentence_storage import require_annotation

    for annotation in annotations or [TREEBANK]:
        if entities or annotation != TREEBANK:
            require_annotation(reader, annotation)
        for entity in entities:
            require_entity(entity, read_entities(reader, annotation).values())


def _plain(table: Table) -> Table:
    return Table(table.columns, values.plain(list(table.rows)))
