"""The variant graph of a passage: each witness's text is a walk from the start to the end."""

import io
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import pairwise
from textwrap import wrap
from typing import TYPE_CHECKING, NamedTuple

import networkx as nx

from rek_graph.edition.witness import Evidence, VerseStatus, WitnessVerse, Word
from rek_graph.model.books import alphabet_of
from rek_graph.model.passage import parse_passage
from rek_graph.model.positions import END, token_id
from rek_graph.model.text import Reference

if TYPE_CHECKING:
    VariantGraph = nx.DiGraph[str]
else:
    VariantGraph = nx.DiGraph

MOST_NAMED_WITNESSES = 12
"""On an edge of the reference text in DOT, more than this are only counted."""

_BEFORE, _REFERENCE, _AFTER = -1, 0, 1


class _Key(NamedTuple):
    """A word by the reference word that it stands at. Keys rise along every walk, so the graph has no cycle."""

    position: int
    side: int = _REFERENCE
    number: int = 0
    text: str = ""


_START, _END = _Key(0), _Key(END)


def variant_graph(name: str, reference: Reference, texts: Mapping[str, Iterable[WitnessVerse]]) -> VariantGraph:
    """Nodes and edges list the `witnesses` known to have them, and the `doubtful` ones apart."""
    words = {at: word for verse, own in reference.items() for at, word in enumerate(own, verse + 1)}
    spine = [_START, *(_Key(at, text=word) for at, word in words.items()), _END]
    on_spine = set(pairwise(spine))
    nodes: dict[_Key, dict[str, bool]] = defaultdict(dict, {key: {} for key in spine})
    edges: dict[tuple[_Key, _Key], dict[str, bool]] = defaultdict(dict, {pair: {} for pair in on_spine})
    for siglum, text in texts.items():
        verses = list(text)
        doubted = [verse.verse for verse in verses if verse.status is VerseStatus.DOUBTFUL]
        steps = [(_START, Evidence.ATTESTED), *_walk(_whole(verses, reference), words), (_END, Evidence.ATTESTED)]
        for (before, previous), (key, evidence) in pairwise(steps):
            if evidence is not Evidence.UNKNOWN and key != _END:
                nodes[key][siglum] = evidence is not Evidence.DOUBTFUL
            unsure = {previous, evidence} & {Evidence.UNKNOWN, Evidence.DOUBTFUL}
            if Evidence.UNKNOWN not in unsure or (before, key) not in on_spine:
                skips = any(before.position < verse < key.position for verse in doubted)
                edges[before, key][siglum] = not unsure and not skips
    graph: VariantGraph = nx.DiGraph(name=name)
    ids = {key: f"n{number}" for number, key in enumerate(sorted({*nodes, *(key for pair in edges for key in pair)}))}
    for key, node in ids.items():
        label, at = (key.text, token_id(key.position)) if key.text else ("start" if key == _START else "end", "")
        graph.add_node(node, label=label, at=at, reference=key.side == _REFERENCE, **_listed(nodes[key]))
    for pair in sorted(edges):
        graph.add_edge(ids[pair[0]], ids[pair[1]], reference=pair in on_spine, **_listed(edges[pair]))
    return graph


def _whole(verses: Iterable[WitnessVerse], reference: Reference) -> Iterator[Word]:
    """A witness's words, with the reference text's as unknown ones in the verses of which nothing is known."""
    own = [verse for verse in verses if verse.verse in reference]
    listed, in_order = {verse.verse for verse in own}, iter(own)
    for verse, words in reference.items():
        if verse in listed:
            yield from next(in_order).words
        else:
            yield from (Word(word, Evidence.UNKNOWN, at) for at, word in enumerate(words, verse + 1))


def _walk(words: Iterable[Word], reference: Mapping[int, str]) -> Iterator[tuple[_Key, Evidence]]:
    last = _START
    for word in words:
        key = _Key(word.position, text=word.text)
        if word.added or reference.get(word.position) != word.text or key <= last:
            if word.position > last.position:
                key = key._replace(side=_BEFORE)
            else:
                key = _Key(last.position, last.side or _AFTER, last.number + 1, word.text)
        yield (last := key), word.evidence


def _listed(witnesses: Mapping[str, bool]) -> dict[str, str | int]:
    sure = [siglum for siglum, certain in witnesses.items() if certain]
    doubtful = [siglum for siglum, certain in witnesses.items() if not certain]
    return {"witnesses": ", ".join(sure), "doubtful": ", ".join(doubtful), "count": len(witnesses)}


def as_graphml(graph: "nx.Graph[str]") -> bytes:
    """A graph for Gephi, yEd and NetworkX."""
    out = io.BytesIO()
    nx.write_graphml(graph, out, named_key_ids=True)
    return out.getvalue()


def as_dot(graph: VariantGraph) -> bytes:
    """The graph for Graphviz, in the direction of its script. A doubtful witness has a question mark."""
    direction = "RL" if alphabet_of(parse_passage(graph.name).book).direction == "rtl" else "LR"
    lines = [
        f"digraph {_string(graph.name)} {{",
        f"  rankdir={direction};",
        '  node [shape=box, style=rounded, fontname="Sans"];',
        '  edge [fontsize=9, fontname="Sans"];',
    ]
    for node, own in graph.nodes(data=True):
        look = ', style="rounded,filled", fillcolor="#e8eef3", group=reference' if own["reference"] else ""
        lines.append(f"  {node} [label={_string(own['label'])}, tooltip={_string(own['at'])}{look}];")
    for before, after, own in graph.edges(data=True):
        sigla = ", ".join(
            filter(None, [own["witnesses"], own["doubtful"] and own["doubtful"].replace(",", "?,") + "?"])
        )
        counted = own["reference"] and own["count"] > MOST_NAMED_WITNESSES
        label: Sequence[str] = [f"{own['count']} witnesses"] if counted else wrap(sigla, 30)
        look = ", penwidth=2" if own["reference"] else ""
        look += "" if own["witnesses"] else ", style=dashed"
        lines.append(f"  {before} -> {after} [label={_string(*label)}{look}];")
    return "\n".join([*lines, "}\n"]).encode()


def _string(*lines: str) -> str:
    escaped = (line.replace("\\", "\\\\").replace('"', '\\"').replace("&", "&amp;") for line in lines)
    return '"' + "\\n".join(escaped) + '"'
