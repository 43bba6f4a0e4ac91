"""Picking and comparing the rows of Arrow tables, by their form as lines of JSON."""

import json
from collections.abc import Iterable
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from rek_graph.store.columns import distinct

_encode = json.JSONEncoder(ensure_ascii=False).encode
_join: Any = pc.binary_join_element_wise  # its last argument is the separator


def having(table: pa.Table, field: str, wanted: Iterable[str]) -> pa.Table:
    """The rows that have one of these values in a field."""
    if not table.num_rows:
        return table
    return table.filter(pc.is_in(table[field], pa.array(list(wanted), pa.string())))


def differing(old: pa.Table, new: pa.Table, key: str, most: int) -> set[str] | None:
    """The values of `key` under which two tables with the same fields have other rows; None if more than `most`."""
    if not old.num_rows and new.num_rows > most:
        return None
    both = pa.concat_tables([old, new])
    if old.num_rows and new.num_rows:
        lines: Any = json_lines(both).cast(pa.large_string()).combine_chunks()
        alike = lines.dictionary_encode().indices.to_numpy()
        surplus = np.bincount(alike, np.repeat([-1, 1], [old.num_rows, new.num_rows]))
        both = both.filter(pa.array(surplus[alike] != 0))
    return distinct(both, key) if len(both[key].unique()) <= most else None


def json_lines(table: pa.Table) -> "pa.ChunkedArray[Any]":
    """Each row as a line of JSON."""
    lines = [_join("[", _join(*map(_as_json, part.columns), ","), "]\n", "") for part in table.to_batches()]
    return pa.chunked_array(lines, pa.string())


def _as_json(values: Any) -> Any:
    """Each value as `json` writes it. Arrow is far quicker, and does all but fractions and text that needs escapes."""
    if pa.types.is_list(values.type):
        members = pa.ListArray.from_arrays(values.offsets, _as_json(values.values), mask=values.is_null())
        return _join("[", pc.binary_join(members, ","), "]", "").fill_null("null")
    written, hard = values.cast(pa.string()), pa.types.is_floating(values.type)
    if pa.types.is_string(values.type):
        written, letters = _join('"', values, '"', ""), np.frombuffer(values.buffers()[2] or b"", np.uint8)
        hard = ((letters < 32) | (letters == ord('"')) | (letters == ord("\\"))).any()
    return pa.array(map(_encode, values.to_pylist()), pa.string()) if hard else written.fill_null("null")
