"""Properties, comparisons, logic and arithmetic, on terms."""

from rek_graph.store import schema
from rek_graph.store.subset import functions
from rek_graph.store.subset.terms import (
    BOOLEAN,
    EMPTY,
    FLOAT,
    INTEGER,
    LISTS,
    MAP,
    NODE,
    NULL,
    NUMBER,
    RELATIONSHIP,
    STRING,
    VARIES,
    OutsideError,
    Term,
    alike,
    as_float,
    clear_of,
    constant,
    made,
    only_if,
    settled,
    typed,
    whole,
)


def property_of(owner: Term, name: str) -> Term:
    """A property that `schema/` declares, or a member of a parameter."""
    if owner.type == MAP:
        return constant(owner.value.get(name))
    if owner.type not in (NODE, RELATIONSHIP):
        raise OutsideError(f"a property of {owner.described}")
    declared = (schema.nodes() | schema.relationships())[owner.label].properties
    if name not in declared:
        raise OutsideError(f"the property {name}, which no {owner.label} has")
    return made(f"{owner.text}.`{name}`", declared[name].type, owner, nullable=owner.nullable or name != "id")


def joined(operator: str, tests: list[Term]) -> Term:
    """The tests with AND, OR or XOR between them."""
    return made(f"({f' {operator} '.join(test.text for test in tests)})", BOOLEAN, *tests)


def negated(test: Term) -> Term:
    """NOT."""
    return made(f"(NOT {test.text})", BOOLEAN, test)


def compared(left: Term, operator: str, right: Term) -> Term:
    """Two values of one type, two nodes or relationships of one label, or a list and `[]`."""
    if operator in ("=", "<>"):
        if left.label and left.label == right.label:
            left, right = functions.identity(left), functions.identity(right)
        elif left.type in LISTS and right.type == EMPTY:
            left, right = functions.call("size", [left]), constant(0)
    left, right = alike([left, right], "a comparison")
    test = made(f"({left.text} {operator} {right.text})", BOOLEAN, left, right)
    return clear_of(left.text, right, test) if left.exact else clear_of(right.text, left, test)


def is_member(term: Term, members: Term) -> Term:
    """IN. Even a null is not in an empty list."""
    if members.type == EMPTY:
        return constant(False)
    term, members = settled(term, "IN with"), typed(settled(members, "IN with"), "IN", *LISTS)
    if term.type not in (NULL, members.type[:-2]):
        raise OutsideError(f"looking for {term.described} in a list of another type")
    text = f"list_contains({members.text}, {typed(term, 'IN', members.type[:-2]).text})"
    if term.nullable and members.value is VARIES:
        text = f"({text} AND size({members.text}) > 0)"
    return made(text, BOOLEAN, term, members)


def are_members(every: bool, sought: Term, members: Term) -> Term:
    """Whether all of one list are in another, or else any is. That shows in how many the two have together."""
    sought, members = alike([sought, members], "any(), all() or none()", (f"{STRING}[]", f"{INTEGER}[]"))
    together, apart = functions.how_many_differ(sought, members), functions.how_many_differ(members)
    some = functions.how_many_differ(sought)
    if every:
        return joined("OR", [compared(together, "=", apart), compared(some, "=", constant(0))])
    return joined("AND", [compared(together, "<", calculated(some, "+", apart)), compared(some, ">", constant(0))])


def calculated(left: Term, operator: str, right: Term) -> Term:
    """Arithmetic on two numbers."""
    kinds = {left.type, right.type}
    kind = FLOAT if FLOAT in kinds else NUMBER if NUMBER in kinds else INTEGER
    if (operator, kind) in (("%", FLOAT), ("%", NUMBER), ("/", NUMBER)):
        raise OutsideError(f"{operator} with a number that may be a float")
    if kind != INTEGER:
        left, right = as_float(left), as_float(right)
        if operator == "/":  # the engines sort and compare NaN differently
            right = only_if(f"{right.text} <> 0", right)
    result = made(f"({left.text} {operator} {right.text})", kind, left, right)
    return whole(result) if kind == NUMBER else result
