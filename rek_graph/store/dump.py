"""The whole graph as a zip of JSON Lines, which depends on neither engine. docs/database.md gives the format."""

import json
import zipfile
import zlib
from collections.abc import Iterator, Sequence
from functools import partial
from io import BufferedReader
from pathlib import Path
from typing import Any

from rek_graph.errors import InputError, RekError
from rek_graph.files import replacing
from rek_graph.progress import track
from rek_graph.store import schema
from rek_graph.store.graph import FORMAT, Graph, Reader, Row, Transaction, check_format

MAX_UNPACKED_BYTES = 16 * 10**9
MAX_ROW_BYTES = 50 * 10**6

_MANIFEST = "manifest.json"
_COMMON = "common"
# The nodes that go in their book's folder, and the property that names the book.
_BOOK_PROPERTY = {"Book": "id"} | dict.fromkeys(
    ("Verse", "Token", "Lemma", "Reading", "Problem", "Testimony", "Mark"), "book"
)
_encode = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode


def write_dump(reader: Reader, path: Path, force: bool = False) -> dict[str, int]:
    """Write everything, in an order that depends on the content alone. Returns the number of rows of each table."""
    counts = {table.name: 0 for table in _tables()}
    loaded = [book for _, book in sorted(map(tuple, reader.select("Book", ["position", "id"])))]
    with replacing(path, "a dump", force=force) as file, zipfile.ZipFile(file, "w") as archive:
        for folder in track([_COMMON, *loaded], "Dumping"):
            for table in _tables():
                if lines := sorted(_encode(row) + "\n" for row in _rows(reader, table, folder)):
                    _add(archive, f"{folder}/{table.name}.jsonl", "".join(lines))
                    counts[table.name] += len(lines)
        tables = {table.name: {"columns": _columns(table), "rows": counts[table.name]} for table in _tables()}
        _add(archive, _MANIFEST, json.dumps({"format": FORMAT, "tables": tables}, indent=1))
    return counts


def restore_dump(graph: Graph, path: Path) -> dict[str, int]:
    """Fill an empty graph from a dump, in the dump's own format. Returns the number of rows of each table."""
    try:
        with zipfile.ZipFile(path) as archive:
            manifest = _checked_manifest(archive, path)
            graph.write_each(_folders(archive), partial(_restore, graph.name, archive, manifest))
            return {name: table["rows"] for name, table in manifest["tables"].items()}
    except (zipfile.BadZipFile, zlib.error, KeyError, TypeError, ValueError, RecursionError) as error:
        raise InputError(path, f"this is not a whole dump of rek-graph ({error})") from error


def _folders(archive: zipfile.ZipFile) -> list[str]:
    return list(dict.fromkeys([_COMMON, *(name.partition("/")[0] for name in archive.namelist() if "/" in name)]))


def _tables() -> list[schema.Declaration]:
    nodes = sorted(table for table in schema.nodes().values() if table.name != "RekGraph")
    return [*nodes, *sorted(schema.relationships().values())]


def _columns(table: schema.Declaration) -> list[str]:
    return ["from", "to", *table.properties] if table.source else list(table.properties)


def _rows(reader: Reader, table: schema.Declaration, folder: str) -> Sequence[Row]:
    ends = {"a": table.source, "b": table.target} if table.source else {"a": table.name}
    tests = [f"{end}.{_BOOK_PROPERTY[label]} = $book" for end, label in ends.items() if label in _BOOK_PROPERTY]
    if bool(tests) == (folder == _COMMON):
        return []
    if table.source:
        pattern = f"(a:{table.source}{reader.OURS})-[r:{table.name}]->(b:{table.target}{reader.OURS})"
        values = ["a.id", "b.id", *(f"r.`{name}`" for name in table.properties)]
    else:
        pattern, values = f"(a:{table.name}{reader.OURS})", [f"a.`{name}`" for name in table.properties]
    query = f"MATCH {pattern} WHERE {' AND '.join(tests) or 'true'} RETURN {', '.join(values)}"
    return list(reader.run(query, {"book": folder} if tests else {}).rows)


def _add(archive: zipfile.ZipFile, name: str, content: str) -> None:
    archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED, 3)  # a bare ZipInfo has a fixed date


def _checked_manifest(archive: zipfile.ZipFile, path: Path) -> dict[str, Any]:
    sizes = {member.filename: member.file_size for member in archive.infolist()}
    if sum(sizes.values()) > MAX_UNPACKED_BYTES or sizes[_MANIFEST] > MAX_ROW_BYTES:
        raise InputError(path, f"it unpacks to more than the limit of {MAX_UNPACKED_BYTES // 10**9} GB")
    manifest = json.loads(archive.read(_MANIFEST))
    check_format(str(path), manifest["format"])
    known = {table.name: set(_columns(table)) for table in _tables()}
    for name, table in manifest["tables"].items():
        # Reading every row now checks its checksum, before a server has stored any book.
        found = sum(1 for folder in _folders(archive) for _ in _lines(archive, f"{folder}/{name}.jsonl"))
        if found != table["rows"] or not set(table["columns"]) <= known[name]:
            raise ValueError(f"the table {name} is not as its manifest says")
    return dict(manifest)


def _lines(archive: zipfile.ZipFile, name: str) -> Iterator[bytes]:
    if name in archive.NameToInfo:
        with BufferedReader(archive.open(name)) as member:  # type: ignore[type-var]
            yield from iter(partial(member.readline, MAX_ROW_BYTES), b"")


def _restore(
    name: str, archive: zipfile.ZipFile, manifest: dict[str, Any], transaction: Transaction, folders: Sequence[str]
) -> None:
    if _COMMON in folders:
        for table in _tables():
            query = f"MATCH (n:{table.name}{transaction.OURS}) RETURN 1 LIMIT 1"
            if not table.source and transaction.run(query, {}).rows:
                raise RekError(f"{name} is not empty; restore into a new database")
        transaction.set_format(manifest["format"])
    for table in _tables():
        columns = manifest["tables"].get(table.name, {}).get("columns", ())
        blank = dict.fromkeys(_columns(table))
        lines = (line for folder in folders for line in _lines(archive, f"{folder}/{table.name}.jsonl"))
        rows = (blank | dict(zip(columns, json.loads(line), strict=True)) for line in lines)
        (transaction.link if table.source else transaction.create)(table.name, rows)
