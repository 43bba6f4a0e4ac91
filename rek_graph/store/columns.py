"""Rows as Arrow tables, which are quick to compare, to pass between processes and to hand to an engine."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, islice, pairwise
from operator import itemgetter
from typing import Any

import pyarrow as pa

from rek_graph.model.table import Table
from rek_graph.store import schema

Rows = Iterable[Mapping[str, Any]] | pa.Table
"""Rows that all have the same keys, perhaps from a generator, or already packed. A relationship has `from` and `to`."""
Packed = Mapping[str, pa.Table]
"""Nodes and relationships by label and type, with nodes before the relationships between them."""

_AT_ONCE = 50_000
_TYPES: dict[str, Any] = {"STRING": pa.string(), "INT64": pa.int64(), "DOUBLE": pa.float64(), "BOOLEAN": pa.bool_()}
_TYPES |= {f"{name}[]": pa.list_(member) for name, member in _TYPES.items()}


def layout(name: str, fields: Iterable[str]) -> pa.Schema:
    """The types of some fields of a label or a type of relationship."""
    declared = schema.declaration(name).properties
    return pa.schema((field, _TYPES[declared[field].type if field in declared else "STRING"]) for field in fields)


def of_columns(name: str, columns: Mapping[str, Iterable[Any]]) -> pa.Table:
    """A table of a label or a type of relationship, from the values of each of some fields."""
    return pa.table(list(columns.values()), schema=layout(name, columns))


def links(sources: Iterable[Any], targets: Iterable[Any]) -> pa.Table:
    """Relationships without properties, from the ids of their ends."""
    return pa.table([sources, targets], schema=pa.schema({"from": pa.string(), "to": pa.string()}))


def by_field(fields: Sequence[str], rows: Sequence[Sequence[Any]], but: str = "") -> dict[str, Sequence[Any]]:
    """The values of each field but one, from rows that have the fields in order."""
    return {field: list(map(itemgetter(at), rows)) for at, field in enumerate(fields) if field != but}


def joined(parts: Sequence[Packed]) -> Packed:
    """The rows of several parts that have the same tables."""
    return {name: pa.concat_tables(part[name] for part in parts) for name in (parts[0] if parts else ())}


def of_tuples(fields: pa.Schema, rows: Iterable[Sequence[Any]]) -> pa.Table:
    """A table from rows that have these fields in order."""
    batches, rest = [], iter(rows)
    while batch := list(islice(rest, _AT_ONCE)):
        batches.append(pa.record_batch(list(by_field(fields.names, batch).values()), schema=fields))
    return pa.Table.from_batches(batches, fields)


def of_result(result: Table) -> pa.Table:
    """A query's result, with the types that its values show."""
    return pa.table({name: [row[at] for row in result.rows] for at, name in enumerate(result.columns)})


def packed(name: str, rows: Rows) -> pa.Table:
    """The rows as a table that begins with `id`, or with `from` and `to`."""
    keys = ["from", "to"] if schema.declaration(name).source else ["id"]
    if isinstance(rows, pa.Table):
        return rows.select([*keys, *(field for field in rows.column_names if field not in keys)])
    if (first := next(rest := iter(rows), None)) is None:
        return layout(name, keys).empty_table()
    fields = [*keys, *(field for field in first if field not in keys)]
    return of_tuples(layout(name, fields), map(itemgetter(*fields, keys[0]), chain([first], rest)))


def values(column: "pa.ChunkedArray[Any]") -> list[Any]:
    """A column as a list, three times as quickly as Arrow makes one."""
    whole: Any = column.combine_chunks()
    if whole.null_count:
        return list(whole.to_pylist())
    if not pa.types.is_list(whole.type):
        return list(whole.to_numpy(zero_copy_only=False).tolist())
    members, ends = values(pa.chunked_array([whole.flatten()])), whole.offsets.to_numpy()
    return [members[start:stop] for start, stop in pairwise((ends - ends[0]).tolist())]


def distinct(table: pa.Table, field: str) -> set[Any]:
    """The values that a field has."""
    return set(table[field].unique().to_pylist())


def tuples(table: pa.Table) -> Iterator[tuple[Any, ...]]:
    """A table's rows."""
    return zip(*map(values, table.columns), strict=True)
