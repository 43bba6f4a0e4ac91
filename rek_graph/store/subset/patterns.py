"""MATCH and subqueries. Every node is given its one label and every relationship its one type, from `schema/`."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations
from typing import Any, NamedTuple

from rek_graph.store import schema
from rek_graph.store.subset.expressions import Namespace, Syntax, name_of
from rek_graph.store.subset.operators import compared, joined, property_of
from rek_graph.store.subset.terms import BOOLEAN, NODE, PATH, RELATIONSHIP, OutsideError, Term, made

MOST_HOPS = 60_000
"""Ladybug counts hops in 16 bits. `answers` checks that no book has more words."""

_NO_PROPERTY = re.compile(r"\{ MATCH |offset\(id\(")
_STRICT = ("variable", "property", "literal", "parameter", "arithmetic", "negative", "bracketed")


class _Step(NamedTuple):
    left: str
    right: str
    name: str
    type: str | None
    directions: tuple[bool, ...]
    """Whether it may point to the right, to the left, or either way."""
    hops: str


class _Pattern:
    """The paths of one MATCH, with the conditions that their braces and their WHERE hold."""

    def __init__(self, outer: Namespace, paths: Syntax, where: Syntax | None) -> None:
        self.outer, self.steps = outer, list[_Step]()
        self.labels: dict[str, str | None] = {}
        self.bound: set[str] = set()
        self._variables: dict[str, tuple[str, str]] = {}
        self.braces: list[tuple[str, Syntax]] = []
        self.tests = list(_conjuncts(where))
        chains = [self._path(*path.children) for path in paths.children]
        arrows = self._resolve()
        self.elements = {
            name: Term(name, RELATIONSHIP if name in arrows else NODE, uses=frozenset([name]), label=str(label))
            for name, label in self.labels.items()
        }
        self.names = {
            variable: Term(name, PATH, uses=frozenset([name])) if kind == PATH else self.elements[name]
            for variable, (name, kind) in self._variables.items()
        }
        for chain in (chain for start, chain in chains if start):
            if len(chain) > 3 and any(step.name in chain and step.hops.startswith("*0") for step in self.steps):
                raise OutsideError("a named path with a part of no steps")  # Ladybug lists that part's node twice
            for members in (chain[::2], chain[1::2]):
                _require_one_type_for_each_property({self.elements[name].label for name in members})
        written = {name: f"({name})" if name in self.bound else f"({name}:{self.labels[name]})" for name in self.labels}
        self.text = ", ".join(start + "".join((written | arrows)[name] for name in chain) for start, chain in chains)

    def conditions(self, scope: Namespace) -> list[Term]:
        """What must all be true of a match."""
        found = [scope.condition(test) for test in self.tests]
        for name, braces in self.braces:
            for key, value in zip(braces.children[::2], braces.children[1::2], strict=True):
                found.append(compared(property_of(self.elements[name], name_of(key)), "=", scope(value)))
        # Neo4j uses a relationship once in a MATCH, and Ladybug as often as it fits.
        for one, other in combinations(self.steps, 2):
            if {one.left, one.right} == {other.left, other.right}:
                raise OutsideError("two relationships between the same two nodes")
            if self.labels[one.name] == self.labels[other.name]:
                if one.hops or other.hops:
                    raise OutsideError("a path of variable length beside another relationship of its type")
                found.append(compared(self.elements[one.name], "<>", self.elements[other.name]))
        return found

    def _path(self, variable: str | None, first: Syntax, *rest: Syntax) -> tuple[str, list[str]]:
        chain = [self._node(*first.children)]
        if not rest and chain[0] in self.bound:
            raise OutsideError("a pattern that only repeats a node")
        for relationship, node in zip(rest[::2], rest[1::2], strict=True):
            leftward, detail, rightward = relationship.children
            token, kind, hops, braces, where = detail.children
            name, right = self._new(token, RELATIONSHIP), self._node(*node.children)
            if (leftward and rightward) or right == chain[-1] or (hops and (token or braces or where)):
                raise OutsideError("a loop, or a name or properties on a path of variable length")
            directions = (True,) if rightward else (False,) if leftward else (True, False)
            self.steps.append(_Step(chain[-1], right, name, kind and name_of(kind), directions, _hops(hops)))
            self.braces += [(name, braces)] if braces else []
            self.tests += _conjuncts(where)
            chain += [name, right]
        return f"{self._new(variable, PATH)} = " if variable else "", chain

    def _new(self, token: str | None, kind: str) -> str:
        name = next(self.outer.fresh)
        if token:
            if name_of(token) in self._variables or name_of(token) in self.outer.names:
                raise OutsideError(f"a second use of the name {token} in a pattern")
            self._variables[name_of(token)] = name, kind
        return name

    def _node(self, token: str | None, label: str | None, braces: Syntax | None, where: Syntax | None) -> str:
        variable, label = name_of(token or ""), label and name_of(label)
        if (earlier := self.outer.names.get(variable)) and earlier.type == NODE:
            if earlier.nullable:
                raise OutsideError(
                    f"a pattern that goes on from {token}, which an OPTIONAL MATCH may have left null "
                    "(one OPTIONAL MATCH may have the whole path)"
                )
            name, self.labels[earlier.text] = earlier.text, earlier.label
            self.bound.add(name)
        else:
            name, kind = self._variables.get(variable, ("", ""))
            name = name if kind == NODE else self._new(token, NODE)
        if label and label not in schema.nodes():
            raise OutsideError(f"the label {label}, which no node has")
        if label and self.labels.get(name) not in (None, label):
            raise OutsideError(f"a node that is both {self.labels[name]} and {label}")
        self.labels[name] = label or self.labels.get(name)
        self.braces += [(name, braces)] if braces else []
        self.tests += _conjuncts(where)
        return name

    def _resolve(self) -> dict[str, str]:
        """Narrows each step down to one declaration, whose ends then narrow its neighbours. Gives their arrows."""
        if any(step.hops and not (self.labels[step.left] or self.labels[step.right]) for step in self.steps):
            raise OutsideError("a path of variable length between nodes without a label")
        arrows: dict[str, str] = {}
        for step in self.steps * len(self.steps):
            if step.name not in arrows and len(fitting := list(self._fitting(step))) == 1:
                kind, rightward, self.labels[step.left], self.labels[step.right] = fitting[0]
                self.labels[step.name], inside = kind, f"-[{step.name}:{kind}{step.hops}]-"
                arrows[step.name] = f"{inside}>" if rightward else f"<{inside}"
                # NEXT makes chains, where no walk in one direction can use a relationship twice.
                if step.hops and (step.type, len(step.directions)) != ("NEXT", 1):
                    raise OutsideError("a path of variable length that does not follow NEXT in one direction")
        for step in self.steps:
            if step.type and step.type not in schema.relationships():
                raise OutsideError(f"the type {step.type}, which no relationship has")
            if step.name not in arrows and not any(self._fitting(step)):
                raise OutsideError(f"a relationship {step.type or ''} that does not run that way between those nodes")
        if len(arrows) < len(self.steps) or None in self.labels.values():
            raise OutsideError("a pattern that leaves a label, a type or a direction open (name them in it)")
        return arrows

    def _fitting(self, step: _Step) -> Iterator[tuple[str, bool, str, str]]:
        for declared in schema.relationships().values():
            for rightward in step.directions if step.type in (None, declared.name) else ():
                left, right = (declared.source, declared.target)[:: 1 if rightward else -1]
                if self.labels[step.left] in (None, left) and self.labels[step.right] in (None, right):
                    yield declared.name, rightward, left, right


def match(scope: Namespace, optional: str | None, paths: Syntax, where: Syntax | None) -> tuple[str, dict[str, Term]]:
    """The clause, and the variables that it adds."""
    if optional:
        pattern, term = _closed(scope, paths, where)
        return f"OPTIONAL {term.text}", {name: new._replace(nullable=True) for name, new in pattern.names.items()}
    pattern = _Pattern(scope, paths, where)
    conditions = pattern.conditions(replace(scope, names={**scope.names, **pattern.names}))
    # Ladybug misjudges a filter between two steps. One on nodes' properties is never there, as it reads them by a join.
    nodes = {name for name, element in pattern.elements.items() if element.type == NODE}
    others = {term.text for term in pattern.names.values()} | pattern.elements.keys()
    early = [
        test
        for test in conditions
        if test.uses & nodes and not test.uses & (others - nodes) and not _NO_PROPERTY.search(test.text)
    ]
    later = [test for test in conditions if test not in early]
    return f"MATCH {pattern.text}{_where(early)}" + (f" WITH *{_where(later)}" if later else ""), pattern.names


def subquery(scope: Namespace, paths: Syntax, where: Syntax | None) -> Term:
    """What stands in the braces of EXISTS or COUNT."""
    return _closed(scope, paths, where)[1]


def _closed(scope: Namespace, paths: Syntax, where: Syntax | None) -> tuple[_Pattern, Term]:
    """A pattern whose conditions cannot be put off until after it."""
    pattern = _Pattern(scope, paths, where)
    if not scope.names or len(paths.children) > 1 or paths.children[0].children[0]:
        raise OutsideError("an OPTIONAL MATCH or subquery with a named path or several, or with nothing before it")
    conditions = pattern.conditions(replace(scope, names={**scope.names, **pattern.names}, known={}, subquery=None))
    missing = {term.text for term in scope.names.values() if term.label and term.nullable}
    if any(test.uses & missing or not test.uses & (pattern.elements.keys() - pattern.bound) for test in conditions):
        raise OutsideError("a condition in an OPTIONAL MATCH or subquery on earlier names alone, or on a missing node")
    # Ladybug finds the matches for each distinct outer value and joins them back, which loses those of a null.
    for test in (*pattern.tests, *(value for _, braces in pattern.braces for value in braces.children[1::2])):
        if not _fails_on_null(test) and any(_nullable_leaves(scope, test)):
            raise OutsideError("a condition in an OPTIONAL MATCH or subquery that may hold for an earlier null")
    term = made(f"MATCH {pattern.text}{_where(conditions)}", BOOLEAN, *conditions, *pattern.elements.values())
    return pattern, term._replace(uses=term.uses - (pattern.elements.keys() - pattern.bound))


def _require_one_type_for_each_property(labels: set[str]) -> None:
    """Ladybug gives a path's nodes one layout, and misreads a value or crashes if a name has two types in it."""
    declarations, types = schema.nodes() | schema.relationships(), dict[str, str]()
    for label in sorted(labels):
        for name, declared in declarations[label].properties.items():
            if types.setdefault(name, declared.type) != declared.type:
                raise OutsideError(f"a named path in which the property {name} has two types")


def _fails_on_null(test: Syntax) -> bool:
    """Whether it is never true if a value in it is null."""
    if test.data in ("bracketed", "negated"):
        return _fails_on_null(test.children[0]) and (test.data == "bracketed" or not any(test.find_data("member")))
    operands = [inner for child in test.children if isinstance(child, Syntax) for inner in child.iter_subtrees()]
    written_out = all(not any(listed.find_data("variable")) for listed in test.find_data("listed"))
    plain = all(inner.data in (*_STRICT, "listed") for inner in operands) and written_out
    chained = test.data == "comparison" and len(test.children) > 3  # `NOT 2 < 1 < null` is true
    return plain and not chained and test.data in (*_STRICT, "comparison", "member", "text_test", "matches")


def _nullable_leaves(outer: Namespace, tree: Syntax) -> Iterator[bool]:
    owner = tree.children[0] if tree.data == "property" else tree
    if owner.data == "variable":
        yield name_of(owner.children[0]) in outer.names and outer(tree).nullable
    else:
        yield from (
            leaf for child in tree.children if isinstance(child, Syntax) for leaf in _nullable_leaves(outer, child)
        )


def _where(conditions: list[Term]) -> str:
    return f" WHERE {joined('AND', conditions).text}" if conditions else ""


def _conjuncts(test: Syntax | None) -> Iterator[Syntax]:
    if test and test.data == "logic" and test.children[1].upper() == "AND":
        yield from (*_conjuncts(test.children[0]), *_conjuncts(test.children[2]))
    elif test:
        yield test


def _hops(hops: Any) -> str:
    if not hops:
        return ""
    least, dots, most = [*hops.children, None][:3]
    least, most = int(least or 1), int((most if dots else least) or MOST_HOPS)
    if not least <= most or not 0 < most <= MOST_HOPS:
        raise OutsideError(f"a path of {least} to {most} steps")
    return f"*{least}..{most}"
