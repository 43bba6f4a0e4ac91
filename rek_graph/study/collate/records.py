"""A collation as data: rows for a spreadsheet, or JSON."""

import json
from collections.abc import Iterator
from functools import cache

from rek_graph.edition.witness import Evidence
from rek_graph.model.table import Table
from rek_graph.study.collate.layout import UNKNOWN_MARK, varies
from rek_graph.study.collate.table import Collation, State


def as_table(collation: Collation) -> Table:
    """A row a place and a column a witness. An empty cell has no word, and `[?]` is unknown."""
    names = collation.witnesses
    rows = (
        (
            label,
            number,
            *(cell.text or UNKNOWN_MARK * (cell.state is State.UNKNOWN) for cell in place),
            varies(place),
            [name for name, cell in zip(names, place, strict=True) if cell.moved is not None],
            [name for name, cell in zip(names, place, strict=True) if cell.evidence is Evidence.DOUBTFUL],
            [name for name, cell in zip(names, place, strict=True) if cell.evidence is Evidence.INFERRED],
            [order.witness for order in collation.orders.get(label, ())],
        )
        for label, places in collation.sections
        for number, place in enumerate(places, 1)
    )
    return Table(("section", "place", *names, "variant", "transposed", "doubtful", "inferred", "verse_order"), rows)


def as_json(collation: Collation) -> Iterator[str]:
    """One object with the fields of the collation, a place a line."""
    encode = json.JSONEncoder(ensure_ascii=False).encode
    encode_cell = cache(lambda cell: encode(cell._asdict()))
    yield f'{{"witnesses": {encode(collation.witnesses)}, "right_to_left": {encode(collation.right_to_left)}, '
    yield '"sections": ['
    for number, (label, places) in enumerate(collation.sections):
        yield f'{"," * bool(number)}\n{{"label": {encode(label)}, "places": ['
        for at, place in enumerate(places):
            yield f"{',' * bool(at)}\n[{', '.join(map(encode_cell, place))}]"
        orders = [order._asdict() for order in collation.orders.get(label, ())]
        yield f'], "verse_order": {encode(orders)}}}' if orders else "]}"
    yield "]}\n"
