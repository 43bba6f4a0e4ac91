"""Writing one query for Ladybug, clause by clause."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from enum import Enum, auto
from itertools import count
from typing import Any

from rek_graph.store.subset import functions, patterns
from rek_graph.store.subset.expressions import Namespace, Syntax, name_of
from rek_graph.store.subset.terms import (
    BOOLEAN,
    INTEGER,
    LISTS,
    MAP,
    PATH,
    SCALARS,
    STRING,
    VARIES,
    OutsideError,
    Term,
    constant,
    fixed,
    made,
    ordered,
    settled,
    typed,
)


class _Order(Enum):
    """What is known of the order of the rows."""

    START = auto()  # there is one row, or what UNWIND made of it
    SORTED = auto()
    OPEN = auto()  # Cypher leaves it to the engine
    LOST = auto()  # Neo4j would keep an earlier order, and Ladybug would not


class _Columns:
    """The items of one WITH or RETURN. Each expression stands once, because Ladybug takes equal ones for one."""

    def __init__(self, scope: Namespace) -> None:
        self._fresh, self.names = scope.fresh, dict[str, str]()

    def add(self, term: Term) -> Term:
        """The term as the next clause knows it."""
        if term.type == MAP:
            raise OutsideError("a map")
        if term.text not in self.names:
            self.names[term.text] = term.text if term.text in term.uses else next(self._fresh)
        name = self.names[term.text]
        return term._replace(text=name, uses=frozenset([name]), value=VARIES)

    def keys(self, terms: dict[str, Term]) -> dict[str, Term]:
        """Adds what rows are grouped by. Ladybug groups wrongly by a constant, which tells no rows apart anyway."""
        if any(settled(term, "grouping by").type == PATH for term in terms.values()):
            raise OutsideError("grouping by a path")
        if any(term.label and term.nullable for term in terms.values()):
            raise OutsideError("grouping by a node or relationship that an OPTIONAL MATCH may have left null")
        return {name: self.add(ordered(term, "grouping by")) if term.uses else term for name, term in terms.items()}

    def __str__(self) -> str:
        return ", ".join(text if text == name else f"{text} AS {name}" for text, name in self.names.items())


class Rewriting:
    """A query without UNION. `columns` has each returned name, with its term and its place in Ladybug's rows."""

    def __init__(self, source: str, part: Syntax, parameters: Mapping[str, Any]) -> None:
        self._source, self._clauses, self._order = source, list[str](), _Order.START
        self._scope = Namespace(parameters, (f"v{number}" for number in count()), patterns.subquery)
        self.columns: dict[str, tuple[Term, int]] = {}
        self.cuts_early = False
        self._unwound = False  # since the rows were last sorted or made one
        for clause in part.children:
            getattr(self, f"_{clause.data}")(*clause.children)
        self.text = "\n".join(self._clauses)

    def _bind(self, names: Mapping[str, Term]) -> None:
        self._scope = replace(self._scope, names=names)

    def _shuffle(self) -> None:
        self._order = _Order.LOST if self._order in (_Order.SORTED, _Order.LOST) else _Order.OPEN

    def _match(self, optional: str | None, paths: Syntax, where: Syntax | None) -> None:
        text, names = patterns.match(self._scope, optional, paths, where)
        self._clauses.append(text)
        self._bind({**self._scope.names, **names})
        self._shuffle()

    def _unwind(self, expression: Syntax, token: str) -> None:
        members, name = typed(self._scope(expression), "UNWIND", *LISTS), next(self._scope.fresh)
        if name_of(token) in self._scope.names:
            raise OutsideError(f"a second use of the name {token}")
        self._clauses.append(f"UNWIND {members.text} AS {name}")
        self._bind(
            {
                **self._scope.names,
                name_of(token): Term(name, members.type[:-2], uses=frozenset([name]), exact=members.exact),
            }
        )
        # Ladybug repeats a whole batch for each member, and not each row, unless the list is made from that row.
        if self._order is not _Order.OPEN and (self._unwound or (self._order is _Order.SORTED and not members.uses)):
            self._order = _Order.LOST
        elif not members.in_order:
            self._shuffle()
        self._unwound = True

    def _with(self, projection: Syntax, where: Syntax | None) -> None:
        self._project("WITH", where, *projection.children)
        if where:
            self._clauses.append(f"WITH * WHERE {self._scope.condition(where).text}")
            self._after_subqueries(where)

    def _result(self, projection: Syntax) -> None:
        self._project("RETURN", None, *projection.children)

    def _project(
        self, word: str, where: Syntax | None, distinct: str | None, items: Syntax, order: Syntax | None, *cut: Any
    ) -> None:
        named = dict(self._items(word, items))
        renamed = {name for name, tree in named.items() if _names(tree) != {name} or tree.data != "variable"}
        for tree in filter(None, (where, *(key.children[0] for key in (order.children if order else ())))):
            _require_one_meaning(_bare(tree), named.values(), renamed)
        if aggregates := [call for tree in named.values() for call in _aggregates(tree)]:
            terms = self._aggregate(named, aggregates)
        else:
            terms = {name: self._scope(tree) for name, tree in named.items()}
            self._after_subqueries(items)
        if distinct and not aggregates:
            terms = self._distinct(terms)
        if distinct or aggregates:  # ORDER BY then sees only the items, by name or as they are written
            known = {tree: terms[name] for name, tree in named.items() if renamed.isdisjoint(_names(tree))}
            sorting = replace(self._scope, names=terms, known=known, subquery=None)
        else:
            sorting = replace(self._scope, names={**self._scope.names, **terms}, subquery=None)
        columns = _Columns(self._scope)
        projected = {name: columns.add(term) for name, term in terms.items()}
        self._bind({name: projected[name] if term.uses else term for name, term in terms.items()})
        if word == "RETURN":
            self.columns = {name: (term, list(columns.names).index(term.text)) for name, term in terms.items()}
        keys: dict[str, str] = {}
        for key in order.children if order else ():
            tree, direction = key.children
            if (term := typed(sorting(tree), "ORDER BY", *SCALARS)).uses:
                way = "DESC" if str(direction).upper().startswith("DESC") else "ASC"
                for part in _without_null(term):
                    keys.setdefault(columns.add(part).text, way)
        if word == "WITH" and any(cut) and not any(term.uses for term in terms.values()):  # Ladybug keeps every row
            raise OutsideError("a SKIP or LIMIT in a WITH of constants alone")
        ending = self._ending(word, [f"{name} {direction}" for name, direction in keys.items()], *cut)
        self._clauses.append(f"{word} {columns}{ending}")

    def _ending(self, word: str, keys: list[str], skip: Syntax | None, limit: Syntax | None) -> str:
        skipped, most = (
            fixed(self._scope(tree), "a SKIP or LIMIT", INTEGER) if tree else None for tree in (skip, limit)
        )
        if not all(0 <= (number or 0) < 2**31 for number in (skipped, most)):
            raise OutsideError("a SKIP or LIMIT that is negative or over 2,000 million")
        if keys:
            self._order, self._unwound = _Order.SORTED, False
        elif (skip or limit) and self._order is _Order.LOST:
            raise OutsideError("a SKIP or LIMIT that relies on an order from before a MATCH, UNWIND or aggregate")
        self.cuts_early |= word == "WITH" and bool(skip or limit)
        text = f" ORDER BY {', '.join(keys)}" if keys else ""
        text += f" SKIP {skipped or 0}" if skipped or (keys and word == "WITH" and not limit) else ""
        text += f" LIMIT {most}" if limit else ""
        # Without this, Ladybug drops an ORDER BY that an aggregate follows.
        return text + (f" UNWIND [1] AS {next(self._scope.fresh)}" if keys and word == "WITH" else "")

    def _items(self, word: str, items: Syntax) -> Iterator[tuple[str, Syntax]]:
        found = [(name, Syntax("variable", [name])) for name in sorted(self._scope.names) if items.children[0] == "*"]
        for item in (item for item in items.children if item != "*"):
            tree, alias = _bare(item.children[0]), item.children[1]
            if not alias and tree.data != "variable" and word == "WITH":
                raise OutsideError("an expression in WITH without AS")
            spelled = self._source[item.meta.start_pos : item.meta.end_pos]
            found.append((name_of(alias or tree.children[0]) if alias or tree.data == "variable" else spelled, tree))
        if len(dict(found)) < max(len(found), 1):
            raise OutsideError("two columns of one name, or none")
        return iter(found)

    def _aggregate(self, named: dict[str, Syntax], calls: list[Syntax]) -> dict[str, Term]:
        columns = _Columns(self._scope)
        keys = columns.keys({name: self._scope(tree) for name, tree in named.items() if not any(_aggregates(tree))})
        known = {named[name]: key for name, key in keys.items() if named[name].data in ("variable", "property")}
        for call in calls:
            self._after_subqueries(call)
        for name in keys:
            self._after_subqueries(named[name])
        for call in calls:
            name, distinct, *arguments = call.children
            wanted = 1 + name.lower().startswith("percentile")
            if len(arguments) != wanted or (arguments == ["*"] and (distinct or name.lower() != "count")):
                raise OutsideError(f"{name}() with these arguments")
            if name.lower() == "collect" and self._order is _Order.LOST:
                raise OutsideError("a collect() that relies on an order from before a MATCH, UNWIND or aggregate")
            if name.lower() == "collect" and distinct and self._order is not _Order.OPEN:
                raise OutsideError("collect(DISTINCT) of sorted rows")
            if arguments == ["*"]:
                known[call] = columns.add(Term("count(*)", INTEGER))
                continue
            term, finished = functions.aggregate(name.lower(), bool(distinct), *map(self._scope, arguments))
            in_order = name.lower() != "collect" or self._order is not _Order.OPEN
            known[call] = finished(columns.add(term))._replace(in_order=in_order)
        rows = columns.add(Term("count(*)", INTEGER)) if keys and not any(key.uses for key in keys.values()) else None
        if list(columns.names) == ["count(*)"]:  # or Ladybug takes short cuts that have not been compared
            self._clauses.append(f"UNWIND [1] AS {next(self._scope.fresh)}")
        self._clauses.append(f"WITH {columns}" + (f" WHERE {rows.text} > 0" if rows else ""))  # no rows, no group
        if keys:
            self._shuffle()
        else:
            self._order, self._unwound = _Order.START, False
        grouped = replace(self._scope, names={}, known=known, subquery=None)
        return {name: keys[name] if name in keys else grouped(tree) for name, tree in named.items()}

    def _distinct(self, terms: dict[str, Term]) -> dict[str, Term]:
        columns = _Columns(self._scope)
        terms = columns.keys(terms)
        if not columns.names:
            raise OutsideError("DISTINCT of constants alone")
        self._clauses.append(f"WITH DISTINCT {columns}")
        self._shuffle()
        return terms

    def _after_subqueries(self, tree: Syntax) -> None:
        """Ladybug answers a subquery with a join, which keeps no order."""
        if any(inner.data in ("subquery", "exists_path") for inner in tree.iter_subtrees()):
            self._shuffle()


def _without_null(key: Term) -> list[Term]:
    """Keys that sort as this one does. With a null among thousands of rows, Ladybug misplaces some, or cuts others."""
    if not key.nullable:
        return [key]
    blank = constant({STRING: "", BOOLEAN: False, INTEGER: 0}.get(key.type, 0.0))
    return [made(f"({key.text} IS NULL)", BOOLEAN, key, nullable=False), functions.call("coalesce", [key, blank])]


def _bare(tree: Syntax) -> Syntax:
    return _bare(tree.children[0]) if tree.data == "bracketed" else tree


def _names(tree: Syntax) -> set[str]:
    return {name_of(str(variable.children[0])) for variable in tree.find_data("variable")}


def _require_one_meaning(tree: Syntax, items: Iterable[Syntax], renamed: set[str]) -> None:
    """In `-x AS x ORDER BY -x`, Neo4j takes the key for the item that it repeats, and so reads the former x."""
    for item in items:
        if tree.data == item.data != "variable" and (twofold := renamed & _names(tree) & _names(item)):
            raise OutsideError(f"an ORDER BY or WHERE in which {min(twofold)} may have its old meaning or its new one")


def _aggregates(tree: Syntax) -> Iterator[Syntax]:
    """The outermost calls of aggregates."""
    if tree.data == "call" and tree.children[0].lower() in functions.AGGREGATES:
        yield tree
    elif tree.data != "quantified":
        yield from (call for child in tree.children if isinstance(child, Syntax) for call in _aggregates(child))
