"""How well `rek stemma` finds splits and families.

Run as `REK_CORPUS=FOLDER python -m benchmarks.stemma`.
"""

import os
import re
import tempfile
from collections import Counter
from collections.abc import Collection, Iterable
from itertools import product
from pathlib import Path

import networkx as nx
from Bio.Phylo.TreeConstruction import DistanceMatrix, DistanceTreeConstructor
from rapidfuzz.distance import Levenshtein

from benchmarks.traditions import adjusted_rand_index, dealt, simulated
from rek_graph import api
from rek_graph.study.kinship.findings import find_kinship
from rek_graph.study.kinship.tree import Stemma

SEEDS = range(100, 120)
"""The method was tuned on 0 to 19."""

Splits = set[frozenset[str]]


def informative(sides: Iterable[Iterable[str]], names: Collection[str]) -> Splits:
    """The splits with two or more witnesses on each side, each named by the side that lacks the first witness."""
    every = frozenset(names)
    own = (every & frozenset(side) for side in sides)
    return {every - side if min(every) in side else side for side in own if 1 < len(side) < len(every) - 1}


def true_splits(dot: Path) -> list[Splits]:
    """The splits of each tree that the true stemma holds: a copy of two exemplars may hang under either."""
    text = dot.read_text("utf-8")
    stemma = nx.DiGraph(re.findall(r"(\w+) -> (\w+)", text))
    extant = re.findall(r"(\w+) \[ class=extant", text)
    trees = map(nx.DiGraph, product(*(stemma.in_edges(copy) for copy in stemma if stemma.in_degree(copy))))
    return [informative(({copy, *nx.descendants(tree, copy)} for copy in tree), extant) for tree in trees]


def splits(stemma: Stemma) -> Splits:
    """The splits of our tree."""
    return informative((node.witnesses() for node in stemma.tree.walk()), stemma.witnesses)


def edit_distance_splits(folder: Path, *, by_word: bool) -> Splits:
    """The splits of Biopython's neighbour-joining on the Levenshtein distances of the whole texts."""
    paths = sorted(folder.glob("*.txt"))
    texts = [text.split() if by_word else text for text in (path.read_text("utf-8") for path in paths)]
    rows = [[Levenshtein.distance(text, other) for other in texts[: at + 1]] for at, text in enumerate(texts)]
    names = [path.stem for path in paths]
    tree = DistanceTreeConstructor().nj(DistanceMatrix(names, rows))
    return informative(([leaf.name for leaf in fork.get_terminals()] for fork in tree.get_nonterminals()), names)


def families(corpus: Path) -> None:
    """Print how well invented families are found, and what the real books give, as they are and dealt out."""
    for whole in (False, True):
        scores = []
        for matrix, true in (simulated(seed, whole_witnesses=whole) for seed in SEEDS):
            found = find_kinship(matrix, list(range(len(true)))).families
            scores.append(
                adjusted_rand_index(true, {name: at for at, own in enumerate(found) for name in own.witnesses})
            )
        mixed = "witnesses" if whole else "places"
        print(f"a tenth of the {mixed} mixed: mean {sum(scores) / len(scores):.3f}, least {min(scores):.2f}")
    with tempfile.TemporaryDirectory() as folder, api.open_graph(Path(folder, "rek.db")) as graph:
        api.text.load(graph, [corpus / "text" / "wlc" / f"{book}.xml" for book in ("Ruth", "Lam", "Eccl")])
        api.apparatus.load(graph, sorted((corpus / "kennicott").glob("*.txt")))
        for books in (["Eccl"], []):
            stemma = api.stemma.build(real := api.stemma.matrix(graph, books))
            rows = [real.witnesses.index(name) for name in stemma.witnesses]
            hub = max(Counter(row for row in stemma.findings.nearest if row is not None).values())
            false = sum(bool(find_kinship(dealt(real, seed), rows).families) for seed in SEEDS)
            print(f"{real.subject}: {stemma.findings.verdict()} Largest hub {hub}. Dealt out, {false} have a family")


def main() -> None:
    """Print the figures."""
    folder = Path(os.environ["REK_CORPUS"], "collation", "besoin")
    found = {
        "rek stemma": splits(api.stemma.build(api.stemma.matrix_of_texts(folder))),
        "neighbour-joining, word edits": edit_distance_splits(folder, by_word=True),
        "neighbour-joining, letter edits": edit_distance_splits(folder, by_word=False),
    }
    for method, own in found.items():
        scores = " or ".join(f"{len(true & own)} of {len(true)}" for true in true_splits(folder / "stemma.dot"))
        print(f"{method:32} {scores} true splits, by the exemplar that the contaminated copy hangs under")
    families(folder.parents[1])


if __name__ == "__main__":
    main()
