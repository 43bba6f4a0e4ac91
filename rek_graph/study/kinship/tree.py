"""A tree of similarity, with the support for each of its branches and the families beside it."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import networkx as nx
import numpy as np
from numpy.typing import NDArray

from rek_graph.errors import RekError
from rek_graph.model.table import Table
from rek_graph.study.kinship import variant_graph
from rek_graph.study.kinship.distances import Square, comparable, tally
from rek_graph.study.kinship.findings import Kinship, find_kinship
from rek_graph.study.kinship.joining import NO_LENGTH, join, split
from rek_graph.study.kinship.matrix import Matrix, quoted

CAUTION = "Similarity, not proven descent"
RESAMPLINGS = 100
FEWEST_PLACES = 10
MAX_WITNESSES = 600


class Node(NamedTuple):
    """A witness, or a fork with its `children`. `support` is the percentage of resampled texts that give its branch."""

    witness: str
    length: float
    support: int | None = None
    children: tuple["Node", ...] = ()

    def walk(self) -> Iterator["Node"]:
        """Every node from here on, each after its children."""
        found, waiting = [], [self]
        while waiting:
            found.append(waiting.pop())
            waiting.extend(found[-1].children)
        return reversed(found)

    def witnesses(self) -> list[str]:
        """The witnesses from here on, in the order of the drawing."""
        return [node.witness for node in self.walk() if not node.children]


class Stemma(NamedTuple):
    """An unrooted tree, hung from its central fork. It shows similarity, not proven descent.

    `distances` and `places` have a row and a column for each of the `witnesses`. Those `left_out` have too few
    places in common with the others. `counted` says what the places are, for a caption.
    """

    witnesses: Sequence[str]
    distances: Square
    places: NDArray[np.int64]
    tree: Node
    families: Sequence[Sequence[str]]
    left_out: Sequence[str]
    findings: Kinship
    counted: str
    subject: str = "some texts"

    def family_numbers(self) -> dict[str, int]:
        """The number, from 1, of the family of each witness that has one."""
        return {name: number for number, family in enumerate(self.families, 1) for name in family}

    def table(self) -> Table:
        """Each witness in the order of the tree, with its family, and how it compares with its nearest relative."""
        found, families, rows = self.findings, self.family_numbers(), []
        squares = (
            self.distances,
            self.places,
            found.kinship.astype(float).round(4),
            found.shared.astype(int),
            found.expected.round(1),
        )
        for name in self.tree.witnesses():
            other = found.nearest[at := self.witnesses.index(name)]
            pair = [None] * 6 if other is None else [self.witnesses[other], *(own[at, other].item() for own in squares)]
            rows.append((name, families.get(name), *pair))
        return Table(("witness", "family", "nearest", "distance", "places", "kinship", "shared", "expected"), rows)


def build(matrix: Matrix, fewest_places: int = FEWEST_PLACES, support: bool = True) -> Stemma:
    """The tree and families of the witnesses that have at least so many places in common."""
    if not 3 <= len(matrix.witnesses) <= MAX_WITNESSES:
        raise RekError(f"a tree takes from 3 to {MAX_WITNESSES} witnesses, not {len(matrix.witnesses)}")
    counted = tally(matrix)
    kept = comparable(counted.places(), max(fewest_places, 1))
    if len(kept) < 3:
        raise RekError(
            f"no three witnesses have {fewest_places} places in common; take more text, or lower --min-places"
        )
    counted, names = counted.among(kept), [matrix.witnesses[at] for at in kept]
    distances, resampled = counted.distances(), list(counted.resampled(RESAMPLINGS)) if support else []
    found = find_kinship(matrix, kept)
    families = [family.witnesses for family in found.families]
    left_out = [name for name in matrix.witnesses if name not in names]
    what = f"{len(names)} witnesses at {len(matrix.places):,} places of variation in {matrix.subject}"
    tree = _tree(names, distances, resampled)
    return Stemma(names, distances, counted.places(), tree, families, left_out, found, what + matrix.counted)


def _tree(names: Sequence[str], distances: Square, resampled: Sequence[Square]) -> Node:
    count = len(names)
    found = Counter(split(branch, count) for again in resampled for branch in join(again) if branch.length > NO_LENGTH)
    unrooted: nx.Graph[int] = nx.Graph()
    for branch in join(distances):
        support = 100 * found[split(branch, count)] // len(resampled) if resampled else None
        unrooted.add_edge(branch.node, branch.fork, length=branch.length, support=support)
    centre = max(nx.center(unrooted))
    parents = dict(nx.bfs_predecessors(unrooted, centre))
    below: dict[int, list[tuple[int, int, Node]]] = {fork: [] for fork in unrooted}
    for node, parent in reversed(parents.items()):
        edge, children = unrooted.edges[node, parent], sorted(below[node])
        if node < count:
            below[parent].append((1, node, Node(names[node], edge["length"])))
        elif edge["length"] <= NO_LENGTH:
            below[parent] += children  # nothing speaks for this fork rather than another
        else:
            fork = Node("", edge["length"], edge["support"], tuple(child for *_, child in children))
            below[parent].append((sum(size for size, *_ in children), min(first for _, first, _ in children), fork))
    return Node("", 0, None, tuple(child for *_, child in sorted(below[centre])))


def as_newick(stemma: Stemma) -> bytes:
    """The tree with its lengths, and the support of each fork as its label."""
    written: dict[int, str] = {}

    def children(node: Node) -> str:
        return f"({','.join(written.pop(id(child)) for child in node.children)})"

    for node in list(stemma.tree.walk())[:-1]:
        support = "" if node.support is None else node.support
        label = f"{children(node)}{support}" if node.children else quoted(node.witness)
        written[id(node)] = f"{label}:{node.length:.6f}"
    # Some readers split at a comma even inside a comment.
    return f"{children(stemma.tree)}[{CAUTION.replace(',', ' -')}];\n".encode()


def as_graphml(stemma: Stemma) -> bytes:
    """The tree as an undirected graph. Witnesses have a `label` and `family`, and branches `length` and `support`."""
    graph: nx.Graph[str] = nx.Graph(description=CAUTION)
    families, ids = stemma.family_numbers(), {}
    for number, node in enumerate(stemma.tree.walk()):
        ids[id(node)] = f"n{number}"
        graph.add_node(f"n{number}", **_filled(label=node.witness or None, family=families.get(node.witness)))
        for child in node.children:
            graph.add_edge(f"n{number}", ids[id(child)], **_filled(length=child.length, support=child.support))
    return variant_graph.as_graphml(graph)


def _filled(**properties: Any) -> dict[str, Any]:
    return {name: value for name, value in properties.items() if value is not None}
