"""Figures of the tree, of kinship and of allegiance. Each fits a page, and its caption says what was counted."""

from functools import partial
from math import ceil
from typing import TYPE_CHECKING

import numpy as np

from rek_graph import pictures
from rek_graph.errors import RekError
from rek_graph.study.kinship.families import linked_order
from rek_graph.study.kinship.tree import CAUTION, Stemma

if TYPE_CHECKING:
    from matplotlib.axes import Axes

SUPPORTED = 50
"""A branch with less support is drawn pale and dotted."""
FIGURES = ("stemma", "kinship", "allegiance")

_COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#7b4f00", "#6a3d9a", "#b08900", "#008b8b")
_ROWS = 90
"""How many names can be read in the height of a page."""
_TREE = (
    "Neighbour-joining on the share of places at which two witnesses differ. The tree has no root. Numbers at forks "
    f"give the percentage of resampled texts that show the branch; a dotted one has under {SUPPORTED}%. A witness's "
    "family stands in brackets. Families rest on agreement beyond chance and the tree on all differences, which grow "
    "with a scribe's own errors, so the members of a family may stand apart in it."
)
_KINSHIP = (
    "Kinship is agreement in readings beyond what the two witnesses' rates and each reading's frequency predict: the "
    "correlation of their residuals. Families are framed."
)
_ALLEGIANCE = (
    "The witnesses that change their family along the text, or mix two. A bar shows whose defining readings a witness "
    "has there, and is grey for none; a thin bar under it shows a family from which it borrows."
)


def draw(stemma: Stemma, form: str, figure: str = "stemma") -> bytes:
    """One of the `FIGURES`."""
    count, changing = len(stemma.witnesses), len({own.witness for own in stemma.findings.allegiances})
    if figure not in FIGURES:
        raise RekError(f"there is no figure {figure!r}; choose from {', '.join(FIGURES)}")
    paint, height, key = {
        "stemma": (_paint_tree, 0.8 + 0.15 * count, _TREE),
        "kinship": (_paint_kinship, 5.6, _KINSHIP),
        "allegiance": (_paint_allegiance, 0.9 + 0.3 * changing, _ALLEGIANCE + " None was found." * (not changing)),
    }[figure]
    caption = f"{stemma.counted}. {key} {stemma.findings.verdict()}"
    return pictures.render(partial(paint, stemma), pictures.PAGE[0], height, form, caption)


def _colour(family: int | None, otherwise: str = "black") -> str:
    return _COLOURS[(family - 1) % len(_COLOURS)] if family else otherwise


def _layout(stemma: Stemma) -> tuple[dict[int, float], dict[int, float]]:
    nodes, rows = list(stemma.tree.walk()), iter(range(len(stemma.witnesses)))
    x, y = {id(stemma.tree): 0.0}, dict[int, float]()
    for node in reversed(nodes):
        x.update((id(child), x[id(node)] + child.length) for child in node.children)
    for node in nodes:
        y[id(node)] = (y[id(node.children[0])] + y[id(node.children[-1])]) / 2 if node.children else next(rows)
    return x, y


def _paint_tree(stemma: Stemma, whole: "Axes") -> None:
    """A tall tree is cut into columns, each of which goes on where the one before ends."""
    from matplotlib.collections import LineCollection

    (x, y), families, count = _layout(stemma), stemma.family_numbers(), len(stemma.witnesses)
    width, columns = max(x.values()) or 1, min(ceil(count / _ROWS), 5)
    rows = ceil(count / columns)
    size = min(8, 510 / rows)
    names = {
        name: pictures.label(name) + (f" ({families[name]})" if name in families else "") for name in stemma.witnesses
    }
    room = min((1 + max(map(len, names.values()))) * 0.66 * size * columns / (68 * pictures.PAGE[0]), 0.7)
    figure = whole.figure
    whole.remove()
    figure.suptitle(CAUTION + ". The tree goes on from each column to the next" * (columns > 1), size=9)
    for column, axes in enumerate(figure.subplots(1, columns, squeeze=False)[0]):
        top, bottom = column * rows - 0.7, (column + 1) * rows - 0.3
        lines: dict[bool, list[list[tuple[float, float]]]] = {True: [], False: []}
        for node in stemma.tree.walk():
            across, down = x[id(node)], y[id(node)]
            supported = node.support is None or node.support >= SUPPORTED
            lines[supported].append([(across - node.length, down), (across, down)])
            if node.children:
                lines[True].append([(across, y[id(node.children[end])]) for end in (0, -1)])
            if top < down < bottom and node.witness:
                colour = _colour(families.get(node.witness))
                axes.text(
                    across, down, f" {names[node.witness]}", color=colour, size=size, va="center", in_layout=False
                )
            elif top < down < bottom and supported and node.support:
                axes.text(across, down, f"{node.support} ", size=0.7 * size, ha="right", va="bottom", in_layout=False)
        axes.add_collection(LineCollection(lines[True], colors="0.2", linewidths=0.6))
        axes.add_collection(LineCollection(lines[False], colors="0.5", linewidths=0.6, linestyles="dotted"))
        axes.set(xlim=(-width / 30, width / (1 - room)), ylim=(bottom, top), yticks=[], xlabel="share of places")
        axes.locator_params("x", nbins=max(8 // columns, 2))
        axes.spines[["top", "left", "right"]].set_visible(False)


def _paint_kinship(stemma: Stemma, axes: "Axes") -> None:
    """The families come first, and within and after them the witnesses stand as average linkage orders them."""
    from matplotlib.patches import Rectangle

    families, kinship = stemma.family_numbers(), stemma.findings.kinship
    order = sorted(linked_order(kinship), key=lambda row: families.get(stemma.witnesses[row], len(families)))
    shown = np.where(np.eye(len(order), dtype=bool), np.nan, kinship[np.ix_(order, order)])
    most = max(np.nanmax(np.abs(shown)), 0.1)
    image = axes.imshow(shown, cmap="RdBu_r", vmin=-most, vmax=most, interpolation="none")
    axes.figure.colorbar(image, ax=axes, shrink=0.5, label="kinship")
    start = 0
    for family in stemma.families:
        axes.add_patch(Rectangle((start - 0.5, start - 0.5), len(family), len(family), fill=False, linewidth=0.7))
        start += len(family)
    named = range(0, len(order), ceil(len(order) / 130))
    names, size = [pictures.label(stemma.witnesses[order[at]])[:20] for at in named], min(8, 310 / len(named))
    axes.set_xticks(named, names, rotation=90, size=size)
    axes.set_yticks(named, names, size=size)
    axes.tick_params(length=0, pad=1)


def _paint_allegiance(stemma: Stemma, axes: "Axes") -> None:
    runs = stemma.findings.allegiances
    rows = {name: row for row, name in enumerate(dict.fromkeys(own.witness for own in runs))}
    size = min(8, 300 / max(len(rows), 1))
    for own in runs:
        (start, stop), borrows = own.span, own.relation == "borrows"
        down, thickness = rows[own.witness] + 0.36 * borrows, 0.2 if borrows else 0.48
        axes.barh(down, stop - start, thickness, start, color=_colour(own.family, "0.8"))
        if own.family:
            axes.text(
                (start + stop) / 2,
                down,
                str(own.family),
                color="white",
                size=size * (0.55 if borrows else 1),
                ha="center",
                va="center_baseline",
            )
    axes.set_yticks(range(len(rows)), list(map(pictures.label, rows)), size=size)
    landmarks = stemma.findings.landmarks
    axes.set_xticks(np.linspace(0, 1, len(landmarks)), list(map(pictures.label, landmarks)), size=7)
    axes.set(xlim=(0, 1), ylim=(len(rows) - 0.4, -0.6), xlabel="places of variation")
    axes.spines[["top", "right"]].set_visible(False)
