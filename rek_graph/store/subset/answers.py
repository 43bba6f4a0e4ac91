"""Answering a query of the subset on the embedded engine."""

import re
from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from typing import Any, cast

from lark import Lark, Token, UnexpectedInput
from lark.lark import PostLex

from rek_graph.errors import DatabaseError
from rek_graph.model.table import Table
from rek_graph.store.embedded import OpenFile
from rek_graph.store.graph import Properties
from rek_graph.store.subset.clauses import Rewriting
from rek_graph.store.subset.expressions import Syntax
from rek_graph.store.subset.patterns import MOST_HOPS
from rek_graph.store.subset.terms import PATH, OutsideError, ordered, settled

MAX_CHARACTERS = 20_000
MAX_DEPTH = 100

# The operators of the plans that have been compared with Neo4j.
_OPERATORS = {
    *("RESULT_COLLECTOR", "PROJECTION", "FILTER", "FLATTEN", "UNWIND", "LIMIT", "SKIP", "MULTIPLICITY_REDUCER"),
    *("SCAN_NODE_TABLE", "PRIMARY_KEY_SCAN_NODE_TABLE", "SCAN_REL_TABLE", "SEMI_MASKER", "RECURSIVE_EXTEND"),
    *("AGGREGATE", "AGGREGATE_FINALIZE", "AGGREGATE_SCAN", "HASH_JOIN_BUILD", "HASH_JOIN_PROBE", "CROSS_PRODUCT"),
    *("ORDER_BY", "ORDER_BY_MERGE", "ORDER_BY_SCAN", "TOP_K", "TOP_K_SCAN", "TABLE_FUNCTION_CALL", "DUMMY_SINK"),
    *("PATH_PROPERTY_PROBE", "EMPTY_RESULT", "QUERY_PRIMARY_KEY_LOOKUP"),
}


class _WholeWords(PostLex):
    """With a name possible everywhere, a keyword is never taken from the start of a longer word."""

    always_accept = ("NAME",)

    def process(self, stream: Iterator[Token]) -> Iterator[Token]:
        return stream


@cache
def _parser() -> Lark:
    grammar = (files("rek_graph.loaders") / "cypher.lark").read_text("utf-8")
    return Lark(grammar, parser="lalr", postlex=_WholeWords(), propagate_positions=True, tree_class=Syntax)


def answer(source: OpenFile, query: str, parameters: Properties) -> Table:
    """The rows that Neo4j would give for a query without comments, or else `OutsideError`."""
    first, *rest = _parsed(query).children
    parts = [Rewriting(query, part, parameters) for part in (first, *rest[1::2])]
    unions = {len(union.children) for union in rest[::2]}
    names = list(parts[0].columns)
    if len(unions) > 1 or any(list(part.columns) != names for part in parts):
        raise OutsideError("UNION beside UNION ALL, or between different columns")
    rows = [row for part in parts for row in _rows(source, part)]
    if unions == {1}:
        terms = ([settled(term, "UNION of") for term, _ in part.columns.values()] for part in parts)
        kinds = {tuple(ordered(term, "UNION of").type for term in row) for row in terms}
        if len(kinds) > 1 or PATH in kinds.pop():
            raise OutsideError("UNION of paths, or of columns of different types")
        rows = list({repr(row): row for row in rows}.values())
    return Table(names, rows)


def _parsed(query: str) -> Syntax:
    if len(query) > MAX_CHARACTERS:
        raise OutsideError(f"a query of more than {MAX_CHARACTERS:,} characters")
    try:
        tree = cast(Syntax, _parser().parse(query))
    except UnexpectedInput as error:
        if getattr(getattr(error, "token", None), "type", "") == "$END":
            raise OutsideError("a query that ends there") from None
        at = error.pos_in_stream or 0
        around = re.search(r"\S{0,20}\s?$", query[:at].rpartition("\n")[2])
        shown = " ".join(f"{around[0] if around else ''}{query[at : at + 20]}".split())
        raise OutsideError(f"`{shown}` in line {error.line}, column {error.column}") from None
    depths: dict[int, int] = {}
    for inner in tree.iter_subtrees():
        depths[id(inner)] = 1 + max((depths.get(id(child), 0) for child in inner.children), default=0)
    if depths[id(tree)] > MAX_DEPTH:
        raise OutsideError(f"an expression of more than {MAX_DEPTH} levels")
    return tree


def _rows(source: OpenFile, part: Rewriting) -> list[list[Any]]:
    if f"..{MOST_HOPS}]" in part.text and any(words > MOST_HOPS for (words,) in source.select("Book", ["words"])):
        raise OutsideError(f"a path without a limit in a book of over {MOST_HOPS:,} words")
    # By default a path ends after 30 steps, and what a later MATCH finds is used to skip nodes even before a LIMIT.
    settings = [f"var_length_extend_max_depth = {MOST_HOPS}", f"enable_semi_mask = {not part.cuts_early}"]
    try:
        plan = source.plan(part.text, {}, settings)
        if plan.filters_between_steps():
            raise OutsideError("a plan that filters between two steps of a pattern")
        if unknown := plan.operators() - _OPERATORS:
            raise OutsideError(f"a plan with {min(unknown)}")
        rows = source.execute(part.text, {}, settings).rows
    except DatabaseError as error:
        if "by zero" in str(error):
            raise OutsideError("a division by zero, or a function of a value on which the engines differ") from error
        raise OutsideError(f"what it fails on ({error})") from error
    places = [at for _, at in part.columns.values()]
    return [[row[at] for at in places] for row in rows]
