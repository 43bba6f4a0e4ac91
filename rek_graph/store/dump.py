"""The whole graph as a zip of JSON Lines, which depends on neither engine. docs/database.md gives the format."""

import json
import zipfile
import zlib
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from io import BufferedReader
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from rek_graph.errors import InputError, RekError
from rek_graph.outputs import replacing
from rek_graph.progress import track
from rek_graph.store import columns, comparing, schema
from rek_graph.store.graph import FEW_BOOKS, FORMAT, Graph, Reader, Transaction, check_format

MAX_UNPACKED_BYTES = 16 * 10**9
MAX_ROW_BYTES = 50 * 10**6

_MANIFEST = "manifest.json"
_COMMON = "common"
_BLOCK_BYTES = 1 << 18
# The nodes that go in their book's folder, and the property that names the book.
_BOOK_PROPERTY = {"Book": "id"} | dict.fromkeys(
    ("Verse", "Token", "Lemma", "Reading", "Problem", "Testimony", "Mark"), "book"
)


def write_dump(reader: Reader, path: Path, force: bool = False) -> dict[str, int]:
    """Write everything, in an order that depends on the content alone. Returns the number of rows of each table."""
    counts = Counter({table.name: 0 for table in _tables()})
    loaded = [book for _, book in sorted(map(tuple, reader.select("Book", ["position", "id"])))]
    parts = [[_COMMON], *(loaded[at : at + FEW_BOOKS] for at in range(0, len(loaded), FEW_BOOKS))]
    with replacing(path, "a dump", force=force) as file, zipfile.ZipFile(file, "w") as archive:
        with ThreadPoolExecutor(1) as meanwhile:
            adding = []
            for folders in track(parts, "Dumping"):
                found = {table.name: rows for table in _tables() if (rows := _lines_of(reader, table, folders))}
                counts.update({name: rows.num_rows for name, rows in found.items()})
                adding.append(meanwhile.submit(_add_folders, archive, folders, found))
            for added in adding:
                added.result()
        tables = {table.name: {"columns": _columns(table), "rows": counts[table.name]} for table in _tables()}
        _add(archive, _MANIFEST, json.dumps({"format": FORMAT, "tables": tables}, indent=1))
    return dict(counts)


def restore_dump(graph: Graph, path: Path) -> dict[str, int]:
    """Fill an empty graph from a dump, in the dump's own format. Returns the number of rows of each table."""
    try:
        with zipfile.ZipFile(path) as archive:
            manifest = _checked_manifest(archive, path)
            graph.write_each(_folders(archive), partial(_restore, graph.name, archive, manifest))
            return {name: table["rows"] for name, table in manifest["tables"].items()}
    except (zipfile.BadZipFile, zlib.error, KeyError, TypeError, ValueError, OverflowError, RecursionError) as error:
        raise InputError(path, f"this is not a whole dump of rek-graph ({error})") from error


def _folders(archive: zipfile.ZipFile) -> list[str]:
    return list(dict.fromkeys([_COMMON, *(name.partition("/")[0] for name in archive.namelist() if "/" in name)]))


def _tables() -> list[schema.Declaration]:
    nodes = sorted(table for table in schema.nodes().values() if table.name != "RekGraph")
    return [*nodes, *sorted(schema.relationships().values())]


def _columns(table: schema.Declaration) -> list[str]:
    return ["from", "to", *table.properties] if table.source else list(table.properties)


def _lines_of(reader: Reader, table: schema.Declaration, folders: Sequence[str]) -> pa.Table:
    """A table's rows in some folders, each as its `folder` and its `line`."""
    ends = {"a": table.source, "b": table.target} if table.source else {"n": table.name}
    books = {end: _BOOK_PROPERTY[label] for end, label in ends.items() if label in _BOOK_PROPERTY}
    if bool(books) == (_COMMON in folders):
        return pa.table({})
    book = [f"{end}.{field}" for end, field in books.items()][:1]
    rows = reader.columns(table.name, [*book, *_columns(table)], **{end: {own: folders} for end, own in books.items()})
    folder = rows[book[0]] if book else pa.repeat(_COMMON, rows.num_rows)
    return pa.table({"folder": folder, "line": comparing.json_lines(rows.drop_columns(book))})


def _add_folders(archive: zipfile.ZipFile, folders: Sequence[str], found: Mapping[str, pa.Table]) -> None:
    for folder in folders:
        for name, rows in found.items():
            own: Any = comparing.having(rows, "folder", [folder])["line"].cast(pa.large_string())
            if lines := own.combine_chunks().sort():  # their text now lies in order in one buffer
                size = pc.sum(pc.binary_length(lines)).as_py()
                _add(archive, f"{folder}/{name}.jsonl", lines.buffers()[2][:size].to_pybytes())


def _add(archive: zipfile.ZipFile, name: str, content: str | bytes) -> None:
    member = zipfile.ZipInfo(name)  # which has a fixed date
    member.create_system = 3  # Unix, on every system
    archive.writestr(member, content, zipfile.ZIP_DEFLATED, 3)


def _checked_manifest(archive: zipfile.ZipFile, path: Path) -> dict[str, Any]:
    sizes = {member.filename: member.file_size for member in archive.infolist()}
    if sum(sizes.values()) > MAX_UNPACKED_BYTES or sizes[_MANIFEST] > MAX_ROW_BYTES:
        raise InputError(path, f"it unpacks to more than the limit of {MAX_UNPACKED_BYTES // 10**9} GB")
    manifest = json.loads(archive.read(_MANIFEST))
    check_format(str(path), manifest["format"])
    known = {table.name: set(_columns(table)) for table in _tables()}
    for name, table in manifest["tables"].items():
        # Reading every row now checks its checksum, before a server has stored any book.
        found = sum(block.count(b"\n") + 1 for block in _blocks(archive, _folders(archive), name))
        if found != table["rows"] or not set(table["columns"]) <= known[name]:
            raise ValueError(f"the table {name} is not as its manifest says")
    return dict(manifest)


def _blocks(archive: zipfile.ZipFile, folders: Sequence[str], table: str) -> Iterator[bytes]:
    """A table's lines in some folders, many at a time, without the last line break."""
    for name in filter(archive.NameToInfo.__contains__, (f"{folder}/{table}.jsonl" for folder in folders)):
        with BufferedReader(archive.open(name)) as member:  # type: ignore[type-var]
            while block := member.read(_BLOCK_BYTES):
                block += member.readline(MAX_ROW_BYTES)
                if len(block) - block.rfind(b"\n", 0, -1) > MAX_ROW_BYTES:
                    raise ValueError(f"a row of {name} is longer than the limit of {MAX_ROW_BYTES // 10**6} MB")
                yield block.removesuffix(b"\n")


def _rows(archive: zipfile.ZipFile, folders: Sequence[str], manifest: dict[str, Any], name: str) -> pa.Table:
    """A table's rows in some folders. A column that the dump's format lacks is null."""
    fields, every = manifest["tables"][name]["columns"], columns.layout(name, _columns(schema.declaration(name)))

    def parsed(block: bytes) -> Any:
        rows = json.loads(b"[%b]" % block.replace(b"\n", b","))
        if len(rows) != block.count(b"\n") + 1 or {*map(type, rows), *map(len, rows)} != {list, len(fields)}:
            raise ValueError(f"the rows of {name} are not as its manifest says")
        return columns.of_tuples(columns.layout(name, fields), rows)

    parts = [every.empty_table(), *map(parsed, _blocks(archive, folders, name))]
    return pa.concat_tables(parts, promote_options="default").combine_chunks()


def _restore(
    name: str, archive: zipfile.ZipFile, manifest: dict[str, Any], transaction: Transaction, folders: Sequence[str]
) -> None:
    if _COMMON in folders:
        for table in _tables():
            query = f"MATCH (n:{table.name}{transaction.OURS}) RETURN 1 LIMIT 1"
            if not table.source and transaction.run(query, {}).rows:
                raise RekError(f"{name} is not empty; restore into a new database")
        transaction.set_format(manifest["format"])
    names = [table.name for table in _tables() if table.name in manifest["tables"]]
    with ThreadPoolExecutor(1) as meanwhile:
        for own, rows in zip(names, meanwhile.map(partial(_rows, archive, folders, manifest), names), strict=True):
            transaction.add({own: rows})
