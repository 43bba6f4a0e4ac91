"""The server engine, Neo4j. Our nodes carry `rek: true`, and no write touches a node without it."""

import os
import ssl
import time
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any, NamedTuple
from urllib.parse import urlsplit

import neo4j
from neo4j.exceptions import AuthError, DriverError, Neo4jError, ServiceUnavailable, SessionExpired

from rek_graph.errors import DatabaseError
from rek_graph.model.table import Table
from rek_graph.progress import track
from rek_graph.store import schema
from rek_graph.store.cypher import statement
from rek_graph.store.graph import FEW_BOOKS, FORMAT, Graph, Properties, Reader, Row, T, Transaction, check_format
from rek_graph.store.matching import Where, matching

if TYPE_CHECKING:
    import pyarrow

ROWS_AT_ONCE = 20_000
RETRY_SECONDS = 10
_OURS = " {rek: true}"
_SCHEMES = [f"{name}{tls}" for name in ("neo4j", "bolt") for tls in ("", "+s", "+ssc")]


def _table(transaction: neo4j.ManagedTransaction, query: str, parameters: Properties) -> Table:
    result = transaction.run(query, dict(parameters))
    return Table(list(result.keys()), list(map(list, result)))


def _certificate_refusal(error: BaseException | None) -> ssl.SSLCertVerificationError | None:
    """The driver wraps it in the errors of each address that it tried."""
    if error is None or isinstance(error, ssl.SSLCertVerificationError):
        return error
    causes = error.exceptions if isinstance(error, BaseExceptionGroup) else [error.__cause__ or error.__context__]
    return next(filter(None, map(_certificate_refusal, causes)), None)


class _ServerReader(Reader):
    OURS = _OURS

    def traversal(self, name: str) -> str:
        """Most ids are indexed only together with `rek`. Without it, Neo4j would read every node for each id."""
        return super().traversal(name).replace("{id: ", "{rek: true, id: ")

    def _selected(self, name: str, fields: Sequence[str], wheres: Mapping[str, Where]) -> list[Row]:
        """The driver is slow to take a row, so those of a few books come as one list."""
        books = (own["book"] for own in wheres.values() if "book" in own)
        if not any(isinstance(own, str) or len(own) <= FEW_BOOKS for own in books):
            return super()._selected(name, fields, wheres)
        ((rows,),) = self.run(*self._selecting(name, fields, wheres, collected=True)).rows
        return list(rows)


class _SessionReader(_ServerReader):
    def __init__(self, session: Callable[[], AbstractContextManager[neo4j.Session]]) -> None:
        self._session = session

    def run(self, query: str, parameters: Properties) -> Table:
        with self._session() as session:
            return session.execute_read(_table, query, parameters)


class _Transaction(_ServerReader, Transaction):
    def __init__(self, transaction: neo4j.ManagedTransaction) -> None:
        self._transaction = transaction
        # Finding a node by its element id is many times quicker than through an index that has uncommitted entries.
        self._elements: dict[str, dict[str, str]] = defaultdict(dict)

    def run(self, query: str, parameters: Properties) -> Table:
        return _table(self._transaction, query, parameters)

    def delete(self, label: str, /, **where: Any) -> None:
        """A node is not removed from under a relationship that somebody else has drawn to it."""
        if self._is_shared:
            match, parameters = matching(label, _OURS, n=where)
            drawn = statement("neo4j/drawn", match=match)
            for name, kind in self.run(drawn, parameters | {"ours": list(schema.relationships())}).rows:
                raise DatabaseError(
                    f"this would remove the {label} {name}, and with it a relationship {kind} that is not rek-graph's; "
                    "delete such relationships first, or keep the node's id in a property in their place"
                )
        self._elements[label].clear()
        super().delete(label, **where)

    @cached_property
    def _is_shared(self) -> bool:
        """Whether the database has any label or type of relationship but ours."""
        ((names,),) = self.run(statement("neo4j/names"), {}).rows
        return not (schema.nodes() | schema.relationships()).keys() >= set(names)

    def _create(self, declared: schema.Declaration, rows: "pyarrow.Table") -> None:
        for found in self._send("create", declared, rows, 0):
            self._remember(declared.name, found)

    def _update(self, declared: schema.Declaration, rows: "pyarrow.Table") -> None:
        from rek_graph.store.columns import distinct
        from rek_graph.store.comparing import having

        known = self._found(declared.name, distinct(rows, "id"))
        self._send("update", declared, having(rows, "id", known), 1)

    def _link(self, declared: schema.Declaration, rows: "pyarrow.Table") -> None:
        self._send("link", declared, rows, 2)

    def _send(self, file: str, declared: schema.Declaration, rows: "pyarrow.Table", keys: int) -> list[Table]:
        from rek_graph.store.columns import values

        properties = ", ".join(f"`{field}`: $c{at}[i]" for at, field in enumerate(rows.column_names) if at >= keys)
        query, results = statement(f"neo4j/{file}", name=declared.name, properties=properties), []
        for start in range(0, rows.num_rows, ROWS_AT_ONCE):
            batch = list(map(values, rows.slice(start, ROWS_AT_ONCE).columns))
            labels = (declared.source, declared.target) if declared.source else (declared.name,)
            batch[:keys] = map(self._elements_of, labels, batch[:keys])
            results.append(self.run(query, {f"c{at}": column for at, column in enumerate(batch)}))
        return results

    def _elements_of(self, label: str, ids: Sequence[str]) -> list[str]:
        known = self._found(label, set(ids))
        try:
            return list(map(known.__getitem__, ids))
        except KeyError as missing:
            raise DatabaseError(f"there is no {label} {missing.args[0]}") from None

    def _found(self, label: str, ids: set[str]) -> dict[str, str]:
        """The element ids of those of these nodes that exist, among others."""
        if unknown := ids.difference(known := self._elements[label]):
            self._remember(label, self.run(statement("neo4j/find", name=label), {"ids": sorted(unknown)}))
        return known

    def _remember(self, label: str, found: Table) -> None:
        ((ids, elements),) = found.rows
        self._elements[label].update(zip(ids, elements, strict=True))


class Login(NamedTuple):
    """Who connects, and to which of the server's databases."""

    user: str
    password: str | None
    database: str | None


class ServerGraph(_ServerReader, Graph):
    """A database on a Neo4j server. By default the login is in NEO4J_USERNAME, NEO4J_PASSWORD and NEO4J_DATABASE."""

    def __init__(self, address: str, login: Login | None = None) -> None:
        if "@" in address:
            raise DatabaseError("take the login out of the address, and set NEO4J_USERNAME and NEO4J_PASSWORD")
        self.name = "://".join(urlsplit(address)[:2])
        if urlsplit(address).scheme not in _SCHEMES:
            raise DatabaseError(
                f"{self.name} is not a database's address, such as neo4j://localhost:7687, or neo4j+s://… with TLS"
                + ("; Neo4j Browser shows it when you connect" if self.name.lower().startswith("http") else "")
            )
        user, password, self._database = login or (
            os.environ.get(f"NEO4J_{name}") or None for name in ("USERNAME", "PASSWORD", "DATABASE")
        )
        self._declared = False
        with self._explained():
            try:
                self._driver = neo4j.GraphDatabase.driver(
                    address,
                    auth=(user or "neo4j", password) if password else None,
                    connection_timeout=10,
                    max_transaction_retry_time=RETRY_SECONDS,
                    notifications_min_severity="OFF",
                    telemetry_disabled=True,
                )
            except ValueError as error:
                raise DatabaseError(f"{self.name} is not an address such as neo4j://localhost:7687") from error
            self._driver.verify_connectivity()
        self.reader = _SessionReader(self._session)
        check_format(self.name, self.format())

    def run(self, query: str, parameters: Properties) -> Table:
        return self.read(lambda reader: reader.run(query, parameters))

    def revision(self) -> int:
        return self.reader.revision()

    def format(self) -> int:
        return self.reader.format()

    def read(self, work: Callable[[Reader], T]) -> T:
        # Neo4j has no snapshots, so a read that a commit overlapped is done again. The order of the tests matters.
        while True:
            revision = self.revision()
            if self.reader.traverse("neo4j-commits"):
                time.sleep(0.05)
                continue
            try:
                result = work(self.reader)
            except Exception:
                if self._undisturbed_since(revision):
                    raise
            else:
                if self._undisturbed_since(revision):
                    return result

    def _undisturbed_since(self, revision: int) -> bool:
        return not self.reader.traverse("neo4j-commits") and self.revision() == revision

    def write(self, work: Callable[[Transaction], T]) -> T:
        def locked(managed: neo4j.ManagedTransaction) -> T:
            transaction = _Transaction(managed)
            ((version,),) = transaction.run(statement("neo4j/lock"), {"format": FORMAT}).rows
            check_format(self.name, version)
            result = work(transaction)
            transaction.run(statement("neo4j/committing"), {})
            return result

        self.declare_indexes()
        with self._session() as session:
            return session.execute_write(locked)

    def write_each(self, parts: Sequence[T], work: Callable[[Transaction, Sequence[T]], object], most: int = 1) -> None:
        def store(some: Sequence[T], transaction: Transaction) -> None:
            work(transaction, some)

        for at in track(range(0, len(parts), most), "Storing"):
            self.write(partial(store, parts[at : at + most]))

    def amend(self, query: str) -> None:
        """Run a statement that writes, and is no revision of the graph."""
        with self._session() as session:
            session.run(query).consume()

    def close(self) -> None:
        self._driver.close()

    def declare_indexes(self) -> None:
        """Create the constraints and indexes of `schema/` that the database lacks."""
        if self._declared:
            return
        wanted = {}
        for label, declared in schema.nodes().items():
            # With `rek` in the key, the constraint binds our nodes alone.
            wanted[f"rek_{label}"] = ("CONSTRAINT", f"FOR (n:{label}) REQUIRE (n.id, n.rek) IS UNIQUE")
            for field in declared.indexed:
                wanted[f"rek_{label}_{field}"] = ("INDEX", f"FOR (n:{label}) ON (n.`{field}`)")
        present = {name for (name,) in self.reader.run("SHOW INDEXES YIELD name", {}).rows}

        def declare(transaction: neo4j.ManagedTransaction) -> None:
            for name in sorted(wanted.keys() - present):
                kind, definition = wanted[name]
                transaction.run(f"CREATE {kind} {name} IF NOT EXISTS {definition}").consume()

        if wanted.keys() - present:
            with self._session() as session:
                session.execute_write(declare)
                session.run("CALL db.awaitIndexes()").consume()
        self._declared = True

    @contextmanager
    def _session(self) -> Iterator[neo4j.Session]:
        bookmarks = self._driver.execute_query_bookmark_manager
        with (
            self._explained(),
            self._driver.session(database=self._database, fetch_size=-1, bookmark_manager=bookmarks) as session,
        ):
            yield session

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except AuthError as error:
            raise DatabaseError(f"{self.name} refused the login; check NEO4J_USERNAME and NEO4J_PASSWORD") from error
        except (ServiceUnavailable, SessionExpired) as error:
            if refusal := _certificate_refusal(error):
                raise DatabaseError(
                    f"the certificate of {self.name} is not trusted ({refusal.verify_message}); if the server is yours "
                    "and signs its own, write +ssc in the address in place of +s"
                ) from error
            raise DatabaseError(f"cannot reach Neo4j at {self.name}; check that it is running") from error
        except Neo4jError as error:
            if "MemoryPoolOutOfMemory" in (error.code or ""):
                raise DatabaseError(
                    f"Neo4j at {self.name} has too little memory for this; a long book needs a heap of 2 GB "
                    "(server.memory.heap.max_size in its settings)"
                ) from error
            raise DatabaseError(f"Neo4j at {self.name}: {(error.message or '').splitlines()[0]}") from error
        except DriverError as error:
            raise DatabaseError(f"Neo4j at {self.name}: {error}") from error
