"""One book's citations as Arrow tables, which another process can be given.

They are read from the graph. But a load still has the rows that it stored, and it is much quicker to regroup those.
"""

from typing import Any, NamedTuple

import pyarrow as pa
import pyarrow.compute as pc

from rek_graph.edition.readings.lemmas import Kind, Place
from rek_graph.model.positions import STEP, position
from rek_graph.store.columns import Packed
from rek_graph.store.graph import Reader

_WAY = ["hand", "certainty", "place"]


class Regrouped(NamedTuple):
    """What the traversals `readings`, `citations` and `cited-places` give, if a book has no other readings."""

    readings: pa.Table
    citations: pa.Table
    places: pa.Table


UNCITED = Regrouped(*[pa.table({})] * 3)


def read_tables(reader: Reader, book: str) -> tuple[pa.Table, pa.Table]:
    """A book's readings and citations."""
    within = {"books": [book], "start": position(book), "stop": position(book, STEP)}
    of_all = within | {"every": True, "sigla": [""]}
    return reader.arrow(reader.traversal("readings"), within), reader.arrow(reader.traversal("citations"), of_all)


def regrouped(packed: Packed) -> Regrouped:
    """From the rows of a book's lemmas."""
    own, cited = packed["Reading"], packed["ATTESTS"]
    noted: Any = pc.if_else(pc.is_in(own["kind"], pa.array([Kind.NOTE, Kind.INSERTION])), own["printed"], "")
    readings = own.select(["start", "stop", "id", "kind", "text", "before", "suspect", "agrees", "source"])
    whose = own.select(["book", "source"]).append_column("verse", pa.array(own["start"].to_numpy() // STEP * STEP))
    places = whose.take(pc.index_in(cited["to"], own["id"].combine_chunks())).append_column("from", cited["from"])
    places = places.append_column("main", pc.equal(cited["place"], pa.scalar(Place.TEXT.value)))
    return Regrouped(
        readings.add_column(6, "note", noted),
        _collected(cited, ["to", *_WAY], "from"),
        _collected(places, ["book", "source", "from", "main"], "verse"),
    )


def _collected(table: pa.Table, keys: list[str], field: str) -> pa.Table:
    return table.group_by(keys, use_threads=False).aggregate([(field, "list")]).select([*keys, f"{field}_list"])
