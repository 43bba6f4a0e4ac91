"""Turning a question's selection into the plain lists that its Cypher uses."""

from collections.abc import Mapping
from typing import Any

from rek_graph.edition.names import require_source
from rek_graph.edition.reference.storage import passage_in
from rek_graph.edition.selection import Selection, are_sigla, choose, witnesses_named
from rek_graph.edition.testimony.storage import require_witness
from rek_graph.errors import RekError
from rek_graph.model.passage import WithNextVerse, parse_passage
from rek_graph.model.sigla import LENINGRAD
from rek_graph.store.graph import Reader
from rek_graph.study.questions.parameters import WHOLE_BIBLE
from rek_graph.study.questions.question import Question


def selection_of(asked: Question, values: Mapping[str, Any]) -> Selection:
    """The selection among the values of a question's parameters."""
    return Selection(**{word.name: values[word.name] for word in asked.parameters if word.name not in asked.own})


def needs_graph(asked: Question, values: Mapping[str, Any]) -> bool:
    """Whether the values can only be resolved with the catalogue, the groups, the text or the testimony at hand."""
    selection = selection_of(asked, values)
    names = [name for sigla in asked.of_type("witnesses", values) for name in sigla]
    open_ended = any(isinstance(passage, WithNextVerse) for passage in asked.of_type("passage", values))
    return selection.narrows or selection.min_support != 1 or not all(map(are_sigla, names)) or open_ended


def resolve(asked: Question, values: Mapping[str, Any], reader: Reader | None) -> dict[str, Any]:
    """The value of each `$name` in a question. Without a graph, sigla are taken as they are typed."""
    selection = selection_of(asked, values)
    own = {name: values[name] for name in asked.own}
    given = selection._asdict() | {"kinds": sorted(kind.value for kind in selection.counted_kinds()), "rare": []}
    if reader is None:
        if selection.narrows or selection.min_support != 1:
            raise RekError("give the graph, in which the selection's witnesses and variants are looked up")
        given["left_out"] = [] if selection.leningrad else [LENINGRAD]
        return own | {name: given[name] for name in asked.undeclared}
    for name, wanted in asked.own.items():
        if isinstance(own[name], WithNextVerse):
            own[name] = passage_in(reader, own[name].name)
        elif own[name] and wanted.type == "witness":
            own[name] = require_witness(reader, own[name], selection.source)
        elif own[name] and wanted.type == "witnesses":
            own[name] = witnesses_named(reader, own[name], selection.source)
            if wanted.several and len(own[name]) < 2:
                raise RekError(f"{asked.name} compares witnesses, so give two or more")
    if {"left_out", "rare"}.intersection(asked.undeclared):
        given["left_out"] = list(choose(reader, selection).left_out)
    if "rare" in asked.undeclared and (selection.min_support > 1 or selection.source):
        # A variant's stored support counts every witness and both hands. These have enough of it only by that count.
        books = {*asked.of_type("book", values), *(passage.book for passage in asked.of_type("passage", values))}
        _, start, stop = parse_passage(books.pop()) if len(books) == 1 and all(books) else WHOLE_BIBLE
        wanted_now = {name: given[name] for name in ("hand", "left_out", "min_support")}
        rows = reader.traverse("rare-variants", start=start, stop=stop, **wanted_now)
        if selection.source:
            source = require_source(reader, selection.source)
            rows += reader.traverse("variants-of-other-sources", source=source, start=start, stop=stop)
        given["rare"] = sorted({variant for (variant,) in rows})
    return own | {name: given[name] for name in asked.undeclared}


def caption(asked: Question, given: Mapping[str, object] | None) -> str:
    """What a chart shows: the question's description, and if they are known, the parameters that it was asked with."""
    said = []
    if given is not None:
        said = [f"{name} {given[name]}" for name in asked.own if given.get(name)]
        said += [selection_of(asked, asked.values(given)).describe()] * ("kinds" in asked.undeclared)
    return " ".join([asked.description.replace("`", ""), *[f"Counted: {'; '.join(said)}."] * bool(said)]).strip()
