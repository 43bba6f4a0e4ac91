"""Typed expressions in Ladybug's dialect, and the constants among them."""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

STRING, INTEGER, FLOAT, BOOLEAN = "STRING", "INT64", "DOUBLE", "BOOLEAN"
NUMBER = "NUMBER"
"""A float here, which Neo4j may hold as an integer, as in `coalesce(avg(x), 0)`."""
NULL, EMPTY, MAP = "NULL", "NULL[]", "MAP"
"""These three are only ever constants."""
NODE, RELATIONSHIP, PATH = "NODE", "RELATIONSHIP", "PATH"
NUMBERS = (INTEGER, FLOAT, NUMBER)
SCALARS = (STRING, BOOLEAN, *NUMBERS)
LISTS = tuple(f"{scalar}[]" for scalar in SCALARS)
MAX_CHARACTERS = 200_000

VARIES: Any = object()
_IN_WORDS = {STRING: "text", INTEGER: "an integer", FLOAT: "a float", NULL: "null", EMPTY: "an empty list"}


class OutsideError(Exception):
    """The query is not known to be answered as on Neo4j. The message names the construct."""


class Term(NamedTuple):
    """An expression. A list never holds a null."""

    text: str
    type: str
    nullable: bool = False
    uses: frozenset[str] = frozenset()
    """The variables of the rewritten query that it reads."""
    value: Any = VARIES
    label: str = ""
    """Of a node or relationship."""
    in_order: bool = True
    """False for a list whose order Cypher leaves open."""
    exact: bool = True
    """False for a mean or a sum of floats, whose last digits depend on the order of the rows."""

    @property
    def described(self) -> str:
        return _IN_WORDS.get(self.type, "a list" if self.type in LISTS else f"a {self.type.lower()}")


def made(text: str, kind: str, *parts: Term, nullable: bool | None = None) -> Term:
    """A term that is built of others, and by default is null only if one of them is."""
    if len(text) > MAX_CHARACTERS:
        raise OutsideError("so long an expression")
    nullable = any(part.nullable for part in parts) if nullable is None else nullable
    uses = frozenset[str]().union(*(part.uses for part in parts))
    in_order = kind not in LISTS or all(part.in_order for part in parts)
    return Term(
        text,
        kind,
        nullable,
        uses,
        in_order=in_order,
        exact=kind in (BOOLEAN, INTEGER) or all(part.exact for part in parts),
    )


def constant(value: object) -> Term:
    """A literal or a parameter."""
    if value is None:
        return Term("CAST(NULL AS STRING)", NULL, True, value=None)
    if isinstance(value, bool):
        return Term(str(value).lower(), BOOLEAN, value=value)
    if isinstance(value, int) and abs(value) < 2**63:
        return Term(f"({value})" if value < 0 else str(value), INTEGER, value=value)
    if isinstance(value, float) and math.isfinite(value):
        return Term(f"CAST('{value!r}' AS DOUBLE)", FLOAT, value=value)
    if isinstance(value, str) and not any(sign == "\0" or "\ud800" <= sign <= "\udfff" for sign in value):
        return Term("'{}'".format(value.replace("\\", "\\\\").replace("'", "\\'")), STRING, value=value)
    if isinstance(value, dict):
        return Term("", MAP, value=value)
    if isinstance(value, list | tuple):
        return listed([constant(member) for member in value])
    raise OutsideError(f"the value {repr(value)[:40]}")


def listed(members: Sequence[Term]) -> Term:
    """A list that is written out."""
    if not members:
        return Term("CAST([] AS STRING[])", EMPTY, value=[])
    if {member.type for member in members} - {members[0].type} or members[0].type not in SCALARS:
        raise OutsideError("a list of anything but texts, integers, floats or booleans alone")
    values = [member.value for member in members]
    members = [only_if(f"{member.text} IS NOT NULL", member) if member.nullable else member for member in members]
    term = made(f"[{', '.join(member.text for member in members)}]", f"{members[0].type}[]", *members, nullable=False)
    return term if VARIES in values else term._replace(value=values)


def only_if(condition: str, term: Term) -> Term:
    """The term, but Ladybug fails, by dividing by zero, on a row where it is false that the engines agree."""
    text = f"CASE WHEN 1 / CASE WHEN NOT ({condition}) THEN 0 ELSE 1 END = 1 THEN {term.text} END"
    return term._replace(text=text, value=VARIES)


def on_values(form: str, kind: str, *terms: Term) -> Term:
    """A function of three arguments or more, with `{}` for each term. After a null, Ladybug's go on giving nulls."""
    blank = {term.text: "''" if term.type == STRING else f"CAST([] AS {stored(term.type)})" for term in terms}
    text = form.format(
        *(f"coalesce({term.text}, {blank[term.text]})" if term.nullable else term.text for term in terms)
    )
    return unless_null(text, kind, *terms)


def unless_null(text: str, kind: str, *terms: Term) -> Term:
    """An expression of the terms, but null if one of them is."""
    tests = " AND ".join(f"{term.text} IS NOT NULL" for term in terms if term.nullable)
    return made(f"CASE WHEN {tests} THEN {text} END" if tests else text, kind, *terms)


def clear_of(edge: str, number: Term, result: Term) -> Term:
    """A result that would change if the number crossed an edge, which the last digits of a mean must not decide."""
    return result if number.exact else only_if(f"abs({number.text} - {edge}) > 0.00000001 * (1 + abs({edge}))", result)


def typed(term: Term, what: str, *kinds: str) -> Term:
    """The term, which must have one of these types. A null takes the first, as an empty list takes the first list."""
    if term.type in kinds:
        return term
    if term.type == NULL or (term.type == EMPTY and kinds[0] in LISTS):
        written = "NULL" if term.type == NULL else "[]"
        return term._replace(text=f"CAST({written} AS {stored(kinds[0])})", type=kinds[0])
    raise OutsideError(f"{what} with {term.described}")


def alike(terms: Sequence[Term], what: str, kinds: Sequence[str] = SCALARS) -> list[Term]:
    """The terms in one type. Ladybug would turn a number into text to compare it, where Neo4j finds them unequal."""
    known = [term for term in terms if term.type not in (NULL, EMPTY)] or terms
    found = {term.type for term in known}
    if len(found) > 1 and found <= set(NUMBERS):
        numbers = [typed(term, what, *NUMBERS) for term in terms]
        return [(whole(as_float(term)) if term.type == INTEGER else term)._replace(type=NUMBER) for term in numbers]
    if other := next((term for term in known if term.type != known[0].type), None):
        raise OutsideError(f"{what} of {known[0].described} and {other.described}")
    return [typed(term, what, typed(known[0], what, *kinds).type) for term in terms]


def as_float(term: Term) -> Term:
    """A number as a float."""
    return made(f"CAST({term.text} AS DOUBLE)", FLOAT, term) if term.type == INTEGER else term


def whole(number: Term) -> Term:
    """A float in place of an integer, which Neo4j keeps to the last digit. A float does so only below 2^53."""
    return only_if(f"abs({number.text}) < {2**53}.0", number)


def stored(kind: str) -> str:
    """The type that Ladybug holds it in."""
    return kind.replace(NUMBER, FLOAT)


def fixed(term: Term, what: str, kind: str) -> Any:
    """The value of a term that must be a constant of this type."""
    if term.type != kind or term.value is VARIES or term.value is None:
        raise OutsideError(f"{what} that is not {Term('', kind).described} written out")
    return term.value


def settled(term: Term, what: str) -> Term:
    """The term, unless its last digits are left to the engine, so that equal values might be told apart."""
    if not term.exact:
        raise OutsideError(f"{what} a mean or a sum of floats (round() it first)")
    return term


def ordered(term: Term, what: str) -> Term:
    """The term, unless it is a list whose order is left to the engine."""
    if not term.in_order:
        raise OutsideError(f"{what} a list that was collected in no stated order")
    return term
