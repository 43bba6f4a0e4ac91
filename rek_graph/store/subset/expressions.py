"""Typing an expression of the grammar, and writing it for Ladybug. Each rule has the function of its name."""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from lark import Tree

from rek_graph.store.subset import functions
from rek_graph.store.subset.operators import are_members, calculated, compared, is_member, joined, negated, property_of
from rek_graph.store.subset.regexes import for_re2
from rek_graph.store.subset.terms import (
    BOOLEAN,
    INTEGER,
    LISTS,
    NODE,
    NUMBERS,
    RELATIONSHIP,
    SCALARS,
    STRING,
    VARIES,
    OutsideError,
    Term,
    alike,
    constant,
    fixed,
    listed,
    made,
    on_values,
    only_if,
    ordered,
    typed,
    unless_null,
)


class Syntax(Tree[Any]):
    """A rule of the grammar, with its parts in their order. A part that is left out is None."""

    children: list[Any]


_ESCAPE = re.compile(r"\\(u[0-9a-fA-F]{4}|.)", re.DOTALL)
_ESCAPED = {"t": "\t", "b": "\b", "n": "\n", "r": "\r", "f": "\f", "'": "'", '"': '"', "\\": "\\"}


def name_of(token: str) -> str:
    """A name without its backticks."""
    return token.strip("`")


@dataclass(frozen=True)
class Namespace:
    """What an expression may refer to. Calling it with an expression gives the term."""

    parameters: Mapping[str, Any]
    fresh: Iterator[str]
    """Names for the rewritten query, where no two differ in case alone and none is a keyword."""
    subquery: Callable[["Namespace", Syntax, Syntax | None], Term] | None
    names: Mapping[str, Term] = field(default_factory=dict)
    known: Mapping[Syntax, Term] = field(default_factory=dict)
    """The expressions that a projection has already worked out."""
    branch: tuple[Term, ...] = ()
    """What is true in this branch of a CASE. Ladybug also works a branch out for the rows that do not take it."""

    def __call__(self, tree: Syntax) -> Term:
        if self.known and tree in self.known:
            return self.known[tree]
        term: Term = getattr(self, f"_{tree.data}")(*tree.children)
        return term

    def condition(self, tree: Syntax) -> Term:
        """The term of an expression that is tested, which alone may be a bare pattern."""
        if tree.data == "bracketed":
            return self.condition(tree.children[0])
        if tree.data == "exists_path":
            return self._path_exists(tree.children[0])
        return typed(self(tree), "a condition", BOOLEAN)

    def _bracketed(self, inner: Syntax) -> Term:
        return self(inner)

    def _variable(self, token: str) -> Term:
        if token.lower() in ("inf", "infinity", "nan"):
            raise OutsideError(f"{token}, which is a number in Cypher (as a name, write it `{token}`)")
        if name_of(token) not in self.names:
            hint = " (with an aggregate or DISTINCT, make it a column of its own)" if self.known else ""
            raise OutsideError(f"the name {token}, which is not defined there{hint}")
        return self.names[name_of(token)]

    def _literal(self, token: Any) -> Term:
        def unescaped(escape: re.Match[str]) -> str:
            if escape[1] in "uU":
                raise OutsideError(f"the escape {escape[0]}")
            return chr(int(escape[1][1:], 16)) if len(escape[1]) > 1 else _ESCAPED.get(escape[1], escape[0])

        if token.type == "STRING":
            return constant(_ESCAPE.sub(unescaped, token[1:-1]))
        words = {"TRUE": True, "FALSE": False, "NULL": None}
        return constant(words[token.type] if token.type in words else (float if "." in token else int)(token))

    def _parameter(self, token: str) -> Term:
        if token[1:] not in self.parameters:
            raise OutsideError(f"{token}, which has no value")
        return constant(self.parameters[token[1:]])

    def _listed(self, *members: Syntax) -> Term:
        return listed(list(map(self, members)))

    def _property(self, owner: Syntax, token: str) -> Term:
        return property_of(self(owner), name_of(token))

    def _logic(self, left: Syntax, operator: str, right: Syntax) -> Term:
        return joined(operator.upper(), [self.condition(left), self.condition(right)])

    def _negated(self, inner: Syntax) -> Term:
        return negated(self.condition(inner))

    def _comparison(self, *parts: Any) -> Term:
        terms = list(map(self, parts[::2]))
        tests = list(map(compared, terms, parts[1::2], terms[1:]))
        return joined("AND", tests) if tests[1:] else tests[0]

    def _is_null(self, inner: Syntax, negation: str | None) -> Term:
        term = functions.identity(typed(self(inner), "IS NULL", *SCALARS, *LISTS, NODE, RELATIONSHIP))
        return made(f"({term.text} IS {'NOT ' if negation else ''}NULL)", BOOLEAN, term, nullable=False)

    def _member(self, left: Syntax, right: Syntax) -> Term:
        term = self(left)
        if right.data == "listed" and any(
            member.data != "literal" or member.children[0].type == "NULL" for member in right.children
        ):
            return joined("OR", [compared(term, "=", self(member)) for member in right.children])
        return is_member(term, self(right))

    def _text_test(self, left: Syntax, operator: str, right: Syntax) -> Term:
        whole, part = (typed(self(side), operator.upper(), STRING) for side in (left, right))
        test = {"STARTS": "starts_with", "ENDS": "ends_with", "CONTAINS": "contains"}[operator.upper()]
        text = f"{test}({whole.text}, {part.text})"
        if test == "contains" and (part.value is VARIES or not part.value):  # Ladybug finds '' in no text
            text = f"({text} OR starts_with({whole.text}, {part.text}))"
        return made(text, BOOLEAN, whole, part)

    def _matches(self, left: Syntax, right: Syntax) -> Term:
        text, pattern = typed(self(left), "=~", STRING), for_re2(fixed(self(right), "a pattern", STRING))
        # A pattern that RE2 does not compile, because it is too large, does not even match this.
        compiles = functions.full_match(constant(""), f"|{pattern}")
        return only_if(compiles, made(functions.full_match(text, pattern), BOOLEAN, text))

    def _arithmetic(self, left: Syntax, operator: str, right: Syntax) -> Term:
        terms = self(left), self(right)
        if operator == "+" and STRING in (term.type for term in terms):
            first, second = (functions.call("toString", [typed(term, "+", STRING, INTEGER)]) for term in terms)
            return unless_null(f"concat({first.text}, {second.text})", STRING, first, second)
        first, second = (typed(term, operator, *NUMBERS) for term in terms)
        if operator in "/%" and self.branch and second.uses:
            taken = joined("AND", list(self.branch))
            second = made(f"CASE WHEN {taken.text} THEN {second.text} ELSE 1 END", second.type, second, taken)
        return calculated(first, operator, second)

    def _negative(self, inner: Syntax) -> Term:
        term = typed(self(inner), "-", *NUMBERS)
        return constant(-term.value) if term.value not in (VARIES, None) else calculated(constant(0), "-", term)

    def _index(self, members: Syntax, index: Syntax) -> Term:
        return functions.member_at(self(members), self(index))

    def _slice(self, whole: Syntax, start: Syntax | None, stop: Syntax | None) -> Term:
        members = ordered(typed(self(whole), "a slice", *LISTS), "a slice of")
        first, last = (
            fixed(self(end), "an index", INTEGER) if end else open for end, open in ((start, 0), (stop, 2**31))
        )
        if not 0 <= first < last:
            raise OutsideError("a slice that is empty or counts from the end")
        return on_values(f"list_slice({{}}, {first + 1}, {last})", members.type, members)

    def _call(self, name: str, distinct: str | None, *arguments: Any) -> Term:
        if name.lower() in functions.AGGREGATES or distinct or arguments == ("*",):
            raise OutsideError(f"{name}() in that place")
        if name.lower() == "exists" and [argument.data for argument in arguments] == ["exists_path"]:
            return self.condition(arguments[0])
        return functions.call(name, list(map(self, arguments)))

    def _case(self, subject: Syntax | None, *branches: Any) -> Term:
        *pairs, otherwise = branches
        if subject and any(self(when).nullable for when in pairs[::2]):
            raise OutsideError("a WHEN that may be null")
        tests = [compared(self(subject), "=", self(when)) if subject else self.condition(when) for when in pairs[::2]]
        results, passed = [], self.branch
        for test, then in zip(tests, pairs[1::2], strict=True):
            results.append(replace(self, branch=(*passed, test))(then))
            passed += (made(f"(NOT coalesce({test.text}, false))", BOOLEAN, test),)
        results = alike([*results, replace(self, branch=passed)(otherwise) if otherwise else constant(None)], "CASE")
        whens = " ".join(f"WHEN {test.text} THEN {result.text}" for test, result in zip(tests, results, strict=False))
        nullable = any(result.nullable for result in results)
        return made(f"CASE {whens} ELSE {results[-1].text} END", results[0].type, *tests, *results, nullable=nullable)

    def _quantified(self, quantifier: str, token: str, over: Syntax, test: Syntax) -> Term:
        """The test is written out for each member of the list, unless it only looks for the member in another."""
        word, members = quantifier.rstrip("( \t\r\n").lower(), self(over)
        if isinstance(members.value, list):
            scopes = (replace(self, names={**self.names, name_of(token): constant(v)}, known={}) for v in members.value)
            tests = [scope.condition(test) for scope in scopes]
            found = joined("AND" if word == "all" else "OR", tests) if tests else constant(word == "all")
        elif test.data == "member" and test.children[0] == Syntax("variable", [token]):
            others = replace(self, names={n: t for n, t in self.names.items() if n != name_of(token)}, known={})
            found = are_members(word == "all", members, others(test.children[1]))
        else:
            raise OutsideError(f"{word}() over a list that is not written out, unless its test is `{token} IN` another")
        return negated(found) if word == "none" else found

    def _comprehension(self, *parts: Any) -> Term:
        """Ladybug's list_filter and list_transform misread the names from outside them, or crash."""
        raise OutsideError("a list comprehension (UNWIND the list instead)")

    def _subquery(self, opening: str, paths: Syntax, where: Syntax | None) -> Term:
        if self.subquery is None:
            raise OutsideError("a subquery in that place")
        inner, counts = self.subquery(self, paths, where), opening.lower().startswith("count")
        text = f"{'COUNT' if counts else 'EXISTS'} {{ {inner.text} }}"
        return made(text, INTEGER if counts else BOOLEAN, inner, nullable=False)

    def _exists_path(self, path: Syntax) -> Term:
        raise OutsideError("a pattern as a value")

    def _path_exists(self, path: Syntax) -> Term:
        for element in (*path.find_data("first_node"), *path.find_data("node"), *path.find_data("detail")):
            if (name := element.children[0]) and name_of(str(name)) not in self.names:
                raise OutsideError(f"the name {name}, which is not defined there")
        return self._subquery("exists", Syntax("paths", [Syntax("path", [None, *path.children])]), None)
