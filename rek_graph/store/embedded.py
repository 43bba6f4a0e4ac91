"""The embedded engine, Ladybug. The user's file is only ever read; a write makes a copy and renames it into place."""

import errno
import locale
import re
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from decimal import Decimal
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar, cast

import ladybug

from rek_graph.errors import DatabaseError, RekError
from rek_graph.model.table import Table
from rek_graph.store import plans, schema
from rek_graph.store.cypher import statement, traversal
from rek_graph.store.database_file import drafting, file_state
from rek_graph.store.graph import FORMAT, Graph, Properties, Reader, T, Transaction, check_format
from rek_graph.store.matching import Where

if TYPE_CHECKING:
    import pyarrow

MAX_DATABASE_BYTES = 8 << 30
BUFFER_BYTES = 1 << 30

ROWS_IN_A_CHUNK = 50_000
"""A chunk of an Arrow table holds at most 2 GB of text in a column."""
FEWEST_COPIED = 1000
"""COPY is far quicker a row, but it ends by rewriting each table that has changed, which is otherwise done once."""

_PARAMETER = re.compile(r"\$(\w+)(?:\.(\w+))?")
_STEP = re.compile(r"-\s*[\[-]")


def _reservable(size: int) -> int:
    """Ladybug reserves address space for its largest size, a power of two. Under `ulimit -v` that must be less."""
    if sys.platform != "win32":
        import resource

        cap, _ = resource.getrlimit(resource.RLIMIT_AS)
        while cap != resource.RLIM_INFINITY and size > cap // 10:
            size //= 2
    return size


def _numbers_written_out(query: str, parameters: Properties) -> tuple[str, Properties]:
    """Ladybug passes over blocks of rows only for a number that stands in the query, and is then 30 times as quick."""

    def written(found: re.Match[str]) -> str:
        value = parameters.get(found[1])
        value = value.get(found[2]) if found[2] and isinstance(value, dict) else value
        return str(value) if type(value) is int and value >= 0 else found[0]

    query = _PARAMETER.sub(written, query)
    left = {name for name, _ in _PARAMETER.findall(query)}
    return query, {name: value for name, value in parameters.items() if name in left}


class OpenFile(Reader):
    """One state of an embedded database. Without a path it is empty."""

    def __init__(self, path: Path | None, *, read_only: bool) -> None:
        self.path, self.state = path, file_state(path)  # first, so that a write meanwhile makes it stale
        if sys.platform == "win32":  # or Ladybug reads part of a path in the code page, and fails outside ASCII
            locale.setlocale(locale.LC_CTYPE, ".UTF-8")
        size = _reservable(MAX_DATABASE_BYTES)
        self.database = ladybug.Database(
            path, read_only=read_only, max_db_size=size, buffer_pool_size=min(size, BUFFER_BYTES)
        )

    def run(self, query: str, parameters: Properties) -> Table:
        if len(_STEP.findall(query)) > 1 and self.plan(query, parameters).filters_after_a_witness():
            counts = self.execute(traversal("most-relationships-of-a-witness"), {}).rows
            if any(count > plans.BATCH for (count,) in counts):
                raise DatabaseError("the embedded engine would give wrong rows, because it filters between two steps")
        return self.execute(*_numbers_written_out(query, parameters))

    def ask(self, query: str, parameters: Properties) -> Table:
        from rek_graph.store.subset.answers import answer
        from rek_graph.store.subset.terms import OutsideError

        try:
            return answer(self, query, parameters)
        except OutsideError as outside:
            from rek_graph.store.local_neo4j.copy import LocalCopy

            if (found := LocalCopy().run(self, query, parameters)) is None:
                raise RekError(
                    f"the embedded engine is not known to answer as Neo4j does with {outside}; "
                    "after `rek neo4j start`, such a query runs on a local Neo4j"
                ) from None
            return found

    def plan(self, query: str, parameters: Properties, settings: Sequence[str] = ()) -> plans.Plan:
        """How Ladybug would answer."""
        ((drawing,),) = self.execute(f"EXPLAIN {query}", parameters, settings).rows
        return plans.Plan(drawing)

    def columns(self, name: str, fields: Sequence[str], /, **wheres: Where) -> "pyarrow.Table":
        from rek_graph.store.columns import layout

        return (
            self.arrow(*self._selecting(name, fields, wheres)).rename_columns(list(fields)).cast(layout(name, fields))
        )

    def arrow(self, query: str, parameters: Properties) -> "pyarrow.Table":
        with self._result(*_numbers_written_out(query, parameters)) as result:
            return cast("pyarrow.Table", result.get_as_arrow(ROWS_IN_A_CHUNK))

    def execute(self, query: str, parameters: Properties, settings: Sequence[str] = ()) -> Table:
        """Ladybug's own answer, with some of its settings changed."""
        with self._result(query, parameters, settings) as result:
            columns, rows = result.get_column_names(), result.get_all()
            # Ladybug sums integers as Decimal, where Neo4j gives int.
            for at, value in enumerate(result.get_column_data_types()):
                for row in rows if value == "INT128" else ():
                    row[at] = int(row[at]) if isinstance(row[at], Decimal) else row[at]
            return Table(columns, rows)

    @contextmanager
    def _result(self, query: str, parameters: Properties, settings: Sequence[str] = ()) -> Iterator[Any]:
        try:
            with ladybug.Connection(self.database) as connection:
                for setting in settings:
                    connection.execute(f"CALL {setting}")
                yield connection.execute(query, dict(parameters))
        except RuntimeError as error:
            if "IO exception" in str(error):
                raise OSError(errno.EIO, str(error).rpartition("Error: ")[2]) from error
            raise DatabaseError(" ".join(str(error).split())) from error


_File = TypeVar("_File", bound=OpenFile)


class _Draft(OpenFile, Transaction):
    def __init__(self, path: Path | None) -> None:
        new = path is None or not path.exists()
        super().__init__(path, read_only=False)
        # A draft that failed is thrown away, and a second checkpoint on a full disk would crash the process.
        self.run("CALL force_checkpoint_on_close = false", {})
        if new:
            self._declare_tables()
            self.run("CREATE (:RekGraph {id: 'rek', format: $format, revision: 0})", {"format": FORMAT})
        elif self.format() < FORMAT:
            self._declare_tables()

    def _declare_tables(self) -> None:
        """Add the tables and columns of `schema/` that the file lacks."""
        present = {name for (name,) in self.run("CALL show_tables() RETURN name", {}).rows}
        for table in (*schema.nodes().values(), *schema.relationships().values()):
            columns = {name: f"`{name}` {declared.type}" for name, declared in table.properties.items()}
            if table.name in present:
                had = {name for (name,) in self.run(f"CALL table_info('{table.name}') RETURN name", {}).rows}
                for name in (name for name in columns if name not in had):
                    self.run(f"ALTER TABLE {table.name} ADD {columns[name]}", {})
            elif table.source:
                ends = f"FROM {table.source} TO {table.target}"
                self.run(f"CREATE REL TABLE {table.name} ({', '.join([ends, *columns.values()])})", {})
            else:
                self.run(f"CREATE NODE TABLE {table.name} ({', '.join(columns.values())}, PRIMARY KEY (id))", {})

    def _create(self, declared: schema.Declaration, rows: "pyarrow.Table") -> None:
        self._send("create" if rows.num_rows < FEWEST_COPIED else "copy", declared, rows, 0)

    def _update(self, declared: schema.Declaration, rows: "pyarrow.Table") -> None:
        self._send("update", declared, rows, 1)

    def _link(self, declared: schema.Declaration, rows: "pyarrow.Table") -> None:
        self._send("link" if rows.num_rows < FEWEST_COPIED else "copy", declared, rows, 2)

    def _send(self, file: str, declared: schema.Declaration, rows: "pyarrow.Table", keys: int) -> None:
        # A migrated table has its columns in another order than the schema, so they are named.
        fields = {f"`{field}`": f"c{at}" for at, field in enumerate(rows.column_names) if at >= keys}
        query = statement(
            f"ladybug/{file}",
            name=declared.name,
            source=declared.source,
            target=declared.target,
            fields=f"({', '.join(fields)})" if fields else "",
            properties=", ".join(f"{field}: {column}" for field, column in fields.items()),
            assignments=", ".join(f"n.{field} = {column}" for field, column in fields.items()),
        )
        # Ladybug takes an empty chunk for the end of the rows.
        whole = rows.combine_chunks().rename_columns([f"c{at}" for at in range(rows.num_columns)])
        for count, *_ in self.execute(query, {"rows": whole}).rows:
            if (stored := int(str(count).split()[0])) != rows.num_rows:  # COPY says it in a sentence
                raise DatabaseError(f"only {stored:,} of {rows.num_rows:,} rows of {declared.name} could be stored")


class EmbeddedGraph(Graph):
    """A database in one file. Until the first write there is no file, and the graph is empty."""

    def __init__(self, path: Path) -> None:
        if path.is_dir():
            raise DatabaseError(f"{path} is a folder; name the database's file, such as {path / 'rek.db'}")
        self.name, self.path = str(path), path.resolve()
        self._opened: OpenFile | None = None
        self._opening = threading.Lock()

    def run(self, query: str, parameters: Properties) -> Table:
        return self.latest().run(query, parameters)

    def ask(self, query: str, parameters: Properties) -> Table:
        return self.latest().ask(query, parameters)

    def read(self, work: Callable[[Reader], T]) -> T:
        return work(self.latest())

    def write(self, work: Callable[[Transaction], T]) -> T:
        with drafting(self.path, self.name) as path:
            draft = self._checked(lambda: _Draft(path))
            with draft.database:
                result = work(draft)
                draft.run("MATCH (g:RekGraph) SET g.revision = g.revision + 1", {})
                draft.run("CHECKPOINT", {})
        return result

    def write_each(self, parts: Sequence[T], work: Callable[[Transaction, Sequence[T]], object], most: int = 1) -> None:
        self.write(lambda transaction: work(transaction, parts))

    def close(self) -> None:
        if self._opened:
            self._opened.database.close()
        self._opened = None

    def latest(self) -> OpenFile:
        """The state that the last finished write left."""
        with self._opening:
            state = file_state(self.path)
            return self._opened if self._opened and self._opened.state == state else self._open(state)

    def _open(self, state: str) -> OpenFile:
        try:
            self._opened = self._checked(lambda: OpenFile(self.path, read_only=True)) if state else _Draft(None)
        except DatabaseError:
            if (now := file_state(self.path)) == state:
                raise
            return self._open(now)  # a write replaced the file while it was being opened
        return self._opened

    def _checked(self, open_file: Callable[[], _File]) -> _File:
        try:
            opened = open_file()
            version = opened.format()
        except (RuntimeError, DatabaseError) as error:
            reason = " ".join(str(error).split())
            raise DatabaseError(f"cannot open {self.name} as a rek-graph database: {reason}") from error
        check_format(self.name, version)
        return opened
