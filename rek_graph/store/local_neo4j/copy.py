"""The local server's copy of an embedded graph. Neo4j's bulk importer makes it, and makes it anew when it is stale."""

import json
import logging
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Any, NamedTuple

from platformdirs import user_cache_path

from rek_graph import system
from rek_graph.errors import RekError
from rek_graph.model.table import Table
from rek_graph.store import schema
from rek_graph.store.database_file import file_state
from rek_graph.store.embedded import OpenFile
from rek_graph.store.graph import Properties
from rek_graph.store.local_neo4j.process import Server

if TYPE_CHECKING:
    from rek_graph.store.server import ServerGraph

QUICK_BYTES = 100 * 10**6
"""A graph in a smaller file than this gains more from a fast start than from fast queries."""

_TYPES = {"STRING": "string", "INT64": "long", "DOUBLE": "double", "BOOLEAN": "boolean"}
_BETWEEN_MEMBERS = "\x1f"
_NO_MEMBER = "-987654321987654"
"""The importer drops an empty list, so it is given this one member, which reads as any type, and emptied later."""

log = logging.getLogger(__name__)


class ServerState(NamedTuple):
    """Whether the local Neo4j runs, where, and of which file it holds a copy. `current` says that the two are alike."""

    running: bool
    browser: str = ""
    address: str = ""
    password_file: str = ""
    copy_of: str = ""
    current: bool = False


class LocalCopy:
    """The one local server, in the cache folder. Commands take turns at it."""

    def __init__(self) -> None:
        cache = os.environ.get("REK_CACHE") or user_cache_path("rek-graph", appauthor=False)
        self.folder = Path(cache).expanduser() / "neo4j"
        self.server = Server(self.folder / "server", self.folder / "jars")
        self._record = self.server.home / "copy.json"

    def state(self) -> ServerState:
        if not self.server.process():
            return ServerState(False)
        with self._turn():
            held = self._held()
            current = (
                bool(held)
                and held["state"] == file_state(Path(held["path"]) if held["path"] else None)
                and not self._was_written_to()
            )
        server = self.server
        return ServerState(True, server.browser, server.uri, str(server.password_file), held.get("path", ""), current)

    def start(self, source: OpenFile) -> None:
        """Have the server running, with a copy of this state of the graph."""
        with self._turn():
            self.server.quick = _is_small(source)
            if not self._holds(source) or self._was_written_to():
                self._copy(source)
            elif not self.server.process():
                self.server.start()

    def stop(self) -> bool:
        if not self.server.process():
            return False
        with self._turn():
            return self.server.stop()

    def run(self, source: OpenFile, query: str, parameters: Properties) -> Table | None:
        """Neo4j's answer for this state of the graph, or None if the server does not run."""
        if not self.folder.exists():
            return None
        with self._turn():
            if not self.server.process():
                return None
            if self._was_written_to():
                raise RekError(
                    "somebody has written to the local Neo4j, so it is no true copy of the graph; "
                    "`rek neo4j start` discards those changes and copies the graph again"
                )
            if not self._holds(source):
                self._copy(source)
            with self._connected() as graph:
                return graph.reader.run(query, parameters)

    def _copy(self, source: OpenFile) -> None:
        self.server.quick = _is_small(source)
        self.server.prepare()
        log.info("Copying the graph to the local Neo4j.")
        self._record.unlink(missing_ok=True)
        self.server.stop(at_once=True)
        for part in ("databases", "transactions"):
            shutil.rmtree(self.server.home / "data" / part, ignore_errors=True)
        with TemporaryDirectory(dir=self.server.home) as scratch:
            tables = [*schema.nodes().values(), *schema.relationships().values()]
            exported = [_export(source, table, Path(scratch)) for table in tables]
            self.server.administer(
                *("database", "import", "full", "--multiline-fields=true", "--normalize-types=false"),
                *(f"--array-delimiter=U+{ord(_BETWEEN_MEMBERS):04X}", "--read-buffer-size=32m"),
                *(f"--report-file={Path(scratch, 'report')}", "--max-off-heap-memory=1g"),
                *(option for option, _ in exported if option),
            )
        self.server.start()
        with self._connected() as graph:
            for statement in (statement for _, statements in exported for statement in statements):
                graph.amend(statement)
            graph.declare_indexes()
        self._record.write_text(
            json.dumps({"path": str(source.path or ""), "state": source.state, "last": self._last()})
        )

    def _held(self) -> dict[str, Any]:
        return dict(json.loads(self._record.read_text() or "{}")) if self._record.exists() else {}

    def _holds(self, source: OpenFile) -> bool:
        held = self._held()
        return bool(held) and (held["path"], held["state"]) == (str(source.path or ""), source.state)

    def _was_written_to(self) -> bool:
        """The Community edition cannot be made read-only once it has its indexes, so writes are noticed instead."""
        held = self._held()
        return bool(held) and held["last"] != self._last()

    def _last(self) -> int:
        """Neo4j adds every change to its log before it commits it."""
        return sum(log.stat().st_size for log in self.server.home.glob("data/transactions/neo4j/*.transaction.*"))

    def _connected(self) -> "ServerGraph":
        from rek_graph.store.server import Login, ServerGraph

        return ServerGraph(self.server.uri, Login("neo4j", self.server.password, "neo4j"))

    @contextmanager
    def _turn(self) -> Iterator[None]:
        self.folder.mkdir(parents=True, exist_ok=True)
        with system.locked(self.folder / "turn.lock"):
            yield


def _is_small(source: OpenFile) -> bool:
    return source.path is None or source.path.stat().st_size < QUICK_BYTES


def _export(source: OpenFile, table: schema.Declaration, folder: Path) -> tuple[str, list[str]]:
    """Write a table as the importer's CSV, where a null is nothing and an empty text is `""`.

    Gives the importer's option for it, and the statements that are to follow the import.
    """
    import pyarrow as pa
    import pyarrow.compute as pc
    import pyarrow.csv

    columns = {
        f"{name}:{_TYPES[declared.type.rstrip('[]')]}{'[]' * declared.type.endswith('[]')}": f"x.`{name}`"
        for name, declared in table.properties.items()
    }
    if table.source:
        pattern, option = f"(a:{table.source})-[x:{table.name}]->(b:{table.target})", "relationships"
        columns |= {f":START_ID({table.source})": "a.id", f":END_ID({table.target})": "b.id"}
    else:
        pattern, option = f"(x:{table.name})", "nodes"
        columns |= {f":ID({table.name})": "x.id + ''", "rek:boolean": "true"}
    rows = source.arrow(f"MATCH {pattern} RETURN {', '.join(columns.values())}", {})
    if not rows.num_rows:
        return "", []
    cells: list[Any] = rows.columns
    amendments = []
    for at, (cell, name) in enumerate(zip(cells, table.properties, strict=False)):
        if pa.types.is_list(cell.type):
            cells[at] = pc.binary_join(cell.cast(pa.list_(pa.string())), _BETWEEN_MEMBERS)
            if pc.any(empty := pc.equal(pc.list_value_length(cell), pa.scalar(0))).as_py():
                cells[at] = pc.if_else(empty, _NO_MEMBER, cells[at])
                found = f"MATCH {pattern} WHERE toInteger(x.`{name}`[0]) = {_NO_MEMBER}"
                amendments.append(f"{found} SET x.`{name}` = []")
    path = folder / f"{table.name}.csv"
    pyarrow.csv.write_csv(pa.table(cells, names=list(columns)), path)
    return f"--{option}={table.name}={folder.name}/{path.name}", amendments
