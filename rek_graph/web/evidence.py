"""Where each row of a query's answer leads: to its word or page, or else to the rows that it sums up."""

from collections.abc import Mapping, Sequence
from typing import Any

from flask import url_for

from rek_graph import api
from rek_graph.edition.catalogue.passages import passage_id
from rek_graph.edition.reference.storage import passage_in
from rek_graph.errors import RekError
from rek_graph.model.passage import Passage
from rek_graph.web.visit import given, graph

Row = Mapping[str, Any]

_OF_WITNESS = {"witness": "{witness}", "only": "collated:True"}
_BEHIND = {
    "departures-by-book": ("departures", "variants-by-witness", {"book": "{book}"}),
    "entities-by-type": ("entities", "entities-most-mentioned", {"type": "{type}", "limit": "{entities}"}),
    "entities-most-mentioned": ("entity", "entity-mentions", {"entity": "{entity}"}),
    "htr-by-witness": ("pages", "htr-by-page", {"witness": "{witness}"}),
    "letter-exchanges": ("variants", "letter-exchange-readings", {"reference": "{reference}", "put": "{witness}"}),
    "nearest-relatives": ("shared", "shared-readings", {"witnesses": "{asked},{witness}"}),
    "qere-by-witness": ("qere", "qere-in-text", {"only": "witnesses:{witness}", "but": "uncollated:{witness}"}),
    "variant-map": ("variants", "witness-variants", {**_OF_WITNESS, "passage": "{book}.{chapter}"}),
    "variants-by-book": ("book", "variants-by-chapter", {"passage": "{book}"}),
    "variants-by-century": ("witnesses", "variants-by-witness", {"only": "century:{century}"}),
    "variants-by-chapter": ("chapter", "variants-by-verse", {"passage": "{book}.{chapter}"}),
    "variants-by-kind": ("kind", "variants-by-chapter", {"kinds": "{kind}"}),
    "variants-by-script": ("witnesses", "variants-by-witness", {"only": "script:{script}"}),
    "variants-by-witness": ("variants", "witness-variants", _OF_WITNESS),
    "witness-profile": ("variants", "witness-variants", {**_OF_WITNESS, "witness": "{asked}", "passage": "{book}"}),
}
"""For a query that counts: the column that is a link, the query behind it, and its parameters from the row's cells."""
_ELSEWHERE = {
    "witness-variants": {"only": "collated:False"},
    "qere-in-text": {"only": "uncollated:{witness}", "but": ""},
}
"""What a witness has where it is not collated is counted apart, and these parameters lead to that."""


def links(query: str, row: Row) -> dict[str, str]:
    """The addresses of a row's cells, by their columns."""
    if query in _BEHIND:
        column, behind, patterns = _BEHIND[query]
        found = {column: _address(behind, patterns, row)} if row[column] is not None else {}
        if behind in _ELSEWHERE and row.get("elsewhere"):
            found["elsewhere"] = _address(behind, patterns | _ELSEWHERE[behind], row)
        return found
    if "page" in row:
        return {"page": url_for("pages.page", witness=row["witness"], engine=row["engine"], page=row["page"])}
    if row.get("verse") and row.get("word"):
        return {"verse": url_for("reading.find", passage=f"{row['verse']}.{row['word']}")}
    return {}


def only(columns: Sequence[str], rows: Sequence[Sequence[Any]]) -> Sequence[Sequence[Any]]:
    """The rows whose cell is or lists what the address asks for, as `only=script:Italian`, and not what `but` names."""
    for word in filter(given, ("only", "but")):
        column, _, wanted = given(word).partition(":")
        if column not in columns:
            raise RekError(f"this answer has no column {column[:40]!r}")
        cells = (row[columns.index(column)] for row in rows)
        fits = [wanted in (cell if isinstance(cell, list) else [_written(cell)]) for cell in cells]
        rows = [row for row, fit in zip(rows, fits, strict=True) if fit == (word == "only")]
    return rows


def _written(cell: object) -> str:
    return "" if cell is None else str(cell)


def _address(query: str, patterns: Mapping[str, str], row: Row) -> str:
    """What was asked still holds, as far as this query takes it. The selection goes with every link by itself."""
    takes = api.queries.find(query).own
    cells = {name: _written(cell) for name, cell in row.items()} | {"asked": given("witness")}
    values: dict[str, Any] = {name: given(name) for name in ("book", "annotation") if name in takes}
    values |= {name: pattern.format_map(cells) for name, pattern in patterns.items()}
    places = [passage_in(graph(), text) for text in (values.get("passage"), given("passage"), given("book")) if text]
    if places and "passage" in takes:
        start, stop = max(one.start for one in places), min(one.stop for one in places)
        values["passage"] = passage_id(Passage(places[0].book, start, stop))
    return url_for("exploring.query", name=query, **{name: value for name, value in values.items() if value})
