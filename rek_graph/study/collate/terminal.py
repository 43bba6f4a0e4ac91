"""A collation for the terminal: a row a witness, broken into blocks that fit the window."""

from collections.abc import Iterator
from functools import lru_cache

from rich.cells import cell_len

from rek_graph.study.collate.layout import blocks, look, order_note, varies, written
from rek_graph.study.collate.table import Cell, Collation, State

_COLOURS = {"differs": "1;33", "omits": "1;31", "unknown": "2", "moved": "1;36"}


def as_text(collation: Collation, width: int = 120, colour: bool = False) -> Iterator[str]:
    """The table, block by block. Without colour, a row of `^` points to the places of variation."""
    names = [written(Cell(name, State.AGREES, 0)) for name in collation.witnesses]
    indent = max(map(cell_len, names)) + 2
    # A right-to-left row keeps its reading order and its full width, so that a terminal can turn it as a whole.
    opening, closing = ("\u2067", "\u2069") if collation.right_to_left else ("", "")
    for label, places in collation.sections:
        for line in filter(None, (label, *map(order_note, collation.orders.get(label, ())))):
            yield written(Cell(line, State.AGREES, 0)) + "\n"
        for block, widths in blocks(places, width - indent):
            rows = [
                (name, " ".join(_padded(cell, size, colour) for cell, size in zip(cells, widths, strict=True)))
                for name, cells in zip(names, zip(*block, strict=True), strict=True)
            ]
            if not colour and any(map(varies, block)):
                rows.append(
                    ("", " ".join(" ^"[varies(place)] * size for place, size in zip(block, widths, strict=True)))
                )
            lines = (f"{name}{' ' * (indent - cell_len(name))}{opening}{row}{closing}".rstrip() for name, row in rows)
            yield "\n".join(lines) + "\n\n"


@lru_cache(maxsize=10_000)
def _padded(cell: Cell, width: int, colour: bool) -> str:
    text, code = written(cell), _COLOURS.get(look(cell))
    return (f"\x1b[{code}m{text}\x1b[0m" if colour and code else text) + " " * (width - cell_len(text))
