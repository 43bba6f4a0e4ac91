"""The Cypher that finds nodes or relationships by their properties, in the form that is quickest on both engines.

Ladybug has no index but on the id. It does pass over the blocks of rows whose least and greatest number cannot match,
and nodes are stored in the order of the text. So a condition on a book is also given as one on positions.
"""

from collections.abc import Iterator, Mapping
from typing import Any

from rek_graph.model.books import BOOK_NUMBER
from rek_graph.model.positions import span_of_books
from rek_graph.store import schema

Where = Mapping[str, Any]
"""Property names, each with the value that it must have, or a list or range of the values that it may have."""


def matching(name: str, ours: str, **wheres: Where) -> tuple[str, dict[str, Any]]:
    """The clauses that find the nodes `n` of a label, or the relationships `n` from nodes `a` to nodes `b`."""
    declared, tests, parameters = schema.declaration(name), list[str](), dict[str, Any]()
    labels, opening = {"n": name, "a": declared.source, "b": declared.target}, ""
    for variable, where in ((variable, where) for variable, where in wheres.items() if where):
        for field, value in _narrowed(where, schema.declaration(labels[variable]).placed):
            own, key = f"{variable}.`{field}`", f"p{len(parameters)}"
            if isinstance(value, range):
                tests.append(f"{own} >= ${key} AND {own} < ${key}_stop")
                parameters |= {key: value.start, f"{key}_stop": value.stop}
            elif not value:
                tests.append("false")
            elif len(value) == 1:
                tests.append(f"{own} = ${key}")
                parameters[key] = value[0]
            elif field == "id" and not declared.source and not ours:  # Neo4j may read a whole book for each
                opening, parameters[key] = f"UNWIND ${key} AS wanted ", list(dict.fromkeys(value))
                tests.append(f"{own} = wanted")
            else:
                tests.append(f"{own} IN ${key}")
                parameters[key] = value
    pattern = f"(n:{name}{ours})"
    if declared.source:
        pattern = f"(a:{declared.source}{ours})-[n:{name}]->(b:{declared.target}{ours})"
    if "false" in tests:
        return f"MATCH {pattern} WHERE false", {}
    return f"{opening}MATCH {pattern} WHERE {' AND '.join(tests) or 'true'}", parameters


def _narrowed(where: Where, placed: str) -> Iterator[tuple[str, Any]]:
    """Each condition as a list or a range, and those on positions that follow from them."""
    for field, value in where.items():
        if not isinstance(value, range):
            value = list(value) if isinstance(value, list | tuple | set | frozenset) else [value]
            if placed and field == "book" and value and BOOK_NUMBER.keys() >= set(value):
                yield placed, span_of_books(value)
            elif field == placed and value[1:]:
                yield placed, range(min(value), max(value) + 1)
        yield field, value
