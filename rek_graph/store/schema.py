"""Reads the declarations in `schema/`."""

import tomllib
from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from typing import Any, NamedTuple

_NOT_PROPERTIES = ("description", "indexed", "placed", "from", "to")


class Property(NamedTuple):
    """A property's type, in Ladybug's words, and its description."""

    type: str
    description: str


class Declaration(NamedTuple):
    """One label of nodes, or one type of relationship from `source` to `target`.

    `placed` names the property, if any, that is a position in the node's `book`.
    """

    name: str
    description: str
    properties: Mapping[str, Property]
    indexed: tuple[str, ...]
    source: str
    target: str
    placed: str


@cache
def nodes() -> dict[str, Declaration]:
    """The node labels. Each has the property `id` first."""
    return _declared("nodes", {"id": "STRING: unique among the nodes of this label"})


@cache
def relationships() -> dict[str, Declaration]:
    """The relationship types."""
    return _declared("relationships", {})


def declaration(name: str) -> Declaration:
    """A node label or a relationship type."""
    return nodes().get(name) or relationships()[name]


@cache
def _documents() -> list[dict[str, Any]]:
    paths = sorted(files("rek_graph.schema").iterdir(), key=lambda path: path.name)
    return [tomllib.loads(path.read_text("utf-8")) for path in paths if path.name.endswith(".toml")]


def _declared(section: str, common: dict[str, str]) -> dict[str, Declaration]:
    """A later stage's file may add properties to a label that another file declares."""
    tables: dict[str, dict[str, Any]] = {}
    for document in _documents():
        for name, table in document.get(section, {}).items():
            known = tables.get(name, {})
            tables[name] = table | known if "description" in table else known | table
    return {
        name: Declaration(
            name,
            table.get("description", ""),
            {
                key: Property(*text.split(": ", 1))
                for key, text in (common | table).items()
                if key not in _NOT_PROPERTIES
            },
            tuple(table.get("indexed", ())),
            table.get("from", ""),
            table.get("to", ""),
            table.get("placed", ""),
        )
        for name, table in tables.items()
    }
