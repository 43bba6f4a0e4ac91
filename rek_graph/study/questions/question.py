"""A question is one file of Cypher, whose opening comment describes it and declares its parameters."""

import json
import re
from collections.abc import Iterable, Mapping
from difflib import get_close_matches
from functools import lru_cache
from importlib.resources import files
from itertools import pairwise, takewhile
from pathlib import Path
from typing import Any, NamedTuple

from rek_graph.errors import InputError, RekError
from rek_graph.files import StrPath, read_lines
from rek_graph.model.passage import Passage
from rek_graph.store.guard import read_only
from rek_graph.store.syntax import pieces
from rek_graph.study.questions.parameters import RESOLVED_FROM, SELECTION, TYPES, Parameter

SUFFIX = ".cypher"

_DECLARATION = re.compile(
    r"\$(\w+)\s*\(\s*([\w| -]+?)\s*(?:=\s*(.*?)\s*|,\s*(optional|several)\s*)?\)\s*(?::\s*(.*))?", re.I
)
_CHART = re.compile(r"chart:\s*(\w+)\s+by\s+(\w+(?:\s*,\s*\w+)*)(?:\s*:\s*(.+))?", re.I)


class Chart(NamedTuple):
    """The columns that give the bars their lengths and their names, and a `title` to replace the summary."""

    value: str
    labels: tuple[str, ...]
    title: str = ""


class Question(NamedTuple):
    """A query that has been found to only read. `cypher` is its whole text, header included.

    `undeclared` are the names in it that the selection gives values to.
    """

    name: str
    summary: str
    description: str
    parameters: tuple[Parameter, ...]
    chart: Chart | None
    cypher: str
    undeclared: tuple[str, ...] = ()

    def values(self, given: Mapping[str, object]) -> dict[str, Any]:
        """The value of every parameter, from those that were given and the defaults."""
        names = [parameter.name for parameter in self.parameters]
        if unknown := sorted(given.keys() - set(names)):
            raise RekError(f"{self.name} has no parameter {unknown[0]}; it takes {', '.join(names) or 'none'}")
        values = {parameter.name: parameter.value(given.get(parameter.name)) for parameter in self.parameters}
        for word, piece in pairwise(pieces(self.cypher)):
            value = values.get(piece.text[1:]) if piece.kind == "parameter" else None
            if word.text.upper() in ("LIMIT", "SKIP") and isinstance(value, int) and value < 0:
                raise RekError(f"{piece.text[1:]} must be 0 or more, not {value}")
        return values

    @property
    def own(self) -> dict[str, Parameter]:
        """By name, the parameters that it declares. The others are words of the selection."""
        return {one.name: one for one in self.parameters if not any(one is word for word in SELECTION)}

    def of_type(self, kind: str, values: Mapping[str, Any]) -> list[Any]:
        """The values of one type that are not left out."""
        return [values[wanted.name] for wanted in self.parameters if wanted.type == kind and values[wanted.name]]

    def passages(self, given: Mapping[str, object]) -> list[str]:
        """Every book and passage among the parameters, as it was written."""
        places = [wanted for wanted in self.parameters if wanted.type in ("book", "passage")]
        return [str(text) for wanted in places if (text := given.get(wanted.name) or wanted.default)]


def for_engine(values: Mapping[str, Any]) -> dict[str, Any]:
    """The values in Cypher's own types."""

    def plain(value: object) -> object:
        if isinstance(value, Passage):
            return {"start": value.start, "stop": value.stop}
        return list(value) if isinstance(value, tuple) else value

    return {name: plain(value) for name, value in values.items()}


def browser_command(values: Mapping[str, Any], whole: Iterable[str]) -> str:
    """The command that sets these values in Neo4j Browser and cypher-shell. Those named in `whole` are integers."""

    def literal(value: object) -> str:
        if isinstance(value, dict):
            return "{" + ", ".join(f"{name}: {literal(member)}" for name, member in value.items()) + "}"
        return json.dumps(value, ensure_ascii=False)

    # In braces Browser takes every number for a float, which LIMIT refuses and `/` divides otherwise.
    integers = [f":param {name} => {values[name]}" for name in whole if values.get(name) is not None]
    return ";\n".join([f":param {literal(for_engine(values))}", *integers])


def shipped_names() -> list[str]:
    """The names of the questions in `queries/`."""
    entries = files("rek_graph.queries").iterdir()
    return sorted(entry.name.removesuffix(SUFFIX) for entry in entries if entry.name.endswith(SUFFIX))


@lru_cache(maxsize=100)
def shipped(name: str) -> Question:
    """The question in `queries/` with this name."""
    names, wanted = shipped_names(), name.lower().replace("_", "-")
    if wanted not in names:
        hint = "".join(f"did you mean {near}? " for near in get_close_matches(wanted, names, 1))
        raise RekError(f"no query is named {name[:60]!r}; {hint}`rek query` lists them")
    return parse(wanted, (files("rek_graph.queries") / (wanted + SUFFIX)).read_text("utf-8"))


def read(path: StrPath) -> Question:
    """The question in a user's file."""
    text = "\n".join(read_lines(Path(path))) + "\n"
    try:
        return parse(Path(path).stem, text)
    except RekError as error:
        raise InputError(path, str(error)) from error


def parse(name: str, cypher: str) -> Question:
    """Read a question's header, and check its query."""
    opening = takewhile(lambda line: line[:2] in ("//", ""), map(str.strip, cypher.splitlines()))
    prose, parameters, chart = [], {}, None
    for line in filter(None, (line.lstrip("/").strip() for line in opening)):
        if declared := _DECLARATION.fullmatch(line):
            parameters[declared[1]] = _parameter(*declared.groups())
        elif charted := _CHART.fullmatch(line):
            chart = Chart(charted[1], tuple(re.findall(r"\w+", charted[2])), charted[3] or "")
        else:
            prose.append(line)
    used = [piece.text[1:] for piece in pieces(read_only(cypher)) if piece.kind == "parameter"]
    resolved = tuple(name for name in RESOLVED_FROM if name in used and name not in parameters)
    words = {word for name in resolved for word in RESOLVED_FROM[name]} - parameters.keys()
    if undeclared := [name for name in used if name not in parameters and name not in resolved]:
        raise RekError(
            f"declare ${undeclared[0]} in an opening comment such as `// ${undeclared[0]} (integer = 10): what it is`; "
            f"the types are {', '.join(TYPES)}"
        )
    every = (*parameters.values(), *(own for own in SELECTION if own.name in words))
    return Question(name, "".join(prose[:1]), " ".join(prose[1:]), every, chart, cypher, resolved)


def _parameter(name: str, kind: str, default: str | None, word: str | None, description: str | None) -> Parameter:
    choices = tuple(choice.strip() for choice in kind.split("|")) if "|" in kind else ()
    if not choices and kind.lower() not in TYPES:
        raise RekError(f"${name} has the unknown type {kind!r}; use {', '.join(TYPES)}, or choices such as a|b")
    word = (word or "").lower()
    default = "" if word == "optional" else default and re.sub(r"""^(['"])(.*)\1$""", r"\2", default)
    parameter = Parameter(
        name, "choice" if choices else kind.lower(), default, description or "", choices, word == "several"
    )
    if default:
        parameter.value()  # a wrong default is the file's fault, whatever is given
    return parameter
