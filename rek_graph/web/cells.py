"""The cells of Compare. A long chapter has tens of thousands, which is too many for a template's loop."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import count

from markupsafe import Markup, escape

from rek_graph.edition.witness import Evidence
from rek_graph.study.collate.table import Cell, State
from rek_graph.study.comparison import CellVariant


def reference_cells(base: Sequence[Cell], address: str, verse: str, before: int) -> Markup:
    """The reference text's row, whose words open at the `address` of their chapter. So many come `before` it."""
    numbers, name, opening = count(before + 1), escape(verse), escape(address + ("&" if "?" in address else "?"))
    links = (
        one.text and f'<a href="{opening}word={name}.{next(numbers)}#{name}" tabindex="-1">{escape(one.text)}</a>'
        for one in base
    )
    return Markup("".join(f"<td>{link}</td>" for link in links))


def cells(
    own: Sequence[Cell], base: Sequence[Cell], differences: Mapping[tuple[int, int], CellVariant], first: int, row: int
) -> Markup:
    """A witness's row under the `base` text's, from the place with the number `first` on."""
    pairs = enumerate(zip(own, base, strict=True), first)
    return Markup("".join(_cell(cell, not above.text, differences.get((at, row))) for at, (cell, above) in pairs))


@lru_cache(maxsize=20_000)
def _cell(cell: Cell, extra: bool, difference: CellVariant | None) -> str:
    text, look = cell.text, str(cell.state)
    if cell.state is State.UNKNOWN and not text:
        return '<td class="unknown">?</td>'
    if difference and difference.spelling:
        look = "differs spelling" if difference.counted else "agrees"
    elif cell.moved is not None:
        text, look = text or "↔", "moved"
    elif cell.state is State.OMITS:
        text = "‸"
    elif extra and text:
        look = "adds"
    if difference and not difference.counted and not difference.spelling:
        look += " uncounted"
    if cell.evidence in (Evidence.DOUBTFUL, Evidence.INFERRED):
        text, look = text + "?" * (not cell.text), f"{look} {cell.evidence}"
    title = Markup(' title="{}"').format(difference.kind.replace("-", " ")) if difference else ""
    return str(Markup('<td class="{}"{}>{}</td>').format(look, title, text))
